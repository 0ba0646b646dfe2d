#include "render/glow_layer.hpp"

#include "render/gl_api.hpp"
#include "voxel/raycast.hpp"

namespace unmoor {
namespace {

/// Metres.
constexpr double halo_range = 96.0;
constexpr size_t most_halos = 96;
constexpr int least_halo_light = 7;
constexpr double halo_review_seconds = 0.2;
constexpr double halo_fading_seconds = 0.2;

/// Where a block shines from, in its cell: its parts that glow, or else its middle.
Vec3 shining_point(const Geometry& geometry) {
    glm::vec4 sum(0.0F);
    for (const ModelQuad& quad : geometry.quads) {
        if (quad.glows) sum += glm::vec4((quad.corners[0] + quad.corners[2]) / 2.0F, 1.0F);
    }
    return sum.w > 0.0F ? Vec3(sum) / double{sum.w} : Vec3(0.5);
}

/// Whether the way from the eye to a lamp is free of opaque blocks. It sees through a few panes or leaves.
bool is_lamp_seen(std::span<const NamedVolume> volumes, WorldPos eye, WorldPos lamp) {
    constexpr double lamp_radius = 0.9;
    const Vec3 way = glm::normalize(lamp - eye + Vec3(1e-9));
    for (int pane = 0; pane < 3; ++pane) {
        const double left = glm::dot(lamp - eye, way) - lamp_radius;
        const auto hit = left > 0.0 ? cast_ray(volumes, eye, way, left, &Geometry::collision) : std::nullopt;
        if (!hit) return true;
        const Volume& volume = *std::ranges::find(volumes, hit->volume, &NamedVolume::id)->volume;
        if (volume.content()[volume.block(hit->cell)].type->layer == RenderLayer::opaque) return false;
        eye = eye + way * (hit->distance + 1.1);
    }
    return false;
}

}  // namespace

GlowLayer::Halos GlowLayer::find_halos(const Replica& replica, const TileMeshes& tiles, WorldPos eye) {
    Halos halos;
    for (const auto& [tile, lamps] : tiles.lamps()) {
        const Volume* const volume = replica.find_volume(tile.volume);
        if (!volume || volume->pose().to_world(bounds_of(cells_of(tile.pos))).distance_to(eye) > halo_range) continue;
        const GridPos near = volume->pose().to_grid(eye);
        // A lake of lava has a lamp in every cell, and only some of them need be looked at.
        const size_t stride = 1 + lamps.size() / 128;
        for (size_t index = 0; index < lamps.size(); index += stride) {
            const auto [cell, emission] = lamps[index];
            if (emission.block() < least_halo_light || glm::length(center_of(cell) - near) > halo_range) continue;
            const StateId state = volume->block(cell);
            const BlockState& block = replica.content()[state];
            const bool is_lamp = replica.content().optics(state).emission.bits != 0 && !is_fire(block);
            Halo& halo = halos[{tile.volume, is_lamp ? cell : Cell{cell.x | 3, cell.y | 3, cell.z | 3}}];
            halo.places += corner_of(cell).xyz + (is_lamp ? shining_point(*block.geometry) : Vec3(0.5, 0.7, 0.5));
            ++halo.count;
            halo.emission = emission;
            halo.flickers = !is_lamp;
        }
    }
    return halos;
}

void GlowLayer::review(const Replica& replica, const TileMeshes& tiles, WorldPos eye) {
    Halos found = find_halos(replica, tiles, eye);
    std::vector<std::tuple<double, Halos::key_type, WorldPos>> nearest;
    for (const auto& [key, halo] : found) {
        const WorldPos at = replica.find_volume(key.first)->pose().to_world(halo.at());
        nearest.emplace_back(glm::length(at - eye), key, at);
    }
    const auto end = nearest.begin() + static_cast<ptrdiff_t>(std::min(nearest.size(), most_halos));
    std::ranges::nth_element(nearest, end, {}, [](const auto& each) { return std::get<0>(each); });

    std::erase_if(halos_, [](const auto& entry) { return entry.second.strength == 0.0F; });
    for (auto& [key, halo] : halos_) halo.is_seen = false;
    if (nearest.empty()) return;
    // Rubble hides next to nothing, and there may be thousands of pieces.
    std::vector<NamedVolume> volumes = replica.groups_in(WorldBounds{eye, eye}.grown(halo_range));
    std::erase_if(volumes, [](const NamedVolume& group) { return is_small(*group.volume); });
    volumes.insert(volumes.begin(), {VolumeId::world, &replica.world()});
    for (const auto& [distance, key, at] : std::span(nearest.begin(), end)) {
        const float strength = halos_[key].strength;
        Halo& halo = halos_[key] = found.at(key);
        halo.strength = strength;
        halo.is_seen = is_lamp_seen(volumes, eye, at);
    }
}

void GlowLayer::draw(const Replica& replica, const TileMeshes& tiles, const SceneView& view, const gl::Program& program,
                     bool complete) {
    const double seconds = (replica.pose_tick() + view.alpha) * tick_seconds;
    const double passed = std::abs(seconds - std::exchange(seconds_, seconds));
    if (complete || std::abs(seconds - reviewed_at_) > halo_review_seconds) {
        review(replica, tiles, view.eye);
        reviewed_at_ = seconds;
    }

    const Frustum frustum(view.view_projection);
    const float change = complete ? 1.0F : static_cast<float>(passed / halo_fading_seconds);
    // The middle and the radius of each, and its colour.
    std::vector<std::pair<glm::vec4, glm::vec3>> discs;
    float overdraw = 0.0F;
    for (auto& [key, halo] : halos_) {
        halo.strength = std::clamp(halo.strength + (halo.is_seen ? change : -change), 0.0F, 1.0F);
        if (halo.strength == 0.0F || !replica.find_volume(key.first)) continue;
        const WorldPos at = replica.pose_at(key.first, view.alpha).to_world(halo.at());
        const glm::vec3 middle = at - view.eye;
        const float distance = glm::length(middle);
        const glm::vec3 levels = levels_of(halo.emission);
        const float sky = levels_of(replica.world().light(cell_of(at + Vec3(0, 1, 0)))).w;
        const float darkness = 1.0F - (halo.flickers ? 0.75F : 1.0F) * sky * sky * view.atmosphere.daylight.g;
        const double beat = seconds * 9.0 + key.second.x + 2.0 * key.second.z;
        const auto flicker =
            static_cast<float>(halo.flickers ? 1.1 + 0.12 * std::sin(beat) * std::sin(0.37 * beat) : 1.0);
        const float radius =
            std::min(0.11F * static_cast<float>(halo.emission.block()) * (halo.flickers ? 1.8F : 1.0F) *
                         std::pow(static_cast<float>(halo.count), 0.2F) * (1.0F + distance / 64.0F),
                     0.5F * distance);
        if (darkness < 0.03F || distance < 0.3F || !frustum.meets(middle, glm::vec3(radius))) continue;
        const auto edge = static_cast<float>(1.0 - glm::smoothstep(0.8 * halo_range, halo_range, double{distance}));
        discs.emplace_back(glm::vec4(middle, radius), levels * (halo.strength * darkness * flicker * edge));
        overdraw += radius * radius / (distance * distance);
    }
    if (discs.empty()) return;

    const float shrinking = std::sqrt(most_overdraw_ / std::max(overdraw, most_overdraw_));
    std::vector<FigureVertex> vertices;
    for (const auto& [disc, colour] : discs) {
        // It is drawn nearer than its lamp, and smaller to match, so that the ground and the walls do not cut it.
        const glm::vec3 middle(disc);
        const float nearing = 1.0F - disc.w / glm::length(middle);
        const float side = 2.0F * disc.w * shrinking * nearing;
        const glm::vec3 across = glm::normalize(glm::vec3(-middle.z, 0.0F, middle.x + 1e-4F)) * side;
        const glm::vec3 along = glm::normalize(glm::cross(across, middle)) * side;
        add_sheet(vertices,
                  {middle * nearing - (across + along) / 2.0F, {-1, -1, 0}, {0, 1, 0}, full_brightness, colour}, across,
                  along, glm::vec2(2.0F));
    }
    view.begin(program);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    buffer_.draw(vertices);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

}  // namespace unmoor
