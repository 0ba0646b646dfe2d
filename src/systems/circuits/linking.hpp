#pragma once

#include "systems/circuits/graph.hpp"

// Which block powers which. Each rule looks only at the cells, and is the same in every direction.
namespace unmoor {

/// The most blocks of string between two hooks.
constexpr int longest_tripwire = 40;

/// One volume's cells and signal blocks.
class SignalLinker {
public:
    SignalLinker(const World& world, const SignalGraph& graph, VolumeId id)
        : world_(world), graph_(graph), cells_(*world.find_volume(id)), nodes_(graph.volumes.at(id)) {}

    /// Sets the `arms` and `climbs` of dust or a tripwire, and returns whether they have changed.
    bool reshape(SignalNode& node) const;
    /// In a fixed order. The shapes of the dust around it must be up to date. It also sets a hook's `is_attached`.
    std::vector<SignalLink> inputs_of(SignalNode& node) const;
    /// How full the container behind a comparator is, as a level.
    u8 fullness_behind(const SignalNode& comparator) const;

private:
    const SignalBlock& block_at(Cell cell) const { return graph_[cells_.block(cell)]; }
    bool gives(const SignalNode& node, Face toward) const;
    void shape_dust(SignalNode& dust) const;
    void add_link(const SignalNode& to, SignalNode* from, SignalLink::Kind kind, std::vector<SignalLink>& links) const;
    void add_power_from(const SignalNode& node, Face face, std::vector<SignalLink>& links) const;
    void add_dust_beside(const SignalNode& dust, std::vector<SignalLink>& links) const;
    void add_side_inputs(const SignalNode& node, std::vector<SignalLink>& links) const;
    void add_tripwires(SignalNode& hook, std::vector<SignalLink>& links) const;
    std::optional<u8> fullness_of(Cell cell) const;

    const World& world_;
    const SignalGraph& graph_;
    const Volume& cells_;
    const SignalVolume& nodes_;
};

}  // namespace unmoor
