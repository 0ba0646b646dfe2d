#include "ui/font.hpp"

#include <epoxy/gl.h>
#include <ft2build.h>
#include FT_FREETYPE_H

namespace unmoor {
namespace {

constexpr int atlas_side = 1024;

}  // namespace

void Font::Closer::operator()(FT_LibraryRec_* library) const {
    FT_Done_FreeType(library);
}

void Font::Closer::operator()(FT_FaceRec_* face) const {
    FT_Done_Face(face);
}

Result<Font> Font::load(const fs::path& file) {
    Font font;
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) return fail("FreeType does not start");
    font.library_.reset(library);
    FT_Face face = nullptr;
    if (FT_New_Face(library, file.c_str(), 0, &face) != 0) {
        return fail("{}: is missing, or is not a font", file.string());
    }
    font.face_.reset(face);

    glBindTexture(GL_TEXTURE_2D, font.atlas_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, atlas_side, atlas_side, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return font;
}

Font::Glyph Font::glyph(char32_t character, int pixels) {
    if (const auto known = glyphs_.find({character, pixels}); known != glyphs_.end()) return known->second;
    if (FT_Set_Pixel_Sizes(face_.get(), 0, pixels) != 0 ||
        FT_Load_Char(face_.get(), character, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) != 0) {
        return {};
    }
    const FT_GlyphSlotRec& slot = *face_->glyph;
    const glm::ivec2 size(slot.bitmap.width, slot.bitmap.rows);

    if (cursor_.x + size.x > atlas_side) cursor_ = {0, cursor_.y + std::exchange(row_height_, 0)};
    if (cursor_.y + size.y > atlas_side) {
        // Full, after many changes of size: it starts again, at the cost of some wrong glyphs for one frame.
        glyphs_.clear();
        cursor_ = {0, 0};
    }
    glBindTexture(GL_TEXTURE_2D, atlas_);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (size.x > 0) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, cursor_.x, cursor_.y, size.x, size.y, GL_RED, GL_UNSIGNED_BYTE,
                        slot.bitmap.buffer);
    }

    const Glyph made{cursor_, size, {slot.bitmap_left, -slot.bitmap_top}, static_cast<int>((slot.advance.x + 32) / 64)};
    cursor_.x += size.x;
    row_height_ = std::max(row_height_, size.y);
    return glyphs_[{character, pixels}] = made;
}

}  // namespace unmoor
