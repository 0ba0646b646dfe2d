#pragma once

#include <mutex>

#include "physics/impacts.hpp"

namespace unmoor::physics {

/// Brings the blocks into one region's contacts: it rejects those at seams, gives the rest their friction, and notes
/// the hard ones. Jolt calls it from any of its workers.
class Contacts final : public JPH::ContactListener {
public:
    Contacts(const Volume& ground, WorldPos origin) : ground_(ground), origin_(origin) {}

    /// These two are for between steps. A contact that closes more slowly than this (m/s) is no blow.
    void set_min_speed(double speed) { min_speed_ = static_cast<float>(speed); }
    void take_blows(std::vector<Blow>& blows);
    /// Whether there have been enough contacts since the last call for more threads to pay.
    bool take_crowding() { return count_.exchange(0) >= crowd; }

    JPH::ValidateResult OnContactValidate(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg base,
                                          const JPH::CollideShapeResult& contact) override;
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    /// A pillar that topples strikes the ground through the contact that it stood on.
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override {
        OnContactAdded(first, second, manifold, settings);
    }

private:
    static constexpr int crowd = 100;

    float friction_of(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold) const;
    void note_blow(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold, float speed);

    const Volume& ground_;
    WorldPos origin_;
    float min_speed_ = 0.0F;
    /// It stops at `crowd`, so that the workers do not fight over it.
    std::atomic<int> count_ = 0;
    std::mutex mutex_;
    std::vector<Blow> blows_;
};

}  // namespace unmoor::physics
