#include "render/lamp_links.hpp"

namespace unmoor {
namespace {

/// An emitter's light is meshed again once its lamps have moved this far (m), plus `lamp_drift_per_metre` for each
/// metre from the eye.
constexpr double least_lamp_drift = 0.4;
constexpr double lamp_drift_per_metre = 0.03;
/// A tile takes light from at most this many other volumes, the oldest first.
constexpr size_t max_emitters = 6;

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

void LampLinks::link(const Replica& replica, NamedVolume emitter, NamedVolume receiver, WorldPos eye,
                     const Pairs& earlier) {
    const WorldBounds near = reach_of(*(receiver.id == VolumeId::world ? emitter : receiver).volume);
    const std::vector<Lamp> lamps = lamps_in(emitter.id, cells_of(emitter.volume->pose().to_grid(near)));
    if (lamps.empty()) return;

    const Pose& frame = receiver.volume->pose();
    Pair pair{{WorldPos(frame.to_grid(emitter.volume->pose().origin).xyz),
               glm::conjugate(frame.rotation) * emitter.volume->pose().rotation}};
    if (const auto known = earlier.find({emitter.id, receiver.id}); known != earlier.end()) {
        CellBox lit;
        for (const Lamp& lamp : lamps) lit = lit.joined(CellBox::at(lamp.cell).grown(2));
        const double leeway = least_lamp_drift + lamp_drift_per_metre * near.distance_to(eye);
        if (drift_between(pair.pose, known->second.pose, lit) < leeway) pair.pose = known->second.pose;
        pair.revision = known->second.revision;
    }
    if (emitter.id == VolumeId::world) {
        pair.watched = cells_of(near.grown(1.0 - lamp_reach));
    } else {
        pair.revision = replica.groups().at(emitter.id).revision;
    }
    pairs_[{emitter.id, receiver.id}] = pair;

    for (const auto& [cell, emission] : lamps) {
        const Lamp lamp{cell_of(pair.pose.to_world(center_of(cell))), emission};
        for (const SectionPos pos :
             containing<Sections>(CellBox::at(lamp.cell).grown(emission.block()).clipped(receiver.volume->bounds()))) {
            std::vector<Link>& links = links_[{receiver.id, pos}];
            if (links.empty() || links.back().emitter != emitter.id) {
                if (links.size() == max_emitters) continue;
                links.push_back({emitter.id, pair.pose, pair.revision});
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
    std::vector<std::pair<NamedVolume, WorldBounds>> receivers;
    for (const NamedVolume& group : groups) {
        if (is_small(*group.volume)) continue;
        receivers.emplace_back(group, replica.groups().at(group.id).grid.world_bounds());
        link(replica, world, group, eye, earlier_pairs);
    }
    for (const NamedVolume& emitter : groups) {
        link(replica, emitter, world, eye, earlier_pairs);
        if (!pairs_.contains({emitter.id, VolumeId::world})) continue;
        const WorldBounds reach = reach_of(*emitter.volume);
        for (const auto& [receiver, bounds] : receivers) {
            if (receiver.id != emitter.id && bounds.overlaps(reach)) {
                link(replica, emitter, receiver, eye, earlier_pairs);
            }
        }
    }

    std::vector<TileKey> changed;
    for (const auto& [tile, links] : links_) {
        if (const auto old = earlier.extract(tile); old.empty() || old.mapped() != links) changed.push_back(tile);
    }
    for (const auto& [tile, links] : earlier) changed.push_back(tile);
    return changed;
}

std::vector<Emitter> LampLinks::emitters_of(const Replica& replica, const TileKey& tile, const CellBox& box) const {
    std::vector<Emitter> emitters;
    const auto found = links_.find(tile);
    for (const Link& each : found == links_.end() ? std::span<const Link>() : found->second) {
        const Volume* volume = replica.find_volume(each.emitter);
        if (!volume) continue;
        Emitter& emitter = emitters.emplace_back(Emitter{nullptr, each.pose, each.lamps});
        emitter.volume = volume->snapshot(emitter_box(emitter, box));
    }
    return emitters;
}

}  // namespace unmoor
