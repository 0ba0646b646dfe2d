#include "render/sea_layer.hpp"

#include "client/sea_view.hpp"
#include "render/gl_api.hpp"

namespace unmoor {
namespace {

/// How finely the sea is drawn.
struct SeaDetail {
    /// The quads along a patch's side in a calm and in a seaway, and the `splitting` of `choose_sea_patches`.
    int calm_quads;
    int rough_quads;
    float splitting;
    int wake_texels;
    float wake_metres;
};
/// By water quality.
constexpr std::array<SeaDetail, 3> sea_details{
    {{4, 8, 1.25F, 256, 160.0F}, {16, 16, 1.5F, 512, 192.0F}, {16, 16, 2.5F, 1024, 256.0F}}};

constexpr int ripple_texels = 256;
/// Metres. Waves that reach no further than this make a calm.
constexpr double calm_reach = 0.25;
/// Metres that the drawn surface may be off the waves: by a bow wave, or on a coarse grid.
constexpr float surface_leeway = 0.6F;
/// Daylight is gone this many blocks under water.
constexpr int lit_water_depth = 120;

/// The sky light over the fluid that a cell is in, from 0 to 1, and how many cells up its surface is.
std::pair<float, int> sky_over_fluid(const WorldVolume& world, Cell cell) {
    int depth = 0;
    while (depth < lit_water_depth && world.fluid(cell + Int3(0, depth, 0))) ++depth;
    return {static_cast<float>(world.light(cell + Int3(0, depth, 0)).sky()) / Light::max_level, depth};
}

double surface_at(const Replica& replica, WorldPos place, double alpha) {
    const double rise = waves_seen(replica, alpha).rise(place.xyz.x, place.xyz.z);
    return still_sea_height + exposure_seen(replica).at(place.xyz.x, place.xyz.z) * rise;
}

/// The lowest x and z of a box, and then its highest.
glm::vec4 footprint_of(const DryBox& box) {
    const glm::vec3 middle = box[0] + (box[1] + box[2] + box[3]) / 2.0F;
    const glm::vec3 half = (glm::abs(box[1]) + glm::abs(box[2]) + glm::abs(box[3])) / 2.0F;
    return {middle.x - half.x, middle.z - half.z, middle.x + half.x, middle.z + half.z};
}

}  // namespace

std::optional<Fluid> sea_at_eye(const Replica& replica, WorldPos eye, double alpha) {
    if (std::abs(eye.xyz.y - still_sea_height) > max_wave_height) return std::nullopt;
    const Cell cell = cell_of(eye);
    const Fluid sea = replica.world().fluid({cell.x, sea_top_cell, cell.z});
    const bool is_as_the_sea = replica.world().fluid(cell) == (cell.y > sea_top_cell ? Fluid() : sea);
    if (!sea || sea.id() != sea_fluid_of(replica.content()) || !is_as_the_sea ||
        replica.world().fluid({cell.x, sea_top_cell + 1, cell.z})) {
        return std::nullopt;
    }
    return eye.xyz.y < surface_at(replica, eye, alpha) ? sea : Fluid();
}

WorldPos clear_of_sea(const Replica& replica, WorldPos eye, double alpha) {
    constexpr double clearance = 0.12;
    if (!sea_at_eye(replica, eye, alpha)) return eye;
    const double over = eye.xyz.y - surface_at(replica, eye, alpha);
    return eye + Vec3(0, std::copysign(std::max(0.0, clearance - std::abs(over)), over), 0);
}

void SeaLayer::prepare(SceneView& view, const FluidEffect* effect, float seconds) {
    if (const int quality = programs_.features().water; std::exchange(ripple_quality_, quality) != quality) {
        paint_ripples();
    }
    gl::bind_texture(water_unit::ripples, GL_TEXTURE_2D, ripples_.texture());
    waves_ = waves_seen(*client_.replica(), view.alpha).seen_from(view.eye.xyz.x, view.eye.xyz.z);
    exposure_ = exposure_seen(*client_.replica());
    light_diver(view, effect, seconds);
    view.sea_roughness = static_cast<float>(waves_.roughness);
    // Wakes are painted before the picture is begun, since leaving that in the middle makes a renderer finish it twice.
    const SeaDetail& detail = sea_details[programs_.features().water];
    glEnable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    wakes_.paint(*client_.replica(), client_.wakes(), view, programs_[Shader::wakes], detail.wake_texels,
                 detail.wake_metres);
}

void SeaLayer::paint_ripples() {
    ripples_.begin(ripple_texels);
    programs_[Shader::ripple_painter].use();
    glDisable(GL_BLEND);
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    ripples_.end(water_unit::ripples);
    glBindTexture(GL_TEXTURE_2D, ripples_.texture());
    glGenerateMipmap(GL_TEXTURE_2D);
    const bool is_smooth = ripple_quality_ > 0;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    is_smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, is_smooth ? GL_LINEAR : GL_NEAREST);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) glTexParameteri(GL_TEXTURE_2D, axis, GL_REPEAT);
}

