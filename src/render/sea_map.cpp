#include "render/sea_map.hpp"

#include "mesh/figures.hpp"
#include "mesh/shores.hpp"
#include "render/gl_api.hpp"

namespace unmoor {
namespace {

/// Within this distance (m) of a shore, the sea needs the shader that reads the map for each pixel.
constexpr float coastal_distance = 7.0F;
constexpr CellBox tiles_around{{-1, 0, -1}, {1, 0, 1}};

}  // namespace

void SeaMap::resize(int slots_across) {
    slots_across_ = slots_across;
    slots_.assign(static_cast<size_t>(slots_across) * slots_across, {});
    const std::vector<glm::u8vec4> nothing(static_cast<size_t>(side()) * side(), glm::u8vec4(0));
    for (const gl::Texture* texture : {&shores_, &lights_}) {
        glBindTexture(GL_TEXTURE_2D, *texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side(), side(), 0, GL_RGBA, GL_UNSIGNED_BYTE, nothing.data());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    }
}

glm::ivec2 SeaMap::place_of(SectionPos pos) const {
    return (glm::ivec2(pos.x, pos.z) % slots_across_ + slots_across_) % slots_across_;
}

SeaMap::Slot& SeaMap::slot_at(SectionPos pos) {
    const glm::ivec2 place = place_of(pos);
    return slots_[place.x + place.y * slots_across_];
}

void SeaMap::update(const TileMeshes& tiles, int view_distance) {
    const int reach = view_distance / Sections::side + 2;
    if (slots_across_ != 2 * reach + 2) resize(2 * reach + 2);
    const SectionPos middle{tiles.center().x, -1, tiles.center().z};
    const SectionBox window{middle - Int3(reach, 0, reach), middle + Int3(reach, 0, reach)};
    for (const SectionPos pos : window) {
        const auto tile = tiles.is_near(pos) ? tiles.world().find(pos) : tiles.world().end();
        const bool is_known = tile != tiles.world().end();
        const SeaTile* sea = is_known ? tile->second.sea.get() : nullptr;
        Slot& slot = slot_at(pos);
        if (slot.pos == pos && slot.sea.get() == sea && slot.is_known == is_known) continue;
        slot = {pos, is_known ? tile->second.sea : nullptr, is_known};
        for (const Cell step : tiles_around) slot_at(pos + (step - Cell{})).is_stale = true;
    }
    stretches_.clear();
    for (const SectionPos pos : window) {
        Slot& slot = slot_at(pos);
        if (std::exchange(slot.is_stale, false)) upload(slot);
        if (slot.sea) stretches_.push_back({pos, slot.wet, slot.coastal, slot.hollow});
    }
}

void SeaMap::upload(Slot& slot) {
    SeaSurroundings around;
    for (size_t index = 0; const Cell step : tiles_around) {
        const SectionPos pos = slot.pos + (step - Cell{});
        if (const Slot& other = slot_at(pos); other.pos == pos) around[index] = {other.sea.get(), other.is_known};
        ++index;
    }
    // Filtering reads one texel into the tiles beside the sea, and no further.
    if (std::ranges::none_of(around, &SeaNeighbour::sea)) return;

    std::vector<glm::u8vec4> shores;
    std::vector<glm::u8vec4> lights;
    slot.wet = slot.coastal = slot.hollow = 0;
    for (int index = 0; const ShoreCell& cell : survey_shores(around)) {
        const float distance = (cell.distance + ShoreCell::inland) / (ShoreCell::inland + ShoreCell::offshore);
        shores.emplace_back(
            glm::vec4(cell.is_drawn, distance, glm::vec2(cell.depth, cell.mean_depth) / 32.0F) * 255.0F + 0.5F);
        lights.emplace_back(levels_of(cell.light) * 255.0F + 0.5F);
        const auto bit =
            static_cast<u16>(1 << (index % SeaTile::side / square + index / SeaTile::side / square * squares));
        if (cell.is_hollow) slot.hollow |= bit;
        if (cell.is_drawn) slot.wet |= bit;
        if (cell.distance < coastal_distance) slot.coastal |= bit;
        ++index;
    }
    const glm::ivec2 corner = place_of(slot.pos) * SeaTile::side;
    for (const auto& [texture, texels] : {std::pair(&shores_, &shores), {&lights_, &lights}}) {
        glBindTexture(GL_TEXTURE_2D, *texture);
        glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, SeaTile::side, SeaTile::side, GL_RGBA, GL_UNSIGNED_BYTE,
                        texels->data());
    }
}

void SeaMap::bind(int shore_unit, int light_unit) const {
    gl::bind_texture(shore_unit, GL_TEXTURE_2D, shores_);
    gl::bind_texture(light_unit, GL_TEXTURE_2D, lights_);
}

}  // namespace unmoor
