#include "systems/creatures/moves.hpp"

#include "systems/actions/hands.hpp"
#include "systems/creatures/errands.hpp"
#include "systems/creatures/fighting.hpp"
#include "systems/creatures/mind.hpp"
#include "systems/creatures/routes.hpp"
#include "systems/creatures/scripted_mind.hpp"
#include "systems/creatures/senses.hpp"
#include "systems/vehicles/autopilot.hpp"
#include "systems/vehicles/seats.hpp"
#include "world/actors.hpp"
#include "world/events.hpp"
#include "world/relocation.hpp"

namespace unmoor {
namespace {

/// Metres and ticks.
struct MoveRules {
    /// It gives up on a victim that is this many times as far off as it sees.
    double pursuit = 2.0;
    /// One that flees makes for a place this far ahead each time.
    double flight_leg = 8.0;
    /// A walker that wanders sets off again with this chance in each tick, so it rests for two seconds or so.
    double restlessness = 0.025;
    /// A block is this much further within reach than a victim, since it is measured to its middle.
    double block_reach = 1.2;
    double item_reach = 0.6;
    u64 instinct_ticks = 20;
    double instinct_range = 12.0;
};
constexpr MoveRules move_rules;

bool is_about_a_block(MoveKind kind) {
    return kind == MoveKind::use || kind == MoveKind::dig || kind == MoveKind::take_seat;
}

/// One tick of one move.
class MoveMaker {
public:
    MoveMaker(World& world, Actor& creature)
        : world_(world),
          creature_(creature),
          move_(creature.get<CreatureMove>()),
          order_(move_.order),
          type_((*world.content)[creature.record.kind]),
          body_(bounds_of(world, creature)),
          random_(keyed(~world.random_key(), raw(creature.record.id))) {}

    Vec3 run() {
        if (order_.deadline != 0 && world_.record.tick >= order_.deadline) return end(MoveFailure::timeout);
        if (type_.medium == Medium::water && creature_.grounded && !is_in_water(world_, creature_)) {
            return end(MoveFailure::stranded);
        }
        if (!find_goal()) return end(MoveFailure::lost);
        switch (order_.kind) {
        case MoveKind::go_to: return gap() <= order_.range ? end() : approach();
        case MoveKind::follow: return gap() <= order_.range ? stand_facing() : approach();
        case MoveKind::flee: return flee();
        case MoveKind::wander: return wander();
        case MoveKind::attack: return attack();
        case MoveKind::use:
        case MoveKind::dig:
        case MoveKind::take_seat: return go_to_block();
        case MoveKind::pick_up: return gap() <= move_rules.item_reach ? run_errand() : approach();
        case MoveKind::steer:
        case MoveKind::steer_to: return drive_craft();
        case MoveKind::none: break;
        }
        return Vec3(0.0);
    }

private:
    Vec3 end(MoveFailure failure = MoveFailure::none) {
        end_move(world_, creature_, failure);
        return Vec3(0.0);
    }

    /// False if what the move is about has gone.
    bool find_goal() {
        if (order_.target != ActorId::none) {
            target_ = world_.find_actor(order_.target);
            if (!target_ || (target_->is_player() && !target_->online())) return false;
            goal_ = bounds_of(world_, *target_);
            return target_->record.health.alive() || order_.kind == MoveKind::attack;
        }
        if (is_about_a_block(order_.kind)) {
            const Relocation way = follow(world_, order_.volume, cell_of(order_.place));
            order_.volume = way.to;
            order_.place = center_of(way.apply(cell_of(order_.place)));
        }
        if (!world_.has_volume(order_.volume)) return false;
        const WorldPos place = world_.position_of({order_.volume, order_.place});
        goal_ = {place, place};
        return true;
    }

    double gap() const {
        // A walker has come to a place in the block that it stands on, too.
        const bool looks_down = !target_ && type_.medium == Medium::land;
        return gap_between(looks_down ? body_.swept({0.0, -1.0, 0.0}) : body_, goal_);
    }

    /// Where its feet are to be, to have got to a box.
    WorldPos feet_for(const WorldBounds& box) const {
        return box.center() - Vec3(0.0, type_.medium == Medium::land ? box.half_size().y : type_.height / 2.0, 0.0);
    }

