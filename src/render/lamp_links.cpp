#include "render/lamp_links.hpp"

namespace unmoor {
namespace {

/// A pair is linked afresh after moving this far (m), and so much further for each metre from the eye.
constexpr double least_lamp_drift = 0.4;
constexpr double lamp_drift_per_metre = 0.03;
/// Of more guests than this, a tile is lit by the oldest.
constexpr size_t max_guests = 6;

WorldBounds reach_of(const Volume& group) {
    return group.pose().to_world(bounds_of(group.bounds())).grown(lamp_reach + 1.0);
}

}  // namespace

void LampLinks::set_lamps(const TileKey& tile, std::vector<Lamp> lamps) {
    if (lamps.empty()) {
        lamps_.erase(tile);
    } else {
        lamps_[tile] = std::move(lamps);
    }
}

void LampLinks::world_changed(const CellBox& box) {
    for (auto& [volumes, pair] : pairs_) {
        if (volumes.first != VolumeId::world) break;
        if (pair.watched.overlaps(box)) ++pair.revision;
    }
}

std::vector<Lamp> LampLinks::lamps_in(VolumeId volume, const CellBox& box) const {
    std::vector<Lamp> found;
    const SectionBox tiles = containing<Sections>(box.grown(1));
    const auto end = lamps_.upper_bound({volume, tiles.max});
    for (auto tile = lamps_.lower_bound({volume, tiles.min}); tile != end; ++tile) {
        if (!tiles.contains(tile->first.pos)) continue;
        std::ranges::copy_if(tile->second, std::back_inserter(found),
                             [&](const Lamp& lamp) { return box.contains(lamp.cell); });
    }
    return found;
}

void LampLinks::link(const Replica& replica, NamedVolume guest, NamedVolume host, WorldPos eye, const Pairs& earlier) {
    const WorldBounds near = reach_of(*(host.id == VolumeId::world ? guest : host).volume);
    const std::vector<Lamp> lamps = lamps_in(guest.id, cells_of(guest.volume->pose().to_grid(near)));
    if (lamps.empty()) return;

    const Pose& frame = host.volume->pose();
    Pair pair{{WorldPos(frame.to_grid(guest.volume->pose().origin).xyz),
               glm::conjugate(frame.rotation) * guest.volume->pose().rotation}};
    if (const auto known = earlier.find({guest.id, host.id}); known != earlier.end()) {
        CellBox lit;
        for (const Lamp& lamp : lamps) lit = lit.joined(CellBox::at(lamp.cell).grown(2));
        const double leeway = least_lamp_drift + lamp_drift_per_metre * near.distance_to(eye);
        if (drift_between(pair.pose, known->second.pose, lit) < leeway) pair.pose = known->second.pose;
        pair.revision = known->second.revision;
    }
    if (guest.id == VolumeId::world) {
        pair.watched = cells_of(near.grown(1.0 - lamp_reach));
    } else {
        pair.revision = replica.groups().at(guest.id).revision;
    }
    pairs_[{guest.id, host.id}] = pair;

    for (const auto& [cell, emission] : lamps) {
        const Lamp lamp{cell_of(pair.pose.to_world(center_of(cell))), emission};
        for (const SectionPos pos :
             containing<Sections>(CellBox::at(lamp.cell).grown(emission.block()).clipped(host.volume->bounds()))) {
            std::vector<Link>& links = links_[{host.id, pos}];
            if (links.empty() || links.back().guest != guest.id) {
                if (links.size() == max_guests) continue;
                links.push_back({guest.id, pair.pose, pair.revision});
            }
            links.back().lamps.push_back(lamp);
        }
    }
}

std::vector<TileKey> LampLinks::update(const Replica& replica, WorldPos eye, double range) {
    const Pairs earlier_pairs = std::exchange(pairs_, {});
    Links earlier = std::exchange(links_, {});
    const NamedVolume world{VolumeId::world, &replica.world()};
    const std::vector<NamedVolume> groups = replica.groups_in(WorldBounds{eye, eye}.grown(range));
    std::vector<std::pair<NamedVolume, WorldBounds>> hosts;
    for (const NamedVolume& group : groups) {
        if (is_small(*group.volume)) continue;
        hosts.emplace_back(group, replica.groups().at(group.id).grid.world_bounds());
        link(replica, world, group, eye, earlier_pairs);
    }
    for (const NamedVolume& guest : groups) {
        link(replica, guest, world, eye, earlier_pairs);
        if (!pairs_.contains({guest.id, VolumeId::world})) continue;
        const WorldBounds reach = reach_of(*guest.volume);
        for (const auto& [host, bounds] : hosts) {
            if (host.id != guest.id && bounds.overlaps(reach)) link(replica, guest, host, eye, earlier_pairs);
        }
    }

    std::vector<TileKey> changed;
    for (const auto& [tile, links] : links_) {
        if (const auto old = earlier.extract(tile); old.empty() || old.mapped() != links) changed.push_back(tile);
    }
    for (const auto& [tile, links] : earlier) changed.push_back(tile);
    return changed;
}

std::vector<Guest> LampLinks::guests_of(const Replica& replica, const TileKey& tile, const CellBox& box) const {
    std::vector<Guest> guests;
    const auto found = links_.find(tile);
    for (const Link& each : found == links_.end() ? std::span<const Link>() : found->second) {
        const Volume* volume = replica.find_volume(each.guest);
        if (!volume) continue;
        Guest& guest = guests.emplace_back(Guest{nullptr, each.pose, each.lamps});
        guest.volume = volume->snapshot(guest_box(guest, box));
    }
    return guests;
}

}  // namespace unmoor
