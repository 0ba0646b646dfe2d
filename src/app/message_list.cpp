#include "app/message_list.hpp"

#include "app/source_tokens.hpp"
#include "base/languages.hpp"
#include "base/translator.hpp"
#include "base/user_files.hpp"
#include "content/categories.hpp"
#include "content/json.hpp"
#include "script/mod_loader.hpp"

namespace unmoor {
namespace {

constexpr std::string_view extraction_rules_file = "data/locale/sentences.json";
/// A pattern with fewer bytes of its own would match text that is none of ours, unless its values have kinds.
constexpr size_t least_pattern_bytes = 14;

/// Adds the titles and descriptions of the things whose names `wanted` takes.
void list_titles(const Content& content, const std::function<bool(std::string_view)>& wanted, MessageList& list) {
    const auto add = [&](const std::string& name, const std::string& title, const std::string& description) {
        if (!wanted(name)) return;
        // A marked one is found in the Lua that made it.
        if (!has_marks(title)) list.add({.singular = title}, "The title of " + name);
        if (!has_marks(description)) list.add({.singular = description}, "The description of " + name);
    };
    for (size_t id = 1; id < content.block_count(); ++id) {
        const BlockType& block = content[static_cast<BlockId>(id)];
        add(block.name, block.title, block.description);
    }
    for (size_t id = 1; id < content.item_count(); ++id) {
        const ItemType& item = content[static_cast<ItemId>(id)];
        add(item.name, item.title, item.description);
    }
    for (size_t id = 1; id < content.fluid_count(); ++id) {
        const std::string& name = content[static_cast<FluidId>(id)].name;
        add(name, default_title(name), "");
    }
    for (size_t id = 0; id < content.entity_kind_count(); ++id) {
        const std::string& name = content[static_cast<EntityKind>(id)].name;
        add(name, default_title(name), "");
    }
    if (const auto categories = read_categories(content)) {
        for (const Category& category : *categories) add(category.name, category.title, "");
    }
}

/// The message of a call whose first argument is at `at`. `variant` is what follows "tr" or "translate" in its name.
MessageId message_of_call(std::span<const SourceToken> tokens, size_t at, std::string_view variant) {
    const auto string_at = [&](size_t index) {
        return index < tokens.size() && tokens[index].kind == SourceToken::Kind::string ? tokens[index].words : "";
    };
    if (variant == "_in") return {string_at(at), string_at(at + 2)};
    return {"", string_at(at), variant == "_plural" ? string_at(at + 2) : ""};
}

/// The name that is given the value which begins at `value`, as `S` is in `local V, S = unmoor.vec, unmoor.translate`.
/// Empty if there is none.
std::string name_assigned(std::span<const SourceToken> tokens, size_t value) {
    // No list of names and values that people write is longer.
    constexpr size_t most_tokens = 256;
    const size_t first = value - std::min(value, most_tokens);
    size_t position = 0;
    size_t at = value;
    for (int depth = 0; at > first && (depth > 0 || !tokens[at - 1].is("=")); --at) {
        const SourceToken& token = tokens[at - 1];
        if (token.is(")") || token.is("}") || token.is("]")) ++depth;
        if (token.is("(") || token.is("{") || token.is("[")) --depth;
        if (depth < 0 || (depth == 0 && token.is("return"))) return "";
        if (depth == 0 && token.is(",")) ++position;
    }
    if (at < first + 2 || !(tokens[value - 1].is("=") || tokens[value - 1].is(","))) return "";
    // From the last to the first.
    std::vector<std::string> names;
    for (size_t end = at - 1; end > first; end -= 2) {
        if (end > first + 3 && tokens[end - 1].is(">") && tokens[end - 3].is("<")) end -= 3;
        if (tokens[end - 1].kind != SourceToken::Kind::word) break;
        names.push_back(tokens[end - 1].words);
        if (end < first + 2) break;
        if (tokens[end - 2].is(",")) continue;
        // What comes before a field of a table is another field's value.
        if (position == 0 && !tokens[end - 2].is("local")) names.resize(1);
        break;
    }
    return position < names.size() ? names[names.size() - 1 - position] : "";
}

void list_lua_messages(const std::map<std::string, std::string>& files, MessageList& list) {
    // By the name of a function, with the names that the mod gives it, as in `local S = unmoor.translate`.
    std::map<std::string, std::string> variants{
        {"translate", ""}, {"translate_in", "_in"}, {"translate_plural", "_plural"}};
    std::map<std::string, std::vector<SourceToken>> sources;
    for (const auto& [path, source] : files) {
        const std::vector<SourceToken>& tokens = sources[path] = tokens_of(source, SourceLanguage::lua);
        for (size_t i = 4; i < tokens.size(); ++i) {
            const bool is_called =
                i + 1 < tokens.size() && (tokens[i + 1].is("(") || tokens[i + 1].kind == SourceToken::Kind::string);
            if (is_called || !tokens[i - 2].is("unmoor") || !variants.contains(tokens[i].words)) continue;
            const std::string name = name_assigned(tokens, i - 2);
            if (!name.empty()) variants.emplace(name, variants.at(tokens[i].words));
        }
    }
    for (const auto& [path, tokens] : sources) {
        for (size_t i = 0; i + 1 < tokens.size(); ++i) {
            const auto variant = variants.find(tokens[i].words);
            if (tokens[i].kind != SourceToken::Kind::word || variant == variants.end()) continue;
            list.add(message_of_call(tokens, i + (tokens[i + 1].is("(") ? 2 : 1), variant->second), path);
        }
    }
}

/// Whether a text is for reading, and no name, path or usage of a command.
bool is_prose(const TextPattern& pattern) {
    std::string words;
    for (const std::string& literal : pattern.literals) words += literal;
    const auto is_lower = [](char sign) { return sign >= 'a' && sign <= 'z'; };
    if (std::ranges::adjacent_find(
            words, [&](char a, char b) { return std::isalpha(static_cast<u8>(a)) != 0 && is_lower(b); }) ==
            words.end() ||
        words.starts_with('<') || words.starts_with('[') || words.find('|') != std::string::npos) {
        return false;
    }
    return words.find(' ') != std::string::npos || (words[0] >= 'A' && words[0] <= 'Z' && is_lower(words[1]));
}

/// Finds the messages in the game's C++, by the rules of `extraction_rules_file`.
class GameMessageFinder {
public:
    GameMessageFinder(Members& rules, MessageList& list)
        : list_(list),
          shown_(rules.strings("shown")),
          told_(rules.strings("told")),
          hidden_(rules.strings("hidden")),
          never_(rules.strings("never")),
          composed_(rules.object("composed")) {
        for (const Json& each : rules.array("more")) add_listed(each, extraction_rules_file);
        for (const std::string& each : rules.strings("announcements")) {
            list_.add({std::string(announcement_context), each}, extraction_rules_file);
        }
    }

