#pragma once

#include "render/tile_meshes.hpp"

namespace unmoor {

/// Two textures with a texel for each block of the sea's level round the player: the shape of its shores, and its
/// light. They wrap round, so a tile keeps its place as the player moves. `data/shaders/sea.glsl` reads them.
class SeaMap {
public:
    /// The side (m) of the squares into which a tile is divided.
    static constexpr int square = 8;
    static constexpr int squares = Sections::side / square;

    /// A tile that has sea. Its masks have a bit for each square, along x first.
    struct Stretch {
        SectionPos pos;
        /// The squares in which any sea is drawn, those that are near a shore, and those with a hollow.
        u16 wet = 0;
        u16 coastal = 0;
        u16 hollow = 0;
    };

    /// Uploads the tiles that have changed.
    void update(const TileMeshes& tiles, int view_distance);
    void bind(int shore_unit, int light_unit) const;

    const std::vector<Stretch>& stretches() const { return stretches_; }
    /// Blocks after which the textures repeat.
    int side() const { return slots_across_ * Sections::side; }

private:
    struct Slot {
        SectionPos pos;
        std::shared_ptr<const SeaTile> sea;
        /// False if the tile is out of view, or has not been meshed.
        bool is_known = false;
        bool is_stale = false;
        u16 wet = 0;
        u16 coastal = 0;
        u16 hollow = 0;
    };

    void resize(int slots_across);
    glm::ivec2 place_of(SectionPos pos) const;
    Slot& slot_at(SectionPos pos);
    void upload(Slot& slot);

    int slots_across_ = 0;
    std::vector<Slot> slots_;
    std::vector<Stretch> stretches_;
    gl::Texture shores_;
    gl::Texture lights_;
};

}  // namespace unmoor
