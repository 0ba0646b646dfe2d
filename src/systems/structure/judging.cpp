#include "systems/structure/judging.hpp"

#include "statics/structure.hpp"

namespace unmoor {
namespace {

/// A block rests on what is this near (m) under it.
constexpr double resting_gap = 0.08;
/// A block that is all but worn through has lost this share of its strength.
constexpr float worn_share = 0.5F;

/// Finds the blocks that rest on something outside their group, a brick at a time.
class Footings {
public:
    explicit Footings(const LoadCase& load) : load_(load), pose_(load.grid.pose()) {
        const Vec3 down = glm::conjugate(pose_.rotation) * Vec3(0, -1, 0);
        for (const Face face : all_faces) {
            if (glm::dot(down, Vec3(offset_of(face))) > 0.3) undersides_.push_back(face);
        }
    }

    /// The sides by which a block of this brick could rest.
    std::span<const Face> undersides() const {
        return std::span(undersides_).first(near_.empty() ? 0 : undersides_.size());
    }

    void begin(BrickPos pos) {
        const WorldBounds box = pose_.to_world(bounds_of(cells_of(pos))).grown(2.0 * resting_gap);
        near_.clear();
        const CellBlock ground = load_.ground->copy(cells_of(box), CellBlock::Layers::blocks);
        if (std::ranges::any_of(ground.states, [](StateId state) { return state != StateId::air; })) {
            near_.push_back(load_.ground.get());
        }
        for (const Grid& other : load_.neighbours) {
            if (other.world_bounds().overlaps(box)) near_.push_back(&other);
        }
    }

    /// By the middle, the edges and the corners of one side.
    bool rests(Cell cell, const BlockState& block, Face side) const {
        const GridBounds box = block.geometry->extent.at(cell).grown(-0.03);
        const int axis = axis_of(side);
        for (const double u : {0.0, -1.0, 1.0}) {
            for (const double v : {0.0, -1.0, 1.0}) {
                Vec3 toward(offset_of(side));
                toward[(axis + 1) % 3] = u;
                toward[(axis + 2) % 3] = v;
                const WorldPos under =
                    pose_.to_world(box.center() + toward * box.half_size()) - Vec3(0, resting_gap + 0.03, 0);
                const auto holds = [&](const Volume* other) {
                    return is_solid_at(*other, other->pose().to_grid(under));
                };
                if (std::ranges::any_of(near_, holds)) return true;
            }
        }
        return false;
    }

private:
    const LoadCase& load_;
    Pose pose_;
    std::vector<Face> undersides_;
    std::vector<const Volume*> near_;
};

/// `as_built`, it has the blocks that the group has lost as well, and no wear.
statics::Structure structure_of(const LoadCase& load, bool as_built) {
    const Grid& grid = load.grid;
    const auto members = [&](const Brick& brick) { return as_built ? brick.collides : brick.solid(); };
    statics::Structure structure{.gravity = glm::conjugate(grid.pose().rotation) * Vec3(0, -load.weight, 0)};
    structure.cubes.reserve(grid.solid_count());
    Footings footings(load);
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const Brick& brick = grid.brick(slot);
        const BrickMask own = members(brick);
        const auto is_member = [&](Cell cell) {
            if (containing<Bricks>(cell) == brick.pos) return own.test(index_in<Bricks>(cell));
            const Brick* other = grid.find_brick(containing<Bricks>(cell));
            return other && members(*other).test(index_in<Bricks>(cell));
        };
        footings.begin(brick.pos);
        statics::Cube cube;
        StateId last = StateId::air;
        own.for_each([&](int spot) {
            const auto state = static_cast<StateId>(brick.states.get(spot));
            const BlockState& block = grid.content()[state];
            if (std::exchange(last, state) != state) {
                cube.mass = grid.traits_of(state).density * block.geometry->volume;
                cube.strength = static_cast<float>(load.bond_strength(block));
            }
            const BlockData* data = as_built || brick.data.empty() ? nullptr : find_data(brick.data, spot);
            cube.cell = cell_at(brick.pos, spot);
            cube.brace = data ? data->brace * (1.0F - worn_share * data->wear) : 1.0F;
            cube.supported =
                block.collides() && std::ranges::any_of(footings.undersides(), [&](Face side) {
                    return !is_member(cube.cell + offset_of(side)) && footings.rests(cube.cell, block, side);
                });
            structure.cubes.push_back(cube);
            for (const Tie& tie : brick.ties_at(spot)) structure.ties.emplace_back(cube.cell, tie.to);
        });
        if (!as_built) brick.cut().for_each([&](int spot) { structure.cuts.push_back(cell_at(brick.pos, spot)); });
    }
    if (!load.held.empty() && std::ranges::any_of(structure.cubes, &statics::Cube::supported)) {
        for (statics::Cube& cube : structure.cubes) cube.supported |= load.held.contains(cube.cell);
    }
    return structure;
}

bool has_supports(const statics::Structure& structure) {
    return std::ranges::any_of(structure.cubes, &statics::Cube::supported);
}

/// Braces the cubes of `now` that were overloaded as they were built.
void brace(const statics::Structure& built, statics::Structure& now, Verdict& verdict) {
    const std::vector<float> strains = statics::strains_in(built);
    // Those that are left come in the same order.
    auto cube = now.cubes.begin();
    for (size_t index = 0; index < strains.size() && cube != now.cubes.end(); ++index) {
        if (built.cubes[index].cell != cube->cell) continue;
        if (strains[index] > 1.0F) {
            const float factor = std::min(strains[index] * brace_margin, 1e20F);
            cube->brace *= factor;
            verdict.braces.emplace_back(cube->cell, factor);
        }
        ++cube;
    }
}

}  // namespace

Verdict judge(const LoadCase& load) {
    statics::Structure structure = structure_of(load, false);
    Verdict verdict{has_supports(structure)};
    const bool has_lost_some =
        !structure.cuts.empty() && structure.cubes.size() + structure.cuts.size() <= statics::Structure::max_cubes;
    if (load.proof == Proof::as_built && has_lost_some) {
        const statics::Structure built = structure_of(load, true);
        verdict.supported |= has_supports(built);
        brace(built, structure, verdict);
    } else if (load.proof != Proof::proven && verdict.supported) {
        brace(structure, structure, verdict);
        if (load.shock == 1.0) return verdict;
    }
    if (!has_supports(structure)) return verdict;

    structure.gravity *= load.shock;
    const statics::Failure failure = statics::failure_of(structure);
    for (const u32 cube : failure.crushed) verdict.crushed.push_back(structure.cubes[cube].cell);
    verdict.cracks.reserve(failure.cracks.size());
    for (const auto& [a, b] : failure.cracks) {
        verdict.cracks.emplace_back(structure.cubes[a].cell, structure.cubes[b].cell);
    }
    return verdict;
}

}  // namespace unmoor
