#pragma once

#include "render/block_layer.hpp"
#include "render/block_textures.hpp"
#include "render/cloud_layer.hpp"
#include "render/entity_layer.hpp"
#include "render/far_layer.hpp"
#include "render/flame_layer.hpp"
#include "render/fluid_view.hpp"
#include "render/fog_and_weather.hpp"
#include "render/ghost_layer.hpp"
#include "render/glow_layer.hpp"
#include "render/hand_layer.hpp"
#include "render/hold_layer.hpp"
#include "render/outlines.hpp"
#include "render/particle_layer.hpp"
#include "render/programs.hpp"
#include "render/sea_layer.hpp"
#include "render/shadow_map.hpp"
#include "render/smoke_layer.hpp"
#include "render/wear_layer.hpp"
#include "render/weather_layer.hpp"

namespace unmoor {

/// Where the camera is: in the player's eyes, or some way behind or in front of the player.
enum class Perspective : u8 { first, behind, front };

struct FrameOptions {
    glm::ivec2 size{0};
    /// The fraction of the client's latest tick that has passed.
    double alpha = 1.0;
    /// Degrees, from the bottom of the view to its top.
    float field_of_view = 70.0F;
    /// Whether to draw the target's outline and the held item.
    bool outlines = true;
    /// Whether to mesh all that is in view before drawing, however long that takes.
    bool complete = false;
    bool wireframe = false;
    /// If false, each opaque face has the mean colour of its texture.
    bool textured = true;
    Perspective perspective = Perspective::first;
    /// A camera of its own, in place of the perspective's.
    std::optional<Viewpoint> camera;
    /// Metres.
    float shadow_distance = 250.0F;
    /// Called once the work that needs no framebuffer is done, which may overlap the drawing of the frame before.
    std::function<void()> when_planned;
};

struct Quality {
    /// The shadow quality, from 0 (off) to `ShadowMap::max_quality`.
    int shadows = 0;
    /// The number of samples for anisotropic filtering.
    int anisotropy = 0;
    /// The samples to a pixel in the framebuffer that is drawn to.
    int samples = 1;
    /// With 1, water bends what is under it and foams round it. With 2, it also mirrors ships and land.
    int water = 0;
};

/// Draws what a client sees into the bound framebuffer. All positions are made relative to the eye in double precision
/// before they reach the GPU, so the picture is the same anywhere in the world.
class Renderer {
public:
    /// The client must have received `Welcome`, and must outlive the renderer.
    static Result<std::unique_ptr<Renderer>> create(Client& client);
    Renderer(Client& client, Programs programs, gl::Program flat, gl::Program fluid_view);

    /// Call it before each frame. On failure nothing changes.
    Result<> set_quality(const Quality& quality);
    void set_texture_pack(const TexturePack& pack);

    /// Updates the meshes without drawing, for a frame in which the world is hidden.
    void prepare(bool complete = false);
    /// Requests the charts that the far view lacks, without drawing.
    void ask_for_far_land();
    void draw(const FrameOptions& asked);

    /// An array with a layer for each of the content's textures.
    const gl::Texture& textures() const { return textures_.array(); }
    const TileMeshes& tiles() const { return tiles_; }
    /// The view and the counts of the latest frame.
    const SceneView& view() const { return view_; }
    const DrawCounts& counts() const { return counts_; }

private:
    Viewpoint place_camera(const FrameOptions& frame) const;
    void choose_tiles(const FrameOptions& frame);
    void draw_shadows(const FrameOptions& frame);
    /// Draws everything that hides what is behind it.
    void draw_solids(const FrameOptions& frame, const Viewpoint& camera);
    void draw_sky();
    void draw_see_through(const FrameOptions& frame, const Viewpoint& camera);
    void draw_hand(const FrameOptions& frame, const Viewpoint& camera);

    Client& client_;
    Replica& replica_;
    Programs programs_;
    BlockTextures textures_;
    gl::VertexArray no_vertices_;
    QuadDrawer drawer_;
    DrawCounts counts_;
    TileMeshes tiles_;
    BlockLayer blocks_{replica_, tiles_, drawer_};
    FarLayer far_land_{client_.charts(), tiles_, drawer_};
    CloudLayer clouds_{drawer_};
    std::unique_ptr<ShadowMap> shadows_;
    Outlines outlines_;
    EntityLayer entities_{replica_, tiles_};
    ParticleLayer particles_;
    FlameLayer flames_;
    SmokeLayer smoke_;
    GlowLayer glow_;
    GhostLayer ghost_;
    HandLayer hand_;
    WearLayer wear_;
    WeatherLayer weather_;
    HoldLayer holds_;
    SeaLayer sea_{client_, tiles_, programs_};
    FluidView fluid_view_;
    FogAndWeather fog_and_weather_;
    SceneView view_;
    /// Occlusion culling pays only on a software renderer: a graphics card draws hidden quads faster than the CPU finds
    /// them.
    bool culls_occluded_ = gl::is_software_renderer();
};

}  // namespace unmoor
