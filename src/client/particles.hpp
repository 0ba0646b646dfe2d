#pragma once

#include <deque>

#include "client/replica.hpp"

namespace unmoor {

/// A scrap of a texture that always faces the eye. Lengths are in metres, in its cloud's grid.
struct Particle {
    /// From the cloud's origin: now, and a tick ago.
    glm::vec3 offset{0.0F};
    glm::vec3 earlier{0.0F};
    glm::vec3 velocity{0.0F};
    /// m/s², and the share of its speed that the air leaves it after a tick.
    float gravity = 0.0F;
    float glide = 1.0F;
    float size = 0.1F;
    TextureId texture{};
    /// The corner of its square of the texture and the side of that, from 0 to 1.
    glm::vec2 uv{0.0F};
    float uv_side = 0.25F;
    glm::vec3 tint{1.0F};
    /// It needs no light.
    bool glows = false;
    /// Above 0, it is a round puff that shows no texture but is mottled by its `uv`, and ends so many times as large.
    float opacity = 0.0F;
    float growth = 1.0F;
    /// Ticks.
    int age = 0;
    int life = 20;
};

/// Particles that began together. They move in one volume's grid, so that dust on a deck travels with it.
struct Cloud {
    VolumeId frame{};
    GridPos origin;
    /// Of the frame, as it last was. The particles outlive a group that goes.
    Pose pose;
    std::vector<Particle> particles;
};

/// All that a client has in the air. They fall, slow down, and come to rest on the world and on their own frame.
class Particles {
public:
    static constexpr size_t max_count = 4096;

    /// Where there is no room, the oldest clouds make way.
    void add(Cloud cloud);
    void tick(const Replica& replica);

    const std::deque<Cloud>& clouds() const { return clouds_; }
    size_t count() const { return count_; }

private:
    std::deque<Cloud> clouds_;
    size_t count_ = 0;
};

}  // namespace unmoor
