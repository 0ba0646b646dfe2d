#pragma once

#include "ui/title.hpp"

namespace unmoor {

// The folder of the player's own worlds.

/// The folder of the harbour that the title offers.
fs::path showcase_folder();
/// Returns the player's worlds, the most recently saved first.
std::vector<ListedWorld> list_worlds();
/// Returns a folder that does not exist yet, named as nearly like `name` as a folder can be.
fs::path unused_world_folder(std::string_view name);
/// Sets a world's list of mods. An existing list that cannot be read is not written over.
Result<> choose_mods(const fs::path& folder, const std::vector<std::string>& mods);

/// Gives a world an unused folder that is named like `name`. Fails if the world is in use.
Result<> rename_world(const fs::path& folder, std::string_view name);
/// Deletes a world and its backups. Fails if the world is in use. Files in its folder that are not the game's stay.
Result<> erase_world(const fs::path& folder);

}  // namespace unmoor
