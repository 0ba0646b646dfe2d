#pragma once

#include "base/random.hpp"
#include "client/client.hpp"

namespace unmoor {

/// Plays one client as a restless player would: it makes for its cluster, and there strolls, digs, builds and rides.
class Bot {
public:
    struct Activity {
        int dug = 0;
        int placed = 0;
        /// These two are in ticks.
        int riding = 0;
        int played = 0;
    };

    /// The bots of a cluster gather at `camp`, which is relative to where they first stand. The cluster's `leader`
    /// brings a raft.
    Bot(Client client, u64 seed, Vec3 camp, bool leader)
        : client_(std::move(client)), random_(seed), camp_(camp), leader_(leader) {}

    /// An error says why it is no longer connected.
    Result<> tick();

    Client& client() { return client_; }
    const Activity& activity() const { return activity_; }

private:
    enum class Task : u8 { travel, stroll, dig, build, ride };

    void arrive();
    void choose_task();
    Controls act();
    Controls walk_to(WorldPos goal);
    std::optional<WorldPos> nearest_deck() const;

    Client client_;
    Random random_;
    Vec3 camp_;
    bool leader_;
    std::optional<WorldPos> home_;
    bool has_raft_ = false;
    Task task_ = Task::travel;
    int ticks_left_ = 0;
    WorldPos goal_;
    /// The ticks for which the bot has been up against a wall.
    int stuck_ = 0;
    /// Where it has just tried to put a block.
    std::optional<std::pair<VolumeId, Cell>> built_;
    Activity activity_;
};

}  // namespace unmoor
