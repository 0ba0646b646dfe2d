#include "ui/catalogue.hpp"

namespace unmoor {

std::optional<ItemId> Catalogue::show(Gui& gui, const Content& content) {
    constexpr glm::ivec2 shape(16, 8);
    const Rect panel{{-398.0F, -250.0F}, {796.0F, 490.0F}};
    gui.panel(panel);
    const glm::vec2 corner = panel.corner + style::margin;
    if (gui.text_field(search_, "Type to search", {corner, {panel.size.x - 2.0F * style::margin, 34.0F}}, true)) {
        first_row_ = 0;
    }

    std::vector<ItemId> matches;
    for (size_t id = 1; id < content.item_count(); ++id) {
        if (matches_search(content[static_cast<ItemId>(id)].name, search_)) matches.push_back(static_cast<ItemId>(id));
    }
    std::optional<ItemId> chosen;
    gui.scrolling_grid(corner + glm::vec2(0.0F, 46.0F), shape, static_cast<int>(matches.size()), first_row_,
                       [&](int index, glm::vec2 at) {
                           if (gui.slot({matches[index], 1}, at)) chosen = matches[index];
                       });
    const glm::vec2 footer = panel.corner + panel.size - style::margin;
    gui.label(matches.empty() ? "Nothing has that name" : text("{} found", matches.size()), {corner.x, footer.y}, 0.0F,
              style::faint);
    gui.label("Click or Enter takes one; Esc closes", footer, 1.0F, style::faint);
    if (!gui.is(GuiEvent::Kind::enter) || matches.empty()) return chosen;
    return std::ranges::min(matches, {}, [&](ItemId item) { return content[item].name.size(); });
}

}  // namespace unmoor
