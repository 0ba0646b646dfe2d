#include "content/bbmodel.hpp"

#include <numbers>

#include "content/media_index.hpp"
#include "support/basics.hpp"

namespace unmoor::test {
namespace {

/// 40 x 16 pixels. The red of each is its x, and the green its y.
constexpr std::string_view ramp_png =
    "iVBORw0KGgoAAAANSUhEUgAAACgAAAAQCAIAAADrtar6AAAAJElEQVR42mNkYGBgHAjENDDWMo5aPGrxqMWjFo9aPGrxILQYAO2w"
    "Ap9GMR1zAAAAAElFTkSuQmCC";

std::string project_of(std::string_view version, std::string_view format, std::string_view members) {
    return text(
        R"({{"meta": {{"format_version": "{}", "model_format": "{}"}}, "resolution": {{"width": 40, "height": 16}},
        "textures": [{{"name": "ramp.png", "source": "data:image/png;base64,{}"}}], {}}})",
        version, format, ramp_png, members);
}

/// The pixel of the texture that a model shows at a point of its surface, in Blockbench's units.
std::optional<glm::ivec2> texel_shown_at(const BoneModel& model, glm::vec3 point, glm::vec3 outward) {
    for (const ModelFace& face : model.faces) {
        const glm::vec3 across = face.corners[1] - face.corners[0];
        const glm::vec3 up = face.corners[3] - face.corners[0];
        const glm::vec3 normal = glm::normalize(glm::cross(across, up));
        const glm::vec3 at = glm::inverse(glm::mat3(across, up, normal)) * (point / 16.0F - face.corners[0]);
        const float furthest = face.corners[2] == face.corners[3] ? at.x + at.y : std::max(at.x, at.y);
        if (glm::dot(normal, outward) < 0.5F || std::abs(at.z) > 1e-4F || std::min(at.x, at.y) < 0 || furthest > 1) {
            continue;
        }
        const Bitmap& tile = model.tiles[face.tile].picture;
        const glm::vec2 uv = face.uv[0] + (face.uv[1] - face.uv[0]) * at.x + (face.uv[3] - face.uv[0]) * at.y;
        const glm::ivec2 pixel(uv * static_cast<float>(tile.side));
        const std::array<u8, 4> colour = tile.pixels[pixel.y * tile.side + pixel.x];
        return glm::ivec2(colour[0], colour[1]);
    }
    return std::nullopt;
}

constexpr std::string_view unfolded_cube =
    R"("elements": [{"uuid": "c", "from": [0, 0, 0], "to": [4, 6, 2], "box_uv": true, "uv_offset": [27, 1] MORE}])";

std::string cube_with(std::string_view more) {
    return replace_all(std::string(unfolded_cube), "MORE", more);
}

/// A cube in a group whose pivot is 16 units up, and an animation of that with some keyframes.
BoneModel swinging(std::string_view version, std::string_view keyframes) {
    const std::string group = R"("uuid": "g", "name": "arm", "origin": [0, 16, 0])";
    const std::string tree = version == "5.0" ? text(R"("groups": [{{{}}}], "outliner": [{{"uuid": "g")", group)
                                              : text(R"("outliner": [{{{})", group);
    return ok(read_bbmodel(project_of(version, "bedrock",
                                      text(R"({}, {}, "children": ["c"]}}], "animations": [{{"name": "animation.a.Wave",
                                           "loop": "hold", "animators": {{"g": {{"keyframes": [{}]}}}}}}])",
                                           cube_with(""), tree, keyframes))));
}

std::string keyframe_of(std::string_view channel, double time, std::string_view x, std::string_view curve = "linear") {
    return text(
        R"({{"channel": "{}", "time": {}, "interpolation": "{}", "data_points": [{{"x": {}, "y": "", "z": 0}}]}})",
        channel, time, curve, x);
}

}  // namespace

