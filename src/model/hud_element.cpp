#include "model/hud_element.hpp"

namespace unmoor {

double HudElement::seconds_at(double tick) const {
    const double passed = paused ? 0.0 : std::max(0.0, tick - static_cast<double>(since)) / ticks_per_second;
    return std::max(0.0, counts_up ? value + passed : value - passed);
}

double lens_zoom(const HudElements& elements) {
    double zoom = 1.0;
    for (const auto& [id, element] : elements) {
        if (element.type == HudType::lens && !element.hidden) zoom = std::max(zoom, element.value);
    }
    return zoom;
}

Result<> check_hud_element(const HudElement& element) {
    if (element.id.empty() || element.id.size() > form_limits.id_bytes) {
        return fail("an id must have from 1 to {} bytes", form_limits.id_bytes);
    }
    if (std::max(element.text.size(), element.picture.size()) > hud_limits.text_bytes) {
        return fail("a text may have at most {} bytes", hud_limits.text_bytes);
    }
    if (std::max({std::abs(element.x), std::abs(element.y), element.width}) > form_limits.size ||
        element.width < 0.0F) {
        return fail("an offset or a width may be at most {}", form_limits.size);
    }
    if (std::abs(element.value) > form_limits.number || element.max > form_limits.number) {
        return fail("its numbers must be within ±{:g}", form_limits.number);
    }
    if (element.max <= 0.0) return fail("max must be more than 0");
    if (!is_in_range(element.target.point.xyz) || !is_in_range(element.target.place.xyz)) {
        return fail("it is outside the world");
    }
    if (element.type == HudType::lens && !(element.value >= 1.0 && element.value <= max_lens_zoom)) {
        return fail("zoom must be from 1 to {:g}", max_lens_zoom);
    }
    const bool is_known = element.type <= HudType::recipe && element.anchor <= HudAnchor::bottom_right &&
                          element.size <= TextSize::huge && element.shown <= MarkerShown::map;
    return is_known ? Result<>() : fail("it is malformed");
}

}  // namespace unmoor
