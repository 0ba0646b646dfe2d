#include "systems/structure/load.hpp"

#include "systems/structure/break_hinges.hpp"
#include "systems/structure/creaking.hpp"
#include "systems/structure/pile_snapshot.hpp"
#include "systems/structure/state.hpp"
#include "systems/structure/strains.hpp"
#include "world/cut_off.hpp"
#include "world/drops.hpp"
#include "world/effects.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"
#include "world/site.hpp"

namespace unmoor {
namespace {

/// A judgement is given a tick for so many blocks.
constexpr i64 judged_blocks_per_tick = 8192;
/// Once the snapshots of one tick hold so many groups, further judgements wait for the next.
constexpr size_t snapshot_bodies_per_tick = 8192;
/// Changed loads lead to a judgement once in this many ticks, and in one more for each so many blocks.
constexpr u64 load_check_ticks = 10;
constexpr i64 blocks_per_load_check_tick = 4096;
/// A group of whose weight fluid bears all but this share is afloat, whatever it brushes.
constexpr double least_weight = 0.05;
/// Pools count as changed when they have gained or lost this many kg and this share.
constexpr double pool_change = 1000.0;
constexpr double pool_change_share = 0.05;
/// A group that moves faster than this (m/s, rad/s) has only passing supports.
constexpr double steady_speed = 0.5;
constexpr double steady_spin = 0.1;
/// So many of the bonds that break are heard and seen.
constexpr size_t max_crack_effects = 6;

/// A judgement of load on a worker, and the tick at which it takes effect.
struct Judgement {
    u64 due = 0;
    /// It gives no warning.
    bool is_sudden = false;
    Job<Verdict> job;
};

/// A component of the world: the groups that wait for a judgement of their load, and those that are being judged.
struct LoadChecks {
    std::set<VolumeId> queue;
    /// By `LoadState::check_at`. An entry may be out of date.
    std::set<std::pair<u64, VolumeId>> timed;
    std::map<VolumeId, Judgement> running;
};

/// The share of a group's weight that rests on its supports.
double share_on_supports(const World& world, const Group& group) {
    const double pull = world.gravity() * group.kind->body.gravity_factor;
    const double lift = group.record.load.force.y / group.mass.mass;
    // What its wheels, wings or balloons bear does not rest on whatever it brushes.
    if (facts_of(world, group).bears_itself) return 0.0;
    if (pull <= 0.0 || pull - lift < least_weight * pull) return 0.0;
    return std::min(pull, pull - lift) / pull;
}

bool is_judged(const Group& group) {
    return group.kind->bears_load && !group.record.debris && group.grid.solid_count() >= 2;
}

void queue_load_check(World& world, Group& group) {
    if (!is_judged(group)) return;
    group.get<LoadState>().needs_load_check = true;
    world.get<LoadChecks>().queue.insert(group.record.id);
}

void check_load_at(World& world, Group& group, u64 tick) {
    u64& check_at = group.get<LoadState>().check_at;
    if (check_at != 0 && check_at <= tick) return;
    check_at = tick;
    world.get<LoadChecks>().timed.emplace(tick, group.record.id);
}

void end_load_check(World& world, Group& group) {
    group.get<LoadState>().needs_load_check = world.get<LoadChecks>().queue.contains(group.record.id);
}

/// Returns how many groups its snapshot holds.
size_t begin_judgement(World& world, Group& group) {
    auto& state = group.get<LoadState>();
    const double shock = std::exchange(state.shock, 1.0);
    const bool is_idle =
        share_on_supports(world, group) == 0.0 && !(carries_loads(group) && may_carry_loads(world, group));
    if (is_idle || group.record.driven || group.held) {
        state.counts_loads |= is_idle;
        state.fails_at = 0;
        end_load_check(world, group);
        return 0;
    }
    const auto load = std::make_shared<LoadCase>(load_case_of(world, group));
    load->shock = shock;
    load->breaks_clean = shock > 1.0 || group.record.stray;
    const u64 due = world.record.tick + 1 + group.grid.solid_count() / judged_blocks_per_tick;
    world.get<LoadChecks>().running.emplace(
        group.record.id,
        Judgement{due, load->breaks_clean, Job<Verdict>(world.workers, 0, [load] { return judge(*load); })});
    return load->pile.bodies.size();
}

void break_group(World& world, const Group& group, Verdict verdict) {
    const VolumeId id = group.record.id;
    // Blocks may have gone meanwhile.
    std::erase_if(verdict.cracks, [&](const Crack& crack) {
        return group.grid.block(crack.first) == StateId::air || group.grid.block(crack.second) == StateId::air;
    });
    const size_t stride = verdict.cracks.size() / max_crack_effects + 1;
    for (size_t index = 0; index < verdict.cracks.size(); index += stride) {
        make_block_effect({world, id, verdict.cracks[index].first}, Sound::What::broken);
    }
    std::vector<VolumeId> parts;
    if (!verdict.cracks.empty()) parts = crack_bonds(world, id, verdict.cracks, {.reason = Reason::collapse}).pieces;
    parts.push_back(id);
    const auto part_with = [&](Cell cell) {
        const auto found = std::ranges::find_if(parts, [&](VolumeId part) {
            const Group* each = std::as_const(world).find_group(part);
            return each && each->grid.block(cell) != StateId::air;
        });
        return found == parts.end() ? std::nullopt : std::optional(*found);
    };
    std::map<VolumeId, std::vector<Cell>> crushed;
    for (const Cell cell : verdict.crushed) {
        if (const std::optional<VolumeId> part = part_with(cell)) crushed[*part].push_back(cell);
    }
    for (const auto& [part, cells] : crushed) shatter(world, part, cells, {.reason = Reason::collapse});
    for (const BreakHinge& hinge : verdict.hinges) {
        const std::optional<VolumeId> piece = part_with(hinge.cell);
        const std::optional<VolumeId> holder = part_with(hinge.holder);
        if (piece && holder) hang_on(world, *piece, *holder, hinge);
    }
}

void apply_verdict(World& world, Group& group, Verdict verdict, bool is_sudden) {
    const VolumeId id = group.record.id;
    const u64 now = world.record.tick;
    end_load_check(world, group);
    auto& state = group.get<LoadState>();
    if (verdict.supported) state.proof = Proof::proven;
    // Braces that were made while some of its ground was missing may be the wrong ones.
    state.counts_loads = state.counts_loads ||
                         (!verdict.has_unjudged_loads && world.terrain.loaded(cells_of(group.grid.world_bounds())));
    for (const auto& [cell, factor] : verdict.braces) {
        Site block(world, id, cell);
        BlockData data = block.data();
        data.brace = std::min(data.brace * factor, max_brace);
        block.store(std::move(data));
    }
    if (!verdict.fails()) {
        state.fails_at = 0;
        if (!is_sudden) creak(world, id, verdict, {}, Access::rule);
        return;
    }
    // It stays set when the group breaks, so that what is left gives no second warning unless it has stood meanwhile.
    if (state.fails_at == 0) state.fails_at = now + warning_ticks(verdict);
    if (is_sudden || now >= state.fails_at || warning_ticks(verdict) == 0) {
        return break_group(world, group, std::move(verdict));
    }
    creak(world, id, verdict, {}, Access::rule);
    check_load_at(world, group, std::min(state.fails_at, now + creak_ticks));
}

void queue_timed_checks(World& world) {
    auto& timed = world.get<LoadChecks>().timed;
    while (!timed.empty() && timed.begin()->first <= world.record.tick) {
        const auto [tick, id] = timed.extract(timed.begin()).value();
        Group* group = world.find_group(id);
        if (!group || group->get<LoadState>().check_at != tick) continue;
        group->get<LoadState>().check_at = 0;
        const Velocity& velocity = group->record.velocity;
        const bool is_steady = glm::length(velocity.linear) < steady_speed && glm::length(velocity.spin) < steady_spin;
        if (is_steady || group->get<LoadState>().fails_at != 0 || share_on_supports(world, *group) == 0.0) {
            queue_load_check(world, *group);
        }
    }
}

void resume_load_checks(World& world, const GroupAdded& event) {
    if (event.is_new) {
        world.groups.at(event.group).get<LoadState>().counts_loads = true;
        return;
    }
    const Group& group = std::as_const(world.groups).at(event.group);
    const auto& state = group.get<LoadState>();
    auto& checks = world.get<LoadChecks>();
    // One of an older save is braced for its load at once, before any more can arrive.
    if (state.needs_load_check || (!state.counts_loads && is_judged(group))) checks.queue.insert(event.group);
    if (state.check_at != 0) checks.timed.emplace(state.check_at, event.group);
}

void judge_piece(World& world, const PartSetLoose& event) {
    auto& state = event.piece.get<LoadState>();
    if (!event.parent) {
        // What has fallen out of the world under its load did not stand as built.
        if (event.cause.reason == Reason::collapse) state.proof = Proof::proven;
        return;
    }
    const auto& parent = std::as_const(*event.parent).get<LoadState>();
    state.proof = parent.proof;
    state.shock = parent.shock;
    queue_load_check(world, event.piece);
}

void review_pools(World& world, const HoldChanged& event) {
    const Group* group = std::as_const(world).find_group(event.group);
    if (!group || !carries_loads(*group)) return;
    const double mass = pooled_mass_of(group->grid);
    const double before = group->get<LoadState>().pooled_mass;
    if (std::abs(mass - before) < std::max(pool_change, before * pool_change_share)) return;
    world.groups.at(event.group).get<LoadState>().pooled_mass = mass;
    note_changed_load(world, event.group);
}

}  // namespace

LoadCase load_case_of(const World& world, const Group& group) {
    const VolumeId id = group.record.id;
    // The blocks that it has lost may lie outside its bounds.
    const auto& state = group.get<LoadState>();
    CellBox built = group.grid.bounds();
    for (size_t slot = 0; state.proof == Proof::as_built && slot < group.grid.brick_count(); ++slot) {
        if (const Brick& brick = group.grid.brick(slot); brick.cut().any()) built = built.joined(cells_of(brick.pos));
    }
    const WorldBounds bounds = group.record.pose.to_world(bounds_of(built));
    const double share = share_on_supports(world, group);
    const double pull = world.gravity() / physics::standard_gravity;
    LoadCase load{.pile = carries_loads(group) ? pile_around(world, id, bounds) : supports_around(world, id, bounds),
                  .bond_strength = group.kind->bond_strength,
                  .proof = state.proof,
                  .weight = share * pull * group.kind->body.gravity_factor * group.record.trim.density_scale,
                  .load_share = share,
                  .pool_weight = carries_loads(group) ? pull : 0.0,
                  .adopts_loads = !state.counts_loads};
    for (const JointId joint : joints_of(world, id)) {
        const JointRecord& record = world.joints.all.at(joint).record;
        const size_t side = record.ends[0].volume == id ? 0 : 1;
        const JointEnd& end = record.ends[side];
        const bool pulls_down = is_line(record.settings.kind) &&
                                position_of(world, record.ends[1 - side]).xyz.y < position_of(world, end).xyz.y;
        if (end.block && !pulls_down) load.held.insert(*end.block);
    }
    return load;
}

bool carries_loads(const Group& group) {
    return is_judged(group) && !group.record.stray;
}

void note_changed_load(World& world, VolumeId id) {
    const Group& group = std::as_const(world.groups).at(id);
    if (!carries_loads(group) || world.get<LoadChecks>().queue.contains(id)) return;
    const u64 period = load_check_ticks + group.grid.solid_count() / blocks_per_load_check_tick;
    const u64 now = world.record.tick;
    // The id spreads the judgements of a crowd of groups over the period.
    check_load_at(world, world.groups.at(id), now + period - (now + raw(id)) % period);
}

void judge_loads(World& world) {
    auto& checks = world.get<LoadChecks>();
    if (checks.queue.empty() && checks.running.empty() && checks.timed.empty()) return;
    if (world.record.rules[rule::paused] != 0) return;
    std::vector<VolumeId> due;
    for (const auto& [id, judgement] : checks.running) {
        if (judgement.due <= world.record.tick) due.push_back(id);
    }
    for (const VolumeId id : due) {
        auto finished = checks.running.extract(id);
        if (finished.empty()) continue;
        apply_verdict(world, world.groups.at(id), finished.mapped().job.take(), finished.mapped().is_sudden);
    }
    queue_timed_checks(world);
    size_t bodies = 0;
    for (auto next = checks.queue.begin(); next != checks.queue.end() && bodies < snapshot_bodies_per_tick;) {
        const VolumeId id = *next;
        if (checks.running.contains(id)) {
            ++next;
            continue;
        }
        next = checks.queue.erase(next);
        bodies += begin_judgement(world, world.groups.at(id));
    }
}

void install_load_checks(Registry& registry) {
    registry.listen<PartSetLoose>(judge_piece);
    registry.listen<GroupAdded>(resume_load_checks);
    registry.listen<HoldChanged>(review_pools);
    registry.listen<GroupRemoved>([](World& world, GroupRemoved& event) {
        world.get<LoadChecks>().running.erase(event.group);
        world.get<LoadChecks>().queue.erase(event.group);
    });
    registry.listen<GroupEdited>([](World& world, GroupEdited& event) {
        if (event.is_weakened) queue_load_check(world, event.group);
    });
    registry.listen<GroupRestChanged>([](World& world, GroupRestChanged& event) {
        if (event.fell_asleep) queue_load_check(world, event.group);
    });
}

}  // namespace unmoor
