#pragma once

#include "content/media_index.hpp"
#include "model/cues.hpp"

namespace unmoor {

/// Chooses and blends the animations of one creature. One for how it moves always plays. Those of events and of mods
/// play over that, and take over only the channels that they have keyframes for.
class Animator {
public:
    /// The media must have a model, and outlive the animator.
    explicit Animator(const CreatureMedia& media) : media_(&media) {}

    const BoneModel& model() const { return *media_->model; }
    bool has(Activity activity) const { return media_->animations[raw(activity)] != nullptr; }

    /// Advances by a tick. `activity` is one that lasts, and `pace` the creature's speed as a share of its usual one.
    void tick(Activity activity, float pace);
    /// Plays the animation of an attack, a hurt or a death, if the model has it.
    void play(Activity event);
    void play_once(const AnimationCue& cue);
    /// Call it before each `tick` for as long as the cue lasts.
    void sustain(const AnimationCue& cue);

    /// The transform of each bone, a fraction `alpha` of the way through the latest tick. `pitch` is that of the
    /// creature's look, and `height` that of its body in metres.
    std::vector<glm::mat4> transforms(float alpha, float pitch, float height) const;
    /// The names of the animations that play and are not fading, from the lowest layer up.
    std::vector<std::string> playing() const;

private:
    enum class Role : u8 { movement, sustained, once, held };

    struct Layer {
        const ModelAnimation* animation = nullptr;
        Role role = Role::movement;
        bool loops = false;
        float speed = 1.0F;
        float seconds = 0.0F;
        float weight = 0.0F;
        float earlier_weight = 0.0F;
        bool is_wanted = true;
        /// `sustain` has been called for it since the last tick.
        bool is_sustained = false;
    };

    const ModelAnimation* animation_for(Activity activity) const;
    /// Finds the layer of that animation and role, or adds it.
    Layer& layer_of(const ModelAnimation& animation, Role role);

    const CreatureMedia* media_;
    /// In order of role.
    std::vector<Layer> layers_;
    /// How much of the look's pitch the whole body follows, as it does off the ground. The head follows the rest.
    float lean_ = 0.0F;
    bool has_ticked_ = false;
};

}  // namespace unmoor
