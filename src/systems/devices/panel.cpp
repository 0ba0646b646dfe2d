#include "systems/devices/panel.hpp"

#include <charconv>

#include "systems/devices/wires.hpp"
#include "systems/menus/menus.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

constexpr float number_field_width = 96.0F;
constexpr size_t most_list_rows = 5;
/// A list of more signals and wires than this scrolls.
constexpr size_t most_signal_rows = 6;
constexpr float signal_row_height = 28.0F;

std::optional<double> typed_number(std::string words) {
    std::ranges::replace(words, ',', '.');
    const std::string_view digits = trimmed(words);
    double value = 0.0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return error == std::errc() && end == digits.data() + digits.size() ? std::optional(value) : std::nullopt;
}

void add_number_widgets(const DeviceSetting& setting, double value, const Form& before, Form& form) {
    const std::string title(setting.title);
    const std::string tooltip(setting.tooltip);
    form.widgets.push_back({.type = WidgetType::row, .width = panel_width});
    Widget first{.type = WidgetType::label, .depth = 1, .text = title, .tooltip = tooltip, .grows = true};
    if (setting.step > 0.0) {
        first.type = WidgetType::slider;
        first.id = text("set:{}", setting.name);
        std::tie(first.value, first.min, first.max, first.step) =
            std::tuple(value, setting.least, setting.most, setting.step);
    }
    form.widgets.push_back(std::move(first));
    Widget field{.type = WidgetType::field,
                 .depth = 1,
                 .id = text("type:{}", setting.name),
                 .tooltip = text("From {} to {}", signal_text(setting.least), signal_text(setting.most)),
                 .words = text("{:.10g}", value),
                 .max_length = 20,
                 .width = number_field_width};
    // What the player is typing stays, for as long as the setting keeps the value that it had then.
    field.value = value;
    if (const Widget* typed = before.find(field.id);
        typed && (typed->value == value || typed_number(typed->words) == value)) {
        field.words = typed->words;
    }
    form.widgets.push_back(std::move(field));
}

void add_setting_widgets(const Device& device, const DeviceSetting& setting, const Form& before, Form& form) {
    using Type = DeviceSetting::Type;
    if (setting.type == Type::number) return add_number_widgets(setting, device.setting(setting.name), before, form);
    Widget widget{.type = WidgetType::toggle,
                  .id = text("set:{}", setting.name),
                  .text = std::string(setting.title),
                  .tooltip = std::string(setting.tooltip),
                  .width = panel_width};
    if (setting.type == Type::toggle) {
        widget.value = device.setting(setting.name);
    } else {
        form.widgets.push_back(
            {.type = WidgetType::label, .text = std::exchange(widget.text, {}), .size = TextSize::small});
    }
    if (setting.type == Type::choice) {
        widget.type = WidgetType::list;
        widget.value = device.setting(setting.name) + 1.0;
        widget.lines = static_cast<u8>(std::min(setting.choices.size(), most_list_rows));
        for (const Port& choice : setting.choices) widget.entries.push_back({std::string(choice.title)});
    } else if (setting.type == Type::words) {
        widget.type = WidgetType::field;
        widget.words = device.words(setting.name);
        // A character has up to four bytes.
        widget.max_length = static_cast<u16>(std::clamp<double>(setting.most / 4.0, 1.0, form_limits.field_length));
    }
    form.widgets.push_back(std::move(widget));
}

std::string_view port_title(const std::vector<Port>& ports, std::string_view name) {
    const std::optional<size_t> place = place_of_name(ports, name);
    return place ? ports[*place].title : name;
}

std::string describe_wire(const Device& device, const WireInfo& wire) {
    const DeviceKind& kind = device.kind();
    const std::string_view own = port_title(wire.is_incoming ? kind.inputs : kind.outputs, wire.own_port);
    if (!wire.other) return text("{}: wired to a block that is far away", own);
    const DeviceKind& other = wire.other->kind();
    const std::string& block = wire.other->site().type().title;
    return wire.is_incoming ? text("{} comes from {} ({})", own, block, port_title(other.outputs, wire.other_port))
                            : text("{} goes to {} ({})", own, block, port_title(other.inputs, wire.other_port));
}

