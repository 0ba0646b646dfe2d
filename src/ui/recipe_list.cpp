#include "ui/recipe_list.hpp"

#include "model/crafting.hpp"

namespace unmoor {

namespace {

/// Lays out a recipe in a grid three wide, with the player's own items where there is a choice.
std::vector<ItemStack> preview(const Recipe& recipe, const Inventory& inventory) {
    const int width = recipe.width > 0 ? recipe.width : Recipe::max_side;
    std::vector<ItemStack> items;
    for (int i = 0; i < std::ssize(recipe.from); ++i) {
        items.resize(size_t{Recipe::max_side} * (i / width + 1));
        if (recipe.from[i].empty()) continue;
        items[i / width * Recipe::max_side + i % width] = {
            std::ranges::max(recipe.from[i], {}, [&](ItemId item) { return inventory.count(item); }), 1};
    }
    return items;
}

}  // namespace

void RecipeList::sort(const Content& content, const Inventory& inventory, int side) {
    sorted_for_ = inventory;
    entries_.clear();
    const auto owns_any = [&](const Ingredient& choice) {
        return std::ranges::any_of(choice, [&](ItemId item) { return inventory.count(item) > 0; });
    };
    for (u32 index = 0; index < content.recipes().size(); ++index) {
        const Recipe& recipe = content.recipes()[index];
        if (!matches_search(content[recipe.makes.item].name, search_)) continue;
        const Readiness readiness = lay_out(recipe, inventory, side)               ? Readiness::ready
                                    : lay_out(recipe, inventory, Recipe::max_side) ? Readiness::needs_table
                                    : std::ranges::any_of(recipe.from, owns_any)   ? Readiness::begun
                                                                                   : Readiness::lacking;
        entries_.push_back({readiness, index});
    }
    std::ranges::stable_sort(entries_, {}, &Entry::readiness);
}

void RecipeList::show(Gui& gui, Client& client, const Rect& panel) {
    const Content& content = client.replica()->content();
    gui.panel(panel);
    const Rect field{panel.corner + style::margin, {width - 2.0F * style::margin - 4.0F, 34.0F}};
    if (gui.is(GuiEvent::Kind::click)) focused_ = gui.hovers(field);
    const bool searched = gui.text_field(search_, "Search recipes", field, focused_);
    if (searched) first_row_ = 0;
    if (searched || sorted_for_ != client.inventory()) sort(content, client.inventory(), client.menu().grid_side);

    gui.scrolling_grid(field.corner + glm::vec2(0.0F, 46.0F), {6, 8}, static_cast<int>(entries_.size()), first_row_,
                       [&](int index, glm::vec2 at) {
                           const auto [readiness, number] = entries_[index];
                           const Recipe& recipe = content.recipes()[number];
                           const Rect rect{at, glm::vec2(style::slot_side)};
                           if (readiness == Readiness::ready) gui.fill(rect, {0.3F, 0.7F, 0.35F, 0.35F});
                           if (gui.slot(recipe.makes, at)) client.send(protocol::FillGrid{number, gui.event().shift});
                           if (readiness != Readiness::ready) gui.fill(rect, {0.09F, 0.11F, 0.15F, 0.55F});
                           if (!gui.hovers(rect.grown(2.0F))) return;
                           const bool fits = recipe.fits(client.menu().grid_side);
                           gui.tooltip({title_of(content[recipe.makes.item].name), readiness == Readiness::ready
                                                                                       ? "Click to lay it out"
                                                                                   : fits ? "You lack something"
                                                                                          : "Needs a crafting table"},
                                       preview(recipe, client.inventory()));
                       });
    gui.label("Shift makes as many as you can", {field.corner.x, panel.corner.y + panel.size.y - style::margin}, 0.0F,
              style::faint, 13.0F);
}

}  // namespace unmoor