void SeaLayer::light_diver(SceneView& view, const FluidEffect* effect, float seconds) {
    const bool was_diving = std::exchange(diver_depth_, std::nullopt).has_value();
    if (!effect || effect->fog != FluidEffect::Fog::lit) return;
    // Light comes in from the side too, so a diver under a ledge is not in the dark.
    const WorldVolume& world = client_.replica()->world();
    float goal = 0.0F;
    int deepest = 0;
    for (const Int3 step : {Int3(0), {6, 0, 0}, {-6, 0, 0}, {0, 0, 6}, {0, 0, -6}}) {
        const auto [sky, depth] = sky_over_fluid(world, cell_of(view.eye) + step);
        goal = std::max(goal, sky * (1.0F - static_cast<float>(depth) / lit_water_depth));
        deepest = std::max(deepest, depth);
    }
    diver_light_ = was_diving ? diver_light_ + std::clamp(goal - diver_light_, -seconds, seconds) : goal;
    diver_depth_ = std::max(0.0F, static_cast<float>(deepest - glm::fract(view.eye.xyz.y)));
    view.diver_light = diver_light_;
    const glm::vec3 fog = effect->fog_colour * view.atmosphere.daylight * (0.3F + 0.7F * diver_light_ * diver_light_);
    view.atmosphere.horizon = glm::max(view.atmosphere.horizon, fog);
    view.atmosphere.zenith = view.atmosphere.horizon * (1.0F + 0.5F * diver_light_);
}

void SeaLayer::set_grid(int quads_across) {
    if (std::exchange(grid_quads_, quads_across) == quads_across) return;
    std::vector<u16> indices;
    const int row = quads_across + 1;
    for (int quad = 0; quad < quads_across * quads_across; ++quad) {
        for (const int step : {0, row, row + 1, 0, row + 1, 1}) {
            indices.push_back(static_cast<u16>(quad % quads_across + quad / quads_across * row + step));
        }
    }
    grids_.set_indices(indices);
}

void SeaLayer::begin(const SceneView& view, Shader shader, glm::ivec2 size) const {
    const gl::Program& program = programs_[shader];
    view.begin(program);
    std::array<glm::vec4, Waves::train_count> trains{};
    std::array<glm::vec4, Waves::train_count> shapes{};
    for (size_t index = 0; index < trains.size(); ++index) {
        const WaveTrain& train = waves_.trains[index];
        trains[index] = glm::vec4(train.wave_vector, train.phase, train.amplitude);
        shapes[index] = glm::vec4(train.sharpness, glm::length(train.wave_vector), 0.0, 0.0);
    }
    program.set("u_trains", std::span<const glm::vec4>(trains));
    program.set("u_train_shapes", std::span<const glm::vec4>(shapes));

    const glm::dvec2 eye(view.eye.xyz.x, view.eye.xyz.z);
    const glm::dvec2 node = eye / double{ExposureGrid::pitch} - glm::dvec2(exposure_.first_x, exposure_.first_z);
    program.set("u_exposure_place",
                glm::vec3((node + 0.5) / double{ExposureGrid::side}, 1.0 / (ExposureGrid::pitch * ExposureGrid::side)));
    const auto map_side = static_cast<double>(std::max(map_.side(), 1));
    program.set("u_map_place", glm::vec3(glm::mod(eye, map_side) / map_side, 1.0 / map_side));
    program.set("u_wake_place", wakes_.placement());
    const Content& content = client_.replica()->content();
    program.set("u_sea_layer", static_cast<float>(raw(content[sea_fluid_of(content)].texture)));
    program.set("u_sea_level", static_cast<float>(still_sea_height - view.eye.xyz.y));
    program.set("u_grid", glm::vec2(grid_quads_, sea_details[programs_.features().water].splitting));
    program.set("u_sight", view.sight);
    program.set("u_size", glm::vec2(size));
    program.set("u_diver_depth", diver_depth_.value_or(0.0F));
    program.set("u_unproject", glm::inverse(view.view_projection));
    for (const auto& [name, unit] : {std::pair("u_exposure", water_unit::exposure),
                                     {"u_shores", water_unit::shores},
                                     {"u_sea_lights", water_unit::lights},
                                     {"u_wakes", water_unit::wakes},
                                     {"u_scene_colour", water_unit::scene_colour},
                                     {"u_scene_depth", water_unit::scene_depth}}) {
        program.set(name, unit);
    }
}

