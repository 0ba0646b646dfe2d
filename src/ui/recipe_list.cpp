#include "ui/recipe_list.hpp"

#include "base/translation.hpp"
#include "model/crafting.hpp"
#include "model/shortfall.hpp"

namespace unmoor {

namespace {

constexpr glm::vec4 suggestion_colour(0.35F, 1.0F, 0.55F, 1.0F);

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
        const ItemType& made = content[recipe.makes.item];
        const bool is_by_description = !matches_search(made, search_);
        if (is_by_description && !matches_search(tr(made.description), search_)) continue;
        const Readiness readiness = lay_out(recipe, inventory, side)               ? Readiness::ready
                                    : lay_out(recipe, inventory, Recipe::max_side) ? Readiness::needs_table
                                    : std::ranges::any_of(recipe.from, owns_any)   ? Readiness::begun
                                                                                   : Readiness::lacking;
        entries_.push_back({is_by_description, std::ranges::count(suggested_, made.name) > 0, readiness, index});
    }
    std::ranges::stable_sort(entries_, {}, [](const Entry& entry) {
        return std::tuple(entry.is_by_description, !entry.is_suggested, entry.readiness);
    });
}

void RecipeList::show_entry(Gui& gui, const Client& client, const Entry& entry, const Rect& rect) {
    const Recipe& recipe = gui.content().recipes()[entry.recipe];
    const bool is_ready = entry.readiness == Readiness::ready;
    gui.slot(recipe.makes, rect.corner);
    is_ready ? gui.frame(rect.grown(-1.0F), 2.0F, style::gold) : gui.fill(rect, {glm::vec3(style::tar), 0.25F});
    if (entry.is_suggested) {
        gui.polygon(std::array{rect.corner, rect.corner + glm::vec2(13.0F, 0.0F), rect.corner + glm::vec2(0.0F, 13.0F)},
                    suggestion_colour);
    }
    if (!gui.hovers(rect.grown(2.0F))) return;
    const ItemType& made = gui.content()[recipe.makes.item];
    std::vector<std::string> lines{shown_title(made)};
    if (!made.description.empty()) lines.push_back(tr(made.description));
    if (is_ready) lines.push_back(tr("Click to lay it out"));
    if (!recipe.fits(client.menu().grid_side)) lines.push_back(tr("Needs a crafting table"));
    for (const auto& [ingredient, count] : shortfalls_of(recipe, client.inventory())) {
        const std::string title = shown_title(gui.content()[ingredient.front()]);
        lines.push_back(ingredient.size() > 1 ? tr("You lack {} × {}, or the like", count, title)
                                              : tr("You lack {} × {}", count, title));
    }
    gui.tooltip(std::move(lines), preview(recipe, client.inventory()));
}

layout::Element RecipeList::build(const Gui& gui, Client& client, Layout& state) {
    std::vector<std::string> suggested;
    for (const auto& [id, element] : client.hud()) {
        if (element.type == HudType::recipe && !element.hidden) suggested.push_back(element.picture);
    }
    if (std::exchange(suggested_, suggested) != suggested) sorted_for_.reset();
    if (sorted_for_ != client.inventory()) sort(gui.content(), client.inventory(), client.menu().grid_side);
    const auto searched = [this, &state] {
        sorted_for_.reset();
        state.scroll_to_top("recipes");
    };
    layout::Element recipes = layout::slot_grid(
        static_cast<int>(entries_.size()), 6, 7,
        [this, &client](Gui& drawn, int index, const Rect& rect) { show_entry(drawn, client, entries_[index], rect); },
        [this, &client, &gui](int index) {
            client.send(protocol::FillGrid{entries_[index].recipe, gui.event().shift});
        });
    const float width = 6.0F * style::slot_pitch - 4.0F;
    return layout::column(layout::field(search_, tr("Search recipes"), 48, searched),
                          std::move(recipes).named("recipes"),
                          layout::note(tr("Shift makes as many as you can")).sized(width))
        .padded(4.0F, 0.0F);
}

}  // namespace unmoor
