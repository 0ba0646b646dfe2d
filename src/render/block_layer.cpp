#include "render/block_layer.hpp"

#include <ranges>

#include "mesh/figures.hpp"
#include "render/visible_sections.hpp"

namespace unmoor {

void BlockLayer::choose_seen(const SceneView& view) {
    const Frustum frustum(view.view_projection);
    choose_groups(view, frustum, std::nullopt);
    const auto pockets_at = [&](SectionPos pos) -> const Pockets* {
        if (!tiles_.is_near(pos) || in_world(bounds_of(cells_of(pos))).distance_to(view.eye) > view.fog.y) {
            return nullptr;
        }
        const auto tile = tiles_.world().find(pos);
        return (tile == tiles_.world().end() ? Pockets::uniform(true) : tile->second.pockets).get();
    };
    // A block that has just been dug is a wall until its tile has been meshed again.
    const Cell cell = cell_of(view.eye);
    const Pockets* home = pockets_at(containing<Sections>(cell));
    const bool in_wall =
        replica_.content().optics(replica_.world().block(cell)).hides_all ||
        (home && home->places[Pockets::place_of(cell - cells_of(containing<Sections>(cell)).min)] == 0);
    for (const auto& [pos, pockets] : find_visible_sections(pockets_at, view.eye, in_wall, view.view_projection)) {
        const auto tile = tiles_.world().find(pos);
        if (tile != tiles_.world().end()) {
            if ((pockets & tile->second.missing) != 0) tiles_.want_whole(pos);
            consider(view, frustum, std::nullopt, {VolumeId::world, pos}, tile->second, pockets);
        }
    }
    std::ranges::stable_sort(chosen_, {}, &Chosen::distance);
    seen_tiles_ = static_cast<int>(chosen_.size());
    gather_calls();
}

void BlockLayer::gather_calls() {
    std::unordered_map<const QuadStore*, size_t> regions;
    for (size_t index = 0; index < chosen_.size(); ++index) {
        const Chosen& tile = chosen_[index];
        if (!tile.mesh->store()) continue;
        const size_t call =
            tile.is_terrain ? regions.try_emplace(tile.mesh->store(), calls_.size()).first->second : calls_.size();
        if (call == calls_.size()) calls_.emplace_back();
        calls_[call].push_back(index);
    }
}

void BlockLayer::batch_groups() {
    for (Chosen& tile : chosen_) {
        tile.is_batched = tile.mesh->slot().has_value();
        has_batch_ |= tile.is_batched;
    }
}

void BlockLayer::drop_hidden(const SceneView& view) {
    std::vector<std::tuple<float, size_t, size_t>> order;
    for (size_t tile = 0; tile < chosen_.size(); ++tile) {
        for (size_t cluster = 0; cluster < chosen_[tile].mesh->clusters().size(); ++cluster) {
            if (chosen_[tile].mesh->clusters()[cluster].pass > Pass::cutout) break;
            if (const auto distance = chosen_[tile].mesh->distance_of(cluster, chosen_[tile].viewer)) {
                order.emplace_back(*distance, tile, cluster);
            }
        }
    }
    std::ranges::sort(order);
    occlusion_.clear();
    for (const auto& [distance, index, cluster] : order) {
        Chosen& tile = chosen_[index];
        tile.mesh->append_unoccluded(cluster, distance, tile.viewer, view.view_projection * tile.model, occlusion_,
                                     tile.unoccluded[raw(tile.mesh->clusters()[cluster].pass)]);
    }
    is_occlusion_culled_ = true;
}

void BlockLayer::choose_still_casters(SceneView view, const glm::mat4& window, glm::vec3 toward_light) {
    view.view_projection = window;
    const Frustum frustum(window);
    forget_chosen();
    for (const auto& [pos, tile] : tiles_.world()) {
        if (tile.sunlit != 0) consider(view, frustum, toward_light, {VolumeId::world, pos}, tile, tile.sunlit);
    }
    gather_calls();
}

void BlockLayer::choose_moving_casters(const SceneView& view, glm::vec3 toward_light) {
    choose_groups(view, Frustum(view.view_projection), toward_light);
    gather_calls();
    batch_groups();
}

void BlockLayer::forget_chosen() {
    chosen_.clear();
    calls_.clear();
    small_groups_.clear();
    has_batch_ = is_occlusion_culled_ = false;
}

void BlockLayer::choose_groups(const SceneView& view, const Frustum& frustum, LightDirection light) {
    forget_chosen();
    for (const auto& [key, tile] : tiles_.groups()) consider(view, frustum, light, key, tile, Pockets::all);
}

void BlockLayer::consider(const SceneView& view, const Frustum& frustum, LightDirection light, const TileKey& key,
                          const Tile& tile, Pockets::Set pockets) {
    if (!tile.mesh) return;
    const Pose pose = replica_.pose_at(key.volume, view.alpha);
    const glm::mat3 axes = glm::mat3_cast(glm::quat(pose.rotation));
    const glm::vec3 corner = pose.to_world(corner_of(cells_of(key.pos).min)) - view.eye;
    const glm::vec3 half =
        glm::mat3(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])) * ((tile.high - tile.low) / 2.0F);
    if (!frustum.meets(corner + axes * ((tile.low + tile.high) / 2.0F), half)) return;
    const glm::vec3 eye = -corner * axes;
    const float distance = glm::distance(eye, glm::clamp(eye, tile.low, tile.high));
    if (!light && distance > view.fog.y) return;

    glm::mat4 model(axes);
    model[3] = glm::vec4(corner, 1.0F);
    const glm::vec4 outside =
        light || key.volume == VolumeId::world ? glm::vec4(0, 0, 0, 1) : light_outside(key.volume);
    if (const std::optional<int> slot = tile.mesh->slot()) {
        tiles_.batch().place(*slot, model);
        if (!light) tiles_.batch().light(*slot, outside);
    }
    if (tile.batched) {
        has_batch_ = true;
        return small_groups_.push_back(tile.mesh.get());
    }
    glm::mat4 store_model = model;
    store_model[3] =
        glm::vec4(pose.to_world(corner_of(cells_of(key.pos).min - tile.mesh->corner_in_store())) - view.eye, 1.0F);
    const glm::vec4 looking = light ? glm::vec4(*light * axes, 0.0F) : glm::vec4(eye, 1.0F);
    chosen_.push_back({tile.mesh.get(),
                       key.volume == VolumeId::world,
                       model,
                       outside,
                       {Frustum(view.view_projection * model), looking, view.fog.y, view.plant_distance, pockets},
                       distance,
                       store_model});
}

