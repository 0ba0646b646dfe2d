#pragma once

#include <mutex>

#include "terrain/line_sampler.hpp"
#include "terrain/trees.hpp"

namespace unmoor {

using Lines = std::array<Line, Column::line_count>;

/// Rolls for each of a biome's plants of these habitats on `soil`, and returns the first that grows at `cell`, or null.
const Plant* pick_plant(const Geography& geography, const Biome& biome, Cell cell, StateId soil,
                        std::initializer_list<Habitat> habitats);

/// Guesses the kind of tree whose crown is over a line, or returns null. It finds one about as often as there really is
/// one.
const TreeKind* guess_crown(const Geography& geography, Cell cell, const Line& line);

/// Trees, plants, ice and snow.
class Flora {
public:
    /// How far around a column its sampler must reach.
    static constexpr int margin = 2 * TreeKind::max_reach;

    explicit Flora(const Geography& geography) : geography_(geography), stocks_(geography.nature.trees.size()) {}

    /// All that stands on the ground of a column, with no cell twice. Bares the soil under trunks.
    /// `cleared` grows to hold the trees that `clearing` leaves out.
    std::vector<Feature> grow(ColumnPos pos, LineSampler& sampler, Lines& lines, const Clearing& clearing,
                              CellBox& cleared) const;

private:
    struct Specimen {
        std::vector<TreePart> parts;
        CellBox bounds;
    };
    /// The trees of one kind that a world is planted from, each shaped when it is first needed.
    struct Stock {
        static constexpr int size = 48;
        std::array<std::once_flag, size> shaped;
        std::array<Specimen, size> specimens;
    };
    class Bed;

    const Specimen& specimen(size_t kind, int number) const;
    void plant_trees(Bed& bed, const Clearing& clearing, CellBox& cleared) const;

    const Geography& geography_;
    mutable std::vector<Stock> stocks_;
};

}  // namespace unmoor
