#include "systems/structure/world_load.hpp"

#include "systems/structure/break_hinges.hpp"
#include "systems/structure/creaking.hpp"
#include "systems/structure/pile_snapshot.hpp"
#include "systems/structure/strains.hpp"
#include "systems/structure/world_judging.hpp"
#include "world/cut_off.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/effects.hpp"
#include "world/terrain_events.hpp"

namespace unmoor {
namespace {

struct WorldLoadRules {
    /// The ticks until a build is judged after damage, and after a load has moved. What happens meanwhile is judged
    /// with it.
    u64 damage_ticks = 2;
    u64 load_ticks = 8;
    /// Changes by one agent are judged together if they are this near (cells) and fit into a box of this side.
    int merge_distance = 16;
    int max_side = 128;
    /// A judgement waits this many ticks for the terrain that its build reaches into, and then counts that as ground.
    u64 loading_ticks = 100;
    /// In one tick, so many pieces come loose or blocks are crushed, and no further piece once so many blocks have.
    size_t pieces_per_tick = 16;
    size_t crushed_per_tick = 32;
    size_t blocks_per_tick = 2048;
};
constexpr WorldLoadRules world_load_rules;

/// A place that is to be judged.
struct WorldCheck {
    CellBox area;
    /// Whose doing the change was, as in `Agent`.
    std::string player;
    bool is_creature = false;
    /// They are kept until the build has been found to stand without them, or has failed.
    std::vector<LostBlock> lost;
    /// As in `LoadState`.
    u64 check_at = 0;
    u64 fails_at = 0;

    UNMOOR_FIELDS(area, player, is_creature, lost, check_at, fails_at)
};

/// Blocks that have failed, and wait for their turn to come loose or be crushed.
struct FailedBlocks {
    std::vector<Cell> cells;
    bool is_crushed = false;
    std::string player;
    bool is_creature = false;

    UNMOOR_FIELDS(cells, is_crushed, player, is_creature)
};

/// The judgement of the first of `WorldLoad::checks`.
struct RunningCheck {
    std::shared_ptr<WorldJudge> judge;
    std::optional<Job<bool>> job;
    bool has_gathered = false;
    /// How many of the check's lost blocks it knows of, and whether the place has changed again since it began.
    size_t lost_count = 0;
    bool is_outdated = false;
    u64 waits_until = 0;
    /// Where the other checks had lost blocks when it began, and by whom.
    std::vector<std::pair<CellBox, Agent>> other_damage;
};

/// A component of the world.
struct WorldLoad {
    static constexpr std::string_view component_name = "world_load";

    std::vector<WorldCheck> checks;
    /// The next is the last.
    std::vector<FailedBlocks> failed;
    /// Those of the failed pieces that have one.
    std::vector<BreakHinge> hinges;

    std::optional<RunningCheck> running;
    /// The blocks in or beside a build that have been removed in this tick, for whatever reason.
    std::map<Cell, LostBlock> removed;
    /// The wear that is being added is that of creaking, and no new damage.
    bool is_creaking = false;

    bool is_plausible() const {
        const auto is_sound_check = [](const WorldCheck& check) {
            return !check.area.empty() && world_limits.contains(check.area) &&
                   glm::all(glm::lessThanEqual(check.area.size(), Int3(world_load_rules.max_side))) &&
                   std::ranges::all_of(check.lost, [&](const LostBlock& block) {
                       return check.area.contains(block.cell) && block.mass >= 0.0F && block.strength >= 0.0F;
                   });
        };
        const auto is_in_world = [](const FailedBlocks& blocks) {
            return std::ranges::all_of(blocks.cells, [](Cell cell) { return world_limits.contains(cell); });
        };
        return std::ranges::all_of(checks, is_sound_check) && std::ranges::all_of(failed, is_in_world);
    }