    void scan(const std::string& path, std::string_view source) {
        const std::vector<SourceToken> tokens = tokens_of(source, SourceLanguage::cpp);
        // The functions that are being called, and which argument each is at.
        std::vector<std::pair<std::string, int>> calls{{"", 0}};
        for (size_t i = 0; i < tokens.size(); ++i) {
            const SourceToken& token = tokens[i];
            if (token.is("(") && i > 0) {
                const bool is_log = i > 3 && tokens[i - 4].is("log") && tokens[i - 2].is(":");
                calls.emplace_back(is_log ? "log" : tokens[i - 1].words, 0);
                const std::string& name = calls.back().first;
                if (name == "tr_in" || name == "tr_plural") {
                    list_.add(message_of_call(tokens, i + 1, name.substr(2)), path);
                }
            }
            if (token.is(")") && calls.size() > 1) calls.pop_back();
            if (token.is(",")) ++calls.back().second;
            if (token.kind != SourceToken::Kind::string || std::ranges::any_of(calls, is_unread, &Call::first)) {
                continue;
            }
            const auto& [callee, argument] = calls.back();
            if (callee == "tr" && argument == 0) {
                list_.add({.singular = token.words}, path);
            } else if (((callee != "tr_in" && callee != "tr_plural") || argument > 1) && !begins_any(path, hidden_)) {
                add_literal(token.words, path);
            }
        }
    }

private:
    using Call = std::pair<std::string, int>;

    static bool is_unread(const std::string& callee) {
        return callee == "log" || callee == "static_assert" || callee == "UNMOOR_ZONE" || callee == "UNMOOR_ASSERT";
    }

    static bool begins_any(std::string_view words, const std::vector<std::string>& starts) {
        return std::ranges::any_of(starts, [&](const std::string& start) { return words.starts_with(start); });
    }

    void add_sentence(const std::string& singular, const std::string& plural, std::string_view place) {
        const bool is_pattern = !TextPattern(singular).placeholders.empty();
        list_.add({std::string(is_pattern ? sentence_context : ""), singular, plural}, place);
    }

    /// A text, or a list of a singular and a plural.
    void add_listed(const Json& written, std::string_view place) {
        if (const auto* words = written.as<std::string>()) return add_sentence(*words, "", place);
        const auto* forms = written.as<Json::Array>();
        const auto* singular = forms && forms->size() == 2 ? forms->front().as<std::string>() : nullptr;
        const auto* plural = singular ? forms->back().as<std::string>() : nullptr;
        if (plural) return add_sentence(*singular, *plural, place);
        list_.faults.push_back(text("{}: {} is no sentence", extraction_rules_file, written.dump()));
    }

