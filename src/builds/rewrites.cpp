#include "builds/rewrites.hpp"

#include "base/system.hpp"

namespace unmoor {

std::optional<std::string_view> Rewrite::match(std::string_view name) const {
    const std::string_view wanted = pattern;
    const size_t star = wanted.find('*');
    if (star == std::string_view::npos) return name == wanted ? std::optional(std::string_view()) : std::nullopt;
    const size_t fixed = wanted.size() - 1;
    if (name.size() < fixed || !name.starts_with(wanted.substr(0, star)) || !name.ends_with(wanted.substr(star + 1))) {
        return std::nullopt;
    }
    return name.substr(star, name.size() - fixed);
}

std::optional<std::string> Rewrite::apply(std::string_view name) const {
    const std::optional<std::string_view> carried = match(name);
    return carried ? std::optional(replace_all(replacement, "*", *carried)) : std::nullopt;
}

std::vector<Rewrite> read_rewrites(Members& members, std::string_view key) {
    std::vector<Rewrite> rules;
    for (const std::string& rule : members.strings(key)) {
        const std::vector<std::string_view> sides = split(rule, '>');
        if (sides.size() != 2) members.reject(key, text("holds \"{}\", which is not \"patterns > name\"", rule));
        for (const std::string_view pattern : split(trimmed(sides.front()), ' ')) {
            rules.push_back({std::string(pattern), std::string(trimmed(sides.back()))});
        }
    }
    return rules;
}

Renames read_renames(Members& members, std::string_view key) {
    Renames table;
    for (const auto& [from, to] : members.object(key)) {
        if (to.as<std::string>()) {
            table[from] = *to.as<std::string>();
        } else {
            members.reject(key, text("must give a name for \"{}\"", from));
        }
    }
    return table;
}

std::string renamed(const Renames& table, std::string_view name) {
    const auto found = table.find(name);
    return found == table.end() ? std::string(name) : found->second;
}

Result<> read_import_table(const char* file, const std::function<void(Members&)>& read) {
    const fs::path path = data_folder() / "import" / file;
    UNMOOR_LET(source, read_text_file(path));
    const Result<Json> root = Json::parse(source);
    if (!root) return fail("{}: {}", path.string(), root.error().message);
    Members members(*root);
    read(members);
    if (const auto whole = members.finish(); !whole) return fail("{}: {}", path.string(), whole.error().message);
    return {};
}

}  // namespace unmoor
