#pragma once

#include <deque>

#include "client/client.hpp"
#include "ui/catalogue.hpp"

namespace unmoor {

/// What lies over the view while playing: the crosshair, the hotbar, hints and notices.
class Hud {
public:
    struct Options {
        glm::ivec2 size{0};
        /// Any steady clock, for notices to fade by.
        double seconds = 0.0;
        /// The list of keys.
        bool help = false;
        /// A line for the corner, such as the frame rate.
        std::string status;
        /// Null unless it is open.
        Catalogue* catalogue = nullptr;
    };

    explicit Hud(Canvas canvas) : canvas_(std::move(canvas)) {}

    void draw(Client& client, const gl::Texture& block_textures, const Options& options);

private:
    void draw_hotbar(const Client& client, glm::vec2 size);
    void draw_help(glm::vec2 size);
    void draw_label(std::string_view line, glm::vec2 anchor, float opacity);
    int pixels(float at_720_lines) const { return std::max(1, static_cast<int>(std::lround(at_720_lines * scale_))); }

    Canvas canvas_;
    float scale_ = 1.0F;
    ItemIcons icons_;
    /// With the time at which each came.
    std::deque<std::pair<double, std::string>> notices_;
};

}  // namespace unmoor
