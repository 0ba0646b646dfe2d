#include "systems/guns/shots.hpp"

#include <numbers>

#include "motion/fluid_sample.hpp"
#include "motion/trajectory.hpp"
#include "systems/blasts/explosion.hpp"
#include "systems/guns/piercing.hpp"
#include "systems/projectiles/projectiles.hpp"
#include "world/actor_motion.hpp"
#include "world/actors.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/harm.hpp"

namespace unmoor {
namespace {

/// Metres and m/s.
struct GunShotRules {
    /// In the whole world, and of one player, who then cannot keep the guns of others from firing.
    size_t most_in_flight = 1024;
    size_t most_of_player = 512;
    /// The blocks that one shot may meet in a tick.
    int most_hits = 12;
    /// After a hit, or in a fluid, a slower one is spent.
    double least_speed = 12.0;
    /// The share of its speed that a fluid leaves it after a tick.
    double glide_in_fluid = 0.75;
    /// It hurts nobody this near to where it started, which is where the gun's crew stands.
    double crew_clearance = 1.5;
    double body_margin = 0.25;
    /// How far from the surface that it has struck a shell bursts, and a ricochet goes on.
    double stand_off = 0.2;
};
constexpr GunShotRules gun_shot_rules;
constexpr std::string_view gun_shot_driver = "gun_shot";

struct GunShot {
    /// The entity that shows it.
    ActorId entity{};
    /// The name of its item.
    std::string round;
    WorldPos at;
    Vec3 velocity{0.0};
    /// Its agent.
    std::string player;
    bool is_creature = false;
    i32 age = 0;
    bool is_wet = false;
    /// A shell that has struck, and waits for its turn among the blasts.
    bool has_struck = false;

    Agent agent() const { return {player, is_creature}; }
    UNMOOR_FIELDS(entity, round, at, velocity, player, is_creature, age, is_wet, has_struck)
};

/// A component of the world.
struct GunShots {
    static constexpr std::string_view component_name = "gun_shots";

    /// In order of entity.
    std::vector<GunShot> all;

    bool is_plausible() const {
        return std::ranges::is_sorted(all, {}, &GunShot::entity) && std::ranges::all_of(all, [](const GunShot& shot) {
                   return is_in_range(shot.at.xyz) && glm::length(shot.velocity) <= 2.0 * max_entity_speed;
               });
    }
    UNMOOR_TAGGED(1, all)
};

/// What the shots of one agent do to one body in a tick. It is dealt as one blow, since a body that is hurt is immune
/// for a moment.
struct GunWound {
    ActorId victim{};
    Agent by;
    double points = 0.0;
    ActorId first_shot{};
    Vec3 velocity{0.0};
};

/// One tick of one shot.
class GunShotFlight {
public:
    GunShotFlight(World& world, GunShot& shot, const Ammunition& round, std::vector<GunWound>& wounds)
        : world_(world), shot_(shot), round_(round), wounds_(wounds) {}

    /// False once it is spent.
    bool run() {
        const Vec3 half_fall(0.0, -world_.gravity() * tick_seconds / 2.0, 0.0);
        const WorldPos start = shot_.at;
        shot_.velocity += half_fall;
        for (int hits = 0; passed_ < 1.0; ++hits) {
            if (hits == gun_shot_rules.most_hits || !fly_to_next_hit()) return false;
        }
        shot_.velocity = glm::clamp(shot_.velocity + half_fall, -max_entity_speed, max_entity_speed);
        return wade(start);
    }

private:
    struct Meeting {
        RayHit hit;
        /// Of the shot against the block, in the block's grid.
        Vec3 velocity;
        /// Of the rest of the tick.
        double share;
    };

    std::optional<Meeting> first_block(Vec3 by) const {
        const WorldBounds swept = WorldBounds{shot_.at, shot_.at}.swept(by);
        // Where terrain never leaves memory, none is loaded ahead of players either.
        if (const CellBox box = cells_of(swept).clipped(world_limits); !world_.options.unload && !box.empty()) {
            std::ignore = readable(world_, VolumeId::world, box);
        }
        std::optional<Meeting> first;
        for (const NamedVolume& named : volumes_near(world_, swept.grown(world_.longest_stride + 0.5))) {
            const Group* group = std::as_const(world_).find_group(named.id);
            const Pose& now = named.volume->pose();
            const Pose& before = group ? earlier_pose(world_, *group) : now;
            const GridPos from(glm::mix(before.to_grid(shot_.at).xyz, now.to_grid(shot_.at).xyz, passed_));
            const Vec3 way = now.to_grid(shot_.at + by) - from;
            const double length = glm::length(way);
            if (length < 1e-9) continue;
            const double reach = length * (first ? first->share : 1.0);
            if (const auto hit = cast_in(named, from, way / length, reach, &Geometry::collision)) {
                first = Meeting{*hit, way / ((1.0 - passed_) * tick_seconds), hit->distance / length};
            }
        }
        return first;
    }

