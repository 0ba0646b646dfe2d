#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

/// Lets those nearby hear and see the block that is there now being broken or placed.
inline void make_block_effect(const Site& site, Sound::What what) {
    if (site.state() == StateId::air) return;
    site.world.emit(
        EffectMade{block_effect(site.content(), what, site.state(), site.volume, site.cell), site.center()});
}

/// A sound that no material colours, at a place in the world.
inline void make_effect(World& world, WorldPos at, Sound sound, EffectVisual visual = EffectVisual::none) {
    world.emit(EffectMade{{.sound = sound, .at = GridPos(at.xyz), .visual = visual}, at});
}

}  // namespace unmoor
