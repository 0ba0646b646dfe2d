#include "client/animator.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace unmoor {
namespace {

/// The change of a weight in a tick. A way of moving fades in a quarter of a second, and an event sets in faster.
constexpr float slow_fade = 0.2F;
constexpr float quick_fade = 0.5F;
/// However fast a mod starts animations, no more than this many play at once.
constexpr size_t max_animation_layers = 12;
/// Radians.
constexpr float max_head_pitch = 0.7F;

bool is_head_bone(const ModelBone& bone) {
    return bone.name == "head" || bone.name == "Head";
}

}  // namespace

const ModelAnimation* Animator::animation_for(Activity activity) const {
    using enum Activity;
    const auto first_of = [&](std::initializer_list<Activity> choices) -> const ModelAnimation* {
        for (const Activity choice : choices) {
            if (const ModelAnimation* animation = media_->animations[raw(choice)]) return animation;
        }
        return nullptr;
    };
    if (activity == idle) return first_of({idle});
    return activity == walk ? first_of({walk, swim, fly, idle}) : first_of({activity, walk, idle});
}

Animator::Layer& Animator::layer_of(const ModelAnimation& animation, Role role) {
    const auto known = std::ranges::find_if(
        layers_, [&](const Layer& layer) { return layer.animation == &animation && layer.role == role; });
    if (known != layers_.end()) return *known;
    if (layers_.size() == max_animation_layers) layers_.erase(std::ranges::min_element(layers_, {}, &Layer::weight));
    return *layers_.insert(std::ranges::upper_bound(layers_, role, {}, &Layer::role), Layer{&animation, role});
}

void Animator::tick(Activity activity, float pace) {
    const ModelAnimation* const moving = animation_for(activity);
    if (moving) {
        Layer& layer = layer_of(*moving, Role::movement);
        layer.loops = moving->ending != ModelAnimation::Ending::hold;
        // Feet keep to the ground's speed. Fins and wings also beat while the creature stays where it is.
        layer.speed = moving == media_->animations[raw(Activity::idle)] ? 1.0F
                      : activity == Activity::walk                      ? std::clamp(pace, 0.4F, 2.0F)
                                                                        : std::clamp(0.5F + 0.5F * pace, 0.5F, 2.0F);
        if (!has_ticked_) layer.weight = 1.0F;
    }
    for (Layer& layer : layers_) {
        layer.seconds += layer.speed * static_cast<float>(tick_seconds);
        if (layer.loops && layer.seconds > 2.0F * layer.animation->seconds) layer.seconds -= layer.animation->seconds;
        if (layer.role == Role::movement) layer.is_wanted = layer.animation == moving;
        if (layer.role == Role::sustained) layer.is_wanted = std::exchange(layer.is_sustained, false);
        if (layer.role == Role::once) layer.is_wanted = layer.seconds <= layer.animation->seconds;
        const float rise = layer.role >= Role::once ? quick_fade : slow_fade;
        layer.earlier_weight = layer.weight;
        layer.weight = std::clamp(layer.weight + (layer.is_wanted ? rise : -slow_fade), 0.0F, 1.0F);
    }
    std::erase_if(layers_, [](const Layer& layer) { return !layer.is_wanted && layer.earlier_weight == 0.0F; });
    const float lean = activity == Activity::swim || activity == Activity::fly ? 1.0F : 0.0F;
    lean_ = std::exchange(has_ticked_, true) ? std::lerp(lean_, lean, slow_fade) : lean;
}

void Animator::play(Activity event) {
    if (const ModelAnimation* animation = media_->animations[raw(event)]) {
        Layer& layer = layer_of(*animation, event == Activity::death ? Role::held : Role::once);
        layer.seconds = 0.0F;
        layer.speed = 1.0F;
    }
}

void Animator::play_once(const AnimationCue& cue) {
    if (const ModelAnimation* animation = media_->model->find_animation(cue.animation)) {
        Layer& layer = layer_of(*animation, Role::once);
        layer.seconds = 0.0F;
        layer.speed = cue.speed;
        layer.is_wanted = true;
    }
}

void Animator::sustain(const AnimationCue& cue) {
    if (const ModelAnimation* animation = media_->model->find_animation(cue.animation)) {
        Layer& layer = layer_of(*animation, Role::sustained);
        layer.speed = cue.speed;
        layer.loops = cue.loops;
        layer.is_sustained = true;
    }
}

std::vector<glm::mat4> Animator::transforms(float alpha, float pitch, float height) const {
    const BoneModel& model = *media_->model;
    std::vector<BonePose> poses(model.bones.size());
    float moving = 0.0F;
    for (const Layer& layer : layers_) {
        if (layer.role == Role::movement) moving += std::lerp(layer.earlier_weight, layer.weight, alpha);
    }
    for (const Layer& layer : layers_) {
        const ModelAnimation& animation = *layer.animation;
        const float weight = std::lerp(layer.earlier_weight, layer.weight, alpha);
        float seconds = std::max(0.0F, layer.seconds + (alpha - 1.0F) * layer.speed * static_cast<float>(tick_seconds));
        seconds = layer.loops && animation.seconds > 0.0F ? std::fmod(seconds, animation.seconds)
                                                          : std::min(seconds, animation.seconds);
        for (const AnimationTrack& track : animation.tracks) {
            glm::vec3& value = poses[track.bone].*track.channel;
            const glm::vec3 wanted = track.at(seconds, layer.loops);
            // The ways of moving share the pose between them, and each other layer covers what is under it.
            value += layer.role == Role::movement
                         ? (wanted - BonePose().*track.channel) * weight / std::max(moving, 1.0F)
                         : (wanted - value) * weight;
        }
    }
    if (const auto head = std::ranges::find_if(model.bones, is_head_bone); head != model.bones.end()) {
        poses[head - model.bones.begin()].rotation.x +=
            std::clamp(pitch, -max_head_pitch, max_head_pitch) * (1.0F - lean_);
    }
    const glm::vec3 middle(0.0F, height / 2.0F, 0.0F);
    const glm::mat4 leaning = glm::rotate(glm::translate(glm::mat4(1.0F), middle), pitch * lean_, glm::vec3(1, 0, 0));
    const glm::mat4 body = glm::scale(glm::translate(leaning, -middle), glm::vec3(media_->scale));
    std::vector<glm::mat4> all = model.transforms(poses);
    for (glm::mat4& bone : all) bone = body * bone;
    return all;
}

std::vector<std::string> Animator::playing() const {
    std::vector<std::string> names;
    for (const Layer& layer : layers_) {
        if (layer.is_wanted) names.push_back(layer.animation->name);
    }
    return names;
}

}  // namespace unmoor
