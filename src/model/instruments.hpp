#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "base/types.hpp"

namespace unmoor {

/// What a note block sounds like.
enum class Instrument : u8 { harp, bass, drum, snare, sticks, guitar, flute, bell, chime, vibraphone };

/// By `Instrument`, the names of their sounds. At a pitch of 1, each is an F sharp.
constexpr std::array<std::string_view, 10> instrument_sounds{
    "note_harp",   "note_bass",  "note_drum", "note_snare", "note_sticks",
    "note_guitar", "note_flute", "note_bell", "note_chime", "note_vibraphone"};

inline std::optional<Instrument> instrument_named(std::string_view sound) {
    const auto found = std::ranges::find(instrument_sounds, sound);
    if (found == instrument_sounds.end()) return std::nullopt;
    return static_cast<Instrument>(found - instrument_sounds.begin());
}

}  // namespace unmoor
