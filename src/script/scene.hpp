#pragma once

#include <functional>

#include "client/client.hpp"

namespace unmoor {

struct Shot {
    fs::path path;
    int width = 1280;
    int height = 720;
    bool hud = true;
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
};

/// Runs a Lua program with the `unmoor` API. The worlds that it leaves open are saved, also after an error.
Result<> run_scene(const fs::path& script, const SceneOptions& options);

}  // namespace unmoor
