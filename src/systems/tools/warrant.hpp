#pragma once

#include "systems/devices/device.hpp"

// What a tool's machine is, and what claims let it do.
namespace unmoor {

/// The groups that joints connect, as of the first time that a tick asks.
struct ToolMachine {
    std::set<VolumeId> groups;
    /// The blocks of the world that it is joined to.
    std::vector<Cell> anchors;
    /// The players who drive or hold any of it.
    std::set<std::string> handlers;
};
/// That of the world is empty.
std::shared_ptr<const ToolMachine> machine_around(World& world, VolumeId volume);

/// A tool may do only what each player may who has a hand in it: whoever placed, set or wired it last, the owner of its
/// claimed group, and whoever drives its machine.
class Warrant {
public:
    explicit Warrant(const Device& tool);

    bool permits(VolumeId volume, Cell cell, Access access) const;
    /// The same as `Access::use`, for a block that it only puts items into.
    bool permits_giving(VolumeId volume, Cell cell) const;
    /// Whose doing its work is: the driver's, if there is one.
    const Agent& agent() const { return agents_.back(); }
    /// Who answers for what it lets fly, which may come down anywhere.
    std::string shooter() const { return is_adrift_ ? std::string() : agent().player; }
    /// That agent as mods are to see them, holding what the tool works with. It is in no list of the world.
    Actor stand_in(ItemStack held) const;

private:
    const World& world_;
    VolumeId volume_;
    /// Never empty.
    std::vector<Agent> agents_;
    /// It is on a group that nobody drives and anyone could have pushed there, so it may do only what anyone may.
    bool is_adrift_ = false;
};

void install_warrants(Registry& registry);

}  // namespace unmoor
