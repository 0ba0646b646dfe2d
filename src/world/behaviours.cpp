#include "world/behaviours.hpp"

namespace unmoor {

namespace {

/// Calls `visit` with each row of the block's behaviours, for as long as it is still that block. Whether any gave true.
template <class Visit>
bool for_each_row(const Site& site, Visit visit) {
    const BlockType& type = site.type();
    const std::span<const BlockBehaviour* const> rows = behaviours_of(site.world, type);
    bool any = false;
    for (const BlockBehaviour* row : rows) {
        if (row == rows.front() || &site.type() == &type) any |= visit(*row);
    }
    return any;
}

template <class Callback, class Place, class... Args>
void notify(Callback BlockBehaviour::* which, Place& site, Args&... args) {
    for_each_row(site, [&](const BlockBehaviour& row) {
        if (row.*which) (row.*which)(site, args...);
        return false;
    });
}

}  // namespace

bool is_restless(const Site& site) {
    return for_each_row(
        site, [&](const BlockBehaviour& row) { return row.random_tick && (!row.restless || row.restless(site)); });
}

bool on_random_tick(Site& site) {
    return for_each_row(site, [&](const BlockBehaviour& row) {
        return row.random_tick && (!row.restless || row.restless(site)) && row.random_tick(site);
    });
}

void on_scheduled_tick(Site& site) {
    notify(&BlockBehaviour::scheduled_tick, site);
}

void on_neighbour_changed(Site& site, Face side) {
    notify(&BlockBehaviour::neighbour_change, site, side);
}

void on_arrival(Site& site) {
    notify(&BlockBehaviour::arrival, site);
}

bool on_used(Site& site, Actor& player) {
    return for_each_row(site, [&](const BlockBehaviour& row) { return row.use && row.use(site, player); });
}

bool on_fertilise(Site& site) {
    return for_each_row(site, [&](const BlockBehaviour& row) { return row.fertilise && row.fertilise(site); });
}

int slot_count(const Registry& registry, const BlockType& type) {
    int slots = type.slots;
    for (const Behaviour name : type.behaviours) {
        if (const auto row = registry.behaviours.find(name); row != registry.behaviours.end()) {
            slots = std::max(slots, row->second.slots);
        }
    }
    return slots;
}

std::optional<MenuKind> menu_of(const World& world, const BlockType& type) {
    for (const BlockBehaviour* row : behaviours_of(world, type)) {
        if (row->screen) return row->screen;
    }
    return std::nullopt;
}

}  // namespace unmoor
