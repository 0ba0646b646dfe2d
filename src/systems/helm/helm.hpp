#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

// The helm block: it sets the build that it stands on loose, and moors it again.

/// What a helm would assemble.
struct Preview {
    /// Those that will lie under water come twice.
    std::vector<CellBox> boxes;
    std::string summary;
    /// It is shown until this tick, and for as long as the helm's screen is open.
    u64 until = 0;
};

/// What a helm's screen shows.
struct HelmView {
    std::string text;
    /// What can be done.
    std::vector<HelmOrder> orders;
};

struct HelmTask;

/// A component of an actor.
struct HelmWork {
    std::shared_ptr<const Preview> preview;
    /// Null unless a helm is still working on their last click or order.
    std::shared_ptr<HelmTask> task;
};

/// Shows the player what would assemble with a block of the world. A large build takes some ticks.
void preview_from(const Site& block, Actor& player);
/// On a group, the player takes it, and its screen is shown at a second click. In the world that opens at once, and
/// shows the player what it would take.
bool take_helm(Site& site, Actor& player);
/// At the helm whose screen the player has open. Returns a line for them to read.
Result<std::string> give_order(World& world, Actor& player, HelmOrder order);
/// A click or an order for a large build takes several ticks. This does one tick's part of it, and tells the player the
/// outcome. It is dropped if they have died or left.
void tick_helm_task(World& world, Actor& player);
/// Does all the rest of it at once.
void finish_helm_task(World& world, Actor& player);
/// What a player reads when an order fails.
std::string refusal_of(const Error& error);
/// Fills in what its screen shows.
void describe_helm(const World& world, const Actor& player, HelmView& view);

void install_helm(Registry& registry);

}  // namespace unmoor
