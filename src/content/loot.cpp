#include "content/loot.hpp"

#include "base/random.hpp"

namespace unmoor {
namespace {

constexpr int max_loot_nesting = 16;
/// A chest of 27 full stacks.
constexpr double max_loot_count = 1728.0;

/// One number, or `[low, high]`, from 0 to `most`.
std::pair<double, double> read_loot_range(Members& members, std::string_view key, double fallback, double most) {
    const Json* value = members.any(key);
    if (!value) return {fallback, fallback};
    const auto* pair = value->as<Json::Array>();
    const bool is_pair = pair && pair->size() == 2;
    const auto* low = (is_pair ? pair->front() : *value).as<double>();
    const auto* high = (is_pair ? pair->back() : *value).as<double>();
    if (low && high && *low >= 0.0 && *low <= *high && *high <= most) return {*low, *high};
    members.reject(key, text("must be a number or [low, high], from 0 to {}", most));
    return {fallback, fallback};
}

std::pair<int, int> read_loot_count(Members& members, std::string_view key) {
    const auto [low, high] = read_loot_range(members, key, 1.0, max_loot_count);
    if (low != std::trunc(low) || high != std::trunc(high)) members.reject(key, "must be in whole numbers");
    return {static_cast<int>(low), static_cast<int>(high)};
}

}  // namespace

Result<LootTables> LootTables::read(const DefinitionBook& book, const Content& content) {
    LootTables loot;
    std::vector<const DefinitionBook::Entry*> entries;
    for (const DefinitionBook::Entry& entry : book.entries()) {
        if (entry.list->key != "loot") continue;
        loot.positions_[entry.name] = entries.size();
        entries.push_back(&entry);
    }
    loot.tables_.reserve(entries.size());
    for (const DefinitionBook::Entry* entry : entries) {
        const Json whole = entry->definition();
        Members members(whole);
        Table table{entry->place};
        std::tie(table.least_rolls, table.most_rolls) = read_loot_count(members, "rolls");
        table.always = loot.read_lines(members, "always", book, content);
        table.entries = loot.read_lines(members, "entries", book, content);
        if (const Result<> read = members.finish(); !read) return fail("{}: {}", entry->place, read.error().message);
        double total = 0.0;
        table.running_weights.reserve(table.entries.size());
        for (const Line& line : table.entries) table.running_weights.push_back(total += line.weight);
        loot.tables_.push_back(std::move(table));
    }
    std::vector<double> draws(entries.size());
    for (size_t table = 0; table < entries.size(); ++table) UNMOOR_TRY(loot.count_draws(table, 0, draws));
    return loot;
}

std::vector<LootTables::Line> LootTables::read_lines(Members& table, std::string_view key, const DefinitionBook& book,
                                                     const Content& content) const {
    std::vector<Line> lines;
    for (const Json& each : table.array(key)) {
        const Json written = each.as<std::string>() ? Json(Json::Object{{"item", each}}) : each;
        Members fields(written);
        Line line;
        const std::string item = fields.string("item", "");
        const std::string inner = fields.string("loot", "");
        line.item = content.find_item(item).value_or(ItemId::none);
        const bool is_gone = !item.empty() && line.item == ItemId::none;
        if (is_gone && !book.was_removed(item)) fields.reject("item", text("is \"{}\", which is no item", item));
        if (const auto found = positions_.find(inner); found != positions_.end()) line.table = found->second;
        if (!inner.empty() && !line.table) fields.reject("loot", text("is \"{}\", which is no loot table", inner));
        if (!inner.empty() && !item.empty()) fields.reject("loot", "cannot stand beside \"item\"");
        if (key == "entries") line.weight = fields.number("weight", 1.0, 0.001, 1e6);
        line.chance = fields.number("chance", 1.0, 0.0, 1.0);
        std::tie(line.least, line.most) = read_loot_count(fields, "count");
        const auto [least_worn, most_worn] = read_loot_range(fields, "wear", 0.0, 1.0);
        const ItemType& type = content[line.item];
        const int last_use = std::max(0, type.durability - 1);
        line.least_wear = std::min(last_use, static_cast<int>(least_worn * type.durability));
        line.most_wear = std::min(last_use, static_cast<int>(most_worn * type.durability));
        line.max_stack = type.max_stack;
        table.adopt(key, fields.finish());
        if (!is_gone) lines.push_back(line);
    }
    return lines;
}

Result<double> LootTables::count_draws(size_t table, int depth, std::vector<double>& known) const {
    if (known[table] > 0.0) return known[table];
    const Table& own = tables_[table];
    if (depth == max_loot_nesting) {
        return fail("{}: it holds itself, or tables nest more than {} deep", own.place, max_loot_nesting);
    }
    const auto draws_of = [&](const Line& line) -> Result<double> {
        if (!line.table) return std::max(1.0, std::ceil(static_cast<double>(line.most) / line.max_stack));
        UNMOOR_LET(inner, count_draws(*line.table, depth + 1, known));
        return 1.0 + line.most * inner;
    };
    double total = 1.0;
    double largest = 0.0;
    for (const Line& line : own.always) {
        UNMOOR_LET(draws, draws_of(line));
        total += draws;
    }
    for (const Line& line : own.entries) {
        UNMOOR_LET(draws, draws_of(line));
        largest = std::max(largest, draws);
    }
    total += largest * own.most_rolls;
    if (total > max_draws) return fail("{}: it could make more than {} draws", own.place, max_draws);
    known[table] = total;
    return total;
}

Result<std::vector<ItemStack>> LootTables::roll(std::string_view table, u64 key) const {
    const auto found = positions_.find(table);
    if (found == positions_.end()) return fail("there is no loot table \"{}\"", table);
    Random random(keyed(key, fnv1a(table)));
    std::vector<ItemStack> stacks;
    roll_table(tables_[found->second], random, stacks);
    return stacks;
}

void LootTables::roll_table(const Table& table, Random& random, std::vector<ItemStack>& stacks) const {
    for (const Line& line : table.always) give(line, random, stacks);
    if (table.entries.empty()) return;
    const std::vector<double>& weights = table.running_weights;
    for (int left = random.between(table.least_rolls, table.most_rolls); left > 0; --left) {
        const auto drawn = std::upper_bound(weights.begin(), weights.end() - 1, random.unit() * weights.back());
        give(table.entries[drawn - weights.begin()], random, stacks);
    }
}

void LootTables::give(const Line& line, Random& random, std::vector<ItemStack>& stacks) const {
    if (!random.chance(line.chance)) return;
    int left = random.between(line.least, line.most);
    if (line.table) {
        for (; left > 0; --left) roll_table(tables_[*line.table], random, stacks);
    } else if (line.item != ItemId::none) {
        for (; left > 0; left -= line.max_stack) {
            stacks.push_back({line.item, static_cast<u8>(std::min(left, line.max_stack)),
                              static_cast<u16>(random.between(line.least_wear, line.most_wear))});
        }
    }
}

}  // namespace unmoor
