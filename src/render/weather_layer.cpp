#include "render/weather_layer.hpp"

#include "base/random.hpp"

namespace unmoor {
namespace {

/// Metres and seconds.
struct DropRules {
    int range = 16;
    /// Drops repeat at this distance up a shaft, and are drawn for half as far above and below the eye.
    double period = 24.0;
    double drops_per_shaft = 3.0;
    double rain_speed = 16.0;
    double snow_speed = 1.6;
    /// The shares of the wind's speed that they drift at.
    float rain_drift = 0.6F;
    float snow_drift = 0.15F;
    /// A drop that slants is put back each time it has drifted this far, so that it stays out from under roofs.
    float leeway = 1.4F;
    double splashes_per_second = 1.4;
    /// Of the time between splashes.
    double splash_share = 0.25;
};
constexpr DropRules drop_rules;
constexpr glm::vec4 under_open_sky(0.0F, 0.0F, 0.0F, 1.0F);
/// The middle of a veil's disc is even.
constexpr glm::vec2 even_veil(0.5F);

/// A strip between two places that faces the eye, which is at the origin.
void add_streak(std::vector<FigureVertex>& vertices, glm::vec3 from, glm::vec3 to, float thickness, glm::vec4 light,
                glm::vec4 colour) {
    const glm::vec3 side = glm::cross(from, to - from);
    const glm::vec3 across = side * (thickness / std::max(glm::length(side), 1e-6F));
    add_sheet(vertices, {from - across / 2.0F, {even_veil, colour.a}, {0, 1, 0}, light, glm::vec3(colour)}, across,
              to - from, glm::vec2(0.0F));
}

/// Adds a bolt, which zigzags up from its foot and has forks that point down.
void add_bolt(std::vector<FigureVertex>& vertices, const Bolt& bolt, WorldPos eye) {
    if (bolt.age == 3) return;
    Random random(bolt.key);
    const float opacity = 1.0F - static_cast<float>(bolt.age) / (1.5F * Bolt::life);
    const auto add_step = [&](glm::vec3& at, float rise, float thickness) {
        const glm::vec3 next =
            at + glm::vec3{random.within(-1, 1), rise * random.within(0.6F, 1.6F), random.within(-1, 1)} * 1.8F;
        add_streak(vertices, at, next, thickness * 4.0F, full_brightness, {0.7F, 0.75F, 1.0F, 0.25F * opacity});
        add_streak(vertices, at, next, thickness, full_brightness, {1.0F, 1.0F, 1.0F, opacity});
        at = next;
    };
    glm::vec3 at = bolt.foot - eye;
    for (int step = 0; step < 30; ++step) {
        add_step(at, 2.0F, 0.3F);
        glm::vec3 fork = at;
        for (int left = step > 3 && random.chance(0.25) ? 4 : 0; left > 0; --left) add_step(fork, -1.1F, 0.13F);
    }
}

}  // namespace

void WeatherLayer::find_shafts(const Replica& replica, WorldPos eye) {
    if (pose_tick_ == replica.pose_tick() && center_ == cell_of(eye)) return;
    pose_tick_ = replica.pose_tick();
    center_ = cell_of(eye);
    const int range = drop_rules.range;
    const std::vector<NamedVolume> groups =
        replica.groups_in(WorldBounds{eye, eye}.grown(range + 1.0).swept({0, world_limits.size().y, 0}));
    shafts_.clear();
    for (const Cell step : CellBox{{-range, 0, -range}, {range, 0, range}}) {
        if (step.x * step.x + step.z * step.z > range * range) continue;
        const Cell line{center_.x + step.x, 0, center_.z + step.z};
        Random random(keyed(0, line));
        WorldPos floor{line.x + random.unit(), eye.xyz.y - drop_rules.period / 2.0, line.z + random.unit()};
        const std::optional<Cover> cover = cover_over(replica.world(), groups, floor);
        if (cover) floor.xyz.y = cover->height;
        shafts_.push_back({floor, random.next(), cover.has_value()});
    }
}

void WeatherLayer::draw(const Replica& replica, std::span<const Bolt> bolts, const Viewpoint& view, double alpha,
                        float strength, glm::vec3 wind) {
    const DropRules& rules = drop_rules;
    std::vector<FigureVertex> vertices;
    for (const Bolt& bolt : bolts) add_bolt(vertices, bolt, view.eye);
    if (replica.precipitation() != Precipitation::none) falling_ = replica.precipitation();
    if (strength <= 0.0F) return buffer_.draw(vertices);

    find_shafts(replica, view.eye);
    const bool snows = falling_ == Precipitation::snow;
    const double seconds = (replica.pose_tick() + alpha) * tick_seconds;
    // The metres that a drop drifts for each that it falls. It is no more than 45° off the vertical.
    glm::vec3 slant = wind * glm::vec3(1, 0, 1) *
                      (snows ? rules.snow_drift / static_cast<float>(rules.snow_speed)
                             : rules.rain_drift / static_cast<float>(rules.rain_speed));
    slant /= std::max(1.0F, glm::length(slant));
    const float stretch = rules.leeway / std::max(glm::length(slant), 0.01F);
    const double lowest = view.eye.xyz.y - rules.period / 2.0;
    for (const Shaft& shaft : shafts_) {
        Random random(shaft.key);
        const glm::vec3 floor = shaft.floor - view.eye;
        const float distance = std::hypot(floor.x, floor.z);
        const float opacity =
            std::clamp(std::min(distance - 0.4F, (static_cast<float>(rules.range) - distance) / 5.0F), 0.0F, 1.0F);
        const auto drops = static_cast<int>(rules.drops_per_shaft * strength * (snows ? 2.0 : 1.0) + random.unit());
        for (int drop = 0; drop < drops; ++drop) {
            const double speed = (snows ? rules.snow_speed : rules.rain_speed) * random.within(0.8F, 1.2F);
            const double phase = random.unit() * rules.period;
            glm::vec3 at = floor;
            at.y = static_cast<float>(glm::mod(phase - speed * seconds - lowest, rules.period) - rules.period / 2.0);
            const float fallen = glm::fract((floor.y - at.y) / stretch + static_cast<float>(phase)) - 0.5F;
            at += slant * (fallen * stretch);
            if (snows) {
                at += glm::vec3(std::sin(seconds * 0.9 + phase), 0.0, std::cos(seconds * 0.7 + 2.0 * phase)) * 0.3F;
                if (at.y > floor.y) {
                    add_streak(vertices, at, at + glm::vec3(0, 0.07F, 0), 0.07F, under_open_sky,
                               {1.5F, 1.5F, 1.5F, opacity * std::min(1.0F, 5.0F - 10.0F * std::abs(fallen))});
                }
            } else if (const glm::vec3 top = at + (glm::vec3(0, 1, 0) - slant) * 0.8F; top.y > floor.y) {
                at += (glm::vec3(0, 1, 0) - slant) * std::max(0.0F, floor.y - at.y);
                add_streak(vertices, at, top, 0.012F + 0.0012F * distance, under_open_sky,
                           {1.15F, 1.25F, 1.4F, 0.3F * opacity});
            }
        }
        const double beat = seconds * rules.splashes_per_second * strength + Random(~shaft.key).unit();
        const auto progress = static_cast<float>(glm::fract(beat) / rules.splash_share);
        if (snows || !shaft.covered || progress > 1.0F) continue;
        for (int droplet = 0; droplet < 3; ++droplet) {
            const float angle =
                static_cast<float>(std::fmod(std::floor(beat), 64.0)) + 2.1F * static_cast<float>(droplet);
            const glm::vec3 at =
                floor + glm::vec3(std::cos(angle), 4.0F * (1.0F - progress), std::sin(angle)) * (0.16F * progress);
            add_streak(vertices, at, at + glm::vec3(0, 0.04F, 0), 0.035F, under_open_sky,
                       {1.1F, 1.2F, 1.4F, 0.8F * opacity});
        }
    }
    buffer_.draw(vertices);
}

}  // namespace unmoor
