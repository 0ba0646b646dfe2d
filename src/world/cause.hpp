#pragma once

#include <array>
#include <string>
#include "base/types.hpp"

// Every change to blocks carries its cause, which says whose doing it is and what it takes to be allowed.
namespace unmoor {

/// Whose doing something is. The default is nobody's, such as a script's or an accident.
struct Agent {
    /// The player who answers for it, or empty.
    std::string player;
    bool is_creature = false;
    /// The blocks that it lays count as ground, as snow and the stone of a lava flow do, and not as built.
    bool is_nature = false;

    /// It is no actor's doing, but a script's, a console's or an accident.
    bool is_nobody() const { return player.empty() && !is_creature; }
    static Agent nature() { return {.is_nature = true}; }
};

/// Why blocks go. It decides what becomes of all that they held.
enum class Reason : u8 { edit, mining, fire, blast, collapse, impact };
constexpr std::array<std::string_view, 6> reason_names{"edit", "mining", "fire", "blast", "collapse", "impact"};

/// What an agent asks to do.
enum class Access : u8 {
    /// A change that follows from the rules of blocks, such as growth or a lost support, or that a script makes.
    rule,
    /// Opening, steering and linking.
    use,
    /// Breaking by hand.
    dig,
    /// Adding a block or fluid.
    build,
    /// Burning, blasting and ramming.
    harm,
    /// Assembling or mooring all that is in a box of the world.
    move
};

struct Cause {
    Agent by;
    Reason reason = Reason::edit;
    Access access = Access::rule;
};

}  // namespace unmoor