    Vec3 approach(double near_enough = 0.0) {
        const std::optional<Vec3> way = travel(world_, creature_, feet_for(goal_), order_.pace, near_enough);
        return way ? *way : end(MoveFailure::unreachable);
    }

    Vec3 stand_facing() {
        face_toward(world_, creature_, goal_.center());
        move_.route.stuck = 0;
        return Vec3(0.0);
    }

    Vec3 random_offset(double range) {
        const Vec3 offset{random_.within(-1, 1), random_.within(-1, 1), random_.within(-1, 1)};
        return offset * Vec3(range, type_.medium == Medium::land ? 0.0 : range / 3.0, range);
    }

    Vec3 flee() {
        if (gap() >= order_.range) return end();
        if (!has_route(creature_)) {
            const Vec3 away = (body_.center() - goal_.center()) * Vec3(1, 0, 1) + random_offset(0.1);
            const Vec3 leg = away * (move_rules.flight_leg / std::max(glm::length(away), 1e-3));
            roam_toward(world_, creature_, feet_for(body_) + leg + random_offset(move_rules.flight_leg / 2.0));
        }
        return follow_route(world_, creature_, order_.pace);
    }

    Vec3 wander() {
        if (!has_route(creature_) && (type_.medium != Medium::land || random_.chance(move_rules.restlessness))) {
            roam_toward(world_, creature_, goal_.min + random_offset(order_.range));
        }
        return follow_route(world_, creature_, order_.pace);
    }

    Vec3 attack() {
        if (!target_) return end(MoveFailure::lost);
        if (!target_->record.health.alive()) return end();
        const double distance = gap();
        if (distance > move_rules.pursuit * type_.sight) return end(MoveFailure::lost);
        const bool is_lit = type_.charge && creature_.get<Mind>().fuse > 0;
        const double reach = type_.shoots ? mind_rules.shot_reach : is_lit ? mind_rules.fuse_escape : type_.reach;
        const bool is_in_range = distance <= reach && can_see(world_, creature_, *target_);
        if (type_.charge) burn_fuse(world_, creature_, is_in_range);
        if (!is_in_range) return approach();
        stand_facing();
        if (move_.strike_in > 0 || type_.charge) return Vec3(0.0);
        move_.strike_in = type_.shoots ? mind_rules.shot_ticks : mind_rules.strike_ticks;
        if (type_.shoots) {
            shoot_at(world_, creature_, *type_.shoots, *target_, random_);
        } else {
            strike_at(world_, creature_, *target_);
        }
        return Vec3(0.0);
    }

    Vec3 go_to_block() {
        const Volume* volume = world_.find_volume(order_.volume);
        const Cell cell = cell_of(order_.place);
        if (volume && volume->loaded(CellBox::at(cell)) && volume->block(cell) == StateId::air) {
            return end(MoveFailure::lost);
        }
        // One that is seated reaches as far as a player does, so that it need not get up.
        const double reach =
            std::max(type_.reach + move_rules.block_reach, creature_.record.seat ? player_rules.reach : 0.0);
        const bool is_near = volume && body_.distance_to(goal_.min) <= reach;
        return is_near && click_on(world_, creature_, order_.volume, cell) ? run_errand() : approach(1.0);
    }

    Vec3 run_errand() {
        world_.get<Errands>().due.push_back(creature_.record.id);
        return stand_facing();
    }

    Vec3 drive_craft() {
        const Group* craft = std::as_const(world_).find_group(creature_.record.footing.frame);
        if (!craft || !craft->find<Craft>() || !creature_.seating.value_or(Seating()).drives) {
            return end(MoveFailure::refused);
        }
        if (order_.kind == MoveKind::steer_to) {
            if (glm::length((goal_.center() - craft->center()) * Vec3(1, 0, 1)) <= order_.range) return end();
            order_.keys = orders_toward(world_, *craft, *craft->find<Craft>(), goal_.center(), order_.pace);
        }
        steer(world_, creature_, order_.keys);
        return Vec3(0.0);
    }

