#include "terrain/flora.hpp"

#include <bitset>

namespace unmoor {
namespace {

struct FloraRules {
    /// At most one tree stands in each square of this side.
    int plot = 5;
    /// The size of groves and clearings, and of clumps of plants.
    double grove_size = 70.0;
    double clump_size = 18.0;
    /// How far a thick trunk reaches down to ground that is lower on one side.
    int root_depth = 2;
    /// Plants float on water no deeper than this.
    int shallows = 3;
};
constexpr FloraRules flora_rules;

/// From 0 in a clearing to 1.
double grove_at(const Geography& geography, Cell cell) {
    return glm::smoothstep(-0.55, -0.1,
                           fractal_noise(geography.streams[Stream::groves], cell.x, cell.z, flora_rules.grove_size, 2));
}

}  // namespace

/// Collects the features of one column. The first feature to ask for a cell gets it.
class Flora::Bed {
public:
    Bed(const Geography& geography, ColumnPos pos, LineSampler& land, Lines& all_lines)
        : footprint(cells_of(pos)),
          sampler(land),
          lines(all_lines),
          geography_(geography),
          taken_(Column::line_count) {}

    bool holds(Cell cell) const { return footprint.contains(Cell{cell.x, 0, cell.z}); }

    void put(Cell cell, StateId state) {
        if (!holds(cell) || !is_free(cell)) return;
        const int line = Column::line_of(cell);
        taken_[line].set(cell.y - world_limits.min.y);
        features.push_back({cell, lines[line].shade->shaded(state)});
    }

    /// The parts that stand clear of the ground and still join the root, by role.
    void fit_tree(const Specimen& tree, Cell root, std::array<std::vector<Feature>, 3>& by_role) {
        for (const TreePart& part : tree.parts) {
            if (part.parent != TreePart::root) continue;
            const Profile& under = sampler.profile(root.x + part.cell.x, root.z + part.cell.z);
            if (under.flooded() || !Range{root.y - flora_rules.root_depth, root.y}.contains(under.ground)) return;
        }
        std::vector<bool> kept(tree.parts.size());
        for (size_t i = 0; i < tree.parts.size(); ++i) {
            const TreePart& part = tree.parts[i];
            Cell cell = root + (part.cell - Cell{});
            const int top = sampler.profile(cell.x, cell.z).top();
            kept[i] = cell.y >= top && (part.parent == TreePart::root || kept[part.parent]);
            if (!kept[i] || !holds(cell)) continue;
            by_role[raw(part.role)].push_back({cell, part.state});
            if (part.parent != TreePart::root) continue;
            while (--cell.y >= top) by_role[raw(part.role)].push_back({cell, part.state});
            Line& line = lines[Column::line_of(cell)];
            if (line.soil_depth > 0 && !geography_.nature.falls(line.soil)) line.cover = line.soil;
        }
    }

    void sow(Cell cell, const Line& line) {
        const Biome& biome = *line.biome;
        cell.y = line.ground;
        if (!line.flooded()) {
            const bool on_bank = line.ground == sea_level && std::ranges::any_of(horizontal_faces, [&](Face side) {
                                     const Cell beside = cell + offset_of(side);
                                     return sampler.profile(beside.x, beside.z).flooded() &&
                                            sampler.line(beside.x, beside.z).ice() == StateId::air;
                                 });
            const Habitat also = on_bank ? Habitat::bank : Habitat::ground;
            return raise(pick_plant(geography_, biome, cell, line.cover, {Habitat::ground, also}), cell,
                         TreeKind::max_height);
        }
        // The top cell of the water stays clear.
        raise(pick_plant(geography_, biome, cell, line.cover, {Habitat::bed}), cell, sea_level - 1 - line.ground);
        cell.y = sea_level;
        if (line.ice() != StateId::air) {
            put(cell - one_up, line.ice());
        } else if (line.ground >= sea_level - flora_rules.shallows && line.current == Current()) {
            raise(pick_plant(geography_, biome, cell, line.cover, {Habitat::afloat}), cell, 1);
        }
    }

    /// Lays snow on the ground where that is clear, and on the highest full block over it.
    void let_snow() {
        std::array<std::optional<int>, Column::line_count> roofs{};
        for (const Feature& feature : features) {
            const BlockState& state = geography_.nature.content[feature.state];
            std::optional<int>& roof = roofs[Column::line_of(feature.cell)];
            if (feature.cell.y < sea_level || !state.collides() || state.geometry->volume < 1.0F) continue;
            roof = std::max(roof.value_or(feature.cell.y), feature.cell.y);
        }
        for (const Cell cell : CellBox{footprint.min, {footprint.max.x, 0, footprint.max.z}}) {
            const int index = Column::line_of(cell);
            const Line& line = lines[index];
            if (line.biome->snow == StateId::air) continue;
            if (roofs[index]) put(cell + one_up * (*roofs[index] + 1), line.biome->snow);
            if (!line.flooded() && line.soil_depth > 0 && !roofs[index]) {
                put(cell + one_up * line.ground, line.biome->snow);
            }
        }
    }

    const CellBox footprint;
    LineSampler& sampler;
    Lines& lines;
    std::vector<Feature> features;

private:
    bool is_free(Cell cell) const { return !taken_[Column::line_of(cell)][cell.y - world_limits.min.y]; }

    /// Whether a plant that must stand alone fits. Such plants keep to every other cell, and off the column's edge,
    /// beyond which the features are not known.
    bool has_elbow_room(Cell foot, int height) {
        if ((foot.x + foot.z) % 2 != 0) return false;
        return std::ranges::all_of(horizontal_faces, [&](Face side) {
            Cell beside = foot + offset_of(side);
            if (!holds(beside) || lines[Column::line_of(beside)].ground > foot.y) return false;
            while (beside.y < foot.y + height && is_free(beside)) ++beside.y;
            return beside.y == foot.y + height;
        });
    }

