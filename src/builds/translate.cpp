#include "builds/translate.hpp"

#include <charconv>

#include "builds/lookalikes.hpp"
#include "builds/param2.hpp"

namespace unmoor {
namespace {

constexpr int max_rewrites = 8;

std::string_view without_base_prefix(std::string_view name) {
    constexpr std::string_view prefix = "minecraft:";
    return name.starts_with(prefix) ? name.substr(prefix.size()) : name;
}

std::string_view given_for(const BlockText& block, std::string_view key) {
    const auto found = std::ranges::find(block.properties, key, [](const auto& property) { return property.first; });
    return found == block.properties.end() ? std::string_view() : found->second;
}

/// Returns a property as a number, or 0 if the block has no such property.
int number_for(const BlockText& block, std::string_view key, int base = 10) {
    const std::string_view written = given_for(block, key);
    int number = 0;
    std::from_chars(written.data(), written.data() + written.size(), number, base);
    return number;
}

BlockText parts_of(std::string_view description) {
    Result<BlockText> parts = split_block_text(description);
    return parts ? *std::move(parts) : BlockText{source_name(description)};
}

/// Other programs count a fluid's level down from 0, the source; 8 and above is falling.
Fluid fluid_from(const std::string& name, const BlockText& block, const Content& content) {
    const int drop = number_for(block, "level");
    if (drop <= 0 && content.find_fluid(name + "_source")) return content.full_fluid(name + "_source");
    const Fluid full = content.full_fluid(name);
    return drop <= 0 || drop >= full.level() ? full : Fluid(full.id(), full.level() - drop);
}

}  // namespace

std::string_view source_name(std::string_view description) {
    return description.substr(0, description.find('['));
}

bool is_air_name(std::string_view name) {
    name = without_base_prefix(name);
    return name == "air" || name == "cave_air" || name == "void_air";
}

bool is_jigsaw_name(std::string_view name) {
    return without_base_prefix(name) == "jigsaw";
}

Result<ImportNames> ImportNames::load() {
    ImportNames names;
    UNMOOR_TRY(read_import_table("names.json", [&](Members& members) {
        names.renamed_ = read_renames(members, "renamed");
        names.old_ = read_renames(members, "old");
        names.numbered_ = read_renames(members, "numbered");
        names.items_ = read_renames(members, "items");
        names.words_ = {read_renames(members, "synonyms"),  members.strings("shapes"),
                        members.strings("usual_materials"), members.string("colour_ending"),
                        members.strings("after_colour"),    members.strings("cube_endings")};
        names.last_resort_ = members.string("last_resort");
        names.colour_block_ = members.string("colour_block");
        names.stand_ins_ = read_rewrites(members, "stand_ins");
        names.properties_ = read_rewrites(members, "properties");
        for (const auto& [from, to] : names.properties_) {
            if (split(from, '=').size() != 2 || split(to, '=').size() != 2) {
                members.reject("properties", text("holds \"{} > {}\", whose sides are not key=value", from, to));
            }
        }
    }));
    UNMOOR_TRY(read_import_table("luanti.json", [&](Members& members) {
        names.nodes_ = read_rewrites(members, "nodes");
        names.node_words_ = read_renames(members, "words");
    }));
    UNMOOR_LET(numbers, OldNumbers::load());
    names.numbers_ = std::move(numbers);
    return names;
}

std::string ImportNames::stand_in(std::string_view name, const Content& content) const {
    const std::string_view bare = name.substr(name.rfind(':') + 1);
    std::string rewritten(bare);
    if (content.find_block(bare)) return rewritten;
    // The rules know the base game's names, and give a mod's no more than a shape.
    const std::optional<std::string> alike = block_by_words(bare, words_, content);
    if (alike && bare != name) return *alike;
    for (int rewrites = 0; rewrites < max_rewrites && !content.find_block(rewritten); ++rewrites) {
        for (const Rewrite& rule : stand_ins_) {
            if (auto next = rule.apply(rewritten); next && *next != rewritten) {
                rewritten = *std::move(next);
                break;
            }
        }
    }
    return content.find_block(rewritten) ? rewritten : alike.value_or(last_resort_);
}

StateId ImportNames::with_property(StateId state, std::string_view key, std::string_view value,
                                   const Content& content) const {
    if (const auto as_given = content.with(state, key, value)) return *as_given;
    const std::string written = text("{}={}", key, value);
    for (const Rewrite& rule : properties_) {
        const std::optional<std::string> ours = rule.apply(written);
        if (!ours) continue;
        const std::vector<std::string_view> sides = split(*ours, '=');
        if (const auto changed = content.with(state, sides.front(), sides.back())) return *changed;
    }
    return state;
}

ImportNames::Match ImportNames::match_named(const std::string& name, const BlockText& source,
                                            const Content& content) const {
    if (content.find_fluid(name)) return {CellValue{StateId::air, fluid_from(name, source, content)}};
    const bool exact = content.find_block(name).has_value();
    const BlockId block = content.find_block(exact ? name : stand_in(name, content)).value_or(BlockId::air);
    CellValue value{content[block].first_state};
    for (const auto& [key, wanted] : source.properties) {
        if (key == "waterlogged" && wanted == "true") value.fluid = content.sea();
        value.state = with_property(value.state, key, wanted, content);
    }
    return {value, exact};
}

ImportNames::Match ImportNames::match_node(const BlockText& source, const Content& content) const {
    if (given_for(source, "placed") == "false") return {};
    std::string description(source.name);
    for (const Rewrite& rule : nodes_) {
        const std::optional<std::string_view> carried = rule.match(source.name);
        if (!carried) continue;
        std::string ours = replace_all(rule.replacement, "*", renamed(node_words_, *carried));
        if (!content.find_block(source_name(ours)) && !content.find_fluid(source_name(ours))) continue;
        description = std::move(ours);
        break;
    }
    const BlockText block = parts_of(description);
    Match found = match_named(std::string(block.name), block, content);
    StateId& state = found.value->state;
    state = with_param2(state, number_for(source, "param2") & 255, content);
    // Luanti's leaves reach further from their wood than ours may.
    state = content.with(state, "persistent", "true").value_or(state);
    return found;
}

ImportNames::Match ImportNames::match_colour(const BlockText& source, const Content& content) const {
    Match found = match_named(colour_block_, {}, content);
    int shift = 16;
    for (const char* channel : {"red", "green", "blue"}) {
        const int level = ((number_for(source, "colour", 16) >> shift & 255) + 8) / 17;
        found.value->state = with_property(found.value->state, channel, text("{}", level), content);
        shift -= 8;
    }
    return found;
}

ImportNames::Match ImportNames::match(const BlockText& source, const Build& build, const Content& content) const {
    if (build.format == "vox") return match_colour(source, content);
    if (build.format == "mts") return match_node(source, content);
    std::string name(without_base_prefix(source.name));
    if (name == "structure_void") return {};
    if (is_air_name(name)) return {CellValue()};
    if (is_jigsaw_name(name)) {
        const std::string_view state = given_for(source, "final_state");
        const bool has_state = !state.empty() && !is_jigsaw_name(state);
        const Match outcome = has_state ? match({state, source.properties}, build, content) : Match{CellValue()};
        return {outcome.value, !outcome.value};
    }

    auto old = old_.find(name);
    for (const auto& [key, value] : source.properties) {
        if (const auto kind = old_.find(text("{}[{}={}]", name, key, value)); kind != old_.end()) old = kind;
    }
    if (build.old_names && old != old_.end()) {
        name = old->second;
        for (const auto& [key, value] : source.properties) name = replace_all(name, text("{{{}}}", key), value);
        // Some writers leave out the properties that have their default.
        name = replace_all(replace_all(name, "{variant}", "oak"), "{color}", "white");
        name = replace_all(name, "silver_", "light_gray_");
    } else {
        name = renamed(renamed_, build.format == "mcedit" ? renamed(numbered_, name) : name);
    }
    return match_named(name, source, content);
}

Translation ImportNames::translate(const Build& build, const Content& content) const {
    std::vector<u8> used(size_t{Build::unlisted} + 1);
    for (const u16 entry : build.cells) used[entry] = 1;

    Translation translation;
    for (const std::string& description : build.palette) {
        const bool is_used = used[translation.values.size()] != 0;
        const Match found = is_used ? match(parts_of(description), build, content) : Match();
        if (!found.exact) {
            translation.stand_ins.emplace(source_name(description), content[found.value->state].type->name);
        }
        translation.values.push_back(found.value);
    }
    return translation;
}

std::optional<ItemStack> ImportNames::translate(const BuildItem& item, const Build& build,
                                                const Content& content) const {
    std::string name(without_base_prefix(item.name));
    if (build.old_names || build.format == "mcedit") {
        name = renamed(numbered_, numbers_.item(name, item.damage).value_or(name));
    }
    name = renamed(renamed_, renamed(items_, name));
    const std::optional<BlockId> block = content.find_block(name);
    const ItemId id = content.find_item(name).value_or(block ? content[*block].item : ItemId::none);
    if (id == ItemId::none) return std::nullopt;
    const ItemType& type = content[id];
    return ItemStack{id, static_cast<u8>(std::clamp<int>(item.count, 1, type.max_stack)),
                     static_cast<u16>(std::clamp(item.damage, 0, std::max(0, type.durability - 1)))};
}

}  // namespace unmoor
