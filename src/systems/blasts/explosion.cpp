#include "systems/blasts/explosion.hpp"

#include "base/log.hpp"
#include "model/entity_view.hpp"
#include "systems/blasts/charges.hpp"
#include "systems/blasts/cover.hpp"
#include "systems/blasts/rays.hpp"
#include "systems/debris/rubble.hpp"
#include "systems/fire/burning.hpp"
#include "systems/fire/flames.hpp"
#include "systems/fire/state.hpp"
#include "world/access.hpp"
#include "world/actors.hpp"
#include "world/behaviours.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/effects.hpp"
#include "world/groups.hpp"
#include "world/harm.hpp"
#include "world/site.hpp"
#include "world/wear.hpp"

namespace unmoor {
namespace {

/// One blast, from its rays to its fire.
class Explosion {
public:
    Explosion(World& world, const Blast& blast)
        : world_(world),
          blast_(blast),
          by_(blast.agent()),
          range_(WorldBounds{blast.center, blast.center}.grown(2.0 * blast.radius)),
          random_(keyed(keyed(world.random_key(), hash_bytes(0, std::as_bytes(std::span(&blast.center.xyz, 1)))),
                        world.record.last_entity_id + world.record.last_group_id)) {}

    void run() {
        make_effect(world_, blast_.center,
                    {.what = Sound::What::blast, .loudness = 1.0F, .size = static_cast<float>(blast_.radius * 0.75)},
                    EffectVisual::blast);
        // What shields does so before it breaks.
        const std::vector<Cell> reached = cells_reached(world_, blast_, random_);
        throw_entities();
        const std::vector<VolumeId> standing = groups_in_range();
        break_blocks(VolumeId::world, reached);
        for (const VolumeId id : standing) batter(id);
        // Each piece is pushed by its own blocks.
        for (const VolumeId id : groups_in_range()) push(world_.groups.at(id));
        for (Rubble& rubble : debris_) add_rubble(world_, std::move(rubble));
        if (blast_.fiery) set_fire(reached);
    }

private:
    double strength_at(WorldPos point) const {
        return std::max(0.0, 1.0 - glm::length(point - blast_.center) / (2.0 * blast_.radius));
    }

    Vec3 away_to(WorldPos point) const {
        const Vec3 line = point - blast_.center;
        return glm::length(line) < 1e-6 ? Vec3(0, 1, 0) : glm::normalize(line);
    }

    std::vector<VolumeId> groups_in_range() const {
        std::vector<VolumeId> ids;
        for (const NamedVolume& named : volumes_near(world_, range_)) {
            if (const Group* group = world_.find_group(named.id); group && group->kind->explosions_affect) {
                ids.push_back(named.id);
            }
        }
        return ids;
    }

    /// Calls `visit(cell, state, middle, strength)` for the blocks of a group that are in range.
    template <class Visit>
    void for_each_in_range(const Grid& grid, Visit visit) const {
        const GridPos center = grid.pose().to_grid(blast_.center);
        for (const u32 slot : grid.slots_in(cells_of(GridBounds{center, center}.grown(2.0 * blast_.radius)))) {
            const Brick& brick = grid.brick(slot);
            brick.live.for_each([&](int spot) {
                const Cell cell = cell_at(brick.pos, spot);
                const WorldPos middle = grid.pose().to_world(center_of(cell));
                if (const double strength = strength_at(middle); strength > 0.0) {
                    visit(cell, brick.block(spot), middle, strength);
                }
            });
        }
    }

    void throw_entities() {
        for (Actor* near : actors_near(world_, range_)) {
            Actor& entity = *near;
            const EntityRole role = role_of(world_, entity);
            if (role != EntityRole::item && role != EntityRole::tnt) continue;
            const WorldBounds bounds = bounds_of(world_, entity);
            const double strength = strength_at(bounds.center());
            const Footing& footing = entity.record.footing;
            if (strength <= 0.0 || !may_change(world_, by_, footing.frame, cell_of(footing.feet), Access::harm)) {
                continue;
            }
            entity.record.velocity += away_to(bounds.center()) * (blast_rules.body_speed * strength *
                                                                  share_in_sight(world_, bounds, blast_.center));
            entity.record.velocity =
                glm::clamp(entity.record.velocity, -max_entity_speed / 2.0, max_entity_speed / 2.0);
            entity.grounded = false;
            entity_changed(entity);
        }
        for (Actor* victim : living_near(world_, range_)) {
            const WorldBounds bounds = bounds_of(world_, *victim);
            const WorldPos feet = position_of(world_, *victim);
            if (strength_at(feet) <= 0.0) continue;
            const double strength = strength_at(feet) * share_in_sight(world_, bounds, blast_.center);
            hurt(world_, *victim, {blast_damage(blast_.radius, strength), HarmKind::blast, blast_.by, by_});
            if (strength > 0.0) {
                knock_away(
                    world_, *victim,
                    away_to(bounds.center() + Vec3(0, bounds.half_size().y, 0)) * (blast_rules.body_speed * strength));
            }
        }
    }

