#include "render/renderer.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "base/profile.hpp"
#include "model/view.hpp"
#include "render/chase_camera.hpp"
#include "render/gl_api.hpp"
#include "render/shader_dump.hpp"

namespace unmoor {
namespace {

constexpr float near_plane = 0.08F;
constexpr float far_plane = 1.5F * far_view_distance;
/// The distance (m) from the eye to a third-person camera, and the least distance at which the player is drawn.
constexpr double camera_distance = 4.0;
constexpr double least_camera_distance = 0.7;
/// The held item has this share of the depth buffer to itself.
constexpr float hand_depth = 0.02F;
/// Fog that ends nearer (m) than this is computed for each pixel, and not at the corners of quads.
constexpr float least_haze = 96.0F;
/// On a software renderer, plants thin away by this distance (m). A plant is eight pixels high there, in a picture of
/// 720.
constexpr float software_plant_distance = 64.0F;
/// The sky's colour is computed at the corners of a grid over the screen, with this many squares a side.
constexpr int sky_side = 16;
constexpr int star_count = 1400;

/// From the world's axes to the view's.
glm::mat4 turn_of(const Look& look) {
    return glm::mat4_cast(
        glm::quat(glm::angleAxis(-look.pitch, Vec3(1, 0, 0)) * glm::angleAxis(-look.yaw, Vec3(0, 1, 0))));
}

/// A lens is held to the eye, from whatever side the player was seeing themselves.
FrameOptions through_lens(const Client& client, FrameOptions frame) {
    const auto zoom = static_cast<float>(lens_zoom(client.hud()));
    if (zoom == 1.0F || frame.camera) return frame;
    frame.field_of_view /= zoom;
    frame.perspective = Perspective::first;
    frame.outlines = false;
    return frame;
}

/// A lens at a helm would show little but the ship's own mast, so it looks from the edge of the ship.
Viewpoint past_own_rigging(const Client& client, Viewpoint view) {
    if (!client.is_driving() || lens_zoom(client.hud()) == 1.0 || client.frame() == VolumeId::world) return view;
    const Volume& ship = *client.replica()->find_volume(client.frame());
    const GridBounds bounds = bounds_of(ship.bounds());
    const Vec3 from = ship.pose().to_grid(client.viewpoint(1.0).eye).xyz;
    const Vec3 way = glm::conjugate(ship.pose().rotation) * view.look.direction();
    double reach = std::numeric_limits<double>::max();
    for (int axis = 0; axis < 3; ++axis) {
        const double edge = (way[axis] > 0.0 ? bounds.max : bounds.min).xyz[axis];
        if (way[axis] != 0.0) reach = std::min(reach, (edge - from[axis]) / way[axis]);
    }
    if (reach > 0.0) {
        view.eye = view.eye + view.look.direction() * client.camera_room(view.eye, view.look.direction(), reach);
    }
    return view;
}

glm::mat4 projection_of(glm::vec2 size, float field_of_view) {
    return glm::perspective(glm::radians(field_of_view), size.x / size.y, near_plane, far_plane);
}

}  // namespace

Result<std::unique_ptr<Renderer>> Renderer::create(Client& client) {
    UNMOOR_TRY(BlockTextures::check_room(client.replica()->content()));
    UNMOOR_TRY(dump_shader_variants());
    UNMOOR_LET(programs, Programs::load({}));
    UNMOOR_LET(flat, gl::Program::load("flat.vert", "flat.frag"));
    UNMOOR_LET(fluid_view, gl::Program::load("screen.vert", "fluid_view.frag"));
    return std::make_unique<Renderer>(client, std::move(programs), std::move(flat), std::move(fluid_view));
}

Renderer::Renderer(Client& client, Programs programs, gl::Program flat, gl::Program fluid_view)
    : client_(client),
      replica_(*client.replica()),
      programs_(std::move(programs)),
      textures_(replica_.content(), {}),
      tiles_(replica_, std::clamp(hardware_threads() - 1, 1, 8)),
      outlines_(std::move(flat)),
      hand_(replica_.content()),
      fluid_view_(std::move(fluid_view)) {}

Result<> Renderer::set_quality(const Quality& quality) {
    const ShaderFeatures features{quality.shadows > 0, quality.anisotropy > 1, quality.samples > 1, quality.water};
    if (features != programs_.features()) {
        UNMOOR_LET(programs, Programs::load(features));
        programs_ = std::move(programs);
    }
    textures_.set_anisotropy(static_cast<float>(quality.anisotropy));
    if (quality.shadows == (shadows_ ? shadows_->quality() : 0)) return {};
    shadows_.reset();
    if (quality.shadows > 0) shadows_ = std::make_unique<ShadowMap>(quality.shadows);
    return {};
}

void Renderer::set_texture_pack(const TexturePack& pack) {
    textures_ = {replica_.content(), pack};
    // The holes in leaves are part of the shadows that are kept.
    if (shadows_) shadows_ = std::make_unique<ShadowMap>(shadows_->quality());
}

void Renderer::prepare(bool complete) {
    UNMOOR_ZONE("prepare tiles");
    tiles_.update(client_.walker().feet, client_.view_distance(), complete);
}

void Renderer::ask_for_far_land() {
    if (client_.far_view()) far_land_.choose(client_.viewpoint(1.0).eye, client_.view_distance(), true);
}

Viewpoint Renderer::place_camera(const FrameOptions& frame) const {
    Viewpoint camera = client_.viewpoint(frame.alpha);
    if (frame.perspective == Perspective::first) return past_own_rigging(client_, camera);
    if (frame.perspective == Perspective::front) camera.look = {camera.look.yaw + std::numbers::pi, -camera.look.pitch};
    if (const auto craft = replica_.groups().find(client_.frame());
        client_.is_driving() && craft != replica_.groups().end()) {
        return chase_camera(client_, craft->second, camera.look, frame.alpha);
    }
    // Blocks are where the latest tick has them, so the room is measured from the eye of that tick.
    const Vec3 back = -camera.look.direction();
    camera.eye = camera.eye + back * client_.camera_room(client_.viewpoint(1.0).eye, back, camera_distance);
    return camera;
}

void Renderer::draw(const FrameOptions& asked) {
    UNMOOR_ZONE("draw");
    const FrameOptions frame = through_lens(client_, asked);
    const gl::Counts before = gl::counts_so_far();
    prepare(frame.complete);
    Viewpoint camera = frame.camera ? *frame.camera : place_camera(frame);
    camera.eye = clear_of_sea(replica_, camera.eye, frame.alpha);
    const auto seconds =
        static_cast<float>(std::fmod((replica_.pose_tick() + frame.alpha) * tick_seconds, SceneView::ripple_period));
    const float passed =
        frame.complete ? std::numeric_limits<float>::max() : std::min(1.0F, std::abs(seconds - view_.seconds));
    view_ = {.eye = camera.eye,
             .view_projection = projection_of(frame.size, frame.field_of_view) * turn_of(camera.look),
             .seconds = seconds,
             .alpha = frame.alpha,
             .tinted_layer = static_cast<float>(raw(replica_.content().blank_texture()))};
    const FluidEffect* effect = fog_and_weather_.fill(client_, view_, passed);
    // What is out of view may still cast a shadow into it.
    entities_.gather(client_, view_.eye, frame.alpha,
                     shadows_ ? std::nullopt : std::optional(Frustum(view_.view_projection)));
    // Shadows choose tiles of their own, so with them the choice has to wait.
    if (!shadows_) choose_tiles(frame);
    if (frame.when_planned) frame.when_planned();
    sea_.prepare(view_, effect, passed);

    glDepthMask(GL_TRUE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    textures_.animate((replica_.pose_tick() + frame.alpha) * tick_seconds);
    textures_.bind(true);
    if (shadows_) draw_shadows(frame);
    tiles_.forget_changed_casters();
    if (shadows_) choose_tiles(frame);

    glViewport(0, 0, frame.size.x, frame.size.y);
    // The sky fills whatever nothing else does.
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    const bool has_hand = frame.outlines && frame.perspective == Perspective::first && !client_.is_driving();
    // The hand goes first to save shading what it hides, unless the sea would mirror it or it could be seen through.
    const BlockId held = replica_.content()[client_.inventory().held().item].block;
    const bool is_hand_first =
        programs_.features().water == 0 && replica_.content()[held].layer != RenderLayer::translucent;
    if (has_hand && is_hand_first) draw_hand(frame, camera);
    glDepthMask(GL_TRUE);
    draw_solids(frame, camera);
    draw_sky();
    draw_see_through(frame, camera);
    sea_.draw_shafts(view_, frame.size);
    if (has_hand && !is_hand_first) draw_hand(frame, camera);
    if (effect) fluid_view_.draw(*effect, frame.size, view_.seconds);
    counts_ = {gl::counts_so_far() - before, blocks_.seen_tiles()};
}

void Renderer::draw_shadows(const FrameOptions& frame) {
    UNMOOR_ZONE("draw shadows");
    const float distance = std::min(frame.shadow_distance, view_.sight + Sections::side);
    const auto draw_tiles = [&](const SceneView& lit) {
        blocks_.draw(lit, programs_[Shader::opaque_caster], Pass::opaque);
        blocks_.draw(lit, programs_[Shader::cutout_caster], Pass::cutout);
    };
    const auto still = [&](const SceneView& lit, const glm::mat4& window, glm::vec3 toward_light) {
        blocks_.choose_still_casters(lit, window, toward_light);
        draw_tiles(lit);
    };
    const auto moving = [&](const SceneView& lit, glm::vec3 toward_light) {
        blocks_.choose_moving_casters(lit, toward_light);
        draw_tiles(lit);
        for (const Pass pass : {Pass::opaque, Pass::cutout}) {
            blocks_.draw_batch(lit, programs_[Shader::batch_caster], pass);
        }
        lit.begin(programs_[Shader::figure_caster]);
        entities_.draw(true);
    };
    view_.shadows = shadows_->draw(view_, distance, tiles_.changed_casters(), {still, moving});
}

void Renderer::choose_tiles(const FrameOptions& frame) {
    UNMOOR_ZONE("choose tiles");
    view_.wind = client_.cues().wind();
    const bool culls = culls_occluded_ && !frame.wireframe;
    view_.plant_distance = furthest_plants;
    if (culls) {
        view_.dense_distance = Occlusion::dense_distance;
        view_.plant_distance = software_plant_distance;
    }
    blocks_.choose_seen(view_);
    if (frame.complete && !tiles_.idle()) {
        // The eye has looked into caves that were left out.
        prepare(true);
        blocks_.choose_seen(view_);
    }
    culls ? blocks_.drop_hidden(view_) : blocks_.batch_groups();
}

void Renderer::draw_solids(const FrameOptions& frame, const Viewpoint& camera) {
    UNMOOR_ZONE("draw solids");
    if (frame.wireframe) gl::set_wireframe(true);
    const bool in_haze = view_.fog.y >= least_haze;
    // What is near hides much, so its leaves and all go before anything further off.
    for (const auto& [from, to] : {std::pair(0.0F, 16.0F), {16.0F, 48.0F}, {48.0F, far_plane}}) {
        if (!frame.textured) textures_.bind(false);
        if (from == 0.0F) blocks_.draw_batch(view_, programs_[Shader::opaque_batch], Pass::opaque);
        blocks_.draw(view_, programs_[in_haze ? Shader::opaque_in_haze : Shader::opaque], Pass::opaque, from, to);
        if (!frame.textured) textures_.bind(true);
        if (from == 0.0F) blocks_.draw_batch(view_, programs_[Shader::cutout_batch], Pass::cutout);
        blocks_.draw(view_, programs_[in_haze ? Shader::cutout_in_haze : Shader::cutout], Pass::cutout, from, to);
    }
    if (client_.far_view()) far_land_.draw(view_, programs_[Shader::far_land], frame.complete);
    if (frame.wireframe) gl::set_wireframe(false);

    view_.begin(programs_[Shader::figures]);
    entities_.draw(glm::length(camera.eye - client_.viewpoint(frame.alpha).eye) > least_camera_distance);
    particles_.draw(replica_, client_.effects().particles(), camera, frame.alpha);
    glDisable(GL_CULL_FACE);
    view_.begin(programs_[Shader::flames]);
    flames_.draw(replica_, view_.eye, frame.alpha, view_.fog.y);
    glEnable(GL_CULL_FACE);
}

/// The sky is drawn after the ground, so that its hidden pixels are never shaded.
void Renderer::draw_sky() {
    UNMOOR_ZONE("draw the sky");
    glDepthMask(GL_FALSE);
    glBindVertexArray(no_vertices_);
    view_.begin(programs_[Shader::sky]);
    programs_[Shader::sky].set("u_unproject", glm::inverse(view_.view_projection));
    programs_[Shader::sky].set("u_side", sky_side);
    glDrawArrays(GL_TRIANGLES, 0, 6 * sky_side * sky_side);

    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    view_.begin(programs_[Shader::heavens]);
    programs_[Shader::heavens].set("u_pole", Atmosphere::pole());
    glDrawArrays(GL_TRIANGLES, 0, 6 * (view_.atmosphere.stars > 0.0F ? 2 + star_count : 2));
    if (view_.atmosphere.openness <= 0.0F) return;
    glDepthMask(GL_TRUE);
    clouds_.draw(view_, programs_[Shader::clouds], (replica_.pose_tick() + view_.alpha) * tick_seconds,
                 fog_and_weather_.gloom());
    glDepthMask(GL_FALSE);
}

void Renderer::draw_see_through(const FrameOptions& frame, const Viewpoint& camera) {
    UNMOOR_ZONE("draw what is seen through");
    view_.begin(programs_[Shader::decals]);
    wear_.draw(replica_, view_.eye, frame.alpha);
    textures_.bind(true);
    ghost_.draw(client_.placer(), replica_.content(), view_, programs_[Shader::ghost], drawer_, frame.complete);

    // Glass and outlines may be behind the water or before it. They are drawn first, and again wherever the water
    // has covered them and they are nearer.
    const auto draw_glass = [&] {
        blocks_.draw_sorted(view_, programs_[Shader::opaque], programs_[Shader::opaque], Pass::translucent);
        if (frame.outlines) outlines_.draw(client_, frame.alpha, view_.eye, view_.view_projection);
    };
    draw_glass();
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, SeaLayer::fluid_stencil, SeaLayer::fluid_stencil);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    glDepthMask(GL_TRUE);
    glDisable(GL_CULL_FACE);
    view_.begin(programs_[Shader::pools]);
    holds_.draw(replica_, tiles_, programs_[Shader::pools], view_.eye, frame.alpha,
                std::min(view_.fog.y, 2.0F * view_.sight));
    sea_.draw(view_, frame.size, holds_.dry_boxes());
    blocks_.draw_sorted(view_, programs_[Shader::fluid], programs_[Shader::calm_fluid], Pass::fluid);
    glEnable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glStencilFunc(GL_EQUAL, SeaLayer::fluid_stencil, SeaLayer::fluid_stencil);
    draw_glass();
    glDisable(GL_STENCIL_TEST);

    glDisable(GL_CULL_FACE);
    sea_.draw_spray(view_);
    smoke_.draw(client_, tiles_, view_, camera.look, programs_[Shader::smoke]);
    textures_.bind(true);
    glow_.draw(replica_, tiles_, view_, programs_[Shader::glow], frame.complete);
    view_.begin(programs_[Shader::veils]);
    weather_.draw(replica_, client_.effects().bolts(), camera, frame.alpha,
                  view_.submerged ? 0.0F : fog_and_weather_.downpour(), client_.cues().wind());
    glEnable(GL_CULL_FACE);
}

/// The hand is drawn in front of everything, and keeps its size at any field of view.
void Renderer::draw_hand(const FrameOptions& frame, const Viewpoint& camera) {
    SceneView close = view_;
    close.view_projection = projection_of(frame.size, FrameOptions().field_of_view) * turn_of(camera.look);
    close.begin(programs_[Shader::figures]);
    glDepthMask(GL_TRUE);
    gl::limit_depth(hand_depth);
    hand_.draw(client_, glm::inverse(turn_of(camera.look)), tiles_.light_on(client_.frame(), view_.eye), frame.alpha);
    gl::limit_depth(1.0F);
    glDepthMask(GL_FALSE);
}

}  // namespace unmoor
