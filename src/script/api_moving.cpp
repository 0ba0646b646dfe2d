#include "script/api_moving.hpp"

#include "script/api_rules.hpp"
#include "script/event_tables.hpp"
#include "script/player_self.hpp"
#include "systems/creatures/senses.hpp"
#include "systems/projectiles/projectiles.hpp"
#include "systems/vehicles/craft.hpp"
#include "systems/vehicles/designs.hpp"
#include "systems/vehicles/parts.hpp"
#include "systems/vehicles/seats.hpp"
#include "world/actors.hpp"
#include "world/edit.hpp"
#include "world/group_placing.hpp"
#include "world/islands.hpp"

namespace unmoor::lua {
namespace {

const Handle& handle_of_actor(const Call& call) {
    const void* player = call.arg(1, "self").userdata(player_type);
    return player ? *static_cast<const Handle*>(player) : self_of(call, entity_type);
}

Actor& actor_named_by(World& world, const Handle& handle) {
    Actor* actor = handle.name.front() != 0 ? world.find_player(std::string_view(handle.name.data()))
                                            : must(load_entity(world, static_cast<ActorId>(handle.id)));
    if (!actor) throw ScriptError("the entity is gone");
    return *actor;
}

/// `self` in a method of a group.
struct CraftSelf {
    explicit CraftSelf(const Call& call)
        : stage(self_of(call, group_type).stage),
          world(stage_of(call, self_of(call, group_type)).world()),
          group(must(load_group(world, static_cast<VolumeId>(self_of(call, group_type).id)))) {
        if (!group) throw ScriptError("the group is gone");
    }

    /// The way that it is driven, in its grid.
    Vec3 ahead() const { return offset_of(group->find<Craft>() ? group->find<Craft>()->ahead : Face::north); }

