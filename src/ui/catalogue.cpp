#include "ui/catalogue.hpp"

#include "base/translation.hpp"

namespace unmoor {

layout::Element Catalogue::build(const Content& content, Layout& state, const std::function<void(ItemId)>& take) {
    if (std::exchange(matched_, search_) != search_) {
        state.scroll_to_top("items");
        matches_.clear();
        for (size_t id = 1; id < content.item_count(); ++id) {
            if (matches_search(content[static_cast<ItemId>(id)], search_)) matches_.push_back(static_cast<ItemId>(id));
        }
    }
    layout::Element search = layout::field(search_, tr("Type to search")).first_focus();
    search.press = [this, &content, take] {
        if (matches_.empty()) return;
        take(std::ranges::min(matches_, {}, [&](ItemId item) {
            return std::pair(content[item].name != search_, shown_title(content[item]).size());
        }));
    };
    layout::Element items = layout::slot_grid(
        static_cast<int>(matches_.size()), 16, 8,
        [this](Gui& gui, int index, const Rect& rect) { gui.slot({matches_[index], 1}, rect.corner); },
        [this, take](int index) { take(matches_[index]); });
    layout::Element footer = layout::row(
        layout::label(matches_.empty() ? tr("Nothing has that name") : tr("{} found", matches_.size()), style::faint),
        layout::spring(), layout::label(tr("Click or Enter takes one; Esc closes"), style::faint));
    return layout::panel(layout::column(std::move(search), std::move(items).named("items"), std::move(footer)));
}

}  // namespace unmoor
