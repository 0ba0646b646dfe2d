#include <algorithm>

#include "content/bbmodel.hpp"
#include "content/bbmodel_values.hpp"

namespace unmoor::bbmodel {
namespace {

struct Channel {
    std::string_view name;
    glm::vec3 BonePose::* member;
    /// From the file's units to the model's.
    glm::vec3 unit;
    float neutral;
};

/// Before format 5, keyframes had x of a position, and x and y of a rotation, the other way round.
std::array<Channel, 3> channels_of(const Json& project) {
    const Json& version = member(member(project, "meta"), "format_version");
    const std::string_view written = text_of(version);
    const float major =
        number_of(written.empty() ? version : Json(std::string(written.substr(0, written.find('.'))))).value_or(0.0F);
    const float old = major < 5.0F ? -1.0F : 1.0F;
    return {{{"position", &BonePose::position, glm::vec3(old, 1.0F, 1.0F) * metres_per_unit, 0.0F},
             {"rotation", &BonePose::rotation, glm::radians(glm::vec3(old, old, 1.0F)), 0.0F},
             {"scale", &BonePose::scale, glm::vec3(1.0F), 1.0F}}};
}

/// `has_molang` is set if a value is an expression, which then counts as neutral.
Keyframe read_keyframe(const Json& written, const Channel& channel, bool& has_molang) {
    const auto value_of = [&](const Json& point) {
        glm::vec3 value(channel.neutral);
        for (int axis = 0; axis < 3; ++axis) {
            const Json& given = member(point, std::string_view("xyz").substr(axis, 1));
            const std::optional<float> number = number_of(given);
            has_molang = has_molang || (!number && !given.is_null());
            value[axis] = number.value_or(channel.neutral);
        }
        return value * channel.unit;
    };
    // The oldest files have the values in the keyframe itself.
    const Json::Array& points = items_of(member(written, "data_points"));
    const std::string_view curve = text_of(member(written, "interpolation"));
    return {number_of(member(written, "time")).value_or(0.0F),
            value_of(points.empty() ? written : points.front()),
            value_of(points.empty() ? written : points.back()),
            curve == "catmullrom" ? Keyframe::Curve::smooth
            : curve == "step"     ? Keyframe::Curve::step
            : curve == "bezier"   ? Keyframe::Curve::bezier
                                  : Keyframe::Curve::linear,
            vector_of(member(written, "bezier_left_time"), -0.1F),
            vector_of(member(written, "bezier_left_value")) * channel.unit,
            vector_of(member(written, "bezier_right_time"), 0.1F),
            vector_of(member(written, "bezier_right_value")) * channel.unit};
}

/// An animator whose group has been made anew is matched by its name, as in Blockbench.
std::optional<u16> bone_of_animator(std::string_view uuid, const Json& animator,
                                    const std::map<std::string_view, u16>& bones, const BoneModel& model) {
    if (const auto found = bones.find(uuid); found != bones.end()) return found->second;
    const std::string_view name = text_of(member(animator, "name"));
    const auto named = std::ranges::find(model.bones, name, &ModelBone::name);
    if (name.empty() || named == model.bones.end()) return std::nullopt;
    return static_cast<u16>(named - model.bones.begin());
}

}  // namespace

Result<> read_animations(const Json& project, const std::map<std::string_view, u16>& bones, BoneModel& model) {
    const Json::Array& all = items_of(member(project, "animations"));
    if (all.size() > model_limits.animations) return fail("it has more than {} animations", model_limits.animations);
    const std::array<Channel, 3> channels = channels_of(project);
    for (const Json& written : all) {
        const std::string_view ending = text_of(member(written, "loop"));
        ModelAnimation animation{std::string(text_of(member(written, "name"))),
                                 std::max(0.0F, number_of(member(written, "length")).value_or(0.0F)),
                                 ending == "loop" || flag_of(member(written, "loop"), false)
                                     ? ModelAnimation::Ending::loop
                                 : ending == "hold" ? ModelAnimation::Ending::hold
                                                    : ModelAnimation::Ending::once};
        const bool has_length = animation.seconds > 0.0F;
        bool has_molang = false;
        std::vector<bool> is_moved(model.bones.size());
        for (const auto& [uuid, animator] : members_of(member(written, "animators"))) {
            const Json::Array& keyframes = items_of(member(animator, "keyframes"));
            if (keyframes.empty()) continue;
            const std::optional<u16> bone = bone_of_animator(uuid, animator, bones, model);
            if (!bone || is_moved[*bone]) {
                note_ignored(model, text("the animation \"{}\" has keyframes that move no group, which are ignored",
                                         animation.name));
                continue;
            }
            is_moved[*bone] = true;
            for (const Channel& channel : channels) {
                AnimationTrack track{*bone, channel.member};
                for (const Json& keyframe : keyframes) {
                    if (text_of(member(keyframe, "channel")) != channel.name) continue;
                    track.keyframes.push_back(read_keyframe(keyframe, channel, has_molang));
                }
                if (track.keyframes.empty()) continue;
                std::ranges::stable_sort(track.keyframes, {}, &Keyframe::seconds);
                if (!has_length) animation.seconds = std::max(animation.seconds, track.keyframes.back().seconds);
                animation.tracks.push_back(std::move(track));
            }
        }
        if (has_molang) {
            note_ignored(model, text("the animation \"{}\" has Molang expressions, which are ignored: write numbers",
                                     animation.name));
        }
        model.animations.push_back(std::move(animation));
    }
    return {};
}

}  // namespace unmoor::bbmodel
