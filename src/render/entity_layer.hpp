#pragma once

#include "client/replica.hpp"
#include "mesh/figures.hpp"
#include "render/figure_buffer.hpp"

namespace unmoor {

/// Draws creatures, dropped items, and the food on campfires.
class EntityLayer {
public:
    explicit EntityLayer(const Replica& replica) : replica_(replica), figures_(replica.content()) {}

    /// With the figures' program in use. Positions are measured from `eye`.
    void draw(WorldPos eye, double alpha);

private:
    struct KeptLight {
        Light light;
        int until = 0;
    };

    void add_entity(const EntityCopy& entity, WorldPos eye, double alpha);
    void add_shown_items(VolumeId id, const Volume& volume, WorldPos eye, double alpha);
    Light light_on(const EntityCopy& entity, WorldPos middle);

    const Replica& replica_;
    Figures figures_;
    /// A group's light is dear to work out, so it is kept for a few ticks for each entity aboard.
    std::map<EntityId, KeptLight> lights_;
    FigureBuffer buffer_;
};

}  // namespace unmoor
