#pragma once

#include <deque>

#include "client/replica.hpp"

namespace unmoor {

/// A scrap of a texture that always faces the eye. Lengths are in metres, in its cloud's grid.
struct Particle {
    /// The position relative to the cloud's origin: now, and a tick ago.
    glm::vec3 offset{0.0F};
    glm::vec3 earlier{0.0F};
    glm::vec3 velocity{0.0F};
    /// The downward acceleration (m/s²), and the fraction of its speed that the particle keeps after each tick.
    float gravity = 0.0F;
    float glide = 1.0F;
    float size = 0.1F;
    TextureId texture{};
    /// The corner and the side of the particle's square of the texture, from 0 to 1.
    glm::vec2 uv{0.0F};
    float uv_side = 0.25F;
    glm::vec3 tint{1.0F};
    /// If true, it is drawn at full brightness.
    bool glows = false;
    /// An `opacity` above 0 makes it a puff: a round blob with no texture, whose mottling `uv` chooses. `growth` is its
    /// final size as a multiple of `size`.
    float opacity = 0.0F;
    float growth = 1.0F;
    /// Ticks.
    int age = 0;
    int life = 20;
    /// The velocity that the wind adds, once it has taken hold of the particle.
    glm::vec3 drift{0.0F};
    /// It is added to the tint in each tick.
    glm::vec3 tint_change{0.0F};
    bool collides = true;
    /// The share of the wind's speed that smoke drifts at, on top of `drift`. Above 0 it also rolls in eddies.
    float windage = 0.0F;
};

/// Particles that began together. They move in one volume's grid, so that dust on a deck travels with it.
struct ParticleCloud {
    VolumeId frame{};
    GridPos origin;
    /// The latest known pose of the frame, so that the particles can outlive a group.
    Pose pose;
    std::vector<Particle> particles;
};

/// All of a client's particles. They fall, slow down, and come to rest on the world and on their own frame.
class Particles {
public:
    static constexpr size_t max_count = 4096;

    /// Beyond `max_count` particles, the oldest clouds are dropped.
    void add(ParticleCloud cloud);
    void tick(const Replica& replica);

    const std::deque<ParticleCloud>& clouds() const { return clouds_; }
    size_t count() const { return count_; }

    /// In m/s.
    glm::vec3 wind{0.0F};

private:
    std::deque<ParticleCloud> clouds_;
    size_t count_ = 0;
};

}  // namespace unmoor
