#pragma once

#include "render/offscreen.hpp"
#include "ui/hud.hpp"

namespace unmoor {

/// Draws the world into the window as the settings say, by way of a picture with more samples if they ask for that.
class WorldPicture {
public:
    WorldPicture(Client& client, Renderer& renderer, Hud& hud) : client_(client), renderer_(renderer), hud_(hud) {}

    /// Once in each frame. What is wrong with a texture pack or refused by the driver is logged and shown, at that time
    /// of the screen's clock.
    Result<> follow(const Settings& settings, glm::ivec2 size, double seconds);
    void draw(const Frame& frame);

private:
    Client& client_;
    Renderer& renderer_;
    Hud& hud_;
    std::string texture_pack_;
    std::optional<Offscreen> target_;
    int samples_ = 1;
    glm::ivec2 size_{0};
};

}  // namespace unmoor
