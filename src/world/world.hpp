#pragma once

#include <set>

#include <deque>
#include "base/id_map.hpp"
#include "base/random.hpp"
#include "model/events.hpp"
#include "model/menu.hpp"
#include "sim/blast/blast.hpp"
#include "sim/blocks/tick_lists.hpp"
#include "sim/claims/state.hpp"
#include "sim/entities/burden.hpp"
#include "sim/entities/entity.hpp"
#include "sim/fluids/sea_chart.hpp"
#include "sim/groups/group.hpp"
#include "sim/groups/index.hpp"
#include "sim/groups/kinds.hpp"
#include "sim/joints/lists.hpp"
#include "sim/loader.hpp"
#include "sim/structure/verdict.hpp"
#include "voxel/world_light.hpp"

namespace unmoor {

/// The block whose screen a player has open, unless `kind` is the inventory.
struct OpenMenu {
    MenuKind kind = MenuKind::inventory;
    VolumeId volume{};
    Cell cell;
    BlockId block{};
    u32 serial = 0;
    /// As in `MenuView`.
    bool quiet = false;
};

/// What a helm would assemble.
struct Preview {
    std::vector<CellBox> boxes;
    std::string summary;
    /// It is shown until this tick, and for as long as the helm's screen is open.
    u64 until = 0;
};

struct DragState {
    bool on = false;
    /// The world for none.
    VolumeId held = VolumeId::world;
    /// The point that it is held by, and how far that is kept from the eye.
    GridPos grip;
    double distance = 0.0;
};

enum class LinkMode : u8 { hinge, motor, weld, ball, rope, spring, unlink };
constexpr std::array<std::string_view, 7> link_mode_names{"hinge", "motor", "weld", "ball", "rope", "spring", "unlink"};

struct LinkState {
    /// Every right click picks, whatever is in the hand.
    bool on = false;
    LinkMode mode{};
    /// The first block, and the side of it that was clicked.
    std::optional<std::tuple<VolumeId, Cell, Face>> picked;
};

struct HelmTask;

struct Player {
    PlayerRecord record;
    /// 0 while the player is away.
    int view_distance = 0;
    bool grounded = false;
    /// Of their last move: relative to the frame, in the world's axes.
    Vec3 velocity{0.0};
    /// The last tick in which they pushed a group.
    std::optional<u64> pushed_at;
    /// Counts the times that the simulation has put the player somewhere. Moves from before the last are void.
    u32 placement = 1;
    OpenMenu menu;
    u32 menus_opened = 0;
    /// The tick at which they fell asleep, and where.
    std::optional<u64> asleep_since;
    Footing lay_down_at;
    bool sneaking = false;
    DragState drag;
    LinkState link;
    /// While `record.seat` is taken: how, and what they asked for in which tick.
    std::optional<Seating> seating;
    Orders orders;
    u64 ordered_at = 0;
    std::shared_ptr<const Preview> preview;
    /// Null unless a helm is still working on their last click or order.
    std::shared_ptr<HelmTask> helm_task;
    /// Terrain that stays in memory for that task, however far off it is.
    CellBox pinned_terrain;
    /// They have just respawned, and nothing can attack them before this tick.
    u64 safe_until = 0;
    /// The group that they assembled last.
    VolumeId assembled{};
    /// Tells one visit of any player from all others.
    u64 visit = 0;
    /// Their arm swings until this tick.
    u64 swings_until = 0;
    /// As an operator, they are not held back by claims or by the number of their groups.
    bool is_operator = false;

    bool online() const { return view_distance > 0; }
    bool active() const { return online() && record.health.alive(); }
};

/// Blocks pass from one volume to another.
struct Relocation {
    VolumeId from{};
    VolumeId to{};
    /// Where the old grid lies in the new one.
    Pose pose;

    GridPos apply(GridPos p) const { return GridPos(pose.to_world(p).xyz); }
    Cell apply(Cell cell) const { return cell_of(apply(center_of(cell))); }
};

/// The loaded sections that have ticking fluid. Those that wait can do nothing until terrain beside them arrives.
struct FlowLists {
    std::set<SectionPos> ticking;
    std::set<SectionPos> waiting;
};

/// A survey on a worker, and the tick at which it takes effect.
struct HullSurvey {
    u64 due = 0;
    Job<Hull> job;
};

/// Where heat may have something to do. Everywhere else it costs nothing.
struct HeatLists {
    /// Groups that burn, or lie near something that could light them.
    std::set<VolumeId> warm;
    /// Cells of the world that have changed near lava or a campfire.
    std::map<SectionPos, CellBox> stirred;
    /// Fires of the world that fluid has run into.
    std::vector<Cell> flooded;
};

/// A judgement of load on a worker, and the tick at which it takes effect.
struct Judgement {
    u64 due = 0;
    Job<Verdict> job;
};

/// What differs from the world file.
struct Unsaved {
    std::set<SectionPos> sections;
    std::set<ColumnPos> columns;
    /// With the slots of their changed bricks. One that no longer exists is to be deleted.
    std::map<VolumeId, std::set<u32>> groups;
    std::set<std::string> players;
    /// One that no longer exists is to be deleted.
    std::set<EntityId> entities;
    /// The same.
    std::set<JointId> joints;
};

class Mods;

/// How a world is run. None of it is saved.
struct RunOptions {
    int threads = 1;
    /// A tick waits for the terrain that it wants, which makes runs repeat exactly. Otherwise terrain arrives when
    /// ready.
    bool lockstep = true;
    /// Terrain that nothing is near leaves memory.
    bool unload = false;
    /// Besides those of the base game.
    std::vector<GroupKind> kinds;
    /// May be null.
    std::shared_ptr<Mods> mods;
};

/// The whole state of a simulation, and none of its rules. It belongs to the thread that ticks it.
struct World {
    World(std::shared_ptr<const Content> registries, std::unique_ptr<const Generator> maker,
          std::unique_ptr<Storage> file, const RunOptions& run)
        : options(run), content(std::move(registries)), generator(std::move(maker)), storage(std::move(file)) {}

