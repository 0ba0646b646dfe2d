#include "systems/structure/load.hpp"

#include "systems/structure/state.hpp"
#include "systems/structure/verdict.hpp"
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
/// A group of whose weight fluid bears all but this share is afloat, whatever it brushes.
constexpr double least_weight = 0.05;
/// So many of the bonds that break are heard and seen.
constexpr size_t max_crack_effects = 6;

/// As in `LoadCase`.
double weight_of(const World& world, const Group& group) {
    const double pull = world.gravity() * group.kind->body.gravity_factor;
    const double lift = group.record.load.force.y / group.mass.mass;
    // What its wheels, wings or balloons bear does not rest on whatever it brushes.
    if (facts_of(world, group).bears_itself) return 0.0;
    if (pull <= 0.0 || pull - lift < least_weight * pull) return 0.0;
    return std::min(pull, pull - lift) / physics::standard_gravity * group.record.trim.density_scale;
}

void end_load_check(World& world, Group& group) {
    group.get<LoadState>().needs_load_check = world.get<LoadChecks>().queue.contains(group.record.id);
}

void begin_judgement(World& world, Group& group) {
    const double shock = std::exchange(group.get<LoadState>().shock, 1.0);
    if (weight_of(world, group) == 0.0 || group.record.driven || group.held) return end_load_check(world, group);

    const auto load = std::make_shared<LoadCase>(load_case_of(world, group));
    load->shock = shock;
    const u64 due = world.record.tick + 1 + group.grid.solid_count() / judged_blocks_per_tick;
    world.get<LoadChecks>().running.emplace(
        group.record.id, Judgement{due, Job<Verdict>(world.workers, 0, [load] { return judge(*load); })});
}

void apply_verdict(World& world, Group& group, Verdict verdict) {
    const VolumeId id = group.record.id;
    end_load_check(world, group);
    if (!verdict.supported) return;
    group.get<LoadState>().proof = Proof::proven;
    for (const auto& [cell, factor] : verdict.braces) {
        Site block(world, id, cell);
        BlockData data = block.data();
        data.brace = factor;
        block.store(std::move(data));
    }
    // Blocks may have gone meanwhile.
    std::erase_if(verdict.cracks, [&](const Crack& crack) {
        return group.grid.block(crack.first) == StateId::air || group.grid.block(crack.second) == StateId::air;
    });
    const size_t stride = verdict.cracks.size() / max_crack_effects + 1;
    for (size_t index = 0; index < verdict.cracks.size(); index += stride) {
        make_block_effect({world, id, verdict.cracks[index].first}, Sound::What::broken);
    }
    shatter(world, id, verdict.crushed, {.reason = Reason::collapse});
    if (!verdict.cracks.empty() && world.find_group(id))
        crack_bonds(world, id, verdict.cracks, {.reason = Reason::collapse});
}

}  // namespace

LoadCase load_case_of(const World& world, const Group& group) {
    // The blocks that it has lost may lie outside its bounds.
    CellBox built = group.grid.bounds();
    for (size_t slot = 0; slot < group.grid.brick_count(); ++slot) {
        built = built.joined(cells_of(group.grid.brick(slot).pos));
    }
    const WorldBounds near = group.record.pose.to_world(bounds_of(built)).grown(0.5);
    LoadCase load{group.grid,
                  world.terrain.snapshot(cells_of(near)),
                  {},
                  group.kind->bond_strength,
                  group.get<LoadState>().proof,
                  weight_of(world, group)};
    for (const JointId id : joints_of(world, group.record.id)) {
        for (const JointEnd& end : world.joints.all.at(id).record.ends) {
            if (end.volume == group.record.id && end.block) load.held.insert(*end.block);
        }
    }
    for (const NamedVolume& other : volumes_near(world, near)) {
        if (other.id != VolumeId::world && other.id != group.record.id) {
            load.neighbours.push_back(world.groups.at(other.id).grid);
        }
    }
    return load;
}

void queue_load_check(World& world, Group& group) {
    if (!group.kind->bears_load || group.record.debris || group.grid.solid_count() < 2) return;
    group.get<LoadState>().needs_load_check = true;
    world.get<LoadChecks>().queue.insert(group.record.id);
}

void judge_loads(World& world) {
    if (world.get<LoadChecks>().queue.empty() && world.get<LoadChecks>().running.empty()) return;
    if (world.record.rules[rule::paused] != 0) return;
    std::vector<VolumeId> due;
    for (const auto& [id, judgement] : world.get<LoadChecks>().running) {
        if (judgement.due <= world.record.tick) due.push_back(id);
    }
    for (const VolumeId id : due) {
        auto finished = world.get<LoadChecks>().running.extract(id);
        if (!finished.empty()) apply_verdict(world, world.groups.at(id), finished.mapped().job.take());
    }
    for (auto next = world.get<LoadChecks>().queue.begin(); next != world.get<LoadChecks>().queue.end();) {
        const VolumeId id = *next;
        if (world.get<LoadChecks>().running.contains(id)) {
            ++next;
            continue;
        }
        next = world.get<LoadChecks>().queue.erase(next);
        begin_judgement(world, world.groups.at(id));
    }
}

}  // namespace unmoor
