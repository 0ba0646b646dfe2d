#include "ui/pictures.hpp"

#include "content/screen_pictures.hpp"
#include "render/gl_api.hpp"

namespace unmoor {
namespace {

/// Along each side of the atlas. That is more pictures than a window has room to show.
constexpr int picture_atlas_cells = 16;

}  // namespace

const Bitmap* Pictures::find_bitmap(const Content& content, const std::string& name) {
    if (const auto texture = content.pictures().find(name); texture != content.pictures().end()) {
        return &texture->second;
    }
    auto known = decoded_.find(name);
    if (known == decoded_.end()) {
        const ContentFile* file = find_screen_picture(content, name);
        if (!file) return nullptr;
        known = decoded_.emplace(name, Bitmap::from_png(Bytes(file->data.begin(), file->data.end()))).first;
    }
    return known->second ? &*known->second : nullptr;
}

void Pictures::draw(Gui& gui, const std::string& name, const Rect& rect, u8 count) {
    const Content& content = gui.content();
    if (const ItemId item = content.find_item(name).value_or(ItemId::none); item != ItemId::none) {
        const float side = std::min(rect.size.x, rect.size.y);
        return gui.item({item, count}, {rect.middle() - side / 2.0F, glm::vec2(side)});
    }
    const Bitmap* const picture = find_bitmap(content, name);
    if (!picture) return;
    const Bitmap& bitmap = *picture;
    if (!atlas_) {
        constexpr int side = picture_atlas_cells * Bitmap::max_side;
        glBindTexture(GL_TEXTURE_2D, atlas_.emplace());
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        gl::set_filter(GL_TEXTURE_2D, GL_NEAREST);
    }
    if (!places_.contains(&bitmap)) {
        if (std::ssize(places_) == picture_atlas_cells * picture_atlas_cells) places_.clear();
        const auto cell = static_cast<int>(places_.size());
        const glm::ivec2 place = glm::ivec2(cell % picture_atlas_cells, cell / picture_atlas_cells) * Bitmap::max_side;
        places_[&bitmap] = place;
        glBindTexture(GL_TEXTURE_2D, *atlas_);
        glTexSubImage2D(GL_TEXTURE_2D, 0, place.x, place.y, bitmap.side, bitmap.side, GL_RGBA, GL_UNSIGNED_BYTE,
                        bitmap.pixels.data());
    }
    gl::bind_texture(gl::picture_unit, GL_TEXTURE_2D, *atlas_);
    gui.picture(rect, {glm::vec2(places_.at(&bitmap)), glm::vec2(static_cast<float>(bitmap.side))});
}

glm::vec4 colour_or(u32 colour, glm::vec4 usual) {
    const glm::uvec3 channels = (glm::uvec3(colour) >> glm::uvec3(16, 8, 0)) & 255U;
    return colour == 0 ? usual : glm::vec4(glm::vec3(channels) / 255.0F, 1.0F);
}

}  // namespace unmoor
