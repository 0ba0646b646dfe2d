#pragma once

#include <optional>
#include <vector>

#include "base/pose.hpp"
#include "content/fluid.hpp"

namespace unmoor {

/// Where a group hits fluid.
struct Splash {
    WorldPos at;
    FluidId fluid{};
    /// m/s, downward.
    double speed = 0.0;
};

/// Of all the blocks that hit a fluid, picks a few that lie evenly around the outside.
class SplashRing {
public:
    explicit SplashRing(WorldPos middle) : middle_(middle) {}

    void add(const Splash& splash);
    /// One for something small, and at most eight.
    std::vector<Splash> splashes() const;

private:
    struct End {
        double reach = 0.0;
        Splash splash;
    };

    WorldPos middle_;
    /// The furthest toward each corner, and then toward each side.
    std::array<std::optional<End>, 8> ends_{};
};

}  // namespace unmoor