glm::vec4 BlockLayer::light_outside(VolumeId group) const {
    const Grid& grid = replica_.groups().at(group).grid;
    const WorldBounds bounds = grid.world_bounds();
    int sky = 0;
    for (const Vec3 part : {Vec3(0.5, 1, 0.5), Vec3(0, 1, 0), Vec3(1, 1, 0), Vec3(0, 1, 1), Vec3(1, 1, 1), Vec3(0.5)}) {
        if (sky < Light::max_level) {
            sky = std::max(sky, replica_.world().light(cell_of(bounds.min + (bounds.max - bounds.min) * part)).sky());
        }
    }
    return levels_of((is_small(grid) ? tiles_.light_on(VolumeId::world, bounds.center()) : Light()).with_sky(sky));
}

void BlockLayer::draw(const SceneView& view, const gl::Program& program, Pass pass, float from, float to) {
    view.begin(program);
    const int model = program.uniform("u_model");
    const int outside = program.uniform("u_outside");
    for (const std::vector<size_t>& call : calls_) {
        indices_.clear();
        for (const size_t index : call) {
            const Chosen& tile = chosen_[index];
            if (tile.is_batched || tile.distance < from || tile.distance >= to) continue;
            if (is_occlusion_culled_) {
                indices_.insert(indices_.end(), tile.unoccluded[raw(pass)].begin(), tile.unoccluded[raw(pass)].end());
            } else {
                tile.mesh->add_facing(pass, tile.viewer, drawer_);
            }
        }
        if (indices_.empty() && drawer_.is_empty()) continue;
        const Chosen& first = chosen_[call.front()];
        gl::Program::set(model, first.store_model);
        gl::Program::set(outside, first.outside);
        first.mesh->store()->bind();
        is_occlusion_culled_ ? drawer_.draw_listed(indices_) : drawer_.flush();
    }
}

void BlockLayer::draw_sorted(const SceneView& view, const gl::Program& program, const gl::Program& for_calm,
                             Pass pass) {
    view.begin(program);
    view.begin(for_calm);
    for (const Chosen& tile : std::views::reverse(chosen_)) {
        if (!tile.mesh->shows(pass, tile.viewer)) continue;
        const gl::Program& used = tile.mesh->is_calm() ? for_calm : program;
        used.use();
        used.set("u_model", tile.model);
        used.set("u_outside", tile.outside);
        tile.mesh->draw_sorted(pass, tile.viewer.eye, drawer_);
    }
}

void BlockLayer::draw_batch(const SceneView& view, const gl::Program& program, Pass pass) {
    if (!has_batch_) return;
    for (const GpuMesh* mesh : small_groups_) mesh->add_all(pass, drawer_);
    for (const Chosen& tile : chosen_) {
        if (tile.is_batched) tile.mesh->add_facing(pass, tile.viewer, drawer_);
    }
    if (drawer_.is_empty()) return;
    view.begin(program);
    program.set("u_places", gl::spare_unit);
    tiles_.batch().bind();
    drawer_.flush();
}

}  // namespace unmoor
