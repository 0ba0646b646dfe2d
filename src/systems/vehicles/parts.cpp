#include "systems/vehicles/parts.hpp"

#include "systems/vehicles/craft.hpp"
#include "systems/vehicles/handling.hpp"
#include "systems/vehicles/part_queries.hpp"
#include "systems/vehicles/wired_parts.hpp"
#include "world/edit.hpp"
#include "world/joints.hpp"
#include "world/moments.hpp"

namespace unmoor {
namespace {

/// No wheel's spring is made for less than this share of an even load.
constexpr double least_load_share = 0.15;

std::vector<VehiclePart> parts_in(const Grid& grid, const Brick& brick) {
    const Content& content = grid.content();
    const auto is_part = [](const BlockState& block) { return static_cast<bool>(block.type->vehicle_part); };
    std::vector<VehiclePart> parts;
    if (!may_hold(content, brick.states, is_part)) return parts;
    StateId last = StateId::air;
    Face facing = Face::north;
    brick.live.for_each([&](int spot) {
        const StateId state = brick.block(spot);
        if (!is_part(content[state])) return;
        if (std::exchange(last, state) != state) facing = facing_of(content, state);
        parts.push_back(
            {cell_at(brick.pos, spot), content[state].type->vehicle_part, facing, content[state].type->strength});
    });
    return parts;
}

void sum_up(const World& world, Craft& craft) {
    craft.lists.clear();
    craft.envelope.reset();
    for (const auto& [slot, some] : craft.by_brick) {
        for (const VehiclePart& part : some) {
            const auto list = std::ranges::find(craft.lists, part.kind, &Craft::PartList::kind);
            (list == craft.lists.end() ? craft.lists.emplace_back(part.kind) : *list).parts.push_back(part);
        }
    }
    craft.has_bearing_part = false;
    for (Craft::PartList& list : craft.lists) {
        std::ranges::sort(list.parts, {}, &VehiclePart::cell);
        for (const VehiclePart& part : list.parts) list.sum.add_point(part.strength, center_of(part.cell).xyz);
        craft.has_bearing_part |= bears_vehicle(world, list.kind);
    }
}

auto moving_kinds(const World& world) {
    return world.registry.get<PartRules>().all | std::views::filter(&PartRule::moves) |
           std::views::transform(&PartRule::kind);
}

std::span<const VehiclePart> moving_ones(const Craft& craft, PartKind kind) {
    return craft.of(kind).first(std::min(craft.of(kind).size(), Craft::max_moving));
}

/// The mass of a group with the moving parts that it carries, each where it lies at a travel of 0.
Moments laden_mass(const World& world, const Group& group) {
    const auto axes_of = [](const physics::Anchor& anchor) {
        return Mat3(anchor.axis, anchor.normal, glm::cross(anchor.axis, anchor.normal));
    };
    Moments laden;
    std::vector<std::pair<const Group*, Pose>> parts{{&group, {}}};
    std::set<VolumeId> seen{group.record.id, VolumeId::world};
    for (size_t next = 0; next < parts.size(); ++next) {
        const auto [part, home] = parts[next];
        laden.add_point(part->mass.mass, home.to_world(part->mass.center).xyz);
        for (const JointId id : joints_of(world, part->record.id)) {
            const JointRecord& joint = world.joints.all.at(id).record;
            const auto& [own, base] = joint.ends;
            if (joint.role != JointRole::device || !joint.settings.is_guided || !seen.insert(own.volume).second) {
                continue;
            }
            const Quat turn =
                home.rotation * glm::quat_cast(axes_of(base.anchor) * glm::transpose(axes_of(own.anchor)));
            parts.emplace_back(&world.groups.at(own.volume),
                               Pose{home.to_world(base.anchor.point) - turn * own.anchor.point.xyz, turn});
        }
    }
    return laden;
}

/// The loads are those that a stiff body puts on equal springs, so each spring can be made for its own and it stands
/// level.
physics::WheelSet undercarriage_of(const World& world, const Group& group, const Craft& craft) {
    physics::WheelSet under{Vec3(offset_of(craft.ahead))};
    Moments mounts;
    for (const VehiclePart& wheel : moving_ones(craft, vehicle_part::wheel)) {
        mounts.add_point(1.0, center_of(wheel.cell).xyz * Vec3(1, 0, 1));
    }
    if (mounts.total == 0.0) return under;
    const Moments laden = laden_mass(world, group);
    const Vec3 middle = laden.total == group.mass.mass ? group.mass.center.xyz : laden.center();
    const Vec3 slope = glm::inverse(mounts.spread() + Mat3(0.01)) * (middle * Vec3(1, 0, 1) - mounts.center());
    for (const VehiclePart& wheel : moving_ones(craft, vehicle_part::wheel)) {
        const double share =
            1.0 / mounts.total + glm::dot(slope, center_of(wheel.cell).xyz * Vec3(1, 0, 1) - mounts.center());
        under.wheels.push_back(
            {center_of(wheel.cell), laden.total * std::clamp(share, least_load_share / mounts.total, 1.0)});
    }
    return under;
}

void update_craft(World& world, Group& group, Craft& craft) {
    const PartKind lead = craft.has(vehicle_part::helm) ? vehicle_part::helm : vehicle_part::seat;
    craft.ahead = group.get<Steering>().ahead.value_or(craft.has(lead) ? craft.of(lead).front().facing : Face::north);
    craft.airframe.reset();
    const bool had_wheels = !craft.wheels.wheels.empty();
    craft.wheels = undercarriage_of(world, group, craft);
    if (had_wheels || !craft.wheels.wheels.empty()) world.space.set_wheels(group.body, craft.wheels);
    craft.wheel_orders.clear();
    if (!craft.wheels.wheels.empty()) park_wheels(world, group, craft);
    CellEdits edits;
    for (const PartKind kind : moving_kinds(world)) {
        for (const VehiclePart& part : craft.of(kind)) {
            const bool moves = &part - craft.of(kind).data() < static_cast<ptrdiff_t>(Craft::max_moving);
            const StateId now = group.grid.block(part.cell);
            const StateId next = changed(*world.content, now, "gear", moves ? "mount" : "stowed");
            if (next != now) edits.push_back({part.cell, {next}});
        }
    }
    show_gear(world, group);
    if (craft.by_brick.empty()) group.erase<Craft>();
    const Result<> written = write_edits(world, group.record.id, edits, {});
    UNMOOR_ASSERT(written);
}

i8 in_hundredths(double value) {
    return static_cast<i8>(std::lround(std::clamp(value, -1.0, 1.0) * 100.0));
}

}  // namespace

bool bears_vehicle(const World& world, PartKind kind) {
    return std::ranges::any_of(world.registry.get<PartRules>().all,
                               [&](const PartRule& row) { return row.kind == kind && row.bears_vehicle; });
}

void find_parts(World& world, Group& group, const CellBox& box) {
    bool differs = false;
    for (const u32 slot : group.grid.slots_in(box)) {
        std::vector<VehiclePart> parts = parts_in(group.grid, group.grid.brick(slot));
        if (parts.empty()) {
            differs |= group.find<Craft>() && group.find<Craft>()->by_brick.erase(slot) > 0;
            continue;
        }
        std::vector<VehiclePart>& known = group.get<Craft>().by_brick[slot];
        differs |= known != parts;
        known = std::move(parts);
    }
    if (!group.find<Craft>()) return;
    group.find<Craft>()->airframe.reset();
    if (differs) sum_up(world, *group.find<Craft>());
    if (differs) set_wired_engines_apart(group, *group.find<Craft>());
    if (differs || group.find<Craft>()->has(vehicle_part::wheel)) {
        world.get<ChangedCrafts>().groups.insert(group.record.id);
    }
}

void review_wheel_loads(World& world, VolumeId id) {
    const Group* group = std::as_const(world).find_group(id);
    const Craft* craft = group ? group->find<Craft>() : nullptr;
    if (!craft || craft->wheels.wheels.empty()) return;
    const auto load = &physics::WheelDef::load;
    if (!std::ranges::equal(undercarriage_of(world, *group, *craft).wheels, craft->wheels.wheels, {}, load, load)) {
        world.get<ChangedCrafts>().groups.insert(id);
    }
}

void update_crafts(World& world) {
    if (world.get<ChangedCrafts>().groups.empty()) return;
    for (const VolumeId id : std::set(world.get<ChangedCrafts>().groups)) {
        if (Group* group = world.find_group(id); group && group->find<Craft>()) {
            update_craft(world, *group, *group->find<Craft>());
        }
    }
    world.get<ChangedCrafts>().groups.clear();
}

void stow_gear(Site& site) {
    if (site.volume == VolumeId::world) site.set("gear", "stowed");
}

void show_gear(World& world, Group& group) {
    if (!group.find<Craft>()) return;
    Craft& craft = *group.find<Craft>();
    const std::vector<physics::WheelState> wheels = world.space.wheels(group.body);
    std::vector<GearView> gear;
    for (const PartKind kind : moving_kinds(world)) {
        for (const VehiclePart& part : moving_ones(craft, kind)) {
            GearView& view = gear.emplace_back(part.cell);
            if (const size_t index = gear.size() - 1; kind == vehicle_part::wheel) {
                view.reach = static_cast<u8>(std::clamp(std::lround(wheels[index].reach * 100.0), 1L, 255L));
                view.steer = in_hundredths(craft.wheel_orders[index].steer);
                view.power = in_hundredths(craft.wheel_power);
            } else if (const WiredPart* wired = wired_part_at(group, part.cell)) {
                view.steer = in_hundredths(0.6 * wired->steer.value_or(0.0));
                view.power = in_hundredths(wired->throttle.value_or(0.0));
            } else if (kind == vehicle_part::rudder) {
                view.steer = in_hundredths(0.6 * group.get<Steering>().controls.right);
            } else {
                view.power = in_hundredths(craft.power_share * power_of(group, craft, part));
                world.ask(GearQuery{group, view});
            }
        }
    }
    if (gear == craft.gear) return;
    craft.gear = std::move(gear);
    world.emit(GearChanged{group.record.id});
}

}  // namespace unmoor
