#pragma once

#include "net/link.hpp"
#include "server/charting.hpp"
#include "server/move_check.hpp"
#include "server/replication.hpp"

namespace unmoor {

/// One client's connection: it checks what the client asks for, and tells it what happens.
class Session {
public:
    /// The `owner` of a world may change their own mode and use every command.
    Session(World& world, const Hindsight& hindsight, std::unique_ptr<net::Link> link, bool owner)
        : world_(world), link_(std::move(link)), owner_(owner), moves_(world, hindsight) {}
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// Acts on all that has arrived. False once the connection has ended, by either side's choice.
    bool receive();
    void request_terrain();
    void send_updates(std::span<const VolumeId> moved);
    void notify(const std::string& words);

    /// Null until the client has been welcomed.
    const Player* player() const { return player_; }
    /// How often a move was overruled.
    int corrections() const { return corrections_; }

private:
    // An error from any of these ends the connection. A request that merely cannot be met is dropped.
    Result<> handle_packet(ByteSpan packet);
    Result<> handle(const protocol::Hello& hello);
    Result<> handle(const protocol::SetViewDistance& wanted);
    Result<> handle(const protocol::Move& move);
    Result<> handle(const protocol::SelectSlot& choice);
    Result<> handle(const protocol::PickItem& pick);
    Result<> handle(const protocol::Dig& dig);
    Result<> handle(const protocol::Use& use);
    Result<> handle(const protocol::Push& push);
    Result<> handle(const protocol::Assemble& order);
    Result<> handle(const protocol::Act& act);
    Result<> handle(const protocol::Attack& blow);
    Result<> handle(const SlotClick& click);
    Result<> handle(const protocol::FillGrid& order);
    Result<> handle(const protocol::WriteSign& sign);
    Result<> handle(const protocol::Say& line);
    Result<> handle(const protocol::Complete& line);
    Result<> handle(const protocol::AtHelm& asked);
    Result<> handle(const protocol::Drag& asked);
    Result<> handle(const protocol::Douse& blow);
    Result<> handle(const protocol::AskChart& asked) { return charting_.ask(world_, asked.key); }
    Result<> handle(const protocol::AskShips& asked);
    bool may_noclip() const { return owner_ && player_->record.mode == GameMode::creative; }

    bool can_reach(VolumeId volume, Cell cell) const;

    struct Digging {
        VolumeId volume{};
        Cell cell;
        u64 since = 0;
    };

    World& world_;
    std::unique_ptr<net::Link> link_;
    bool owner_;
    MoveCheck moves_;
    ByteWriter outgoing_;
    Player* player_ = nullptr;
    Replication replication_;
    Charting charting_;
    std::optional<Digging> digging_;
    /// The ticks at which the player began to eat, and to draw a bow or a spear.
    std::optional<u64> eating_since_;
    std::optional<u64> drawing_since_;
    int corrections_ = 0;
};

/// Whether a player may have this name.
Result<> check_player_name(std::string_view name);

}  // namespace unmoor
