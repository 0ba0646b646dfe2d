#include "render/person_figures.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "client/shown.hpp"
#include "content/texture_recipe.hpp"

namespace unmoor {
namespace {

/// A box of armour, in sixteenths, on a body of the base game's measures. One that lies to the right is worn on both
/// sides.
struct ArmourPlate {
    ArmourSlot slot;
    Joint joint;
    glm::vec3 min;
    glm::vec3 max;
    /// Multiplies the colour of the item.
    float shade;
};

constexpr auto armour_plates = [] {
    using enum ArmourSlot;
    return std::to_array<ArmourPlate>({
        {head, Joint::head, {-3.3, 26.4, -3.3}, {3.3, 29.3, 3.3}, 1.0},
        {head, Joint::head, {-3.7, 26.2, -3.9}, {3.7, 26.9, 3.7}, 0.72},
        {head, Joint::head, {-0.5, 26.9, -3.5}, {0.5, 30.0, 3.5}, 1.15},
        {head, Joint::head, {-3.2, 22.9, 0.6}, {3.2, 26.3, 3.25}, 0.85},
        {head, Joint::head, {2.4, 23.4, -2.2}, {3.35, 26.3, 0.6}, 0.9},
        {chest, Joint::fixed, {-4.1, 16.0, -2.75}, {4.1, 22.3, 2.6}, 1.0},
        {chest, Joint::fixed, {-4.0, 13.0, -2.55}, {4.0, 16.0, 2.5}, 0.78},
        {chest, Joint::fixed, {-0.5, 16.0, -3.0}, {0.5, 21.2, -2.0}, 1.15},
        {chest, Joint::arm, {3.6, 19.0, -2.0}, {7.1, 22.5, 2.0}, 1.08},
        {chest, Joint::arm, {3.55, 13.2, -1.65}, {6.65, 16.0, 1.65}, 0.85},
        {legs, Joint::fixed, {-4.2, 10.8, -2.65}, {4.2, 13.1, 2.55}, 0.65},
        {legs, Joint::stride, {0.05, 6.5, -2.05}, {3.95, 11.5, 2.05}, 0.95},
        {legs, Joint::stride, {0.4, 4.6, -2.5}, {3.5, 6.5, 0.0}, 1.12},
        {feet, Joint::stride, {0.0, 1.8, -2.1}, {4.0, 4.8, 2.1}, 0.92},
        {feet, Joint::stride, {0.0, -0.02, -3.1}, {4.05, 1.8, 2.15}, 0.72},
    });
}();

/// By `Joint`, in sixteenths, for the right side.
constexpr std::array<glm::vec3, 5> armour_pivots{{{0, 0, 0}, {0, 22.5, 0}, {2, 12, 0}, {2, 12, 0}, {5, 20.75, 0}}};

BodyPart body_part_of(const ArmourPlate& plate, bool is_left, TextureId texture) {
    BodyPart part{
        {plate.min / 16.0F, plate.max / 16.0F}, armour_pivots[raw(plate.joint)] / 16.0F, plate.joint, texture};
    if (!is_left) return part;
    part.box.min.x = -plate.max.x / 16.0F;
    part.box.max.x = -plate.min.x / 16.0F;
    part.pivot.x = -part.pivot.x;
    if (part.joint == Joint::stride) part.joint = Joint::counter_stride;
    return part;
}

}  // namespace

void Wardrobe::update(const Replica& replica) {
    outfits_ = shown_component<Outfits>(replica, {});
}

PlayerOutfit Wardrobe::outfit_of(ActorId player) const {
    const auto found = std::ranges::find(outfits_.all, player, &PlayerOutfit::player);
    return found == outfits_.all.end() ? PlayerOutfit() : *found;
}

const CreatureType* Wardrobe::skin_of(ActorId player) const {
    return skins_.empty() ? nullptr : skins_[outfit_of(player).skin % skins_.size()];
}

/// It is the main colour of the item's picture, or grey for a picture that is not painted from a recipe.
glm::vec3 Wardrobe::colour_of(ItemId item) {
    const auto [known, is_new] = colours_.try_emplace(item, 0.7F);
    if (const std::optional<TextureId> icon = content_[item].icon; is_new && icon) {
        if (const auto recipe = TextureRecipe::parse(content_.textures()[raw(*icon)], content_.sprites())) {
            known->second = recipe->colours[0];
        }
    }
    return known->second;
}

void Wardrobe::add_armour(ActorId player, const Posture& posture, const FigurePlace& place, Figures& figures,
                          bool only_arm) {
    // The plates would not fit a figure that has a model of its own.
    if (const CreatureType* skin = skin_of(player); !skin || skin->parts.empty()) return;
    const PlayerOutfit outfit = outfit_of(player);
    for (const ArmourPlate& plate : armour_plates) {
        const ItemId item = outfit.armour[raw(plate.slot)];
        if (item == ItemId::none || raw(item) >= content_.item_count()) continue;
        if (only_arm && plate.joint != Joint::arm) continue;
        FigurePlace worn = place;
        worn.tint *= colour_of(item) * plate.shade;
        const BodyPart right = body_part_of(plate, false, content_.blank_texture());
        if (only_arm) worn.model = glm::translate(worn.model, -right.pivot);
        figures.add_part(right, posture, worn);
        if (plate.min.x >= 0.0F && !only_arm) figures.add_part(body_part_of(plate, true, right.texture), posture, worn);
    }
}

Carriage swimming_carriage(double seconds, double pace, float gaze) {
    const auto flat = static_cast<float>(glm::smoothstep(0.3, 1.2, pace));
    const auto stroke = static_cast<float>(std::sin(seconds * 4.0));
    return {{.stride = 0.3F * static_cast<float>(std::sin(seconds * 8.0)),
             .gaze = std::lerp(gaze, 0.9F, flat),
             .arms = std::lerp(0.7F, 2.9F, flat),
             .spread = std::lerp(0.9F + 0.3F * stroke, 0.65F + 0.65F * stroke, flat),
             .knees = 0.35F},
            1.35F * flat};
}

Carriage steering_carriage(double turning, float gaze) {
    const auto wheel = static_cast<float>(std::clamp(turning * 1.5, -0.3, 0.3));
    return {{.stride = 0.16F, .gaze = gaze, .arms = 1.15F - wheel, .swing = 0.19F + 2.0F * wheel, .spread = -0.12F},
            0.08F};
}

Carriage sitting_carriage(float gaze, float swing) {
    return {{.gaze = gaze, .arms = 0.6F, .swing = swing, .legs = 1.5F, .spread = -0.2F, .knees = 1.3F}};
}

}  // namespace unmoor
