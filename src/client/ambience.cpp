#include "client/effects.hpp"
#include "client/machine_ambience.hpp"
#include "client/smoke.hpp"
#include "model/cover.hpp"

namespace unmoor {

// The sounds and smoke that a client makes up by itself, from the fire, the weather and the movement that it knows of.

namespace {

/// Metres, and chances for each flame in each tick.
struct AmbienceRules {
    double smoke_range = 96.0;
    double wisp = 0.08;
    double plume = 0.16;
    double spark = 0.04;
    /// With more flames than this in range, each gives less smoke.
    double most_flames = 160.0;
    /// The plumes of all flames together come to no more than those of this many.
    double most_plumes = 16.0;
    double crackle_range = 20.0;
    double crackle = 0.05;
    /// Rain is heard from a random place within `rain_range`, on average once in `rain_ticks`.
    int rain_range = 7;
    int rain_ticks = 4;
    double step_range = 16.0;
    float step_loudness = 0.1F;
    /// A moving hull within `creak_range` creaks with the chance `creak` in each tick, plus `creak_per_spin` for each
    /// rad/s that it turns or rolls.
    double creak_range = 20.0;
    int least_hull = 24;
    double creak = 0.008;
    double creak_per_spin = 0.15;
    /// Engines are looked for this often.
    int exhaust_ticks = 3;
};
constexpr AmbienceRules ambience_rules;

}  // namespace

void EffectPlayer::play_ambience(Replica& replica, WorldPos eye) {
    play_fire_ambience(replica, eye);
    creak(replica, eye);
    if (replica.server_tick() % ambience_rules.exhaust_ticks == 0) {
        for (ParticleCloud& cloud : firebox_smoke(replica, eye, ambience_rules.exhaust_ticks, random_)) {
            particles_.add(std::move(cloud));
        }
    }
    for (const auto& [id, remote_player] : replica.remote_players()) {
        if (remote_player.body.strode) play_footstep(replica, remote_player.body.now.footing, 1.0F);
    }
    for (const auto& [id, entity] : replica.entities()) {
        const CreatureType& type = replica.content()[entity.now.kind];
        if (!entity.strode || !type.lives()) continue;
        const WorldPos feet = replica.find_volume(entity.now.footing.frame)->pose().to_world(entity.now.footing.feet);
        if (glm::length(feet - eye) < ambience_rules.step_range) {
            play_footstep(replica, entity.now.footing, static_cast<float>(type.width * type.height));
        }
    }
    if (replica.precipitation() == Precipitation::rain && random_.between(1, ambience_rules.rain_ticks) == 1) {
        play_rain_ambience(replica, eye);
    }
}

void EffectPlayer::play_fire_ambience(Replica& replica, WorldPos eye) {
    const AmbienceRules& rules = ambience_rules;
    std::vector<std::pair<WorldPos, double>> sources;
    for (const auto& [key, cells] : replica.flames()) {
        const Pose& pose = replica.find_volume(key.first)->pose();
        const double smoke = key.first == VolumeId::world ? 1.0 : replica.groups().at(key.first).grid.traits().smoke;
        for (const Cell cell : cells) {
            if (const WorldPos at = pose.to_world(center_of(cell)); glm::length(at - eye) < rules.smoke_range) {
                sources.emplace_back(at, smoke);
            }
        }
    }
    const double share = std::min(1.0, rules.most_flames / static_cast<double>(sources.size() + 1));
    const double plume_share = std::min(1.0, rules.most_plumes / static_cast<double>(sources.size() + 1));
    bool heard = false;
    for (const auto& [at, smoke] : sources) {
        if (random_.chance(rules.wisp * share * smoke)) emit(at, {make_smoke(false, random_)});
        if (random_.chance(rules.plume * plume_share * smoke)) emit(at, {make_smoke(true, random_)});
        if (random_.chance(rules.spark * share)) emit(at, {make_spark(replica.content(), random_)});
        if (!heard && glm::length(at - eye) < rules.crackle_range && random_.chance(rules.crackle * share)) {
            heard = true;
            sound({.what = Sound::What::crackle, .loudness = 0.2F, .size = random_.within(0.7F, 1.5F)}, at);
        }
    }
    for (const auto& [id, entity] : replica.entities()) {
        if (!entity.now.burning && entity.now.kind != EntityKind::tnt) continue;
        const WorldPos top = replica.find_volume(entity.now.footing.frame)->pose().to_world(entity.now.footing.feet) +
                             Vec3(0, replica.content()[entity.now.kind].height, 0);
        emit(top, {make_spark(replica.content(), random_)});
        if (random_.chance(0.3)) emit(top - Vec3(0, 0.4, 0), {make_smoke(false, random_)});
    }
}

void EffectPlayer::play_rain_ambience(const Replica& replica, WorldPos eye) {
    const int range = ambience_rules.rain_range;
    const WorldPos bottom = eye + Vec3{random_.between(-range, range), -range, random_.between(-range, range)};
    const std::vector<NamedVolume> groups =
        replica.groups_in(WorldBounds{bottom, bottom}.swept({0, world_limits.size().y, 0}));
    const std::optional<Cover> cover = cover_over(replica.world(), groups, bottom);
    if (!cover || cover->height > eye.xyz.y + 2 * range) return;
    // On a roof it is duller and fainter.
    const bool overhead = cover->height > eye.xyz.y + 0.5;
    const float loudness = (replica.weather() == Weather::storm ? 0.22F : 0.15F) * (overhead ? 0.6F : 1.0F);
    sound({.what = Sound::What::rain, .loudness = loudness, .size = overhead ? 4.0F : 1.0F},
          {bottom.xyz.x, cover->height, bottom.xyz.z});
}

void EffectPlayer::play_footstep(const Replica& replica, const Footing& footing, float weight) {
    const Volume& volume = *replica.find_volume(footing.frame);
    const WorldPos feet = volume.pose().to_world(footing.feet);
    // At an edge, only a corner of the body has anything under it.
    for (const glm::dvec2 way : {glm::dvec2(0.0), {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
        const WorldPos under = feet + Vec3(0.3 * way.x, -0.05, 0.3 * way.y);
        const StateId state = volume.block(cell_of(volume.pose().to_grid(under)));
        const BlockState& block = replica.content()[state];
        if (!block.collides()) continue;
        return sound({Sound::What::step, timbre_of(*block.type), ambience_rules.step_loudness * std::min(weight, 2.0F)},
                     feet, state);
    }
}

void EffectPlayer::play_swim_stroke(const FluidType& fluid, WorldPos at) {
    sound({Sound::What::splash, timbre_of(fluid), ambience_rules.step_loudness, 0.6F}, at);
}

void EffectPlayer::creak(const Replica& replica, WorldPos eye) {
    const AmbienceRules& rules = ambience_rules;
    for (const auto& [id, group] : replica.groups()) {
        const Grid& grid = group.grid;
        if (grid.block_count() < rules.least_hull || group.earlier == grid.pose() ||
            grid.world_bounds().distance_to(eye) > rules.creak_range) {
            continue;
        }
        const Quat turned = grid.pose().rotation * glm::conjugate(group.earlier.rotation);
        const double spin = 2.0 * glm::length(Vec3(turned.x, turned.y, turned.z)) / tick_seconds;
        if (!random_.chance(rules.creak + rules.creak_per_spin * std::min(spin, 0.3))) continue;

        const GridPos ear = grid.pose().to_grid(eye);
        const std::vector<u32> near = grid.slots_in(cells_of(GridBounds{ear, ear}.grown(rules.creak_range)));
        if (near.empty()) continue;
        const Brick& brick = grid.brick(near[random_.between(0, static_cast<int>(near.size()) - 1)]);
        if (!may_hold(replica.content(), brick.states, [](const BlockState& state) {
                return state.collides() && timbre_of(*state.type) == Timbre::wood;
            })) {
            continue;
        }
        sound({.what = Sound::What::creak, .loudness = 0.25F, .size = random_.within(0.8F, 2.2F)},
              grid.pose().to_world(bounds_of(cells_of(brick.pos)).center()));
    }
}

}  // namespace unmoor
