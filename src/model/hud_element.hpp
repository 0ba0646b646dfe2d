#pragma once

#include "model/form.hpp"

namespace unmoor {

struct HudLimits {
    /// Of one player, and again of the world.
    size_t elements = 256;
    size_t text_bytes = 1000;
};
constexpr HudLimits hud_limits;

/// A `lens` magnifies the view by its value, and a `recipe` puts the recipes of its picture's item first in their list.
enum class HudType : u8 { text, bar, timer, picture, marker, compass, lens, recipe };
constexpr std::array<std::string_view, 8> hud_type_names{"text",   "bar",     "timer", "picture",
                                                         "marker", "compass", "lens",  "recipe"};
constexpr double max_lens_zoom = 20.0;

/// Where a marker shows. Each includes those after it.
enum class MarkerShown : u8 { view, compass, map };
constexpr std::array<std::string_view, 3> marker_shown_names{"view", "compass", "map"};

/// Row by row.
enum class HudAnchor : u8 { top_left, top, top_right, left, centre, right, bottom_left, bottom, bottom_right };
constexpr std::array<std::string_view, 9> hud_anchor_names{
    "top_left", "top", "top_right", "left", "centre", "right", "bottom_left", "bottom", "bottom_right"};

/// What a marker follows: an actor if there is one, and otherwise a point of a volume.
struct MarkerTarget {
    VolumeId volume{};
    GridPos point;
    /// The server keeps `point` at the group's centre of mass.
    bool is_centre = false;
    ActorId actor{};
    bool is_player = false;
    /// Of a player, by which other clients know them. It is 0 while they are away.
    u64 visit = 0;
    /// Where it was lately, for a client that has not been sent the group or the actor.
    WorldPos place;

    bool operator==(const MarkerTarget&) const = default;
    UNMOOR_FIELDS(volume, point, is_centre, actor, is_player, visit, place)
};

/// Something that a mod shows over the game.
struct HudElement {
    std::string id;
    HudType type{};
    /// The elements at one anchor form a column, by `order` and then by id.
    HudAnchor anchor = HudAnchor::top_left;
    i32 order = 0;
    /// From its place in that column, in GUI units to the right and down.
    float x = 0.0F;
    float y = 0.0F;
    /// Of a bar or a picture, or 0 for the usual.
    float width = 0.0F;
    std::string text;
    std::string picture;
    /// As in `Widget`.
    u32 colour = 0;
    TextSize size = TextSize::normal;
    /// How full a bar is, or a timer's seconds in the tick `since`.
    double value = 0.0;
    double max = 1.0;
    u64 since = 0;
    bool counts_up = false;
    bool paused = false;
    bool hidden = false;
    /// The tick in which the server removes it, or 0.
    u64 until = 0;
    MarkerTarget target;
    MarkerShown shown = MarkerShown::view;

    /// What a timer shows at that moment, in the server's ticks.
    double seconds_at(double tick) const;

    bool operator==(const HudElement&) const = default;
    UNMOOR_FIELDS(id, type, anchor, order, x, y, width, text, picture, colour, size, value, max, since, counts_up,
                  paused, hidden, until, target, shown)
};

/// By id.
using HudElements = std::map<std::string, HudElement, std::less<>>;

/// How many times the strongest lens among them magnifies, which is 1 if there is none.
double lens_zoom(const HudElements& elements);

/// Fails if it is malformed, or past a limit.
Result<> check_hud_element(const HudElement& element);

}  // namespace unmoor
