#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace unmoor {

/// Why something could not be done, in words for the user.
struct Error {
    std::string message;
};

template <class... Args>
Error fail(std::format_string<const Args&...> pattern, const Args&... args) {
    return {text(pattern, args...)};
}

/// A value, or the error that prevented it.
template <class T = void>
class [[nodiscard]] Result {
public:
    Result(T&& value) : state_(std::move(value)) {}
    Result(const T& value) : state_(value) {}
    Result(Error error) : state_(std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }

    T& operator*() & { return *operator->(); }
    const T& operator*() const& { return *operator->(); }
    T&& operator*() && { return std::move(*operator->()); }

    T* operator->() {
        UNMOOR_ASSERT(state_.index() == 0);
        return std::get_if<0>(&state_);
    }
    const T* operator->() const {
        UNMOOR_ASSERT(state_.index() == 0);
        return std::get_if<0>(&state_);
    }
    const Error& error() const {
        UNMOOR_ASSERT(state_.index() == 1);
        return *std::get_if<1>(&state_);
    }

private:
    std::variant<T, Error> state_;
};

template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_; }
    const Error& error() const {
        UNMOOR_ASSERT(error_);
        return *error_;
    }

private:
    std::optional<Error> error_;
};

}  // namespace unmoor

/// Returns the error of a `Result` to the caller. Its variable is named by the line, so that uses may nest in lambdas.
#define UNMOOR_TRY(expression) UNMOOR_TRY_NUMBERED(__LINE__, expression)
#define UNMOOR_TRY_NUMBERED(number, expression) UNMOOR_TRY_NAMED(number, expression)
#define UNMOOR_TRY_NAMED(number, expression)                                                           \
    do {                                                                                               \
        if (const auto& tried_##number = (expression); !tried_##number) return tried_##number.error(); \
    } while (false)

/// Declares `name` as the value of a `Result`, or returns its error to the caller.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a declarator.
#define UNMOOR_LET(name, expression)                  \
    auto name##_result = (expression);                \
    if (!name##_result) return name##_result.error(); \
    auto& name = *name##_result
// NOLINTEND(bugprone-macro-parentheses)
