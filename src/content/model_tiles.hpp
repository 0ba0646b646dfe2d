#pragma once

#include "content/bone_model.hpp"

namespace unmoor {

/// A texture of a model, of any size. The frames of an animated one lie under one another.
struct ModelTexture {
    PngPixels picture;
    int frames = 1;
    float frames_per_second = 0.0F;

    glm::ivec2 frame_size() const { return {picture.width, picture.height / frames}; }
};

/// Cuts a model's textures into square tiles, and its faces along the edges of those. Only the tiles that a face shows
/// are kept.
class ModelTiler {
public:
    struct Corner {
        glm::vec3 position{0.0F};
        /// In pixels of the texture.
        glm::vec2 uv{0.0F};
    };

    explicit ModelTiler(BoneModel& model) : model_(model) {}

    /// Adds a triangle or a parallelogram to the model, as one or more faces like `pattern`. The texture must outlive
    /// the tiler.
    void add(std::vector<Corner> polygon, const ModelTexture& texture, const ModelFace& pattern);
    size_t tile_count() const { return cuts_.size(); }
    size_t pixel_count() const { return pixel_count_; }
    /// Paints the model's tiles.
    void finish();

private:
    struct Cut {
        const ModelTexture* texture = nullptr;
        glm::ivec2 corner{0};
        int side = 0;
        /// 1 for each pixel that a face may show.
        std::vector<u8> shown;
    };

    void add_piece(const std::vector<Corner>& piece, const ModelTexture& texture, glm::ivec2 corner, ModelFace face);

    BoneModel& model_;
    std::vector<Cut> cuts_;
    size_t pixel_count_ = 0;
    std::map<std::tuple<const ModelTexture*, int, int>, u16> cut_numbers_;
};

}  // namespace unmoor
