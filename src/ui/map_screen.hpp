#pragma once

#include "client/client.hpp"
#include "ui/bindings.hpp"
#include "ui/gui.hpp"
#include "ui/map_atlas.hpp"
#include "ui/pictures.hpp"

namespace unmoor {

/// The world from above, with north up. It shows what charts have come, and coarser ones in place of the rest.
class MapScreen {
public:
    /// The limits of the zoom, in blocks to a GUI unit.
    static constexpr double least_zoom = 0.05;
    static constexpr double most_zoom = 128.0;

    explicit MapScreen(Client& client) : client_(client) {}

    /// Centres the map on the player, whom it then follows until it is moved.
    void center() { middle_.reset(); }
    void set_zoom(double zoom) { zoom_ = std::clamp(zoom, least_zoom, most_zoom); }
    /// Pans and zooms for keys that have been held for `seconds`. `way` is right and down, and `out` zooms out, each
    /// from -1 to 1.
    void steer(glm::dvec2 way, double out, double seconds);
    /// Makes the map paint every chart that has arrived at once, however long that takes.
    void paint_all_at_once() { paints_all_at_once_ = true; }

    void show(Gui& gui, const KeyLabels& keys, Pictures& pictures);
    /// The world x and z at the middle of the map.
    glm::dvec2 middle() const;
    double zoom() const { return zoom_; }

private:
    void move_by(glm::dvec2 blocks);
    void handle(const Gui& gui, const Rect& sheet, const KeyLabels& keys);
    glm::vec2 on_screen(double x, double z) const { return (glm::dvec2(x, z) - middle()) / zoom_; }
    void show_land(Gui& gui, const Rect& sheet);
    /// Draws the area of `key`, from its own picture or from part of a coarser chart's.
    void show_chart(Gui& gui, const Rect& sheet, ChartKey key);
    /// Covers what the player has not charted.
    void show_fog(Gui& gui, const Rect& sheet) const;
    void show_markers(Gui& gui, const Rect& sheet, Pictures& pictures) const;
    void show_ships(Gui& gui, const Rect& sheet);
    void show_player(Gui& gui, const Rect& sheet) const;
    void show_legend(Gui& gui, const Rect& sheet, const KeyLabels& keys) const;

    Client& client_;
    /// Made when it is first shown.
    std::optional<MapAtlas> atlas_;
    std::optional<glm::dvec2> middle_;
    double zoom_ = 0.5;
    glm::vec2 grip_{0.0F};
    bool paints_all_at_once_ = false;
};

}  // namespace unmoor
