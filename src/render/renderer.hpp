#pragma once

#include "render/atmosphere.hpp"
#include "render/entity_layer.hpp"
#include "render/flame_layer.hpp"
#include "render/fluid_view.hpp"
#include "render/hand_layer.hpp"
#include "render/hold_layer.hpp"
#include "render/outlines.hpp"
#include "render/particle_layer.hpp"
#include "render/tile_meshes.hpp"
#include "render/wear_layer.hpp"
#include "render/weather_layer.hpp"

namespace unmoor {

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
    /// Samples for a texture that is seen at a slant.
    float anisotropy = 1.0F;
    bool wireframe = false;
    /// Otherwise each opaque face has the mean colour of its texture.
    bool textured = true;
};

/// Draws what a client sees into the bound framebuffer. All is measured from the eye, so the picture is the same
/// anywhere in the world.
class Renderer {
public:
    /// The client has been welcomed, and outlives the renderer.
    static Result<std::unique_ptr<Renderer>> create(Client& client);

    struct Programs {
        gl::Program opaque, cutout, fluid, pools, sky, figures, decals, flames, veils;
    };
    Renderer(Client& client, Programs programs, gl::Program flat, gl::Program fluid_view);

    void draw(const Frame& frame);

    /// An array with a layer for each of the content's textures.
    const gl::Texture& textures() const { return textures_; }
    bool all_meshed() const { return tiles_.idle(); }
    /// Of the latest frame. The matrix is for positions measured from the eye.
    WorldPos eye() const { return eye_; }
    const glm::mat4& view_projection() const { return view_projection_; }
    double alpha() const { return alpha_; }

private:
    struct Visible {
        const GpuMesh* mesh;
        /// From the tile's grid to the world's axes around the eye.
        glm::mat4 model;
        /// The world's sky light, from 0 to 1, that caps a group's own.
        float sky_cap;
        double distance;
    };
    struct View;

    /// Binds the textures, to be sampled as that frame says.
    void bind_textures(const Frame& frame);
    /// Gives the view the weather, and the dark of a cave. Each changes by no more than it would in that time.
    void set_air(View& view, float seconds);

    /// Gives the view the fog of the fluid that the eye is in, or looks out on from a hull. Null if it is in none.
    const FluidEffect* immerse(View& view, double alpha) const;
    std::vector<Visible> gather(const View& view, double alpha) const;
    void begin(const gl::Program& program, const View& view) const;
    void draw_pass(const gl::Program& program, const View& view, Pass pass, const std::vector<Visible>& tiles) const;

    Client& client_;
    Programs programs_;
    gl::Texture textures_;
    gl::VertexArray no_vertices_;
    Outlines outlines_;
    TileMeshes tiles_;
    EntityLayer entities_;
    ParticleLayer particles_;
    FlameLayer flames_;
    HandLayer hand_;
    WearLayer wear_;
    WeatherLayer weather_;
    HoldLayer holds_;
    FluidView fluid_view_;
    WorldPos eye_;
    glm::mat4 view_projection_{1.0F};
    double alpha_ = 1.0;
    float seconds_ = 0.0F;
    float anisotropy_ = 1.0F;
    /// How open to the sky the eye is, from 0 to 1.
    float exposure_ = 1.0F;
    /// As for `Atmosphere::overcast`, and how hard it rains or snows.
    float gloom_ = 0.0F;
    float downpour_ = 0.0F;
};

}  // namespace unmoor
