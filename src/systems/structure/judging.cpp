#include "systems/structure/judging.hpp"

#include "systems/structure/footings.hpp"
#include "systems/structure/strains.hpp"

namespace unmoor {
namespace {

bool has_supports(const statics::Structure& structure) {
    return std::ranges::any_of(structure.cubes, &statics::Cube::supported);
}

/// `as_built`, it has the blocks that the group has lost as well, and no wear. Its supports are the blocks that rest on
/// something.
statics::Structure structure_of(const LoadCase& load, bool as_built) {
    const PileBody& body = load.pile.bodies.front();
    const Grid& grid = body.grid;
    const auto members = [&](const Brick& brick) { return as_built ? brick.collides : brick.solid(); };
    statics::Structure structure{.gravity = glm::conjugate(grid.pose().rotation) * Vec3(0, -1, 0)};
    structure.cubes.reserve(grid.solid_count());
    CellBox bricks;
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) bricks = bricks.joined(cells_of(grid.brick(slot).pos));
    const std::vector<NamedVolume> others = load.pile.volumes_around(body, grid.pose().to_world(bounds_of(bricks)));
    Footings footings(grid, others, body.rolls);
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
                cube.mass = grid.traits_of(state).density * block.geometry->volume * static_cast<float>(load.weight);
                cube.strength = static_cast<float>(load.bond_strength(block));
            }
            const BlockData* data = brick.data.empty() ? nullptr : find_data(brick.data, spot);
            cube.cell = cell_at(brick.pos, spot);
            cube.brace = data ? data->brace * strength_left(as_built ? 0.0F : data->wear) : 1.0F;
            cube.supported = footings.place_under(cube.cell, block, is_member).has_value();
            structure.cubes.push_back(cube);
            for (const Tie& tie : brick.ties_at(spot)) structure.ties.emplace_back(cube.cell, tie.to);
        });
        if (!as_built) brick.cut().for_each([&](int spot) { structure.cuts.push_back(cell_at(brick.pos, spot)); });
    }
    return structure;
}

void add_joint_supports(const std::set<Cell>& held, statics::Structure& structure) {
    if (held.empty()) return;
    for (statics::Cube& cube : structure.cubes) cube.supported |= held.contains(cube.cell);
}

/// Makes supports of the blocks that the fluid outside the hull touches.
void add_fluid_supports(const LoadPile& pile, statics::Structure& structure) {
    const Grid& grid = pile.bodies.front().grid;
    for (statics::Cube& cube : structure.cubes) {
        cube.supported = cube.supported || std::ranges::any_of(all_faces, [&](Face face) {
                             const Cell beside = cube.cell + offset_of(face);
                             if (grid.block(beside) != StateId::air) return false;
                             // The side of the block counts, since a raft may lie less than half a block deep.
                             const WorldPos side =
                                 grid.pose().to_world(center_of(cube.cell) + Vec3(offset_of(face)) * 0.55);
                             if (!pile.ground->fluid(cell_of(side))) return false;
                             const Pool* pool = grid.pool_at(beside);
                             return !pool || pool->awash;
                         });
    }
}

/// Braces the cubes of `now` whose strain in `built` is over `least_strain`.
void brace(const statics::Structure& built, statics::Structure& now, float least_strain, Verdict& verdict) {
    const std::vector<float> strains = statics::strains_in(built);
    // Those that are left come in the same order.
    auto cube = now.cubes.begin();
    for (size_t index = 0; index < strains.size() && cube != now.cubes.end(); ++index) {
        if (built.cubes[index].cell != cube->cell) continue;
        if (strains[index] > least_strain) {
            const float factor = std::min(strains[index] * brace_margin, max_brace);
            cube->brace = std::min(cube->brace * factor, max_brace);
            verdict.braces.emplace_back(cube->cell, factor);
        }
        ++cube;
    }
}

/// Braces a group that has not yet been proven, for its own weight. Returns whether it then stands for certain.
bool prove(const LoadCase& load, const std::set<Cell>& held, statics::Structure& structure, Verdict& verdict) {
    const bool has_lost_some =
        !structure.cuts.empty() && structure.cubes.size() + structure.cuts.size() <= statics::Structure::max_cubes;
    if (load.proof == Proof::as_built && has_lost_some) {
        statics::Structure built = structure_of(load, true);
        if (!has_supports(built)) return false;
        add_joint_supports(held, built);
        verdict.supported = true;
        brace(built, structure, 1.0F, verdict);
        return false;
    }
    if (load.proof == Proof::proven || !verdict.supported) return false;
    brace(structure, structure, 1.0F, verdict);
    return true;
}

}  // namespace

Verdict judge(const LoadCase& load) {
    const PileBody& body = load.pile.bodies.front();
    std::vector<PointLoad> loads = loads_on(load.pile, body.id);
    for (const PointLoad& pool : pool_loads_on(body.grid)) loads.push_back({pool.cell, pool.mass * load.pool_weight});
    if (load.weight == 0.0 && loads.empty() && !load.lists_strains) return {};
    std::set<Cell> held = load.held;
    for (const PointLoad& each : loads) {
        if (each.hangs) held.erase(each.cell);
    }

    statics::Structure structure = structure_of(load, false);
    const bool bears_own_weight = load.weight > 0.0 && has_supports(structure);
    Verdict verdict{bears_own_weight};
    add_joint_supports(held, structure);
    const bool stands = load.weight > 0.0 && prove(load, held, structure, verdict);
    if (loads.empty() && !load.lists_strains && (!bears_own_weight || (stands && load.shock == 1.0))) return verdict;

    if (load.weight == 0.0) add_fluid_supports(load.pile, structure);
    if (!has_supports(structure)) {
        verdict.has_unjudged_loads = !loads.empty();
        return verdict;
    }
    for (statics::Cube& cube : structure.cubes) cube.mass *= bears_own_weight ? static_cast<float>(load.shock) : 0.0F;
    add_point_loads(structure, loads, bears_own_weight ? load.load_share : 1.0);
    // It gets the whole margin, so that cargo which shifts a little does not break it either.
    if (load.adopts_loads) brace(structure, structure, loads.empty() ? 1.0F : 1.0F / brace_margin, verdict);

    structure.breaks_clean = load.breaks_clean;
    const statics::Failure failure = statics::failure_of(structure);
    note_strains(structure, failure, load.lists_strains, verdict);
    verdict.cracks.reserve(failure.cracks.size());
    for (const auto& [a, b] : failure.cracks) {
        verdict.cracks.emplace_back(structure.cubes[a].cell, structure.cubes[b].cell);
    }
    return verdict;
}

}  // namespace unmoor
