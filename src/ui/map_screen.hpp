#pragma once

#include "client/client.hpp"
#include "ui/bindings.hpp"
#include "ui/gui.hpp"
#include "ui/map_atlas.hpp"

namespace unmoor {

/// The world from above, with north up. It shows what charts have come, and coarser ones in place of the rest.
class MapScreen {
public:
    /// Blocks to a unit of the screen.
    static constexpr double least_zoom = 0.05;
    static constexpr double most_zoom = 128.0;

    explicit MapScreen(Client& client) : client_(client) {}

    /// It then follows the player until it is moved.
    void center() { middle_.reset(); }
    void set_zoom(double zoom) { zoom_ = std::clamp(zoom, least_zoom, most_zoom); }
    /// For keys that have been held for a time: right and down, and out, each from -1 to 1.
    void steer(glm::dvec2 way, double out, double seconds);
    /// Every chart that has come is drawn at once, however long that takes.
    void be_thorough() { thorough_ = true; }

    void show(Gui& gui, const KeyLabels& keys);
    /// x and z.
    glm::dvec2 middle() const;
    double zoom() const { return zoom_; }

private:
    void move_by(glm::dvec2 blocks);
    void handle(const Gui& gui, const Rect& sheet, const KeyLabels& keys);
    glm::vec2 on_screen(double x, double z) const { return (glm::dvec2(x, z) - middle()) / zoom_; }
    void show_land(Gui& gui, const Rect& sheet);
    /// The part of a picture that covers `key`: its own, or that of a coarser chart.
    void show_chart(Gui& gui, const Rect& sheet, ChartKey key);
    void show_ships(Gui& gui, const Rect& sheet);
    void show_player(Gui& gui, const Rect& sheet) const;
    void show_legend(Gui& gui, const Rect& sheet, const KeyLabels& keys) const;

    Client& client_;
    /// Made when it is first shown.
    std::optional<MapAtlas> atlas_;
    std::optional<glm::dvec2> middle_;
    double zoom_ = 0.5;
    glm::vec2 grip_{0.0F};
    bool thorough_ = false;
};

}  // namespace unmoor
