#include "systems/structure/world_judging.hpp"

#include "systems/structure/strains.hpp"

namespace unmoor {
namespace {

struct WorldJudgingRules {
    /// A judgement looks this far to each side of its box, and this far up and down.
    int reach = 96;
    int height = 256;
    /// It takes no further brick once it has so many built cells, or so many bricks.
    int max_cells = 80'000;
    size_t max_bricks = 2048;
    /// One call of `solve` takes steps until they have gone over so many cubes.
    size_t cubes_per_call = 40'000;
    /// Far more than any block's, so that a bond with the ground has the strength of the built block.
    float ground_strength = 1e9F;
    /// Weight goes round a hole by the very next row, where a real wall or roof would share it out. So after damage a
    /// block bears `shifted_strain` times the worst strain that there was within two blocks, up to `most_shift` times
    /// its own. That lets a roof at its limit lose three rows.
    float shifted_strain = 2.0F;
    float most_shift = 4.0F;
};
constexpr WorldJudgingRules world_judging_rules;

/// The spots of the brick at that offset which touch one of these, at a face, an edge or a corner.
BrickMask spots_touching(const BrickMask& spots, Int3 offset) {
    return spots.stepped(0, offset.x).stepped(1, offset.y).stepped(2, offset.z);
}

/// For each cube, the worst strain within two bonds.
std::vector<float> strains_nearby(const statics::LoadFlow& flow, const statics::BondGraph& graph, size_t count) {
    std::vector<float> worst(count);
    for (u32 cube = 0; cube < count; ++cube) worst[cube] = flow[cube].strain;
    for (int step = 0; step < 2; ++step) {
        const std::vector<float> before = worst;
        for (u32 cube = 0; cube < count; ++cube) {
            if (before[cube] * world_judging_rules.shifted_strain <= 1.0F) continue;
            for (const statics::BondGraph::Bond& bond : graph.bonds_of(cube)) {
                worst[bond.to] = std::max(worst[bond.to], before[cube]);
            }
        }
    }
    return worst;
}

}  // namespace

WorldJudge::WorldJudge(World& world, const CellBox& area, std::span<const LostBlock> lost, bool lists_strains)
    : area_(area.clipped(world_limits)),
      bond_strength_((*world.kinds.find("build"))->kind.bond_strength),
      max_piece_(static_cast<size_t>(std::max(1, world.record.rules[rule::max_falling_build]))),
      lists_strains_(lists_strains) {
    const Int3 reach(world_judging_rules.reach, world_judging_rules.height, world_judging_rules.reach);
    window_ = CellBox{area.min - reach, area.max + reach}.clipped(world_limits);
    terrain_ = std::static_pointer_cast<const WorldVolume>(world.terrain.snapshot(window_));
    for (const LostBlock& block : lost) {
        lost_bricks_[containing<Bricks>(block.cell)].set(index_in<Bricks>(block.cell), true);
        lost_.try_emplace(block.cell, block);
    }
}

bool WorldJudge::is_structural_state(StateId state) {
    if (roles_.size() <= raw(state)) roles_.resize(size_t{raw(state)} + 1);
    u8& role = roles_[raw(state)];
    if (role == 0) role = is_structural(terrain_->content(), state) ? 2 : 1;
    return role == 2;
}

WorldJudge::BrickCells& WorldJudge::cells_in(BrickPos pos) {
    const auto [entry, is_new] = bricks_.try_emplace(pos);
    BrickCells& cells = entry->second;
    if (!is_new) return cells;
    const SectionPos home = containing<Sections>(cells_of(pos).min);
    const Section* section = terrain_->find(home);
    if (!section) {
        if (cells_of(home).overlaps(window_)) missing_.insert(home);
        // Over the top of the world there is nothing. Whatever else is not known holds.
        if (cells_of(pos).min.y <= world_limits.max.y) cells.ground.words.fill(~u64{0});
        return cells;
    }
    if (!section->blocks.uniform() || section->block(0) != StateId::air) {
        for (int spot = 0; spot < Bricks::cell_count; ++spot) {
            const int index = index_in<Sections>(cell_at(pos, spot));
            const StateId state = section->block(index);
            if (!is_structural_state(state)) continue;
            const bool is_built =
                section->built.test(index) && terrain_->content()[state].type->digging.hardness >= 0.0F;
            (is_built ? cells.built : cells.ground).set(spot, true);
        }
    }
    if (const auto lost = lost_bricks_.find(pos); lost != lost_bricks_.end()) {
        cells.lost = lost->second.without(cells.built | cells.ground);
        cells.lost.for_each(
            [&](int spot) { (lost_.at(cell_at(pos, spot)).is_built ? cells.built : cells.ground).set(spot, true); });
    }
    return cells;
}

/// Whether the box has a built block in that brick that does not lie right on the ground, as a road does.
bool WorldJudge::has_raised_block(BrickPos pos, const BrickCells& cells) {
    bool found = false;
    cells.built.without(cells.lost).for_each([&](int spot) {
        if (found || !area_.contains(cell_at(pos, spot))) return;
        const Cell under = cell_at(pos, spot) - one_up;
        const BrickCells& below = cells_in(containing<Bricks>(under));
        found = !below.ground.without(below.lost).test(index_in<Bricks>(under));
    });
    return found;
}

void WorldJudge::flood() {
    const WorldJudgingRules& rules = world_judging_rules;
    std::vector<BrickPos> taken;
    int count = 0;
    const auto take = [&](BrickPos pos, BrickCells& cells) {
        if (cells.is_taken || count >= rules.max_cells || taken.size() >= rules.max_bricks) return;
        cells.is_taken = true;
        count += cells.built.count();
        taken.push_back(pos);
    };
    for (const BrickPos pos : containing<Bricks>(area_)) {
        const Section* section = terrain_->find(containing<Sections>(cells_of(pos).min));
        if (section && section->built.empty()) continue;
        if (BrickCells& cells = cells_in(pos); has_raised_block(pos, cells)) take(pos, cells);
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
    for (size_t next = 0; next < taken.size(); ++next) {
        const BrickPos pos = taken[next];
        const BrickMask built = cells_in(pos).built;
        for (const BrickPos beside : GridBox<Bricks>::at(pos).grown(1)) {
            const BrickMask near = spots_touching(built, beside - pos);
            if (!near.any()) continue;
            BrickCells& cells = cells_in(beside);
            cells.touched = cells.touched | (near & (cells.built | cells.ground));
            if ((near & cells.built).any()) take(beside, cells);
        }
    }
}

void WorldJudge::add_cubes(BrickPos pos, const BrickCells& cells) {
    const Content& content = terrain_->content();
    const BrickMask judged = cells.is_taken ? cells.built : BrickMask();
    cells.touched.without(judged).for_each([&](int spot) {
        const statics::Cube cube{cell_at(pos, spot), 0.0F, world_judging_rules.ground_strength, 1.0F, true};
        if (cells.lost.test(spot)) return lost_cubes_.push_back(cube);
        now_.cubes.push_back(cube);
        as_built_.cubes.push_back(cube);
    });
    if (!cells.is_taken) return;
    bounds_ = bounds_.joined(box_of({pos, judged}));
    const Section& section = *terrain_->find(containing<Sections>(cells_of(pos).min));
    const Section* lower = terrain_->find(containing<Sections>(cells_of(pos).min - one_up));
    const bool may_float = !section.fluids.dry() || (lower && !lower->fluids.dry());
    statics::Cube cube;
    StateId last = StateId::air;
    judged.for_each([&](int spot) {
        const Cell cell = cell_at(pos, spot);
        // A moored ship is built cells too, and the sea bears it.
        const Fluid under = may_float ? terrain_->fluid(cell - one_up) : Fluid();
        const bool floats = under && content[under.id()].is_source() && !lost_.contains(cell - one_up) &&
                            !is_structural_state(terrain_->block(cell - one_up));
        if (cells.lost.test(spot)) {
            return lost_cubes_.push_back({cell, lost_.at(cell).mass, lost_.at(cell).strength, 1.0F, floats});
        }
        const int index = index_in<Sections>(cell);
        if (const StateId state = section.block(index); std::exchange(last, state) != state) {
            cube.mass = content[state].type->density * content[state].geometry->volume;
            cube.strength = static_cast<float>(bond_strength_(content[state]));
        }
        const BlockData* data = section.data.empty() ? nullptr : find_data(section.data, index);
        cube.cell = cell;
        cube.supported = floats;
        cube.brace = data ? data->brace : 1.0F;
        as_built_.cubes.push_back(cube);
        cube.brace *= data ? strength_left(data->wear) : 1.0F;
        now_.cubes.push_back(cube);
    });
}

void WorldJudge::gather() {
    flood();
    // The lowest come first, so that a large piece is divided from its foot upward.
    std::vector<std::pair<int, BrickPos>> order;
    order.reserve(bricks_.size());
    for (const auto& [pos, cells] : bricks_) order.emplace_back(pos.y, pos);
    std::ranges::sort(order);
    for (const auto& [height, pos] : order) add_cubes(pos, bricks_.at(pos));
    for (const statics::Cube& cube : lost_cubes_) {
        as_built_.cubes.push_back(cube);
        now_.cuts.push_back(cube.cell);
    }
    bricks_.clear();
    terrain_.reset();
}

void WorldJudge::prove() {
    if (!built_bonds_) return;
    const WorldJudgingRules& rules = world_judging_rules;
    const statics::LoadFlow flow(as_built_, *built_bonds_);
    const std::vector<float> nearby =
        lost_cubes_.empty() ? std::vector<float>() : strains_nearby(flow, *built_bonds_, as_built_.cubes.size());
    for (u32 index = 0; index < now_.cubes.size(); ++index) {
        statics::Cube& cube = now_.cubes[index];
        cube.was_held = flow.is_held(index);
        const float strain = flow[index].strain;
        float factor = strain > 1.0F ? strain * brace_margin : 1.0F;
        // It is given once, so that a build cannot be whittled away by small steps.
        if (!nearby.empty() && as_built_.cubes[index].brace == 1.0F) {
            factor = std::max(factor, std::min(rules.shifted_strain * nearby[index], rules.most_shift * strain));
        }
        if (factor == 1.0F) continue;
        factor = std::min(factor, max_brace);
        cube.brace = std::min(cube.brace * factor, max_brace);
        braced_.push_back({index, strain, factor});
    }
}

void WorldJudge::finish() {
    if (!search_) return;
    const statics::Failure failure = search_->take_pieces(max_piece_);
    note_strains(now_, failure, lists_strains_, verdict);
    // A brace is kept only where the load has changed and needs it. The next judgement finds the others as this one
    // did.
    for (const auto& [index, before, factor] : braced_) {
        const float after = failure.strains[index] * factor;
        if (std::abs(after - before) < 0.01F * before || std::max(before, after) * brace_margin < 1.0F) continue;
        verdict.braces.emplace_back(now_.cubes[index].cell, factor);
    }
    for (const std::vector<u32>& piece : failure.pieces) {
        std::vector<Cell>& cells = verdict.pieces.emplace_back();
        cells.reserve(piece.size());
        for (const u32 cube : piece) cells.push_back(now_.cubes[cube].cell);
    }
}

void WorldJudge::take_step() {
    switch (step_) {
    case Step::bond_as_built: built_bonds_.emplace(as_built_); break;
    case Step::prove:
        prove();
        built_bonds_.reset();
        break;
    case Step::bond:
        add_point_loads(now_, pile_.ground ? loads_on(pile_, VolumeId::world) : std::vector<PointLoad>());
        search_.emplace(now_);
        break;
    case Step::round:
        if (search_ && !search_->run_round()) return;
        break;
    case Step::pieces:
        finish();
        search_.reset();
        break;
    case Step::done: return;
    }
    step_ = static_cast<Step>(raw(step_) + 1);
}

bool WorldJudge::solve() {
    for (size_t spent = 0; step_ != Step::done && spent < world_judging_rules.cubes_per_call;
         spent += now_.cubes.size()) {
        take_step();
    }
    return step_ == Step::done;
}

}  // namespace unmoor
