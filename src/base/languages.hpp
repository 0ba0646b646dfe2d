#pragma once

#include <string>
#include <string_view>
#include <vector>

// The language that `tr` translates into. Until one is set, it is English.
namespace unmoor {

/// Every catalogue has this message, for its own name in the list.
constexpr std::string_view model_made_message = "{} (model-made)";

struct Language {
    /// As in "de" or "pt_BR". It is empty for the system's language.
    std::string code;
    /// In the language itself. It says so if a model has made the translation.
    std::string name;
};

/// The system's, English, and those that the game or the world's mods have a catalogue for.
std::vector<Language> languages();
/// The name of one of those, or else the code.
std::string language_name(std::string_view code);
/// The code of the one after it, or of the first.
std::string next_language(std::string_view code);
bool is_language_code(std::string_view code);

/// Takes effect at once. "de_AT" also uses the catalogues of "de". What is wrong with a catalogue is logged.
void set_language(std::string_view code);

struct ModCatalogue {
    /// As in "MOD/locale/de.po".
    std::string name;
    std::string data;
};

/// Replaces the catalogues of mods. Returns what is wrong with those in the present language, which is also logged.
std::vector<std::string> set_mod_catalogues(std::vector<ModCatalogue> catalogues);

}  // namespace unmoor
