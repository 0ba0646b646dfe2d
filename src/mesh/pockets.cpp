#include "mesh/pockets.hpp"

#include "mesh/quads.hpp"

namespace unmoor {
namespace {

constexpr int padded_side = Sections::side + 2;

/// A bit for each patch along x that holds one of a row's cells. The padding counts toward the patch beside it.
u64 patches_of(u64 cells) {
    const u64 inner = cells >> 1U | (cells & 1U) | (cells >> 2U & u64{1} << (Sections::side - 1));
    u64 found = 0;
    for (int patch = 0; patch < Pockets::patches; ++patch) {
        found |= u64{(inner >> (patch * Pockets::patch) & 15U) != 0} << patch;
    }
    return found;
}

}  // namespace

const std::shared_ptr<const Pockets>& Pockets::uniform(bool open) {
    static const std::array both = [] {
        Pockets air;
        air.openings.emplace_back().fill(~u64{0});
        air.places.fill(1);
        return std::array{std::make_shared<const Pockets>(), std::make_shared<const Pockets>(air)};
    }();
    return both[open ? 1 : 0];
}

PocketFinder::PocketFinder(const Content& content, const CellBlock& cells) {
    UNMOOR_ASSERT(cells.box.size() == Int3(padded_side));
    firsts_.push_back(0);
    for (int row = 0; row < padded_side * padded_side; ++row) {
        u64 open = 0;
        for (int x = 0; x < padded_side; ++x) {
            open |= u64{!content.optics(cells.states[row * padded_side + x]).hides_all} << x;
        }
        while (open != 0) {
            // Adding the lowest bit carries through its stretch and no other.
            const u64 rest = open & (open + (open & -open));
            stretches_.push_back({open ^ rest, static_cast<int>(stretches_.size())});
            open = rest;
        }
        firsts_.push_back(static_cast<int>(stretches_.size()));
        if (row % padded_side > 0) join_rows(row, row - 1);
        if (row >= padded_side) join_rows(row, row - padded_side);
    }
    number_pockets();
}

int PocketFinder::root_of(int stretch) {
    while (stretches_[stretch].link != stretch) {
        stretch = stretches_[stretch].link = stretches_[stretches_[stretch].link].link;
    }
    return stretch;
}

void PocketFinder::join_rows(int row, int other) {
    for (int own = firsts_[row]; own < firsts_[row + 1]; ++own) {
        for (int next = firsts_[other]; next < firsts_[other + 1]; ++next) {
            if ((stretches_[own].cells & stretches_[next].cells) == 0) continue;
            const int root = root_of(next);
            stretches_[root_of(own)].link = root;
        }
    }
}

void PocketFinder::number_pockets() {
    std::vector<int> root(stretches_.size());
    std::vector<int> size(stretches_.size());
    std::vector<int> roots;
    for (int each = 0; each < std::ssize(stretches_); ++each) {
        root[each] = root_of(each);
        size[root[each]] += std::popcount(stretches_[each].cells);
        if (root[each] == each) roots.push_back(each);
    }
    std::ranges::stable_sort(roots, std::greater(), [&](int each) { return size[each]; });
    count_ = std::min(static_cast<int>(roots.size()), Pockets::most);
    for (int rank = 0; rank < std::ssize(roots); ++rank) {
        stretches_[roots[rank]].link = std::min(rank, Pockets::most - 1);
    }
    for (size_t each = 0; each < stretches_.size(); ++each) stretches_[each].link = stretches_[root[each]].link;
}

std::span<const PocketFinder::Stretch> PocketFinder::row(int y, int z) const {
    const int index = (y + 1) * padded_side + z + 1;
    return std::span(stretches_).subspan(firsts_[index], firsts_[index + 1] - firsts_[index]);
}

int PocketFinder::pocket_at(Int3 inner) const {
    for (const Stretch& stretch : row(inner.y, inner.z)) {
        if ((stretch.cells >> (inner.x + 1) & 1U) != 0) return stretch.link;
    }
    return none;
}

Pockets PocketFinder::pockets() const {
    constexpr int last = Sections::side - 1;
    Pockets found;
    found.openings.resize(count_);
    for (const Cell line : CellBox{{0, -1, -1}, {0, last + 1, last + 1}}) {
        for (const auto& [cells, pocket] : row(line.y, line.z)) {
            // An opening is on a face if the layer on either side of that has it.
            const std::array touches{(cells & 3U) != 0, cells >> Sections::side != 0,
                                     line.y <= 0,       line.y >= last,
                                     line.z <= 0,       line.z >= last};
            for (u64 along = patches_of(cells); along != 0; along &= along - 1) {
                const Int3 inner(std::countr_zero(along) * Pockets::patch, std::clamp(line.y, 0, last),
                                 std::clamp(line.z, 0, last));
                found.places[Pockets::place_of(inner)] |= 1U << pocket;
                for (const Face face : all_faces) {
                    const Int3 patch = inner / Pockets::patch;
                    found.openings[pocket][raw(face)] |=
                        u64{touches[raw(face)]} << (patch[u_axis(face)] + Pockets::patches * patch[v_axis(face)]);
                }
            }
        }
    }
    return found;
}

}  // namespace unmoor
