#include "sandbox/pattern_cost.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace unmoor::lua {
namespace {

constexpr size_t no_match = std::string_view::npos;

bool is_of_class(unsigned char letter, unsigned char name) {
    constexpr std::string_view names = "acdglpsuwx";
    const std::array<int (*)(int), names.size()> tests{isalpha, iscntrl, isdigit, isgraph, islower,
                                                       ispunct, isspace, isupper, isalnum, isxdigit};
    const size_t known = names.find(static_cast<char>(tolower(name)));
    if (known == no_match) return letter == name;
    return (tests[known](letter) != 0) == (islower(name) != 0);
}

/// `item` is one character, an escape or a set.
bool is_of_item(unsigned char letter, std::string_view item) {
    const auto at = [&](size_t index) { return static_cast<unsigned char>(item[index]); };
    if (item.size() == 1) return item == "." || at(0) == letter;
    if (item[0] == '%') return is_of_class(letter, at(1));
    const bool negated = item[1] == '^';
    for (size_t i = negated ? 2 : 1; i + 1 < item.size(); ++i) {
        const bool is_escape = item[i] == '%';
        const bool is_range = !is_escape && item[i + 1] == '-' && i + 3 < item.size();
        if (is_escape  ? is_of_class(letter, at(i + 1))
            : is_range ? at(i) <= letter && letter <= at(i + 2)
                       : at(i) == letter) {
            return !negated;
        }
        i += is_escape ? 1 : is_range ? 2 : 0;
    }
    return negated;
}

/// The item that a pattern begins with; empty if it is malformed.
std::string_view first_item(std::string_view pattern) {
    if (pattern[0] == '%') return pattern.size() < 2 ? "" : pattern.substr(0, 2);
    if (pattern[0] != '[') return pattern.substr(0, 1);
    size_t end = pattern.starts_with("[^") ? 2 : 1;
    // The first character of a set is itself, even if it is a bracket.
    while (end < pattern.size()) {
        end += pattern[end] == '%' ? 2 : 1;
        if (end < pattern.size() && pattern[end] == ']') return pattern.substr(0, end + 1);
    }
    return {};
}

class Trial {
public:
    Trial(std::string_view subject, i64 most) : subject_(subject), most_(most) {}

    i64 steps = 0;
    bool is_over() const { return malformed_ || steps > most_; }

    /// Where a match that begins at `at` ends.
    size_t match(size_t at, std::string_view rest, size_t captures = 0, int depth = 0) {
        malformed_ |= depth > max_depth;
        while (at != no_match && !rest.empty() && !is_over()) {
            ++steps;
            if (rest[0] == '(' || rest[0] == ')') return capture(at, rest, captures, depth + 1);
            if (rest == "$") return at == subject_.size() ? at : no_match;
            if (rest.size() > 1 && rest[0] == '%' &&
                (rest[1] == 'b' || rest[1] == 'f' || isdigit(static_cast<unsigned char>(rest[1])) != 0)) {
                at = pass_special(at, rest, captures);
                continue;
            }
            const std::string_view item = first_item(rest);
            malformed_ |= item.empty();
            steps += std::ssize(item) / 4;
            rest.remove_prefix(item.size());
            if (malformed_ || rest.empty() || std::string_view("*+-?").find(rest[0]) == no_match) {
                at = !malformed_ && has(at, item) ? at + 1 : no_match;
                continue;
            }
            const char how = rest[0];
            rest.remove_prefix(1);
            if (has(at, item)) {
                if (how != '?') return repeat(at, item, how, rest, captures, depth + 1);
                if (const size_t end = match(at + 1, rest, captures, depth + 1); end != no_match) return end;
            } else if (how == '+') {
                return no_match;
            }
        }
        return is_over() ? no_match : at;
    }

private:
    /// Lua gives up sooner.
    static constexpr int max_depth = 256;

    struct Span {
        size_t from = 0;
        /// `no_match` while it is open.
        size_t to = 0;
        bool is_position = false;
    };

    bool has(size_t at, std::string_view item) {
        steps += 1 + std::ssize(item) / 4;
        return at < subject_.size() && is_of_item(static_cast<unsigned char>(subject_[at]), item);
    }