    void batter(VolumeId id) {
        const Group* group = world_.find_group(id);
        if (!group) return;
        std::vector<Cell> broken;
        std::vector<std::pair<Cell, double>> worn;
        const BlastCover cover(*group, blast_);
        for_each_in_range(group->grid, [&](Cell cell, StateId state, WorldPos /*middle*/, double strength) {
            const double exposure = cover.exposure(cell);
            if (exposure <= 0.0) return;
            const BlockState& block = (*world_.content)[state];
            const double damage = blast_damage(blast_.radius, strength * exposure);
            if (!may_change(world_, by_, id, cell, Access::harm)) return;
            if (random_.chance(group->kind->blast_breaks(block, damage))) {
                broken.push_back(cell);
            } else if (group->kind->bears_load && block.collides()) {
                worn.emplace_back(cell, group->kind->blast_wear(block, damage));
            }
        });
        for (const auto& [cell, wear] : worn) {
            if (wear >= blast_rules.least_wear && add_wear({world_, id, cell}, wear)) broken.push_back(cell);
        }
        break_blocks(id, broken);
    }

    void break_blocks(VolumeId id, std::span<const Cell> cells) {
        std::vector<Cell> broken;
        for (const Cell cell : cells) {
            Site block(world_, id, cell, by_);
            if (block.state() == StateId::air || block.type().digging.hardness < 0.0F ||
                !may_change(world_, by_, id, cell, Access::harm)) {
                continue;
            }
            broken.push_back(cell);
            if (block.type().charge) {
                light_fuse(block, true);
            } else if (!random_.chance(blast_rules.debris_share) || !hurl(block)) {
                drop_block(block, {.drops = random_.chance(1.0 / blast_.radius)});
            }
        }
        clear_cells(world_, id, broken, {by_, Reason::blast});
    }

    /// Whether it is to fly as debris.
    bool hurl(const Site& block) {
        std::optional<Rubble> rubble = make_rubble(block, std::ssize(debris_));
        if (!rubble) return false;
        const WorldPos middle = block.center();
        // What is driven into the ground comes back out of the crater.
        Vec3 direction =
            away_to(middle) + Vec3{random_.within(-1, 1), random_.within(0, 2), random_.within(-1, 1)} * 0.25;
        if (block.volume == VolumeId::world && direction.y < 0.4) direction.y = 0.8 + std::abs(direction.y);
        Velocity& velocity = rubble->def.velocity;
        velocity.linear += glm::normalize(direction) * (blast_rules.debris_speed * std::max(0.4, strength_at(middle)));
        velocity.spin = Vec3{random_.within(-1, 1), random_.within(-1, 1), random_.within(-1, 1)} * 4.0;
        debris_.push_back(*std::move(rubble));
        return true;
    }

    void push(Group& group) {
        Vec3 impulse(0.0);
        Vec3 twist(0.0);
        const WorldPos center = group.center();
        for_each_in_range(group.grid, [&](Cell cell, StateId state, WorldPos middle, double strength) {
            if (group.grid.kind(cell) == CellKind::loose) return;
            if (!may_change(world_, by_, group.record.id, cell, Access::harm)) return;
            const double mass = double{group.grid.traits_of(state).density} *
                                (*world_.content)[state].geometry->volume * group.record.trim.density_scale;
            const Vec3 share = away_to(middle) * (mass * strength * blast_rules.block_speed);
            impulse += share;
            twist += glm::cross(middle - center, share);
        });
        if (group.record.driven || impulse == Vec3(0.0)) return;
        const Velocity& now = group.record.velocity;
        set_velocity(world_, group,
                     {now.linear + impulse / group.mass.mass, now.spin + glm::inverse(group.world_inertia()) * twist});
    }

    void set_fire(std::span<const Cell> reached) {
        for (const Cell cell : reached) {
            const Site spot(world_, VolumeId::world, cell, by_);
            if (random_.chance(blast_rules.lit_share) && (has_hearth(spot) || has_fuel_beside(spot))) kindle(spot);
        }
        for (const VolumeId id : groups_in_range()) {
            const Group* group = world_.find_group(id);
            if (!group) continue;
            const GridPos center = group->record.pose.to_grid(blast_.center);
            std::vector<Cell> lit;
            const BlastCover cover(*group, blast_);
            for_each_in_range(group->grid, [&](Cell cell, StateId /*state*/, WorldPos /*middle*/, double strength) {
                if (strength >= 0.5 && cover.exposure(cell) > 0.0 && random_.chance(blast_rules.lit_share)) {
                    lit.push_back(cell);
                }
            });
            for (const Cell cell : lit) ignite({world_, id, cell, by_}, nearest_face(center - center_of(cell)), true);
        }
    }

    World& world_;
    const Blast& blast_;
    Agent by_;
    WorldBounds range_;
    Random random_;
    std::vector<Rubble> debris_;
};

void set_off_blasts(World& world) {
    if (world.get<PendingBlasts>().all.empty()) return;
    for (const Blast& blast : std::exchange(world.get<PendingBlasts>().all, {})) {
        if (const Result<> done = explode(world, blast); !done) {
            log::warning("a blast failed: {}", done.error().message);
        }
    }
}

}  // namespace

Result<> explode(World& world, const Blast& blast) {
    if (!(blast.radius > 0.0 && blast.radius <= Charge::max_radius)) {
        return fail("a blast's radius is above 0 and at most {}", Charge::max_radius);
    }
    const WorldBounds range = WorldBounds{blast.center, blast.center}.grown(ray_rules.reach(blast.radius));
    UNMOOR_TRY(readable(world, VolumeId::world, cells_of(range).grown(behaviour_reach + 1)));
    Explosion(world, blast).run();
    world.emit(Exploded{blast});
    return {};
}

void install_blasts(Registry& registry) {
    registry.drivers["tnt"] = tick_fuse;
    registry.every_tick(Phase::after_entities, "set_off_blasts", set_off_blasts);
    registry.listen<ChargeLit>([](World&, ChargeLit& event) { light_fuse(event.block); });
}

}  // namespace unmoor
