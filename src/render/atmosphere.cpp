#include "render/atmosphere.hpp"

#include <numbers>

#include "model/daytime.hpp"

namespace unmoor {

namespace {

constexpr glm::vec3 noon_sun(0.42F, 0.8F, 0.43F);
constexpr glm::vec3 setting_sun(-0.92F, 0.0F, 0.3F);

}  // namespace

glm::vec3 Atmosphere::pole() {
    return glm::normalize(glm::cross(noon_sun, setting_sun));
}

Atmosphere Atmosphere::at(double time) {
    const auto angle = static_cast<float>((time - 0.5) * 2.0 * std::numbers::pi);
    const auto day = static_cast<float>(unmoor::daylight(time));
    // Greatest as the sun crosses the horizon.
    const float glow = 4.0F * day * (1.0F - day);
    const auto between = [&](glm::vec3 night, glm::vec3 twilight, glm::vec3 noon) {
        return glm::mix(glm::mix(night, noon, day), twilight, glow * 0.75F);
    };
    return {
        .sun = glm::normalize(noon_sun * std::cos(angle) + setting_sun * std::sin(angle)),
        .zenith = between({0.015F, 0.022F, 0.07F}, {0.2F, 0.27F, 0.52F}, {0.25F, 0.5F, 0.88F}),
        .horizon = between({0.05F, 0.07F, 0.14F}, {0.72F, 0.52F, 0.5F}, {0.74F, 0.85F, 0.95F}),
        .daylight = between({0.2F, 0.24F, 0.38F}, {0.82F, 0.64F, 0.56F}, glm::vec3(1.0F)),
        .stars = (1.0F - day) * (1.0F - day),
        .glow = glm::vec3(0.5F, 0.17F, -0.22F) * glow,
        .cloud = between({0.1F, 0.12F, 0.19F}, {1.15F, 0.7F, 0.58F}, glm::vec3(1.0F)),
    };
}

void Atmosphere::overcast(float gloom) {
    const float cover = std::min(gloom, 1.0F);
    const auto dull = [&](glm::vec3& colour, float greying, float dimming) {
        const glm::vec3 grey = glm::dot(colour, glm::vec3(0.3F, 0.5F, 0.2F)) * glm::vec3(0.95F, 1.0F, 1.08F);
        colour = glm::mix(colour, grey, greying * cover) * (1.0F - dimming * gloom);
    };
    dull(zenith, 0.9F, 0.2F);
    dull(horizon, 0.9F, 0.27F);
    dull(daylight, 0.6F, 0.24F);
    dull(cloud, 0.9F, 0.38F);
    glow *= 1.0F - cover;
    clearness *= 1.0F - cover;
}

void Atmosphere::flash(float share) {
    constexpr glm::vec3 glare(0.85F, 0.88F, 1.0F);
    zenith = glm::mix(zenith, glare, 0.4F * share);
    horizon = glm::mix(horizon, glare, 0.4F * share);
    cloud = glm::mix(cloud, glare, 0.7F * share);
    daylight = glm::max(daylight, glare * share);
}

void Atmosphere::enclose(float share) {
    constexpr glm::vec3 gloom(0.02F, 0.022F, 0.03F);
    zenith = glm::mix(zenith, gloom, share);
    horizon = glm::mix(horizon, gloom, share);
    clearness *= 1.0F - share;
    glow *= 1.0F - share;
    openness *= 1.0F - share;
}

}  // namespace unmoor
