#pragma once

#include <map>
#include <set>
#include "systems/vehicles/skyline.hpp"

namespace unmoor {

namespace behaviour {
constexpr Behaviour cloth{"cloth"};
}  // namespace behaviour

/// Cloth that draws, in one small cube of a grid. The wind acts on it as a whole.
struct ClothPatch {
    CellBox box;
    GridPos center;
    /// m², and newtons in the standard wind.
    double area = 0.0;
    double strength = 0.0;
    /// The share of it that faces along the grid's x. The rest faces along z.
    double facing_x = 0.0;

    bool operator==(const ClothPatch&) const = default;
};

/// Patches that touch: one sail, which is trimmed and sheltered as a whole.
struct ClothSheet {
    std::vector<ClothPatch> patches;
    /// In metres: the rectangle that it spreads when it is turned to the wind.
    GridPos center;
    double width = 0.0;
    double height = 0.0;
    /// Its area over that rectangle's. Over 1, it lies in layers.
    double fullness = 0.0;
};

bool is_cloth(const BlockType& type);

/// A component of a group that has cloth: which of it draws. It follows from the blocks alone, and is not saved. An
/// edit only notes its bricks, so cloth that stays furled is never gathered.
class Cloth {
public:
    /// Whether a box of a grid may hold cloth. It looks only at palettes.
    static bool may_be_in(const Grid& grid, const CellBox& box);

    /// Call it after any change to the blocks in a box.
    void note_change(const Grid& grid, const CellBox& box);
    /// Also those that do not draw.
    i64 block_count() const { return block_count_; }
    /// The largest first. It gathers again what the changes since the last call bear on.
    const std::vector<ClothSheet>& sheets(const Grid& grid) const;

private:
    /// What has been gathered so far.
    struct Gathered {
        /// The cells along a side of a patch's cube; 0 before the first gathering.
        int patch_side = 0;
        std::set<BrickPos> changed;
        Skyline skyline;
        std::map<BrickPos, std::vector<ClothPatch>> patches;
        std::vector<ClothSheet> sheets;
    };

    std::set<BrickPos> stale_bricks(const Grid& grid) const;

    /// Of the bricks that have cloth, how many blocks of it.
    std::map<BrickPos, int> counts_;
    i64 block_count_ = 0;
    mutable Gathered gathered_;
};

}  // namespace unmoor
