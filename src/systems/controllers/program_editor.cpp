#include "systems/controllers/program_editor.hpp"

#include "model/code_field.hpp"
#include "systems/controllers/controller.hpp"
#include "systems/devices/panel.hpp"
#include "systems/devices/wires.hpp"
#include "systems/instruments/display.hpp"
#include "systems/menus/menus.hpp"

namespace unmoor {
namespace {

constexpr MenuKind program_screen{"program"};
/// In GUI units.
constexpr float program_width = 700.0F;
constexpr float program_side_width = 290.0F;
constexpr float program_side_height = 460.0F;
constexpr u8 program_rows = 24;
constexpr u64 program_refresh_ticks = 4;
constexpr u32 program_fault_colour = 0xffff8878;

constexpr std::string_view example_program = R"lua(-- This is Lua. It runs from top to bottom whenever an input changes.
--   input[1] to input[16]: the numbers that wires bring
--   output[1] to output[16]: the numbers that wires take away
--   memory: a table that is kept from one run to the next
--   dt: the seconds since the last run
--   wake(seconds): asks for another run; wake() for the next tick
--   print(...): a line for a display that is wired to "Text"
-- It also has math, string and table.

-- This example blinks output 1, and gives the sum of two inputs at output 2.
memory.time = (memory.time or 0) + dt
output[1] = memory.time % 2 < 1
output[2] = input[1] + input[2]

print("Seconds", math.floor(memory.time))
print("Sum", output[2])
wake(0.5)
)lua";

/// A component of a controller: what a player has typed and not run.
struct ProgramDraft {
    static constexpr std::string_view component_name = "program_draft";

    std::string words;

