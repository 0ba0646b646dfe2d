#include "systems/creatures/mind.hpp"

#include "base/random.hpp"
#include "motion/path.hpp"
#include "systems/creatures/fighting.hpp"
#include "voxel/raycast.hpp"
#include "world/actors.hpp"
#include "world/groups.hpp"

namespace unmoor {

namespace {

Vec3 level(Vec3 v) {
    return {v.x, 0.0, v.z};
}

/// One tick of one creature's mind.
class Thinker {
public:
    Thinker(World& world, Actor& creature, const Surroundings& around)
        : world_(world),
          creature_(creature),
          mind_(creature.get<Mind>()),
          type_((*world.content)[creature.record.kind]),
          around_(around),
          feet_(position_of(world, creature)),
          random_(keyed(~world.random_key(), raw(creature.record.id))) {}

    WalkInput run() {
        mind_.strike_in = std::max(0, mind_.strike_in - 1);
        mind_.fright = std::max(0, mind_.fright - 1);
        if (mind_.frame != creature_.record.footing.frame) mind_.think_in = 0;
        if (--mind_.think_in <= 0) think();

        Actor* focus = world_.find_player(mind_.focus);
        if (focus && !focus->active()) focus = nullptr;
        WalkInput input = follow_path(focus || mind_.fright > 0 ? 1.0 : mind_rules.stroll);
        creature_.record.look.pitch = 0.0;
        if (focus) attend_to(*focus, input);
        if (type_.charge) tend_fuse(focus, input);
        input.jump |= creature_.swimming;
        return input;
    }

private:
    WorldPos eye() const { return feet_ + Vec3(0, type_.height * 0.85, 0); }

    double give_up_range() const { return type_.sight * mind_rules.give_up; }

    bool sees(const Actor& player) const {
        const Vec3 line = eye_above(position_of(world_, player)) - eye();
        const double length = glm::length(line);
        for (int step = 1; step * 0.25 < length; ++step) {
            const WorldPos point = eye() + line * (step * 0.25 / length);
            const auto blocks = [&](const NamedVolume& each) {
                return is_solid_at(*each.volume, each.volume->pose().to_grid(point));
            };
            if (std::ranges::any_of(around_.volumes, blocks)) return false;
        }
        return true;
    }

    bool cares_for(const Actor& player, double distance) const {
        if (!player.active()) return false;
        if (!type_.hostile()) {
            return distance <= mind_rules.lure &&
                   std::ranges::count(type_.likes, player.record.inventory.held().item) > 0;
        }
        // One that explodes does not swim after a ship, whose crew could do nothing about it.
        const bool is_wet =
            creature_.record.footing.frame == VolumeId::world && world_.terrain.fluid(cell_of(feet_ - Vec3(0, 0.3, 0)));
        if (player.record.mode == GameMode::creative || (type_.charge && is_wet)) return false;
        return player.record.name == mind_.focus ? distance <= give_up_range()
                                                 : distance <= type_.sight && sees(player);
    }

    const Actor* choose_focus() const {
        const Actor* nearest = nullptr;
        double least = std::max(mind_rules.lure, give_up_range());
        for (const Actor& player : world_.online_players()) {
            const double distance = glm::length(position_of(world_, player) - feet_);
            if (distance < least && cares_for(player, distance)) {
                std::tie(nearest, least) = std::pair(&player, distance);
            }
        }
        return nearest;
    }

    void think() {
        const Actor* focus = mind_.fright > 0 ? nullptr : choose_focus();
        mind_.focus = focus ? focus->record.name : "";
        mind_.frame = creature_.record.footing.frame;
        mind_.think_in = random_.between(10, 14);
        const double x = random_.between(-mind_rules.roam, mind_rules.roam);
        const Vec3 astray(x, 0.0, random_.between(-mind_rules.roam, mind_rules.roam));
        if (focus) {
            creature_.record.kept |= !type_.hostile();
            head_for(position_of(world_, *focus), PathRules().max_places);
            // A search that fails is the dearest kind, and would fail again.
            const WorldPos end = mind_.path.empty() ? feet_ : world_.position_of({mind_.frame, mind_.path.front()});
            if (glm::length(end - position_of(world_, *focus)) > 2.5) mind_.think_in = random_.between(30, 60);
        } else if (mind_.fright > 0) {
            const Vec3 away = level(feet_ - mind_.threat);
            head_for(feet_ + astray * 0.5 + away * (mind_rules.roam / std::max(glm::length(away), 0.1)), 80);
        } else if (mind_.path.empty() ? random_.chance(creature_.swimming ? 1.0 : 0.12) : creature_.blocked) {
            head_for(feet_ + astray, 60);
        }
    }

