#include "systems/blueprints/placement.hpp"

#include "base/log.hpp"
#include "systems/blueprints/joint_names.hpp"
#include "systems/blueprints/launch.hpp"
#include "systems/blueprints/layer.hpp"
#include "systems/devices/copying.hpp"
#include "systems/hulls/trim.hpp"
#include "world/access.hpp"
#include "world/ballast.hpp"
#include "world/edit.hpp"
#include "world/islands.hpp"
#include "world/joints.hpp"
#include "world/streaming.hpp"

namespace unmoor {
namespace {

/// Blocks: how far over its place a group looks for the surface of the water, and for room.
constexpr int deepest_start = 64;
constexpr int highest_lift = 16;

Result<Placement::Body> body_of(const Blueprint::Part& part, const Content& content) {
    UNMOOR_LET(grid, grid_of(*part.cells, content));
    if (!grid.has_body()) return fail("there is no solid block to make a build of");
    const PartTraits& traits = part.traits;
    GroupDef def{.pose = traits.pose,
                 .trim = {traits.density_scale, traits.ballast_mass, traits.ballast},
                 .flags = {traits.collision, traits.floats}};
    if (!traits.kind.empty()) def.kind = traits.kind;
    if (def.trim.ballast_mass > 0.0) assign_ballast(grid, def.trim);
    return Placement::Body{std::move(grid), std::move(def)};
}

void add_guide(JointRecord& record, const BuildGuide& guide) {
    physics::JointSettings& settings = record.settings;
    if (settings.kind != physics::JointKind::hinge && settings.kind < physics::JointKind::slider) return;
    settings.is_guided = true;
    settings.least_travel = guide.least_travel;
    settings.most_travel = guide.most_travel;
    settings.rest = guide.rest;
    settings.stiffness = guide.stiffness;
    settings.ratio = guide.ratio;
    settings.locks = guide.locks && settings.kind != physics::JointKind::gear;
    settings.clears_frame = guide.clears_frame;
    record.target = guide.target;
    record.top_speed = guide.top_speed;
    record.acceleration = guide.acceleration;
    record.has_rail = guide.has_rail;
}

/// `volumes` are by part.
Result<JointRecord> record_of(const BuildJoint& joint, const Blueprint& blueprint, std::span<const VolumeId> volumes) {
    const auto* kind = std::ranges::find(exported_joint_kinds, joint.kind);
    const auto* role = std::ranges::find(exported_joint_roles, joint.role);
    if (kind == exported_joint_kinds.end() || role == exported_joint_roles.end()) {
        return fail("there is no joint of the kind \"{}\" and the role \"{}\"", printable(joint.kind),
                    printable(joint.role));
    }
    JointRecord record{.settings = {static_cast<physics::JointKind>(kind - exported_joint_kinds.begin()), joint.length,
                                    joint.frequency, joint.damping, joint.least_angle, joint.most_angle,
                                    std::clamp<double>(joint.speed, -physics::max_spin, physics::max_spin),
                                    joint.torque, joint.collides, joint.clearance, joint.strength},
                       .role = static_cast<JointRole>(role - exported_joint_roles.begin())};
    if (joint.guide) add_guide(record, *joint.guide);
    for (size_t side = 0; side < 2; ++side) {
        const BuildJointEnd& end = joint.ends[side];
        if (end.part && blueprint.parts[*end.part].cells->block(*end.block) == StateId::air) {
            return fail("one of its joints belongs to a cell with no block");
        }
        record.ends[side] = {
            end.part ? volumes[*end.part] : VolumeId::world, end.block, {end.point, end.axis, end.normal}};
    }
    return record;
}

bool has_solid_block(const Layer& layer, const Content& content) {
    return std::ranges::any_of(layer.states,
                               [&](StateId state) { return state != Layer::left_alone && content[state].collides(); });
}

Pose pose_in_world(const Placement& placement, const Placement::Body& body) {
    return {placement.corner + body.def.pose.origin.xyz, body.def.pose.rotation};
}

bool is_clear_of(const Volume& ground, const Placement& placement) {
    bool is_clear = true;
    for (const Placement::Body& body : placement.bodies) {
        const Pose pose = pose_in_world(placement, body);
        body.grid.for_each_block([&](Cell cell, StateId state) {
            is_clear = is_clear && !(ground.content()[state].collides() &&
                                     is_solid_at(ground, GridPos(pose.to_world(center_of(cell)).xyz)));
        });
    }
    return is_clear;
}

Result<> add_bodies(World& world, Placement& placement, std::vector<VolumeId>& made) {
    for (Placement::Body& body : placement.bodies) {
        UNMOOR_LET(id, add_group(world, std::move(body.grid), body.def));
        made.push_back(id);
    }
    for (JointRecord& joint : placement.joints) {
        for (JointEnd& end : joint.ends) {
            if (end.volume != VolumeId::world) {
                end.volume = made[raw(end.volume) - 1];
                continue;
            }
            end.anchor.point.xyz += placement.corner.xyz;
            if (end.block) end.block = *end.block + (cell_of(placement.corner) - Cell{});
        }
        UNMOOR_TRY(add_joint(world, joint));
    }
    return {};
}

}  // namespace

Result<Placement> plan_placement(const Blueprint& blueprint, const PasteOrder& order, const Content& content) {
    if (!is_in_range(order.corner.xyz)) return fail("that is far outside the world");
    const Cell corner = cell_of(order.corner);
    if (!order.as_group) {
        UNMOOR_TRY(check_world_box({corner, corner + order.turn.size_for(blueprint.cells->size) - Int3(1)}));
    }
    Blueprint laid = turned(blueprint, order.turn, content);
    // A machine that is wanted as blocks is like any other build.
    if (laid.parts.empty() || (!order.as_group && !laid.parts.front().traits.kind.empty())) {
        laid.parts = {{laid.cells}};
        laid.joints.clear();
    }
    Placement placement{order.as_group ? order.corner : in_world(corner_of(corner))};
    std::vector<VolumeId> volumes;
    for (const Blueprint::Part& part : laid.parts) {
        const bool is_fixed = part.traits.kind.empty();
        if (is_fixed && !order.as_group) placement.overlay = Overlay{part.cells, corner};
        if (is_fixed && (!order.as_group || (laid.parts.size() > 1 && !has_solid_block(*part.cells, content)))) {
            volumes.push_back(VolumeId::world);
            continue;
        }
        UNMOOR_LET(body, body_of(part, content));
        placement.bodies.push_back(std::move(body));
        volumes.push_back(static_cast<VolumeId>(placement.bodies.size()));
    }
    for (const BuildJoint& joint : laid.joints) {
        UNMOOR_LET(record, record_of(joint, laid, volumes));
        placement.joints.push_back(record);
    }
    if (order.trim && order.as_group) placement.bodies[0].def.trim = plan_trim(placement.bodies[0].grid).trim;
    return placement;
}

CellBox ground_for(const CellBox& box) {
    return CellBox{box.min - Int3(1, std::min(box.size().y, deepest_start) + 1, 1), box.max + Int3(1, highest_lift, 1)}
        .clipped(world_limits);
}

Result<> find_rest(Placement& placement, const CellBox& box, const Volume& ground, bool seaworthy) {
    Placement::Body& first = placement.bodies.front();
    Cell under{(box.min.x + box.max.x) / 2, box.min.y - 1, (box.min.z + box.max.z) / 2};
    if (!ground.fluid(under)) ++under.y;
    if (ground.fluid(under)) {
        while (ground.fluid(under + one_up)) ++under.y;
        const bool is_trimmed = first.def.trim.density_scale != 1.0 || first.def.trim.ballast_mass > 0.0;
        const TrimPlan plan = seaworthy ? fit_out(first.grid).plan : plan_trim(first.grid);
        if (seaworthy && !is_trimmed) first.def.trim = plan.trim;
        const double surface = under.y + surface_height(ground.fluid(under), {});
        placement.corner.xyz.y = surface - plan.waterline - first.def.pose.origin.xyz.y;
    }
    for (int lift = 0; lift <= highest_lift; ++lift) {
        if (is_clear_of(ground, placement)) return {};
        placement.corner.xyz.y = std::floor(placement.corner.xyz.y) + 1.0;
    }
    return fail("there is no room for it there");
}

Result<Pasted> carry_out(World& world, Placement placement, const Agent& by) {
    if (placement.overlay) UNMOOR_TRY(check_access(world, by, VolumeId::world, placement.overlay->box(), Access::rule));
    for (Placement::Body& body : placement.bodies) {
        body.def.ownership.owner = by.player;
        body.def.pose = pose_in_world(placement, body);
        UNMOOR_TRY(prepare_group(world, body.grid, body.def));
    }
    if (placement.overlay) UNMOOR_TRY(load_terrain(world, placement.overlay->box().grown(1)));
    Pasted pasted;
    if (const Result<> added = add_bodies(world, placement, pasted.groups); !added) {
        remove_pasted_groups(world, pasted);
        return added.error();
    }
    std::vector<std::pair<VolumeId, Cell>> with_data;
    for (const VolumeId id : pasted.groups) {
        const Grid& grid = world.groups.at(id).grid;
        for (const Cell cell : grid.cells_with_data(grid.bounds())) with_data.emplace_back(id, cell);
    }
    if (std::optional<Overlay>& overlay = placement.overlay) {
        for (const Cell cell : overlay->layer->data | std::views::keys) {
            with_data.emplace_back(VolumeId::world, cell + (overlay->corner - Cell{}));
        }
        pasted.overlay = Overlay{overlay->layer, overlay->corner, share_terrain(world, overlay->box())};
        apply_overlay(world, *std::move(overlay));
    }
    for (const VolumeId id : pasted.groups) start_cooking(world, id, world.groups.at(id).grid.bounds());
    realise_device_plans(world, with_data, by);
    return pasted;
}

Overlay plan_restoring(const Pasted& pasted) {
    const Layer& laid = *pasted.overlay->layer;
    Layer before = copy_layer(*pasted.overlay->basis, pasted.overlay->box(), true);
    for (size_t at = 0; at < laid.states.size(); ++at) {
        if (laid.states[at] == Layer::left_alone) before.states[at] = Layer::left_alone;
    }
    before.is_natural.reserve(before.states.size());
    for (const Cell cell : pasted.overlay->box()) before.is_natural.push_back(!pasted.overlay->basis->is_built(cell));
    std::erase_if(before.data, [&](const auto& entry) { return before.block(entry.first) == StateId::air; });
    return {std::make_shared<const Layer>(std::move(before)), pasted.overlay->corner};
}

void remove_pasted_groups(World& world, const Pasted& pasted) {
    std::set<VolumeId> family(pasted.groups.begin(), pasted.groups.end());
    // A piece is younger than its parent, and so comes after it.
    for_each_group(world, [&](const GroupSummary& group) {
        if (family.contains(group.parent)) family.insert(group.id);
    });
    for (const VolumeId id : family) {
        const Result<Group*> loaded = load_group(world, id);
        if (!loaded) log::error("{}", loaded.error().message);
        if (loaded && *loaded) remove_group(world, id);
    }
}

}  // namespace unmoor
