#include "server/known_names.hpp"

#include "base/unicode.hpp"
#include "world/world.hpp"

namespace unmoor {

KnownNames::KnownNames(const World& world, const PlayerList& player_list) {
    for (const auto& [name, player] : world.players) names_.insert(name);
    for (const auto& [name, account] : player_list.all()) names_.insert(name);
}

const std::multimap<std::u32string, std::string>& KnownNames::by_skeleton() const {
    if (skeletons_.empty()) {
        for (const std::string& name : names_) skeletons_.emplace(skeleton_of(name), name);
    }
    return skeletons_;
}

Result<> KnownNames::check(std::string_view name) const {
    if (names_.contains(name)) return {};
    UNMOOR_TRY(check_new_name(name));
    const auto twin = by_skeleton().find(skeleton_of(name));
    if (twin == by_skeleton().end()) return {};
    return fail("the name {} looks too much like {}, which is taken", name, printable(twin->second));
}

std::optional<std::string> KnownNames::find(std::string_view written) const {
    std::string spelt = from_spelling(written);
    if (names_.contains(spelt)) return spelt;
    if (names_.contains(written)) return std::string(written);
    const std::string wanted = composed(spelt);
    const auto same = std::ranges::find(names_, wanted, composed);
    return same == names_.end() ? std::nullopt : std::optional(*same);
}

std::optional<std::string> KnownNames::guess(std::string_view written) const {
    for (size_t end = written.size(); end != std::string_view::npos && end > 0; end = written.rfind(' ', end - 1)) {
        const auto twin = by_skeleton().find(skeleton_of(written.substr(0, end)));
        if (twin != by_skeleton().end()) return twin->second;
    }
    return std::nullopt;
}

std::string KnownNames::describe(const std::string& name) const {
    const std::string spelling = spelling_of(name);
    if (spelling == name || (check_new_name(name) && by_skeleton().count(skeleton_of(name)) <= 1)) return name;
    return text("{} (typed {})", printable(name), spelling);
}

}  // namespace unmoor
