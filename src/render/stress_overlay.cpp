#include "render/stress_overlay.hpp"

#include "model/stress_view.hpp"

namespace unmoor {
namespace {

/// A band for each tenth of what a block bears, and one for more than all of it.
constexpr size_t stress_band_count = 11;

/// From blue through green and yellow to red, and more opaque on the way, so that hue is not all that tells them apart.
glm::vec4 stress_colour(size_t band) {
    const std::array stops{glm::vec4(0.1F, 0.4F, 1.0F, 0.35F), glm::vec4(0.1F, 0.9F, 0.3F, 0.45F),
                           glm::vec4(1.0F, 0.9F, 0.1F, 0.55F), glm::vec4(1.0F, 0.05F, 0.05F, 0.75F)};
    const float place = 3.0F * static_cast<float>(band) / static_cast<float>(stress_band_count - 1);
    const size_t stop = std::min(static_cast<size_t>(place), size_t{2});
    return glm::mix(stops[stop], stops[stop + 1], place - static_cast<float>(stop));
}

/// Only the player's own components can hold one.
std::optional<StressView> find_stress_view(const Replica& replica) {
    for (const auto& [owner, components] : replica.components()) {
        const auto found = std::ranges::find(components, StressView::component_name, &SavedComponent::name);
        if (found == components.end()) continue;
        ByteReader in(found->bytes);
        StressView view;
        read_tagged(in, view);
        if (in.finished() && view.is_plausible()) return view;
    }
    return std::nullopt;
}

void add_stressed_face(std::vector<GridPos>& triangles, const GridBounds& box, Face face) {
    const int axis = axis_of(face);
    for (const int corner : is_positive(face) ? std::array{0, 1, 3, 0, 3, 2} : std::array{0, 3, 1, 0, 2, 3}) {
        GridPos point = is_positive(face) ? box.max : box.min;
        point.xyz[(axis + 1) % 3] = ((corner & 1) != 0 ? box.max : box.min).xyz[(axis + 1) % 3];
        point.xyz[(axis + 2) % 3] = ((corner & 2) != 0 ? box.max : box.min).xyz[(axis + 2) % 3];
        triangles.push_back(point);
    }
}

}  // namespace

StressOverlay stress_overlay_of(const Replica& replica, WorldPos eye, double alpha) {
    const std::optional<StressView> view = find_stress_view(replica);
    const Volume* volume = view ? replica.find_volume(view->volume) : nullptr;
    if (!view || !volume) return {};
    StressOverlay overlay{view->volume};
    for (size_t band = 0; band < stress_band_count; ++band) overlay.bands.push_back({stress_colour(band)});
    const GridPos viewer = replica.pose_at(view->volume, alpha).to_grid(eye);
    for (size_t index = 0; index < view->size(); ++index) {
        const StressView::Block block = (*view)[index];
        const StateId state = volume->block(block.cell);
        if (state == StateId::air) continue;
        const GridBounds extent = replica.content()[state].geometry->extent.at(block.cell);
        // Enough to keep it off its face at that distance.
        const double clearance = 0.003 + 0.0003 * glm::length(viewer - center_of(block.cell));
        StressBand& band = overlay.bands[std::min(size_t{block.percent} / 10, stress_band_count - 1)];
        for (const Face face : all_faces) {
            const Vec3 outward(offset_of(face));
            const bool is_seen = glm::dot(viewer - (is_positive(face) ? extent.max : extent.min), outward) > 0.0;
            if (!is_seen || (block.faces & (1U << raw(face))) == 0) continue;
            add_stressed_face(band.triangles, {extent.min + outward * clearance, extent.max + outward * clearance},
                              face);
        }
    }
    return overlay;
}

}  // namespace unmoor
