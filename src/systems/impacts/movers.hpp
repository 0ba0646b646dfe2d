#pragma once

#include "world/world.hpp"

namespace unmoor {

/// One side of a collision as a rigid body. It starts with the velocity that it had before the latest step.
struct Mover {
    VolumeId id{};
    const Volume* volume = nullptr;
    /// Null for the world.
    const Group* group = nullptr;
    WorldPos center;
    Velocity velocity;
    /// Both are 0 for what no collision moves.
    double inverse_mass = 0.0;
    Mat3 inverse_inertia{0.0};

    Vec3 velocity_at(WorldPos point) const { return velocity.linear + glm::cross(velocity.spin, point - center); }
    /// The m/s that one N·s along a unit vector adds to a point in that direction.
    double give_at(WorldPos point, Vec3 direction) const {
        const Vec3 arm = glm::cross(point - center, direction);
        return inverse_mass + glm::dot(arm, inverse_inertia * arm);
    }
    void push(Vec3 impulse, WorldPos point) {
        velocity.linear += impulse * inverse_mass;
        velocity.spin += inverse_inertia * glm::cross(point - center, impulse);
    }
};

/// The collisions of one tick, worked out again. The solver takes every block for unbreakable, so where blocks turn out
/// to give way, its velocities are replaced by those of the movers.
class Movers {
public:
    explicit Movers(World& world) : world_(world) {}

    /// The volume must be in memory. The reference stays valid.
    Mover& operator[](VolumeId id);
    /// Notes that an impulse has passed between two movers, and has taken that energy (J) out of their motion.
    void note_exchange(const Mover& a, const Mover& b, double energy);
    /// Notes that what stopped a mover has given way.
    void note_breakthrough(const Mover& mover);
    /// Gives the groups that broke through their new velocities.
    void carry_on();

private:
    /// The groups whose velocities the solver has made depend on that of `first`, and that are not yet in `seen`.
    std::vector<const Mover*> cluster_of(VolumeId first, std::set<VolumeId>& seen);
    void set_velocities(std::span<const Mover* const> cluster);

    World& world_;
    std::map<VolumeId, Mover> movers_;
    std::multimap<VolumeId, VolumeId> partners_;
    std::set<VolumeId> through_;
    double spent_ = 0.0;
};

/// The groups in memory that share a joint with a group.
std::vector<VolumeId> groups_joined_to(const World& world, VolumeId id);

}  // namespace unmoor
