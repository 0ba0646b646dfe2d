#include "content/bbmodel_values.hpp"

#include <algorithm>

#include "base/decimal.hpp"

namespace unmoor::bbmodel {

const Json& member(const Json& object, std::string_view key) {
    static const Json absent;
    const Json::Object& members = members_of(object);
    const auto found = members.find(key);
    return found == members.end() ? absent : found->second;
}

const Json::Array& items_of(const Json& list) {
    static const Json::Array none;
    return list.as<Json::Array>() ? *list.as<Json::Array>() : none;
}

const Json::Object& members_of(const Json& object) {
    static const Json::Object none;
    return object.as<Json::Object>() ? *object.as<Json::Object>() : none;
}

std::string_view text_of(const Json& value) {
    return value.as<std::string>() ? std::string_view(*value.as<std::string>()) : std::string_view();
}

bool flag_of(const Json& value, bool fallback) {
    return value.as<bool>() ? *value.as<bool>() : fallback;
}

std::optional<float> number_of(const Json& value) {
    double number = 0.0;
    if (const auto* plain = value.as<double>()) {
        number = *plain;
    } else if (const auto* written = value.as<std::string>()) {
        constexpr std::string_view blanks = " \t\r\n";
        std::string_view digits = *written;
        digits = digits.substr(0, digits.find_last_not_of(blanks) + 1);
        if (digits.empty()) return 0.0F;
        digits.remove_prefix(digits.find_first_not_of(blanks));
        if (digits.starts_with('+')) digits.remove_prefix(1);
        const std::optional<double> read = read_decimal(digits);
        if (!read) return std::nullopt;
        number = *read;
    } else {
        return std::nullopt;
    }
    return static_cast<float>(std::clamp(number, -1e6, 1e6));
}

float number_at(const Json& list, size_t index, float fallback) {
    const Json::Array& items = items_of(list);
    return index < items.size() ? number_of(items[index]).value_or(fallback) : fallback;
}

glm::vec3 vector_of(const Json& list, float fallback) {
    return {number_at(list, 0, fallback), number_at(list, 1, fallback), number_at(list, 2, fallback)};
}

void note_ignored(BoneModel& model, std::string words) {
    constexpr size_t most_notes = 8;
    if (model.ignored.size() < most_notes && std::ranges::count(model.ignored, words) == 0) {
        model.ignored.push_back(std::move(words));
    }
}

}  // namespace unmoor::bbmodel
