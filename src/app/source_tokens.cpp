#include "app/source_tokens.hpp"

#include <charconv>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace unmoor {
namespace {

class SourceLexer {
public:
    SourceLexer(std::string_view source, SourceLanguage language)
        : rest_(source), is_lua_(language == SourceLanguage::lua) {}

    std::vector<SourceToken> run() {
        while (!rest_.empty()) {
            if (take(is_lua_ ? "--" : "//") || (!is_lua_ && take("#include"))) {
                if (!is_lua_ || !take_long_string()) take_until("\n");
            } else if (!is_lua_ && take("/*")) {
                take_until("*/");
            } else if (std::optional<std::string> raw = is_lua_ ? take_long_string() : take_raw_string()) {
                add_string(*raw);
            } else if (rest_[0] == '"' || rest_[0] == '\'') {
                const bool is_string = is_lua_ || rest_[0] == '"';
                const std::string quoted = take_quoted();
                is_string ? add_string(quoted) : tokens_.push_back({SourceToken::Kind::sign, "'"});
            } else {
                take_code();
            }
        }
        return std::move(tokens_);
    }

private:
    bool take(std::string_view start) {
        if (!rest_.starts_with(start)) return false;
        rest_.remove_prefix(start.size());
        return true;
    }

    /// Takes `end` too, and returns what came before it.
    std::string take_until(std::string_view end) {
        std::string before(rest_.substr(0, rest_.find(end)));
        rest_.remove_prefix(before.size());
        take(end);
        return before;
    }

    std::optional<std::string> take_long_string() {
        const size_t second = rest_.starts_with('[') ? rest_.find_first_not_of('=', 1) : std::string_view::npos;
        if (second == std::string_view::npos || rest_[second] != '[') return std::nullopt;
        rest_.remove_prefix(second + 1);
        take("\r");
        take("\n");
        return replace_all(take_until(text("]{}]", std::string(second - 1, '='))), "\r\n", "\n");
    }

    std::optional<std::string> take_raw_string() {
        if (!take("R\"")) return std::nullopt;
        return take_until(text("){}\"", take_until("(")));
    }

    u32 take_number(size_t max_digits, int base) {
        u32 number = 0;
        const std::string_view digits = rest_.substr(0, max_digits);
        const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), number, base).ptr;
        rest_.remove_prefix(static_cast<size_t>(end - digits.data()));
        return number;
    }

    std::string take_escape() {
        constexpr std::string_view letters = "ntrabfv";
        if (take("x")) return {static_cast<char>(take_number(2, 16))};
        if (take("u")) {
            const bool has_braces = take("{");
            const auto code = static_cast<char32_t>(take_number(has_braces ? 8 : 4, 16));
            if (has_braces) take("}");
            return encode_utf8({&code, 1});
        }
        if (take("z")) {
            rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\r\n")));
            return {};
        }
        take("\r");
        if (rest_.empty()) return {};
        const char sign = rest_[0];
        if (sign >= '0' && sign <= '9' && is_lua_) return {static_cast<char>(take_number(3, 10))};
        rest_.remove_prefix(1);
        const size_t letter = letters.find(sign);
        return {letter == std::string_view::npos ? sign : std::string_view("\n\t\r\a\b\f\v")[letter]};
    }

    std::string take_quoted() {
        const std::string_view quote = rest_.substr(0, 1);
        rest_.remove_prefix(1);
        std::string value;
        while (!rest_.empty() && !take(quote)) {
            value += take("\\") ? take_escape() : std::string(take_character(rest_).bytes);
        }
        return value;
    }

    void take_code() {
        const auto is_digit = [](char sign) { return sign >= '0' && sign <= '9'; };
        // C++ has apostrophes in numbers.
        const bool is_number = !is_lua_ && is_digit(rest_[0]);
        size_t size = 0;
        while (size < rest_.size() && (std::isalnum(static_cast<u8>(rest_[size])) != 0 || rest_[size] == '_' ||
                                       (is_number && rest_[size] == '\''))) {
            ++size;
        }
        const std::string_view code = rest_.substr(0, size > 0 ? size : rest_.starts_with("..") ? 2 : 1);
        rest_.remove_prefix(code.size());
        if (trimmed(code).empty()) return;
        tokens_.push_back({size > 0 ? SourceToken::Kind::word : SourceToken::Kind::sign, std::string(code)});
    }

    void add_string(const std::string& value) {
        const size_t joint = is_lua_ ? 1 : 0;
        if (tokens_.size() <= joint || (is_lua_ && !tokens_.back().is("..")) ||
            tokens_[tokens_.size() - 1 - joint].kind != SourceToken::Kind::string) {
            return tokens_.push_back({SourceToken::Kind::string, value});
        }
        // In `translate"a" .. "b"` the call takes only the first.
        if (is_lua_ && tokens_.size() > 2 && tokens_[tokens_.size() - 3].kind == SourceToken::Kind::word) {
            return tokens_.push_back({SourceToken::Kind::string, value});
        }
        tokens_.resize(tokens_.size() - joint);
        tokens_.back().words += value;
    }

    std::string_view rest_;
    bool is_lua_;
    std::vector<SourceToken> tokens_;
};

}  // namespace

std::vector<SourceToken> tokens_of(std::string_view source, SourceLanguage language) {
    return SourceLexer(source, language).run();
}

}  // namespace unmoor
