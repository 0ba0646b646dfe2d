#pragma once

#include "net/link.hpp"
#include "server/charting.hpp"
#include "server/cue_replication.hpp"
#include "server/file_upload.hpp"
#include "server/move_check.hpp"
#include "server/name_rules.hpp"
#include "server/rate_limiter.hpp"
#include "server/replication.hpp"
#include "systems/hulls/hull.hpp"
#include "world/world.hpp"

namespace unmoor {

class Server;
class BuildImporter;

/// A connection on its way from a session to one in the reloaded world.
struct Handover {
    std::unique_ptr<net::Link> link;
    bool is_owner = false;
    /// Empty for one who has not been admitted.
    std::string name;
    /// Its `Hello` has been answered, so it has to be told to start over.
    bool has_greeted = false;
    /// Its player has been in the world.
    bool has_place = false;
};

/// One client's connection: it checks what the client asks for, and tells it what happens.
class Session {
public:
    /// The `owner` of a world is always an operator.
    Session(Server& server, const LagHistory& lag_history, std::unique_ptr<net::Link> link, bool owner);
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// Acts on all that has arrived. False once the connection has ended, by either side's choice.
    bool receive();
    void request_terrain();
    /// `share` is the most bytes of terrain that it may take on a live server.
    void send_updates(std::span<const VolumeId> moved, size_t share);
    /// Tells the client why. The next `receive` ends it.
    void dismiss(const std::string& reason);
    void notify(const std::string& words);

    /// Null until the client has been welcomed.
    const Actor* player() const { return player_; }
    /// How often a move was overruled.
    int corrections() const { return corrections_; }
    /// Null until the client has been welcomed.
    BuildImporter* importer() const { return importer_.get(); }
    bool is_owner() const { return owner_; }
    void hear(const std::string& line, bool is_error = false) {
        protocol::write(outgoing_, protocol::ChatLine{line, is_error});
    }

    /// Empty until the client has been admitted, which may have been before a reload.
    const std::string& name() const { return name_; }
    /// Gives up the link. All that may be done with the session afterwards is to end it.
    Handover hand_over();
    /// For a new session on a link that has been handed over: that player needs no password.
    void expect_back(const std::string& name, bool has_place);
    /// Whether its player has entered the world, which may have been before a reload.
    bool has_place() const { return has_place_; }
    /// Whether the player was here before a reload, and has not moved or steered since.
    bool is_rejoining() const { return rejoining_ != Rejoining::no; }

private:
    enum class Rejoining : u8 { no, awaits_hello, loads };

    Result<> admit(const protocol::Hello& hello);
    // An error from any of these ends the connection. A request that merely cannot be met is dropped.
    Result<> handle_packet(ByteSpan packet);
    Result<> handle(const protocol::Hello& hello);
    Result<> handle(const protocol::AskFiles& asked);
    /// Lets the player into the world, if their client has just been sent all the files that it lacked.
    Result<> enter_after_upload();
    Result<> handle(const protocol::SetViewDistance& wanted);
    Result<> handle(const protocol::Move& move);
    Result<> handle(const protocol::SelectSlot& choice);
    Result<> handle(const protocol::PickItem& pick);
    Result<> handle(const protocol::Dig& dig);
    Result<> handle(const protocol::Use& use);
    Result<> handle(const protocol::UseCreature& use);
    Result<> handle(const protocol::Push& push);
    Result<> handle(const protocol::Assemble& order);
    Result<> handle(const protocol::Act& act);
    Result<> handle(const protocol::Attack& blow);
    Result<> handle(const protocol::Swing& blow);
    Result<> handle(const SlotClick& click);
    Result<> handle(const SlotGesture& gesture);
    Result<> handle(const FormAnswer& answer);
    Result<> handle(const protocol::FillGrid& order);
    Result<> handle(const protocol::WriteSign& sign);
    Result<> handle(const protocol::Say& line);
    Result<> handle(const protocol::Complete& line);
    Result<> handle(const protocol::AtHelm& asked);
    Result<> handle(const protocol::Drag& asked);
    Result<> handle(const protocol::Douse& blow);
    Result<> handle(const protocol::AskChart& asked) { return charting_.ask(world_, asked.key); }
    Result<> handle(const protocol::AskShips& asked);
    Result<> handle(const protocol::Alive& sign);
    Result<> handle(const protocol::Steer& steer);
    /// One about build files.
    template <class Message>
    Result<> handle(const Message& message);
    bool is_operator() const;
    /// Takes away what the player may no longer do, and tells an operator of damage to the world.
    void review_rights();
    bool may_cheat() const;
    bool may_noclip() const { return may_cheat() && player_->record.mode == GameMode::creative; }

    Server& server_;
    World& world_;
    std::unique_ptr<net::Link> link_;
    bool owner_;
    std::string name_;
    bool has_place_ = false;
    Rejoining rejoining_ = Rejoining::no;
    /// Absent within the process.
    std::optional<RateLimiter> rate_limiter_;
    bool dismissed_ = false;
    /// Bytes of terrain for each tick. It follows what the line can carry.
    size_t terrain_budget_ = 0;
    MoveCheck moves_;
    ByteWriter outgoing_;
    Actor* player_ = nullptr;
    Replication replication_;
    CueReplication cues_;
    /// Set once a client on the network has said hello.
    std::optional<FileUpload> upload_;
    Charting charting_;
    std::unique_ptr<BuildImporter> importer_;
    int corrections_ = 0;
};

}  // namespace unmoor
