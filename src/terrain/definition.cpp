#include "terrain/definition.hpp"

namespace unmoor {

StateId Definition::block(std::string_view key, std::optional<StateId> fallback) {
    return fallback && !any(key) ? *fallback : block_from(key, string(key));
}

StateId Definition::ground(std::string_view key, std::optional<StateId> fallback) {
    return fallback && !any(key) ? *fallback : ground_from(key, string(key));
}

StateId Definition::block_from(std::string_view key, std::string_view description) {
    const Result<CellValue> value = content_.parse(description);
    if (!value) reject(key, text("is wrong: {}", value.error().message));
    if (value && value->state == StateId::air) reject(key, "cannot be air");
    return value ? value->state : StateId::air;
}

StateId Definition::ground_from(std::string_view key, std::string_view description) {
    const StateId state = block_from(key, description);
    if (content_.optics(state).opacity == 0 || !content_[state].collides()) {
        reject(key, text("must be a solid block that dims light, which {} is not", description));
    }
    return state;
}

Fluid Definition::fluid(std::string_view key) {
    if (!any(key)) return {};
    const std::string name = string(key);
    if (!content_.find_fluid(name)) reject(key, text("is wrong: there is no fluid \"{}\"", name));
    return content_.full_fluid(name);
}

Range Definition::range(std::string_view key, Range fallback, Range limits) {
    const Json* value = any(key);
    if (!value) return fallback;
    const auto* pair = value->as<Json::Array>();
    const bool paired = pair && pair->size() == 2;
    const auto* low = (paired ? pair->front() : *value).as<double>();
    const auto* high = (paired ? pair->back() : *value).as<double>();
    if (low && high && limits.low <= *low && *low <= *high && *high <= limits.high && *low == std::trunc(*low) &&
        *high == std::trunc(*high)) {
        return {static_cast<int>(*low), static_cast<int>(*high)};
    }
    reject(key, text("must be a whole number or [low, high], from {} to {}", limits.low, limits.high));
    return fallback;
}

}  // namespace unmoor
