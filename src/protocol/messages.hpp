#pragma once

#include <variant>

#include "content/weather.hpp"
#include "model/difficulty.hpp"
#include "model/effects.hpp"
#include "model/entity_view.hpp"
#include "model/inventory.hpp"
#include "model/menu.hpp"
#include "model/placement.hpp"
#include "model/player.hpp"
#include "model/speeds.hpp"
#include "model/statistics.hpp"
#include "protocol/build_messages.hpp"
#include "protocol/chart_messages.hpp"
#include "protocol/craft_messages.hpp"
#include "protocol/fluid_messages.hpp"
#include "protocol/hand_messages.hpp"
#include "protocol/media_messages.hpp"
#include "protocol/packed_pose.hpp"
#include "protocol/screen_messages.hpp"
#include "voxel/block_data.hpp"
#include "voxel/grid_rules.hpp"

// All that a client and a server say to each other. A message's place in its variant is its tag, and its fields go
// in the order listed.
namespace unmoor::protocol {

constexpr u32 version = 6;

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
    /// If true, groups that can be made out are wanted as far as `far_view_distance`.
    bool far_view = false;

    UNMOOR_FIELDS(blocks, far_view)
};

/// The player's position and state, sent every tick. The position is in the frame underfoot, and the server stores it
/// in that frame, so latency cannot make a rider slip.
struct Move {
    /// The `placement` of the latest `Placed`.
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

/// A right click on a creature. If nothing takes it, it goes to the block behind, or else to what is held.
struct UseCreature {
    ActorId creature{};
    /// The button has been down since an earlier click.
    bool is_repeat = false;
    std::optional<Use> behind;

    UNMOOR_FIELDS(creature, is_repeat, behind)
};

/// Reports that the player walks into a group. It follows a `Move`, at most every `push_report_ticks`.
struct Push {
    VolumeId group{};
    /// The player's walking direction.
    Vec3 direction{0.0};

    UNMOOR_FIELDS(group, direction)
};
constexpr int push_report_ticks = 2;

struct Assemble {
    CellBox box;
    bool trim = false;

    UNMOOR_FIELDS(box, trim)
};

/// A request that has no arguments.
struct Act {
    enum class Verb : u8 {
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
        read_helm,
        /// A button has gone down while the player is seated.
        seated_left_click,
        seated_right_click
    };
    Verb verb{};

    UNMOOR_FIELDS(verb)
};

/// Strikes a flame to put it out.
struct Douse {
    VolumeId volume{};
    Cell cell;

    UNMOOR_FIELDS(volume, cell)
};

struct Attack {
    ActorId victim{};

    UNMOOR_FIELDS(victim)
};

/// Fills the crafting grid for one of the content's recipes.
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
    enum class Verb : u8 { grab, drop, hurl, shove };
    Verb verb{};
    /// What is grabbed or shoved, and where.
    VolumeId volume{};
    GridPos point;

    UNMOOR_FIELDS(verb, volume, point)
};

/// Sent every second, so that a client is never silent. It may ask for `Load`.
struct Alive {
    bool wants_load = false;

    UNMOOR_FIELDS(wants_load)
};

using ToServer = std::variant<Hello, SetViewDistance, Move, SelectSlot, PickItem, Dig, Use, Push, Assemble, Act, Attack,
                              SlotClick, FillGrid, WriteSign, Say, Complete, AtHelm, Drag, Douse, AskChart, AskShips,
                              Alive, Steer, OfferBuild, BuildPiece, PlaceBuild, WithdrawBuild, ExportBuild, Swing,
                              FormAnswer, AskFiles, UseCreature, SlotGesture>;

/// Says why the server is ending the connection. It is the server's last message.
struct Refused {
    std::string reason;

    UNMOOR_FIELDS(reason)
};