    void add_literal(const std::string& literal, const std::string& path) {
        const bool is_told = begins_any(path, told_);
        if ((!is_told && !begins_any(path, shown_)) || begins_any(literal, never_)) return;
        if (const auto listed = composed_.find(literal); listed != composed_.end()) {
            const auto* sentences = listed->second.as<Json::Array>();
            for (const Json& each : sentences ? *sentences : Json::Array{listed->second}) add_listed(each, path);
            return;
        }
        for (const std::string_view line : split(literal, '\n')) {
            const TextPattern pattern(line);
            if (!is_prose(pattern)) continue;
            size_t own_bytes = 0;
            for (const std::string& each : pattern.literals) own_bytes += each.size();
            const bool is_piece = line.ends_with(' ') || line.find_first_of(" ,.;:") == 0;
            const bool is_loose =
                own_bytes < least_pattern_bytes &&
                std::ranges::any_of(pattern.placeholders, [](const auto& each) { return each.spec.empty(); });
            if (is_told && (is_piece || is_loose)) {
                list_.faults.push_back(text("{}: {} is {}; list its sentences in {}", path, Json(literal).dump(),
                                            is_piece ? "part of a sentence" : "too loose a pattern",
                                            extraction_rules_file));
            } else if (is_told || (!is_piece && pattern.placeholders.empty())) {
                add_sentence(std::string(line), "", path);
            }
        }
    }

    MessageList& list_;
    std::vector<std::string> shown_;
    std::vector<std::string> told_;
    std::vector<std::string> hidden_;
    std::vector<std::string> never_;
    const Json::Object& composed_;
};

Result<> scan_sources(const fs::path& root, const fs::path& folder, GameMessageFinder& finder) {
    for (const fs::path& entry : entries_of(folder)) {
        if (std::error_code error; fs::is_directory(entry, error)) {
            UNMOOR_TRY(scan_sources(root, entry, finder));
        } else if (entry.extension() == ".cpp" || entry.extension() == ".hpp") {
            UNMOOR_LET(source, read_text_file(entry));
            finder.scan(entry.lexically_relative(root).generic_string(), source);
        }
    }
    return {};
}

}  // namespace

void MessageList::add(MessageId id, std::string_view place) {
    if (id.singular.empty() || id.singular == "{}" || !listed.emplace(id.context, id.singular).second) return;
    entries.push_back({std::move(id), std::string(place)});
}

Result<MessageList> list_mod_messages(const fs::path& folder) {
    UNMOOR_LET(mod, read_mod_folder(folder));
    UNMOOR_LET(files, read_mod_files(mod));
    UNMOOR_LET(base, load_base_content());
    const LoadedMods loaded = load_mods(with_game_mod({(folder / "").string()}), base);
    if (!loaded.faults.empty()) return Error{loaded.faults[0]};
    const LoadedMods game = load_mods(mod.name == game_mod_name ? std::vector<std::string>() : with_game_mod({}), base);
    MessageList list;
    list_lua_messages(files.lua, list);
    list_titles(*loaded.content, [&](std::string_view name) { return name.starts_with(mod.name + ":"); }, list);
    // Of the base game's things, only the words that the mod has changed are its own.
    MessageList usual;
    const auto is_base = [](std::string_view name) { return name.find(':') == std::string_view::npos; };
    list_titles(*game.content, is_base, usual);
    for (const ModCommand* command : game.mods->commands()) usual.add({.singular = command->help}, "");
    list.listed.merge(usual.listed);
    list_titles(*loaded.content, is_base, list);
    for (const ModCommand* command : loaded.mods->commands()) {
        if (!has_marks(command->help)) list.add({.singular = command->help}, "The help of /" + command->name);
    }
    return list;
}

Result<MessageList> list_game_messages(const fs::path& folder) {
    const fs::path file = folder / extraction_rules_file;
    UNMOOR_LET(written, read_text_file(file));
    const Result<Json> json = Json::parse(written);
    if (!json) return fail("{}: {}", file.string(), json.error().message);
    MessageList list;
    Members rules(*json);
    GameMessageFinder finder(rules, list);
    if (const Result<> read = rules.finish(); !read) return fail("{}: {}", file.string(), read.error().message);
    list.add({.singular = std::string(model_made_message)}, "The name of a language that a model has translated");
    UNMOOR_TRY(scan_sources(folder, folder / "src", finder));
    UNMOOR_LET(content, load_base_content());
    list_titles(*content, [](std::string_view /*name*/) { return true; }, list);
    return list;
}

}  // namespace unmoor
