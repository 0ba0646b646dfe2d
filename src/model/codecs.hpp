#pragma once

#include <functional>

#include "voxel/grid.hpp"
#include "voxel/section.hpp"

// The bytes of sections and bricks, for the world file and for messages. `docs/formats.md` has the layout.
// A malformed record fails the reader and leaves a valid value.
namespace unmoor {

enum class IdKind : u8 { state, fluid, item, entity };
constexpr size_t id_kind_count = 4;

/// Turns an id in memory into the number that is written.
using IdWriter = std::function<u16(IdKind, u16)>;
/// Turns a written number into an id in memory, or -1 if it stands for none.
using IdReader = std::function<int(IdKind, u16)>;

/// For a reader with the same content: ids go as they are.
IdWriter same_ids_writer();
IdReader same_ids_reader(const Content& content);

/// Blocks and fluid, without the light.
void write_section(ByteWriter& out, const Section& section, const IdWriter& ids);
Section read_section(ByteReader& in, const IdReader& ids);
/// The ids and levels. A dry layer is left out, and the reader makes one.
void write_fluids(ByteWriter& out, const FluidLayer& fluids, const IdWriter& ids);
void read_fluids(ByteReader& in, FluidLayer& fluids, const IdReader& ids);

void write_brick(ByteWriter& out, const Brick& brick, const IdWriter& ids);
/// Appends the brick to `grid`.
void read_brick(ByteReader& in, Grid& grid, const IdReader& ids);

/// Without wear and braces.
void write_block_data(ByteWriter& out, const BlockDataMap& all, const IdWriter& ids);
/// For a cube of `cell_count` cells.
BlockDataMap read_block_data(ByteReader& in, int cell_count, const IdReader& ids);

/// Wear and braces end a record, and one of format 1 ends before them.
void write_wear(ByteWriter& out, const BlockDataMap& all);
void read_wear(ByteReader& in, int cell_count, BlockDataMap& all);

/// Turn a stack's item into the number that is written, and back.
void to_written(ItemStack& stack, const IdWriter& ids);
void from_written(ItemStack& stack, ByteReader& in, const IdReader& ids);

}  // namespace unmoor
