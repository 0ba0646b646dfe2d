#include "ui/map_screen.hpp"

#include <bit>
#include <numbers>

#include "base/translation.hpp"
#include "ui/layout.hpp"
#include "ui/navigation.hpp"
#include "ui/theme.hpp"

namespace unmoor {
namespace {

/// The map's size as a fraction of the screen's width and height.
constexpr float map_share = 0.8F;
/// The panning speed in GUI units a second, and the zoom factors of a second's key press and of a step of the wheel.
constexpr double pan_speed = 520.0;
constexpr double zoom_speed = 6.0;
constexpr double zoom_step = 1.35;
/// A sample is drawn at least this many units wide.
constexpr double least_sample = 1.9;
constexpr int paintings_per_frame = 24;
/// A square of fog is drawn at least this many units wide, and a click this near a mark takes it away.
constexpr double least_fog_square = 6.0;
constexpr double mark_reach = 12.0;
constexpr glm::vec4 map_ink(0.03F, 0.04F, 0.06F, 0.9F);

glm::vec2 nearest_in(const Rect& rect, glm::vec2 point) {
    return glm::clamp(point, rect.corner, rect.corner + rect.size);
}

/// From x and y as the north-up map has them, to those of something with that heading.
glm::mat2 turn_on_map(double heading) {
    const glm::vec2 east(std::cos(heading), -std::sin(heading));
    return {east, glm::vec2(-east.y, east.x)};
}

}  // namespace

glm::dvec2 MapScreen::middle() const {
    return middle_.value_or(glm::dvec2(client_.walker().feet.xyz.x, client_.walker().feet.xyz.z));
}

void MapScreen::move_by(glm::dvec2 blocks) {
    if (blocks != glm::dvec2(0.0)) {
        middle_ = glm::clamp<2, double>(middle() + blocks, world_limits.min.x, world_limits.max.x);
    }
}

void MapScreen::steer(glm::dvec2 way, double out, double seconds) {
    move_by(way * (pan_speed * zoom_ * seconds));
    set_zoom(zoom_ * std::pow(zoom_speed, out * seconds));
}

void MapScreen::handle(const Gui& gui, const Rect& sheet, const KeyLabels& keys) {
    if (keys.bindings.action_on_map(gui.event().key) == Action::jump) center();
    if (gui.clicks(sheet) && gui.event().right) {
        const glm::dvec2 place = middle() + glm::dvec2(gui.pointer()) * zoom_;
        client_.send(
            protocol::Say{text("/mark at {:.0f} {:.0f} {:.0f}", place.x, place.y, std::ceil(mark_reach * zoom_))});
    }
    if (gui.is(GuiEvent::Kind::drag)) move_by(glm::dvec2(grip_ - gui.pointer()) * zoom_);
    if (gui.is(GuiEvent::Kind::drag) || gui.is(GuiEvent::Kind::click)) grip_ = gui.pointer();
    if (!gui.is(GuiEvent::Kind::wheel)) return;
    // What is under the pointer stays there, unless the map is following the player.
    const double before = zoom_;
    set_zoom(zoom_ * std::pow(zoom_step, gui.event().steps));
    if (middle_ && gui.hovers(sheet)) move_by(glm::dvec2(gui.pointer()) * (before - zoom_));
}

void MapScreen::show(Gui& gui, const KeyLabels& keys, Pictures& pictures) {
    const Rect sheet{gui.whole().corner * map_share, gui.whole().size * map_share};
    if (!gui.is(GuiEvent::Kind::none) || !gui.event().key.place.empty()) return handle(gui, sheet, keys);
    gui.fill(sheet, style::well);
    show_land(gui, sheet);
    if (!client_.rights().whole_map) show_fog(gui, sheet);
    show_ships(gui, sheet);
    show_markers(gui, sheet, pictures);
    show_player(gui, sheet);
    theme::brass_rim(gui, sheet, 3.0F);
    show_legend(gui, sheet, keys);
}

void MapScreen::show_land(Gui& gui, const Rect& sheet) {
    if (!atlas_) atlas_.emplace();
    atlas_->begin(paints_all_at_once_ ? std::numeric_limits<int>::max() : paintings_per_frame);
    const int level = std::clamp(static_cast<int>(std::ceil(std::log2(zoom_ * least_sample))), 0, ChartKey::max_level);
    const auto key_at = [&](glm::vec2 point) {
        const glm::dvec2 place = middle() + glm::dvec2(point) * zoom_;
        return ChartKey::at(level, cell_of(WorldPos(place.x, 0.0, place.y)));
    };
    const ChartKey first = key_at(sheet.corner);
    const ChartKey last = key_at(sheet.corner + sheet.size);
    std::vector<ChartKey> keys;
    for (const Cell at : CellBox{{first.x, 0, first.z}, {last.x, 0, last.z}}) keys.push_back({first.level, at.x, at.z});
    std::ranges::stable_sort(keys, {}, [&](ChartKey key) {
        return glm::length(on_screen((key.x + 0.5) * key.side(), (key.z + 0.5) * key.side()));
    });
    // A sixteenth as many charts fill the sheet first.
    for (const ChartKey key : level + 2 <= ChartKey::max_level ? keys : std::vector<ChartKey>()) {
        if (!client_.charts().find(key)) client_.charts().want(key.parent().parent());
    }
    for (const ChartKey key : keys) show_chart(gui, sheet, key);
}

void MapScreen::show_chart(Gui& gui, const Rect& sheet, ChartKey key) {
    const CellBox cells = key.cells();
    const glm::vec2 low = nearest_in(sheet, on_screen(cells.min.x, cells.min.z));
    const glm::vec2 high = nearest_in(sheet, on_screen(cells.max.x + 1, cells.max.z + 1));
    std::optional<glm::vec2> place = atlas_->place_of(key, client_.charts().want(key));
    while (!place && key.level < ChartKey::max_level) {
        key = key.parent();
        place = atlas_->place_of(key, client_.charts().find(key));
    }
    if (!place) return;
    const auto texels_per_unit = static_cast<float>(zoom_ / key.pitch());
    gui.picture({low, high - low}, {*place + (low - on_screen(key.cells().min.x, key.cells().min.z)) * texels_per_unit,
                                    (high - low) * texels_per_unit});
}

void MapScreen::show_fog(Gui& gui, const Rect& sheet) const {
    // From afar, a larger square is clear if any square in it is.
    const int shift =
        std::max(ChartedArea::square_shift, static_cast<int>(std::ceil(std::log2(zoom_ * least_fog_square))));
    const auto square_at = [&](glm::vec2 point) {
        return glm::ivec2(glm::floor(middle() + glm::dvec2(point) * zoom_)) >> shift;
    };
    const glm::ivec2 first = square_at(sheet.corner) - 1;
    const glm::ivec2 count = square_at(sheet.corner + sheet.size) + 2 - first;
    std::vector<bool> is_clear(static_cast<size_t>(count.x) * count.y);
    constexpr int along = 1 << ChartedArea::tile_shift;
    for (const ChartedArea::Tile& tile : client_.charts().charted().tiles) {
        for (u64 left = tile.squares; left != 0; left &= left - 1) {
            const int bit = std::countr_zero(left);
            const i64 x = ((i64{tile.x} * along + bit % along) >> (shift - ChartedArea::square_shift)) - first.x;
            const i64 z = ((i64{tile.z} * along + bit / along) >> (shift - ChartedArea::square_shift)) - first.y;
            if (x >= 0 && x < count.x && z >= 0 && z < count.y) is_clear[z * count.x + x] = true;
        }
    }
    // A clear square that borders on fog is half covered.
    const auto cover_of = [&](int x, int z) {
        const int at = z * count.x + x;
        const bool is_inside = is_clear[at - 1] && is_clear[at + 1] && is_clear[at - count.x] && is_clear[at + count.x];
        return !is_clear[at] ? 1.0F : is_inside ? 0.0F : 0.45F;
    };
    const auto corner_at = [&](int x, int z) {
        return nearest_in(sheet, on_screen(std::ldexp(first.x + x, shift), std::ldexp(first.y + z, shift)));
    };
    for (int z = 1; z < count.y - 1; ++z) {
        for (int from = 1, to = 2; from < count.x - 1; from = to++) {
            const float cover = cover_of(from, z);
            while (to < count.x - 1 && cover_of(to, z) == cover) ++to;
            const glm::vec2 low = corner_at(from, z);
            if (cover > 0.0F) gui.fill({low, corner_at(to, z + 1) - low}, {glm::vec3(style::parchment) * 0.86F, cover});
        }
    }
}

void MapScreen::show_markers(Gui& gui, const Rect& sheet, Pictures& pictures) const {
    std::vector<Rect> labels;
    for (const auto& [id, marker] : client_.hud()) {
        if (marker.type != HudType::marker || marker.hidden) continue;
        const std::optional<WorldPos> place = place_of_marker(*client_.replica(), marker.target, 1.0);
        if (!place) continue;
        const glm::vec2 true_place = on_screen(place->xyz.x, place->xyz.z);
        // What the player is steering for waits at the sheet's edge.
        const glm::vec2 at = nearest_in(sheet.grown(-14.0F), true_place);
        if (at != true_place && marker.shown == MarkerShown::map) continue;
        show_marker_sign(gui, marker, at, pictures);
        const std::string words = tr(marker.text);
        const glm::vec2 size(gui.width_of(words, layout::small_letters) + 8.0F, 17.0F);
        const Rect label{nearest_in({sheet.corner, sheet.size - size}, at + glm::vec2(-size.x / 2.0F, 13.0F)), size};
        const auto overlaps = [&](const Rect& other) {
            return glm::all(glm::lessThan(glm::abs(other.middle() - label.middle()), (other.size + size) / 2.0F));
        };
        if (words.empty() || std::ranges::any_of(labels, overlaps)) continue;
        labels.push_back(label);
        gui.fill(label, style::veil);
        gui.label(words, label.corner + glm::vec2(4.0F, 13.0F), 0.0F, style::white, layout::small_letters);
    }
}

void MapScreen::show_ships(Gui& gui, const Rect& sheet) {
    for (const protocol::Ships::Ship& ship : client_.charts().want_ships({middle().x, 0.0, middle().y})) {
        const glm::vec2 at = on_screen(ship.middle.xyz.x, ship.middle.xyz.z);
        const bool lies_across = ship.width > ship.length;
        const glm::mat2 turn = turn_on_map(ship.heading + (lies_across ? std::numbers::pi / 2.0 : 0.0));
        const glm::vec2 size = lies_across ? glm::vec2(ship.length, ship.width) : glm::vec2(ship.width, ship.length);
        const glm::vec2 half = glm::max(size / static_cast<float>(2.0 * zoom_), glm::vec2(2.5F, 5.0F));
        for (const float rim : {1.5F, 0.0F}) {
            // Pointed at both ends, since a group has no bow.
            const glm::vec2 reach = half + rim;
            const float shoulder = reach.y - std::min(reach.x, 0.4F * reach.y);
            std::array<glm::vec2, 6> hull{{{0, -reach.y},
                                           {reach.x, -shoulder},
                                           {reach.x, shoulder},
                                           {0, reach.y},
                                           {-reach.x, shoulder},
                                           {-reach.x, -shoulder}}};
            for (glm::vec2& corner : hull) corner = nearest_in(sheet, at + turn * corner);
            gui.polygon(hull, rim > 0.0F ? map_ink : glm::vec4(0.93F, 0.74F, 0.42F, 1.0F));
        }
    }
}

void MapScreen::show_player(Gui& gui, const Rect& sheet) const {
    const Walker& walker = client_.walker();
    // A player who is beyond the sheet is shown at its edge.
    const glm::vec2 at = nearest_in(sheet.grown(-12.0F), on_screen(walker.feet.xyz.x, walker.feet.xyz.z));
    const glm::mat2 turn = turn_on_map(walker.look.yaw);
    std::array<glm::vec2, 4> sight{{{0, 0}, {-15, -24}, {0, -29}, {15, -24}}};
    for (glm::vec2& corner : sight) corner = nearest_in(sheet, at + turn * corner);
    gui.polygon(sight, {1.0F, 1.0F, 1.0F, 0.45F});
    for (const float rim : {1.0F, 0.0F}) {
        for (const glm::vec2 reach : {glm::vec2(9.0F, 1.5F), glm::vec2(1.5F, 9.0F)}) {
            gui.fill(Rect{at - reach, reach * 2.0F}.grown(rim),
                     rim > 0.0F ? style::white : glm::vec4(0.9F, 0.08F, 0.06F, 1.0F));
        }
    }
}

void MapScreen::show_legend(Gui& gui, const Rect& sheet, const KeyLabels& keys) const {
    using enum Action;
    const glm::dvec2 place = middle() + (gui.hovers(sheet) ? glm::dvec2(gui.pointer()) * zoom_ : glm::dvec2(0.0));
    layout::Element bar = layout::row(
        layout::label(text("x {:.0f}   z {:.0f}", std::floor(place.x), std::floor(place.y)), style::gold).one_line(),
        layout::note(tr("Drag or {} {} {} {}: pan    Wheel, {} or {}: zoom    {}: find yourself    Right click: mark",
                        keys[forward], keys[left], keys[back], keys[right], keys[zoom_in], keys[zoom_out], keys[jump]))
            .aligned(1.0F)
            .growing());
    const float top = gui.whole().corner.y;
    draw_elements(
        gui, layout::panel(std::move(bar)).padded(16.0F, 6.0F).growing(),
        {{0.5F, 1.0F}, Rect{{sheet.corner.x - 1.0F, top}, {sheet.size.x + 2.0F, sheet.corner.y - top - 2.0F}}});

    // The longest of 1, 2 and 5 times a power of ten that fits.
    const double most = 140.0 * zoom_;
    const double power = std::pow(10.0, std::floor(std::log10(most)));
    const double blocks = power * (most >= 5.0 * power ? 5.0 : most >= 2.0 * power ? 2.0 : 1.0);
    layout::Element rule =
        layout::column(layout::label(tr("{:.0f} blocks", blocks), style::white, layout::small_letters),
                       layout::Element().sized(static_cast<float>(blocks / zoom_), 3.0F).rigid().tinted(style::white));
    draw_elements(gui, std::move(rule).spaced(2.0F).padded(5.0F, 5.0F).tinted(map_ink),
                  {{0.0F, 1.0F}, sheet.grown(-11.0F)});
    draw_elements(gui, layout::label(tr("N ↑")).padded(5.0F, 2.0F).tinted(map_ink),
                  {{1.0F, 0.0F}, sheet.grown(-10.0F)});
}

}  // namespace unmoor
