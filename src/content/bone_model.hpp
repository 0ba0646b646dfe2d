#pragma once

#include <span>

#include "content/bitmap.hpp"
#include "content/ids.hpp"

// A model that a mod has made in Blockbench. Lengths are in metres from the middle of its feet, with the model facing
// north, and angles are in radians.
namespace unmoor {

struct ModelBone {
    std::string name;
    /// A parent comes before its children. Bone 0 is the whole model, and is its own parent.
    u16 parent = 0;
    glm::vec3 pivot{0.0F};
    glm::vec3 rotation{0.0F};
};

/// A parallelogram, or a triangle whose last corner comes twice.
struct ModelFace {
    /// Counter-clockwise, and as they lie before any bone is turned.
    std::array<glm::vec3, 4> corners{};
    /// From 0 to 1, within the tile.
    std::array<glm::vec2, 4> uv{};
    u16 bone = 0;
    u16 tile = 0;
    bool glows = false;
};

/// A square that is cut from one of the model's textures, so that it fits a layer of the texture array.
struct ModelTile {
    Bitmap picture;
    float frames_per_second = 0.0F;
};

struct Keyframe {
    enum class Curve : u8 { linear, smooth, step, bezier };

    float seconds = 0.0F;
    /// The value that leads up to this moment, and the one that goes on from it.
    glm::vec3 before{0.0F};
    glm::vec3 after{0.0F};
    Curve curve = Curve::linear;
    /// The handles of a Bézier curve for each axis, relative to the keyframe.
    glm::vec3 left_seconds{0.0F};
    glm::vec3 left_value{0.0F};
    glm::vec3 right_seconds{0.0F};
    glm::vec3 right_value{0.0F};
};

/// How a bone differs from its pose at rest.
struct BonePose {
    glm::vec3 position{0.0F};
    glm::vec3 rotation{0.0F};
    glm::vec3 scale{1.0F};
};

struct AnimationTrack {
    u16 bone = 0;
    glm::vec3 BonePose::* channel = &BonePose::position;
    /// In order of time. There is at least one.
    std::vector<Keyframe> keyframes;

    glm::vec3 at(float seconds, bool loops) const;
};

struct ModelAnimation {
    enum class Ending : u8 { once, hold, loop };

    std::string name;
    float seconds = 0.0F;
    Ending ending = Ending::once;
    std::vector<AnimationTrack> tracks;
};

struct BoneModel {
    std::vector<ModelBone> bones;
    std::vector<ModelFace> faces;
    std::vector<ModelAnimation> animations;
    /// The content's loader takes the tiles, and leaves the texture that each has become.
    std::vector<ModelTile> tiles;
    std::vector<TextureId> textures;
    /// What the file has that is ignored, in words for its author.
    std::vector<std::string> ignored;

    /// "swim" also finds "animation.shark.Swim". Null if there is none.
    const ModelAnimation* find_animation(std::string_view name) const;
    /// For each bone, the transform of its faces. `poses` has an entry for each bone, or none for the pose at rest.
    std::vector<glm::mat4> transforms(std::span<const BonePose> poses = {}) const;
};

/// Turns about x, then y and then z, as Blockbench does.
glm::mat4 euler_turn(glm::vec3 radians);

}  // namespace unmoor
