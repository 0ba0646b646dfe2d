#pragma once

#include <deque>
#include <variant>

#include "script/happening.hpp"
#include "script/interpreter.hpp"

namespace unmoor::lua {

/// What the scripts keep for one world.
struct Mailbox {
    struct Delivery {
        Callback to;
        std::variant<Happening, GroupEvent> event;
        /// It is for that very block, and void if the block has gone meanwhile.
        bool needs_block = false;
        /// If it is set, it makes the call in place of `event`, within the budget of `to`. It is given the stage.
        std::function<void(World&, size_t)> run;
    };
    struct Presence {
        u64 visit = 0;
        bool alive = true;
        size_t faults_told = 0;
    };

    struct Queue {
        std::deque<Delivery> due;
        /// For how many ticks on end some have had to wait.
        int ticks_behind = 0;
    };

    /// By the rank of their author, so that one mod's flood holds up no other.
    std::map<size_t, Queue> queues;
    /// The players who were online when the scripts last acted.
    std::map<std::string, Presence> present;
    struct Table {
        int reference = 0;
        /// Its bytes as the record has them.
        std::string stored;
    };
    /// The `data` tables that have been asked for.
    std::map<VolumeId, Table> tables;
    /// Those that have been asked for since the last save, and the last of the others that had its turn.
    std::set<VolumeId> tables_asked_for;
    VolumeId last_table_checked{};
    bool has_begun = false;
};

}  // namespace unmoor::lua
