#pragma once

#include <bitset>

#include "voxel/section_index.hpp"
#include "voxel/world_volume.hpp"

namespace unmoor {

/// A section of the world and the 26 around it, read without a search.
class Vicinity {
public:
    /// A cell: which of the sections it is in, and its index there.
    struct Spot {
        int section = middle;
        int index = 0;

        /// It does not lead out of the vicinity.
        Spot beside(Face face) const {
            const Int3 way = offset_of(face);
            return {leaves_section(index, face) ? section + way.x + 3 * way.z + 9 * way.y : section,
                    index_beside(index, face)};
        }
    };
    static constexpr int middle = 13;

    /// Only cells in those `layers` of the middle section, a bit each, will be asked about.
    Vicinity(const WorldVolume& world, SectionPos pos, u32 layers);

    /// A bit for each section that is not loaded and has a cell within one of this one, which is in the middle section.
    /// They are in the order of a `SectionBox`.
    u32 lacks_around(int index) const { return missing_ == 0 || !is_on_border(index) ? 0 : missing_ & touched(index); }
    Fluid fluid(Spot at) const { return sections_[at.section]->fluids.get(at.index); }
    const FluidLayer& own_fluids() const { return sections_[middle]->fluids; }
    StateId state(Spot at) const { return sections_[at.section]->block(at.index); }
    const Geometry& form(Spot at) const { return *content[state(at)].geometry; }

    const Content& content;

private:
    static u32 touched(int index);

    std::array<const Section*, 27> sections_{};
    u32 missing_ = 0;
};

/// What each fluid, at each level, gives the cells around it, as the fluids are defined now.
class Feeding {
public:
    struct Offer {
        Fluid sideways;
        Fluid downward;
    };

    explicit Feeding(const Content& content);
    const Offer& operator[](Fluid giver) const { return offers_[raw(giver.id()) * levels + giver.level()]; }

    /// It flows, and no other fluid turns into a source over it.
    bool is_plain(FluidId id) const { return plain_[raw(id)]; }

private:
    static constexpr size_t levels = 16;

    std::vector<Offer> offers_;
    std::bitset<FluidTypes::capacity> plain_;
};

/// Aligned so that it is returned in one register.
struct alignas(8) FlowStep {
    CellValue next;
    /// The fluid at whose pace the cell changes.
    FluidId pace{};
};

/// What a cell of the middle section, which holds `own`, becomes. All cells step at once, so no order can matter.
/// `stir_downstream` relies on what this depends on. Fluid beyond the `closed_faces`, a bit each, is left out.
FlowStep next_step(const Vicinity& near, const Feeding& feeding, int index, CellValue own, u32 closed_faces = 0);

}  // namespace unmoor
