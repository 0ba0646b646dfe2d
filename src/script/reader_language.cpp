#include "script/reader_language.hpp"

#include "client/mod_catalogues.hpp"

namespace unmoor::lua {

std::string language_named_by(const Value& code) {
    if (code.string().empty() || !is_language_code(code.string())) code.reject(R"(a code such as "de" or "pt_BR")");
    return code.string();
}

ReaderLanguage::ReaderLanguage(const Client& client, const std::string& code) : is_set_(!code.empty()) {
    if (!is_set_) return;
    set_mod_catalogues(catalogues_of(client.replica()->content()));
    set_language(code);
}

ReaderLanguage::~ReaderLanguage() {
    if (is_set_) set_language("en");
}

}  // namespace unmoor::lua
