#include "ui/map_atlas.hpp"

#include "render/gl_api.hpp"

namespace unmoor {
namespace {

/// Pictures along each side.
constexpr int atlas_slots = 32;

/// The colour of a sample on the map, lit from the north-west.
glm::u8vec4 map_colour(ChartKey key, const Chart& chart, int index) {
    if (chart.height[index] <= world_limits.min.y) return {};
    glm::vec3 colour = chart.rgb(index);
    if (const auto depth = static_cast<float>(chart.depth[index]); depth > 0.0F) {
        colour =
            glm::mix(glm::mix(colour, glm::vec3(0.55F, 0.8F, 0.8F), 0.55F), colour * 0.72F, depth / (depth + 7.0F));
    } else {
        const auto rise = [&](int stride) {
            const int far = index / stride % Chart::side == 0 ? index + stride : index;
            return static_cast<float>(chart.height[far] - chart.height[far - stride]);
        };
        const float slope = (rise(1) + rise(Chart::side)) / std::pow(static_cast<float>(key.pitch()), 0.75F);
        colour *= 1.0F + 0.36F * slope / (1.6F + std::abs(slope));
    }
    return {glm::min(colour, 1.0F) * 255.0F, 255};
}

}  // namespace

MapAtlas::MapAtlas() {
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, atlas_slots * Chart::side, atlas_slots * Chart::side, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, nullptr);
    gl::set_filter(GL_TEXTURE_2D, GL_NEAREST);
}

void MapAtlas::begin(int paintings) {
    ++frame_;
    paintings_left_ = paintings;
    gl::bind_texture(gl::picture_unit, GL_TEXTURE_2D, texture_);
}

std::optional<glm::vec2> MapAtlas::place_of(ChartKey key, const std::shared_ptr<const Chart>& chart) {
    auto slot = slots_.find(key);
    const bool paints = chart && (slot == slots_.end() || slot->second.chart != chart) && paintings_left_-- > 0;
    if (slot == slots_.end()) {
        if (!paints) return std::nullopt;
        auto index = static_cast<int>(slots_.size());
        if (index == atlas_slots * atlas_slots) {
            const auto oldest =
                std::ranges::min_element(slots_, {}, [](const auto& entry) { return entry.second.used_in; });
            if (oldest->second.used_in == frame_) return std::nullopt;
            index = slots_.extract(oldest).mapped().index;
        }
        slot = slots_.emplace(key, Slot{index}).first;
    }
    slot->second.used_in = frame_;
    const glm::ivec2 place =
        glm::ivec2(slot->second.index % atlas_slots, slot->second.index / atlas_slots) * Chart::side;
    if (paints) {
        slot->second.chart = chart;
        std::array<glm::u8vec4, Chart::sample_count> pixels{};
        for (int index = 0; index < Chart::sample_count; ++index) pixels[index] = map_colour(key, *chart, index);
        for (const Chart::Aloft& piece : chart->aloft) {
            pixels[piece.index] = {Chart::rgb_of(piece.colour) * 255.0F, 255};
        }
        glBindTexture(GL_TEXTURE_2D, texture_);
        glTexSubImage2D(GL_TEXTURE_2D, 0, place.x, place.y, Chart::side, Chart::side, GL_RGBA, GL_UNSIGNED_BYTE,
                        pixels.data());
    }
    return place;
}

}  // namespace unmoor
