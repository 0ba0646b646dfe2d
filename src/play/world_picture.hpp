#pragma once

#include "render/brightness.hpp"
#include "render/offscreen.hpp"
#include "ui/hud.hpp"

namespace unmoor {

/// Draws the world into the window as the settings say, through a multisampled framebuffer if they ask for one.
class WorldPicture {
public:
    WorldPicture(Client& client, Renderer& renderer, Hud& hud) : client_(client), renderer_(renderer), hud_(hud) {}

    /// Applies the settings; call it once in each frame. Faults of a texture pack and refusals of the driver are logged
    /// and shown as notices. `seconds` is the HUD's clock.
    Result<> follow(const Settings& settings, glm::ivec2 size, double seconds);
    void draw(const FrameOptions& frame);

private:
    Result<> make_targets();

    Client& client_;
    Renderer& renderer_;
    Hud& hud_;
    std::string texture_pack_;
    std::optional<Offscreen> target_;
    std::optional<Offscreen> resolved_;
    /// Absent at the usual brightness.
    std::optional<Brightness> brightness_;
    float gamma_ = 1.0F;
    int samples_ = 1;
    bool is_indirect_ = false;
    glm::ivec2 size_{0};
};

}  // namespace unmoor