TEST(Blockbench, ABoxIsUnfoldedAsInTheEditorAlsoAcrossTiles) {
    const BoneModel model = ok(read_bbmodel("\xef\xbb\xbf" + project_of("4.10", "bedrock", cube_with(""))));
    // From 27, the sides are east (2 wide), north (4), west (2) and south (4). A tile ends at 32.
    EXPECT_EQ(model.tiles.size(), 2U);
    EXPECT_EQ(texel_shown_at(model, {4, 5.5, 1.5}, {1, 0, 0}), glm::ivec2(27, 3));
    EXPECT_EQ(texel_shown_at(model, {3.5, 5.5, 0}, {0, 0, -1}), glm::ivec2(29, 3));
    EXPECT_EQ(texel_shown_at(model, {0.5, 0.5, 0}, {0, 0, -1}), glm::ivec2(32, 8));
    EXPECT_EQ(texel_shown_at(model, {0, 5.5, 0.5}, {-1, 0, 0}), glm::ivec2(33, 3));
    EXPECT_EQ(texel_shown_at(model, {0.5, 5.5, 2}, {0, 0, 1}), glm::ivec2(35, 3));
    EXPECT_EQ(texel_shown_at(model, {3.5, 6, 0.5}, {0, 1, 0}), glm::ivec2(29, 2));
    EXPECT_EQ(texel_shown_at(model, {3.5, 0, 0.5}, {0, -1, 0}), glm::ivec2(33, 2));

    const BoneModel other = ok(read_bbmodel(project_of("4.10", "bedrock", cube_with(R"(, "mirror_uv": true)"))));
    EXPECT_EQ(texel_shown_at(other, {0.5, 5.5, 0}, {0, 0, -1}), glm::ivec2(29, 3));
    EXPECT_EQ(texel_shown_at(other, {0, 5.5, 1.5}, {-1, 0, 0}), glm::ivec2(27, 3));
}

TEST(Blockbench, ACubeIsInflatedAndTurnedAndSoIsItsTexture) {
    const BoneModel model = ok(read_bbmodel(project_of("4.5", "java_block", R"("elements": [
        {"from": [9, 1, 9], "to": [11, 3, 11], "inflate": 1, "origin": [8, 0, 8], "rotation": [0, 90, 0], "faces": {
         "north": {"uv": [10, 4, 14, 8], "rotation": 90, "texture": 0}, "up": {"uv": [0, 0, 1, 1], "texture": null}}},
        {"from": [0, 0, 0], "to": [1, 1, 1], "box_uv": true, "visibility": false}])")));
    ASSERT_EQ(model.faces.size(), 1U);
    // North now faces west. Turned clockwise, the picture has its lower left at the face's upper left.
    EXPECT_EQ(texel_shown_at(model, {0, 3.5, -3.5}, {-1, 0, 0}), glm::ivec2(10, 7));
    EXPECT_EQ(texel_shown_at(model, {0, 3.5, -0.5}, {-1, 0, 0}), glm::ivec2(10, 4));
}

TEST(Blockbench, TheCornersOfAMeshComeInAnyOrder) {
    for (const std::string_view order : {"abcd", "abdc", "acbd", "cadb"}) {
        const BoneModel model = ok(read_bbmodel(project_of("5.0", "free",
                                                           text(R"("elements": [{{"type": "mesh", "origin": [0, 0, 5],
                 "vertices": {{"a": [0, 0, 0], "b": [4, 0, 0], "c": [4, 4, 0], "d": [0, 4, 0]}},
                 "faces": {{"f": {{"texture": 0, "vertices": ["{}", "{}", "{}", "{}"],
                 "uv": {{"a": [0, 4], "b": [4, 4], "c": [4, 0], "d": [0, 0]}}}}}}}}])",
                                                                order[0], order[1], order[2], order[3]))));
        for (int at = 0; at < 16; ++at) {
            const glm::ivec2 pixel(at % 4, at / 4);
            EXPECT_EQ(texel_shown_at(model, {pixel.x + 0.3, 3.6 - pixel.y, 5}, {0, 0, 1}), pixel) << order;
        }
    }
}

TEST(Blockbench, FormatsFourAndFiveWriteOneTurnWithOppositeSigns) {
    for (const auto& [version, degrees] : {std::pair("4.10", R"("-90\n")"), std::pair("5.0", "90")}) {
        const BoneModel model =
            swinging(version, keyframe_of("rotation", 2, degrees) + ',' + keyframe_of("rotation", 0, "0"));
        const ModelAnimation* wave = model.find_animation("wave");
        ASSERT_TRUE(wave);
        EXPECT_EQ(wave->seconds, 2.0F);
        EXPECT_EQ(wave->ending, ModelAnimation::Ending::hold);
        EXPECT_NEAR(wave->tracks.at(0).at(1.0F, false).x, std::numbers::pi / 4, 1e-6);
        const std::vector<BonePose> poses{{}, {.rotation = wave->tracks[0].at(5.0F, false)}};
        // What hangs a metre under the pivot swings up to the north.
        EXPECT_TRUE(near(Vec3(model.transforms(poses)[1] * glm::vec4(0, 0, 0, 1)), {0, 1, -1}, 1e-6)) << version;
    }
}

