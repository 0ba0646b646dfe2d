#include "ui/gun_hints.hpp"

#include "base/translation.hpp"
#include "client/gun_arcs.hpp"
#include "client/shown.hpp"
#include "model/seat_reach.hpp"

namespace unmoor {

std::vector<std::string> gun_hints(const Client& client, const KeyLabels& keys) {
    std::vector<std::string> hints;
    if (const auto sights = own_component<GunSights>(client); sights.has_trigger) {
        std::string line = tr(sights.status);
        for (const auto& [sight, flight] : gun_arcs(client, 1)) {
            if (!flight.hit && !flight.ends_in_fluid) continue;
            const double range = glm::length((flight.points.back() - flight.points.front()) * Vec3(1, 0, 1));
            line += " · " + tr("Range {} m", std::lround(range));
        }
        hints.push_back(std::move(line));
        hints.push_back(client.seating()
                            ? tr("Look to aim; {} fires", keys[Action::attack])
                            : tr("Look to aim; {} fires; {} lets go", keys[Action::attack], keys[Action::sneak]));
    }
    const Replica& replica = *client.replica();
    if (const std::optional<MarkedBlock> block = own_component<SeatReach>(client).block) {
        if (const Volume* volume = replica.find_volume(block->volume);
            volume && volume->bounds().contains(block->cell)) {
            hints.push_back(
                tr("{} uses: {}", keys[Action::use], tr(replica.content()[volume->block(block->cell)].type->title)));
        }
    }
    return hints;
}

}  // namespace unmoor
