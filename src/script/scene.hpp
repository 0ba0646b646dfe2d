#pragma once

#include <functional>

#include "client/client.hpp"

namespace unmoor {

struct Shot {
    fs::path path;
    int width = 1280;
    int height = 720;
    bool hud = true;
    /// As the setting `shadow_quality`.
    int shadows = 0;
    /// As the settings `anisotropic_filtering` and `msaa_samples`.
    int anisotropy = 0;
    int samples = 1;
    /// 0 in the player's eyes, 1 behind the player and 2 before.
    int perspective = 0;
    /// The zoom of the map, if it is to be open.
    std::optional<double> map;
    /// The folder of a texture pack, if any.
    fs::path textures;
    /// As the setting `water_quality`.
    int water = 0;
    /// Lets the server answer what the client has asked.
    std::function<Result<>()> exchange;
};

/// Takes pictures of what one client sees.
class Camera {
public:
    virtual ~Camera() = default;
    /// Meshes all that is in view first, and writes a PNG file.
    virtual Result<> shoot(const Shot& shot) = 0;
};

struct SceneOptions {
    int threads = 1;
    /// The scene's `arg`.
    std::vector<std::string> args;
    /// Empty in a program that has no graphics. The client outlives the camera.
    std::function<Result<std::unique_ptr<Camera>>(Client&)> make_camera;
    /// Their names or folders. One that fails to load fails the scene.
    std::vector<std::string> mods;
    /// Takes the figures that it reports. Without one they are printed.
    std::function<void(const std::string& label, double figure)> report;
};

/// Runs a Lua program with the `unmoor` API. The worlds that it leaves open are saved, also after an error.
Result<> run_scene(const fs::path& script, const SceneOptions& options);

}  // namespace unmoor
