#pragma once

#include "script/mod_folder.hpp"
#include "world/mods.hpp"

namespace unmoor {

/// What a world is opened with.
struct LoadedMods {
    std::shared_ptr<const Content> content;
    std::vector<GroupKind> kinds;
    /// The hooks of the kinds need it too.
    std::shared_ptr<Mods> mods;
    /// Why each of those that are left out is.
    std::vector<std::string> faults;
    /// Of those that have loaded, in order, without the game's own.
    std::vector<std::string> names;
    /// Lets the mods be given to another world, once the one that had them has been destroyed.
    std::function<void()> forget_world;
};

/// For one world. `base` may be null if the game's mod is wanted. `wanted` is as for `plan_mods`. A mod that fails is
/// left out with those that depend on it, and named in the log and to operators. Without any mod there is still an
/// interpreter, for `/lua`.
LoadedMods load_mods(std::span<const std::string> wanted, const std::shared_ptr<const Content>& base);

namespace lua {

struct SceneState;

/// After a failure, part of the mod may have been registered.
Result<> load_mod(SceneState& scene, const ModFolder& mod);

/// The reference in the registry of a function that `data/scripts/sandbox.lua` returns. It may throw.
int sandbox_function(SceneState& scene, const char* name);

}  // namespace lua
}  // namespace unmoor