    size_t stage;
    World& world;
    Group* group;
};

/// A scripted client hears at once of what the scene did to its player.
int after_seating(const Call& call, const Actor& actor) {
    return actor.is_player() ? PlayerSelf(call).changed() : 0;
}

int seat_actor(Call& call) {
    const ActorSelf self(call);
    Actor& actor = self.actor.is_player() ? self.actor : self.creature();
    if (!actor.active()) throw ScriptError("only one who is alive and in the world can be seated");
    const VolumeId id = volume_named_by(call.arg(2, "group"), self.stage);
    Site seat(self.world, id, seat_named_by(self.world, id, call.arg(3, "cell")));
    take_seat(seat, actor);
    if (actor.record.seat != seat.cell || actor.record.footing.frame != id) throw ScriptError("that seat is taken");
    if (!actor.is_player()) give_move(self.world, actor, {});
    return after_seating(call, actor);
}

int unseat_actor(Call& call) {
    const ActorSelf self(call);
    if (!self.actor.record.seat) return 0;
    must(load_group(self.world, self.actor.record.footing.frame));
    leave_seat(self.world, self.actor);
    return after_seating(call, self.actor);
}

DriverInput keys_held_by(const World& world, const Actor& actor) {
    const bool is_fresh = world.record.tick <= actor.ordered_at + ticks_per_second;
    return actor.seating && is_fresh ? actor.orders : DriverInput();
}

int actor_keys(Call& call) {
    const ActorSelf self(call);
    return give_keys(call, keys_held_by(self.world, self.actor));
}

int actor_in_water(Call& call) {
    const ActorSelf self(call);
    return call.give(is_in_water(self.world, self.actor));
}

int shoot_for_actor(Call& call) {
    const ActorSelf self(call);
    const Actor& shooter = self.actor.is_player() ? self.actor : self.creature();
    if (!shooter.active()) throw ScriptError("only one who is alive and in the world can shoot");
    const Content& content = *self.world.content;
    const Value name = call.arg(2, "kind");
    const std::optional<EntityKind> kind = content.find_entity_kind(name.string());
    if (!kind || content[*kind].role != EntityRole::projectile) name.reject("the name of a projectile");
    const Value options = call.arg(3, "options").options({"from", "direction", "speed"});
    const WorldPos from(options["from"].vector(eye_of_actor(self.world, shooter).xyz));
    const Vec3 direction = options["direction"].vector(shooter.record.look.direction());
    if (glm::length(direction) < 1e-9) options["direction"].reject("a direction");
    const double speed = options["speed"].given() ? number_within(options["speed"], 0.0, max_entity_speed / 2.0)
                                                  : content[*kind].ballistics.speed;
    must(readable(self.world, VolumeId::world, CellBox::at(cell_of(from)).grown(8)));
    Actor& shot =
        launch_projectile(self.world, *kind, shooter.record.footing.frame, from, glm::normalize(direction) * speed);
    set_shooter(self.world, shot, shooter);
    return give_actor(call, self.stage, &shot);
}

int craft_driver(Call& call) {
    const CraftSelf self(call);
    for (const ActorId id : riders_of(self.world, self.group->record.id)) {
        const Actor& rider = *self.world.find_actor(id);
        if (!rider.active() || !rider.seating.value_or(Seating()).drives) continue;
        give_actor(call, self.stage, &rider);
        return 1 + give_keys(call, keys_held_by(self.world, rider));
    }
    return call.give_nil();
}

int craft_heading(Call& call) {
    const CraftSelf self(call);
    update_crafts(self.world);
    const Vec3 ahead = self.group->record.pose.rotation * self.ahead();
    return call.give(std::fmod(glm::degrees(std::atan2(ahead.x, -ahead.z)) + 360.0, 360.0));
}

int place_craft(Call& call) {
    const CraftSelf self(call);
    const WorldPos center(call.arg(2, "p").vector());
    const Value options = call.arg(3, "options").options({"heading", "rotation", "velocity", "spin"});
    const Value heading = options["heading"];
    const Value rotation = options["rotation"];
    if (heading.given() && rotation.given()) throw ScriptError("give a heading or a rotation, and not both");
    Quat turn = self.group->record.pose.rotation;
    if (heading.given()) {
        update_crafts(self.world);
        const double yaw = -glm::radians(std::fmod(heading.number(), 360.0)) - Look::along(self.ahead()).yaw;
        turn = glm::angleAxis(yaw, Vec3(0, 1, 0));
    } else if (rotation.given()) {
        turn = {rotation.item(4).number(), rotation.item(1).number(), rotation.item(2).number(),
                rotation.item(3).number()};
        if (!(std::abs(glm::length(turn) - 1.0) < 0.5)) rotation.reject("a quaternion {x, y, z, w} of about length 1");
        turn = glm::normalize(turn);
    }
    must(place_group(self.world, self.group->record.id, {center - turn * self.group->mass.center.xyz, turn},
                     velocity_of(options["velocity"], options["spin"]), agent_of(call)));
    return 0;
}

int spawn_vehicle(Call& call) {
    const Handle& handle = self_of(call, world_type);
    const Value facing = call.arg(4, "facing");
    const std::optional<Face> way = face_named(facing.string("north"));
    if (!way || axis_of(*way) == 1) facing.reject("north, east, south or west");
    const std::vector<std::string> names = design_names();
    const std::vector<std::string_view> choices(names.begin(), names.end());
    const std::string_view design = choices[choice_of<size_t>(call.arg(2, "design"), choices)];
    return give_group(call, handle,
                      must(spawn_design(stage_of(call, handle).world(), design, WorldPos(call.arg(3, "p").vector()),
                                        *way, agent_of(call))));
}

int entity_by_id(Call& call) {
    const Handle& handle = self_of(call, world_type);
    const auto id = static_cast<ActorId>(call.arg(2, "id").integer(0, INT64_MAX));
    const World& world = stage_of(call, handle).world();
    if (!world.entities.contains(id) && !world.stored.entities.contains(id)) return call.give_nil();
    return give_handle(call, entity_type, {handle.stage, raw(id)});
}

}  // namespace

ActorSelf::ActorSelf(const Call& call)
    : stage(handle_of_actor(call).stage),
      world(stage_of(call, handle_of_actor(call)).world()),
      actor(actor_named_by(world, handle_of_actor(call))) {}

Actor& ActorSelf::creature() const {
    if (actor.is_player() || role_of(world, actor) != EntityRole::creature) {
        throw ScriptError("only a creature can do that");
    }
    return actor;
}

int give_actor(Call& call, size_t stage, const Actor* actor) {
    if (!actor) return call.give_nil();
    if (actor->is_player()) return give_player(call, *scene_of(call).stages[stage], stage, actor->record.name);
    return give_handle(call, entity_type, {stage, raw(actor->record.id)});
}

int give_keys(Call& call, const DriverInput& keys) {
    call.give_table();
    call.set("throttle", double{keys.forward});
    call.set("steer", double{keys.right});
    call.set("climb", double{keys.up});
    return 1;
}

VolumeId volume_named_by(const Value& value, size_t stage) {
    const auto* group = static_cast<const Handle*>(value.userdata(group_type));
    const auto* handle = group ? group : static_cast<const Handle*>(value.userdata(world_type));
    if (!handle || handle->stage != stage) value.reject("this world, or a group of it");
    return group ? static_cast<VolumeId>(group->id) : VolumeId::world;
}

Cell seat_named_by(World& world, VolumeId id, const Value& cell) {
    if (id == VolumeId::world) throw ScriptError("only the seats of a group can be taken");
    const Group* group = must(load_group(world, id));
    if (!group) throw ScriptError("the group is gone");
    for (const PartKind kind : {vehicle_part::helm, vehicle_part::seat}) {
        for (const VehiclePart& part : group->get<Craft>().of(kind)) {
            if (!cell.given() || cell.cell() == part.cell) return part.cell;
        }
    }
    throw ScriptError(cell.given() ? "there is no seat or helm in that cell" : "the group has no seat or helm");
}

std::span<const Function> rider_methods() {
    static constexpr Function functions[]{{"sit", seat_actor},
                                          {"stand_up", unseat_actor},
                                          {"keys", actor_keys},
                                          {"in_water", actor_in_water},
                                          {"shoot", shoot_for_actor}};
    return functions;
}

std::span<const Function> piloting_methods() {
    static constexpr Function functions[]{{"driver", craft_driver}, {"heading", craft_heading}, {"place", place_craft}};
    return functions;
}

std::span<const Function> moving_world_methods() {
    static constexpr Function functions[]{{"spawn_vehicle", spawn_vehicle}, {"entity", entity_by_id}};
    return functions;
}

}  // namespace unmoor::lua
