#include "content/loader.hpp"

namespace unmoor {
namespace {

constexpr std::array<std::string_view, 4> role_kinds{"block", "fluid", "item", "creature"};

/// Fails unless `description` names something of that kind.
Result<> check_role(const Content& content, std::string_view kind, std::string_view description) {
    if (kind == "block") {
        const Result<CellValue> value = content.parse(description);
        return value ? Result<>() : Result<>(value.error());
    }
    const bool is_defined = kind == "fluid"  ? content.find_fluid(description).has_value()
                            : kind == "item" ? content.find_item(description).has_value()
                                             : content.find_entity_kind(description).has_value();
    if (!is_defined) return fail("there is no {} \"{}\"", kind, description);
    return {};
}

}  // namespace

Result<> ContentLoader::declare_roles(Members& document) {
    for (const auto& [name, value] : document.object("roles")) {
        const auto* declaration = value.as<Json::Object>();
        if (!declaration) continue;
        if (!is_content_name(name)) return fail("the name of role \"{}\" may hold only a-z, 0-9, _ and :", name);
        if (declaration->size() != 1 || std::ranges::count(role_kinds, declaration->begin()->first) == 0) {
            return fail(R"(role {} must have one key: "block", "fluid", "item" or "creature")", name);
        }
        if (!role_kinds_.emplace(name, declaration->begin()->first).second) {
            return fail(R"(role {0} is defined twice; to set it, write "{0}": "name")", name);
        }
        UNMOOR_TRY(set_role(name, declaration->begin()->second));
    }
    return document.fault();
}

Result<> ContentLoader::set_roles(Members& document) {
    for (const auto& [name, value] : document.object("roles")) {
        if (!value.as<Json::Object>()) UNMOOR_TRY(set_role(name, value));
    }
    return {};
}

Result<> ContentLoader::set_role(const std::string& name, const Json& value) {
    const auto kind = role_kinds_.find(name);
    if (kind == role_kinds_.end()) return fail("there is no role \"{}\"", name);
    const auto* description = value.as<std::string>();
    if (!description && !value.is_null()) return fail("role {} must be set to text or null", name);
    if (description) {
        const Result<> checked = check_role(content_, kind->second, *description);
        const bool is_removed = book_.was_removed(std::string_view(*description).substr(0, description->find('[')));
        if (!checked && is_removed) return set_role(name, Json());
        if (!checked) return fail("role {}: {}", name, checked.error().message);
    }
    content_.roles_[name] = description ? *description : "";
    if (name != sea_role) return {};
    content_.sea_ = content_.find_fluid(content_.role(name)).value_or(FluidId::none);
    if (description && (content_.sea_ == FluidId::none || !content_[content_.sea_].is_source())) {
        return fail("role {}: \"{}\" is not a fluid's source", name, *description);
    }
    return {};
}

}  // namespace unmoor