    void head_for(WorldPos goal, int effort) {
        const Volume& volume = *world_.find_volume(mind_.frame);
        std::vector<NamedVolume> near = volumes_near(world_, WorldBounds{feet_, feet_}.swept(goal - feet_).grown(3.0));
        std::erase_if(near, [](const NamedVolume& each) { return !each.volume->stops_entities(); });
        mind_.path = find_path(volume, creature_.record.footing.feet, volume.pose().to_grid(goal),
                               {.height = type_.height,
                                .width = type_.width,
                                .max_places = effort,
                                .others = std::span(near).first(std::min(near.size(), mind_rules.volumes_heeded))});
        std::ranges::reverse(mind_.path);
    }

    WalkInput follow_path(double pace) {
        const Pose& pose = world_.find_volume(mind_.frame)->pose();
        for (; !mind_.path.empty(); mind_.path.pop_back()) {
            const Vec3 to = pose.to_world(mind_.path.back()) - feet_;
            const double distance = glm::length(level(to));
            if (distance > 3.0) break;
            if (distance < 0.3) continue;
            creature_.record.look.yaw = Look::along(to).yaw;
            return {.forward = pace, .jump = creature_.blocked && to.y > -0.3};
        }
        // It has arrived, or has been pushed off its way.
        mind_.path.clear();
        return {};
    }

    void attend_to(Actor& player, WalkInput& input) {
        const WorldPos there = position_of(world_, player);
        const Look toward = Look::along(eye_above(there) - eye());
        // It strikes from its middle, and a giant from as low or as high on its body as a player would.
        const double middle = type_.height / 2.0;
        const double hand =
            std::clamp((there - feet_).y + 1.0, std::min(middle, 1.0), std::max(middle, type_.height - 1.0));
        const double gap = player_bounds(there).distance_to(feet_ + Vec3(0, hand, 0)) - type_.width / 2.0;
        const double near_enough = type_.hostile() ? type_.reach * 0.6 : mind_rules.heel;
        creature_.record.look.pitch = toward.pitch;
        const bool has_a_shot = type_.shoots && gap <= mind_rules.shot_reach && sees(player);
        if (gap < near_enough || has_a_shot || input.forward == 0.0) {
            creature_.record.look.yaw = toward.yaw;
            input = {};
        }
        if (has_a_shot && mind_.strike_in == 0) {
            mind_.strike_in = mind_rules.shot_ticks;
            shoot_at(world_, creature_, *type_.shoots, player, random_);
        }
        if (type_.shoots || type_.charge) return;
        if (type_.hostile() && gap <= type_.reach && mind_.strike_in == 0 && sees(player)) {
            mind_.strike_in = mind_rules.strike_ticks;
            strike_at(world_, creature_, player);
        }
    }

    void tend_fuse(const Actor* focus, WalkInput& input) {
        const double reach = mind_.fuse > 0 ? mind_rules.fuse_escape : mind_rules.fuse_reach;
        const bool burns =
            focus && !creature_.swimming && glm::length(position_of(world_, *focus) - feet_) <= reach && sees(*focus);
        burn_fuse(world_, creature_, burns);
        if (burns) input = {};
    }

    World& world_;
    Actor& creature_;
    Mind& mind_;
    const CreatureType& type_;
    const Surroundings& around_;
    WorldPos feet_;
    Random random_;
};

}  // namespace

WalkInput decide(World& world, Actor& creature, const Surroundings& around) {
    return Thinker(world, creature, around).run();
}

void startle(World& world, Actor& creature, const std::string& by) {
    Mind& mind = creature.get<Mind>();
    const Actor* attacker = world.find_player(by);
    mind.think_in = 0;
    if ((*world.content)[creature.record.kind].hostile()) {
        if (attacker) mind.focus = by;
    } else {
        mind.fright = mind_rules.fright_ticks;
        mind.threat = attacker ? position_of(world, *attacker) : position_of(world, creature);
    }
}

}  // namespace unmoor
