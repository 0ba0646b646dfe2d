#include "systems/hulls/splash_ring.hpp"

namespace unmoor {
namespace {

constexpr std::array<glm::dvec2, 8> ring_ways{{{1, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
/// Metres from any other, for a splash at a corner and for one at a side.
constexpr double corner_spacing = 1.6;
constexpr double side_spacing = 3.0;

}  // namespace

void SplashRing::add(const Splash& splash) {
    const glm::dvec2 place(splash.at.xyz.x - middle_.xyz.x, splash.at.xyz.z - middle_.xyz.z);
    for (size_t index = 0; index < ends_.size(); ++index) {
        // Along a straight side, its middle wins.
        const glm::dvec2 way = ring_ways[index];
        const double reach = glm::dot(place, way) - 0.1 * std::abs(place.x * way.y - place.y * way.x);
        if (std::optional<End>& end = ends_[index]; !end || reach > end->reach) end = {reach, splash};
    }
}

std::vector<Splash> SplashRing::splashes() const {
    std::vector<Splash> chosen;
    Vec3 mean(0.0);
    for (size_t index = 0; index < ends_.size(); ++index) {
        const std::optional<End>& end = ends_[index];
        if (!end) return {};
        const bool is_corner = index < 4;
        if (is_corner) mean += (end->splash.at - middle_) / 4.0;
        const auto is_near = [&](const Splash& other) {
            return glm::length(other.at - end->splash.at) < (is_corner ? corner_spacing : side_spacing);
        };
        if (std::ranges::none_of(chosen, is_near)) chosen.push_back(end->splash);
    }
    if (chosen.size() == 1) chosen[0].at = middle_ + mean;
    return chosen;
}

}  // namespace unmoor