/// The answer to `Hello`. Ids in later messages are those that these files give.
struct Welcome {
    /// A client in the server's own process is handed the files.
    std::vector<ContentFile> content;
    /// One on the network gets only their list, and answers with `AskFiles`.
    std::vector<FileEntry> listed;

    UNMOOR_FIELDS(content, listed)
};

/// The server has opened its world again, perhaps with other content. The client forgets all that it knows and says
/// `Hello` again, with no password. Until then, the server passes over what it sends.
struct Reloaded {
    /// A line for the chat.
    std::string words;
    bool is_failure = false;

    UNMOOR_FIELDS(words, is_failure)
};

/// A section of the world. `data` holds its blocks and fluid, then its light.
struct SectionData {
    SectionPos pos;
    Bytes data;
    /// The river's current for each line of cells. Empty if the section has no river.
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
        /// Used only for a group.
        CellKind kind{};

        UNMOOR_FIELDS(state, fluid, level, kind)
    };

    VolumeId volume{};
    CellBox box;
    std::vector<Value> values;

    UNMOOR_FIELDS(volume, box, values)
};

/// Blocks of one section, of the world or of a group, have taken other states. Their fluid and their data stay.
struct StatesData {
    VolumeId volume{};
    SectionPos section;
    /// Each has a cell's `index_in<Sections>` in its upper half, and the state in its lower.
    std::vector<u32> cells;

    UNMOOR_FIELDS(volume, section, cells)
};

/// A whole group, for the first time or as a replacement. `bricks` holds its encoded bricks, end to end.
struct GroupData {
    VolumeId id{};
    Pose pose;
    Bytes bricks;
    GroupTraits traits;
    /// The group that this one has just split from, if any. Until now it has moved as that one did.
    VolumeId parent{};

    UNMOOR_FIELDS(id, pose, bricks, traits, parent)
};

/// The cells of a group that have caught fire, and those that have gone out. After `GroupData`, all that burn are sent.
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
        /// The unrounded pose, sent as the group falls asleep so that it rests exactly where the server has it.
        std::optional<Pose> exactly;

        UNMOOR_FIELDS(id, pose, exactly)
    };
    /// Another player. `view.stack` is the held item.
    struct RemotePlayer {
        EntityView view;
        /// Sent only when the player comes into view.
        std::optional<std::string> name;
        /// Of their name tag, as 0xRRGGBB.
        u32 colour = 0;

        UNMOOR_FIELDS(view, name, colour)
    };

    u64 tick = 0;
    std::vector<Moved> groups;
    u32 day_tick = 0;
    /// The entities that are new or have changed, and those that have left the view.
    std::vector<EntityView> entities;
    std::vector<ActorId> entities_gone;
    Weather weather{};
    /// What falls in the biome that the player is in.
    Precipitation precipitation{};
    /// The name of that biome, when it changes.
    std::optional<std::string> biome;
    /// The groups that players are dragging.
    std::vector<VolumeId> held;
    /// Other players, listed as entities are. Their ids are a separate series.
    std::vector<RemotePlayer> remote_players;
    std::vector<ActorId> remote_players_gone;

    UNMOOR_FIELDS(tick, groups, day_tick, entities, entities_gone, weather, precipitation, biome, held, remote_players,
                  remote_players_gone)
};

/// The sounds and dust near the player in one tick: at most the `max_count` that the player would notice most. The
/// frame of each has already been sent.
struct Effects {
    static constexpr size_t max_count = 32;

    u64 tick = 0;
    std::vector<Effect> effects;

    UNMOOR_FIELDS(tick, effects)
};

/// Moves the player to a place that the server has chosen. The group underfoot has already been sent.
struct Placed {
    u32 placement = 0;
    Footing footing;
    /// Set only when joining or taking a seat. Otherwise the client keeps its own view.
    std::optional<Look> look;
    bool flying = false;
    std::optional<Seating> seating;

    UNMOOR_FIELDS(placement, footing, look, flying, seating)
};

