#include "render/renderer.hpp"

#include <epoxy/gl.h>

#include <glm/gtc/matrix_transform.hpp>

#include "model/daytime.hpp"
#include "render/painter.hpp"

namespace unmoor {
namespace {

constexpr float near_plane = 0.08F;
constexpr float far_plane = 2000.0F;
/// The water's ripples repeat over this many blocks and seconds, which keeps the shader's numbers small.
constexpr double ripple_period = 256.0;
/// From a dry hull under the surface, the fog begins no nearer (m) than this.
constexpr float cabin_sight = 12.0F;
/// Rain sets in over the inverse of this many seconds.
constexpr float weather_rate = 0.2F;

void upload_textures(const gl::Texture& array, const Content& content) {
    std::vector<TexturePixels> layers;
    for (const std::string& recipe : content.textures()) {
        layers.push_back(paint(*TextureRecipe::parse(recipe, content.sprites())));
    }
    glBindTexture(GL_TEXTURE_2D_ARRAY, array);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, texture_side, texture_side, static_cast<GLsizei>(layers.size()), 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, layers.data());
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                    gl::is_software_renderer() ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

/// The brightest sky light around the top of a group, from 0 to 1.
float sky_over(const WorldVolume& world, const WorldBounds& group) {
    int brightest = 0;
    for (const Vec3 part : {Vec3(0.5, 1, 0.5), Vec3(0, 1, 0), Vec3(1, 1, 0), Vec3(0, 1, 1), Vec3(1, 1, 1), Vec3(0.5)}) {
        brightest = std::max(brightest, world.light(cell_of(group.min + (group.max - group.min) * part)).sky());
    }
    return static_cast<float>(brightest) / Light::max_level;
}

}  // namespace

struct Renderer::View {
    WorldPos eye;
    glm::mat4 view_projection;
    Atmosphere atmosphere;
    /// Where the fog begins, and where it hides all.
    glm::vec2 fog;
    bool submerged;
    float seconds;

    /// Whether any of a box may be seen.
    bool shows(const WorldBounds& box) const {
        if (box.distance_to(eye) > fog.y) return false;
        const glm::vec4 center(box.center() - eye, 1.0F);
        const glm::mat4 rows = glm::transpose(view_projection);
        for (const glm::vec4 plane : {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]}) {
            if (glm::dot(plane, center) + glm::dot(glm::abs(glm::vec3(plane)), glm::vec3(box.half_size())) < 0.0F) {
                return false;
            }
        }
        return true;
    }
};

Result<std::unique_ptr<Renderer>> Renderer::create(Client& client) {
    UNMOOR_LET(opaque, gl::Program::load("block.vert", "block.frag"));
    UNMOOR_LET(cutout, gl::Program::load("block.vert", "block.frag", "#define CUTOUT"));
    UNMOOR_LET(fluid, gl::Program::load("block.vert", "fluid.frag", "#define FLUID"));
    UNMOOR_LET(pools, gl::Program::load("figure.vert", "fluid.frag", "#define FLUID"));
    UNMOOR_LET(fluid_view, gl::Program::load("sky.vert", "fluid_view.frag"));
    UNMOOR_LET(sky, gl::Program::load("sky.vert", "sky.frag"));
    UNMOOR_LET(figures, gl::Program::load("figure.vert", "block.frag", "#define CUTOUT"));
    UNMOOR_LET(decals, gl::Program::load("figure.vert", "block.frag"));
    UNMOOR_LET(flames, gl::Program::load("figure.vert", "flame.frag"));
    UNMOOR_LET(veils, gl::Program::load("figure.vert", "veil.frag"));
    UNMOOR_LET(flat, gl::Program::load("flat.vert", "flat.frag"));
    return std::make_unique<Renderer>(
        client,
        Programs{std::move(opaque), std::move(cutout), std::move(fluid), std::move(pools), std::move(sky),
                 std::move(figures), std::move(decals), std::move(flames), std::move(veils)},
        std::move(flat), std::move(fluid_view));
}

Renderer::Renderer(Client& client, Programs programs, gl::Program flat, gl::Program fluid_view)
    : client_(client),
      programs_(std::move(programs)),
      outlines_(std::move(flat)),
      tiles_(std::clamp(hardware_threads() - 1, 1, 8)),
      entities_(*client.replica()),
      hand_(client.replica()->content()),
      fluid_view_(std::move(fluid_view)) {
    upload_textures(textures_, client.replica()->content());
}

