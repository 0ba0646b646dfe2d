#pragma once

#include "render/air.hpp"
#include "render/block_layer.hpp"
#include "render/block_textures.hpp"
#include "render/cloud_layer.hpp"
#include "render/entity_layer.hpp"
#include "render/far_layer.hpp"
#include "render/flame_layer.hpp"
#include "render/fluid_view.hpp"
#include "render/ghost_layer.hpp"
#include "render/hand_layer.hpp"
#include "render/hold_layer.hpp"
#include "render/outlines.hpp"
#include "render/particle_layer.hpp"
#include "render/programs.hpp"
#include "render/shadow_map.hpp"
#include "render/wear_layer.hpp"
#include "render/weather_layer.hpp"

namespace unmoor {

/// Where the camera is: in the player's eyes, or some way behind or before them.
enum class Perspective : u8 { first, behind, front };

struct Frame {
    glm::ivec2 size{0};
    /// How far through the client's latest tick.
    double alpha = 1.0;
    /// Degrees, from the bottom of the view to its top.
    float field_of_view = 70.0F;
    /// With the outline of the target, and the held item.
    bool outlines = true;
    /// Mesh all that is in view before drawing, however long it takes.
    bool complete = false;
    bool wireframe = false;
    /// Otherwise each opaque face has the mean colour of its texture.
    bool textured = true;
    Perspective perspective = Perspective::first;
    /// Metres.
    float shadow_distance = 250.0F;
};

struct Quality {
    /// From 0, for none, to `ShadowMap::max_quality`.
    int shadows = 0;
    /// Samples for a texture that is seen at a slant.
    int anisotropy = 0;
    /// Those of a pixel in the framebuffer that is drawn to.
    int samples = 1;
};

/// Draws what a client sees into the bound framebuffer. All is measured from the eye, so the picture is the same
/// anywhere in the world.
class Renderer {
public:
    /// The client has been welcomed, and outlives the renderer.
    static Result<std::unique_ptr<Renderer>> create(Client& client);
    Renderer(Client& client, Programs programs, gl::Program flat, gl::Program fluid_view);

    /// Call it before each frame. On failure all stays as it is.
    Result<> set_quality(const Quality& quality);
    void set_texture_pack(const TexturePack& pack) { textures_ = {client_.replica()->content(), pack}; }

    /// Only brings the meshes up to date, for a frame in which the world is hidden.
    void prepare(bool complete = false);
    /// Only asks for the charts that the far view lacks.
    void ask_for_far_land();
    void draw(const Frame& frame);

    /// An array with a layer for each of the content's textures.
    const gl::Texture& textures() const { return textures_.array(); }
    const TileMeshes& tiles() const { return tiles_; }
    /// Of the latest frame.
    const SceneView& view() const { return view_; }
    const DrawCounts& counts() const { return drawer_.counts; }

private:
    Viewpoint place_camera(const Frame& frame) const;
    void draw_shadows(const Frame& frame);
    /// All that hides what is behind it.
    void draw_solids(const Frame& frame, const Viewpoint& camera);
    void draw_sky();
    void draw_see_through(const Frame& frame, const Viewpoint& camera);
    void draw_hand(const Frame& frame, const Viewpoint& camera);

    Client& client_;
    Replica& replica_;
    Programs programs_;
    BlockTextures textures_;
    gl::VertexArray no_vertices_;
    QuadDrawer drawer_;
    TileMeshes tiles_;
    BlockLayer blocks_{replica_, tiles_, drawer_};
    FarLayer far_land_{client_.charts(), tiles_, drawer_};
    CloudLayer clouds_{drawer_};
    std::unique_ptr<ShadowMap> shadows_;
    Outlines outlines_;
    EntityLayer entities_{replica_, tiles_};
    ParticleLayer particles_;
    FlameLayer flames_;
    GhostLayer ghost_;
    HandLayer hand_;
    WearLayer wear_;
    WeatherLayer weather_;
    HoldLayer holds_;
    FluidView fluid_view_;
    Air air_;
    SceneView view_;
    /// A graphics card draws what is hidden sooner than the processor could find it.
    bool spares_triangles_ = gl::is_software_renderer();
};

}  // namespace unmoor