/// What the server lets a player do beyond ordinary play, and the rules that their screens show.
struct Rights {
    /// True if the world's cheats are on, or the player is exempt from that rule. It allows the views that see through
    /// blocks.
    bool cheats = false;
    bool noclip = false;
    /// False if their map shows only what is charted.
    bool whole_map = true;
    Difficulty difficulty = Difficulty::normal;
    bool raids = false;

    bool operator==(const Rights&) const = default;
    UNMOOR_FIELDS(cheats, noclip, whole_map, difficulty, raids)
};

struct Status {
    GameMode mode{};
    Inventory inventory;
    /// Whether the server chose `inventory.selected`. Otherwise the client's own choice is newer.
    bool selects = false;
    DragMode drag{};
    Rights rights;
    Speeds speeds;

    UNMOOR_FIELDS(mode, inventory, selects, drag, rights, speeds)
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

/// Knocks the player back. The velocity is in m/s.
struct Shove {
    Vec3 velocity{0.0};

    UNMOOR_FIELDS(velocity)
};

/// The visible part of a block's data. It is sent after the block's cells.
struct BlockShown {
    VolumeId volume{};
    Cell cell;
    BlockData data;

    UNMOOR_FIELDS(volume, cell, data)
};

/// Names what has components: the world or a group by its volume, or an entity or the client's own player by its id.
struct ComponentOwner {
    VolumeId volume{};
    ActorId actor{};

    auto operator<=>(const ComponentOwner&) const = default;
    UNMOOR_FIELDS(volume, actor)
};

/// All the components of an owner that clients are shown. An empty list takes back those that were sent.
struct ComponentsShown {
    ComponentOwner owner;
    std::vector<SavedComponent> components;

    UNMOOR_FIELDS(owner, components)
};

/// What someone said, or the reply to a command. It may have several lines.
struct ChatLine {
    std::string words;
    bool error = false;

    UNMOOR_FIELDS(words, error)
};

struct Completions {
    /// The words of the `Complete` that this answers.
    std::string words;
    std::vector<std::string> choices;

    UNMOOR_FIELDS(words, choices)
};

/// The blocks of the world that a helm would assemble. An empty list ends the preview.
struct Marked {
    std::vector<CellBox> boxes;

    UNMOOR_FIELDS(boxes)
};

/// The server's load: the processor time of its tick thread over the last minute of ticks, and its memory.
struct Load {
    float mean_ms = 0.0F;
    float percentile_99_ms = 0.0F;
    float megabytes = 0.0F;

    UNMOOR_FIELDS(mean_ms, percentile_99_ms, megabytes)
};

using ToClient =
    std::variant<Refused, Welcome, SectionData, SectionLight, SectionGone, CellsData, GroupData, GroupGone, Tick,
                 Effects, Placed, Status, Notice, Vitals, Shove, BlockShown, MenuView, Statistics, ChatLine,
                 Completions, Marked, UpdateFluids, UpdateFluidEffects, SetFluid, SetFluids, SectionFluids, HoldData,
                 Pools, GroupFlames, ChartData, LandChanged, Charted, Ships, Load, GearData, Joints, Gauges,
                 BuildStatus, BuildProgress, BuildGhost, ExportedBuild, ComponentsShown, DigRefused, FormChanged,
                 HudChanged, FilePiece, Cues, WindData, Reloaded, StatesData>;

/// Appends a message to a packet.
void write(ByteWriter& packet, const ToServer& message);
void write(ByteWriter& packet, const ToClient& message);

/// Returns the protocol version of a packet that begins with `Hello`, whatever version the rest is in.
std::optional<u32> version_of(ByteSpan packet);

/// The messages of a packet, if all of it is well formed.
Result<std::vector<ToServer>> read_from_client(ByteSpan packet);
Result<std::vector<ToClient>> read_from_server(ByteSpan packet);

}  // namespace unmoor::protocol
