#include "server/player_list.hpp"

#include "base/user_files.hpp"
#include "content/json.hpp"

namespace unmoor {

Result<PlayerList> PlayerList::read(const fs::path& folder) {
    PlayerList player_list;
    player_list.file_ = folder / file_name;
    if (std::error_code error; !fs::exists(player_list.file_, error)) return player_list;
    UNMOOR_LET(written, read_text_file(player_list.file_));
    const Result<Json> json = Json::parse(written);
    if (!json) return fail("{}: {}", player_list.file_.string(), json.error().message);
    if (!json->as<Json::Object>()) {
        return fail("{}: must be an object, with a member for each name", player_list.file_.string());
    }
    for (const auto& [name, entry] : *json->as<Json::Object>()) {
        Members members(entry);
        const auto words = [&](const char* key) {
            return members.any(key) ? std::optional(members.string(key)) : std::nullopt;
        };
        player_list.names_[name] = {words("key"), members.flag("operator"), members.flag("allowed"), words("ban"),
                                    words("code")};
        if (const Result<> sound = members.finish(); !sound) {
            return fail("{}: {}: {}", player_list.file_.string(), name, sound.error().message);
        }
    }
    std::erase_if(player_list.names_, [](const auto& entry) { return entry.second == Account(); });
    return player_list;
}

Account PlayerList::operator[](std::string_view name) const {
    const auto found = names_.find(name);
    return found == names_.end() ? Account() : found->second;
}

PlayerList::Accounts PlayerList::sharing_key_with(const std::string& name) const {
    const Account own = (*this)[name];
    Accounts found{{name, own}};
    for (const auto& [other, account] : names_) {
        if (own.is_bound() && account.key == own.key) found[other] = account;
    }
    return found;
}

Result<> PlayerList::set(const Accounts& changes) {
    Accounts changed = names_;
    for (const auto& [name, account] : changes) {
        changed[name] = account;
        if (account == Account()) changed.erase(name);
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
