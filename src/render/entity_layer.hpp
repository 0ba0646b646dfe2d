#pragma once

#include "client/client.hpp"
#include "mesh/figures.hpp"
#include "render/figure_buffer.hpp"
#include "render/gun_barrels.hpp"
#include "render/person_figures.hpp"
#include "render/sail_figures.hpp"
#include "render/scene_view.hpp"
#include "render/tile_meshes.hpp"

namespace unmoor {

/// Draws creatures, dropped items, the food on campfires, players, joints, sails and the moving parts of vehicles.
class EntityLayer {
public:
    EntityLayer(const Replica& replica, const TileMeshes& tiles)
        : replica_(replica), tiles_(tiles), figures_(replica.content()) {}

    /// Builds the figures, relative to `eye`. Call it once a frame. Entities that lie well outside `view` are left out.
    void gather(const Client& client, WorldPos eye, double alpha, const std::optional<Frustum>& view);
    /// A figure program must be in use.
    void draw(bool with_player) const { buffer_.draw_sent(with_player ? all_ : others_); }

private:
    /// `animator` is null unless the entity has a model.
    void add_entity(const EntityCopy& entity, const Animator* animator, WorldPos eye, double alpha);
    void add_shown_items(VolumeId id, const Volume& volume, WorldPos eye, double alpha);
    void add_player(const Client& client, WorldPos eye, double alpha);
    void add_remote_player(const EntityCopy& body, WorldPos eye, double alpha);
    /// `view` is in the world's axes, and `swing` runs from 0 to 1 and back.
    void add_person(const EntityView& view, WorldPos feet, WorldPos eye, double alpha, const Gait& gait, float swing);

    const Replica& replica_;
    const TileMeshes& tiles_;
    Figures figures_;
    GunBarrels barrels_;
    SailFigures sails_;
    Wardrobe wardrobe_{replica_.content()};
    FigureBuffer buffer_;
    /// The vertex counts without and with the player, whose vertices come last.
    size_t others_ = 0;
    size_t all_ = 0;
};

}  // namespace unmoor
