#include "server/arguments.hpp"

#include <charconv>
#include "world/actors.hpp"
#include "world/groups.hpp"
#include "world/islands.hpp"

namespace unmoor {

namespace {

/// How far (m) a player can point at a group.
constexpr double pointing_reach = 64.0;

std::optional<double> number_in(std::string_view word) {
    double value = 0.0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    return error == std::errc() && end == word.data() + word.size() && std::isfinite(value) ? std::optional(value)
                                                                                            : std::nullopt;
}

}  // namespace

size_t Arguments::numbers_ahead() const {
    size_t end = next_;
    while (end < words_.size() && (words_[end].starts_with('~') || number_in(words_[end]))) ++end;
    return end - next_;
}

bool Arguments::take(std::string_view wanted) {
    const bool found = !empty() && words_[next_] == wanted;
    next_ += found ? 1 : 0;
    return found;
}

Result<std::string_view> Arguments::word(std::string_view name) {
    if (empty()) return fail("the {} is missing", name);
    return words_[next_++];
}

std::string Arguments::rest() {
    if (empty()) return {};
    // The words all lie in one line.
    return {words_[std::exchange(next_, words_.size())].begin(), words_.back().end()};
}

Result<double> Arguments::number(std::string_view name, double low, double high) {
    UNMOOR_LET(written, word(name));
    const std::optional<double> value = number_in(written);
    if (!value || *value < low || *value > high) {
        return fail("the {} must be a number from {} to {}, not \"{}\"", name, low, high, written);
    }
    return *value;
}

Result<WorldPos> Arguments::position() {
    WorldPos at;
    for (int axis = 0; axis < 3; ++axis) {
        const std::string_view name = std::array{"x", "y", "z"}[axis];
        if (!empty() && words_[next_].starts_with('~')) {
            UNMOOR_LET(who, player());
            at.xyz[axis] = position_of(caller.world, *who).xyz[axis];
            if (take("~")) continue;
            words_[next_].remove_prefix(1);
        }
        UNMOOR_LET(value, number(name, world_limits.min.x, world_limits.max.x));
        at.xyz[axis] += value;
    }
    return at;
}

Result<WorldPos> Arguments::position_or_aim(double reach) {
    if (numbers_ahead() > 0 || !caller.player) return position();
    const std::optional<RayHit> hit = aim(reach);
    return eye_above(position_of(caller.world, *caller.player)) +
           caller.player->record.look.direction() * (hit ? hit->distance : reach);
}

Result<Group*> Arguments::group() {
    VolumeId id = VolumeId::world;
    if (numbers_ahead() > 0 || !caller.player) {
        UNMOOR_LET(value, number("group", 1, 1e15));
        id = static_cast<VolumeId>(static_cast<u64>(value));
    } else {
        id = aim(pointing_reach).value_or(RayHit()).volume;
        if (id == VolumeId::world) id = caller.player->record.footing.frame;
    }
    UNMOOR_LET(found, load_group(caller.world, id));
    if (found) return found;
    return id == VolumeId::world ? fail("look at a loose build, stand on one, or give its number")
                                 : fail("there is no build {}", raw(id));
}

Result<> Arguments::finish() const {
    if (!empty()) return fail("\"{}\" is not expected here", words_[next_]);
    return {};
}

Result<Actor*> Arguments::player() const {
    if (!caller.player) return fail("this needs a player, so it works only in the game");
    return caller.player;
}

Result<Server*> Arguments::server() const {
    if (!caller.server) return fail("this needs a running server");
    return caller.server;
}

std::optional<RayHit> Arguments::aim(double reach) const {
    if (!caller.player) return std::nullopt;
    const WorldPos eye = eye_above(position_of(caller.world, *caller.player));
    const Vec3 direction = caller.player->record.look.direction();
    return cast_ray(volumes_near(caller.world, WorldBounds{eye, eye}.swept(direction * reach)), eye, direction, reach);
}

std::string describe_place(WorldPos at) {
    const Cell cell = cell_of(at);
    return text("{} {} {}", cell.x, cell.y, cell.z);
}

}  // namespace unmoor
