#include "ui/catalogue.hpp"

#include "base/translation.hpp"

namespace unmoor {
namespace {

/// The content's categories that have items, between one of all items and one of the mods' items.
std::vector<Category> categories_to_show(const Content& content) {
    Category all{"all", "Everything", content.find_item("chest").value_or(ItemId::none), {}};
    Category of_mods{"mods", "Mods", ItemId::none, {}};
    for (size_t id = 1; id < content.item_count(); ++id) {
        const auto item = static_cast<ItemId>(id);
        all.items.push_back(item);
        if (content[item].name.find(':') != std::string::npos) of_mods.items.push_back(item);
    }
    std::vector<Category> shown;
    if (Result<std::vector<Category>> read = read_categories(content)) shown = *std::move(read);
    shown.push_back(std::move(of_mods));
    std::erase_if(shown, [](const Category& category) { return category.items.empty(); });
    for (Category& category : shown) {
        if (category.icon == ItemId::none) category.icon = category.items.front();
    }
    shown.insert(shown.begin(), std::move(all));
    return shown;
}

}  // namespace

layout::Element Catalogue::category_buttons() {
    layout::Element buttons = layout::column().spaced(0.0F).sized(176.0F, 380.0F).scrolling().named("categories");
    for (size_t index = 0; index < categories_.size(); ++index) {
        const Category& category = categories_[index];
        layout::Element face = layout::Element().sized(100.0F, 28.0F);
        face.paint = [&category](Gui& gui, const layout::Element& self, bool /*is_focused*/) {
            const glm::vec2 indent(28.0F, 0.0F);
            if (category.icon != ItemId::none) {
                gui.item({category.icon, 1}, {self.rect.corner - glm::vec2(6.0F, 0.0F), glm::vec2(28.0F)});
            }
            layout::write_in(gui, tr(category.title), {self.rect.corner + indent, self.rect.size - indent});
        };
        const auto choose = [this, index] {
            chosen_ = index;
            search_.clear();
            matched_.reset();
            is_searching_ = false;
        };
        buttons.add(layout::button_around(std::move(face), choose, index == chosen_)
                        .named("category " + category.name)
                        .sized(0.0F, 34.0F));
    }
    return buttons;
}

layout::Element Catalogue::build(const Content& content, Layout& state, const std::function<void(ItemId)>& take,
                                 const KeyLabels& keys) {
    if (categories_.empty()) categories_ = categories_to_show(content);
    if (std::exchange(matched_, search_) != search_) {
        state.scroll_to_top("items");
        if (!search_.empty()) chosen_ = 0;
        matches_ = categories_[chosen_].items;
        std::erase_if(matches_, [&](ItemId item) { return !matches_search(content[item], search_); });
    }
    layout::Element search = layout::field(search_,
                                           is_searching_ ? tr("Type to search")
                                                         : tr("Type to search; for a word with {} first, click here",
                                                              keys[Action::inventory]),
                                           48, [this] { is_searching_ = true; })
                                 .named(tr("Type to search"))
                                 .first_focus();
    search.paint = [this, paint = search.paint](Gui& gui, const layout::Element& self, bool is_focused) {
        is_searching_ |= gui.clicks(self.rect);
        paint(gui, self, is_focused);
    };
    search.press = [this, &content, take] {
        if (matches_.empty() || search_.empty()) return;
        take(std::ranges::min(matches_, {}, [&](ItemId item) {
            return std::pair(content[item].name != search_, shown_title(content[item]).size());
        }));
    };
    layout::Element items = layout::slot_grid(
        static_cast<int>(matches_.size()), 12, 8,
        [this](Gui& gui, int index, const Rect& rect) { gui.slot({matches_[index], 1}, rect.corner); },
        [this, take](int index) { take(matches_[index]); });
    layout::Element footer = layout::row(
        layout::label(matches_.empty() ? tr("Nothing has that name") : tr("{} found", matches_.size()), style::faint),
        layout::spring(), layout::label(tr("Click or Enter takes one; Esc closes"), style::faint));
    return layout::panel(layout::column(std::move(search),
                                        layout::row(category_buttons(), std::move(items).named("items")).spaced(14.0F),
                                        std::move(footer)));
}

}  // namespace unmoor
