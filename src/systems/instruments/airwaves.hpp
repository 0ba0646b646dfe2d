#pragma once

#include "world/world.hpp"

// What all radio senders are sending. It is saved, so a sender that is not in memory goes on, as a wire does.
namespace unmoor {

constexpr size_t radio_number_count = 8;
/// Further senders of one player are silent.
constexpr size_t max_senders_per_player = 256;

using RadioPlace = std::pair<VolumeId, Cell>;

struct Transmission {
    VolumeId volume{};
    Cell cell;
    WorldPos at;
    /// Metres.
    double range = 0.0;
    u32 channel = 0;
    /// Who answers for the sender.
    std::string player;
    std::array<double, radio_number_count> numbers{};

    RadioPlace place() const { return {volume, cell}; }

    bool operator==(const Transmission&) const = default;
    UNMOOR_FIELDS(volume, cell, at, range, channel, player, numbers)
};

/// A component of the world.
struct Airwaves {
    static constexpr std::string_view component_name = "airwaves";

    /// In order of place.
    std::vector<Transmission> all;

    bool is_plausible() const {
        return std::ranges::adjacent_find(all, std::ranges::greater_equal(), &Transmission::place) == all.end();
    }

    UNMOOR_TAGGED(1, all)
};

/// A channel as one player uses it. To a listener, the player `any_radio_player` stands for all.
using RadioBand = std::pair<u32, std::string>;
constexpr std::string_view any_radio_player = "*";

/// Null if that block sends nothing.
const Transmission* transmission_from(const World& world, RadioPlace place);
std::vector<const Transmission*> transmissions_on(World& world, const RadioBand& band);

/// Replaces what a block sends, and wakes the receivers that listen for the old or the new. Returns false if its
/// player has too many senders.
bool transmit(World& world, const Transmission& transmission);
void end_transmission(World& world, RadioPlace place);
/// Has a receiver woken once, at the next change on that band.
void listen_on(World& world, const RadioBand& band, RadioPlace receiver);

}  // namespace unmoor
