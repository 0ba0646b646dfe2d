#pragma once

#include "systems/tools/watch.hpp"

// How machines find containers, and move items in and out of them.
namespace unmoor {

/// A block that something points at, and the side of it that is met, in its own grid.
struct FacedBlock {
    Site site;
    Face side{};
};

/// The block beside one, or else the first of another volume that lies that way within a short gap. Blocks that stop
/// nothing are passed over, unless `takes_any`.
std::optional<FacedBlock> block_facing(const Site& from, Face way, bool takes_any = false);
/// Whether machines may reach into its slots. Those of a block with a mod's own screen are that mod's business.
bool is_container(const Site& block);
std::optional<FacedBlock> container_facing(const Site& from, Face way);

/// The names in a hopper's filter.
std::vector<std::string> filter_names(std::string_view words);
/// Moves as much of a stack into a container as it takes from that side. With `slots`, those stand in for its own.
void put_into(const FacedBlock& container, ItemStack& stack);
void put_into(const FacedBlock& container, std::vector<ItemStack>& slots, ItemStack& stack);

/// Moves that happen at the same moment. Each sees the containers as they were before any: an item that arrives cannot
/// leave again, and one that leaves makes no room. So only a contest for the last item or space depends on their order.
class ItemExchange {
public:
    /// Moves the first item that may leave the one and enter the other, or with `slot` only one from there.
    bool pass(const Site& from, const FacedBlock& to, std::optional<size_t> slot = std::nullopt);
    /// Takes the first item that may leave. The caller must put it somewhere.
    ItemStack take_one(const Site& from, std::optional<size_t> slot = std::nullopt);
    /// Writes the containers. No block may have changed since the first move.
    void commit(World& world);

private:
    struct Ledger {
        std::vector<ItemStack> before;
        std::vector<ItemStack> less_departures;
        std::vector<ItemStack> with_arrivals;
    };

    Ledger& ledger_of(const Site& container);
    /// The slots that have an item which may leave.
    std::vector<size_t> offers_of(const Site& container, std::optional<size_t> only);

    std::map<ToolPlace, Ledger> ledgers_;
};

}  // namespace unmoor
