#pragma once

#include "client/client.hpp"
#include "script/binding.hpp"

namespace unmoor::lua {

/// Throws unless it is a code such as "de" or "pt_BR".
std::string language_named_by(const Value& code);

/// While it lives, `tr` gives what a scripted player would read, by the catalogues that their client has been sent. An
/// empty code leaves the language as it is.
class ReaderLanguage {
public:
    ReaderLanguage(const Client& client, const std::string& code);
    ~ReaderLanguage();
    ReaderLanguage(const ReaderLanguage&) = delete;
    ReaderLanguage& operator=(const ReaderLanguage&) = delete;

private:
    bool is_set_;
};

}  // namespace unmoor::lua
