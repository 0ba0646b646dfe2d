#include "systems/instruments/airwaves.hpp"

#include "systems/instruments/readings.hpp"

namespace unmoor {
namespace {

/// A component of the world. It follows from `Airwaves` and the receivers, and is not saved.
struct RadioIndex {
    std::set<std::pair<RadioBand, RadioPlace>> senders;
    std::map<std::string, size_t> counts;
    /// An entry may be out of date.
    std::map<RadioBand, std::set<RadioPlace>> listeners;
    bool is_built = false;
};

RadioBand band_of(const Transmission& transmission) {
    return {transmission.channel, transmission.player};
}

RadioIndex& radio_index(World& world) {
    auto& index = world.get<RadioIndex>();
    if (std::exchange(index.is_built, true)) return index;
    std::vector<Transmission>& all = world.get<Airwaves>().all;
    std::erase_if(all, [&](const Transmission& each) { return !world.has_volume(each.volume); });
    for (const Transmission& each : all) {
        index.senders.emplace(band_of(each), each.place());
        ++index.counts[each.player];
    }
    return index;
}

void wake_listeners(World& world, const Transmission& changed) {
    for (const RadioBand& band : {band_of(changed), RadioBand(changed.channel, any_radio_player)}) {
        const auto listeners = radio_index(world).listeners.extract(band);
        if (listeners.empty()) continue;
        for (const auto& [volume, cell] : listeners.mapped()) {
            if (std::optional<Device> receiver = Device::find({world, volume, cell})) receiver->wake_in(0);
        }
    }
}

}  // namespace

const Transmission* transmission_from(const World& world, RadioPlace place) {
    const std::vector<Transmission>& all = world.get<Airwaves>().all;
    const auto found = std::ranges::lower_bound(all, place, {}, &Transmission::place);
    return found != all.end() && found->place() == place ? &*found : nullptr;
}

std::vector<const Transmission*> transmissions_on(World& world, const RadioBand& band) {
    const auto& senders = radio_index(world).senders;
    const bool takes_all = band.second == any_radio_player;
    const RadioBand first(band.first, takes_all ? "" : band.second);
    std::vector<const Transmission*> found;
    for (auto each = senders.lower_bound({first, {VolumeId{}, lowest_cell}});
         each != senders.end() && (takes_all ? each->first.first == band.first : each->first == band); ++each) {
        found.push_back(transmission_from(world, each->second));
    }
    return found;
}

bool transmit(World& world, const Transmission& transmission) {
    RadioIndex& index = radio_index(world);
    const RadioPlace place = transmission.place();
    const Transmission* old = transmission_from(world, place);
    if (old && *old == transmission) return true;
    const bool keeps_band = old && band_of(*old) == band_of(transmission);
    if (!keeps_band) end_transmission(world, place);
    std::vector<Transmission>& all = world.get<Airwaves>().all;
    const auto at = std::ranges::lower_bound(all, place, {}, &Transmission::place);
    if (keeps_band) {
        *at = transmission;
    } else {
        if (index.counts[transmission.player] >= max_senders_per_player) return false;
        ++index.counts[transmission.player];
        index.senders.emplace(band_of(transmission), place);
        all.insert(at, transmission);
    }
    wake_listeners(world, transmission);
    return true;
}

void end_transmission(World& world, RadioPlace place) {
    RadioIndex& index = radio_index(world);
    const Transmission* found = transmission_from(world, place);
    if (!found) return;
    const Transmission old = *found;
    std::vector<Transmission>& all = world.get<Airwaves>().all;
    all.erase(all.begin() + (found - all.data()));
    index.senders.erase({band_of(old), place});
    --index.counts[old.player];
    wake_listeners(world, old);
}

void listen_on(World& world, const RadioBand& band, RadioPlace receiver) {
    radio_index(world).listeners[band].insert(receiver);
}

}  // namespace unmoor