void Renderer::draw(const Frame& frame) {
    Replica& replica = *client_.replica();
    const Viewpoint viewpoint = client_.viewpoint(frame.alpha);
    tiles_.update(replica, client_.walker().feet, client_.view_distance(), frame.complete);

    const float aspect = static_cast<float>(frame.size.x) / static_cast<float>(frame.size.y);
    const glm::mat4 turn = glm::mat4_cast(glm::quat(glm::angleAxis(-viewpoint.look.pitch, Vec3(1, 0, 0)) *
                                                    glm::angleAxis(-viewpoint.look.yaw, Vec3(0, 1, 0))));
    const auto sight = static_cast<float>(client_.view_distance());
    View view{viewpoint.eye,
              glm::perspective(glm::radians(frame.field_of_view), aspect, near_plane, far_plane) * turn,
              Atmosphere::at(time_of_day(replica.day_tick())),
              {sight * 0.55F, sight},
              false,
              static_cast<float>(std::fmod((replica.pose_tick() + frame.alpha) * tick_seconds, ripple_period))};
    set_air(view, frame.complete ? static_cast<float>(ripple_period)
                                 : std::abs(view.seconds - std::exchange(seconds_, view.seconds)));
    const FluidEffect* effect = immerse(view, frame.alpha);

    eye_ = view.eye;
    view_projection_ = view.view_projection;
    alpha_ = frame.alpha;
    glViewport(0, 0, frame.size.x, frame.size.y);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | GL_COLOR_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    bind_textures(frame);

    // Near to far, and the sky after the ground, so that hidden pixels are never shaded.
    std::vector<Visible> tiles = gather(view, frame.alpha);
    glPolygonMode(GL_FRONT_AND_BACK, frame.wireframe ? GL_LINE : GL_FILL);
    draw_pass(programs_.opaque, view, Pass::opaque, tiles);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BASE_LEVEL, 0);
    draw_pass(programs_.cutout, view, Pass::cutout, tiles);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    begin(programs_.figures, view);
    entities_.draw(view.eye, frame.alpha);
    particles_.draw(replica, client_.effects().particles(), viewpoint, frame.alpha, false);
    glDisable(GL_CULL_FACE);
    begin(programs_.flames, view);
    flames_.draw(replica, view.eye, frame.alpha, view.fog.y);
    glEnable(GL_CULL_FACE);

    glDepthMask(GL_FALSE);
    begin(programs_.sky, view);
    programs_.sky.set("u_unproject", glm::inverse(view.view_projection));
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    std::ranges::reverse(tiles);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    begin(programs_.decals, view);
    wear_.draw(replica, view.eye, frame.alpha);
    glBindTexture(GL_TEXTURE_2D_ARRAY, textures_);
    // Glass and outlines may be behind the water or before it. They are drawn first, and again wherever the water
    // has covered them and they are nearer.
    const auto draw_see_through = [&] {
        draw_pass(programs_.opaque, view, Pass::translucent, tiles);
        if (frame.outlines) outlines_.draw(client_, frame.alpha, view.eye, view.view_projection);
    };
    draw_see_through();
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    glDepthMask(GL_TRUE);
    glDisable(GL_CULL_FACE);
    begin(programs_.pools, view);
    holds_.draw(replica, programs_.pools, view.eye, frame.alpha, view.fog.y);
    draw_pass(programs_.fluid, view, Pass::fluid, tiles);
    glEnable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glStencilFunc(GL_EQUAL, 1, 1);
    draw_see_through();
    glDisable(GL_STENCIL_TEST);

    glDisable(GL_CULL_FACE);
    begin(programs_.veils, view);
    particles_.draw(replica, client_.effects().particles(), viewpoint, frame.alpha, true);
    weather_.draw(replica, client_.effects().bolts(), viewpoint, frame.alpha, view.submerged ? 0.0F : downpour_);
    glEnable(GL_CULL_FACE);
    if (frame.outlines) {
        // It is in front of all, and keeps its size at any field of view.
        glDepthMask(GL_TRUE);
        glClear(GL_DEPTH_BUFFER_BIT);
        view.view_projection =
            glm::perspective(glm::radians(Frame().field_of_view), aspect, near_plane, far_plane) * turn;
        begin(programs_.figures, view);
        hand_.draw(client_, glm::inverse(turn), view.eye, frame.alpha);
        glDepthMask(GL_FALSE);
    }
    if (effect) fluid_view_.draw(*effect, frame.size, view.seconds);
}

void Renderer::bind_textures(const Frame& frame) {
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D_ARRAY, textures_);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BASE_LEVEL,
                    frame.textured ? 0 : std::countr_zero(unsigned{texture_side}));
    if (std::exchange(anisotropy_, frame.anisotropy) == frame.anisotropy ||
        !epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic")) {
        return;
    }
    glTexParameterf(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_ANISOTROPY_EXT, std::max(frame.anisotropy, 1.0F));
}

