#include "content/loader.hpp"

// Finds recipes that the same items in the same places would match.

namespace unmoor {
namespace {

/// Whether one slot could hold what both ask for. Two gaps agree.
bool agree(const Ingredient& a, const Ingredient& b) {
    return (a.empty() && b.empty()) || std::ranges::find_first_of(a, b) != a.end();
}

bool patterns_overlap(const Recipe& a, const Recipe& b, bool mirrored) {
    if (a.width != b.width || a.from.size() != b.from.size()) return false;
    for (int slot = 0; slot < std::ssize(a.from); ++slot) {
        const int column = slot % a.width;
        if (!agree(a.from[slot], b.from[mirrored ? slot - column + a.width - 1 - column : slot])) return false;
    }
    return true;
}

/// Whether the ingredients can be paired one to one, wherever they lie. Both recipes take as many items.
bool ingredients_overlap(const Recipe& a, const Recipe& b) {
    // Each has a bit for every ingredient of `b` that those of `a` so far have been paired with.
    std::vector<u32> pairings{0};
    for (const Ingredient& wanted : a.from) {
        if (wanted.empty()) continue;
        std::vector<u32> longer;
        for (size_t other = 0; other < b.from.size(); ++other) {
            if (!agree(wanted, b.from[other])) continue;
            for (const u32 used : pairings) {
                if ((used >> other & 1U) == 0) longer.push_back(used | 1U << other);
            }
        }
        if (longer.empty()) return false;
        std::ranges::sort(longer);
        pairings.assign(longer.begin(), std::ranges::unique(longer).begin());
    }
    return true;
}

bool recipes_overlap(const Recipe& a, const Recipe& b) {
    if (a.width == 0 || b.width == 0) return ingredients_overlap(a, b);
    return patterns_overlap(a, b, false) || patterns_overlap(a, b, true);
}

/// Whether `special` asks by name for items of mods that `general` accepts only among others, as it would through a
/// tag.
bool is_special_case(const Content& content, std::span<const Ingredient> special, std::span<const Ingredient> general) {
    const auto is_modded = [&](ItemId item) { return content[item].name.find(':') != std::string::npos; };
    return std::ranges::any_of(special, [&](const Ingredient& few) {
        return !few.empty() && std::ranges::all_of(few, is_modded) &&
               std::ranges::all_of(
                   general, [&](const Ingredient& many) { return !agree(few, many) || many.size() > few.size(); });
    });
}

/// Sorts recipes so that each special case is tried before what it overlaps. `clash` says why two others cannot be.
template <class Entry, class Overlap, class Special, class Clash>
Result<> put_in_order(std::vector<Entry>& recipes, Overlap overlap, Special special, Clash clash) {
    std::vector<size_t> order;
    for (size_t later = 0; later < recipes.size(); ++later) {
        size_t place = order.size();
        for (size_t at = 0; at < order.size(); ++at) {
            const size_t earlier = order[at];
            if (!overlap(earlier, later) || recipes[earlier].makes == recipes[later].makes) continue;
            if (special(later, earlier)) {
                place = std::min(place, at);
            } else if (!special(earlier, later)) {
                return clash(earlier, later);
            }
        }
        order.insert(order.begin() + static_cast<ptrdiff_t>(place), later);
    }
    std::vector<Entry> sorted;
    sorted.reserve(order.size());
    for (const size_t index : order) sorted.push_back(std::move(recipes[index]));
    recipes = std::move(sorted);
    return {};
}

}  // namespace

Result<> ContentLoader::settle_recipes() {
    std::vector<Recipe>& recipes = content_.recipes_;
    std::vector<i64> item_counts;
    item_counts.reserve(recipes.size());
    for (const Recipe& recipe : recipes) {
        item_counts.push_back(std::ssize(recipe.from) - std::ranges::count_if(recipe.from, &Ingredient::empty));
    }
    const auto clash_in = [this](const char* list) {
        return [&entries = entries_[list]](size_t earlier, size_t later) {
            return fail("{}: clashes with {}, which takes the same items", entries[later].place,
                        entries[earlier].place);
        };
    };
    UNMOOR_TRY(put_in_order(
        recipes,
        [&](size_t a, size_t b) { return item_counts[a] == item_counts[b] && recipes_overlap(recipes[a], recipes[b]); },
        [&](size_t a, size_t b) { return is_special_case(content_, recipes[a].from, recipes[b].from); },
        clash_in("recipes")));
    std::vector<Smelting>& smelting = content_.smelting_;
    return put_in_order(
        smelting, [&](size_t a, size_t b) { return agree(smelting[a].from, smelting[b].from); },
        [&](size_t a, size_t b) { return is_special_case(content_, {&smelting[a].from, 1}, {&smelting[b].from, 1}); },
        clash_in("smelting"));
}

}  // namespace unmoor
