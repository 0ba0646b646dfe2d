#include "base/plural_rule.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace unmoor {
namespace {

/// The longest rule of a real language has about 250. It also bounds the depth of the parser.
constexpr size_t max_plural_rule_bytes = 600;
/// Arabic has six.
constexpr u64 max_plural_forms = 12;

/// With how tightly each binds. One that begins another comes after it.
constexpr std::array<std::pair<std::string_view, int>, 13> plural_operators{{{"||", 1},
                                                                             {"&&", 2},
                                                                             {"==", 3},
                                                                             {"!=", 3},
                                                                             {"<=", 4},
                                                                             {">=", 4},
                                                                             {"<", 4},
                                                                             {">", 4},
                                                                             {"+", 5},
                                                                             {"-", 5},
                                                                             {"*", 6},
                                                                             {"/", 6},
                                                                             {"%", 6}}};

u64 plural_operation(std::string_view sign, u64 a, u64 b) {
    if (sign == "+") return a + b;
    if (sign == "-") return a - b;
    if (sign == "*") return a * b;
    if (sign == "/") return b == 0 ? 0 : a / b;
    if (sign == "%") return b == 0 ? 0 : a % b;
    if (sign == "||") return a != 0 || b != 0 ? 1 : 0;
    if (sign == "&&") return a != 0 && b != 0 ? 1 : 0;
    if (sign == "!=") return a != b ? 1 : 0;
    const bool holds = (a == b && sign.ends_with('=')) || (a < b && sign[0] == '<') || (a > b && sign[0] == '>');
    return holds ? 1 : 0;
}

}  // namespace

/// Each function returns whether it has found what it is named for.
struct PluralRule::Parser {
    std::string_view rest;
    std::vector<Step> steps;

    bool take(std::string_view word) {
        rest = trimmed(rest);
        if (!rest.starts_with(word)) return false;
        rest.remove_prefix(word.size());
        return true;
    }

    bool number(u64& value) {
        rest = trimmed(rest);
        const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
        rest.remove_prefix(static_cast<size_t>(end - rest.data()));
        return error == std::errc();
    }

    bool operand() {
        if (take("(")) return expression() && take(")");
        if (take("!")) {
            if (!operand()) return false;
            steps.insert(steps.end(), {{"", 0}, {"=="}});
            return true;
        }
        steps.push_back({take("n") ? "n" : ""});
        return !steps.back().sign.empty() || number(steps.back().number);
    }

    bool operations(int loosest) {
        if (!operand()) return false;
        for (;;) {
            rest = trimmed(rest);
            const auto next =
                std::ranges::find_if(plural_operators, [&](const auto& each) { return rest.starts_with(each.first); });
            if (next == plural_operators.end() || next->second < loosest) return true;
            if (!take(next->first) || !operations(next->second + 1)) return false;
            steps.push_back({next->first});
        }
    }

    bool expression() {
        if (!operations(1)) return false;
        if (!take("?")) return true;
        if (!expression() || !take(":") || !expression()) return false;
        steps.push_back({"?"});
        return true;
    }
};

Result<PluralRule> PluralRule::parse(std::string_view plural_forms) {
    if (plural_forms.size() > max_plural_rule_bytes) {
        return fail("Plural-Forms may have at most {} bytes", max_plural_rule_bytes);
    }
    Parser parser{plural_forms};
    u64 forms = 0;
    const bool is_read = parser.take("nplurals") && parser.take("=") && parser.number(forms) && parser.take(";") &&
                         parser.take("plural") && parser.take("=") && parser.expression();
    if (!is_read || (!parser.take(";") && !parser.rest.empty()) || forms == 0 || forms > max_plural_forms) {
        return fail(R"(Plural-Forms must be like "nplurals=2; plural=(n != 1);", with 1 to {} forms)",
                    max_plural_forms);
    }
    PluralRule rule;
    rule.forms_ = forms;
    rule.steps_ = std::move(parser.steps);
    return rule;
}

size_t PluralRule::form_for(u64 count) const {
    std::vector<u64> stack;
    const auto pop = [&] {
        const u64 top = stack.back();
        stack.pop_back();
        return top;
    };
    for (const Step& step : steps_) {
        if (step.sign.empty() || step.sign == "n") {
            stack.push_back(step.sign.empty() ? step.number : count);
            continue;
        }
        const u64 second = pop();
        const u64 first = pop();
        stack.push_back(step.sign != "?" ? plural_operation(step.sign, first, second) : pop() != 0 ? first : second);
    }
    return stack.back() < forms_ ? stack.back() : 0;
}

}  // namespace unmoor
