#pragma once

#include "voxel/volume.hpp"

namespace unmoor {

/// The stretches of open space in a section that do not meet within it, such as the air and each cave. Sight passes
/// from one section to the next only where two pockets have an opening in common.
struct Pockets {
    /// Where there are more, the smallest count as one.
    static constexpr int most = 16;
    /// Openings and places are kept for patches of so many cells a side.
    static constexpr int patch = 4;
    static constexpr int patches = Sections::side / patch;

    using Set = u16;
    static constexpr Set all = 0xffff;

    /// By pocket and `Face`: a bit for each patch, along the face's u and then its v.
    std::vector<std::array<u64, 6>> openings;
    /// Those in each cube of patches, by `place_of`.
    std::array<Set, patches * patches * patches> places{};

    /// `inner` counts from the section's first cell.
    static constexpr int place_of(Int3 inner) {
        return inner.x / patch + (inner.z / patch + inner.y / patch * patches) * patches;
    }
    /// Those of a section in which nothing hides anything, or everything does.
    static const std::shared_ptr<const Pockets>& uniform(bool open);
};

/// Tells which pocket each cell of a section is in.
class PocketFinder {
public:
    static constexpr int none = -1;

    /// `cells` are those of the section, and one more all round.
    PocketFinder(const Content& content, const CellBlock& cells);

    /// None in a block that hides all. `inner` runs from -1 to 32.
    int pocket_at(Int3 inner) const;
    Pockets pockets() const;

private:
    /// Open cells that follow each other along x.
    struct Stretch {
        u64 cells = 0;
        /// Another stretch of the same pocket, and in the end the number of that.
        int link = 0;
    };

    std::span<const Stretch> row(int y, int z) const;
    int root_of(int stretch);
    void join_rows(int row, int other);
    void number_pockets();

    std::vector<Stretch> stretches_;
    /// The first stretch of each row, and then the number of all.
    std::vector<int> firsts_;
    int count_ = 0;
};

}  // namespace unmoor
