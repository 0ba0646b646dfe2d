#pragma once

#include "client/client.hpp"
#include "render/programs.hpp"
#include "render/sea_patches.hpp"
#include "render/wake_layer.hpp"

namespace unmoor {

/// A box of a hull's compartment, in which no sea may show: a corner from the eye, and its three edges.
using DryBox = std::array<glm::vec3, 4>;

/// Draws the sea's surface as the waves move it, with wakes and spray, and the light under it.
///
/// Patches that overlap a hull first write only their depth. The hull's `DryBox`es then count in the stencil whether
/// that depth lies inside them, as shadow volumes do, and colour goes only where it does not.
class SeaLayer {
public:
    /// The bit of the stencil that is set wherever a fluid is drawn. The lower ones do the counting.
    static constexpr int fluid_stencil = 0x80;

    SeaLayer(const Client& client, const TileMeshes& tiles, const Programs& programs)
        : client_(client), tiles_(tiles), programs_(programs) {}

    /// Call it before anything is drawn, once `view` has its fog. It lights the water round a diver, and readies what
    /// all fluids' shaders read. `effect` is that of the fluid that the eye is in, and `seconds` have passed.
    void prepare(SceneView& view, const FluidEffect* effect, float seconds);
    /// Needs blending, depth writes and the stencil test on, and culling off.
    void draw(const SceneView& view, glm::ivec2 size, std::span<const DryBox> dry_boxes);
    void draw_spray(const SceneView& view) { wakes_.draw_spray(client_.wakes(), view, programs_[Shader::spray]); }
    /// Adds shafts of sunlight to the picture, if the eye is under open water.
    void draw_shafts(const SceneView& view, glm::ivec2 size);

private:
    void paint_ripples();
    void light_diver(SceneView& view, const FluidEffect* effect, float seconds);
    void set_grid(int quads_across);
    void begin(const SceneView& view, Shader shader, glm::ivec2 size) const;
    void draw_patches(const SceneView& view, Shader shader, glm::ivec2 size, std::span<const glm::vec4> patches);
    void count_dry_boxes(const SceneView& view, std::span<const glm::vec4> boxes);

    const Client& client_;
    const TileMeshes& tiles_;
    const Programs& programs_;
    SeaMap map_;
    WakeLayer wakes_;
    TextureTarget ripples_;
    /// The water quality that they were painted for.
    int ripple_quality_ = -1;
    ExposureTexture exposure_texture_;
    SceneCopy scene_;
    Instances grids_{1};
    int grid_quads_ = 0;
    Instances boxes_{4};
    gl::VertexArray no_vertices_;
    /// Those of this frame. The waves are measured from the eye.
    Waves waves_;
    ExposureGrid exposure_;
    /// From 0 to 1: the sky light that reaches a diver through the water.
    float diver_light_ = 0.0F;
    /// Metres from the eye up to the surface, while the eye is under a clear fluid that the sky lights.
    std::optional<float> diver_depth_;
};

/// Whether a camera is over or under the sea as its waves are drawn: no fluid, or the sea's. Returns nothing where the
/// waves do not decide that.
std::optional<Fluid> sea_at_eye(const Replica& replica, WorldPos eye, double alpha);
/// Moves a camera just out of the sea's surface, which the near plane would otherwise cut open.
WorldPos clear_of_sea(const Replica& replica, WorldPos eye, double alpha);

}  // namespace unmoor
