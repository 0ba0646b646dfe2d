#include "base/translation.hpp"

#include <cstdlib>
#include <mutex>

#include "base/languages.hpp"
#include "base/log.hpp"
#include "base/translator.hpp"
#include "base/user_files.hpp"

namespace unmoor {
namespace {

/// Screens ask for the same texts in every frame. Gauges make new ones, so what is remembered is dropped at this size.
constexpr size_t max_remembered_bytes = size_t{1} << 20U;
constexpr size_t max_language_code_bytes = 24;

struct LanguageState {
    std::mutex mutex;
    /// The catalogues that count, best first.
    std::vector<std::string> codes{"en"};
    std::vector<ModCatalogue> mod_catalogues;
    Translator translator;
    std::map<std::string, std::string, std::less<>> remembered;
    size_t remembered_bytes = 0;
    /// Empty until it is asked for.
    std::vector<Language> listed;
};

LanguageState& language_state() {
    static LanguageState state;
    return state;
}

std::string language_code_of(const fs::path& catalogue) {
    return replace_all(catalogue.stem().string(), "-", "_");
}

std::vector<fs::path> base_catalogues() {
    std::vector<fs::path> files = entries_of(data_folder() / "locale");
    std::erase_if(files, [](const fs::path& file) { return file.extension() != ".po"; });
    return files;
}

/// The player's languages between colons, by the rule of gettext.
std::string system_languages() {
    const auto variable = [](const char* name) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing changes the environment.
        const char* value = std::getenv(name);
        return std::string(value ? value : "");
    };
    std::string locale;
    for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        if (locale.empty()) locale = variable(name);
    }
    if (locale.empty() || locale == "C" || locale == "POSIX") return "en";
    return variable("LANGUAGE") + ":" + locale;
}

/// "de_AT.UTF-8:fr" as "de_AT", "de" and "fr". Nothing comes after English, in which every message exists.
std::vector<std::string> language_codes_for(std::string_view wanted) {
    std::vector<std::string> codes;
    for (const std::string_view locale : split(wanted, ':')) {
        const std::string whole = replace_all(std::string(locale.substr(0, locale.find('.'))), "-", "_");
        for (const size_t end : {whole.size(), whole.find('@'), whole.find_first_of("_@")}) {
            const std::string code = whole.substr(0, end);
            if (!code.empty() && std::ranges::count(codes, code) == 0) codes.push_back(code);
        }
        if (!codes.empty() && codes.back() == "en") break;
    }
    return codes;
}

/// Returns the faults of the catalogues.
std::vector<std::string> load_language(LanguageState& state) {
    state.translator = {};
    state.remembered.clear();
    std::vector<std::string> faults;
    const auto add = [&](const std::string& mod, const std::string& name, Result<PoFile> file) {
        for (const std::string& fault : file ? file->faults : std::vector{file.error().message}) {
            faults.push_back(text("{}: {}", printable(name), fault));
            log::warning("{}", faults.back());
        }
        if (file) state.translator.add(mod, *std::move(file));
    };
    for (const std::string& code : state.codes) {
        for (const fs::path& path : base_catalogues()) {
            if (language_code_of(path) != code) continue;
            const Result<std::string> source = read_text_file(path);
            add("", path.string(), source ? PoFile::parse(*source) : source.error());
        }
        for (const auto& [name, data] : state.mod_catalogues) {
            if (language_code_of(name) == code) add(name.substr(0, name.find('/')), name, PoFile::parse(data));
        }
    }
    return faults;
}

void list_language(std::vector<Language>& list, const fs::path& file, std::string_view source) {
    const std::string code = language_code_of(file);
    if (!is_language_code(code) || std::ranges::count(list, code, &Language::code) > 0) return;
    const Result<PoFile> catalogue = PoFile::parse(source);
    if (!catalogue) return;
    std::string name = printable(catalogue->field("X-Language-Name").substr(0, 64));
    if (name.empty()) name = code;
    if (catalogue->field("X-Model-Made") == "yes") {
        const PoFile::Entry* own = catalogue->find("", model_made_message);
        name = TextPattern(own ? std::string_view(own->forms[0]) : model_made_message).filled({&name, 1});
    }
    list.push_back({code, name});
}

}  // namespace

