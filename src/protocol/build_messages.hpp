#pragma once

#include "content/ids.hpp"
#include "model/build_turn.hpp"

namespace unmoor::protocol {

// The messages about build files. A client offers one, sends it in pieces once the server has agreed, is sent its
// ghost, and says where it goes.

/// Size limits in bytes.
struct BuildTraffic {
    /// The largest file, in either direction.
    size_t most = size_t{64} << 20U;
    size_t piece = size_t{32} << 10U;
    /// How far a client may send ahead of the server's last `BuildStatus`. The server sends at most one of those a
    /// tick.
    size_t window = size_t{256} << 10U;
};
constexpr BuildTraffic build_traffic;

/// Announces an upload. It replaces any earlier offer.
struct OfferBuild {
    /// Tells one offer of a client from the next. Never 0.
    u32 serial = 0;
    /// For the log and the chat.
    std::string name;
    u64 size = 0;

    UNMOOR_FIELDS(serial, name, size)
};

struct BuildPiece {
    u32 serial = 0;
    Bytes bytes;

    UNMOOR_FIELDS(serial, bytes)
};

struct PlaceBuild {
    u32 serial = 0;
    /// The build's lowest corner, after it has been turned.
    Cell corner;
    BuildTurn turn;
    bool as_group = false;
    /// If true, a group that is placed on water is trimmed and given a helm.
    bool seaworthy = true;

    UNMOOR_FIELDS(serial, corner, turn, as_group, seaworthy)
};

struct WithdrawBuild {
    u32 serial = 0;

    UNMOOR_FIELDS(serial)
};

/// Asks for a machine as a build file, or, if `machine` is the world, for `box` of the world.
struct ExportBuild {
    CellBox box;
    VolumeId machine{};

    UNMOOR_FIELDS(box, machine)
};

struct BuildStatus {
    /// `ready` follows a placement that was refused. After `over` the server has forgotten the offer.
    enum class Stage : u8 { receiving, ready, over };
    u32 serial = 0;
    Stage stage{};
    u64 received = 0;

    UNMOOR_FIELDS(serial, stage, received)
};

/// The server's background work for this client. `doing` is empty when there is none.
struct BuildProgress {
    std::string doing;
    /// From 0 to 1.
    float share = 0.0F;

    bool operator==(const BuildProgress&) const = default;
    UNMOOR_FIELDS(doing, share)
};

/// The blocks of an offered build, to be shown before it is placed.
struct BuildGhost {
    static constexpr i64 max_cells = 1'000'000;
    static constexpr int max_side = 256;
    struct Run {
        StateId state{};
        u32 count = 0;

        UNMOOR_FIELDS(state, count)
    };

    u32 serial = 0;
    /// The size of the build.
    Int3 size{0};
    /// Each cell of the ghost stands for `scale` cells of the build along each axis.
    i32 scale = 1;
    /// x varies fastest, then z, then y.
    std::vector<Run> runs;

    CellBox box() const { return {Cell{}, Cell{} + (size - 1) / scale}; }
    UNMOOR_FIELDS(serial, size, scale, runs)
};

/// The answer to each `ExportBuild`. The file is empty if the request was refused.
struct ExportedBuild {
    Bytes file;

    UNMOOR_FIELDS(file)
};

}  // namespace unmoor::protocol
