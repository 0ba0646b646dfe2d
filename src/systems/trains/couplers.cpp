#include "systems/trains/couplers.hpp"

#include "systems/devices/device.hpp"
#include "systems/trains/cars.hpp"
#include "world/effects.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

/// Metres between the roots of two couplers: when they touch; within which they join by themselves; from which one
/// that has let go is ready again; and within which a click joins them.
constexpr double coupled_length = 2.0;
constexpr double coupling_reach = 2.15;
constexpr double parted_length = 2.6;
constexpr double clicked_coupling_reach = 3.25;
/// Each must point at the other, within the angle of this cosine.
constexpr double coupling_cosine = 0.7;
/// Metres in a tick by which a new coupling draws its cars to `coupled_length`.
constexpr double coupling_draw = 0.02;

struct CouplerHead {
    VolumeId volume{};
    Cell cell;
    WorldPos root;
    Vec3 way{0.0};
};

CouplerHead head_of_coupler(const Group& group, Cell cell) {
    const Vec3 facing(offset_of(facing_of(group.grid.content(), group.grid.block(cell))));
    const Pose& pose = group.record.pose;
    return {group.record.id, cell, pose.to_world(center_of(cell) - facing / 2.0), pose.rotation * facing};
}

/// A mod may call a block that part without giving it the behaviour.
bool is_coupler_at(const Volume& volume, Cell cell) {
    return volume.content()[volume.block(cell)].type->has(behaviour::coupler);
}

const JointRecord* coupling_at(const World& world, VolumeId volume, Cell cell) {
    const auto is_on_coupler = [&](const JointEnd& end) {
        const Volume* cells = world.find_volume(end.volume);
        return cells && end.block && is_coupler_at(*cells, *end.block);
    };
    for (const JointId id : joints_in(world, volume, CellBox::at(cell))) {
        const JointRecord& joint = world.joints.all.at(id).record;
        if (joint.role == JointRole::device && std::ranges::all_of(joint.ends, is_on_coupler)) return &joint;
    }
    return nullptr;
}

/// The free couplers of other groups within so many metres that face this one, the nearest first.
std::vector<CouplerHead> couplers_facing(const World& world, const CouplerHead& own, double reach) {
    std::vector<CouplerHead> heads;
    for (const VolumeId id : world.group_index.near(WorldBounds{own.root, own.root}.grown(reach))) {
        if (id == own.volume) continue;
        const Group& group = world.groups.at(id);
        for (const VehiclePart& part : rail_parts_of(group, vehicle_part::coupler)) {
            if (!is_coupler_at(group.grid, part.cell)) continue;
            const CouplerHead other = head_of_coupler(group, part.cell);
            const Vec3 line = other.root - own.root;
            const double length = glm::length(line);
            const double aim = std::min(glm::dot(line, own.way), -glm::dot(line, other.way));
            if (length <= reach && aim > coupling_cosine * length && !coupling_at(world, id, part.cell)) {
                heads.push_back(other);
            }
        }
    }
    std::ranges::stable_sort(heads, {}, [&](const CouplerHead& head) { return glm::length(head.root - own.root); });
    return heads;
}

Result<> join_couplers(World& world, const CouplerHead& first, const CouplerHead& second) {
    const Site block(world, second.volume, second.cell);
    const BehaviourFigures& figures = block.type().figures;
    JointRecord joint{.role = JointRole::device};
    joint.ends = {joint_end(world, first.volume, first.root, {0, 1, 0}, first.cell),
                  joint_end(world, second.volume, second.root, {0, 1, 0}, second.cell)};
    joint.settings.kind = physics::JointKind::spring;
    joint.settings.frequency = figures.at("frequency");
    joint.settings.damping = 1.0;
    joint.settings.strength = figures.at("breaking_force");
    UNMOOR_TRY(add_joint(world, joint));
    make_block_effect(block, Sound::What::placed);
    return {};
}

/// Neither joins anything by itself until the two have been apart.
void part_coupling(World& world, const JointRecord& coupling) {
    const std::array<JointEnd, 2> ends = coupling.ends;
    remove_joint(world, coupling.id);
    for (const JointEnd& end : ends) {
        if (end.block) Site(world, end.volume, *end.block).set("latch", "released");
    }
}

bool is_held_open(const Site& coupler) {
    const std::optional<Device> device = Device::find(coupler);
    return device && device->is_on("release");
}

/// Whether whoever moves each of two groups may use the other.
bool may_couple_unasked(const World& world, const CouplerHead& first, const CouplerHead& second) {
    const auto may_take = [&](const CouplerHead& taker, const CouplerHead& taken) {
        const Group& group = world.groups.at(taker.volume);
        const std::string handler = handler_of(world, group);
        const Agent by{handler.empty() ? group.record.ownership.owner : handler};
        return !world.groups.at(taken.volume).record.ownership.claimed ||
               (!by.is_nobody() && may_change(world, by, taken.volume, taken.cell));
    };
    return may_take(first, second) && may_take(second, first);
}

/// m/s, before the latest step or after it: a collision in that step has already evened their speeds out.
double meeting_speed_of(const World& world, const Group& first, const Group& second) {
    const auto before = [&](const Group& group) {
        return (group.moved_at == world.record.tick ? group.earlier_velocity : group.record.velocity).linear;
    };
    return std::max(glm::length(first.record.velocity.linear - second.record.velocity.linear),
                    glm::length(before(first) - before(second)));
}

