#include "content/categories.hpp"

#include <algorithm>

#include "base/translator.hpp"
#include "content/json.hpp"

namespace unmoor {
namespace {

constexpr size_t max_categories = 64;
constexpr size_t max_category_entries = 256;
constexpr size_t max_category_title_bytes = 200;
constexpr std::array<std::string_view, 7> item_kinds{"vehicle_part", "tool",  "food", "natural",
                                                     "fitting",      "block", "item"};

/// What a category takes.
struct CategoryRule {
    std::vector<std::string> patterns;
    std::vector<std::string> behaviours;
    std::vector<std::string> kinds;
};

/// One of `item_kinds`.
std::string_view kind_of_item(const Content& content, const ItemType& item) {
    if (item.food) return "food";
    if (item.block == BlockId::air) {
        const bool is_tool = item.tool != Tool::none || item.armour || item.use != ItemUse::none || item.projectile ||
                             item.durability > 0 || item.scripted_attack;
        return is_tool ? "tool" : "item";
    }
    const BlockType& block = content[item.block];
    if (block.vehicle_part != PartKind()) return "vehicle_part";
    constexpr std::array<std::string_view, 6> natural{"soil", "sand", "snow", "ice", "plant", "organic"};
    if (!block.soil.empty() || std::ranges::count(natural, block.material) > 0) return "natural";
    const bool shines = content.optics(block.first_state).emission.block() > 0;
    return shines || block.slots > 0 || !content[block.first_state].collides() ? "fitting" : "block";
}

/// A star at either end of the pattern stands for any text.
bool name_fits_pattern(std::string_view name, std::string_view pattern) {
    const bool any_start = pattern.starts_with('*');
    if (any_start) pattern.remove_prefix(1);
    const bool any_end = pattern.ends_with('*');
    if (any_end) pattern.remove_suffix(1);
    if (any_start && any_end) return name.find(pattern) != std::string_view::npos;
    return any_start ? name.ends_with(pattern) : any_end ? name.starts_with(pattern) : name == pattern;
}

Result<> read_category(const Content& content, const Json& written, std::vector<Category>& categories,
                       std::vector<CategoryRule>& rules) {
    Members members(written);
    const std::string name = members.string("name");
    const std::string title = members.string("title", default_title(name));
    const ItemId icon = content.find_item(members.string("icon", "")).value_or(ItemId::none);
    CategoryRule rule{members.strings("items"), members.strings("behaviours"), members.strings("kinds")};
    for (const std::string& kind : rule.kinds) {
        if (std::ranges::count(item_kinds, kind) == 0) members.reject("kinds", "has no kind " + kind);
    }
    UNMOOR_TRY(members.finish());
    if (std::ranges::count(categories, name, &Category::name) > 0) return fail("{} is defined twice", name);
    if (categories.size() == max_categories) return fail("there are at most {}", max_categories);
    if (title.size() > max_category_title_bytes) return fail("a title has at most {} bytes", max_category_title_bytes);
    if (rule.patterns.size() + rule.behaviours.size() + rule.kinds.size() > max_category_entries) {
        return fail("{} lists more than {} names", name, max_category_entries);
    }
    categories.push_back({name, title, icon, {}});
    rules.push_back(std::move(rule));
    return {};
}

/// The position of the rule that takes an item. Of several that are equally exact, the last counts.
std::optional<size_t> rule_for_item(const Content& content, std::span<const CategoryRule> rules, const ItemType& item) {
    const auto last_that = [&](std::vector<std::string> CategoryRule::* list, const auto& fits) {
        std::optional<size_t> found;
        for (size_t index = 0; index < rules.size(); ++index) {
            if (std::ranges::any_of(rules[index].*list, fits)) found = index;
        }
        return found;
    };
    const auto is_named = [&](const std::string& name) { return name == item.name; };
    const auto fits_name = [&](const std::string& pattern) { return name_fits_pattern(item.name, pattern); };
    const auto behaves_so = [&](const std::string& name) { return content[item.block].has(Behaviour(name)); };
    if (const auto found = last_that(&CategoryRule::patterns, is_named)) return found;
    if (const auto found = last_that(&CategoryRule::patterns, fits_name)) return found;
    if (const auto found = last_that(&CategoryRule::behaviours, behaves_so)) return found;
    const std::string_view kind = kind_of_item(content, item);
    return last_that(&CategoryRule::kinds, [&](const std::string& each) { return each == kind; });
}

}  // namespace

Result<std::vector<Category>> read_categories(const Content& content) {
    std::vector<Category> categories;
    std::vector<CategoryRule> rules;
    for (const ContentFile& file : content.files()) {
        if (file.data.find("\"categories\"") == std::string::npos) continue;
        UNMOOR_LET(document, Json::parse(file.data));
        Members members(document);
        for (const Json& written : members.array("categories")) {
            if (const Result<> read = read_category(content, written, categories, rules); !read) {
                return fail("{}: categories: {}", file.name, read.error().message);
            }
        }
        if (const Result<> read = members.fault(); !read) return fail("{}: {}", file.name, read.error().message);
    }
    std::map<std::string_view, size_t> tagged;
    for (size_t index = 0; index < categories.size(); ++index) {
        const auto names = content.tagged_names().find("category_" + categories[index].name);
        if (names == content.tagged_names().end()) continue;
        for (const std::string& name : names->second) tagged[name] = index;
    }
    for (size_t id = 1; id < content.item_count(); ++id) {
        const ItemType& item = content[static_cast<ItemId>(id)];
        const auto own = tagged.find(item.name);
        if (const std::optional<size_t> index =
                own != tagged.end() ? own->second : rule_for_item(content, rules, item)) {
            categories[*index].items.push_back(static_cast<ItemId>(id));
        }
    }
    return categories;
}

}  // namespace unmoor
