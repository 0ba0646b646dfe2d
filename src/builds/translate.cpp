#include "builds/translate.hpp"

#include <charconv>

#include "content/json.hpp"

namespace unmoor {
namespace {

constexpr int max_rewrites = 8;

std::string_view without_base_prefix(std::string_view name) {
    constexpr std::string_view prefix = "minecraft:";
    return name.starts_with(prefix) ? name.substr(prefix.size()) : name;
}

/// The replacement, with its "*" standing for what the pattern's "*" matched.
std::optional<std::string> rewritten(std::string_view name, std::string_view pattern, const std::string& replacement) {
    const size_t star = pattern.find('*');
    if (star == std::string_view::npos) return name == pattern ? std::optional(replacement) : std::nullopt;
    const size_t fixed = pattern.size() - 1;
    if (name.size() < fixed || !name.starts_with(pattern.substr(0, star)) ||
        !name.ends_with(pattern.substr(star + 1))) {
        return std::nullopt;
    }
    return replace_all(replacement, "*", name.substr(star, name.size() - fixed));
}

/// Other programs count a fluid's level down from 0, the source; 8 and above is falling.
Fluid fluid_from(const std::string& name, const BlockText& block, const Content& content) {
    int drop = 0;
    for (const auto& [key, value] : block.properties) {
        if (key == "level") std::from_chars(value.data(), value.data() + value.size(), drop);
    }
    if (drop <= 0 && content.find_fluid(name + "_source")) return content.full_fluid(name + "_source");
    const Fluid full = content.full_fluid(name);
    return drop <= 0 || drop >= full.level() ? full : Fluid(full.id(), full.level() - drop);
}

std::map<std::string, std::string> read_table(Members& members, std::string_view key) {
    std::map<std::string, std::string> table;
    for (const auto& [from, to] : members.object(key)) {
        if (to.as<std::string>()) {
            table[from] = *to.as<std::string>();
        } else {
            members.reject(key, text("must give a name for \"{}\"", from));
        }
    }
    return table;
}

/// Each line is "patterns > replacement", and gives a pair for each pattern.
std::vector<std::pair<std::string, std::string>> read_rules(Members& members, std::string_view key) {
    std::vector<std::pair<std::string, std::string>> rules;
    for (const std::string& rule : members.strings(key)) {
        const std::vector<std::string_view> sides = split(rule, '>');
        if (sides.size() != 2) members.reject(key, text("holds \"{}\", which is not \"patterns > name\"", rule));
        for (const std::string_view pattern : split(trimmed(sides.front()), ' ')) {
            rules.emplace_back(pattern, trimmed(sides.back()));
        }
    }
    return rules;
}

}  // namespace

std::string_view source_name(std::string_view description) {
    return description.substr(0, description.find('['));
}

bool is_air_name(std::string_view name) {
    name = without_base_prefix(name);
    return name == "air" || name == "cave_air" || name == "void_air";
}

Result<ImportNames> ImportNames::load() {
    const fs::path path = data_folder() / "import" / "names.json";
    UNMOOR_LET(source, read_text_file(path));
    const Result<Json> root = Json::parse(source);
    if (!root) return fail("{}: {}", path.string(), root.error().message);

    Members members(*root);
    ImportNames names;
    names.renamed_ = read_table(members, "renamed");
    names.old_ = read_table(members, "old");
    names.last_resort_ = members.string("last_resort");
    names.stand_ins_ = read_rules(members, "stand_ins");
    names.properties_ = read_rules(members, "properties");
    for (const auto& [from, to] : names.properties_) {
        if (split(from, '=').size() != 2 || split(to, '=').size() != 2) {
            members.reject("properties", text("holds \"{} > {}\", whose sides are not key=value", from, to));
        }
    }
    if (const auto read = members.finish(); !read) return fail("{}: {}", path.string(), read.error().message);
    return names;
}

std::string ImportNames::stand_in(std::string name, const Content& content) const {
    name.erase(0, name.rfind(':') + 1);
    for (int rewrites = 0; rewrites < max_rewrites && !content.find_block(name); ++rewrites) {
        for (const auto& [pattern, replacement] : stand_ins_) {
            if (auto next = rewritten(name, pattern, replacement); next && *next != name) {
                name = *std::move(next);
                break;
            }
        }
    }
    return content.find_block(name) ? name : last_resort_;
}

StateId ImportNames::with_property(StateId state, std::string_view key, std::string_view value,
                                   const Content& content) const {
    if (const auto as_given = content.with(state, key, value)) return *as_given;
    const std::string written = text("{}={}", key, value);
    for (const auto& [pattern, replacement] : properties_) {
        const std::optional<std::string> ours = rewritten(written, pattern, replacement);
        if (!ours) continue;
        const std::vector<std::string_view> sides = split(*ours, '=');
        if (const auto changed = content.with(state, sides.front(), sides.back())) return *changed;
    }
    return state;
}

ImportNames::Match ImportNames::match(std::string_view description, bool old_names, const Content& content) const {
    const auto parts = split_block_text(description);
    const BlockText source = parts ? *parts : BlockText{source_name(description)};
    std::string name(without_base_prefix(source.name));
    if (name == "structure_void") return {};
    if (is_air_name(name)) return {CellValue()};

    auto old = old_.find(name);
    for (const auto& [key, value] : source.properties) {
        if (const auto kind = old_.find(text("{}[{}={}]", name, key, value)); kind != old_.end()) old = kind;
    }
    if (old_names && old != old_.end()) {
        name = old->second;
        for (const auto& [key, value] : source.properties) name = replace_all(name, text("{{{}}}", key), value);
        // Some writers leave out the properties that have their default.
        name = replace_all(replace_all(name, "{variant}", "oak"), "{color}", "white");
        name = replace_all(name, "silver_", "light_gray_");
    } else if (renamed_.contains(name)) {
        name = renamed_.at(name);
    }
    if (content.find_fluid(name)) return {CellValue{StateId::air, fluid_from(name, source, content)}};

    const bool exact = content.find_block(name).has_value();
    const BlockId block = content.find_block(exact ? name : stand_in(name, content)).value_or(BlockId::air);
    CellValue value{content[block].first_state};
    for (const auto& [key, wanted] : source.properties) {
        if (key == "waterlogged" && wanted == "true") value.fluid = content.full_fluid("water_source");
        value.state = with_property(value.state, key, wanted, content);
    }
    return {value, exact};
}

Translation ImportNames::translate(const Build& build, const Content& content) const {
    std::vector<bool> used(size_t{Build::unlisted} + 1);
    for (const u16 entry : build.cells) used[entry] = true;

    Translation translation;
    for (const std::string& description : build.palette) {
        const Match found = match(description, build.old_names, content);
        if (!found.exact && used[translation.values.size()]) {
            translation.stand_ins.emplace(source_name(description), content[found.value->state].type->name);
        }
        translation.values.push_back(found.value);
    }
    return translation;
}

}  // namespace unmoor