    void raise(const Plant* plant, Cell foot, int headroom) {
        if (!plant) return;
        Random random(keyed(geography_.streams[Stream::plants] + plant->key, foot));
        const int wanted = std::min(plant->height.draw(random), headroom);
        int height = 0;
        while (height < wanted && is_free(foot + one_up * height)) ++height;
        if (height < plant->height.low || (plant->alone && !has_elbow_room(foot, height))) return;
        for (int y = 0; y < height; ++y) {
            put(foot + one_up * y, y > 0 && plant->upper != StateId::air ? plant->upper : plant->state);
        }
    }

    const Geography& geography_;
    /// By line, then height from the bottom of the world.
    std::vector<std::bitset<576>> taken_;
};

const Plant* pick_plant(const Geography& geography, const Biome& biome, Cell cell, StateId soil,
                        std::initializer_list<Habitat> habitats) {
    const u64 key = geography.streams[Stream::plants];
    Random random(keyed(key, cell));
    const BlockId under = geography.nature.content[soil].block;
    for (const Plant& plant : biome.plants) {
        if (std::ranges::find(habitats, plant.habitat) == habitats.end() || !random.chance(plant.chance)) continue;
        if (!plant.soil.empty() && std::ranges::find(plant.soil, under) == plant.soil.end()) continue;
        if (in_blotch(key + plant.key, cell.x, cell.z, flora_rules.clump_size, plant.share)) return &plant;
    }
    return nullptr;
}

const TreeKind* guess_crown(const Geography& geography, Cell cell, const Line& line) {
    if (line.soil_depth == 0 || line.biome->trees.empty()) return nullptr;
    const double trees = grove_at(geography, cell) / (flora_rules.plot * flora_rules.plot);
    Random random(keyed(geography.streams[Stream::trees], cell));
    for (const Stand& stand : line.biome->trees) {
        const TreeKind& kind = geography.nature.trees[stand.tree];
        const double reach = kind.radius + 0.5 * kind.branch_length.high;
        if (kind.leaves != StateId::air && !random.chance(std::exp(-trees * stand.chance * 3.0 * reach * reach))) {
            return &kind;
        }
    }
    return nullptr;
}

const Flora::Specimen& Flora::specimen(size_t kind, int number) const {
    Specimen& tree = stocks_[kind].specimens[number];
    std::call_once(stocks_[kind].shaped[number], [&] {
        const TreeKind& wanted = geography_.nature.trees[kind];
        tree.parts = shape_tree(wanted, keyed(geography_.streams[Stream::trees] + fnv1a(wanted.name), number));
        for (const TreePart& part : tree.parts) tree.bounds = tree.bounds.joined(CellBox::at(part.cell));
    });
    return tree;
}

void Flora::plant_trees(Bed& bed, const Clearing& clearing, CellBox& cleared) const {
    // Every column that a tree reaches into finds the same tree, in the same order among its neighbours.
    const CellBox reach = bed.footprint.grown(TreeKind::max_reach);
    const CellBox plots{{floor_div(reach.min.x, flora_rules.plot), 0, floor_div(reach.min.z, flora_rules.plot)},
                        {floor_div(reach.max.x, flora_rules.plot), 0, floor_div(reach.max.z, flora_rules.plot)}};
    std::array<std::vector<Feature>, 3> by_role;
    for (const Cell plot : plots) {
        Random random(keyed(geography_.streams[Stream::trees], plot));
        Cell root{plot.x * flora_rules.plot + random.between(0, flora_rules.plot - 2), 0,
                  plot.z * flora_rules.plot + random.between(0, flora_rules.plot - 2)};
        if (!reach.contains(root)) continue;
        const Line line = bed.sampler.line(root.x, root.z);
        if (line.flooded() || line.soil_depth == 0 || line.biome->trees.empty()) continue;

        if (!random.chance(grove_at(geography_, root))) continue;
        double roll = random.unit();
        const auto stand =
            std::ranges::find_if(line.biome->trees, [&](const Stand& each) { return (roll -= each.chance) < 0.0; });
        if (stand == line.biome->trees.end()) continue;
        const Specimen& tree = specimen(stand->tree, random.between(0, Stock::size - 1));
        if (!bed.footprint.overlaps({tree.bounds.min + (root - Cell{}), tree.bounds.max + (root - Cell{})})) continue;
        root.y = line.ground;
        if (clearing) {
            const Cell foot = tree.bounds.min - one_up * flora_rules.root_depth;
            const CellBox whole{foot + (root - Cell{}), tree.bounds.max + (root - Cell{})};
            if (clearing(whole)) {
                cleared = cleared.joined(whole);
                continue;
            }
        }
        bed.fit_tree(tree, root, by_role);
    }
    for (const std::vector<Feature>& parts : by_role) {
        for (const Feature& part : parts) bed.put(part.cell, part.state);
    }
}

std::vector<Feature> Flora::grow(ColumnPos pos, LineSampler& sampler, Lines& lines, const Clearing& clearing,
                                 CellBox& cleared) const {
    Bed bed(geography_, pos, sampler, lines);
    plant_trees(bed, clearing, cleared);
    for (int line = 0; line < Column::line_count; ++line) bed.sow(cell_at(pos, line), lines[line]);
    bed.let_snow();
    return std::move(bed.features);
}

}  // namespace unmoor
