#pragma once

#include <glm/glm.hpp>

namespace unmoor {

/// The sky's colours and light at one moment.
struct Atmosphere {
    /// The direction of the sun. The moon is opposite.
    glm::vec3 sun{0.0F};
    glm::vec3 zenith{0.0F};
    glm::vec3 horizon{0.0F};
    /// The colour by which full sky light multiplies a surface.
    glm::vec3 daylight{1.0F};
    /// From 0 by day to 1 at night.
    float stars = 0.0F;
    /// How much of the sun, the moon and the stars is seen.
    float clearness = 1.0F;
    /// What a low sun adds to the sky on its side.
    glm::vec3 glow{0.0F};
    /// The colour of the top of a cloud, and how much of the clouds is seen.
    glm::vec3 cloud{1.0F};
    float openness = 1.0F;

    /// `time` is the share of the day since midnight.
    static Atmosphere at(double time);
    /// The axis that the sun, the moon and the stars turn about.
    static glm::vec3 pole();
    /// Greys the sky and dims the day: by 1 for rain, and by up to 2 for a storm.
    void overcast(float gloom);
    /// Brightens the scene for lightning. `share` runs from 0 to 1.
    void flash(float share);
    /// Fades the sky and the fog toward the dark of a cave.
    void enclose(float share);
};

}  // namespace unmoor
