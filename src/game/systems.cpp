#include "game/systems.hpp"

#include "systems/blasts/explosion.hpp"
#include "systems/circuits/circuits.hpp"
#include "systems/claims/claims.hpp"
#include "systems/controllers/controller.hpp"
#include "systems/cooking/cooking.hpp"
#include "systems/coupling/coupling.hpp"
#include "systems/creatures/creatures.hpp"
#include "systems/crushing/crushing.hpp"
#include "systems/cues/cues.hpp"
#include "systems/debris/debris.hpp"
#include "systems/devices/device.hpp"
#include "systems/drag/drag.hpp"
#include "systems/exploring/exploring.hpp"
#include "systems/falling/falling.hpp"
#include "systems/fire/fire.hpp"
#include "systems/fluids/flow.hpp"
#include "systems/guns/guns.hpp"
#include "systems/helm/helm.hpp"
#include "systems/hulls/hulls.hpp"
#include "systems/impacts/impacts.hpp"
#include "systems/instruments/instruments.hpp"
#include "systems/items/items.hpp"
#include "systems/lightning/lightning.hpp"
#include "systems/logic/logic.hpp"
#include "systems/machines/machines.hpp"
#include "systems/menus/menus.hpp"
#include "systems/mills/mills.hpp"
#include "systems/pistons/pistons.hpp"
#include "systems/places/places.hpp"
#include "systems/plants/plants.hpp"
#include "systems/power/power.hpp"
#include "systems/projectiles/projectiles.hpp"
#include "systems/sea/sea.hpp"
#include "systems/sleep/sleep.hpp"
#include "systems/structure/structure.hpp"
#include "systems/survival/survival.hpp"
#include "systems/teams/teams.hpp"
#include "systems/tools/tools.hpp"
#include "systems/trains/trains.hpp"
#include "systems/vehicles/vehicles.hpp"
#include "systems/weather/weather.hpp"

namespace unmoor {

std::vector<System> base_systems() {
    return {
        {"sleep", install_sleep},
        {"weather", install_weather},
        {"lightning", install_lightning},
        {"sea", install_sea},
        {"fluids", install_fluids},
        {"hulls", install_hulls},
        {"crushing", install_crushing},
        {"impacts", install_impacts},
        {"structure", install_structure},
        {"fire", install_fire},
        {"falling", install_falling},
        {"debris", install_debris},
        {"drag", install_drag},
        {"devices", install_devices},
        {"circuits", install_circuits},
        {"logic", install_logic},
        {"instruments", install_instruments},
        {"controllers", install_controllers},
        {"power", install_power},
        {"machines", install_machines},
        {"pistons", install_pistons},
        {"tools", install_tools},
        {"vehicles", install_vehicles},
        {"mills", install_mills},
        {"trains", install_trains},
        {"coupling", install_coupling},
        {"claims", install_claims},
        {"items", install_items},
        {"projectiles", install_projectiles},
        {"guns", install_guns},
        {"blasts", install_blasts},
        {"creatures", install_creatures},
        {"places", install_places},
        {"plants", install_plants},
        {"cooking", install_cooking},
        {"cues", install_cues},
        {"helm", install_helm},
        {"menus", install_menus},
        {"survival", install_survival},
        {"teams", install_teams},
        {"exploring", install_exploring},
    };
}

const Registry& base_registry() {
    static const Registry registry = make_registry(base_systems());
    return registry;
}

}  // namespace unmoor
