#include "client/dust.hpp"

namespace unmoor {
namespace {

/// Each mote shows a square of this many texels a side.
constexpr int mote_texels = 3;
/// Of a thud's motes, this share is fine dust that billows. The rest are chips that fly and fall.
constexpr double fine_share = 0.6;

glm::vec3 draw_in_cube(Random& random) {
    return {random.within(-1, 1), random.within(-1, 1), random.within(-1, 1)};
}

Particle chip_of(const BlockState& block, Random& random) {
    return {
        .gravity = 16.0F,
        .glide = 0.97F,
        .size = random.within(0.07F, 0.16F),
        .texture = block.textures[random.between(0, 5)],
        .uv = glm::vec2{random.between(0, Sprite::side - mote_texels), random.between(0, Sprite::side - mote_texels)} /
              float{Sprite::side},
        .uv_side = float{mote_texels} / Sprite::side,
        .life = random.between(14, 28)};
}

void burst(Particle& mote, const BlockState& block, Random& random) {
    const std::vector<BlockBox>& boxes = block.geometry->picking;
    const BlockBox box = boxes.empty() ? BlockBox() : boxes[random.between(0, static_cast<int>(boxes.size()) - 1)];
    const glm::vec3 spread = draw_in_cube(random);
    mote.offset = glm::mix(box.min, box.max, 0.5F + 0.4F * spread) - 0.5F;
    mote.velocity = spread * 1.8F + glm::vec3(0, 1.5F, 0);
}

void skirt(Particle& mote, const Effect& effect, Random& random) {
    glm::vec3 edge(0.0F);
    if (const auto corners = static_cast<int>(effect.outline.size()); corners > 0) {
        const int from = random.between(0, corners - 1);
        edge = glm::mix(effect.outline[from], effect.outline[(from + 1) % corners], random.within(0, 1));
    }
    glm::vec3 away = edge / std::max(glm::length(edge), 0.1F) + draw_in_cube(random) * 0.6F;
    away -= effect.normal * glm::dot(away, effect.normal);
    away /= std::max(glm::length(away), 0.01F);

    const bool thud = effect.sound.what == Sound::What::thud;
    const float force = thud ? 1.5F + 4.5F * effect.sound.loudness : 2.0F;
    if (thud && random.chance(fine_share)) {
        mote.gravity = 1.5F;
        mote.glide = 0.84F;
        mote.size = random.within(0.05F, 0.14F) * std::clamp(std::sqrt(effect.sound.size), 1.0F, 1.5F);
        mote.life += 6;
    }
    if (!thud) mote.size *= 0.6F;
    mote.offset = edge + (away + effect.normal) * mote.size;
    const float outward = random.within(0.3F, 1.0F);
    mote.velocity = (away * outward + effect.normal * random.within(0.15F, 0.85F)) * force;
}

}  // namespace

std::vector<Particle> make_dust(const Content& content, const Effect& effect, Random& random) {
    const BlockState& block = content[effect.block];
    std::vector<Particle> motes;
    for (int left = effect.dust; left > 0; --left) {
        Particle& mote = motes.emplace_back(chip_of(block, random));
        if (effect.normal == glm::vec3(0.0F)) {
            burst(mote, block, random);
        } else {
            skirt(mote, effect, random);
        }
    }
    return motes;
}

}  // namespace unmoor
