#include "content/bone_model.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace unmoor {
namespace {

float cubic_bezier(glm::vec4 points, float t) {
    const float u = 1.0F - t;
    return glm::dot(points, glm::vec4(u * u * u, 3.0F * u * u * t, 3.0F * u * t * t, t * t * t));
}

glm::vec3 bezier_between(const Keyframe& from, const Keyframe& to, float seconds) {
    // That many halvings find the moment to a 4,000th of the span.
    constexpr int halvings = 12;
    const float span = to.seconds - from.seconds;
    glm::vec3 value(0.0F);
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec4 times(from.seconds, from.seconds + std::clamp(from.right_seconds[axis], 0.0F, span),
                              to.seconds + std::clamp(to.left_seconds[axis], -span, 0.0F), to.seconds);
        float t = 0.5F;
        for (int halving = 0; halving < halvings; ++halving) {
            t += std::ldexp(cubic_bezier(times, t) < seconds ? 0.25F : -0.25F, -halving);
        }
        value[axis] = cubic_bezier({from.after[axis], from.after[axis] + from.right_value[axis],
                                    to.before[axis] + to.left_value[axis], to.before[axis]},
                                   t);
    }
    return value;
}

glm::vec3 catmull_rom(glm::vec3 earlier, glm::vec3 from, glm::vec3 to, glm::vec3 later, float t) {
    const glm::vec3 leaving = (to - earlier) / 2.0F;
    const glm::vec3 arriving = (later - from) / 2.0F;
    return from + t * (leaving + t * (3.0F * (to - from) - 2.0F * leaving - arriving +
                                      t * (2.0F * (from - to) + leaving + arriving)));
}

}  // namespace

glm::vec3 AnimationTrack::at(float seconds, bool loops) const {
    using enum Keyframe::Curve;
    const auto next =
        static_cast<size_t>(std::ranges::upper_bound(keyframes, seconds, {}, &Keyframe::seconds) - keyframes.begin());
    if (next == 0) return keyframes.front().before;
    const Keyframe& from = keyframes[next - 1];
    if (next == keyframes.size() || from.curve == step) return from.after;
    const Keyframe& to = keyframes[next];
    const float t = (seconds - from.seconds) / (to.seconds - from.seconds);
    if (from.curve == smooth || to.curve == smooth) {
        // In a loop, the last keyframe stands for the first.
        const bool wraps = loops && keyframes.size() >= 3;
        const Keyframe& earlier = next >= 2 ? keyframes[next - 2] : wraps ? keyframes[keyframes.size() - 2] : from;
        const Keyframe& later = next + 1 < keyframes.size() ? keyframes[next + 1] : wraps ? keyframes[1] : to;
        return catmull_rom(from.before == from.after ? earlier.after : from.after, from.after, to.before,
                           to.before == to.after ? later.before : to.before, t);
    }
    if (from.curve == bezier || to.curve == bezier) return bezier_between(from, to, seconds);
    return glm::mix(from.after, to.before, t);
}

const ModelAnimation* BoneModel::find_animation(std::string_view name) const {
    const auto same_letter = [](char a, char b) {
        return std::tolower(static_cast<u8>(a)) == std::tolower(static_cast<u8>(b));
    };
    auto found = std::ranges::find(animations, name, &ModelAnimation::name);
    if (found == animations.end()) {
        found = std::ranges::find_if(animations, [&](const ModelAnimation& each) {
            return std::ranges::equal(std::string_view(each.name).substr(each.name.rfind('.') + 1), name, same_letter);
        });
    }
    return found == animations.end() ? nullptr : &*found;
}

std::vector<glm::mat4> BoneModel::transforms(std::span<const BonePose> poses) const {
    std::vector<glm::mat4> all(bones.size(), glm::mat4(1.0F));
    for (size_t index = 0; index < bones.size(); ++index) {
        const ModelBone& bone = bones[index];
        const BonePose pose = poses.empty() ? BonePose() : poses[index];
        const glm::mat4 turned =
            glm::translate(all[bone.parent], bone.pivot + pose.position) * euler_turn(bone.rotation + pose.rotation);
        all[index] = glm::translate(glm::scale(turned, pose.scale), -bone.pivot);
    }
    return all;
}

glm::mat4 euler_turn(glm::vec3 radians) {
    glm::mat4 turn(1.0F);
    for (int axis = 2; axis >= 0; --axis) {
        if (radians[axis] != 0.0F) turn = glm::rotate(turn, radians[axis], glm::mat3(1.0F)[axis]);
    }
    return turn;
}

}  // namespace unmoor
