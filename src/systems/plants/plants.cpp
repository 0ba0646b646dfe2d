#include "systems/plants/plants.hpp"

#include "systems/plants/callbacks.hpp"
#include "systems/weather/settling.hpp"

namespace unmoor {

void install_plants(Registry& registry) {
    auto& rows = registry.behaviours;
    rows[Behaviour("crop")] = {.random_tick = grow_crop, .restless = is_unripe, .fertilise = hasten_crop};
    rows[Behaviour("stalk")] = {.random_tick = grow_stalk, .restless = can_grow_taller};
    rows[behaviour::farmland] = {.random_tick = soak_farmland};
    rows[behaviour::sapling] = {.random_tick = grow_sapling, .fertilise = hasten_sapling};
    rows[behaviour::leaves] = {.scheduled_tick = decay_leaves, .neighbour_change = loosen_leaves};
    rows[Behaviour("soil")] = {.random_tick = spread_turf, .restless = can_green};
    rows[Behaviour("turf")] = {.random_tick = smother_turf, .restless = is_smothered};
    rows[behaviour::melts] = {.random_tick = melt_ice};
    rows[Behaviour("thaws")] = {.random_tick = thaw_snow};
    rows[Behaviour("ages")] = {.random_tick = oxidise};
}

}  // namespace unmoor
