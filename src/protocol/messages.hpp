#pragma once

#include <variant>

#include "content/weather.hpp"
#include "model/effects.hpp"
#include "model/entity_view.hpp"
#include "model/inventory.hpp"
#include "model/menu.hpp"
#include "model/placement.hpp"
#include "model/player.hpp"
#include "model/statistics.hpp"
#include "protocol/build_messages.hpp"
#include "protocol/chart_messages.hpp"
#include "protocol/craft_messages.hpp"
#include "protocol/fluid_messages.hpp"
#include "protocol/packed_pose.hpp"
#include "voxel/block_data.hpp"
#include "voxel/grid_rules.hpp"

// All that a client and a server say to each other. A message's place in its variant is its tag, and its fields go
// in the order listed.
namespace unmoor::protocol {

constexpr u32 version = 4;

/// The first message. Its tag and first field never change, so that any two versions can tell that they differ.
struct Hello {
    u32 protocol = version;
    std::string name;
    i32 view_distance = 0;
    std::string password;

    UNMOOR_FIELDS(protocol, name, view_distance, password)
};

struct SetViewDistance {
    i32 blocks = 0;
    /// Groups that can be made out are wanted as far as `far_view_distance`.
    bool far_view = false;

    UNMOOR_FIELDS(blocks, far_view)
};

/// Sent every tick.
struct Move {
    /// From the last `Placed`.
    u32 placement = 0;
    Footing footing;
    Look look;
    /// The moment, in the server's ticks, of the poses that the client moved among.
    double pose_tick = 0.0;
    bool grounded = false;
    bool flying = false;
    bool sprinting = false;
    bool sneaking = false;
    bool noclip = false;

    UNMOOR_FIELDS(placement, footing, look, pose_tick, grounded, flying, sprinting, sneaking, noclip)
};

struct SelectSlot {
    u8 slot = 0;

    UNMOOR_FIELDS(slot)
};

struct PickItem {
    ItemId item{};

    UNMOOR_FIELDS(item)
};

/// Sent when digging begins, and again when the client finds that it has finished.
struct Dig {
    VolumeId volume{};
    Cell cell;
    bool finished = false;

    UNMOOR_FIELDS(volume, cell, finished)
};

struct Use {
    VolumeId volume{};
    Click click;
    bool sneaking = false;

    UNMOOR_FIELDS(volume, click, sneaking)
};

/// The player walks into a group. It follows a `Move`, at most every `push_report_ticks`.
struct Push {
    VolumeId group{};
    /// The way that they walk.
    Vec3 direction{0.0};

    UNMOOR_FIELDS(group, direction)
};
constexpr int push_report_ticks = 2;

struct Assemble {
    CellBox box;
    bool trim = false;

    UNMOOR_FIELDS(box, trim)
};

/// What a player asks for that needs no more said.
struct Act {
    enum class Deed : u8 {
        use_held,
        begin_eating,
        finish_eating,
        throw_one,
        throw_all,
        close_menu,
        respawn,
        switch_mode,
        begin_drawing,
        let_fly,
        /// Opens the screen of the helm that the player is at.
        read_helm
    };
    Deed deed{};

    UNMOOR_FIELDS(deed)
};

/// A blow at a flame.
struct Douse {
    VolumeId volume{};
    Cell cell;

    UNMOOR_FIELDS(volume, cell)
};

struct Attack {
    EntityId victim{};

    UNMOOR_FIELDS(victim)
};

/// Lays out one of the content's recipes.
struct FillGrid {
    u32 recipe = 0;
    bool all = false;

    UNMOOR_FIELDS(recipe, all)
};

struct WriteSign {
    std::string words;

    UNMOOR_FIELDS(words)
};

/// A line of chat, or with a leading slash a command.
struct Say {
    std::string words;

    UNMOOR_FIELDS(words)
};

/// Asks what the last word of a command could be.
struct Complete {
    std::string words;

    UNMOOR_FIELDS(words)
};

struct AtHelm {
    HelmOrder order{};

