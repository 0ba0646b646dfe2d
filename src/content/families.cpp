#include "content/families.hpp"

namespace unmoor {
namespace {

/// A value with each "{field}" in its texts replaced by that field of a family's member.
Json filled_in(const Json& value, const Json::Object& member) {
    if (const auto* items = value.as<Json::Array>()) {
        Json::Array filled;
        for (const Json& item : *items) filled.push_back(filled_in(item, member));
        return filled;
    }
    if (const auto* fields = value.as<Json::Object>()) {
        Json::Object filled;
        for (const auto& [key, field] : *fields) filled.emplace(key, filled_in(field, member));
        return filled;
    }
    if (!value.as<std::string>() || value.as<std::string>()->find('{') == std::string::npos) return value;
    std::string words = *value.as<std::string>();
    for (const auto& [field, replacement] : member) {
        const std::string placeholder = text("{{{}}}", field);
        if (words == placeholder) return replacement;
        if (const auto* piece = replacement.as<std::string>()) words = replace_all(words, placeholder, *piece);
    }
    return words;
}

/// Fills in the title and the description, in which a field's underscores are spaces. A title that begins with a field
/// gets a capital.
void fill_in_shown_words(const Json::Object& written, const Json::Object& member, Json::Object& whole) {
    for (const std::string key : {"title", "description"}) {
        const auto found = written.find(key);
        const auto* pattern = found == written.end() ? nullptr : found->second.as<std::string>();
        if (!pattern) continue;
        std::string words = *pattern;
        for (const auto& [field, value] : member) {
            if (const auto* piece = value.as<std::string>()) {
                words = replace_all(words, text("{{{}}}", field), replace_all(*piece, "_", " "));
            }
        }
        if (pattern->starts_with('{') && !words.empty()) {
            words[0] = static_cast<char>(std::toupper(static_cast<u8>(words[0])));
        }
        whole[key] = words;
    }
}

/// The definitions under "each", with the keys that stand beside it; without "each", the definition itself.
Result<Json::Array> group_in(Json::Object definition) {
    const auto each = definition.extract("each");
    if (!each) return Json::Array(1, Json(std::move(definition)));
    if (!each.mapped().as<Json::Array>()) return fail("\"each\" must be a list of objects");
    if (definition.contains("title")) return fail(R"("title" must stand in an entry of "each", and not beside it)");
    Json::Array group;
    for (const Json& written : *each.mapped().as<Json::Array>()) {
        if (!written.as<Json::Object>()) return fail("\"each\" must be a list of objects");
        Json::Object own = *written.as<Json::Object>();
        own.insert(definition.begin(), definition.end());
        group.emplace_back(std::move(own));
    }
    return group;
}

Result<> expand_variants(Json::Object& definition, const Families& families) {
    const auto written = definition.find("variants");
    if (written == definition.end() || !written->second.as<Json::Array>()) return {};
    Json::Array variants;
    for (const Json& variant : *written->second.as<Json::Array>()) {
        const Result<Json::Array> made = expanded(variant, families);
        if (!made) return fail("in \"variants\": {}", made.error().message);
        variants.insert(variants.end(), made->begin(), made->end());
    }
    definition.erase(written);
    definition.emplace("variants", std::move(variants));
    return {};
}

}  // namespace

Result<> add_families(const Json::Object& written, Families& families) {
    for (const auto& [name, list] : written) {
        if (!list.as<Json::Array>()) return fail("family {} must be a list", name);
        for (const Json& member : *list.as<Json::Array>()) {
            if (!member.as<Json::Object>()) return fail("the members of family {} must be objects", name);
            families[name].push_back(*member.as<Json::Object>());
        }
    }
    return {};
}

Result<Json::Array> expanded(const Json& written, const Families& families) {
    if (!written.as<Json::Object>()) return fail("must be an object");
    Json::Object definition = *written.as<Json::Object>();
    std::vector<Json::Object> members(1);
    if (const auto family = definition.extract("for")) {
        const auto* name = family.mapped().as<std::string>();
        if (!name || !families.contains(*name)) return fail("there is no family {}", family.mapped().dump());
        members = families.at(*name);
    }
    UNMOOR_LET(group, group_in(std::move(definition)));
    Json::Array made;
    for (const Json::Object& member : members) {
        for (const Json& each : group) {
            Json::Object whole = *filled_in(each, member).as<Json::Object>();
            fill_in_shown_words(*each.as<Json::Object>(), member, whole);
            UNMOOR_TRY(expand_variants(whole, families));
            made.emplace_back(std::move(whole));
        }
    }
    return made;
}

}  // namespace unmoor