    size_t repeat(size_t at, std::string_view item, char how, std::string_view rest, size_t captures, int depth) {
        if (how == '-') {
            for (; !is_over(); ++at) {
                if (const size_t end = match(at, rest, captures, depth); end != no_match) return end;
                if (!has(at, item)) break;
            }
            return no_match;
        }
        size_t longest = at;
        while (!is_over() && has(longest, item)) ++longest;
        for (size_t tries = longest - at + (how == '*' ? 1 : 0); tries > 0 && !is_over(); --tries, --longest) {
            if (const size_t end = match(longest, rest, captures, depth); end != no_match) return end;
        }
        return no_match;
    }

    size_t capture(size_t at, std::string_view rest, size_t captures, int depth) {
        if (rest[0] == '(') {
            malformed_ |= captures == spans_.size();
            if (malformed_) return no_match;
            const bool is_position = rest.starts_with("()");
            spans_[captures] = {at, is_position ? at : no_match, is_position};
            return match(at, rest.substr(is_position ? 2 : 1), captures + 1, depth);
        }
        for (size_t open = captures; open-- > 0;) {
            if (spans_[open].to != no_match) continue;
            spans_[open].to = at;
            const size_t end = match(at, rest.substr(1), captures, depth);
            spans_[open].to = no_match;
            return end;
        }
        malformed_ = true;
        return no_match;
    }

    /// Takes "%bxy", "%f[set]" or "%1" off the pattern.
    size_t pass_special(size_t at, std::string_view& rest, size_t captures) {
        const char kind = rest[1];
        rest.remove_prefix(2);
        const size_t index = kind - '1';
        const std::string_view taken = kind == 'b'                            ? rest.substr(0, 2)
                                       : kind == 'f' && rest.starts_with('[') ? first_item(rest)
                                                                              : "";
        malformed_ |= kind == 'b' || kind == 'f' ? taken.size() < 2 : index >= captures || spans_[index].to == no_match;
        if (malformed_) return no_match;
        rest.remove_prefix(taken.size());
        if (kind == 'f') {
            steps += std::ssize(taken) / 2;
            const auto holds = [&](size_t place) {
                return is_of_item(place < subject_.size() ? static_cast<unsigned char>(subject_[place]) : 0, taken);
            };
            return !holds(at - 1) && holds(at) ? at : no_match;
        }
        if (kind != 'b') {
            const std::string_view same = subject_.substr(spans_[index].from, spans_[index].to - spans_[index].from);
            steps += std::ssize(same) / 16;
            return !spans_[index].is_position && subject_.substr(at).starts_with(same) ? at + same.size() : no_match;
        }
        if (!subject_.substr(at).starts_with(taken[0])) return no_match;
        for (int open = 1; ++at < subject_.size(); ++steps) {
            open += subject_[at] == taken[1] ? -1 : subject_[at] == taken[0] ? 1 : 0;
            if (open == 0) return at + 1;
        }
        return no_match;
    }

    std::string_view subject_;
    i64 most_;
    bool malformed_ = false;
    std::array<Span, 32> spans_{};
};

i64 cost_of_plain(const PatternSearch& search, i64 most) {
    i64 steps = 0;
    for (size_t at = search.start; at + search.pattern.size() <= search.subject.size() && steps / 16 <= most; ++at) {
        const auto same = std::ranges::mismatch(search.pattern, search.subject.substr(at)).in1 - search.pattern.begin();
        steps += 1 + same;
        if (same == std::ssize(search.pattern)) break;
    }
    return steps / 16;
}

}  // namespace

i64 cost_of(const PatternSearch& search, i64 most) {
    if (search.plain) return cost_of_plain(search, most);
    const bool anchored = search.may_anchor && search.pattern.starts_with('^');
    Trial trial(search.subject, most);
    size_t last_end = no_match;
    for (size_t at = search.start; at <= search.subject.size() && !trial.is_over(); ++trial.steps) {
        const size_t end = trial.match(at, search.pattern.substr(anchored ? 1 : 0));
        if (anchored || (end != no_match && !search.repeats)) break;
        at = end != no_match&& end != last_end ? last_end = end : at + 1;
    }
    return trial.steps;
}

}  // namespace unmoor::lua
