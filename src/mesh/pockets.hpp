#pragma once

#include "voxel/volume.hpp"

namespace unmoor {

/// The pockets of a section: its open spaces that do not connect within it, such as the air and each cave. A line of
/// sight passes from one section to the next only where two pockets share an opening.
struct Pockets {
    /// If a section has more pockets than this, the smallest are merged into one.
    static constexpr int most = 16;
    /// Openings and places are stored for patches of this many cells a side.
    static constexpr int patch = 4;
    static constexpr int patches = Sections::side / patch;

    using Set = u16;
    static constexpr Set all = 0xffff;

    /// By pocket and `Face`: a bit for each patch, along the face's u and then its v.
    std::vector<std::array<u64, 6>> openings;
    /// The pockets that reach into each patch-sized cube, indexed by `place_of`.
    std::array<Set, patches * patches * patches> places{};

    /// `inner` is relative to the section's first cell.
    static constexpr int place_of(Int3 inner) {
        return inner.x / patch + (inner.z / patch + inner.y / patch * patches) * patches;
    }
    /// The shared pockets of a section that is all open, or all opaque.
    static const std::shared_ptr<const Pockets>& uniform(bool open);
};

/// Tells which pocket each cell of a section is in.
class PocketFinder {
public:
    static constexpr int none = -1;

    /// `cells` must cover the section and a border of one cell.
    PocketFinder(const Content& content, const CellBlock& cells);

    /// Returns `none` inside an opaque cube. Each coordinate of `inner` runs from -1 to 32.
    int pocket_at(Int3 inner) const;
    Pockets pockets() const;

private:
    /// A run of open cells along x.
    struct Stretch {
        u64 cells = 0;
        /// The union-find parent while rows are being joined, and the pocket's number afterwards.
        int link = 0;
    };

    std::span<const Stretch> row(int y, int z) const;
    int root_of(int stretch);
    void join_rows(int row, int other);
    void number_pockets();

    std::vector<Stretch> stretches_;
    /// The index of each row's first stretch, followed by the total number of stretches.
    std::vector<int> firsts_;
    int count_ = 0;
};

}  // namespace unmoor
