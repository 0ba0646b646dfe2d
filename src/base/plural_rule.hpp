#pragma once

#include "base/result.hpp"
#include "base/types.hpp"

namespace unmoor {

/// Which form of a message goes with a count, as the `Plural-Forms` of a gettext file say. By default it is the rule of
/// English.
class PluralRule {
public:
    /// As in "nplurals=2; plural=(n != 1);".
    static Result<PluralRule> parse(std::string_view plural_forms);

    size_t forms() const { return forms_; }
    /// Always less than `forms`. A division by zero gives 0.
    size_t form_for(u64 count) const;

private:
    struct Parser;
    /// One step of the expression, in postfix order.
    struct Step {
        /// An operator of C, "?" for its choice, "n" for the count, or empty for `number`.
        std::string_view sign;
        u64 number = 0;
    };

    size_t forms_ = 2;
    std::vector<Step> steps_{{"n"}, {"", 1}, {"!="}};
};

}  // namespace unmoor
