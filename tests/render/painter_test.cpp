#include "painter/painter.hpp"

#include <set>

#include "content/json.hpp"
#include "support/basics.hpp"

namespace unmoor::test {
namespace {

TexturePixels painted(TextureId texture) {
    return paint(ok(TextureRecipe::parse(content().textures()[raw(texture)], content().sprites())));
}

}  // namespace

TEST(Painter, ASpriteIsMirroredSunkAndLaidOverTheCoatBeforeIt) {
    const Sprites sprites{{"dots", ok(Sprite::read(ok(Json::parse(R"(["3d|", "D_-+"])"))))}};
    const TexturePixels ground = paint(ok(TextureRecipe::parse("rock #808080")));
    const TexturePixels both =
        paint(ok(TextureRecipe::parse("rock #808080 + dots #ff0000 #00ff00 #0000ff 2", sprites)));
    EXPECT_EQ(both[0], ground[0]);
    EXPECT_EQ(both[32], glm::u8vec4(255, 0, 0, 255));
    EXPECT_EQ(both[33], glm::u8vec4(0, 255, 0, 255));
    EXPECT_EQ(both[34], ground[34]);
    EXPECT_EQ(both[46], both[33]);
    EXPECT_EQ(both[47], both[32]);
    EXPECT_EQ(both[48], glm::u8vec4(0, 0, 255, 255));
    EXPECT_EQ(both[49].a, 0);
    EXPECT_LT(both[50].g, ground[50].g);
    EXPECT_GT(both[51].g, ground[51].g);
}

TEST(Painter, NoTextureIsBlankOrOfOneColour) {
    for (size_t id = 0; id < content().textures().size(); ++id) {
        std::set<int> tones;
        for (const glm::u8vec4 pixel : painted(static_cast<TextureId>(id))) {
            if (pixel.a > 0) tones.insert(pixel.r + pixel.g + pixel.b);
        }
        EXPECT_GE(tones.size(), 2U) << content().textures()[id];
    }
}

TEST(Painter, ACubeThatHidesItsNeighboursHasNoHoles) {
    std::set<TextureId> solid;
    for (size_t id = 0; id < content().state_count(); ++id) {
        const auto state = static_cast<StateId>(id);
        if (content().optics(state).hides_all) {
            solid.insert(content()[state].textures.begin(), content()[state].textures.end());
        }
    }
    for (const TextureId texture : solid) {
        EXPECT_EQ(std::ranges::count(painted(texture), 255, [](glm::u8vec4 pixel) { return pixel.a; }), 256)
            << content().textures()[raw(texture)];
    }
}

}  // namespace unmoor::test
