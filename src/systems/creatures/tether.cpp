#include "systems/creatures/tether.hpp"

#include "world/access.hpp"
#include "world/actors.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"
#include "world/pushing.hpp"
#include "world/relocation.hpp"

namespace unmoor {
namespace {

/// Has the rope go with its block. False if that is gone.
bool follow_tied_block(const World& world, Actor& creature, Tether& tether) {
    const bool is_away = tether.volume == VolumeId::world
                             ? !world.terrain.loaded(CellBox::at(tether.cell))
                             : world.has_volume(tether.volume) && !world.find_volume(tether.volume);
    if (is_away) return true;
    if (const Relocation way = follow(world, tether.volume, tether.cell); way.to != tether.volume) {
        tether.volume = way.to;
        tether.cell = way.apply(tether.cell);
        entity_changed(creature);
    }
    const Volume* volume = world.find_volume(tether.volume);
    if (!volume || volume->block(tether.cell) == StateId::air) return false;
    tether.post = volume->pose().to_world(center_of(tether.cell)).xyz;
    return true;
}

/// What somebody keeps is towed only for a player whom they let use it.
bool may_tow(World& world, const Actor& creature, const Tether& tether, Group& group, Vec3 direction) {
    if (group.record.driven || group.record.id == creature.record.footing.frame) return false;
    const Agent by{tether.player.empty() ? creature.record.owner : tether.player, true};
    const Actor* player = std::as_const(world).find_player(by.player);
    if (!player && !keeper_of(world, tether.volume, tether.cell).empty()) return false;
    return may_change(world, by, tether.volume, tether.cell) &&
           !world.emit(PushRequest{player ? *player : creature, group, direction}).is_refused;
}

/// Pulls a group toward the creature, which parts from it `excess` m/s too fast. Returns how much of that it takes up.
double tow_group(World& world, const CreatureType& type, Group& group, WorldPos post, Vec3 direction, double excess) {
    // The level part of the pull acts at the height of the centre of mass, and the rest through that centre. So it
    // turns a craft toward the creature, and does not heel it.
    const Vec3 level(1.0, 0.0, 1.0);
    const Vec3 arm = (post - group.center()) * level;
    const Vec3 twist = glm::cross(arm, direction * level);
    const double give = 1.0 / group.mass.mass + glm::dot(twist, glm::inverse(group.world_inertia()) * twist);
    const double impulse = std::min(excess / (give + 1.0 / mass_of(type)), towing_force_of(type) * tick_seconds);
    apply_impulse(world, group, direction * level * impulse, group.center() + arm);
    apply_impulse(world, group, Vec3(0.0, direction.y * impulse, 0.0), group.center());
    return impulse * give;
}

void reel_tether(Actor& creature, Tether& tether, double apart) {
    if (tether.paid_out == tether.length) return;
    const bool has_stalled = apart > tether.paid_out + tether_rules.reeling_stretch;
    const double taken = has_stalled ? 0.0 : tether_rules.reeling_speed * tick_seconds;
    tether.paid_out = std::max(tether.length, std::min(tether.paid_out, apart) - taken);
    entity_changed(creature);
}

}  // namespace

bool Tether::is_plausible() const {
    return length >= 0.0 && paid_out >= 0.0 && std::max(length, paid_out) <= tether_rules.longest &&
           is_in_range(post) && is_in_range(Vec3(cell - Cell{}));
}

double towing_force_of(const CreatureType& type) {
    return mass_of(type) * std::min(type.speed / tether_rules.pulling_time, tether_rules.most_acceleration);
}

std::optional<TetherView> tether_view_of(const Actor& creature) {
    const auto* tether = creature.find<Tether>();
    if (const auto* line = creature.find<DrawnLine>(); line && !tether) return TetherView{line->end, 0.0F, true};
    if (!tether) return std::nullopt;
    return TetherView{{tether->volume, center_of(tether->cell)}, static_cast<float>(tether->paid_out)};
}

Result<> tie_creature(World& world, Actor& creature, VolumeId volume, Cell cell, std::optional<double> length,
                      const std::string& player) {
    if (world.find_volume(volume)->block(cell) == StateId::air) return fail("there is no block there");
    const WorldPos post = world.position_of({volume, center_of(cell)});
    const double apart = glm::length(bounds_of(world, creature).center() - post);
    if (apart > tether_rules.longest) return fail("it is out of reach");
    const double wanted = length.value_or(std::max(apart, tether_rules.shortest));
    creature.get<Tether>() = {volume, cell, wanted, std::max(wanted, apart), player, post.xyz};
    creature.record.kept = true;
    entity_changed(creature);
    return {};
}

void untie_creature(Actor& creature) {
    creature.erase<Tether>();
    entity_changed(creature);
}

void run_tether(World& world, Actor& creature) {
    auto* tether = creature.find<Tether>();
    if (!tether) return;
    const TetherRules& rules = tether_rules;
    ActorRecord& record = creature.record;
    const bool holds = creature.active() && follow_tied_block(world, creature, *tether);
    const WorldPos post(tether->post);
    const WorldPos middle = bounds_of(world, creature).center();
    const double apart = glm::length(middle - post);
    if (!holds || apart > tether->paid_out + rules.parting_stretch) return untie_creature(creature);
    reel_tether(creature, *tether, apart);
    if (record.seat || apart < 1e-6) return;

    const Vec3 direction = (middle - post) / apart;
    const Group* deck = std::as_const(world).find_group(record.footing.frame);
    const Group* tied = std::as_const(world).find_group(tether->volume);
    const Vec3 parting =
        record.velocity + (deck ? deck->velocity_at(middle) : Vec3(0.0)) - (tied ? tied->velocity_at(post) : Vec3(0.0));
    double excess =
        glm::dot(parting, direction) + std::min((apart - tether->paid_out) / rules.easing_time, rules.easing_speed);
    // A tug of less than this (m/s) would only keep a group awake.
    constexpr double least_tug = 0.02;
    if (excess < least_tug) return;
    if (Group* group = world.find_group(tether->volume);
        group && may_tow(world, creature, *tether, *group, direction)) {
        excess -= tow_group(world, (*world.content)[record.kind], *group, post, direction, excess);
    }
    record.velocity = glm::clamp(record.velocity - direction * excess, -max_entity_speed / 2.0, max_entity_speed / 2.0);
    // More than this (m/s) upward takes it off its feet.
    constexpr double lifting_speed = 2.0;
    if (record.velocity.y > lifting_speed) creature.grounded = false;
}

}  // namespace unmoor