    /// False if a body has stopped it. A single ball goes on through all of them.
    bool wound_bodies(Vec3 by) {
        const double reach = glm::length(by);
        if (reach < 1e-9) return true;
        std::vector<std::pair<double, ActorId>> struck;
        const WorldBounds swept = WorldBounds{shot_.at, shot_.at}.swept(by).grown(gun_shot_rules.body_margin);
        for (const Actor* body : living_near(world_, swept)) {
            const std::optional<double> distance =
                distance_into(bounds_of(world_, *body).grown(gun_shot_rules.body_margin), shot_.at, by / reach);
            const double clearance = shot_.age == 1 && passed_ == 0.0 ? gun_shot_rules.crew_clearance : 0.0;
            if (distance && *distance >= clearance && *distance <= reach) {
                struck.emplace_back(*distance, body->record.id);
            }
        }
        std::ranges::sort(struck);
        for (const auto& [distance, victim] : struck) {
            const auto known = std::ranges::find_if(wounds_, [&, id = victim](const GunWound& wound) {
                return wound.victim == id && wound.by.player == shot_.player;
            });
            GunWound& wound =
                known != wounds_.end()
                    ? *known
                    : wounds_.emplace_back(GunWound{victim, shot_.agent(), 0.0, shot_.entity, shot_.velocity});
            wound.points += round_.damage * std::min(1.0, glm::length(shot_.velocity) / round_.speed);
            if (round_.pellets == 1 && round_.burst == 0.0) continue;
            shot_.at = shot_.at + by * (distance / reach);
            shot_.has_struck = round_.burst > 0.0;
            return false;
        }
        return true;
    }

    bool fly_to_next_hit() {
        const Vec3 by = shot_.velocity * ((1.0 - passed_) * tick_seconds);
        const std::optional<Meeting> meeting = first_block(by);
        const double share = meeting ? meeting->share : 1.0;
        if (!wound_bodies(by * share)) return false;
        shot_.at = shot_.at + by * share;
        passed_ = meeting ? std::lerp(passed_, 1.0, share) : 1.0;
        return !meeting || strike(*meeting);
    }

    bool strike(const Meeting& meeting) {
        const RayHit& hit = meeting.hit;
        Site block(world_, hit.volume, hit.cell, shot_.agent());
        const Pose pose = block.find_volume()->pose();
        const WorldPos point = pose.to_world(hit.point);
        const Vec3 stand_off = pose.rotation * Vec3(offset_of(hit.face)) * gun_shot_rules.stand_off;
        if (const Actor* entity = std::as_const(world_.entities).get(shot_.entity)) {
            world_.emit(ProjectileHit{
                .projectile = *entity, .at = point, .volume = hit.volume, .cell = hit.cell, .face = hit.face});
        }
        if (round_.burst > 0.0 && !is_fabric(block.type())) {
            shot_.at = point + stand_off;
            shot_.has_struck = true;
            return false;
        }
        const Piercing outcome = pierce_block(block, hit, meeting.velocity, round_);
        shot_.velocity += pose.rotation * (outcome.velocity - meeting.velocity);
        if (outcome.has_glanced) shot_.at = shot_.at + stand_off;
        return glm::length(outcome.velocity) >= gun_shot_rules.least_speed;
    }

    /// False once a fluid has stopped it.
    bool wade(WorldPos start) {
        const bool is_wet = sample_fluid_at(volumes_near(world_, {shot_.at, shot_.at}), shot_.at).fluid != nullptr;
        const FluidId fluid = world_.terrain.fluid(cell_of(shot_.at)).id();
        if (!std::exchange(shot_.is_wet, is_wet) && is_wet && fluid != FluidId::none) {
            const WorldPos entry = fluid_entry(world_.terrain, start, shot_.at);
            const double force = round_.pellets == 1 ? 1.0 : 0.2;
            world_.emit(EffectMade{
                splash_effect(*world_.content, fluid, VolumeId::world, GridPos(entry.xyz), force, 2.0 * force), entry});
        }
        if (is_wet) shot_.velocity *= gun_shot_rules.glide_in_fluid;
        return !is_wet || glm::length(shot_.velocity) >= gun_shot_rules.least_speed;
    }

