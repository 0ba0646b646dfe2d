#pragma once

#include "ui/gui.hpp"

namespace unmoor {

/// Draws the pictures that forms and HUD elements name. A mod's texture is put into an atlas when it is first needed.
class Pictures {
public:
    /// Draws an item with `count` on it, or a mod's texture. A name that the content lacks draws nothing.
    void draw(Gui& gui, const std::string& name, const Rect& rect, u8 count = 1);

private:
    /// A mod's texture or screen picture. Null if there is none, or it cannot be decoded.
    const Bitmap* find_bitmap(const Content& content, const std::string& name);

    std::map<std::string, Result<Bitmap>> decoded_;
    std::optional<gl::Texture> atlas_;
    /// The first texel of each picture that is in the atlas.
    std::map<const Bitmap*, glm::ivec2> places_;
};

/// A colour of a `Widget` or a `HudElement`.
glm::vec4 colour_or(u32 colour, glm::vec4 usual);

}  // namespace unmoor