std::vector<Language> languages() {
    const std::string system = tr("System language");
    LanguageState& state = language_state();
    const std::scoped_lock lock(state.mutex);
    if (state.listed.empty()) {
        state.listed = {{"", ""}, {"en", "English"}};
        for (const fs::path& path : base_catalogues()) {
            if (const Result<std::string> source = read_text_file(path)) list_language(state.listed, path, *source);
        }
        for (const auto& [name, data] : state.mod_catalogues) list_language(state.listed, name, data);
    }
    state.listed[0].name = system;
    return state.listed;
}

std::string language_name(std::string_view code) {
    const std::vector<Language> all = languages();
    const auto found = std::ranges::find(all, code, &Language::code);
    return found == all.end() ? std::string(code) : found->name;
}

std::string next_language(std::string_view code) {
    const std::vector<Language> all = languages();
    const auto found = std::ranges::find(all, code, &Language::code);
    return all.end() - found < 2 ? all[0].code : found[1].code;
}

bool is_language_code(std::string_view code) {
    return code.size() <= max_language_code_bytes && std::ranges::all_of(code, [](char letter) {
               return std::isalnum(static_cast<u8>(letter)) != 0 || letter == '_' || letter == '-' || letter == '@';
           });
}

void set_language(std::string_view code) {
    LanguageState& state = language_state();
    const std::scoped_lock lock(state.mutex);
    state.codes = language_codes_for(code.empty() ? system_languages() : std::string(code));
    load_language(state);
}

std::vector<std::string> set_mod_catalogues(std::vector<ModCatalogue> catalogues) {
    LanguageState& state = language_state();
    const std::scoped_lock lock(state.mutex);
    if (catalogues.empty() && state.mod_catalogues.empty()) return {};
    state.mod_catalogues = std::move(catalogues);
    state.listed.clear();
    return load_language(state);
}

std::string tr(std::string_view message) {
    LanguageState& state = language_state();
    const std::scoped_lock lock(state.mutex);
    if (state.translator.empty() && !has_marks(message)) return std::string(message);
    if (const auto known = state.remembered.find(message); known != state.remembered.end()) return known->second;
    std::string translated = state.translator.translate(message);
    if (state.remembered_bytes > max_remembered_bytes) {
        state.remembered.clear();
        state.remembered_bytes = 0;
    }
    state.remembered_bytes += message.size() + translated.size();
    state.remembered.emplace(message, translated);
    return translated;
}

std::string tr_in(std::string_view context, std::string_view message) {
    LanguageState& state = language_state();
    const std::scoped_lock lock(state.mutex);
    const std::string* known = state.translator.find(context, message);
    return known ? *known : std::string(message);
}

std::string tr_chat(std::string_view line) {
    const bool is_said = line.starts_with('<');
    if ((is_said && !has_marks(line)) || line.starts_with("[Server] ")) return std::string(line);
    LanguageState& state = language_state();
    const std::scoped_lock lock(state.mutex);
    if (!is_said) return state.translator.translate(line, true);
    // Only a mod can have put a marked message there, since the server takes them out of what players type.
    return resolve_marks(line, [&](const MarkedMessage& message, bool /*is_outermost*/) {
        return state.translator.translate(marked(message));
    });
}

std::string translated_pattern(std::string_view singular, std::string_view plural, u64 count) {
    LanguageState& state = language_state();
    const std::scoped_lock lock(state.mutex);
    const std::string* known = state.translator.find("", singular, count);
    std::optional<std::string> pattern = known ? as_format_pattern(*known, singular, plural) : std::nullopt;
    return pattern ? *std::move(pattern) : std::string(count == 1 ? singular : plural);
}

}  // namespace unmoor
