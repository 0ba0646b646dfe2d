#pragma once

#include "render/outlines.hpp"
#include "render/tile_meshes.hpp"

namespace unmoor {

/// The light and air of one moment. The defaults are a clear noon.
struct Atmosphere {
    glm::vec3 sun = glm::normalize(glm::vec3(0.42F, 0.8F, 0.43F));
    glm::vec3 zenith{0.25F, 0.5F, 0.88F};
    glm::vec3 horizon{0.74F, 0.85F, 0.95F};
};

struct Frame {
    glm::ivec2 size{0};
    /// How far through the client's latest tick.
    double alpha = 1.0;
    /// Degrees, from the bottom of the view to its top.
    float field_of_view = 70.0F;
    Atmosphere atmosphere;
    bool outlines = true;
    /// Mesh all that is in view before drawing, however long it takes.
    bool complete = false;
};

/// Draws what a client sees into the bound framebuffer. All is measured from the eye, so the picture is the same
/// anywhere in the world.
class Renderer {
public:
    /// The client has been welcomed, and outlives the renderer.
    static Result<std::unique_ptr<Renderer>> create(Client& client);

    struct Programs {
        gl::Program opaque, cutout, water, sky;
    };
    Renderer(Client& client, Programs programs, gl::Program flat);

    void draw(const Frame& frame);

    /// An array with a layer for each of the content's textures.
    const gl::Texture& textures() const { return textures_; }
    bool all_meshed() const { return tiles_.idle(); }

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

    std::vector<Visible> gather(const View& view, double alpha) const;
    void begin(const gl::Program& program, const View& view) const;
    void draw_pass(const gl::Program& program, const View& view, Pass pass, const std::vector<Visible>& tiles) const;

    Client& client_;
    Programs programs_;
    gl::Texture textures_;
    gl::VertexArray no_vertices_;
    Outlines outlines_;
    TileMeshes tiles_;
};

}  // namespace unmoor
