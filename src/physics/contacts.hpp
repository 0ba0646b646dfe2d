#pragma once

#include <mutex>

#include "physics/impacts.hpp"

namespace unmoor::physics {

/// The contact listener of one region. It rejects contacts at the seams between boxes, sets friction from the blocks
/// that touch, and records hard contacts as impact candidates. Jolt calls it from any of its workers.
class BlockContacts final : public JPH::ContactListener {
public:
    BlockContacts(const Volume& ground, WorldPos origin) : ground_(ground), origin_(origin) {}

    /// Sets the closing speed (m/s) below which a contact is not an impact. Call this and `take_candidates` only
    /// between steps.
    void set_min_speed(double speed) { min_speed_ = static_cast<float>(speed); }
    void take_candidates(std::vector<ImpactCandidate>& candidates);
    /// Returns whether there have been enough contacts since the last call to make a multithreaded step worthwhile.
    bool take_crowding() { return count_.exchange(0) >= crowd; }

    JPH::ValidateResult OnContactValidate(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg base,
                                          const JPH::CollideShapeResult& contact) override;
    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    /// Handled like a new contact, since a toppling pillar strikes the ground through the contact that it stood on.
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override {
        OnContactAdded(first, second, manifold, settings);
    }

private:
    static constexpr int crowd = 100;

    float friction_of(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold) const;
    void record_candidate(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                          float speed);

    const Volume& ground_;
    WorldPos origin_;
    float min_speed_ = 0.0F;
    /// Counts contacts. It stops at `crowd`, so that the workers do not contend for it.
    std::atomic<int> count_ = 0;
    std::mutex mutex_;
    std::vector<ImpactCandidate> candidates_;
};

}  // namespace unmoor::physics
