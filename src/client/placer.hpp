#pragma once

#include "client/replica.hpp"

namespace unmoor {

/// The build that the player is about to place: it sends the file, holds the ghost where the player looks, and asks for
/// it to be put there. It also waits for exports.
class Placer {
public:
    struct Ghost {
        /// Of the build, before it is turned.
        Int3 size{0};
        /// So many of the build's cells each way are one of `cells`.
        int scale = 1;
        CellBlock cells;
    };
    struct Situation {
        const Volume& world;
        WorldPos eye;
        Vec3 direction;
        bool attack;
        bool use;
        bool sneak;
    };
    struct Export {
        std::string name;
        Bytes file;
    };

    /// In place of any other. `name` is only shown.
    void offer(std::string name, Bytes file);
    void put_away();
    /// A quarter turn clockwise.
    void turn() { turn_.quarters = (turn_.quarters + 1) & 3; }
    /// Left and right change places, for one who looks that way.
    void mirror(Vec3 direction);
    void raise(int blocks) { lift_ = std::clamp(lift_ + blocks, -512, 512); }
    /// `name` comes back with the file.
    void ask_for_export(const protocol::ExportBuild& order, std::string name);

    /// Appends what is to be sent. Returns whether the mouse buttons are taken.
    bool tick(const Situation& now, ByteWriter& packet);
    /// The packets with as much of the file as may be sent in this tick.
    std::vector<Bytes> take_pieces();

    Result<> take_in(const protocol::BuildStatus& status);
    Result<> take_in(const protocol::BuildGhost& message, const Content& content);
    Result<> take_in(const protocol::BuildProgress& progress);
    Result<> take_in(const protocol::ExportedBuild& exported);

    /// Whether a build is on its way, or in the hand.
    bool is_active() const { return stage_ != Stage::none; }
    bool is_aiming() const { return stage_ == Stage::aiming; }
    const std::string& name() const { return name_; }
    /// Null until it has come.
    const std::shared_ptr<const Ghost>& ghost() const { return ghost_; }
    BuildTurn turning() const { return turn_; }
    /// The cells that it would fill. Empty while there is no ghost.
    const CellBox& box() const { return box_; }
    /// Of sending, or of the server's work.
    protocol::BuildProgress progress() const;
    std::vector<Export> take_exports() { return std::exchange(exports_, {}); }

private:
    enum class Stage : u8 { none, offered, sending, aiming, placing };

    void aim(const Situation& now);

    Stage stage_ = Stage::none;
    u32 serial_ = 0;
    std::string name_;
    Bytes file_;
    size_t sent_ = 0;
    size_t acknowledged_ = 0;
    std::shared_ptr<const Ghost> ghost_;
    BuildTurn turn_;
    int lift_ = 0;
    CellBox box_;
    /// A button has been down since it was last the ghost's.
    bool holds_buttons_ = false;
    bool was_pressed_ = false;
    protocol::BuildProgress progress_;
    std::vector<protocol::ToServer> unsent_;
    /// Of the export that has been asked for.
    std::optional<std::string> awaited_;
    std::vector<Export> exports_;
};

}  // namespace unmoor
