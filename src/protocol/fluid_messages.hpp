#pragma once

#include "content/fluid.hpp"
#include "voxel/column.hpp"
#include "voxel/hold.hpp"

// What a server tells a client of fluids.
namespace unmoor::protocol {

/// Changes to one of the registries of fluids. `init` follows `Welcome`, and lists all that there are.
template <class Id, class Type>
struct TableUpdate {
    enum class Verb : u8 { init, add_or_update, remove };
    struct Entry {
        Id id{};
        /// Blank in a removal.
        Type type;

        UNMOOR_FIELDS(id, type)
    };

    Verb verb{};
    /// The highest id that has been given out.
    Id max_id{};
    std::vector<Entry> entries;

    UNMOOR_FIELDS(verb, max_id, entries)
};
using UpdateFluids = TableUpdate<FluidId, FluidType>;
using UpdateFluidEffects = TableUpdate<FluidEffectId, FluidEffect>;

// A tick's changes to the fluid of a section go in one of three forms, by how many cells changed.

struct SetFluid {
    Cell cell;
    FluidId fluid{};
    u8 level = 0;

    UNMOOR_FIELDS(cell, fluid, level)
};

struct SetFluids {
    static constexpr size_t max_cells = 1023;
    struct Change {
        u16 index = 0;
        FluidId fluid{};
        u8 level = 0;

        UNMOOR_FIELDS(index, fluid, level)
    };

    SectionPos pos;
    std::vector<Change> changes;

    UNMOOR_FIELDS(pos, changes)
};

/// Replaces the whole fluid layer of a section.
struct SectionFluids {
    SectionPos pos;
    Bytes data;

    UNMOOR_FIELDS(pos, data)
};

/// A group's compartments, all dry until a `Pools` says otherwise.
struct HoldData {
    VolumeId group{};
    HoldShape shape;

    UNMOOR_FIELDS(group, shape)
};

/// The compartments of a group that are not dry.
struct Pools {
    struct Wet {
        u32 compartment = 0;
        Pool pool;

        bool operator==(const Wet&) const = default;
        UNMOOR_FIELDS(compartment, pool)
    };

    VolumeId group{};
    std::vector<Wet> pools;

    UNMOOR_FIELDS(group, pools)
};

}  // namespace unmoor::protocol
