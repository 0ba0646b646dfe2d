#pragma once

#include <memory>

#include "content/bone_model.hpp"

namespace unmoor {

/// What a creature is doing, which chooses its animation. The first four last, and the rest play over those.
enum class Activity : u8 { idle, walk, swim, fly, attack, hurt, death };
constexpr std::array<std::string_view, 7> activity_names{"idle", "walk", "swim", "fly", "attack", "hurt", "death"};

/// The name of a mod's sound for each occasion that has one, such as "broken" or "hurt".
using OccasionSounds = std::map<std::string, std::string, std::less<>>;

struct CreatureMedia {
    /// Null for a creature that is made of boxes.
    std::shared_ptr<const BoneModel> model;
    float scale = 1.0F;
    /// By `Activity`. Any may be null.
    std::array<const ModelAnimation*, activity_names.size()> animations{};
    OccasionSounds sounds;
};

struct AnimatedTexture {
    TextureId texture{};
    const Bitmap* picture = nullptr;
    float frames_per_second = 10.0F;
    /// Each frame fades into the next.
    bool blends = false;
};

/// What the content makes of its mods' sounds, pictures and models.
struct MediaIndex {
    /// By a name such as "mod:hiss": its variants, as indices into `Content::media`.
    std::map<std::string, std::vector<size_t>, std::less<>> sounds;
    std::map<std::string, std::shared_ptr<const BoneModel>, std::less<>> models;
    /// By a name such as "mod:spark.png".
    std::map<std::string, TextureId, std::less<>> pictures;
    /// The picture of each texture that is not painted from a recipe.
    std::map<TextureId, const Bitmap*> bitmaps;
    std::vector<AnimatedTexture> animated;
    std::map<BlockId, OccasionSounds> block_sounds;
    std::map<EntityKind, CreatureMedia> creatures;

    /// Null for one that has neither a model nor sounds.
    const CreatureMedia* find_creature(EntityKind kind) const {
        const auto found = creatures.find(kind);
        return found == creatures.end() ? nullptr : &found->second;
    }
};

}  // namespace unmoor
