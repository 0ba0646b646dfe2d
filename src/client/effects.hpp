#pragma once

#include <functional>

#include "base/random.hpp"
#include "client/particles.hpp"
#include "voxel/raycast.hpp"

namespace unmoor {

struct SoundAt {
    Sound sound;
    WorldPos at;
};

/// Lightning that can be seen.
struct Bolt {
    static constexpr int life = 8;

    WorldPos foot;
    /// Gives it its shape.
    u64 key = 0;
    int age = 0;
};

/// Turns the server's effects and the player's own digging into particles to draw and sounds to play.
class EffectPlayer {
public:
    /// Fails on a message that no sound server sends.
    Result<> take_in(const Replica& replica, const protocol::Effects& message);
    /// `digging` is where the player is at work on a block, if anywhere.
    void tick(const Replica& replica, const std::optional<RayHit>& digging);
    /// Once in each tick that the eye is in a fluid with that effect.
    void drift(const Replica& replica, const FluidEffect& effect, WorldPos eye,
               const std::function<bool(WorldPos)>& is_wet);

    /// Once in each tick: the smoke and the crackle of what burns near the eye, and the sounds of rain, of
    /// creatures' steps and of working hulls.
    void fill_air(Replica& replica, WorldPos eye);
    /// A step on whatever is underfoot. A `weight` of 1 is the player's, walking.
    void tread(const Replica& replica, const Footing& footing, float weight);
    void paddle(const FluidType& fluid, WorldPos at);

    const std::vector<Bolt>& bolts() const { return bolts_; }
    const Particles& particles() const { return particles_; }
    /// Those that have begun since the last call. If nobody asks, only the latest are kept.
    std::deque<SoundAt> take_sounds() { return std::exchange(sounds_, {}); }

private:
    struct Pending {
        u64 tick = 0;
        Effect effect;
        /// Of its frame when it arrived, in case that goes.
        Pose pose;
    };

    void play(const Replica& replica, const Effect& effect, const Pose& last_pose);
    void emit(WorldPos at, std::vector<Particle> particles) {
        particles_.add({VolumeId::world, GridPos(at.xyz), {}, std::move(particles)});
    }
    void sound(const Sound& heard, WorldPos at);
    void smoulder(Replica& replica, WorldPos eye);
    void patter(const Replica& replica, WorldPos eye);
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
