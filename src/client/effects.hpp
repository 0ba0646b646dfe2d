#pragma once

#include <functional>

#include "base/random.hpp"
#include "client/particles.hpp"
#include "voxel/raycast.hpp"

namespace unmoor {

struct SoundAt {
    Sound sound;
    WorldPos at;
    /// The block that makes it, if one does.
    StateId block{};
};

/// A lightning bolt that is being drawn.
struct Bolt {
    static constexpr int life = 8;

    WorldPos foot;
    /// The random seed of its shape.
    u64 key = 0;
    int age = 0;
};

/// Turns the server's effects and the player's own digging into particles to draw and sounds to play. The strokes of
/// digging are made here, so other players do not hear them.
class EffectPlayer {
public:
    /// Plays or queues the effects. Fails if the message is malformed.
    Result<> handle_message(const Replica& replica, const protocol::Effects& message);
    /// `digging` is the block that the player is digging, if any.
    void tick(const Replica& replica, const std::optional<RayHit>& digging);
    /// Adds a drifting particle. Call it once in each tick that the eye is in a fluid with that effect.
    void add_drifting_particle(const Replica& replica, const FluidEffect& effect, WorldPos eye,
                               const std::function<bool(WorldPos)>& is_wet);

    /// Adds the smoke and crackle of nearby flames, and the sounds of rain, footsteps and creaking wooden groups. Call
    /// it once in each tick.
    void play_ambience(Replica& replica, WorldPos eye);
    /// Plays a step on the block underfoot. A `weight` of 1 is that of a walking player.
    void play_footstep(const Replica& replica, const Footing& footing, float weight);
    void play_swim_stroke(const FluidType& fluid, WorldPos at);

    void set_wind(glm::vec3 velocity) { particles_.wind = velocity; }
    void add_particles(ParticleCloud cloud) { particles_.add(std::move(cloud)); }

    const std::vector<Bolt>& bolts() const { return bolts_; }
    const Particles& particles() const { return particles_; }
    /// Returns the sounds that have begun since the last call. If nobody calls it, only the latest are kept.
    std::deque<SoundAt> take_sounds() { return std::exchange(sounds_, {}); }

private:
    struct Pending {
        u64 tick = 0;
        Effect effect;
        /// The pose of the effect's frame on arrival, in case that group is gone when the effect plays.
        Pose pose;
    };

    void play(const Replica& replica, const Effect& effect, const Pose& last_pose);
    void emit(WorldPos at, std::vector<Particle> particles) {
        particles_.add({VolumeId::world, GridPos(at.xyz), {}, std::move(particles)});
    }
    void sound(const Sound& heard, WorldPos at, StateId block = StateId::air);
    void play_fire_ambience(Replica& replica, WorldPos eye);
    void play_rain_ambience(const Replica& replica, WorldPos eye);
    void creak(const Replica& replica, WorldPos eye);

    /// Groups are drawn a little in the past, so a thud or a splash waits until its group is seen to land.
    std::deque<Pending> pending_;
    Particles particles_;
    std::vector<Bolt> bolts_;
    std::deque<SoundAt> sounds_;
    int ticks_dug_ = 0;
    Random random_{0};
};

}  // namespace unmoor
