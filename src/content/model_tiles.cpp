#include "content/model_tiles.hpp"

#include <algorithm>

namespace unmoor {
namespace {

using TileCorners = std::vector<ModelTiler::Corner>;

/// Every layer of the texture array is as large as the largest, so tiles stay small until there would be many.
int tile_side_for(const ModelTexture& texture) {
    const int longest = std::max(texture.frame_size().x, texture.frame_size().y);
    return longest <= 16 ? 16 : longest <= 128 ? 32 : longest <= 512 ? 64 : Bitmap::max_side;
}

std::pair<glm::vec2, glm::vec2> uv_bounds_of(const TileCorners& polygon) {
    std::pair bounds(polygon[0].uv, polygon[0].uv);
    for (const ModelTiler::Corner& corner : polygon) {
        bounds = {glm::min(bounds.first, corner.uv), glm::max(bounds.second, corner.uv)};
    }
    return bounds;
}

/// The part of a convex polygon in which `sign * (uv[axis] - edge)` is not negative.
TileCorners clipped_by_uv(const TileCorners& polygon, int axis, int edge, float sign) {
    TileCorners part;
    for (size_t index = 0; index < polygon.size(); ++index) {
        const ModelTiler::Corner& from = polygon[index];
        const ModelTiler::Corner& to = polygon[(index + 1) % polygon.size()];
        const float a = sign * (from.uv[axis] - static_cast<float>(edge));
        const float b = sign * (to.uv[axis] - static_cast<float>(edge));
        if (a >= 0.0F) part.push_back(from);
        if (a * b < 0.0F) {
            part.push_back({glm::mix(from.position, to.position, a / (a - b)), glm::mix(from.uv, to.uv, a / (a - b))});
        }
    }
    return part;
}

/// For each pixel of a tile, the nearest one that is shown.
std::vector<int> nearest_shown_pixels(const std::vector<u8>& shown, int side) {
    std::vector<int> nearest(shown.size(), -1);
    std::vector<int> reached;
    reached.reserve(shown.size());
    for (int at = 0; at < std::ssize(shown); ++at) {
        if (shown[at] == 0) continue;
        nearest[at] = at;
        reached.push_back(at);
    }
    for (size_t next = 0; next < reached.size(); ++next) {
        const int at = reached[next];
        for (const int beside :
             {at % side > 0 ? at - 1 : -1, (at + 1) % side > 0 ? at + 1 : -1, at - side, at + side}) {
            if (beside < 0 || beside >= std::ssize(shown) || nearest[beside] >= 0) continue;
            nearest[beside] = nearest[at];
            reached.push_back(beside);
        }
    }
    return nearest;
}

}  // namespace

void ModelTiler::add(std::vector<Corner> polygon, const ModelTexture& texture, const ModelFace& pattern) {
    const glm::ivec2 size = texture.frame_size();
    const int side = tile_side_for(texture);
    for (Corner& corner : polygon) corner.uv = glm::clamp(corner.uv, glm::vec2(0.0F), glm::vec2(size));
    const auto [low, high] = uv_bounds_of(polygon);
    const glm::ivec2 first = glm::min(glm::ivec2(low), size - 1) / side;
    const glm::ivec2 last = glm::max((glm::ivec2(glm::ceil(high)) - 1) / side, first);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const glm::ivec2 tile(x, y);
            TileCorners piece = polygon;
            for (int axis = 0; axis < 2; ++axis) {
                if (tile[axis] > first[axis]) piece = clipped_by_uv(piece, axis, tile[axis] * side, 1.0F);
                if (tile[axis] < last[axis]) piece = clipped_by_uv(piece, axis, (tile[axis] + 1) * side, -1.0F);
            }
            if (piece.size() >= 3) add_piece(piece, texture, tile * side, pattern);
        }
    }
}

void ModelTiler::add_piece(const std::vector<Corner>& piece, const ModelTexture& texture, glm::ivec2 corner,
                           ModelFace face) {
    const int side = tile_side_for(texture);
    const auto [number, is_new] =
        cut_numbers_.try_emplace(std::tuple(&texture, corner.x, corner.y), static_cast<u16>(cuts_.size()));
    if (is_new) {
        cuts_.push_back({&texture, corner, side, std::vector<u8>(static_cast<size_t>(side) * side)});
        pixel_count_ += cuts_.back().shown.size() * texture.frames;
    }
    face.tile = number->second;

    const auto [low, high] = uv_bounds_of(piece);
    const glm::ivec2 room = glm::min(texture.frame_size() - corner, side);
    const glm::ivec2 from = glm::clamp(glm::ivec2(low) - corner, glm::ivec2(0), room - 1);
    const glm::ivec2 to = glm::clamp(glm::ivec2(glm::ceil(high)) - corner, from + 1, room);
    for (int y = from.y; y < to.y; ++y) {
        std::fill_n(&cuts_[face.tile].shown[y * side + from.x], to.x - from.x, u8{1});
    }

    const auto add_face = [&](std::array<size_t, 4> indices) {
        for (size_t index = 0; index < indices.size(); ++index) {
            face.corners[index] = piece[indices[index]].position;
            face.uv[index] = (piece[indices[index]].uv - glm::vec2(corner)) / static_cast<float>(side);
        }
        model_.faces.push_back(face);
    };
    // A tenth of a millimetre is far less than a mesh can tell apart.
    if (piece.size() == 4 &&
        glm::distance(piece[0].position + piece[2].position, piece[1].position + piece[3].position) < 1e-4F) {
        return add_face({0, 1, 2, 3});
    }
    for (size_t index = 2; index < piece.size(); ++index) add_face({0, index - 1, index, index});
}

void ModelTiler::finish() {
    for (const Cut& cut : cuts_) {
        const ModelTexture& texture = *cut.texture;
        // A texture's unused parts are mostly clear. If they were left so, the mipmaps would let the model fade away.
        const std::vector<int> nearest = nearest_shown_pixels(cut.shown, cut.side);
        Bitmap picture{cut.side};
        picture.pixels.reserve(nearest.size() * texture.frames);
        for (int frame = 0; frame < texture.frames; ++frame) {
            for (const int at : nearest) {
                const size_t y = frame * texture.frame_size().y + cut.corner.y + at / cut.side;
                picture.pixels.push_back(
                    texture.picture.pixels[y * texture.picture.width + cut.corner.x + at % cut.side]);
            }
        }
        picture.tint_holes();
        model_.tiles.push_back({std::move(picture), texture.frames_per_second});
    }
}

}  // namespace unmoor
