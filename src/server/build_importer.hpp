#pragma once

#include <deque>

#include "protocol/messages.hpp"
#include "systems/blueprints/blueprint.hpp"
#include "systems/blueprints/placement.hpp"
#include "world/world.hpp"

namespace unmoor {

class Server;

/// Reads, places, takes back and exports builds for one operator. It does one thing at a time, and the long part of
/// each on a thread of its own. An error from `take` is a breach of the protocol; a refusal is a notice.
class BuildImporter {
public:
    /// All three outlive it.
    BuildImporter(Server& server, const Actor& player, ByteWriter& outgoing);

    Result<> take(const protocol::OfferBuild& offer);
    Result<> take(const protocol::BuildPiece& piece);
    Result<> take(const protocol::PlaceBuild& order);
    Result<> take(const protocol::WithdrawBuild& withdrawal);
    Result<> take(const protocol::ExportBuild& order);

    /// Whether the latest thing that the player has made is a placed build, and not an assembled group.
    bool has_latest_deed() const;
    /// Begins to take that back.
    Result<> undo();

    /// Once in each round.
    void update();

private:
    /// The part of a task that belongs to the tick thread.
    using Ending = std::function<void()>;
    struct Wait {
        CellBox box;
        Ending then;
        int rounds = 0;
    };
    struct Paste {
        std::shared_ptr<const Pasted> pasted;
        std::string name;
        /// The last that had been given out.
        u64 group_id = 0;
    };

    Result<> check_operator() const;
    /// Placing a build and taking it back are cheats. Exporting one is not.
    Result<> check_may_place() const;
    Result<> check_idle() const;
    /// Whether a build may be placed, and no other is being worked on.
    Result<> check_free() const;
    void start(std::string doing, std::function<Ending()> work);
    /// Has the box loaded, and then goes on.
    void wait_for(const CellBox& box, Ending then);
    void follow_wait();
    void read_offer();
    void plan(const protocol::PlaceBuild& order, const CellBox& box, const CellBox& ground);
    void finish_placing(u32 serial, const std::string& name, Result<Placement> placement);
    void restore(const Paste& paste);
    void end_offer();
    void notify(const std::string& words);

    const Server& server_;
    World& world_;
    const Actor& player_;
    ByteWriter& outgoing_;
    /// Its serial is 0 while there is none.
    protocol::OfferBuild offer_;
    Bytes file_;
    size_t acknowledged_ = 0;
    std::shared_ptr<const Blueprint> blueprint_;
    std::deque<Paste> pastes_;
    std::optional<Wait> wait_;
    std::string doing_;
    protocol::BuildProgress shown_;
    std::atomic<float> progress_ = 0.0F;
    std::optional<JobPool> pool_;
    /// Last, so that it ends before all that it uses.
    std::optional<Job<Ending>> job_;
};

}  // namespace unmoor