    World& world_;
    Actor& creature_;
    CreatureMove& move_;
    MoveOrder& order_;
    const CreatureType& type_;
    WorldBounds body_;
    Random random_;
    Actor* target_ = nullptr;
    /// The target's box, or the place.
    WorldBounds goal_;
};

MoveOrder wandering_from(const Footing& footing) {
    return {.kind = MoveKind::wander,
            .volume = footing.frame,
            .place = footing.feet,
            .pace = mind_rules.stroll,
            .range = move_rules.instinct_range};
}

/// Puts a helmsman who has just been loaded back at the controls, before the craft asks for its orders.
void resume_helmsmen(World& world) {
    std::vector<ActorId> loaded;
    for (const auto& [frame, id] : world.riders) {
        const Actor* rider = std::as_const(world.entities).get(id);
        if (rider && rider->record.seat && !rider->seating && rider->find<CreatureMove>()) loaded.push_back(id);
    }
    for (const ActorId id : loaded) {
        Actor& helmsman = world.entities.at(id);
        if (review_seat(world, helmsman)) steer(world, helmsman, helmsman.get<CreatureMove>().order.keys);
    }
}

}  // namespace

bool CreatureMove::is_plausible() const {
    const auto is_near = [](GridPos place) { return is_in_range(place.xyz); };
    return raw(order.kind) < move_names.size() && is_near(order.place) && order.pace >= 0.0 && order.pace <= 1.0 &&
           order.range >= 0.0 && order.range <= max_move_range && std::ranges::all_of(route.path, is_near) &&
           is_near(route.goal) && is_near(route.mark);
}

void give_move(World& world, Actor& creature, const MoveOrder& order) {
    auto& move = creature.get<CreatureMove>();
    const MoveOrder before = std::exchange(move.order, order);
    if (before.kind == order.kind && before.target == order.target && before.volume == order.volume &&
        before.place == order.place) {
        if (before.deadline != 0 && order.deadline != 0) move.order.deadline = before.deadline;
        return;
    }
    move.route = {};
    creature.erase<Hands>();
    if (auto* mind = creature.find<Mind>()) *mind = {};
    if (order.kind != MoveKind::steer_to) steer(world, creature, order.keys);
}

void end_move(World& world, Actor& creature, MoveFailure failure) {
    const MoveOrder order = creature.get<CreatureMove>().order;
    give_move(world, creature, {});
    const auto what = failure == MoveFailure::none ? MindEvent::What::arrived : MindEvent::What::failed;
    tell_mind(world, creature, {.what = what, .move = order.kind, .failure = failure, .other = order.target});
}

Vec3 make_move(World& world, Actor& creature) {
    auto& move = creature.get<CreatureMove>();
    move.strike_in = std::max(0, move.strike_in - 1);
    move.route.plan_in = std::max(0, move.route.plan_in - 1);
    return move.order.kind == MoveKind::none ? Vec3(0.0) : MoveMaker(world, creature).run();
}

void follow_instinct(World& world, Actor& creature) {
    if ((world.record.tick + raw(creature.record.id)) % move_rules.instinct_ticks != 0) return;
    const CreatureType& type = (*world.content)[creature.record.kind];
    const MoveKind now = creature.get<CreatureMove>().order.kind;
    if (type.hostile() && (now == MoveKind::none || now == MoveKind::wander)) {
        for (const Actor* player : look_around(world, creature, {.players = true})) {
            if (type.medium == Medium::water && !is_in_water(world, *player)) continue;
            give_move(world, creature, {.kind = MoveKind::attack, .target = player->record.id});
            return;
        }
    }
    if (now == MoveKind::none) give_move(world, creature, wandering_from(creature.record.footing));
}

void startle_instinct(World& world, Actor& creature, const Actor* attacker) {
    if (!attacker) return;
    const CreatureType& type = (*world.content)[creature.record.kind];
    give_move(world, creature,
              {.kind = type.hostile() ? MoveKind::attack : MoveKind::flee,
               .target = attacker->record.id,
               .range = type.sight});
}

void install_moves(Registry& registry) {
    registry.add_component<CreatureMove>();
    registry.add_component<MindState>();
    registry.every_tick(Phase::begin, "resume_helmsmen", resume_helmsmen);
    registry.every_tick(Phase::after_entities, "run_errands", run_errands);
    registry.listen<EntityRelocated>([](World&, EntityRelocated& event) {
        auto* move = event.entity.find<CreatureMove>();
        if (!move) return;
        move->route = {};
        if (move->order.kind != MoveKind::wander) return;
        move->order.volume = event.entity.record.footing.frame;
        move->order.place = event.entity.record.footing.feet;
    });
}

}  // namespace unmoor