    UNMOOR_FIELDS(order)
};

struct Drag {
    enum class Deed : u8 { grab, drop, hurl, shove };
    Deed deed{};
    /// What is grabbed or shoved, and where.
    VolumeId volume{};
    GridPos point;

    UNMOOR_FIELDS(deed, volume, point)
};

/// Sent every second, so that a client is never silent. It may ask for `Load`.
struct Alive {
    bool wants_load = false;

    UNMOOR_FIELDS(wants_load)
};

using ToServer = std::variant<Hello, SetViewDistance, Move, SelectSlot, PickItem, Dig, Use, Push, Assemble, Act, Attack,
                              SlotClick, FillGrid, WriteSign, Say, Complete, AtHelm, Drag, Douse, AskChart, AskShips,
                              Alive, Steer, OfferBuild, BuildPiece, PlaceBuild, WithdrawBuild, ExportBuild>;

/// The server's last message.
struct Refused {
    std::string reason;

    UNMOOR_FIELDS(reason)
};

/// The answer to `Hello`. Ids in later messages are those that these files give.
struct Welcome {
    std::vector<ContentFile> content;

    UNMOOR_FIELDS(content)
};

/// Blocks and fluid, then light.
struct SectionData {
    SectionPos pos;
    Bytes data;
    /// Of a river in it; empty if there is none.
    std::vector<Current> currents;

    UNMOOR_FIELDS(pos, data, currents)
};

/// The light of the section that holds `changed`.
struct SectionLight {
    CellBox changed;
    Bytes data;

    UNMOOR_FIELDS(changed, data)
};

struct SectionGone {
    SectionPos pos;

    UNMOOR_FIELDS(pos)
};

/// Every cell of a small box, in the box's order.
struct CellsData {
    struct Value {
        StateId state{};
        FluidId fluid{};
        u8 level = 0;
        /// On a group.
        CellKind kind{};

        UNMOOR_FIELDS(state, fluid, level, kind)
    };

    VolumeId volume{};
    CellBox box;
    std::vector<Value> values;

    UNMOOR_FIELDS(volume, box, values)
};

/// A whole group, new or anew: its bricks, end to end.
struct GroupData {
    VolumeId id{};
    Pose pose;
    Bytes bricks;
    GroupTraits traits;
    /// The group that it has just split from, if any. Until now it has moved as that one did.
    VolumeId parent{};

    UNMOOR_FIELDS(id, pose, bricks, traits, parent)
};

/// Spots of a group that have caught fire, and those that have gone out. All that burn follow `GroupData`.
struct GroupFlames {
    VolumeId id{};
    std::vector<Cell> lit;
    std::vector<Cell> out;

    UNMOOR_FIELDS(id, lit, out)
};

struct GroupGone {
    VolumeId id{};

    UNMOOR_FIELDS(id)
};

/// Ends the packet that the server sends in each tick. Terrain may follow in one of its own. A sleeping group has no
/// pose in it.
struct Tick {
    struct Moved {
        VolumeId id{};
        PackedPose pose;
        /// As it falls asleep, so that it rests just where the server has it.
        std::optional<Pose> exactly;

        UNMOOR_FIELDS(id, pose, exactly)
    };
    /// Another player. The stack is what they hold.
    struct RemotePlayer {
        EntityView view;
        /// When they come into view.
        std::optional<std::string> name;

        UNMOOR_FIELDS(view, name)
    };

    u64 tick = 0;
    std::vector<Moved> groups;
    u32 day_tick = 0;
    /// Those that are new or have changed, and those that have left the view.
    std::vector<EntityView> entities;
    std::vector<EntityId> entities_gone;
    Weather weather{};
    /// Of the biome that the player is in.
    Precipitation precipitation{};
    /// The name of that biome, when it changes.
    std::optional<std::string> biome;
    /// The groups that players are dragging.
    std::vector<VolumeId> held;
    /// As with entities. Their ids are a series of their own.
    std::vector<RemotePlayer> remote_players;
    std::vector<EntityId> remote_players_gone;

