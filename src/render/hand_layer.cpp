#include "render/hand_layer.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "render/entity_layer.hpp"

namespace unmoor {
namespace {

/// The held item's offset from the eye, in metres along the view's axes, and the size of a held block.
constexpr glm::vec3 held_place(0.5F, -0.6F, -0.8F);
constexpr float held_size = 0.4F;

}  // namespace

void HandLayer::draw(const Client& client, const glm::mat4& from_view, Light light, double alpha) {
    const ItemId item = client.inventory().held().item;
    if (!client.vitals().death.empty()) return;
    const Hand& hand = client.hand();
    const auto swing = static_cast<float>(std::sin(hand.swing(alpha) * std::numbers::pi));
    const auto raised = static_cast<float>(std::max(hand.draw_progress(), std::min(1.0, hand.meal_progress() * 6.0)));
    const auto chewing = static_cast<float>(std::sin(hand.meal_progress() * 30.0));

    const glm::vec3 shift = glm::vec3(-0.2F, -0.12F, -0.15F) * swing + glm::vec3(-0.22F, 0.14F, 0.08F) * raised +
                            glm::vec3(0.0F, 0.02F * chewing, 0.0F);
    glm::mat4 model = glm::rotate(glm::translate(from_view, held_place + shift), 0.7F * swing, glm::vec3(0, 0, 1));
    if (item == ItemId::none) {
        // The shoulder is out of view, and the fist points up and ahead.
        model = glm::rotate(glm::translate(model, {0.1F, -0.02F, 0.4F}), 0.22F + 0.3F * swing, glm::vec3(0, 1, 0));
        model = glm::rotate(glm::rotate(model, 1.95F - 0.3F * swing, glm::vec3(1, 0, 0)), 0.5F, glm::vec3(0, 1, 0));
        if (const CreatureType* type = player_figure(client.replica()->content())) {
            figures_.add_arm(*type, {model, light});
        }
        return buffer_.draw(figures_.take());
    }
    if (figures_.is_flat(item)) {
        // Its handle is toward the player.
        model = glm::rotate(glm::translate(model, {0.06F, 0.12F, 0.0F}), 1.9F, glm::vec3(0, 1, 0));
        model = glm::rotate(model, 0.15F - 0.9F * swing, glm::vec3(0, 0, 1));
    } else {
        model = glm::rotate(glm::rotate(glm::translate(model, {0.1F, -0.1F, -0.1F}), 0.15F, glm::vec3(1, 0, 0)), -0.5F,
                            glm::vec3(0, 1, 0));
    }
    figures_.add_item(item, {glm::scale(model, glm::vec3(held_size)), light});
    buffer_.draw(figures_.take());
}

}  // namespace unmoor
