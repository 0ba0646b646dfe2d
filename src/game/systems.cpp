#include "game/systems.hpp"


namespace unmoor {

std::vector<System> base_systems() {
    return {
        {"sleep", install_sleep},
        {"weather", install_weather},
        {"lightning", install_lightning},
        {"fluids", install_fluids},
        {"hulls", install_hulls},
        {"crushing", install_crushing},
        {"structure", install_structure},
        {"fire", install_fire},
        {"falling", install_falling},
        {"debris", install_debris},
        {"drag", install_drag},
        {"machines", install_machines},
        {"vehicles", install_vehicles},
        {"claims", install_claims},
        {"items", install_items},
        {"projectiles", install_projectiles},
        {"blasts", install_blasts},
        {"creatures", install_creatures},
        {"plants", install_plants},
        {"cooking", install_cooking},
        {"helm", install_helm},
        {"menus", install_menus},
        {"survival", install_survival},
    };
}

const Registry& base_registry() {
    static const Registry registry = make_registry(base_systems());
    return registry;
}

}  // namespace unmoor
