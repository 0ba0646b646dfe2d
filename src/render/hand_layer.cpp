#include "render/hand_layer.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

namespace unmoor {
namespace {

/// The fist's offset from the eye in metres along the view's axes, and the way from it to the shoulder.
constexpr glm::vec3 fist_place(0.46F, -0.37F, -0.8F);
constexpr glm::vec3 toward_shoulder(0.42F, -0.52F, 0.74F);
/// The arm is drawn at this share of its size. The rest are metres.
constexpr float arm_scale = 0.8F;
constexpr float held_block_size = 0.17F;
constexpr float held_tool_size = 0.46F;
constexpr float held_thing_size = 0.3F;

/// From the frame in which the arm hangs from its shoulder to that of the view, with the fist at the origin.
glm::mat4 arm_behind_fist(const CreatureType& skin) {
    float length = 0.0F;
    for (const BodyPart& part : skin.parts) {
        if (part.joint == Joint::arm) length = std::max(length, part.pivot.y - part.box.min.y);
    }
    const glm::vec3 along = glm::normalize(toward_shoulder);
    const glm::vec3 across = glm::normalize(glm::cross(along, glm::vec3(0.35F, -1.0F, 0.0F)));
    return glm::translate(glm::mat4(glm::mat3(across, along, glm::cross(across, along)) * arm_scale),
                          {0.0F, length - 0.06F, 0.0F});
}

/// From the frame of `Figures::add_item` to that of the view, with the fist at the origin.
glm::mat4 item_in_fist(const ItemType& item, bool is_flat) {
    constexpr glm::vec3 up(0, 1, 0);
    const glm::mat4 fist(1.0F);
    if (!is_flat) {
        const glm::mat4 tilted = glm::rotate(glm::translate(fist, {-0.035F, 0.025F, -0.05F}), 0.1F, glm::vec3(1, 0, 0));
        return glm::scale(glm::rotate(tilted, 0.25F, up), glm::vec3(held_block_size));
    }
    // A tool's handle is at the lower left of its picture. Anything else is held by its foot.
    const bool has_handle = item.tool != Tool::none || item.use == ItemUse::wand || item.use == ItemUse::link ||
                            (item.use == ItemUse::scripted && item.durability > 0);
    if (!has_handle) {
        return glm::translate(glm::scale(glm::rotate(fist, -0.15F, up), glm::vec3(held_thing_size)),
                              {-0.06F, -0.04F, -0.1F});
    }
    const glm::mat4 turned = glm::rotate(glm::rotate(fist, 2.0F, up), 0.45F, glm::vec3(0, 0, 1));
    return glm::translate(glm::scale(turned, glm::vec3(held_tool_size)), {0.27F, -0.2F, 0.0F});
}

}  // namespace

void HandLayer::draw(const Client& client, const glm::mat4& from_view, Light light, double alpha) {
    if (!client.vitals().death.empty()) return;
    const Hand& hand = client.hand();
    const auto swing = static_cast<float>(std::sin(hand.swing(alpha) * std::numbers::pi));
    const auto raised = static_cast<float>(std::max(hand.draw_progress(), std::min(1.0, hand.meal_progress() * 6.0)));
    const auto chewing = static_cast<float>(std::sin(hand.meal_progress() * 30.0));
    const float stride = client.seating() ? 0.0F : client.gait().swing(alpha, player_rules.height);
    const glm::vec3 shift = glm::vec3(-0.2F, 0.02F, -0.12F) * swing + glm::vec3(-0.26F, 0.06F, 0.14F) * raised +
                            glm::vec3(0.015F * stride, 0.02F * (chewing - stride * stride), 0.0F);
    const glm::mat4 fist = glm::rotate(glm::translate(from_view, fist_place + shift), 0.3F * swing, glm::vec3(0, 0, 1));

    wardrobe_.update(*client.replica());
    if (const CreatureType* skin = wardrobe_.skin_of({})) {
        const FigurePlace arm{fist * arm_behind_fist(*skin), light};
        figures_.add_arm(*skin, arm);
        wardrobe_.add_armour({}, {}, arm, figures_, true);
    }
    if (const ItemId item = client.inventory().held().item; item != ItemId::none) {
        const bool is_flat = figures_.is_flat(item);
        const glm::mat4 wrist = glm::rotate(fist, (is_flat ? -1.0F : -0.3F) * swing, glm::vec3(1, 0, 0));
        figures_.add_item(item, {wrist * item_in_fist(client.replica()->content()[item], is_flat), light});
    }
    buffer_.draw(figures_.take());
}

}  // namespace unmoor
