#pragma once

#include "model/speeds.hpp"
#include "motion/walker.hpp"

namespace unmoor {

/// The rules by which a client moves a player who has those speeds, and by which the server checks the moves.
inline WalkRules walk_rules_for(const Speeds& speeds) {
    WalkRules rules;
    rules.walk_speed *= speeds.walk;
    rules.swim_speed *= speeds.walk;
    rules.jump_speed *= speeds.jump;
    rules.gravity *= speeds.gravity;
    return rules;
}

}  // namespace unmoor
