#pragma once

#include "content/definition_book.hpp"
#include "script/api.hpp"
#include "systems/blueprints/blueprint.hpp"
#include "systems/places/structure_kind.hpp"

// What the files share that give scripts structures, loot, build files and the definitions of content.
// `data/lua/places.lua` and `data/lua/content.lua` document the calls.
namespace unmoor::lua {

struct PlaceScripts {
    /// The files in each mod's folder `builds`, by names such as "MOD:ships/sloop.schem".
    std::map<std::string, Bytes, std::less<>> build_files;
    std::vector<StructureKind> structures;
    std::set<std::string> removed_structures;
    /// Null unless a layout's function is running.
    StructureBuilder* builder = nullptr;
    /// The definitions of the base game, and of the first `book_files` of `SceneState::extra_content`.
    std::optional<DefinitionBook> book;
    size_t book_files = 0;
};

PlaceScripts& places_of(SceneState& scene);

// api_builds.cpp
/// Takes the files of a mod's folder `builds`, by their paths in the mod.
void add_build_files(SceneState& scene, const std::string& mod, const std::map<std::string, Bytes>& files);
/// Gives a key of `build_files` or, only for a scene, a path. A mod's own files need no prefix.
std::string build_file_of(SceneState& scene, const Value& file);
/// These two take what `build_file_of` has given.
Result<Build> read_named_build(SceneState& scene, const std::string& file);
Result<std::shared_ptr<const Blueprint>> blueprint_named(SceneState& scene, World& world, const std::string& file);
/// The `turn` and `mirror` of some options.
BuildTurn build_turn_of(const Value& options);

// api_content.cpp
/// An entry of a list, or with `is_override` the fields to change in one. Its functions become its callbacks.
void add_entry(Call& call, std::string_view list, const std::string& name, const Value& definition, Json::Object extra,
               bool is_override);

// api_definitions.cpp
/// As they are with all that has been registered so far, even if that is not yet sound.
const DefinitionBook& definitions_of(SceneState& scene);
std::span<const Function> definition_functions();

// api_structure_site.cpp
/// Calls a layout's function with its site.
Result<> draw_with_script(SceneState& scene, const Callback& function, StructureBuilder& builder);

// api_structures.cpp
/// Fails if a structure names a biome, a loot table or a block that there is not.
Result<> check_structures(SceneState& scene);
void install_structures(SceneState& scene, Registry& registry);
std::span<const Function> structure_functions();
/// Those of a world, and those of any volume.
std::span<const Function> structure_methods();
std::span<const Function> loot_methods();

}  // namespace unmoor::lua