    const RunOptions options;
    const std::shared_ptr<const Content> content;
    const std::unique_ptr<const Generator> generator;
    /// Null for a world that lives in memory.
    const std::unique_ptr<Storage> storage;
    WorldRecord record;

    WorldVolume terrain{*content};
    Columns columns;
    WorldLight light{terrain, columns};
    GroupKinds kinds{*content, options.kinds};
    IdMap<VolumeId, Group> groups;
    GroupIndex group_index;
    /// The groups that are falling sand and the like.
    std::set<VolumeId> falling;
    /// The groups of which nothing collides. An entry may be out of date.
    std::map<VolumeId, Breakup> bodiless;
    std::set<VolumeId> awake_debris;
    /// With the tick at which each fell asleep. An entry may be out of date.
    std::set<std::pair<u64, VolumeId>> sleeping_debris;
    /// The same for strays.
    std::set<std::pair<u64, VolumeId>> sleeping_strays;
    /// The groups whose kind has an event hook, and what those are still to be told.
    std::set<VolumeId> listening;
    std::vector<std::pair<const GroupKind*, GroupEvent>> group_events;
    /// The latest, with their ticks.
    std::deque<std::pair<u64, Relocation>> relocations;
    physics::Space space{terrain, options.threads};
    JointLists joints;
    /// The groups whose vehicle parts or mass have changed since they were fitted.
    std::set<VolumeId> unfitted;
    /// By name, whether online or not.
    std::map<std::string, Player, std::less<>> players;
    std::map<EntityId, Entity> entities;
    /// Entities on terrain that is not loaded, and the section that each waits for.
    std::map<EntityId, EntityRecord> dormant;
    std::multimap<SectionPos, EntityId> awaited;
    TickLists ticks;
    FlowLists flow;
    SeaChart sea_chart;
    HeatLists heat;
    /// The player whose doing it is that things change just now; empty for nobody. See `OnBehalf`.
    std::string acting_for;
    ClaimState claims;
    /// Those that go off at the end of this tick.
    std::vector<Blast> blasts;

    /// What has happened since the outside last took these.
    std::vector<Event> events;
    /// The groups that were awake in the last tick.
    std::vector<VolumeId> moved;
    /// No point of any of them went further (m).
    double longest_stride = 0.0;
    /// Of the floating groups that something stands on.
    std::map<VolumeId, Burden> burdens;

    JobPool workers{options.lockstep ? options.threads - 1 : std::max(1, options.threads - 1)};
    Loader loader{workers, *generator, storage.get(), terrain, columns};
    std::map<VolumeId, HullSurvey> hull_surveys;
    /// The groups that wait for a judgement of their load, and those that are being judged.
    std::set<VolumeId> load_check_queue;
    std::map<VolumeId, Judgement> judgements;

    Unsaved unsaved;
    /// What the running commit is writing.
    Unsaved saving;
    JobPool writer{storage ? 1 : 0};
    std::optional<Job<Result<>>> commit;
    /// Why the last save failed, if it did.
    std::optional<Error> save_error;

    /// Null if there is none.
    Group* find_group(VolumeId id) {
        const auto found = groups.find(id);
        return found == groups.end() ? nullptr : &found->second;
    }
    Player* find_player(std::string_view name) {
        const auto found = players.find(name);
        return found == players.end() ? nullptr : &found->second;
    }
    /// The frame exists.
    WorldPos position_of(const Footing& footing) const {
        return find_volume(footing.frame)->pose().to_world(footing.feet);
    }
    /// m/s².
    double gravity() const { return record.rules[Rule::gravity] / 100.0; }
    /// Of this tick, for random numbers.
    u64 random_key() const { return keyed(record.settings.seed, record.tick); }
    const Volume* find_volume(VolumeId id) const {
        if (id == VolumeId::world) return &terrain;
        const auto found = groups.find(id);
        return found == groups.end() ? nullptr : &found->second.grid;
    }
};

}  // namespace unmoor
