#include "systems/power/power.hpp"

namespace unmoor {

double draw_power(const Site& /*block*/, double /*watts*/) {
    return 1.0;
}

void install_power(Registry& /*registry*/) {}

}  // namespace unmoor
