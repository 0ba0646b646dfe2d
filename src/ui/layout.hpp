#pragma once

#include "ui/element.hpp"

namespace unmoor {

/// Where a tree of elements goes.
struct Placing {
    /// From 0, 0 for the top left of the area to 1, 1 for its bottom right.
    glm::vec2 anchor{0.5F};
    /// Without one, the window less a margin.
    std::optional<Rect> area;
};

/// Lays a screen's elements out, acts on the event that a `Gui` has, and draws them. It keeps the focus and the
/// scrolling from one time to the next. A tree that is too large even when wrapped and scrolled is drawn smaller.
class Layout {
public:
    /// Returns whether an element has used the event. A callback for a press may replace or destroy the layout.
    bool show(Gui& gui, layout::Element root, const Placing& placing = {});
    /// Whether a field had the focus at the end of the latest `show`.
    bool is_typing() const { return is_typing_; }
    void scroll_to_top(const std::string& key);

private:
    friend class LayoutPass;

    std::string focus_;
    /// The focus was moved by a key, and so is marked. The pointer was here then, in pixels.
    std::optional<glm::vec2> keyed_at_;
    bool is_typing_ = false;
    /// The key of the slider or the scroll bar on which the button went down, and where on the bar's grip.
    std::string dragged_;
    std::optional<float> grip_;
    /// By key.
    std::map<std::string, float> scrolls_;
    std::map<std::string, int> cursors_;
};

/// Draws elements that take no events, and returns where they are.
Rect draw_elements(Gui& gui, layout::Element root, const Placing& placing);

}  // namespace unmoor
