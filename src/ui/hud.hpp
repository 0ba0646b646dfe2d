#pragma once

#include <deque>

#include "render/renderer.hpp"
#include "ui/fading_hint.hpp"
#include "ui/screens.hpp"

namespace unmoor {

/// What lies over the view while playing: the crosshair, the hotbar, hints and notices, and any open screen.
class Hud {
public:
    struct Options {
        glm::ivec2 size{0};
        /// Any steady clock, for notices to fade by.
        double seconds = 0.0;
        /// Whether to show the list of keys.
        bool help = false;
        /// A line for the corner, such as the frame rate.
        std::string status;
        glm::vec2 pointer{-1.0F};
        /// While the world is loading, the fraction that has arrived.
        std::optional<float> loaded;
        bool debug = false;
        /// If true, only an open screen is drawn.
        bool hidden = false;
        bool crosshair = true;
        /// Whether a gamepad moves the pointer, which is then drawn.
        bool pad_points = false;
        /// Whether the view is that of the free camera.
        bool free_camera = false;
    };

    /// The client must have received `Welcome`. It and the settings must outlive the HUD.
    Hud(Client& client, Canvas canvas, Settings& settings, KeyLayout layout = nullptr)
        : client_(client), settings_(settings), canvas_(std::move(canvas)), screens_(client, settings, layout) {}

    Screens& screens() { return screens_; }
    /// `seconds` is as in `Options`.
    void notify(std::string words, double seconds) { notices_.emplace_back(seconds, std::move(words)); }
    /// Passes an event to the open screen, laid out for a window of that size.
    void offer(const GuiEvent& event, glm::ivec2 size);
    /// Draws the words on signs. They are part of the scene, and are drawn even when the rest of the HUD is hidden.
    void draw_signs(const Renderer& renderer);
    void draw(const Renderer& renderer, const Options& options);
    /// The area of the text field that had the focus in the latest `draw`, if any.
    const std::optional<TextArea>& text_area() const { return text_area_; }

private:
    Gui screen_gui(glm::ivec2 size, const GuiEvent& event);
    void show_hotbar(Gui& gui, const Rect& hotbar) const;
    void show_bars(Gui& gui, Gui& screen, const SceneView& view, const Options& options);
    void add_notices(layout::Element& captions, double seconds);

    Client& client_;
    const Settings& settings_;
    Canvas canvas_;
    ItemIcons icons_;
    Screens screens_;
    std::optional<TextArea> text_area_;
    FadingHint hint_;
    /// Each notice, with the time at which it came.
    std::deque<std::pair<double, std::string>> notices_;
};

}  // namespace unmoor
