#include "client/effects.hpp"

#include "client/drops.hpp"
#include "client/dust.hpp"
#include "client/smoke.hpp"

namespace unmoor {
namespace {

constexpr size_t max_pending = 512;
constexpr size_t max_sounds = 64;
constexpr size_t max_bolts = 16;
constexpr float max_fireball = 16.0F;
constexpr int ticks_per_stroke = 5;
constexpr float stroke_loudness = 0.15F;
constexpr u8 stroke_dust = 4;
/// No patch is wider (m) than the longest group.
constexpr float max_patch = 2048.0F;

bool is_well_formed(const Replica& replica, const Effect& effect) {
    const Sound& sound = effect.sound;
    return raw(sound.what) < Sound::what_count && raw(sound.timbre) < timbre_names.size() && sound.loudness >= 0.0F &&
           sound.loudness <= 1.0F && sound.size > 0.0F && raw(effect.block) < replica.content().state_count() &&
           raw(effect.fluid) < replica.content().fluid_count() && replica.find_volume(effect.frame) &&
           is_in_range(effect.at.xyz) && glm::length(effect.normal) < 1.01F &&
           effect.outline.size() <= Effect::max_outline && effect.visual <= EffectVisual::bolt &&
           std::ranges::all_of(effect.outline, [](glm::vec3 corner) { return glm::length(corner) <= max_patch; });
}

}  // namespace

Result<> EffectPlayer::handle_message(const Replica& replica, const protocol::Effects& message) {
    if (message.effects.size() > protocol::Effects::max_count) return fail("the server sent too many effects");
    for (const Effect& effect : message.effects) {
        if (!is_well_formed(replica, effect)) return fail("the server sent a malformed effect");
        const Pose& pose = replica.find_volume(effect.frame)->pose();
        if (effect.sound.what != Sound::What::thud && effect.sound.what != Sound::What::splash) {
            play(replica, effect, pose);
            continue;
        }
        pending_.push_back({message.tick, effect, pose});
        if (pending_.size() > max_pending) pending_.pop_front();
    }
    return {};
}

void EffectPlayer::tick(const Replica& replica, const std::optional<RayHit>& digging) {
    // The impact happened at some time during the tick before the one that it is dated.
    for (; !pending_.empty() && static_cast<double>(pending_.front().tick) <= replica.pose_tick() + 0.5;
         pending_.pop_front()) {
        play(replica, pending_.front().effect, pending_.front().pose);
    }
    ticks_dug_ = digging ? ticks_dug_ + 1 : 0;
    if (digging && ticks_dug_ % ticks_per_stroke == 1) {
        const Volume& volume = *replica.find_volume(digging->volume);
        const StateId block = volume.block(digging->cell);
        play(replica,
             {.sound = {Sound::What::hit, timbre_of(*replica.content()[block].type), stroke_loudness},
              .dust = stroke_dust,
              .block = block,
              .frame = digging->volume,
              .at = digging->point,
              .normal = offset_of(digging->face)},
             volume.pose());
    }
    particles_.tick(replica);
    std::erase_if(bolts_, [](Bolt& bolt) { return ++bolt.age >= Bolt::life; });
}

void EffectPlayer::add_drifting_particle(const Replica& replica, const FluidEffect& effect, WorldPos eye,
                                         const std::function<bool(WorldPos)>& is_wet) {
    if (effect.particles.system == FluidParticles::System::none) return;
    const Particle mote = make_drifting_particle(replica.content(), effect, random_);
    // It must not rise out of the fluid while it lasts.
    const WorldPos place = eye + Vec3(mote.offset);
    if (is_wet(place) && is_wet(place + Vec3(0.0, 1.5, 0.0))) {
        particles_.add({VolumeId::world, GridPos(eye.xyz), {}, {mote}});
    }
}

void EffectPlayer::play(const Replica& replica, const Effect& effect, const Pose& last_pose) {
    const Volume* frame = replica.find_volume(effect.frame);
    const Pose& pose = frame ? frame->pose() : last_pose;
    const Content& content = replica.content();
    const Sound& heard = effect.sound;
    particles_.add({effect.frame, effect.at, pose,
                    effect.fluid == FluidId::none ? make_dust(content, effect, random_)
                                                  : make_splash(content, content[effect.fluid].particles, effect.dust,
                                                                heard.loudness, heard.size, random_)});
    const WorldPos at = pose.to_world(effect.at);
    if (effect.visual == EffectVisual::smoke) emit(at, make_puff(random_));
    if (effect.visual == EffectVisual::blast) {
        emit(at, make_fireball(content, std::min(heard.size, max_fireball), random_));
    }
    if (effect.visual == EffectVisual::bolt && bolts_.size() < max_bolts) {
        bolts_.push_back({at, random_.next()});
        emit(at, make_fireball(content, 0.4F, random_));
    }
    sound(heard, at, effect.block);
}

void EffectPlayer::sound(const Sound& heard, WorldPos at, StateId block) {
    if (heard.loudness > 0.0F) sounds_.push_back({heard, at, block});
    if (sounds_.size() > max_sounds) sounds_.pop_front();
}

}  // namespace unmoor