    World& world_;
    GunShot& shot_;
    const Ammunition& round_;
    std::vector<GunWound>& wounds_;
    /// The share of the tick that it has flown.
    double passed_ = 0.0;
};

/// False once it is spent.
bool advance_gun_shot(World& world, GunShot& shot, std::vector<GunWound>& wounds) {
    const Content& content = *world.content;
    const std::optional<Ammunition> round =
        ammunition_of(content[content.find_item(shot.round).value_or(ItemId::none)]);
    if (!round || shot.age >= longest_flight_ticks) return false;
    ++shot.age;
    if (!shot.has_struck && GunShotFlight(world, shot, *round, wounds).run()) return is_in_range(shot.at.xyz);
    if (!shot.has_struck) return false;
    std::vector<Blast>& blasts = world.get<PendingBlasts>().all;
    if (blasts.size() >= blast_rules.per_tick) return true;
    blasts.push_back({shot.at, round->burst, false, shot.is_creature ? "cannon" : "", shot.player});
    return false;
}

void deal_gun_wound(World& world, const GunWound& wound) {
    Actor* victim = world.find_actor(wound.victim);
    if (!victim) return;
    const WorldPos middle = bounds_of(world, *victim).center();
    const std::string by = wound.by.is_creature || wound.by.player.empty() ? "a cannon" : wound.by.player;
    const bool has_hurt = hurt(world, *victim, {std::round(wound.points), HarmKind::shot, by, wound.by});
    if (const Actor* entity = std::as_const(world.entities).get(wound.first_shot)) {
        world.emit(ProjectileHit{*entity, middle, victim, has_hurt});
    }
    if (has_hurt) knock_away(world, *victim, knockback(middle - wound.velocity, middle));
}

void advance_gun_shots(World& world) {
    if (world.get<GunShots>().all.empty()) return;
    std::vector<GunShot> flying;
    std::vector<ActorId> spent;
    std::vector<GunWound> wounds;
    for (GunShot& shot : std::exchange(world.get<GunShots>().all, {})) {
        if (!advance_gun_shot(world, shot, wounds)) {
            spent.push_back(shot.entity);
            continue;
        }
        if (Actor* entity = world.entities.get(shot.entity)) {
            set_footing(world, *entity, {VolumeId::world, GridPos(shot.at.xyz)});
            entity->record.velocity = glm::clamp(shot.velocity, -max_entity_speed / 2.0, max_entity_speed / 2.0);
            entity_changed(*entity);
        }
        flying.push_back(std::move(shot));
    }
    std::vector<GunShot>& all = world.get<GunShots>().all;
    all.insert(all.begin(), flying.begin(), flying.end());
    for (const GunWound& wound : wounds) deal_gun_wound(world, wound);
    for (const ActorId id : spent) {
        if (world.entities.get(id)) remove_entity(world, id);
    }
}

/// A direction within so many degrees of `way`, which is not upright.
Vec3 scattered_way(Vec3 way, double degrees, Random& random) {
    const Look look = Look::along(way);
    const Vec3 off = Look{look.yaw, look.pitch + glm::radians(degrees) * std::sqrt(random.unit())}.direction();
    return glm::angleAxis(2.0 * std::numbers::pi * random.unit(), way) * off;
}

}  // namespace

Result<Vec3> launch_round(Site& gun, ItemId round, WorldPos from, Vec3 velocity) {
    World& world = gun.world;
    const ItemType& item = gun.content()[round];
    const Ammunition figures = ammunition_of(item).value_or(Ammunition());
    const std::optional<EntityKind> kind = gun.content().find_entity_kind(item.name);
    if (!kind || gun.content()[*kind].role != EntityRole::projectile) {
        return fail("There is no projectile called {}", item.name);
    }
    std::vector<GunShot>& all = world.get<GunShots>().all;
    const auto pellets = static_cast<size_t>(figures.pellets);
    const auto own = static_cast<size_t>(std::ranges::count(all, gun.by.player, &GunShot::player));
    if (all.size() + pellets > gun_shot_rules.most_in_flight ||
        (!gun.by.player.empty() && own + pellets > gun_shot_rules.most_of_player)) {
        return fail("There are too many shots in the air");
    }
    const Group* deck = std::as_const(world).find_group(gun.volume);
    const Vec3 carried = deck ? deck->velocity_at(from) : Vec3(0.0);
    const double speed = glm::length(velocity);
    for (int pellet = 0; pellet < figures.pellets; ++pellet) {
        const Vec3 way = scattered_way(velocity / speed, figures.spread, gun.random());
        ActorRecord& record = spawn_entity(world, *kind, {VolumeId::world, GridPos(from.xyz)}).record;
        record.driver = gun_shot_driver;
        record.heading = way;
        if (!gun.by.is_creature) record.owner = gun.by.player;
        all.push_back({record.id, item.name, from, way * speed + carried, gun.by.player, gun.by.is_creature});
    }
    return velocity * (figures.mass * figures.pellets);
}

void install_shots(Registry& registry) {
    registry.add_component<GunShots>();
    // An entity that has left memory with its column may come back after its shot is spent.
    registry.drivers[std::string(gun_shot_driver)] = [](World& world, Actor& entity) {
        return std::ranges::binary_search(world.get<GunShots>().all, entity.record.id, {}, &GunShot::entity);
    };
    registry.every_tick(Phase::after_entities, "advance_gun_shots", advance_gun_shots);
}

}  // namespace unmoor
