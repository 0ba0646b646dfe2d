#include "systems/instruments/display.hpp"

#include "base/unicode.hpp"
#include "model/display_face.hpp"
#include "systems/devices/wires.hpp"
#include "systems/instruments/instruments.hpp"

namespace unmoor {
namespace {

/// A display changes at most once in so many ticks.
constexpr double display_ticks = 4.0;
/// Nominal microseconds for a change, and for each of its bytes. They hold one player's displays under 5 kB a tick.
constexpr double display_cost = 40.0;
constexpr double display_byte_cost = 1.0;
/// The place in its memory of the tick of its last change.
constexpr size_t display_changed_at = 0;

constexpr std::array<std::pair<Port, u32>, 5> display_colours{{{{"green", "Green"}, 0x6cf08c},
                                                               {{"amber", "Amber"}, 0xffc050},
                                                               {{"red", "Red"}, 0xff6858},
                                                               {{"blue", "Blue"}, 0x70c8ff},
                                                               {{"white", "White"}, 0xffffff}}};

std::string display_line(std::string_view untrusted) {
    return plain_text(untrusted.substr(0, untrusted.find('\n')), DisplayFace::max_line_bytes);
}

std::vector<std::string> display_lines(std::string_view untrusted) {
    std::vector<std::string> lines;
    if (untrusted.ends_with('\n')) untrusted.remove_suffix(1);
    for (const std::string_view line : split(untrusted, '\n')) {
        if (lines.size() < DisplayFace::max_lines) lines.push_back(display_line(line));
    }
    return lines;
}

DisplayFace face_of_display(const Device& display, const DisplayFace& before) {
    DisplayFace face{.label = display_line(display.words("label")),
                     .colour = display_colours[static_cast<size_t>(display.setting("colour"))].second};
    for (const WireInfo& wire : wires_of(display)) {
        if (wire.other_port != text_port.name) continue;
        face.lines = wire.other ? display_lines(wire.other->site().get<SignalText>().lines) : before.lines;
        return face;
    }
    const int decimals = static_cast<int>(display.setting("decimals"));
    const double scale = std::pow(10.0, decimals);
    // Adding 0 makes 0 of -0.
    face.number = text("{:.{}f}", std::round(display.input("value") * scale) / scale + 0.0, decimals);
    face.unit = display_line(display.words("unit"));
    return face;
}

void update_display(Device& display) {
    const auto now = static_cast<double>(display.world.record.tick);
    const double changed_at = display.memory(display_changed_at);
    // A copy from a build file has the ticks of another world.
    if (const double age = now - changed_at; changed_at > 0.0 && age >= 0.0 && age < display_ticks) {
        return display.wake_in(static_cast<int>(std::ceil(display_ticks - age)));
    }
    Site site = display.site();
    const auto before = site.get<DisplayFace>();
    const DisplayFace face = face_of_display(display, before);
    if (face == before) return;
    site.put(face);
    display.remember(display_changed_at, now);
    display.spend(display_cost + display_byte_cost * static_cast<double>(tagged_bytes(face).size()));
}

/// A panel has the block's own words too, for a display that is hard to see.
void describe_display(const Device& display, Form& form) {
    const auto face = display.site().get<DisplayFace>();
    std::string shown(trimmed(face.number + " " + face.unit));
    for (const std::string& line : face.lines) shown += shown.empty() ? line : "\n" + line;
    form.widgets.push_back(
        {.type = WidgetType::label, .id = "shown", .text = shown, .colour = 0xff000000U | face.colour});
}

}  // namespace

std::string plain_text(std::string_view untrusted, size_t max_bytes) {
    std::string kept;
    while (!untrusted.empty()) {
        const Utf8Character character = take_character(untrusted);
        const char32_t code = character.code.value_or(0);
        const bool is_mark = code >= 0xfdd0 && code <= 0xfdef;
        if (code != '\n' && code != '\t' && (code == 0 || is_control(code) || is_mark)) continue;
        const std::string_view bytes = code == '\t' ? " " : character.bytes;
        if (kept.size() + bytes.size() > max_bytes) break;
        kept += bytes;
    }
    return kept;
}

void give_text(Device& device, std::string_view lines) {
    SignalText kept;
    for (const std::string& line : display_lines(lines)) (kept.lines += line) += '\n';
    if (kept.lines == "\n") kept.lines.clear();
    // A signal holds 48 bits exactly.
    const double number = kept.lines.empty() ? 0.0 : static_cast<double>((fnv1a(kept.lines) >> 16U) | 1U);
    Site site = device.site();
    if (site.get<SignalText>().lines != kept.lines) site.put(kept);
    device.set_output(text_port.name, number);
}

void install_displays(Registry& registry) {
    using Type = DeviceSetting::Type;
    // A panel's field has a character for each four bytes.
    constexpr double label_bytes = 80.0;
    constexpr double unit_bytes = 40.0;
    DeviceSetting colour{.name = "colour", .title = "Colour", .type = Type::choice};
    std::ranges::copy(display_colours | std::views::keys, std::back_inserter(colour.choices));
    registry.add_component<DisplayFace>();
    registry.add_component<SignalText>();
    add_device_kind(registry, Behaviour("display"),
                    {.inputs = {{"value", "Number or text"}},
                     .settings = {{.name = "label", .title = "Label", .type = Type::words, .most = label_bytes},
                                  {.name = "unit", .title = "Unit", .type = Type::words, .most = unit_bytes},
                                  {.name = "decimals", .title = "Decimals", .standard = 1.0, .most = 4.0, .step = 1.0},
                                  colour},
                     .update = update_display,
                     .describe = describe_display});
}

}  // namespace unmoor
