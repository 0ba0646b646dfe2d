#pragma once

#include <deque>
#include <variant>

#include "script/interpreter.hpp"
#include "sim/mods.hpp"

namespace unmoor::lua {

/// What the scripts keep for one world.
struct Mailbox {
    struct Delivery {
        Callback to;
        std::variant<Happening, GroupEvent> event;
        /// It is for that very block, and void if the block has gone meanwhile.
        bool needs_block = false;
    };
    struct Presence {
        u64 visit = 0;
        bool alive = true;
        size_t faults_told = 0;
    };

    std::deque<Delivery> due;
    /// The players who were online when the scripts last acted.
    std::map<std::string, Presence> present;
    /// The references of the `data` tables that have been asked for.
    std::map<VolumeId, int> tables;
    bool has_begun = false;
};

}  // namespace unmoor::lua
