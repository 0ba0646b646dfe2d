#include <algorithm>
#include <cmath>

#include "content/json.hpp"

namespace unmoor {
namespace {

template <class T>
const T& or_empty(const T* value) {
    static const T empty;
    return value ? *value : empty;
}

}  // namespace

Members::Members(const Json& object) : members_(&or_empty(object.as<Json::Object>())) {
    if (!object.as<Json::Object>()) fault_ = fail("expected an object, as in {{\"key\": value}}");
}

const Json* Members::any(std::string_view key) {
    const auto found = members_->find(key);
    if (found == members_->end()) return nullptr;
    if (std::ranges::find(asked_, key) == asked_.end()) asked_.emplace_back(found->first);
    return &found->second;
}

template <class T>
const T* Members::typed(std::string_view key, std::string_view expected) {
    const Json* value = any(key);
    if (value && !value->as<T>()) reject(key, text("must be {}", expected));
    return value ? value->as<T>() : nullptr;
}

std::string Members::string(std::string_view key, std::optional<std::string> fallback) {
    if (const auto* value = typed<std::string>(key, "text")) return *value;
    if (!fallback) reject(key, "is missing");
    return std::move(fallback).value_or("");
}

bool Members::flag(std::string_view key, bool fallback) {
    const auto* value = typed<bool>(key, "true or false");
    return value ? *value : fallback;
}

double Members::number(std::string_view key, double fallback, double low, double high) {
    const auto* value = typed<double>(key, "a number");
    if (!value) return fallback;
    if (*value >= low && *value <= high) return *value;
    reject(key, text("must be from {} to {}", low, high));
    return fallback;
}

int Members::integer(std::string_view key, int fallback, int low, int high) {
    const double value = number(key, fallback, low, high);
    if (value != std::trunc(value)) reject(key, "must be a whole number");
    return static_cast<int>(value);
}

int Members::choice(std::string_view key, std::initializer_list<std::string_view> choices) {
    const std::string value = string(key, std::string(*choices.begin()));
    const auto* found = std::ranges::find(choices, value);
    if (found != choices.end()) return static_cast<int>(found - choices.begin());
    std::string list;
    for (const std::string_view each : choices) list += text("{}{}", list.empty() ? "" : ", ", each);
    reject(key, "must be one of " + list);
    return 0;
}

const Json::Array& Members::array(std::string_view key) {
    return or_empty(typed<Json::Array>(key, "a list"));
}

const Json::Object& Members::object(std::string_view key) {
    return or_empty(typed<Json::Object>(key, "an object"));
}

std::vector<std::string> Members::strings(std::string_view key) {
    std::vector<std::string> values;
    for (const Json& item : array(key)) {
        if (!item.as<std::string>()) reject(key, "must be a list of texts");
        values.push_back(or_empty(item.as<std::string>()));
    }
    return values;
}

void Members::reject(std::string_view key, std::string_view why) {
    if (!fault_) fault_ = fail("\"{}\" {}", key, why);
}

void Members::adopt(std::string_view key, const Result<>& inner) {
    if (!inner && !fault_) fault_ = fail("in \"{}\": {}", key, inner.error().message);
}

Result<> Members::finish() const {
    if (fault_) return *fault_;
    for (const auto& [key, value] : *members_) {
        if (std::ranges::find(asked_, key) == asked_.end()) return fail("\"{}\" is not a known key", key);
    }
    return {};
}

}  // namespace unmoor
