#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Where flowing fluid must stop in one section: at the border of a claim, and short of a ship. The sea and rivers
/// pass.
class FluidBorders {
public:
    FluidBorders(const World& world, SectionPos pos);

    /// False where no fluid is stopped.
    explicit operator bool() const { return has_claims_ || !ships_.empty(); }
    /// A bit for each `Face` through which no fluid may reach the cell.
    u32 closed_faces(Cell cell) const;

private:
    bool is_open_water(Cell cell) const;

    const World& world_;
    bool has_claims_;
    /// The claimed ones that no accident may befall just now.
    std::vector<const Group*> ships_;
};

}  // namespace unmoor
