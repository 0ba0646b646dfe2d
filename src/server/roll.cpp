#include "server/roll.hpp"

#include "base/user_files.hpp"
#include "content/json.hpp"

namespace unmoor {

Result<Roll> Roll::read(const fs::path& folder) {
    Roll roll;
    roll.file_ = folder / file_name;
    if (std::error_code error; !fs::exists(roll.file_, error)) return roll;
    UNMOOR_LET(written, read_text_file(roll.file_));
    const Result<Json> json = Json::parse(written);
    if (!json) return fail("{}: {}", roll.file_.string(), json.error().message);
    if (!json->as<Json::Object>()) {
        return fail("{}: must be an object, with a member for each name", roll.file_.string());
    }
    for (const auto& [name, entry] : *json->as<Json::Object>()) {
        Members members(entry);
        const auto words = [&](const char* key) {
            return members.any(key) ? std::optional(members.string(key)) : std::nullopt;
        };
        roll.names_[name] = {words("key"), members.flag("operator"), members.flag("allowed"), words("ban"),
                             words("code")};
        if (const Result<> sound = members.finish(); !sound) {
            return fail("{}: {}: {}", roll.file_.string(), name, sound.error().message);
        }
    }
    std::erase_if(roll.names_, [](const auto& entry) { return entry.second == Standing(); });
    return roll;
}

Standing Roll::operator[](std::string_view name) const {
    const auto found = names_.find(name);
    return found == names_.end() ? Standing() : found->second;
}

Roll::Standings Roll::sharing_key_with(const std::string& name) const {
    const Standing own = (*this)[name];
    Standings found{{name, own}};
    for (const auto& [other, standing] : names_) {
        if (own.is_bound() && standing.key == own.key) found[other] = standing;
    }
    return found;
}

Result<> Roll::set(const Standings& changes) {
    Standings changed = names_;
    for (const auto& [name, standing] : changes) {
        changed[name] = standing;
        if (standing == Standing()) changed.erase(name);
    }
    std::string lines;
    for (const auto& [each, known] : changed) {
        Json::Object entry;
        if (known.key) entry["key"] = *known.key;
        if (known.is_operator) entry["operator"] = true;
        if (known.allowed) entry["allowed"] = true;
        if (known.ban) entry["ban"] = *known.ban;
        if (known.code) entry["code"] = *known.code;
        lines += text("{}  {}: {}", lines.empty() ? "" : ",\n", Json(each).dump(), Json(entry).dump());
    }
    if (!file_.empty()) UNMOOR_TRY(replace_file(file_, "{\n" + lines + "\n}\n"));
    names_ = std::move(changed);
    return {};
}

}  // namespace unmoor