    UNMOOR_TAGGED(1, checks, 2, failed, 3, hinges)
};

bool is_world_load_on(const World& world) {
    return world.record.rules[rule::world_load] != 0 && world.record.rules[rule::falling_builds] != 0;
}

/// A box that is larger than this is not searched cell by cell.
constexpr i64 max_searched_cells = 4096;

bool may_hold_built_cells(const WorldVolume& terrain, const CellBox& box) {
    for (const SectionPos pos : sections_touching(box)) {
        const Section* section = terrain.find(pos);
        if (!section || section->built.empty()) continue;
        const CellBox part = box.clipped(cells_of(pos));
        if (part.count() > max_searched_cells) return true;
        for (const Cell cell : part) {
            const int index = index_in<Sections>(cell);
            if (section->built.test(index) && section->block(index) != StateId::air) return true;
        }
    }
    return false;
}

/// Returns the check that takes the box in, which must fit into one.
WorldCheck& add_check(World& world, const CellBox& box, const Agent& by, u64 delay) {
    const WorldLoadRules& rules = world_load_rules;
    auto& state = world.get<WorldLoad>();
    const CellBox area = box.clipped(world_limits);
    const u64 due = world.record.tick + delay;
    const auto found = std::ranges::find_if(state.checks, [&](const WorldCheck& check) {
        return check.player == by.player && check.is_creature == by.is_creature &&
               check.area.grown(rules.merge_distance).overlaps(area) &&
               glm::all(glm::lessThanEqual(check.area.joined(area).size(), Int3(rules.max_side)));
    });
    if (found == state.checks.end()) {
        return state.checks.emplace_back(WorldCheck{area, by.player, by.is_creature, {}, due});
    }
    if (state.running && found == state.checks.begin()) state.running->is_outdated = true;
    found->area = found->area.joined(area);
    found->check_at = std::min(found->check_at, due);
    return *found;
}

void note_removed_blocks(World& world, const TerrainOverwritten& event) {
    if (!is_world_load_on(world)) return;
    const Content& content = *world.content;
    for (const CellEdit& edit : event.edits) {
        if (edit.value.state != StateId::air || !may_hold_built_cells(world.terrain, CellBox::at(edit.cell).grown(1))) {
            continue;
        }
        const StateId state = world.terrain.block(edit.cell);
        if (!is_structural(content, state)) continue;
        const BlockState& block = content[state];
        world.get<WorldLoad>().removed[edit.cell] = {
            edit.cell, world.terrain.is_built(edit.cell), block.type->density * block.geometry->volume,
            static_cast<float>((*world.kinds.find("build"))->kind.bond_strength(block))};
    }
}

/// Only holes that play has made come here, so a script's edits count as building.
void check_around_holes(World& world, const WorldCut& event) {
    auto& removed = world.get<WorldLoad>().removed;
    if (removed.empty()) return;
    for (const Cell hole : event.holes) {
        const auto block = removed.extract(hole);
        if (block.empty()) continue;
        add_check(world, CellBox::at(hole).grown(1), event.cause.by, world_load_rules.damage_ticks)
            .lost.push_back(block.mapped());
    }
}

void check_worn_block(World& world, const BlockDataShown& event) {
    if (event.volume != VolumeId::world || world.get<WorldLoad>().is_creaking) return;
    const BlockData* data = world.terrain.data(event.cell);
    if (data && data->wear > 0.0F && world.terrain.is_built(event.cell) && is_world_load_on(world)) {
        add_check(world, CellBox::at(event.cell).grown(1), {}, world_load_rules.load_ticks);
    }
}

/// Returns how many blocks have left the world.
size_t release(World& world, FailedBlocks blocks) {
    std::vector<Cell>& cells = blocks.cells;
    CellBox box;
    for (const Cell cell : cells) box = box.joined(CellBox::at(cell));
    if (box.empty() || !readable(world, VolumeId::world, box)) return 0;
    // Blocks may have gone meanwhile.
    std::erase_if(cells, [&](Cell cell) { return !world.terrain.is_built(cell); });
    if (cells.empty()) return 0;
    const Cause cause{{blocks.player, blocks.is_creature}, Reason::collapse, Access::harm};
    if (blocks.is_crushed) {
        shatter(world, VolumeId::world, cells, cause);
        return world_load_rules.blocks_per_tick;
    }
    // A claim holds up whatever reaches into it.
    const auto may_go = [&](Cell cell) { return may_change(world, cause.by, VolumeId::world, cell, Access::harm); };
    if (!std::ranges::all_of(cells, may_go)) return 0;
    const Cell foot = cells.front();
    const size_t count = cells.size();
    make_block_effect({world, VolumeId::world, foot}, Sound::What::broken);
    const auto piece = static_cast<VolumeId>(world.record.last_group_id + 1);
    set_loose(world, VolumeId::world, std::move(cells), cause, {&foot, 1});
    for (const BreakHinge& hinge : world.get<WorldLoad>().hinges) {
        if (box.contains(hinge.cell)) hang_on(world, piece, VolumeId::world, hinge);
    }
    return count;
}

void release_failed_blocks(World& world) {
    const WorldLoadRules& rules = world_load_rules;
    auto& failed = world.get<WorldLoad>().failed;
    size_t blocks = 0;
    for (size_t turn = 0; turn < rules.pieces_per_tick && blocks < rules.blocks_per_tick && !failed.empty(); ++turn) {
        FailedBlocks next = std::move(failed.back());
        failed.pop_back();
        blocks += release(world, std::move(next));
    }
    if (failed.empty()) world.get<WorldLoad>().hinges.clear();
}

/// Pieces come loose in their order, and then the crushed blocks go.
void list_failed_blocks(std::vector<FailedBlocks>& failed, Verdict& verdict, const WorldCheck& check) {
    for (std::span<const Cell> rest = verdict.crushed; !rest.empty();) {
        const std::span<const Cell> some = rest.first(std::min(rest.size(), world_load_rules.crushed_per_tick));
        failed.push_back({{some.begin(), some.end()}, true, check.player, check.is_creature});
        rest = rest.subspan(some.size());
    }
    for (std::vector<Cell>& piece : std::views::reverse(verdict.pieces)) {
        failed.push_back({std::move(piece), false, check.player, check.is_creature});
    }
}

void store_braces(World& world, const Verdict& verdict) {
    for (const auto& [cell, factor] : verdict.braces) {
        if (!world.terrain.is_built(cell)) continue;
        const BlockData* kept = world.terrain.data(cell);
        BlockData data = kept ? *kept : BlockData();
        data.brace = std::min(data.brace * factor, max_brace);
        world.terrain.set_data(cell, std::move(data));
    }
}

/// Takes out of a verdict what any other agent whose damage it reckoned with may not harm.
void spare_claims(const World& world, const RunningCheck& done, Verdict& verdict) {
    for (const auto& damage : done.other_damage) {
        if (!damage.first.overlaps(done.judge->bounds())) continue;
        const auto is_kept = [&](Cell cell) {
            return !may_change(world, damage.second, VolumeId::world, cell, Access::harm);
        };
        std::erase_if(verdict.crushed, is_kept);
        std::erase_if(verdict.pieces, [&](const auto& piece) { return std::ranges::any_of(piece, is_kept); });
        std::erase_if(verdict.creaking, [&](const StrainedBlock& block) { return is_kept(block.cell); });
    }
}

void apply_world_verdict(World& world, const RunningCheck& done) {
    Verdict verdict = std::move(done.judge->verdict);
    spare_claims(world, done, verdict);
    auto& state = world.get<WorldLoad>();
    WorldCheck& check = state.checks.front();
    const Agent by{check.player, check.is_creature};
    const u64 now = world.record.tick;
    store_braces(world, verdict);
    // What a claim holds up is let be at once, so that nobody can leave it to fall at its owner's next touch.
    const auto is_kept = [&](const StrainedBlock& block) {
        return !may_change(world, by, VolumeId::world, block.cell, Access::harm);
    };
    const bool fails = verdict.fails() && std::ranges::none_of(verdict.creaking, is_kept);
    if (fails && check.fails_at == 0) check.fails_at = now + warning_ticks(verdict);
    const bool warns = fails && now < check.fails_at && warning_ticks(verdict) > 0;
    if (warns || !verdict.fails()) {
        state.is_creaking = true;
        creak(world, VolumeId::world, verdict, by, Access::harm);
        state.is_creaking = false;
    }
    if (warns) {
        check.check_at = std::min(check.fails_at, now + creak_ticks);
        return;
    }
    if (fails) {
        list_failed_blocks(state.failed, verdict, check);
        state.hinges = std::move(verdict.hinges);
    }
    check.lost.erase(check.lost.begin(), check.lost.begin() + static_cast<i64>(done.lost_count));
    check.fails_at = 0;
    check.check_at = now + (check.lost.empty() ? world_load_rules.load_ticks : world_load_rules.damage_ticks);
    if (!done.is_outdated) state.checks.erase(state.checks.begin());
}

void begin_gathering(World& world, RunningCheck& running) {
    const std::vector<WorldCheck>& checks = world.get<WorldLoad>().checks;
    // Without the blocks that other checks have lost, their damage would count as built.
    std::vector<LostBlock> lost;
    for (const WorldCheck& check : checks) lost.insert(lost.end(), check.lost.begin(), check.lost.end());
    running.other_damage.clear();
    for (const WorldCheck& check : checks | std::views::drop(1)) {
        if (!check.lost.empty()) running.other_damage.emplace_back(check.area, Agent{check.player, check.is_creature});
    }
    running.lost_count = checks.front().lost.size();
    running.is_outdated = false;
    running.judge = std::make_shared<WorldJudge>(world, checks.front().area, lost);
    running.job.emplace(world.workers, 0, [judge = running.judge] {
        judge->gather();
        return false;
    });
}

/// Asks for the sections that a judgement lacks, and gathers anew when they have come. Returns false if it lacks none,
/// or has waited long enough.
bool waits_for_terrain(World& world, RunningCheck& running) {
    if (running.judge->missing().empty() || world.record.tick >= running.waits_until) return false;
    bool has_all = true;
    for (const SectionPos pos : running.judge->missing()) {
        if (world.terrain.find(pos)) continue;
        world.loader.request(pos, 0);
        has_all = false;
    }
    if (has_all) begin_gathering(world, running);
    return true;
}

/// Returns true once the verdict is ready. In lockstep a job has one tick, and otherwise as long as it takes.
bool advance_check(World& world, RunningCheck& running) {
    if (running.job) {
        if (!world.options.lockstep && !running.job->ready()) return false;
        const bool is_done = running.job->take();
        running.job.reset();
        if (is_done) return true;
    }
    if (!running.has_gathered) {
        if (waits_for_terrain(world, running)) return false;
        const CellBox& bounds = running.judge->bounds();
        if (bounds.empty()) return true;
        running.judge->set_pile(pile_around(world, VolumeId::world, in_world(bounds_of(bounds))));
        running.has_gathered = true;
    }
    running.job.emplace(world.workers, 0, [judge = running.judge] { return judge->solve(); });
    return false;
}

void judge_world_loads(World& world) {
    auto& state = world.get<WorldLoad>();
    if (!state.removed.empty()) state.removed.clear();
    if ((state.checks.empty() && state.failed.empty()) || world.record.rules[rule::paused] != 0) return;
    if (!is_world_load_on(world)) {
        state.running.reset();
        state.checks.clear();
        state.failed.clear();
        return;
    }
    if (!state.failed.empty()) return release_failed_blocks(world);
    if (state.running) {
        if (!advance_check(world, *state.running)) return;
        const RunningCheck done = *std::move(state.running);
        state.running.reset();
        return apply_world_verdict(world, done);
    }
    const auto next = std::ranges::min_element(state.checks, {}, &WorldCheck::check_at);
    if (next->check_at > world.record.tick) return;
    std::rotate(state.checks.begin(), next, next + 1);
    RunningCheck& running =
        state.running.emplace(RunningCheck{.waits_until = world.record.tick + world_load_rules.loading_ticks});
    begin_gathering(world, running);
}

}  // namespace

bool may_load_world(const World& world, const CellBox& box) {
    return is_world_load_on(world) && may_hold_built_cells(world.terrain, box);
}

void note_world_load(World& world, const CellBox& box, const std::string& handler) {
    if (!is_world_load_on(world)) return;
    // A large box is taken in parts, each of which fits into a check.
    using Parts = Cubes<6>;
    for (const GridPoint<Parts> pos : containing<Parts>(box.clipped(world_limits))) {
        const CellBox part = box.clipped(cells_of(pos));
        if (may_hold_built_cells(world.terrain, part)) add_check(world, part, {handler}, world_load_rules.load_ticks);
    }
}

void install_world_load(Registry& registry) {
    registry.rules.push_back(rule::world_load);
    registry.add_component<WorldLoad>();
    registry.every_tick(Phase::control, "judge_world_loads", judge_world_loads);
    registry.listen<TerrainOverwritten>(note_removed_blocks);
    registry.listen<WorldCut>(check_around_holes);
    registry.listen<BlockDataShown>(check_worn_block);
}

}  // namespace unmoor
