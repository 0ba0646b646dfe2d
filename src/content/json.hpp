#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/result.hpp"

namespace unmoor {

/// A JSON value for the loaders of data files. It keeps the parser's large header out of their way.
class Json {
public:
    using Array = std::vector<Json>;
    using Object = std::map<std::string, Json, std::less<>>;
    static constexpr int max_depth = 64;

    Json() = default;
    Json(bool value) : value_(value) {}
    Json(double value) : value_(value) {}
    Json(std::string value) : value_(std::move(value)) {}
    Json(const char* value) : value_(std::string(value)) {}
    Json(Array value) : value_(std::move(value)) {}
    Json(Object value) : value_(std::move(value)) {}

    /// Comments are allowed.
    static Result<Json> parse(std::string_view source);
    /// Text that is not UTF-8 is written with replacement characters.
    std::string dump() const;

    bool is_null() const { return value_.index() == 0; }
    /// The value, if it has that type: `bool`, `double`, `std::string`, `Array` or `Object`.
    template <class T>
    const T* as() const {
        return std::get_if<T>(&value_);
    }

private:
    std::variant<std::monostate, bool, double, std::string, Array, Object> value_;
};

/// Reads the members of one JSON object. It remembers the first fault and gives defaults from then on,
/// so a caller reads all that it wants and asks `finish` once.
class Members {
public:
    explicit Members(const Json& object);
    explicit Members(const Json&& object) = delete;

    /// Null if absent.
    const Json* any(std::string_view key);
    std::string string(std::string_view key, std::optional<std::string> fallback = std::nullopt);
    bool flag(std::string_view key, bool fallback = false);
    double number(std::string_view key, double fallback, double low, double high);
    int integer(std::string_view key, int fallback, int low, int high);
    /// The position of the value in `choices`; 0 if absent.
    int choice(std::string_view key, std::initializer_list<std::string_view> choices);
    /// These three are empty if absent.
    const Json::Array& array(std::string_view key);
    const Json::Object& object(std::string_view key);
    std::vector<std::string> strings(std::string_view key);

    void reject(std::string_view key, std::string_view why);
    /// Records the fault, if any, of the nested object under `key`.
    void adopt(std::string_view key, const Result<>& inner);
    /// The first fault.
    Result<> fault() const { return fault_ ? Result<>(*fault_) : Result<>(); }
    /// Returns the first fault, or else an error for the first member that nobody asked for.
    Result<> finish() const;

private:
    template <class T>
    const T* typed(std::string_view key, std::string_view expected);

    const Json::Object* members_;
    std::vector<std::string_view> asked_;
    std::optional<Error> fault_;
};

}  // namespace unmoor
