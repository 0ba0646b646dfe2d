#pragma once

#include "systems/devices/device.hpp"

// A wire carries the number of one output to one input. It belongs to its two blocks, and ends with either.
namespace unmoor {

struct WireLimits {
    /// Metres between the ends of a new wire on one machine or in the world.
    double longest = 256.0;
    /// Metres between the ends of a wire between volumes that no joints connect. Beyond that it snaps.
    double longest_loose = 64.0;
    /// Into one device, and out of it.
    size_t per_device = 64;
};
constexpr WireLimits wire_limits;

/// One end of a wire. An empty name stands for the main port.
struct Terminal {
    Site block;
    std::string_view port;
};

/// The agents of the two blocks must be allowed to use them. A wire that is there already stays.
Result<> add_wire(const Terminal& from, const Terminal& to);
bool has_wire(const Terminal& from, const Terminal& to);
/// Returns whether there was one.
bool remove_wire(const Terminal& from, const Terminal& to);

/// A wire of one device, as that device sees it.
struct WireInfo {
    bool is_incoming = false;
    std::string own_port;
    std::string other_port;
    /// None if it is not in memory.
    std::optional<Device> other;
};
std::vector<WireInfo> wires_of(const Device& device);
/// For each wire that begins at a block, the name of its output.
std::vector<std::string> wired_outputs_of(const Volume& volume, Cell cell);
/// The devices in a box that have a wire, in a fixed order.
std::vector<Device> wired_devices_in(World& world, VolumeId volume, const CellBox& box);
/// Ends the wire at that place in `wires_of`, whose other end must be in memory.
void remove_wire(Device& device, size_t place);

/// The volumes that joints connect with one, itself included. The world is among them, but is not passed through.
std::set<VolumeId> jointed_volumes(const World& world, VolumeId volume);

void snap_stretched_wires(World& world);

}  // namespace unmoor