void meet_couplers(World& world, const CouplerHead& own) {
    std::vector<CouplerHead> near = couplers_facing(world, own, 2.0 * parted_length);
    near.push_back(own);
    for (const CouplerHead& head : near) {
        Site block(world, head.volume, head.cell);
        if (block.property("latch") == "released" && !is_held_open(block) &&
            couplers_facing(world, head, parted_length).empty()) {
            block.set("latch", "ready");
        }
    }
    const CouplerHead& other = near.front();
    if (other.volume == own.volume || glm::length(other.root - own.root) > coupling_reach) return;
    std::array blocks{Site(world, own.volume, own.cell), Site(world, other.volume, other.cell)};
    if (std::ranges::any_of(blocks, [](const Site& block) { return block.property("latch") == "released"; })) return;
    const auto& groups = std::as_const(world).groups;
    if (meeting_speed_of(world, groups.at(own.volume), groups.at(other.volume)) >
        blocks[0].type().figures.at("meeting_speed")) {
        for (Site& block : blocks) block.set("latch", "released");
    } else if (may_couple_unasked(world, own, other)) {
        std::ignore = join_couplers(world, own, other);
    }
}

void work_moved_couplers(World& world) {
    const std::set<VolumeId>& stock = world.get<RollingStock>().groups;
    if (stock.empty()) return;
    for (const VolumeId id : world.moved) {
        const Group* group = stock.contains(id) ? std::as_const(world).find_group(id) : nullptr;
        if (!group) continue;
        const std::span<const VehiclePart> parts = rail_parts_of(*group, vehicle_part::coupler);
        for (const VehiclePart& part : std::vector(parts.begin(), parts.end())) {
            if (!is_coupler_at(group->grid, part.cell)) continue;
            const JointRecord* coupling = coupling_at(world, id, part.cell);
            if (!coupling) {
                meet_couplers(world, head_of_coupler(*group, part.cell));
            } else if (coupling->ends[1].volume == id && std::abs(coupling->settings.length - coupled_length) > 1e-3) {
                JointRecord drawn = *coupling;
                drawn.settings.length +=
                    std::clamp(coupled_length - drawn.settings.length, -coupling_draw, coupling_draw);
                change_joint(world, drawn);
            }
        }
    }
}

void update_coupler(Device& device) {
    Site block = device.site();
    const JointRecord* coupling = coupling_at(device.world, block.volume, block.cell);
    const bool is_open = device.is_on("release");
    if (coupling && is_open) part_coupling(device.world, *std::exchange(coupling, nullptr));
    device.set_output("coupled", coupling ? 1.0 : 0.0);
    const Group* group = std::as_const(device.world).find_group(block.volume);
    const bool has_yet_to_part =
        !coupling && group && block.property("latch") != "ready" &&
        !couplers_facing(device.world, head_of_coupler(*group, block.cell), parted_length).empty();
    block.set("latch", coupling ? "coupled" : is_open || has_yet_to_part ? "released" : "ready");
}

Result<> couple_by_hand(const Site& block) {
    World& world = block.world;
    const Group* group = world.find_group(block.volume);
    if (!group) return fail("assemble the car first");
    const CouplerHead own = head_of_coupler(*group, block.cell);
    const std::vector<CouplerHead> others = couplers_facing(world, own, clicked_coupling_reach);
    if (others.empty()) return fail("no free coupler of another car faces it within a block");
    const CouplerHead& other = others.front();
    UNMOOR_TRY(check_access(world, block.by, other.volume, other.cell));
    if (is_held_open(block) || is_held_open({world, other.volume, other.cell})) return fail("a signal holds it open");
    return join_couplers(world, own, other);
}

bool use_coupler(Site& block, Actor& player) {
    if (const JointRecord* coupling = coupling_at(block.world, block.volume, block.cell)) {
        part_coupling(block.world, *coupling);
        make_block_effect(block, Sound::What::hit);
        tell(block.world, player, "Uncoupled");
        return true;
    }
    const Result<> joined = couple_by_hand(block);
    tell(block.world, player, joined ? "Coupled" : "Cannot couple: " + joined.error().message);
    return true;
}

}  // namespace

std::optional<std::pair<VolumeId, Cell>> coupled_to(const World& world, VolumeId volume, Cell cell) {
    const JointRecord* coupling = coupling_at(world, volume, cell);
    if (!coupling) return std::nullopt;
    const JointEnd& other = coupling->ends[coupling->ends[0].volume == volume ? 1 : 0];
    return std::pair(other.volume, other.block.value_or(Cell()));
}

void release_couplers(World& world, const Group& group) {
    const std::span<const VehiclePart> parts = rail_parts_of(group, vehicle_part::coupler);
    for (const VehiclePart& part : std::vector(parts.begin(), parts.end())) {
        if (const JointRecord* coupling = coupling_at(world, group.record.id, part.cell)) {
            part_coupling(world, *coupling);
        }
    }
}

void install_couplers(Registry& registry) {
    registry.behaviours[behaviour::coupler] = {.use = use_coupler};
    add_device_kind(registry, behaviour::coupler,
                    {.inputs = {{"release", "Let go"}}, .outputs = {{"coupled", "Coupled"}}, .update = update_coupler});
    registry.every_tick(Phase::after_physics, "work_couplers", work_moved_couplers);
    registry.listen<JointChanged>([](World& world, JointChanged& event) {
        for (const VolumeId id : event.volumes) {
            const Group* group = std::as_const(world).find_group(id);
            if (!group) continue;
            for (const VehiclePart& part : rail_parts_of(*group, vehicle_part::coupler)) {
                wake_device({world, id, part.cell});
            }
        }
    });
}

}  // namespace unmoor
