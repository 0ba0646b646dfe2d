#include "ui/mod_hud.hpp"

#include "base/translation.hpp"
#include "ui/form_screen.hpp"
#include "ui/navigation.hpp"

namespace unmoor {
namespace {

/// A marker keeps this far from the window's edge, which leaves room for its arrow.
constexpr float marker_inset = 40.0F;
/// At the bottom it keeps clear of the hotbar and the bars over that.
constexpr float marker_inset_below = 130.0F;

/// One that counts down shows the second that is running out, and one that counts up shows tenths.
std::string timer_reading(const HudElement& timer, double tick) {
    const double seconds = timer.seconds_at(tick);
    const auto tenths = static_cast<i64>(timer.counts_up ? 10.0 * seconds + 1e-6 : 10.0 * std::ceil(seconds - 1e-6));
    const i64 whole = tenths / 10;
    const std::string clock = whole >= 3600 ? text("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60)
                                            : text("{}:{:02}", whole / 60, whole % 60);
    return timer.counts_up ? text("{}.{}", clock, tenths % 10) : clock;
}

/// Puts the player's own key in the place of "{inventory}" and the like.
std::string with_key_labels(std::string words, const KeyLabels& keys) {
    for (size_t action = 0; action < action_types.size() && words.find('{') != std::string::npos; ++action) {
        words = replace_all(words, text("{{{}}}", action_types[action].name), keys[static_cast<Action>(action)]);
    }
    return words;
}

layout::Element hud_plate(const HudElement& element, double tick, Pictures& pictures, const KeyLabels& keys) {
    const float letters = letters_of(element.size);
    const glm::vec4 colour = colour_or(element.colour, style::white);
    layout::Element plate = (element.type == HudType::bar ? layout::column() : layout::row())
                                .padded(8.0F, 4.0F)
                                .spaced(element.type == HudType::bar ? 2.0F : 8.0F)
                                .rigid()
                                .tinted(style::veil);
    plate.shift = {element.x, element.y};
    if (element.type == HudType::picture) {
        const glm::vec2 size(element.width > 0.0F ? element.width : style::slot_side);
        plate.add(
            layout::drawing(size, [&](Gui& gui, const Rect& rect) { pictures.draw(gui, element.picture, rect); }));
        if (element.text.empty()) plate.paint = nullptr;
    }
    if (!element.text.empty()) {
        plate.add(layout::label(with_key_labels(tr(element.text), keys),
                                element.type == HudType::bar ? style::white : colour, letters));
    }
    if (element.type == HudType::timer) plate.add(layout::label(timer_reading(element, tick), colour, letters));
    if (element.type == HudType::bar) {
        const auto share = static_cast<float>(std::clamp(element.value / element.max, 0.0, 1.0));
        plate.add(layout::bar(share, colour_or(element.colour, style::gold))
                      .sized(element.width > 0.0F ? element.width : 160.0F, 10.0F));
        plate.padding.y = 6.0F;
    }
    return plate;
}

bool overlap(const Rect& a, const Rect& b) {
    return glm::all(glm::lessThan(glm::abs(a.middle() - b.middle()), (a.size + b.size) / 2.0F));
}

/// `taken` has the room of all that is written already, and gets that of the marker's words.
void show_marker(Gui& gui, const HudElement& marker, WorldPos place, const SceneView& view, Pictures& pictures,
                 std::vector<Rect>& taken) {
    const Vec3 offset = place - view.eye;
    const glm::vec4 clip = view.view_projection * glm::vec4(glm::vec3(offset), 1.0F);
    const glm::vec2 half = gui.whole().size / 2.0F;
    const glm::vec2 reach = half - glm::vec2(marker_inset, clip.y <= 0.0F ? marker_inset_below : marker_inset);
    // Before it is divided by the depth, this points the way to turn even to what is behind.
    glm::vec2 way = glm::vec2(clip.x, -clip.y) * half;
    const bool is_in_view = clip.w > 0.0F && std::abs(way.x) <= reach.x * clip.w && std::abs(way.y) <= reach.y * clip.w;
    if (!is_in_view && glm::length(way) < 1e-3F) way = {0.0F, 1.0F};
    const glm::vec2 at = way / (is_in_view ? clip.w : std::max(std::abs(way.x) / reach.x, std::abs(way.y) / reach.y));

    const glm::vec4 colour = colour_or(marker.colour, style::gold);
    const glm::vec2 ahead = is_in_view ? glm::vec2(0.0F, 1.0F) : glm::normalize(way);
    const glm::vec2 aside(-ahead.y, ahead.x);
    for (const float rim : {2.0F, 0.0F}) {
        const glm::vec4 shade = rim > 0.0F ? glm::vec4(0.0F, 0.0F, 0.0F, 0.7F) : colour;
        const float side = 8.0F + rim;
        if (marker.picture.empty()) {
            gui.polygon(std::array{at + ahead * side, at + aside * side, at - ahead * side, at - aside * side}, shade);
        }
        if (is_in_view) continue;
        const glm::vec2 base = at + ahead * (18.0F - rim / 2.0F);
        gui.polygon(
            std::array{base + ahead * (side + 5.0F + rim), base + aside * (side + rim), base - aside * (side + rim)},
            shade);
    }
    if (!marker.picture.empty()) pictures.draw(gui, marker.picture, Rect{at, {}}.grown(16.0F));

    const std::string distance = shown_distance(glm::length(offset));
    const std::string words = marker.text.empty() ? distance : tr(marker.text) + "\n" + distance;
    // The words go on the side that is toward the middle, and stay in the window.
    const bool is_under = !is_in_view && at.y <= 0.0F;
    const float width = std::min(gui.whole().size.x, 240.0F);
    const float room = std::max(0.0F, half.x - 6.0F - width / 2.0F);
    const float centre = std::clamp(at.x, -room, room);
    const Rect area{{centre - width / 2.0F, is_under ? at.y + 18.0F : at.y - 218.0F}, {width, 200.0F}};
    layout::Element plate = layout::caption(words);
    plate.letters = layout::small_letters;
    float widest = 0.0F;
    for (const std::string_view line : split(words, '\n')) widest = std::max(widest, gui.width_of(line, plate.letters));
    const float slack = std::max(0.0F, (width - widest) / 2.0F - plate.padding.x - 1.0F);
    plate.shift.x = std::clamp(at.x - centre, -slack, slack);

    // Words that would cover others go to the marker's other side, or a line further. Failing that, they are left out.
    const glm::vec2 size(widest + 2.0F * plate.padding.x, marker.text.empty() ? 24.0F : 42.0F);
    const glm::vec2 corner(centre + plate.shift.x - size.x / 2.0F, is_under ? at.y + 18.0F : at.y - 18.0F - size.y);
    const float outward = is_under ? 1.0F : -1.0F;
    const std::array shifts{0.0F, -outward * (size.y + 36.0F), outward * size.y};
    const auto shift = std::ranges::find_if(shifts, [&](float down) {
        const Rect tried{corner + glm::vec2(0.0F, down), size};
        return std::abs(tried.middle().y) + size.y / 2.0F <= half.y &&
               std::ranges::none_of(taken, [&](const Rect& other) { return overlap(tried, other); });
    });
    if (shift == shifts.end()) return;
    plate.shift.y = *shift;
    const Rect own{corner + glm::vec2(0.0F, *shift), size};
    taken.push_back(own);
    draw_elements(gui, std::move(plate), {{0.5F, is_under ? 0.0F : 1.0F}, area});
}

bool is_in_view(const HudElement& element) {
    return !element.hidden && (element.type != HudType::text || !element.text.empty()) &&
           element.type != HudType::lens && element.type != HudType::recipe && element.shown == MarkerShown::view;
}

}  // namespace

void show_mod_hud(Gui& gui, const Client& client, const SceneView& view, Pictures& pictures, const KeyLabels& keys,
                  const Rect& area) {
    const Replica& replica = *client.replica();
    std::map<HudAnchor, std::vector<const HudElement*>> anchored;
    for (const auto& [id, element] : client.hud()) {
        if (is_in_view(element) && element.type != HudType::marker) anchored[element.anchor].push_back(&element);
    }
    std::vector<Rect> taken;
    for (auto& [anchor, elements] : anchored) {
        std::ranges::stable_sort(elements, {}, &HudElement::order);
        const glm::vec2 share = glm::vec2(glm::ivec2(raw(anchor) % 3, raw(anchor) / 3)) / 2.0F;
        layout::Element stack = layout::column().spaced(4.0F).aligned(share.x);
        for (const HudElement* element : elements) {
            stack.add(element->type == HudType::compass
                          ? compass_strip(client, view, pictures)
                          : hud_plate(*element, static_cast<double>(replica.server_tick()), pictures, keys));
        }
        taken.push_back(draw_elements(gui, std::move(stack), {share, area}));
    }
    for (const auto& [id, element] : client.hud()) {
        if (!is_in_view(element) || element.type != HudType::marker) continue;
        if (const std::optional<WorldPos> place = place_of_marker(replica, element.target, view.alpha)) {
            show_marker(gui, element, *place, view, pictures, taken);
        }
    }
}

void show_hud_notes(Gui& gui, const Client& client, const KeyLabels& keys, const Rect& area) {
    std::vector<const HudElement*> notes;
    for (const auto& [id, element] : client.hud()) {
        const bool has_words = element.type == HudType::text || element.type == HudType::picture;
        if (is_in_view(element) && has_words && !element.text.empty() && element.anchor == HudAnchor::top_right) {
            notes.push_back(&element);
        }
    }
    if (notes.empty()) return;
    std::ranges::stable_sort(notes, {}, &HudElement::order);
    layout::Element lines = layout::column().spaced(6.0F).padded(8.0F, 6.0F).tinted(style::veil);
    for (const HudElement* note : notes) {
        lines.add(layout::label(replace_all(with_key_labels(tr(note->text), keys), "\n", " "),
                                colour_or(note->colour, style::white), layout::small_letters));
    }
    draw_elements(gui, std::move(lines), {{1.0F, 0.0F}, area});
}

}  // namespace unmoor
