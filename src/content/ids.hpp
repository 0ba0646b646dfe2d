#pragma once

#include "base/types.hpp"

namespace unmoor {

// An id is valid only with the `Content` that made it. Files hold names instead.

/// A block with a value for each of its properties.
enum class StateId : u16 { air = 0 };
enum class BlockId : u16 { air = 0 };
enum class ItemId : u16 { none = 0 };
enum class FluidId : u8 { none = 0 };
enum class FluidEffectId : u8 { none = 0 };
/// A dropped item, a block whose fuse is lit, or a kind of creature or projectile.
enum class EntityKind : u16 { item = 0, tnt = 1 };
/// An index into `Content::textures`.
enum class TextureId : u16 {};

}  // namespace unmoor
