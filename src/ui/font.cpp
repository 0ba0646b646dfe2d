#include "ui/font.hpp"

#include "render/gl_api.hpp"

namespace unmoor {
namespace {

constexpr int atlas_side = 1024;

}  // namespace

Result<Font> Font::load(const fs::path& file) {
    UNMOOR_LET(shaper, Shaper::load(file));
    Font font(std::move(shaper));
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

Font::Glyph Font::glyph(const ShapedLine::Glyph& shaped, int pixels) {
    const u64 key = (static_cast<u64>(pixels) << 48U) | (u64{shaped.face} << 32U) | shaped.index;
    if (const auto known = glyphs_.find(key); known != glyphs_.end()) return known->second;
    const auto [size, offset, coverage] = shaper_.paint(shaped, pixels);
    if (size.x == 0 || size.x > atlas_side || size.y > atlas_side) return glyphs_[key] = {};

    if (cursor_.x + size.x > atlas_side) cursor_ = {0, cursor_.y + std::exchange(row_height_, 0)};
    if (cursor_.y + size.y > atlas_side) {
        // The atlas is full, after many changes of size. It starts again, at the cost of some wrong glyphs for one
        // frame.
        clear_atlas();
    }
    glBindTexture(GL_TEXTURE_2D, atlas_);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, cursor_.x, cursor_.y, size.x, size.y, GL_RED, GL_UNSIGNED_BYTE, coverage);

    const Glyph made{cursor_, size, offset};
    cursor_.x += size.x + 1;
    row_height_ = std::max(row_height_, size.y + 1);
    return glyphs_[key] = made;
}

}  // namespace unmoor
