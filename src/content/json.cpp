#include "content/json.hpp"

#include <nlohmann/json.hpp>

#include "base/types.hpp"

namespace unmoor {
namespace {

Result<Json> convert(const nlohmann::json& source, int depth) {
    if (depth > Json::max_depth) return fail("nested more than {} deep", Json::max_depth);
    if (source.is_boolean()) return Json(source.get<bool>());
    if (source.is_number()) return Json(source.get<double>());
    if (source.is_string()) return Json(source.get<std::string>());
    if (source.is_null()) return Json();

    Json::Array items;
    Json::Object members;
    for (auto each = source.begin(); each != source.end(); ++each) {
        UNMOOR_LET(value, convert(*each, depth + 1));
        if (source.is_array()) {
            items.push_back(std::move(value));
        } else {
            members.emplace(each.key(), std::move(value));
        }
    }
    return source.is_array() ? Json(std::move(items)) : Json(std::move(members));
}

nlohmann::json convert(const Json& source) {
    if (const auto* flag = source.as<bool>()) return *flag;
    if (const auto* string = source.as<std::string>()) return *string;
    if (const auto* number = source.as<double>()) {
        if (*number == std::trunc(*number) && std::abs(*number) < 0x1p53) return static_cast<i64>(*number);
        return *number;
    }
    nlohmann::json result;
    if (const auto* items = source.as<Json::Array>()) {
        result = nlohmann::json::array();
        for (const Json& item : *items) result.push_back(convert(item));
    } else if (const auto* members = source.as<Json::Object>()) {
        result = nlohmann::json::object();
        for (const auto& [key, value] : *members) result[key] = convert(value);
    }
    return result;
}

}  // namespace

Result<Json> Json::parse(std::string_view source) {
    try {
        return convert(nlohmann::json::parse(source, nullptr, true, true), 0);
    } catch (const nlohmann::json::exception& error) {
        const std::string_view message = error.what();
        return fail("not JSON: {}", message.substr(message.find("] ") + 2));
    }
}

std::string Json::dump() const {
    return convert(*this).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace unmoor