void Renderer::set_air(View& view, float seconds) {
    const Replica& replica = *client_.replica();
    const auto approach = [&](float& value, float goal, float rate) {
        value += std::clamp(goal - value, -rate * seconds, rate * seconds);
    };
    const auto gloom = static_cast<float>(raw(replica.weather()));
    approach(gloom_, gloom, weather_rate);
    approach(downpour_, replica.precipitation() == Precipitation::none ? 0.0F : gloom, weather_rate);
    view.atmosphere.overcast(gloom_);
    view.fog.x *= 1.0F - 0.4F * downpour_;
    for (const Bolt& bolt : client_.effects().bolts()) {
        view.atmosphere.flash(bolt.age % 4 < 2 ? 1.0F - static_cast<float>(bolt.age) / Bolt::life : 0.0F);
    }

    // Where no daylight reaches, the distance is dark. The eye takes a moment to adjust.
    approach(exposure_, std::min(1.0F, static_cast<float>(replica.world().light(cell_of(view.eye)).sky()) / 4.0F),
             2.0F);
    view.atmosphere.enclose(1.0F - exposure_);
}

const FluidEffect* Renderer::immerse(View& view, double alpha) const {
    const Replica& replica = *client_.replica();
    const Bath bath = client_.bath_at(view.eye, alpha);
    const Fluid outside = replica.world().fluid(cell_of(view.eye));
    const bool in_cabin = !bath.fluid && bath.holder != VolumeId::world && outside;
    const FluidType* fluid = in_cabin ? &replica.content()[outside.id()] : bath.fluid;
    if (!fluid) return nullptr;
    const FluidEffect& effect = replica.content().effect_of(*fluid);
    const float daylight = 0.3F + 0.04F * static_cast<float>(replica.world().light(cell_of(view.eye)).sky());
    const glm::vec3 light = effect.fog == FluidEffect::Fog::lit   ? view.atmosphere.daylight * daylight
                            : effect.fog == FluidEffect::Fog::sky ? view.atmosphere.horizon
                                                                  : glm::vec3(1.0F);
    view.atmosphere.horizon = effect.fog_colour * light;
    view.submerged = !in_cabin;
    if (in_cabin) {
        // The ports look out on the fluid, and a hatch still on the sky, unless the whole hull is under.
        const WorldBounds hull = replica.groups().at(bath.holder).grid.world_bounds();
        if (!replica.world().fluid(cell_of(WorldPos(view.eye.xyz.x, hull.max.xyz.y, view.eye.xyz.z)))) return nullptr;
    }
    view.atmosphere.zenith = view.atmosphere.horizon;
    view.fog = glm::vec2(effect.fog_start, effect.fog_end) +
               (in_cabin ? std::max(0.0F, cabin_sight - effect.fog_start) : 0.0F);
    return in_cabin ? nullptr : &effect;
}

std::vector<Renderer::Visible> Renderer::gather(const View& view, double alpha) const {
    const Replica& replica = *client_.replica();
    std::vector<Visible> tiles;
    VolumeId volume = VolumeId::world;
    Pose pose;
    float sky_cap = 1.0F;
    for (const auto& [key, mesh] : tiles_.meshes()) {
        if (key.volume != volume) {
            volume = key.volume;
            const GroupCopy& group = replica.groups().at(volume);
            pose = group.pose_at(alpha);
            sky_cap = sky_over(replica.world(), group.grid.world_bounds());
        }
        const WorldBounds bounds = pose.to_world(mesh.bounds);
        if (!view.shows(bounds)) continue;
        glm::mat4 model = glm::mat4_cast(glm::quat(pose.rotation));
        model[3] = glm::vec4(pose.to_world(corner_of(cells_of(key.pos).min)) - view.eye, 1.0F);
        tiles.push_back({&mesh, model, sky_cap, bounds.distance_to(view.eye)});
    }
    std::ranges::stable_sort(tiles, {}, &Visible::distance);
    return tiles;
}

void Renderer::begin(const gl::Program& program, const View& view) const {
    program.use();
    program.set("u_view_projection", view.view_projection);
    program.set("u_sun", view.atmosphere.sun);
    program.set("u_zenith", view.atmosphere.zenith);
    program.set("u_horizon", view.atmosphere.horizon);
    program.set("u_daylight", view.atmosphere.daylight);
    program.set("u_stars", view.atmosphere.stars);
    program.set("u_clearness", view.atmosphere.clearness);
    program.set("u_fog", view.fog);
    program.set("u_submerged", view.submerged ? 1.0F : 0.0F);
    program.set("u_seconds", view.seconds);
    program.set("u_eye", glm::vec3(glm::mod(view.eye.xyz, ripple_period)));
}

void Renderer::draw_pass(const gl::Program& program, const View& view, Pass pass,
                         const std::vector<Visible>& tiles) const {
    begin(program, view);
    const int model = program.uniform("u_model");
    const int sky_cap = program.uniform("u_sky_cap");
    for (const Visible& tile : tiles) {
        const int first = tile.mesh->first_quad[raw(pass)];
        const int quads = tile.mesh->first_quad[raw(pass) + 1] - first;
        if (quads == 0) continue;
        gl::Program::set(model, tile.model);
        gl::Program::set(sky_cap, tile.sky_cap);
        glBindVertexArray(tile.mesh->vertex_array);
        glDrawElementsBaseVertex(GL_TRIANGLES, quads * 6, GL_UNSIGNED_INT, nullptr, first * 4);
    }
}

}  // namespace unmoor
