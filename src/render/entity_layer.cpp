#include "render/entity_layer.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "model/behaviours.hpp"
#include "render/machine_figures.hpp"
#include "render/stroke_figures.hpp"
#include "render/tool_figures.hpp"

namespace unmoor {

namespace {

constexpr glm::vec3 upward(0, 1, 0);
constexpr float quarter_turn = std::numbers::pi_v<float> / 2.0F;
/// Metres.
constexpr float block_item_size = 0.26F;
constexpr float flat_item_size = 0.42F;
constexpr double shown_range = 24.0;
constexpr glm::vec3 hurt_tint(1.4F, 0.5F, 0.45F);
constexpr glm::vec3 chest_place(0.0F, 1.2F, 0.0F);

/// A swimmer bobs, so it is enough that the feet are in a fluid that is too deep to wade in.
bool is_swimming_at(const Volume& world, WorldPos feet) {
    return world.fluid(cell_of(feet)) && !is_solid_at(world, GridPos(feet.xyz - Vec3(0, 0.3, 0))) &&
           (world.fluid(cell_of(feet - Vec3(0, 1, 0))) || world.fluid(cell_of(feet + Vec3(0, 1, 0))));
}

glm::mat4 placed(Vec3 from_eye, double yaw) {
    return glm::rotate(glm::translate(glm::mat4(1.0F), glm::vec3(from_eye)), static_cast<float>(yaw), upward);
}

}  // namespace

void EntityLayer::gather(const Client& client, WorldPos eye, double alpha, const std::optional<Frustum>& view) {
    wardrobe_.update(replica_);
    for (const auto& [id, entity] : replica_.entities()) {
        const CreatureType& type = replica_.content()[entity.now.kind];
        const WorldPos feet = replica_.pose_at(entity.now.footing.frame, alpha).to_world(entity.now.footing.feet);
        // A tail or an arm may reach well out of its creature's box.
        if (view && !view->meets(feet - eye, glm::vec3(4.0 + 3.0 * std::max(type.width, type.height)))) continue;
        add_entity(entity, client.cues().find_animator(id), eye, alpha);
    }
    add_shown_items(VolumeId::world, replica_.world(), eye, alpha);
    for (const auto& [id, group] : replica_.groups()) add_shown_items(id, group.grid, eye, alpha);

    for (const auto& [id, remote_player] : replica_.remote_players()) add_remote_player(remote_player.body, eye, alpha);
    add_machine_figures(replica_, tiles_, eye, alpha, figures_);
    add_stroke_figures(client, tiles_, eye, alpha, figures_);
    add_tool_figures(replica_, tiles_, eye, alpha, figures_);
    barrels_.add_figures(replica_, tiles_, eye, alpha, figures_);
    sails_.add_figures(client, tiles_, eye, alpha, figures_);
    others_ = figures_.count();
    add_player(client, eye, alpha);
    all_ = figures_.count();
    buffer_.send(figures_.take());
}

void EntityLayer::add_entity(const EntityCopy& entity, const Animator* animator, WorldPos eye, double alpha) {
    const EntityView view = blend(entity.earlier, entity.now, alpha);
    const CreatureType& type = replica_.content()[view.kind];
    const Pose frame = replica_.pose_at(view.footing.frame, alpha);
    const WorldPos feet = frame.to_world(view.footing.feet);
    const double seconds = (entity.ticks + alpha) * tick_seconds;
    // The tip of a projectile is inside a block, where there is no light.
    const bool flies = type.role == EntityRole::projectile;
    FigurePlace place{
        .light = tiles_.light_on(view.footing.frame, flies ? feet - frame.rotation * view.look.direction() * 0.4
                                                           : feet + Vec3(0, type.height / 2.0, 0))};
    if (view.kind == EntityKind::item) {
        const double phase = seconds * 1.4 + static_cast<double>(raw(view.id) % 16);
        const float size = figures_.is_flat(view.stack.item) ? flat_item_size : block_item_size;
        const glm::mat4 model =
            glm::scale(placed(feet - eye + Vec3(0, 0.08 + 0.05 * std::sin(phase * 1.7), 0), phase), glm::vec3(size));
        // A stack of several items is drawn as a heap.
        for (int copy = 0; copy < (view.stack.count > 16 ? 3 : view.stack.count > 1 ? 2 : 1); ++copy) {
            place.model = glm::translate(model, glm::vec3(0.2F, 0.12F, -0.22F) * static_cast<float>(copy));
            figures_.add_item(view.stack.item, place);
        }
        return;
    }
    // TNT, and a creature whose fuse is lit, flash and swell.
    const bool flashes = (view.kind == EntityKind::tnt || (type.charge && view.striking)) && entity.ticks % 8 < 4;
    if (flashes) {
        place.tint = glm::vec3(3.0F);
        place.light.bits |= 0x0fffU;
    }
    if (view.kind == EntityKind::tnt) {
        place.model = glm::scale(placed(feet - eye, heading_of(frame.rotation)), glm::vec3(flashes ? 1.02F : 0.98F));
        if (view.stack) figures_.add_item(view.stack.item, place);
        return;
    }
    const auto add_body = [&](const Posture& posture, double pitch) {
        if (!animator) return figures_.add_creature(type, posture, place);
        figures_.add_model(
            animator->model(),
            animator->transforms(static_cast<float>(alpha), static_cast<float>(pitch), static_cast<float>(type.height)),
            place);
    };
    if (flies) {
        const Quat aim = frame.rotation * glm::angleAxis(view.look.yaw, Vec3(0, 1, 0)) *
                         glm::angleAxis(view.look.pitch, Vec3(1, 0, 0));
        place.model = placed(feet - eye, 0.0) * glm::mat4_cast(glm::quat(aim));
        // A projectile that has just been shot would fill the view.
        if (entity.ticks > 4 || glm::length(feet - eye) > 1.5) add_body({}, 0.0);
        return;
    }

    const bool topples = view.dead && (!animator || !animator->has(Activity::death));
    const float fallen = topples ? std::min(1.0F, static_cast<float>(entity.ticks_dead + alpha) / 7.0F) : 0.0F;
    place.model = glm::rotate(
        placed(feet - eye + Vec3(0, fallen * type.width * 0.4, 0), view.look.yaw + heading_of(frame.rotation)),
        fallen * fallen * quarter_turn, glm::vec3(0, 0, 1));
    if (flashes) place.model = glm::scale(place.model, glm::vec3(1.15F));
    if (view.burning) {
        place.tint = glm::vec3(1.15F, 0.95F, 0.8F) * static_cast<float>(1.0 + 0.08 * std::sin(seconds * 17.0));
        place.light.bits |= 0x0c95U;
    }
    // Fire hurts again and again, and would keep it red.
    if ((view.hurt && !view.burning) || view.dead) place.tint = hurt_tint;
    add_body({entity.gait.swing(alpha, type.height), static_cast<float>(std::clamp(view.look.pitch, -0.7, 0.7)),
              view.striking ? 1.9F : 0.25F},
             view.look.pitch);
}

void EntityLayer::add_shown_items(VolumeId id, const Volume& volume, WorldPos eye, double alpha) {
    const GridPos near = volume.pose().to_grid(eye);
    for (const Cell cell : volume.cells_with_data(cells_of(GridBounds{near, near}.grown(shown_range)))) {
        const std::vector<ItemStack>& slots = volume.data(cell)->slots;
        if (slots.empty()) continue;
        const Pose pose = replica_.pose_at(id, alpha);
        const BlockState& state = replica_.content()[volume.block(cell)];

        const WorldPos top = pose.to_world(corner_of(cell) + Vec3(0.5, state.geometry->extent.max.y + 0.03, 0.5));
        const glm::mat4 base =
            glm::translate(glm::mat4(1.0F), glm::vec3(top - eye)) * glm::mat4_cast(glm::quat(pose.rotation));
        const Light light =
            replica_.content().optics(volume.block(cell)).emission.with_sky(replica_.world().light(cell_of(top)).sky());
        // One item lies flat at each corner.
        for (size_t slot = 0; slot < slots.size(); ++slot) {
            if (!slots[slot]) continue;
            const glm::mat4 corner =
                glm::translate(glm::rotate(base, quarter_turn * static_cast<float>(slot), upward), {0.3F, 0.0F, 0.48F});
            figures_.add_item(
                slots[slot].item,
                {glm::scale(glm::rotate(corner, -quarter_turn, glm::vec3(1, 0, 0)), glm::vec3(0.36F)), light});
        }
    }
}

void EntityLayer::add_player(const Client& client, WorldPos eye, double alpha) {
    const Viewpoint own = client.viewpoint(alpha);
    const std::optional<Seating>& seating = client.seating();
    const WorldPos feet = seating ? replica_.pose_at(client.frame(), alpha).to_world(client.walker().footing.feet)
                                  : own.eye - Vec3(0, player_rules.eye_height, 0);
    add_person({.footing = client.walker().footing,
                .look = own.look,
                .stack = client.inventory().held(),
                .hurt = client.pain() > 0.0,
                .dead = !client.vitals().death.empty(),
                .sitting = seating && seating->sits,
                .seated = seating.has_value()},
               feet, eye, alpha, client.gait(),
               static_cast<float>(std::sin(client.hand().swing(alpha) * std::numbers::pi)));
}

void EntityLayer::add_remote_player(const EntityCopy& body, WorldPos eye, double alpha) {
    EntityView view = blend(body.earlier, body.now, alpha);
    const Pose frame = replica_.pose_at(view.footing.frame, alpha);
    const WorldPos feet = frame.to_world(view.footing.feet);
    view.look.yaw += heading_of(frame.rotation);
    // A player who stands where the eye is would fill the view.
    if (glm::length(eye_above(feet) - eye) < player_rules.width) return;
    add_person(view, feet, eye, alpha, body.gait,
               view.striking ? static_cast<float>(std::abs(std::sin((body.ticks + alpha) * 0.8))) : 0.0F);
}

void EntityLayer::add_person(const EntityView& view, WorldPos feet, WorldPos eye, double alpha, const Gait& gait,
                             float swing) {
    const CreatureType* type = wardrobe_.skin_of(view.id);
    if (!type || view.dead) return;
    const Volume* frame = replica_.find_volume(view.footing.frame);
    const ItemId held = view.seated && !view.sitting ? ItemId::none : view.stack.item;
    const auto gaze = static_cast<float>(std::clamp(view.look.pitch, -0.9, 0.9));
    Carriage carriage{
        {gait.swing(alpha, player_rules.height), gaze, 0.0F, (held == ItemId::none ? 0.0F : 0.4F) + 1.3F * swing}};
    FigurePlace place{placed(feet - eye, view.look.yaw),
                      tiles_.light_on(frame ? view.footing.frame : VolumeId::world, feet + Vec3(0, 1, 0))};
    if (view.seated && frame) {
        // The body faces as the seat does, and leans with the vehicle.
        const Face facing = facing_of(replica_.content(), frame->block(cell_of(view.footing.feet + Vec3(0, 0.5, 0))));
        place.model = placed(feet - eye, 0.0) *
                      glm::mat4_cast(glm::quat(replica_.pose_at(view.footing.frame, alpha).rotation)) *
                      placed({0.0, view.sitting ? -sitting_drop : 0.0, 0.0}, Look::along(offset_of(facing)).yaw);
        place.light = tiles_.light_on(view.footing.frame, frame->pose().to_world(view.footing.feet + Vec3(0, 1, 0)));
        const Quat turned = frame->pose().rotation * glm::conjugate(replica_.pose_at(view.footing.frame, 0.0).rotation);
        carriage = view.sitting ? sitting_carriage(0.5F * gaze, carriage.posture.swing)
                                : steering_carriage(2.0 * turned.y * turned.w / tick_seconds, 0.5F * gaze);
    } else if (view.footing.frame == VolumeId::world && is_swimming_at(replica_.world(), feet)) {
        carriage = swimming_carriage((replica_.pose_tick() + alpha) * tick_seconds, gait.pace, gaze);
        carriage.posture.swing = 1.3F * swing;
    }
    const Posture& posture = carriage.posture;
    place.model = glm::translate(
        glm::rotate(glm::translate(place.model, chest_place), -carriage.lean, glm::vec3(1, 0, 0)), -chest_place);
    if (view.hurt) place.tint = hurt_tint;
    figures_.add_creature(*type, posture, place);
    wardrobe_.add_armour(view.id, posture, place, figures_);
    if (held == ItemId::none) return;

    place.model *= Figures::grip_of(*type, posture);
    place.tint = glm::vec3(1.0F);
    if (figures_.is_flat(held)) {
        // A tool's handle is at the lower left of its picture.
        place.model = glm::rotate(glm::rotate(place.model, quarter_turn, upward), -0.6F, glm::vec3(0, 0, 1));
        place.model = glm::translate(glm::scale(place.model, glm::vec3(0.62F)), {0.25F, -0.2F, 0.0F});
    } else {
        place.model = glm::scale(glm::translate(place.model, {0.0F, -0.14F, -0.1F}), glm::vec3(block_item_size));
    }
    figures_.add_item(held, place);
}

}  // namespace unmoor
