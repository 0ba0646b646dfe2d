#include "render/hand_layer.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

namespace unmoor {
namespace {

/// Metres: to the right, down and ahead. Then the size of a block.
constexpr glm::vec3 held_place(0.5F, -0.6F, -0.8F);
constexpr float held_size = 0.4F;
constexpr double hand_light_ticks = 10.0;

}  // namespace

void HandLayer::draw(const Client& client, const glm::mat4& from_view, WorldPos eye, double alpha) {
    const ItemId item = client.inventory().held().item;
    if (item == ItemId::none || !client.vitals().death.empty()) return;
    const Hand& hand = client.hand();
    const auto swing = static_cast<float>(std::sin(hand.swing(alpha) * std::numbers::pi));
    const auto raised = static_cast<float>(std::max(hand.draw_progress(), std::min(1.0, hand.meal_progress() * 6.0)));
    const auto chewing = static_cast<float>(std::sin(hand.meal_progress() * 30.0));

    const glm::vec3 shift = glm::vec3(-0.2F, -0.12F, -0.15F) * swing + glm::vec3(-0.22F, 0.14F, 0.08F) * raised +
                            glm::vec3(0.0F, 0.02F * chewing, 0.0F);
    glm::mat4 model = glm::rotate(glm::translate(from_view, held_place + shift), 0.7F * swing, glm::vec3(0, 0, 1));
    if (figures_.is_flat(item)) {
        // Its handle is toward the player.
        model = glm::rotate(glm::translate(model, {0.06F, 0.12F, 0.0F}), 1.9F, glm::vec3(0, 1, 0));
        model = glm::rotate(model, 0.15F - 0.9F * swing, glm::vec3(0, 0, 1));
    } else {
        model = glm::rotate(glm::rotate(glm::translate(model, {0.1F, -0.1F, -0.1F}), 0.15F, glm::vec3(1, 0, 0)), -0.5F,
                            glm::vec3(0, 1, 0));
    }
    figures_.add_item(item, {glm::scale(model, glm::vec3(held_size)), light_at(client, eye)});
    buffer_.draw(figures_.take());
}

Light HandLayer::light_at(const Client& client, WorldPos eye) {
    const Replica& replica = *client.replica();
    const Light outside = replica.world().light(cell_of(eye));
    const Volume* deck = replica.find_volume(client.walker().footing.frame);
    if (!deck || deck == &replica.world()) return outside;
    if (std::abs(replica.pose_tick() - lit_at_) >= hand_light_ticks) {
        lit_at_ = replica.pose_tick();
        aboard_ = deck->light(cell_of(deck->pose().to_grid(eye)));
    }
    return light_aboard(aboard_, outside);
}

}  // namespace unmoor