    UNMOOR_FIELDS(tick, groups, day_tick, entities, entities_gone, weather, precipitation, biome, held, remote_players,
                  remote_players_gone)
};

/// The sounds and dust near the player in that tick. Each one's frame has been sent.
struct Effects {
    static constexpr size_t max_count = 32;

    u64 tick = 0;
    std::vector<Effect> effects;

    UNMOOR_FIELDS(tick, effects)
};

/// The server has put the player somewhere. The group underfoot has been sent.
struct Placed {
    u32 placement = 0;
    Footing footing;
    /// Only when joining or taking a seat: otherwise the view is the client's own.
    std::optional<Look> look;
    bool flying = false;
    std::optional<Seating> seating;

    UNMOOR_FIELDS(placement, footing, look, flying, seating)
};

/// What the server lets a player do beyond ordinary play.
struct Rights {
    /// The world's cheats are on, or the player is exempt from that rule. It allows the views that see through blocks.
    bool cheats = false;
    bool noclip = false;

    bool operator==(const Rights&) const = default;
    UNMOOR_FIELDS(cheats, noclip)
};

struct Status {
    GameMode mode{};
    Inventory inventory;
    /// Whether the server chose `inventory.selected`. Otherwise the client's own choice is newer.
    bool selects = false;
    DragMode drag{};
    Rights rights;

    UNMOOR_FIELDS(mode, inventory, selects, drag, rights)
};

/// A line for the player to read.
struct Notice {
    std::string words;

    UNMOOR_FIELDS(words)
};

struct Vitals {
    double health = 0.0;
    i32 food = 0;
    i32 air = 0;
    bool burning = false;
    bool asleep = false;
    /// Empty while the player lives.
    std::string death;

    bool operator==(const Vitals&) const = default;
    UNMOOR_FIELDS(health, food, air, burning, asleep, death)
};

/// A blow knocks the player away, in m/s.
struct Shove {
    Vec3 velocity{0.0};

    UNMOOR_FIELDS(velocity)
};

/// What can be seen of a block's data. It follows the block's cells.
struct BlockShown {
    VolumeId volume{};
    Cell cell;
    BlockData data;

    UNMOOR_FIELDS(volume, cell, data)
};

/// What someone said, or the reply to a command. It may have several lines.
struct ChatLine {
    std::string words;
    bool error = false;

    UNMOOR_FIELDS(words, error)
};

struct Completions {
    /// What was asked.
    std::string words;
    std::vector<std::string> choices;

    UNMOOR_FIELDS(words, choices)
};

/// The blocks of the world that a helm would assemble. None ends the last preview.
struct Marked {
    std::vector<CellBox> boxes;

    UNMOOR_FIELDS(boxes)
};

/// How hard the server has worked in its last minute of ticks: processor time of the tick thread.
struct Load {
    float mean_ms = 0.0F;
    float percentile_99_ms = 0.0F;
    float megabytes = 0.0F;

    UNMOOR_FIELDS(mean_ms, percentile_99_ms, megabytes)
};

using ToClient = std::variant<Refused, Welcome, SectionData, SectionLight, SectionGone, CellsData, GroupData, GroupGone,
                              Tick, Effects, Placed, Status, Notice, Vitals, Shove, BlockShown, MenuView, Statistics,
                              ChatLine, Completions, Marked, UpdateFluids, UpdateFluidEffects, SetFluid, SetFluids,
                              SectionFluids, HoldData, Pools, GroupFlames, ChartData, LandChanged, Ships, Load,
                              GearData, Joints, Gauges, BuildStatus, BuildProgress, BuildGhost, ExportedBuild>;

/// Appends a message to a packet.
void write(ByteWriter& packet, const ToServer& message);
void write(ByteWriter& packet, const ToClient& message);

/// That of a packet that begins with `Hello`, whatever version the rest is in.
std::optional<u32> version_of(ByteSpan packet);

/// The messages of a packet, if all of it is well formed.
Result<std::vector<ToServer>> read_from_client(ByteSpan packet);
Result<std::vector<ToClient>> read_from_server(ByteSpan packet);

}  // namespace unmoor::protocol
