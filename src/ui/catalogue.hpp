#pragma once

#include "ui/icons.hpp"

namespace unmoor {

/// Creative mode's list of every item, with a search. Positions are in pixels from the top left.
class Catalogue {
public:
    explicit Catalogue(const Content& content);

    /// Each word typed must be part of an item's name.
    void type(std::string_view utf8);
    void erase_last();
    /// In rows.
    void scroll(int by);
    void point_at(glm::vec2 position) { pointer_ = position; }

    /// The item under the pointer, as it was last drawn.
    std::optional<ItemId> hovered() const;
    /// The item whose name is just what was typed, or else the first that is listed.
    std::optional<ItemId> best_match() const;

    void draw(Canvas& canvas, ItemIcons& icons, glm::vec2 size, float scale);

private:
    void search();

    const Content& content_;
    std::string query_;
    std::vector<ItemId> matches_;
    int first_row_ = 0;
    glm::vec2 pointer_{-1.0F};
    glm::vec2 grid_corner_{0.0F};
    float slot_pitch_ = 1.0F;
};

}  // namespace unmoor
