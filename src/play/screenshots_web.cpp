#include "base/page.hpp"
#include "play/screenshots.hpp"
#include "render/offscreen.hpp"

namespace unmoor {

void Screenshots::take(glm::ivec2 size) {
    page("files").call<void>("downloadPicture", view_of(read_bound_pixels(size)), size.x, size.y);
}

/// The browser tells of its downloads.
std::optional<std::string> Screenshots::take_notice() {
    return std::nullopt;
}

}  // namespace unmoor
