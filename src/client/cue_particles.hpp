#pragma once

#include "base/random.hpp"
#include "client/particles.hpp"

namespace unmoor {

/// Where a cue is at some moment.
struct CueFrame {
    WorldPos at;
    /// From the frame of its place to the world's axes.
    Quat turn{1.0, 0.0, 0.0, 0.0};
    /// The volume that it moves with.
    VolumeId volume{};
};

/// Makes `count` particles of a cue. They are spaced along `trail`, which leads back to where their emitter was a tick
/// ago, so that a fast one leaves an even line.
ParticleCloud make_cue_particles(const Replica& replica, const ParticleCue& cue, const CueFrame& frame, Vec3 trail,
                                 glm::vec3 wind, size_t count, Random& random);

}  // namespace unmoor
