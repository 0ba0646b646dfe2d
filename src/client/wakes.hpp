#pragma once

#include <map>
#include <vector>

#include "base/pose.hpp"

namespace unmoor {

class Replica;

/// A place where a hull meets the sea.
struct WaterlinePoint {
    GridPos at;
    /// The way that the hull faces there, in its grid.
    Vec3 outward{0.0};
    /// Metres of waterline that it stands for.
    float width = 1.0F;
    /// m/s at which the hull moves into the water there. It is negative at a stern.
    float push = 0.0F;
    /// m/s at which the hull moves along the water.
    float speed = 0.0F;
};

/// Foam that a hull has left on the sea.
struct FoamPatch {
    enum class Kind : u8 { bow, stern, side };
    static constexpr int life = 280;

    glm::dvec2 at{0.0};
    /// m/s.
    glm::vec2 drift{0.0F};
    /// As those of the `WaterlinePoint` that it came from.
    float width = 1.0F;
    float speed = 0.0F;
    Kind kind{};
    int age = 0;
};

struct SprayDrop {
    static constexpr int life = 30;

    WorldPos at;
    glm::vec3 velocity{0.0F};
    /// From 0 to 1. It decides the drop's size and look.
    float seed = 0.0F;
    int age = 0;
};

/// The waterlines, wakes and spray of the groups that lie in the sea near a player. They are only seen.
class Wakes {
public:
    /// Call it once in each of the client's ticks, after the groups have moved.
    void tick(const Replica& replica, WorldPos player);

    const std::map<VolumeId, std::vector<WaterlinePoint>>& waterlines() const { return waterlines_; }
    const std::vector<FoamPatch>& foam() const { return foam_; }
    const std::vector<SprayDrop>& spray() const { return spray_; }

private:
    struct Sea;

    void age();
    void stir(const Sea& sea, VolumeId id, std::vector<WaterlinePoint>& waterline);

    std::map<VolumeId, std::vector<WaterlinePoint>> waterlines_;
    std::vector<FoamPatch> foam_;
    std::vector<SprayDrop> spray_;
    u64 ticks_ = 0;
};

}  // namespace unmoor
