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

/// Turns the server's effects and the player's own digging into particles to draw and sounds to play.
class EffectPlayer {
public:
    /// Fails on a message that no sound server sends.
    Result<> take_in(const Replica& replica, const protocol::Effects& message);
    /// `digging` is where the player is at work on a block, if anywhere.
    void tick(const Replica& replica, const std::optional<RayHit>& digging);
    /// Once in each tick that the eye is in a fluid whose effect has those particles.
    void drift(const Replica& replica, const FluidParticles& style, WorldPos eye,
               const std::function<bool(WorldPos)>& is_wet);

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

    /// Groups are drawn a little in the past, so a thud or a splash waits until its group is seen to land.
    std::deque<Pending> pending_;
    Particles particles_;
    std::deque<SoundAt> sounds_;
    int ticks_dug_ = 0;
    Random random_{0};
};

}  // namespace unmoor