    UNMOOR_TAGGED(1, words)
};

/// A component of an actor: the text with which their editor has opened, or which they last ran.
struct UneditedProgram {
    std::string words;
};

/// A program from a script or a build file may have what no field holds.
std::string editable_program(std::string_view words) {
    return plain_text(words, max_code_bytes);
}

/// A line for each port that has a wire or a number, and under it the block at the other end.
void add_program_signals(const Device& controller, Form& form) {
    const std::vector<WireInfo> wires = wires_of(controller);
    const size_t before = form.widgets.size();
    for (size_t index = 0; index < 2 * program_port_count; ++index) {
        const bool is_input = index < program_port_count;
        const Port& port =
            (is_input ? controller.kind().inputs : controller.kind().outputs)[index % program_port_count];
        const double value = is_input ? controller.input(port.name) : controller.output(port.name);
        const auto wire = std::ranges::find(wires, port.name, &WireInfo::own_port);
        if (wire == wires.end() && value == 0.0) continue;
        form.widgets.push_back(
            {.type = WidgetType::label, .depth = 2, .text = text("{} = {}", port.title, signal_text(value))});
        if (wire == wires.end()) continue;
        const std::optional<Device>& other = wire->other;
        if (!other) continue;
        const std::vector<Port>& ports = is_input ? other->kind().outputs : other->kind().inputs;
        const std::optional<size_t> place = place_of_name(ports, wire->other_port);
        form.widgets.push_back({.type = WidgetType::label,
                                .depth = 2,
                                .text = text("{}: {}", other->site().type().title, place ? ports[*place].title : ""),
                                .size = TextSize::small});
    }
    if (form.widgets.size() > before) return;
    form.widgets.push_back({.type = WidgetType::label,
                            .depth = 2,
                            .text = "Nothing is wired to it yet. Use the link tool.",
                            .size = TextSize::small});
}

Form program_form(const Device& controller, const std::string& words) {
    const Site site = controller.site();
    const auto state = site.get<ControllerState>();
    const bool is_edited = words != editable_program(controller.words("program"));
    Form form;
    form.widgets = {{.type = WidgetType::row},
                    {.type = WidgetType::field,
                     .depth = 1,
                     .id = "program",
                     .value = is_edited ? 0.0 : state.fault_line,
                     .words = words,
                     .lines = program_rows,
                     .width = program_width,
                     .scrolls = true},
                    {.type = WidgetType::column,
                     .depth = 1,
                     .width = program_side_width,
                     .height = program_side_height,
                     .scrolls = true},
                    {.type = WidgetType::label,
                     .depth = 2,
                     .id = "printed",
                     .text = std::string(trimmed(plain_text(site.get<SignalText>().lines, form_limits.text_bytes))),
                     .colour = 0xff6cf08c}};
    add_program_signals(controller, form);
    const std::vector<Widget> foot{
        {.type = WidgetType::label,
         .id = "status",
         .text = describe_controller(controller),
         .width = program_width,
         .colour = state.fault.empty() ? 0 : program_fault_colour},
        {.type = WidgetType::row},
        {.type = WidgetType::button,
         .depth = 1,
         .id = "run",
         .text = "Run",
         .tooltip = "Starts it afresh, with an empty memory",
         .width = 120.0F},
        {.type = WidgetType::button, .depth = 1, .id = "stop", .text = "Stop", .width = 120.0F},
        {.type = WidgetType::button,
         .depth = 1,
         .id = "revert",
         .text = "Discard changes",
         .disabled = !is_edited || controller.words("program").empty()},
        {.type = WidgetType::button, .depth = 1, .id = "wires", .text = "Wires"},
        {.type = WidgetType::label,
         .depth = 1,
         .text = is_edited ? text("{} of {} bytes. Press Run to use them.", words.size(), max_code_bytes)
                           : text("{} of {} bytes", words.size(), max_code_bytes),
         .size = TextSize::small}};
    form.widgets.insert(form.widgets.end(), foot.begin(), foot.end());
    return form;
}

std::optional<Device> controller_in_editor(World& world, const Actor& player) {
    const auto& menu = player.get<OpenMenu>();
    return menu.kind == program_screen ? find_controller({world, menu.volume, menu.cell}) : std::nullopt;
}

std::string typed_program(const Actor& player) {
    return player.get<OpenMenu>().form->find("program")->words;
}

void show_in_editor(const Device& controller, Actor& player, const std::string& words) {
    std::shared_ptr<const Form>& shown = player.get<OpenMenu>().form;
    if (Form form = program_form(controller, words); form != *shown) shown = std::make_shared<Form>(std::move(form));
}

void answer_program_editor(World& world, FormAnswered& event) {
    std::optional<Device> controller = controller_in_editor(world, event.player);
    if (!controller || event.widget.type != WidgetType::button) return;
    Site site = controller->site();
    const std::string& button = event.widget.id;
    if (button == "wires") {
        open_panel(site, event.player);
    } else if (button == "stop") {
        std::ignore = controller->configure("on", 0.0);
    } else if (button == "revert") {
        site.put(ProgramDraft());
        event.player.get<UneditedProgram>().words = editable_program(controller->words("program"));
        show_in_editor(*controller, event.player, event.player.get<UneditedProgram>().words);
    } else if (const std::string words = typed_program(event.player); controller->configure("program", words)) {
        std::ignore = controller->configure("on", 1.0);
        controller->adopt(event.player.agent());
        event.player.get<UneditedProgram>().words = words;
        site.put(ProgramDraft());
        site.put(ControllerState());
    }
}

/// Only an answer changes the text, and only a player who may use the block can give one.
void keep_program_draft(World& world, FormClosing& event) {
    const std::optional<Device> controller = controller_in_editor(world, event.player);
    if (!controller) return;
    const std::string words = typed_program(event.player);
    if (words != event.player.get<UneditedProgram>().words) {
        controller->site().put(words == controller->words("program") ? ProgramDraft() : ProgramDraft{words});
    }
    event.player.erase<UneditedProgram>();
}

}  // namespace

bool open_program_editor(Site& block, Actor& player) {
    const std::optional<Device> controller = Device::at(block) ? find_controller(block) : std::nullopt;
    if (!controller) return false;
    // An editor that is open keeps its draft first.
    close_menu(block.world, player);
    std::string words = editable_program(block.get<ProgramDraft>().words);
    if (words.empty()) words = editable_program(controller->words("program"));
    if (words.empty()) words = example_program;
    open_form(block.world, player, std::make_shared<Form>(program_form(*controller, words)), &block, program_screen);
    player.get<UneditedProgram>().words = std::move(words);
    return true;
}

void install_program_editor(Registry& registry) {
    registry.add_component<ProgramDraft>();
    registry.listen<FormAnswered>(answer_program_editor);
    registry.listen<FormClosing>(keep_program_draft);
    registry.every_tick(Phase::players, "refresh_program_editors", [](World& world) {
        if (world.record.tick % program_refresh_ticks != 0) return;
        for (Actor& player : world.online_players()) {
            if (const std::optional<Device> controller = controller_in_editor(world, player)) {
                show_in_editor(*controller, player, typed_program(player));
            }
        }
    });
}

}  // namespace unmoor