TEST(Blockbench, KeyframesAreLinearSmoothSteppedOrBezier) {
    const auto at = [](std::string_view curve, float seconds) {
        const std::string all =
            text("{},{},{},{}", keyframe_of("scale", 0, "0", curve), keyframe_of("scale", 1, "0", curve),
                 keyframe_of("scale", 2, "16", curve), keyframe_of("scale", 3, "0", curve));
        return swinging("5.0", all).animations.at(0).tracks.at(0).at(seconds, false).x;
    };
    EXPECT_FLOAT_EQ(at("linear", 1.25F), 4.0F);
    EXPECT_FLOAT_EQ(at("step", 1.9F), 0.0F);
    // Halfway, a Catmull-Rom spline weighs its four points by -1, 9, 9 and -1 sixteenths.
    EXPECT_FLOAT_EQ(at("catmullrom", 1.5F), 9.0F);
    // With level handles of 0.1 s, a quarter of the curve takes 0.184375 s and rises by 5/32.
    EXPECT_NEAR(at("bezier", 1.184375F), 2.5F, 0.01F);
}

TEST(Blockbench, MolangIsIgnoredAndSaidToBe) {
    const BoneModel model = swinging("5.0", keyframe_of("scale", 0, R"x("math.sin(query.anim_time)")x"));
    EXPECT_EQ(model.animations.at(0).tracks.at(0).at(0.0F, false).x, 1.0F);
    EXPECT_TRUE(mentions(model.ignored.at(0), "\"animation.a.Wave\" has Molang"));
}

TEST(Blockbench, ABadModelIsNamedWithItsFault) {
    const auto load = [](const std::string& model) {
        return load_base_content(
            {{"m/models/a.bbmodel", model, true}, {"m.json", R"({"blocks": [{"name": "m:b", "model": "m:a"}]})"}});
    };
    const std::string sound = project_of("5.0", "bedrock", cube_with(""));
    EXPECT_TRUE(fails_with(load(sound.substr(0, 200)), "m/models/a.bbmodel: not JSON"));
    EXPECT_TRUE(fails_with(read_bbmodel("{}"), "no Blockbench project"));
    EXPECT_TRUE(fails_with(read_bbmodel(std::string(9 << 20, ' ')), "over 8 MB"));
    EXPECT_TRUE(fails_with(read_bbmodel(replace_all(sound, "data:", "")), "\"ramp.png\": it is not in the file"));
    EXPECT_TRUE(fails_with(read_bbmodel(replace_all(sound, "iVBOR", "AAAAA")), "no sound PNG"));
    EXPECT_TRUE(fails_with(read_bbmodel(replace_all(sound, "[4, 6, 2]", "[4, 6, 1e30]")), "more than 64 blocks"));
}

TEST(Blockbench, ABlocksModelTurnsWithItsFacingAndItsShapeStillCollides) {
    const auto loaded = ok(load_base_content({{"m/models/a.bbmodel", project_of("5.0", "bedrock", cube_with("")), true},
                                              {"m.json", R"({"blocks": [{"name": "m:b", "model": "m:a"}]})"}}));
    for (const auto& [facing, low] : {std::pair("north", Vec3(8, 0, 8)), std::pair("east", Vec3(6, 0, 8))}) {
        const BlockState& state = (*loaded)[ok(loaded->parse(text("m:b[facing={}]", facing))).state];
        glm::vec3 least(9.0F);
        for (const ModelQuad& quad : state.geometry->quads) {
            for (const glm::vec3 corner : quad.corners) least = glm::min(least, corner);
        }
        EXPECT_TRUE(near(Vec3(least) * 16.0, low, 1e-6)) << facing;
        EXPECT_TRUE(state.geometry->collision_is_cube);
        EXPECT_FALSE(state.geometry->model_is_cube);
    }
}

TEST(AnimatedPictures, TakeTheirRateFromTheTexturesName) {
    const auto load = [](std::string_view texture) {
        return load_base_content({{"m.json", text(R"({{"pictures": {{"m:a.png": "2:ff0000ff0000ffff"}},
                                                  "items": [{{"name": "m:i", "texture": "{}"}}]}})",
                                                  texture)}});
    };
    const auto loaded = ok(load("m:a.png 2.5fps blend"));
    const AnimatedTexture& animation = loaded->media_index().animated.at(0);
    EXPECT_EQ(animation.picture->frames(), 2);
    EXPECT_EQ(animation.frames_per_second, 2.5F);
    EXPECT_TRUE(animation.blends);
    EXPECT_TRUE(fails_with(load("m:a.png fast"), "has \"fast\""));
}

}  // namespace unmoor::test