void add_signal_widgets(const Device& device, Form& form) {
    const DeviceKind& kind = device.kind();
    std::vector<Widget> rows;
    const auto add_row = [&](std::string words, Widget right) {
        rows.push_back({.type = WidgetType::row, .depth = 1});
        rows.push_back(
            {.type = WidgetType::label, .depth = 2, .text = std::move(words), .size = TextSize::small, .grows = true});
        right.depth = 2;
        right.size = TextSize::small;
        rows.push_back(std::move(right));
    };
    for (const Port& port : kind.inputs) {
        add_row(text("Input: {}", port.title),
                {.type = WidgetType::label, .text = signal_text(device.input(port.name))});
    }
    for (const Port& port : kind.outputs) {
        add_row(text("Output: {}", port.title),
                {.type = WidgetType::label, .text = signal_text(device.output(port.name))});
    }
    for (size_t place = 0; const WireInfo& wire : wires_of(device)) {
        add_row(describe_wire(device, wire),
                {.type = WidgetType::button, .id = text("cut:{}", place++), .text = "Cut", .disabled = !wire.other});
    }
    if (rows.empty()) return;
    const bool scrolls = rows.size() > 3 * most_signal_rows;
    form.widgets.push_back({.type = WidgetType::column,
                            .width = panel_width,
                            .height = scrolls ? signal_row_height * most_signal_rows : 0.0F,
                            .scrolls = scrolls});
    rows.resize(std::min(rows.size(), (form_limits.widgets - form.widgets.size()) / 3 * 3));
    form.widgets.insert(form.widgets.end(), rows.begin(), rows.end());
}

Form panel_form(const Device& device, const Form& before) {
    Form form{.is_overlay = true};
    for (const DeviceSetting& setting : device.kind().settings) {
        if (!setting.is_hidden) add_setting_widgets(device, setting, before, form);
    }
    if (device.kind().describe) device.kind().describe(device, form);
    device.world.emit(PanelDescribed{device, form});
    add_signal_widgets(device, form);
    return form;
}

std::optional<Device> device_in_panel(World& world, const Actor& player) {
    const auto& menu = player.get<OpenMenu>();
    if (menu.kind != screen::panel) return std::nullopt;
    return Device::find({world, menu.volume, menu.cell});
}

void refresh_panel(World& world, Actor& player) {
    const std::optional<Device> device = device_in_panel(world, player);
    if (!device) return;
    std::shared_ptr<const Form>& shown = player.get<OpenMenu>().form;
    if (Form form = panel_form(*device, *shown); form != *shown) shown = std::make_shared<Form>(std::move(form));
}

Result<> answer_setting(Device& device, std::string_view verb, std::string_view name, const Widget& widget) {
    if (verb == "type") {
        const std::optional<double> number = typed_number(widget.words);
        return number ? device.configure(name, *number) : fail("\"{}\" is not a number", printable(widget.words));
    }
    if (widget.type == WidgetType::field) return device.configure(name, widget.words);
    if (widget.type != WidgetType::list) return device.configure(name, widget.value);
    const DeviceSetting& setting = *std::ranges::find(device.kind().settings, name, &DeviceSetting::name);
    return device.configure(name, std::string(setting.choices[static_cast<size_t>(widget.value) - 1].name));
}

void answer_panel(World& world, FormAnswered& event) {
    std::optional<Device> device = device_in_panel(world, event.player);
    if (!device) return;
    const std::string_view id = event.widget.id;
    const size_t colon = id.find(':');
    if (colon == std::string_view::npos) {
        if (device->kind().answer) device->kind().answer(*device, event.player, event.widget, event.is_press);
    } else if (id.starts_with("cut:")) {
        remove_wire(*device, static_cast<size_t>(typed_number(std::string(id.substr(colon + 1))).value_or(0.0)));
    } else if (const Result<> set = answer_setting(*device, id.substr(0, colon), id.substr(colon + 1), event.widget)) {
        device->adopt(event.player.agent());
    } else if (event.is_press) {
        tell(world, event.player, set.error().message);
    }
}

}  // namespace

bool open_panel(Site& block, Actor& player) {
    const std::optional<Device> device = Device::at(block);
    if (!device) return false;
    open_form(block.world, player, std::make_shared<Form>(panel_form(*device, {})), &block, screen::panel);
    return true;
}

std::string signal_text(double value) {
    return text("{:.6g}", std::round(value * 1000.0) / 1000.0 + 0.0);
}

void install_panels(Registry& registry) {
    registry.listen<FormAnswered>(answer_panel);
    registry.every_tick(Phase::players, "refresh_panels", [](World& world) {
        for (Actor& player : world.online_players()) refresh_panel(world, player);
    });
}

}  // namespace unmoor
