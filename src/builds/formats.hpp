#pragma once

#include <map>

#include "builds/build.hpp"
#include "builds/nbt.hpp"

// One reader for each format, and what they share. `read_build` chooses among them.
namespace unmoor {

/// Sponge schematics, versions 1 to 3.
Result<Build> read_sponge(const Nbt& schematic);
/// Reads the size, the cells and the block entities. `cells` is the compound that has the `Palette` and the `Data`.
Result<Build> read_sponge_blocks(const Nbt& schematic, const Nbt& cells);
/// The parts and joints in the metadata of one of our exports.
Result<> read_machine(const Nbt& extras, Build& build);

Result<Build> read_mcedit(const Nbt& schematic);
Result<Build> read_litematic(const Nbt& root);
Result<Build> read_structure(const Nbt& root);
/// Reads a Luanti schematic. Its palette entries carry `param2`, and `placed=false` where the probability is 0.
Result<Build> read_luanti(ByteSpan bytes);
/// Reads a MagicaVoxel file. Its palette entries look like "246[colour=ff8000]".
Result<Build> read_vox(ByteSpan bytes);

Result<> check_build_size(i64 x, i64 y, i64 z);
/// `Width`, `Height` and `Length`, if they are within the limits.
Result<Int3> read_sides(const Nbt& schematic);

/// The longest palette entry. Entries are limited because each is matched against every rule for names and properties.
constexpr size_t max_description_bytes = 1024;
/// Appends a palette entry, and returns its index.
Result<u16> add_to_palette(Build& build, std::string description);
/// A compound of `Name` and `Properties`, as "name[key=value,...]".
Result<std::string> read_state(const Nbt& entry);
/// Guesses whether a palette predates flattened names, for files that have no data version. A flattened palette gives
/// every property, so its grass block is told by name.
bool looks_old(const std::vector<std::string>& palette);

/// The palette entries that have been added for markers, by their descriptions.
using MarkerEntries = std::map<std::string, u16>;
/// Notes the items and the words of one block entity, if it has any and its cell lies in the build. A jigsaw block gets
/// the entry "minecraft:jigsaw[final_state=NAME,...]", with the name and the properties of what it is to become.
Result<> read_block_entity(const Nbt& entity, const std::array<i64, 3>& at, Build& build, MarkerEntries& markers);
/// Reads a list of block entities, each with its `Pos` or its `x`, `y` and `z`, counted from `origin`.
Result<> read_block_entities(const Nbt& entities, Build& build, Int3 origin = Int3(0));

/// The first data version whose block names are flattened.
constexpr i64 first_flat_version = 1451;
/// The version of the metadata in our exports.
constexpr i64 extras_version = 1;

}  // namespace unmoor
