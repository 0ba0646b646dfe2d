#pragma once

#include "systems/devices/device.hpp"

// The blocks that give, keep or carry power, and burners, which use fuel as engines do.
namespace unmoor {

namespace behaviour {
constexpr Behaviour engine{"engine"};
constexpr Behaviour burner{"burner"};
constexpr Behaviour generator{"generator"};
constexpr Behaviour battery{"battery"};
constexpr Behaviour power_pole{"power_pole"};
}  // namespace behaviour

/// Those that give power come first, in the order in which a budget uses them.
enum class SourceKind : u8 { generator, battery, engine, pole, burner, none };
SourceKind source_kind_of(const BlockType& type);

/// A component of a source. A build file does not keep it, so a copy is cold and empty.
struct SourceState {
    static constexpr std::string_view component_name = "power_source";

    /// Joules: a battery's charge, or what is left of the fuel that burns. The latter may be owed for a tick.
    double stored = 0.0;
    /// The joules that the burning item had at first.
    double kindled = 0.0;
    /// The next three, in watts, are those of this tick.
    u64 settled_at = 0;
    double given = 0.0;
    /// What a generator's rotor could give.
    double offered = 0.0;
    /// What the whole budget was asked for. Its first source keeps that.
    double asked = 0.0;
    /// The last tick in which it gave anything.
    u64 worked_at = 0;
    /// It has found no fuel in any chest, and does not look again before this tick.
    u64 dry_until = 0;

    UNMOOR_TAGGED(1, stored, 2, kindled, 3, settled_at, 4, given, 5, offered, 6, asked, 7, worked_at, 8, dry_until)
};

/// With its watts at 0 unless they are those of this tick or the last.
SourceState source_state_at(const World& world, const Volume& volume, Cell cell);
/// The block must be a source.
SourceState source_state_at(const Site& source);
/// Stores it as that of this tick, and has the block's looks and signals follow.
void settle_source(Site& source, SourceState state);

/// The most watts that it gives.
double rating_of(const BlockType& type);
bool is_switched_on(const Site& source);

/// Of the sources in one group or one section of the world, so many count.
constexpr size_t max_sources_together = 64;
/// In order of place. Each is good until the next edit. The group must be in memory.
std::span<const Cell> sources_aboard(World& world, VolumeId group);
std::span<const Cell> sources_ashore(World& world, SectionPos pos);

/// The input and setting `on`, which is on at first.
DeviceKind switched_source_kind();
/// The part of an update that all sources share. Returns whether it has worked within the last second.
bool keep_source_updated(Device& device, const SourceState& state);

void install_source_index(Registry& registry);

}  // namespace unmoor
