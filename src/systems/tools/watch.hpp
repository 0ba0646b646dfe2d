#pragma once

#include "systems/devices/device.hpp"

// Which tools have something to do. One that has not sleeps until blocks, items or groups change near it. None of this
// is saved: a tool wakes when it is loaded, and a turn in which it finds nothing to do changes nothing.
namespace unmoor {

namespace behaviour {
inline constexpr Behaviour drill{"drill"};
inline constexpr Behaviour saw{"saw"};
inline constexpr Behaviour harvester{"harvester"};
inline constexpr Behaviour hopper{"hopper"};
inline constexpr Behaviour dropper{"dropper"};
inline constexpr Behaviour dispenser{"dispenser"};
}  // namespace behaviour

using ToolPlace = std::pair<VolumeId, Cell>;

/// Cutters are drills, saws and harvesters. Carriers are hoppers and belts.
enum class ToolShift : u8 { cutters, paused_cutters, carriers };

/// A component of a block: it is seen to run.
struct ToolRunning {
    static constexpr std::string_view component_name = "tool_running";
    static constexpr bool is_shown = true;

    bool runs = false;

    UNMOOR_TAGGED(1, runs)
};
void show_running(Site block, bool runs);

bool is_cutter(const BlockType& type);

/// Gives the block a turn the next time that shift is taken.
void queue_tool(const Site& block, ToolShift shift);
/// The same once something has changed within its reach.
void rest_tool(const Site& block, ToolShift shift);
/// The devices that are queued, in an order that changes from tick to tick and does not follow from their places. Those
/// whose surroundings are not loaded stay queued.
std::vector<Device> take_shift(World& world, ToolShift shift);
/// The older of two devices has the lower number.
u64 seniority_of(const Device& device);

/// Shares out one shift's work. Past their allowance, a player's tools wait for the next.
class ShiftBudget {
public:
    explicit ShiftBudget(int allowance) : allowance_(allowance) {}

    bool has_room(const Agent& by) { return spent_[by.player] < allowance_; }
    void spend(const Agent& by, int cost) { spent_[by.player] += cost; }

private:
    int allowance_;
    std::map<std::string, int> spent_;
};

void install_tool_watch(Registry& registry);

}  // namespace unmoor
