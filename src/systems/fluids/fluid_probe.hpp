#pragma once

#include "voxel/world_volume.hpp"

namespace unmoor {

/// The top of a body of fluid.
struct Waterline {
    FluidId fluid{};
    double height = 0.0;
};

/// Measures the world's fluid cell by cell. Neighbouring calls share their section.
class FluidProbe {
public:
    struct Sounding {
        /// From 0 to 1.
        double wet = 0.0;
        FluidId fluid{};
        /// The highest that is wet.
        Cell cell;
    };

    explicit FluidProbe(const WorldVolume& world) : world_(world) {}

    /// How much of an upright span lies in fluid.
    Sounding sound(WorldPos middle, double height);
    /// That of the highest fluid between `top` and the height `bottom`, however far above `top` it lies.
    std::optional<Waterline> surface(WorldPos top, double bottom);
    /// As `flow_at`.
    Vec3 flow(Cell cell);

private:
    Fluid fluid(Cell cell) {
        if (const SectionPos pos = containing<Sections>(cell); pos_ != pos) {
            pos_ = pos;
            section_ = world_.find(pos);
        }
        return section_ ? section_->fluids.get(index_in<Sections>(cell)) : Fluid();
    }

    const WorldVolume& world_;
    std::optional<SectionPos> pos_;
    const Section* section_ = nullptr;
    std::optional<Cell> flow_cell_;
    Vec3 flow_{0.0};
};

}  // namespace unmoor
