#pragma once

#include "client/client.hpp"
#include "render/figure_buffer.hpp"
#include "render/scene_view.hpp"
#include "render/tile_meshes.hpp"

namespace unmoor {

/// Draws a halo around each lamp and fire that the eye sees. It is fainter the brighter the day is there.
class GlowLayer {
public:
    /// With `complete`, halos do not fade in.
    void draw(const Replica& replica, const TileMeshes& tiles, const SceneView& view, const gl::Program& program,
              bool complete);

private:
    struct Halo {
        /// The sum of the places of its `count` lamps, in its volume's grid. Only flames and lava share a halo.
        Vec3 places{0.0};
        int count = 0;
        Light emission;
        bool flickers = false;
        bool is_seen = false;
        /// From 0 to 1. It follows `is_seen` by degrees.
        float strength = 0.0F;

        GridPos at() const { return GridPos(places / static_cast<double>(count)); }
    };
    using Halos = std::map<std::pair<VolumeId, Cell>, Halo>;

    static Halos find_halos(const Replica& replica, const TileMeshes& tiles, WorldPos eye);
    /// Finds the nearest halos again, and whether anything hides their lamps.
    void review(const Replica& replica, const TileMeshes& tiles, WorldPos eye);

    Halos halos_;
    FigureBuffer buffer_;
    /// The seconds of the latest frame, and of the latest review.
    double seconds_ = 0.0;
    double reviewed_at_ = -1.0;
    /// How many times over the halos may cover the picture. Beyond that they shrink.
    float most_overdraw_ = gl::is_software_renderer() ? 0.5F : 12.0F;
};

}  // namespace unmoor
