#include "sim/mods.hpp"

#include "sim/blocks/site.hpp"

namespace unmoor {

void tell_mods(World& world, Happening happening) {
    if (world.options.mods) world.options.mods->hear(world, std::move(happening));
}

void tell_mods(const Site& site, Happening::What what, const std::string& player) {
    if (!site.world.options.mods || site.state() == StateId::air) return;
    tell_mods(site.world, {what, player, site.volume, site.cell, site.state(), site.center()});
}

}  // namespace unmoor
