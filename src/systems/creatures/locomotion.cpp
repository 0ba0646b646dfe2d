#include "systems/creatures/locomotion.hpp"

#include "model/behaviours.hpp"
#include "motion/fluid_sample.hpp"
#include "systems/creatures/senses.hpp"
#include "world/actor_motion.hpp"
#include "world/actors.hpp"
#include "world/sea_query.hpp"
#include "world/terrain_cursor.hpp"

namespace unmoor {
namespace {

/// Metres and seconds.
struct LocomotionRules {
    /// A swimmer or a flier gains its speed in this time.
    double gaining_time = 0.4;
    double least_acceleration = 6.0;
    /// A swimmer keeps its middle this far under the surface.
    double cover = 0.25;
    /// A stranded swimmer flops with this chance in a tick, at this speed.
    double flop_chance = 0.04;
    double flop_speed = 4.0;
    /// A flier that has come down settles at this speed, so that a deck goes on carrying it.
    double settling_speed = 0.5;
    /// A giant steps over a whole block, and others over what a player does.
    double giant_height = 3.0;
    double giant_step = 1.05;
    /// As far as `sense` feels around a body.
    double touch = 0.03;
};
constexpr LocomotionRules locomotion_rules;

WalkRules walk_rules_of(const CreatureType& type) {
    const LocomotionRules& own = locomotion_rules;
    WalkRules rules{.swim_depth = type.height * 0.5};
    if (type.height >= own.giant_height) rules.step_height = own.giant_step;
    if (type.medium == Medium::land) return rules;
    rules.ground_acceleration = std::max(own.least_acceleration, type.speed / own.gaining_time);
    rules.jump_speed = own.flop_speed;
    rules.step_height = 0.0;
    return rules;
}

WalkInput walking_input(Actor& creature, Vec3 way) {
    const double pace = glm::length(way);
    if (pace > 1e-6) creature.record.look = {Look::along(way).yaw, 0.0};
    return {.forward = pace, .jump = creature.swimming || (creature.blocked && pace > 1e-6)};
}

WalkInput swimming_input(const World& world, Actor& creature, const CreatureType& type, Vec3 way) {
    if (!is_in_water(world, creature)) {
        Random random(keyed(world.random_key() + 1, raw(creature.record.id)));
        return {.jump = creature.grounded && random.chance(locomotion_rules.flop_chance)};
    }
    double& rise = creature.record.velocity.y;
    const double ahead = locomotion_rules.cover + std::max(0.0, rise) * tick_seconds;
    if ((way.y > 0.0 || rise > 0.0) &&
        !is_under_fluid(world, bounds_of(world, creature).center() + Vec3(0, ahead, 0))) {
        way.y = std::min(way.y, 0.0);
        rise = std::min(rise, 0.0);
    }
    return {.glide = way * type.speed};
}

WalkInput flying_input(const Actor& creature, const CreatureType& type, Vec3 way) {
    if (creature.swimming) way.y = std::max(way.y, 0.5);
    const bool is_perched = creature.grounded && way == Vec3(0.0);
    return {.glide = is_perched ? Vec3(0.0, -locomotion_rules.settling_speed, 0.0) : way * type.speed};
}

/// Whether a block neither stops nor does anything else to a body.
bool is_inert_block(const BlockState& state) {
    return !state.collides() && state.damage == 0 && !state.type->climbable && state.type->pace >= 1.0F;
}

/// Whether a box of the terrain has only inert blocks, and that fluid in each cell.
bool is_open_water_or_air(TerrainCursor& terrain, const Content& content, const CellBox& box, Fluid fluid) {
    for (const Cell cell : box) {
        const CellValue value = terrain.value(cell);
        if (value.fluid != fluid || (value.state != StateId::air && !is_inert_block(content[value.state]))) {
            return false;
        }
    }
    return true;
}

bool is_firm_floor(TerrainCursor& terrain, const Content& content, const CellBox& box, const WalkRules& rules) {
    for (const Cell cell : box) {
        const BlockState& state = content[terrain.block(cell)];
        if (!state.geometry->collision_is_cube || state.damage > 0 || state.type->friction < rules.firm_friction) {
            return false;
        }
    }
    return true;
}

/// The step of a creature that has nothing around it but a level floor, still water or air. Most steps are such, and
/// this takes a fraction of the time that sweeping its box does. None for any other step.
std::optional<CreatureStep> step_in_the_open(World& world, Actor& creature, const CreatureType& type, Vec3 way,
                                             const WalkInput& input) {
    ActorRecord& record = creature.record;
    const double height = record.footing.feet.xyz.y;
    const bool is_standing =
        creature.grounded && record.velocity.y == 0.0 && std::abs(height - std::round(height)) < 1e-6;
    if (record.footing.frame != VolumeId::world || input.jump || !(input.glide || is_standing)) return std::nullopt;

    const WalkRules rules = walk_rules_of(type);
    const Vec3 lacking = input.glide.value_or(way * type.speed) - record.velocity;
    const double most = rules.ground_acceleration * tick_seconds;
    const Vec3 velocity = record.velocity + lacking * std::min(1.0, most / std::max(glm::length(lacking), 1e-12));
    const Vec3 by = velocity * tick_seconds;
    const WorldBounds swept = bounds_of(world, creature).swept(by).grown(locomotion_rules.touch);
    if (!world.groups.empty() && !world.group_index.near(swept.grown(1.0 + world.longest_stride)).empty()) {
        return std::nullopt;
    }
    if (input.glide && is_sea_rough_near(world, height, type.height)) return std::nullopt;
    const Content& content = *world.content;
    const Fluid fluid = input.glide && type.medium == Medium::water ? content.sea() : Fluid();
    TerrainCursor terrain(world.terrain);
    // A fence reaches half way into the cell above its own.
    CellBox cells = cells_of(input.glide ? swept.swept({0.0, -0.5, 0.0}) : swept);
    if (!input.glide) {
        if (!is_firm_floor(terrain, content, {cells.min, {cells.max.x, cells.min.y, cells.max.z}}, rules)) {
            return std::nullopt;
        }
        ++cells.min.y;
    }
    if (!is_open_water_or_air(terrain, content, cells, fluid)) return std::nullopt;
    if (fluid && world.terrain.river(cell_of(record.footing.feet)) != Vec3(0.0)) return std::nullopt;

    record.velocity = velocity;
    creature.grounded = !input.glide;
    creature.blocked = false;
    creature.swimming = static_cast<bool>(fluid);
    if (by != Vec3(0.0)) {
        set_footing(world, creature, {VolumeId::world, record.footing.feet + by});
        entity_changed(creature);
    }
    CreatureStep step{.drop = -by.y, .is_head_in_fluid = static_cast<bool>(fluid)};
    if (fluid) step.contact.soak(content[fluid.id()]);
    return step;
}

}  // namespace

Surroundings surroundings_of_creature(const World& world, const Actor& creature) {
    const CreatureType& type = (*world.content)[creature.record.kind];
    const double reach = std::max(4.0, std::max(type.width, type.height) + 2.0);
    return surroundings_of(world, creature.record.footing,
                           reach + glm::length(creature.record.velocity) * tick_seconds);
}

CreatureStep step_creature(World& world, Actor& creature, const Surroundings& around, const WalkInput& input) {
    const CreatureType& type = (*world.content)[creature.record.kind];
    const double drop = creature.record.seat ? 0.0 : move_entity(world, creature, around, input, walk_rules_of(type));
    const WorldPos head = position_of(world, creature) + Vec3(0, type.height * 0.9, 0);
    return {drop, sense(around.solids, bounds_of(world, creature)),
            with_waves(world, head, sample_fluid_at(around.solids, head)).fluid != nullptr};
}

CreatureStep step_creature_along(World& world, Actor& creature, Vec3 way) {
    ActorRecord& record = creature.record;
    const CreatureType& type = (*world.content)[record.kind];
    if (record.seat) {
        const Volume& deck = *world.find_volume(record.footing.frame);
        const Face facing = facing_of(*world.content, deck.block(*record.seat));
        record.look = {Look::along(deck.pose().rotation * Vec3(offset_of(facing))).yaw, 0.0};
        return step_creature(world, creature, surroundings_of_creature(world, creature), {});
    }
    const WalkInput input = type.medium == Medium::land    ? walking_input(creature, way)
                            : type.medium == Medium::water ? swimming_input(world, creature, type, way)
                                                           : flying_input(creature, type, way);
    const std::optional<CreatureStep> open = step_in_the_open(world, creature, type, way, input);
    const CreatureStep step =
        open ? *open : step_creature(world, creature, surroundings_of_creature(world, creature), input);
    if (type.medium == Medium::land) return step;
    // Slower than this (m/s), its velocity says little about the way that it points.
    constexpr double least_speed = 0.2;
    if (input.glide && way != Vec3(0.0) && glm::length(record.velocity) > least_speed) {
        const Look along = Look::along(record.velocity);
        const bool is_upright = std::hypot(record.velocity.x, record.velocity.z) < least_speed / 2.0;
        record.look = {is_upright ? record.look.yaw : along.yaw, along.pitch};
    } else {
        record.look.pitch *= 0.8;
    }
    return step;
}

}  // namespace unmoor
