#include "systems/machines/wiring_tool.hpp"

#include "systems/devices/wires.hpp"
#include "systems/machines/link_tool.hpp"
#include "systems/menus/menus.hpp"
#include "world/effects.hpp"
#include "world/players.hpp"
#include "world/relocation.hpp"

namespace unmoor {
namespace {

constexpr MenuKind port_screen{"ports"};
constexpr size_t most_port_rows = 12;

/// A component of an actor who is choosing ports: the block that the wire begins at.
struct WireStart {
    VolumeId volume{};
    Cell cell;
};

void add_port_list(Form& form, const char* id, const std::string& caption, const std::vector<Port>& ports) {
    form.widgets.push_back({.type = WidgetType::column, .depth = 1});
    form.widgets.push_back({.type = WidgetType::label, .depth = 2, .text = caption, .size = TextSize::small});
    Widget list{.type = WidgetType::list,
                .depth = 2,
                .id = id,
                .value = 1.0,
                .lines = static_cast<u8>(std::min(ports.size(), most_port_rows)),
                .width = 240.0F};
    for (const Port& port : ports) list.entries.push_back({std::string(port.title)});
    form.widgets.push_back(std::move(list));
}

Result<> toggle_wire(const Actor& player, const Terminal& from, const Terminal& to) {
    World& world = to.block.world;
    if (to.block.allows(Access::use) && remove_wire(from, to)) {
        tell(world, player, "The wire is cut");
        return {};
    }
    const Result<> made = add_wire(from, to);
    tell(world, player,
         made ? text("Wired {} to {}", from.block.type().title, to.block.type().title)
              : "Cannot link: " + made.error().message);
    return made;
}

void answer_port_screen(World& world, FormAnswered& event) {
    const auto& menu = event.player.get<OpenMenu>();
    if (menu.kind != port_screen || !event.is_press) return;
    const auto& start = event.player.get<WireStart>();
    const Relocation moved = follow(world, start.volume, start.cell);
    const Site first(world, moved.to, moved.apply(start.cell), event.player.agent());
    const Site second(world, menu.volume, menu.cell, event.player.agent());
    const DeviceKind* source = device_kind_of(world, first.type());
    const DeviceKind* target = device_kind_of(world, second.type());
    const auto from = static_cast<size_t>(menu.form->find("from")->value) - 1;
    const auto to = static_cast<size_t>(menu.form->find("to")->value) - 1;
    if (!source || !target || from >= source->outputs.size() || to >= target->inputs.size()) return;
    (void)toggle_wire(event.player, {first, source->outputs[from].name}, {second, target->inputs[to].name});
}

}  // namespace

Result<> pick_for_wire(const Site& site, Actor& player, Face face) {
    World& world = site.world;
    auto& link = player.get<LinkState>();
    const DeviceKind* kind = device_kind_of(world, site.type());
    if (!kind || (link.picked ? kind->inputs : kind->outputs).empty()) {
        const std::string& title = site.type().title;
        tell(world, player,
             link.picked ? text("{} has no input", title) : text("{} has no output. Begin at the source.", title));
        link.picked.reset();
        return {};
    }
    make_block_effect(site, Sound::What::placed);
    if (!link.picked) {
        link.picked.emplace(site.volume, site.cell, face);
        tell(world, player, "Now right-click the block that is to get the signal");
        return {};
    }
    const auto [volume, cell, side] = *link.picked;
    link.picked.reset();
    const Relocation moved = follow(world, volume, cell);
    const Site first(world, moved.to, moved.apply(cell), player.agent());
    const DeviceKind* source = device_kind_of(world, first.type());
    if (!source || (source->outputs.size() <= 1 && kind->inputs.size() == 1)) {
        return toggle_wire(player, {first}, {site});
    }
    Form form{.title = "Choose what to wire", .widgets = {{.type = WidgetType::row}}};
    add_port_list(form, "from", text("From {}", first.type().title), source->outputs);
    add_port_list(form, "to", text("To {}", site.type().title), kind->inputs);
    form.widgets.push_back({.type = WidgetType::button, .id = "wire", .text = "Wire them", .closes = true});
    open_form(world, player, std::make_shared<Form>(std::move(form)), &site, port_screen);
    player.get<WireStart>() = {first.volume, first.cell};
    return {};
}

void install_wiring_tool(Registry& registry) {
    registry.listen<FormAnswered>(answer_port_screen);
}

}  // namespace unmoor
