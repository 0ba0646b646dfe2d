#include "builds/portable.hpp"

#include "builds/lookalikes.hpp"
#include "builds/rewrites.hpp"

namespace unmoor {
namespace {

struct ExportRules {
    std::vector<Rewrite> blocks;
    std::vector<Rewrite> properties;
    /// Only the patterns count.
    std::vector<Rewrite> waterlogged;
    /// A tinted block becomes the nearest in colour of those whose names end so, or else the last resort.
    std::string colour_ending;
    std::string last_resort;
};

std::optional<std::string> first_rewrite(const std::vector<Rewrite>& rules, std::string_view name) {
    for (const Rewrite& rule : rules) {
        if (auto rewritten = rule.apply(name)) return rewritten;
    }
    return std::nullopt;
}

std::string portable_name(std::string_view exact, const ExportRules& rules, const Content& content) {
    constexpr std::string_view prefix = "minecraft:";
    const std::string_view ours = exact.substr(exact.starts_with(prefix) ? prefix.size() : 0);
    const Result<CellValue> value = content.parse(ours);
    if (!value || !exact.starts_with(prefix)) return std::string(exact);
    if (const std::optional<u16> tint = content[value->state].tint) {
        const Int3 colour = Int3(*tint >> 8U, *tint >> 4U & 15U, *tint & 15U) * 17;
        return text("{}{}", prefix,
                    nearest_in_colour(colour, rules.colour_ending, content).value_or(rules.last_resort));
    }
    const BlockText block = *split_block_text(ours);
    const std::optional<std::string> other = first_rewrite(rules.blocks, block.name);
    // A rule that gives properties of its own, or none in brackets, drops those of the block.
    if (other && other->ends_with(']')) return replace_all(text("{}{}", prefix, *other), "[]", "");
    std::string name = other.value_or(std::string(block.name));
    std::string listed;
    for (const auto& [key, given] : block.properties) {
        const std::string own = text("{}={}", key, given);
        const std::string property = first_rewrite(rules.properties, text("{}@{}", own, name)).value_or(own);
        if (key == "waterlogged" && !first_rewrite(rules.waterlogged, name)) continue;
        if (property.starts_with('@')) name = property.substr(1);
        if (property == "-") continue;
        listed += (listed.empty() ? '[' : ',') + (property.starts_with('@') ? own : property);
    }
    return text("{}{}{}{}", prefix, name, listed, listed.empty() ? "" : "]");
}

}  // namespace

Result<std::vector<std::string>> portable_names(const std::vector<std::string>& exact, const Content& content) {
    ExportRules rules;
    UNMOOR_TRY(read_import_table("exports.json", [&](Members& members) {
        rules.blocks = read_rewrites(members, "blocks");
        rules.colour_ending = members.string("colour_ending");
        rules.last_resort = members.string("last_resort");
        rules.properties = read_rewrites(members, "properties");
        for (const std::string& pattern : members.strings("waterlogged")) rules.waterlogged.push_back({pattern, ""});
    }));
    std::vector<std::string> names;
    names.reserve(exact.size());
    for (const std::string& name : exact) names.push_back(portable_name(name, rules, content));
    return names;
}

}  // namespace unmoor