void SeaLayer::draw_patches(const SceneView& view, Shader shader, glm::ivec2 size, std::span<const glm::vec4> patches) {
    begin(view, shader, size);
    grids_.draw(patches, grid_quads_ * grid_quads_);
}

void SeaLayer::count_dry_boxes(const SceneView& view, std::span<const glm::vec4> boxes) {
    view.begin(programs_[Shader::dry_boxes]);
    glDepthMask(GL_FALSE);
    glStencilMask(fluid_stencil - 1);
    glStencilOpSeparate(GL_BACK, GL_KEEP, GL_INCR_WRAP, GL_KEEP);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_DECR_WRAP, GL_KEEP);
    boxes_.draw(boxes, static_cast<int>(all_faces.size()));
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    glDepthMask(GL_TRUE);
}

void SeaLayer::draw(const SceneView& view, glm::ivec2 size, std::span<const DryBox> dry_boxes) {
    const int quality = programs_.features().water;
    const SeaDetail& detail = sea_details[quality];
    const auto reach = static_cast<float>(waves_.reach()) + surface_leeway;
    map_.update(tiles_, client_.view_distance());
    const std::vector<SeaPatch> patches = choose_sea_patches(map_, view, detail.splitting, reach);
    if (patches.empty()) return;
    set_grid(waves_.reach() <= calm_reach ? detail.calm_quads : detail.rough_quads);
    map_.bind(water_unit::shores, water_unit::lights);
    exposure_texture_.bind(exposure_);
    if (quality > 0) scene_.take(size);

    std::vector<glm::vec4> boxes;
    std::vector<glm::vec4> footprints;
    const auto level = static_cast<float>(still_sea_height - view.eye.xyz.y);
    for (const DryBox& box : dry_boxes) {
        const glm::vec3 rises(box[1].y, box[2].y, box[3].y);
        const float middle = box[0].y + glm::dot(rises, glm::vec3(0.5F));
        if (std::abs(middle - level) > reach + glm::dot(glm::abs(rises), glm::vec3(0.5F))) continue;
        for (const glm::vec3 part : box) boxes.emplace_back(part, 0.0F);
        footprints.push_back(footprint_of(box));
    }
    using ByShader = std::map<Shader, std::vector<glm::vec4>>;
    ByShader plain;
    ByShader masked;
    for (const SeaPatch& patch : patches) {
        const auto is_stirred = [&](glm::vec3 disc) {
            return patch.overlaps({glm::vec2(disc) - disc.z, glm::vec2(disc) + disc.z});
        };
        const bool has_hull = std::ranges::any_of(footprints, [&](glm::vec4 area) { return patch.overlaps(area); });
        const bool is_full = quality > 0 || patch.has_hollow;
        const bool has_shore = is_full || patch.is_coastal;
        const bool has_wake = is_full || std::ranges::any_of(wakes_.discs(), is_stirred);
        const auto shader = static_cast<Shader>(raw(Shader::open_sea) + (has_shore ? 1 : 0) + (has_wake ? 2 : 0));
        (has_hull ? masked : plain)[shader].emplace_back(patch.corner, patch.side, 0.0F);
    }
    for (const auto& [shader, some] : plain) draw_patches(view, shader, size, some);
    if (masked.empty()) return;

    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glStencilMask(0);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0.0F, 2.0F);
    for (const auto& [shader, some] : masked) draw_patches(view, Shader::sea_depth, size, some);
    glDisable(GL_POLYGON_OFFSET_FILL);
    count_dry_boxes(view, boxes);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glStencilMask(~0U);
    glStencilFunc(GL_EQUAL, fluid_stencil, fluid_stencil - 1);
    for (const auto& [shader, some] : masked) draw_patches(view, shader, size, some);
    glStencilFunc(GL_ALWAYS, fluid_stencil, fluid_stencil);
}

void SeaLayer::draw_shafts(const SceneView& view, glm::ivec2 size) {
    if (!diver_depth_ || diver_light_ <= 0.0F) return;
    if (programs_.features().water > 0) scene_.take(size);
    begin(view, Shader::shafts, size);
    glDisable(GL_DEPTH_TEST);
    glBlendFunc(GL_ONE, GL_SRC_ALPHA);
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_DEPTH_TEST);
}

}  // namespace unmoor
