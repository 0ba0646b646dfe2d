#include "client/smoke.hpp"

namespace unmoor {
namespace {

glm::vec3 draw_in_ball(Random& random) {
    const glm::vec3 point{random.within(-1, 1), random.within(-1, 1), random.within(-1, 1)};
    return point * (random.within(0.3F, 1.0F) / std::max(glm::length(point), 0.01F));
}

glm::vec2 draw_mottle(Random& random) {
    return {random.between(0, 15), 0};
}

}  // namespace

Particle make_smoke(bool lasting, Random& random) {
    // Soot thins to a pale grey as it spreads.
    const float soot = random.within(0.14F, 0.3F);
    const int life = lasting ? random.between(130, 220) : random.between(24, 44);
    return {.offset = draw_in_ball(random) * 0.4F + glm::vec3(0, lasting ? 0.9F : 0.5F, 0),
            .velocity = draw_in_ball(random) * 0.4F + glm::vec3(0, lasting ? 2.4F : 1.4F, 0),
            .gravity = lasting ? -0.5F : -0.9F,
            .glide = lasting ? 0.98F : 0.96F,
            .size = lasting ? random.within(0.8F, 1.2F) : random.within(0.35F, 0.6F),
            .uv = draw_mottle(random),
            .tint = glm::vec3(1.06F, 1.0F, 0.94F) * soot,
            .opacity = lasting ? 0.85F : 0.6F,
            .growth = lasting ? 5.5F : 2.8F,
            .life = life,
            .tint_change = glm::vec3(0.46F, 0.48F, 0.52F) / static_cast<float>(life),
            .windage = 0.2F};
}

Particle make_spark(const Content& content, Random& random) {
    return {.velocity = draw_in_ball(random) * 1.5F + glm::vec3(0, 2.0F, 0),
            .gravity = -0.6F,
            .glide = 0.96F,
            .size = random.within(0.04F, 0.08F),
            .texture = content.blank_texture(),
            .tint = {1.0F, random.within(0.45F, 0.85F), 0.15F},
            .glows = true,
            .life = random.between(14, 34)};
}

std::vector<Particle> make_puff(Random& random) {
    std::vector<Particle> puffs(5);
    for (Particle& puff : puffs) {
        puff = make_smoke(false, random);
        puff.offset.y -= 0.5F;
        puff.size *= 1.5F;
    }
    return puffs;
}

std::vector<Particle> make_fireball(const Content& content, float size, Random& random) {
    std::vector<Particle> all;
    for (int count = 0; count < 26; ++count) {
        Particle& smoke = all.emplace_back(make_smoke(true, random));
        smoke.offset = draw_in_ball(random) * size * 0.6F;
        smoke.velocity = smoke.offset * 5.0F;
        smoke.glide = 0.88F;
        smoke.gravity = -random.within(0.5F, 4.5F);
        smoke.size = size * random.within(0.5F, 0.9F);
        smoke.growth = 2.6F;
        smoke.life = static_cast<int>(random.within(30.0F, 60.0F) * std::clamp(size, 1.0F, 3.5F));
        smoke.tint_change = glm::vec3(0.5F) / static_cast<float>(smoke.life);
        smoke.windage = 0.12F;
    }
    for (int count = 0; count < 44; ++count) {
        const glm::vec3 out = draw_in_ball(random);
        const float heat = 1.0F - glm::length(out) * random.within(0.6F, 1.0F);
        all.push_back({.offset = out * size * 0.7F,
                       .velocity = out * size * 7.0F,
                       .gravity = -4.0F,
                       .glide = 0.78F,
                       .size = size * random.within(0.35F, 0.75F),
                       .uv = draw_mottle(random),
                       .tint = {1.0F, 0.3F + 0.9F * heat, 0.05F + 1.1F * heat * heat},
                       .glows = true,
                       .opacity = 1.0F,
                       .growth = 1.6F,
                       .life = random.between(6, 12)});
    }
    for (int count = 0; count < 30; ++count) {
        Particle& spark = all.emplace_back(make_spark(content, random));
        spark.velocity = (draw_in_ball(random) + glm::vec3(0, 0.4F, 0)) * size * 9.0F;
        spark.gravity = 12.0F;
        spark.size *= 1.8F;
    }
    return all;
}

}  // namespace unmoor
