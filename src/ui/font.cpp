#include "ui/font.hpp"

#include <epoxy/gl.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include "base/user_files.hpp"

namespace unmoor {
namespace {

constexpr int atlas_side = 1024;
constexpr size_t max_faces = 400;

/// Lists the installed upright fonts of the usual weight, with the sans-serif ones last.
std::vector<fs::path> fallback_fonts() {
    const auto is_named = [](const fs::path& font, const char* part) {
        return font.filename().string().find(part) != std::string::npos;
    };
    std::vector<fs::path> fonts = installed_fonts();
    std::erase_if(fonts, [&](const fs::path& font) {
        return std::ranges::any_of(std::array{"Bold", "Italic", "Oblique", "Light", "Thin", "Black", "Condensed"},
                                   [&](const char* style) { return is_named(font, style); });
    });
    std::ranges::stable_partition(fonts, [&](const fs::path& font) { return is_named(font, "Sans"); });
    fonts.resize(std::min(fonts.size(), max_faces));
    std::ranges::reverse(fonts);
    return fonts;
}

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
    if (!font.faces_.emplace_back(font.open(file))) return fail("{}: is missing, or is not a font", file.string());
    font.clear_atlas();
    return font;
}

void Font::clear_atlas() {
    glyphs_.clear();
    cursor_ = {0, 0};
    const std::vector<u8> blank(size_t{atlas_side} * atlas_side);
    glBindTexture(GL_TEXTURE_2D, atlas_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, atlas_side, atlas_side, 0, GL_RED, GL_UNSIGNED_BYTE, blank.data());
    // On the screen a texel is a pixel, so only the words on signs are blended.
    gl::set_filter(GL_TEXTURE_2D, GL_LINEAR);
}

Font::FacePointer Font::open(const fs::path& file) const {
    FT_Face face = nullptr;
    return FacePointer(FT_New_Face(library_.get(), file.c_str(), 0, &face) == 0 ? face : nullptr);
}

FT_FaceRec_* Font::face_with(char32_t character) {
    for (size_t index = 0; index < faces_.size(); ++index) {
        if (FT_Get_Char_Index(faces_[index].get(), character) != 0) return faces_[index].get();
        if (!unopened_) unopened_ = fallback_fonts();
        for (; index + 1 == faces_.size() && !unopened_->empty(); unopened_->pop_back()) {
            if (FacePointer face = open(unopened_->back()); face && FT_IS_SCALABLE(face)) {
                faces_.push_back(std::move(face));
            }
        }
    }
    return faces_.front().get();
}

Font::Glyph Font::glyph(char32_t character, int pixels) {
    if (const auto known = glyphs_.find({character, pixels}); known != glyphs_.end()) return known->second;
    FT_Face face = face_with(character);
    if (FT_Set_Pixel_Sizes(face, 0, pixels) != 0 ||
        FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) {
        return {};
    }
    const FT_GlyphSlotRec& slot = *face->glyph;
    const glm::ivec2 size(slot.bitmap.width, slot.bitmap.rows);

    if (cursor_.x + size.x > atlas_side) cursor_ = {0, cursor_.y + std::exchange(row_height_, 0)};
    if (cursor_.y + size.y > atlas_side) {
        // The atlas is full, after many changes of size. It starts again, at the cost of some wrong glyphs for one
        // frame.
        clear_atlas();
    }
    glBindTexture(GL_TEXTURE_2D, atlas_);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (size.x > 0) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, cursor_.x, cursor_.y, size.x, size.y, GL_RED, GL_UNSIGNED_BYTE,
                        slot.bitmap.buffer);
    }

    const Glyph made{cursor_, size, {slot.bitmap_left, -slot.bitmap_top}, static_cast<int>((slot.advance.x + 32) / 64)};
    cursor_.x += size.x + 1;
    row_height_ = std::max(row_height_, size.y + 1);
    return glyphs_[{character, pixels}] = made;
}

}  // namespace unmoor
