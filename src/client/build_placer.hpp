#pragma once

#include "client/replica.hpp"

namespace unmoor {

/// Handles the build that the player is about to place: it uploads the file, holds the ghost (the preview) where the
/// player looks, and asks the server to place the build there. It also receives exports.
class BuildPlacer {
public:
    struct Ghost {
        /// The size of the build, before it is turned.
        Int3 size{0};
        /// Each cell of `cells` stands for `scale` cells of the build along each axis.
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

    /// Offers a build file to the server, replacing any earlier offer. `name` is only for display.
    void offer(std::string name, Bytes file);
    void put_away();
    /// A quarter turn clockwise.
    void turn() { turn_.quarters = (turn_.quarters + 1) & 3; }
    /// Mirrors the build left to right, as seen along `direction`.
    void mirror(Vec3 direction);
    void raise(int blocks) { lift_ = std::clamp(lift_ + blocks, -512, 512); }
    /// Asks the server for an export. `take_exports` later returns the file with `name`.
    void ask_for_export(const protocol::ExportBuild& order, std::string name);

    /// Appends the messages to send. Returns true if it has used the mouse buttons, which the hand must then ignore.
    bool tick(const Situation& now, ByteWriter& packet);
    /// Returns packets with as much of the file as may be sent in this tick.
    std::vector<Bytes> take_pieces();

    Result<> handle_message(const protocol::BuildStatus& status);
    Result<> handle_message(const protocol::BuildGhost& message, const Content& content);
    Result<> handle_message(const protocol::BuildProgress& progress);
    Result<> handle_message(const protocol::ExportedBuild& exported);

    /// Whether a build is being uploaded, aimed or placed.
    bool is_active() const { return stage_ != Stage::none; }
    bool is_aiming() const { return stage_ == Stage::aiming; }
    const std::string& name() const { return name_; }
    /// Null until the server has sent the ghost.
    const std::shared_ptr<const Ghost>& ghost() const { return ghost_; }
    BuildTurn turning() const { return turn_; }
    /// The cells that the build would fill. Empty while there is no ghost.
    const CellBox& box() const { return box_; }
    /// The progress of the upload, or of the server's work.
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
    /// True while a build is active, and afterwards until the mouse buttons have been released.
    bool holds_buttons_ = false;
    bool was_pressed_ = false;
    protocol::BuildProgress progress_;
    std::vector<protocol::ToServer> unsent_;
    /// The name of the export that has been requested.
    std::optional<std::string> awaited_;
    std::vector<Export> exports_;
};

}  // namespace unmoor
