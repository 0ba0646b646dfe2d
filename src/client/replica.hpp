#pragma once

#include <map>
#include <set>

#include "client/entity_copy.hpp"
#include "client/gear_copy.hpp"
#include "model/pose_history.hpp"
#include "protocol/messages.hpp"
#include "voxel/grid.hpp"
#include "voxel/world_volume.hpp"

namespace unmoor {

/// The client's copy of a group.
struct GroupCopy {
    /// The grid is placed at its pose for the client's latest tick.
    Grid grid;
    /// The pose one tick before.
    Pose earlier;
    PoseHistory history;
    /// Counts the changes to its cells.
    u64 revision = 0;
    /// The ticks, up to a second's worth, for which the group has lain still or only swayed, and nobody has held it.
    int still_ticks = 0;
    GearCopy gear;

    GridPos pivot() const { return bounds_of(grid.bounds()).center(); }
    /// The pose a fraction `alpha` of the way through the latest tick.
    Pose pose_at(double alpha) const { return blend(earlier, grid.pose(), pivot(), alpha); }
};

/// The furthest (m) that any point of `box` moves between two poses.
double drift_between(const Pose& a, const Pose& b, const CellBox& box);

/// The client's copy of another player.
struct RemotePlayerCopy {
    std::string name;
    EntityCopy body;
    /// Of the name tag, as 0xRRGGBB.
    u32 colour = 0;
};

/// A box of a volume whose look has changed, or that has come or gone.
struct ViewChange {
    VolumeId volume{};
    CellBox box;
};

/// The client's copy of what is around it, made from the server's messages alone.
class Replica {
public:
    explicit Replica(std::shared_ptr<const Content> content) : content_(std::move(content)), world_(*content_) {}

    const Content& content() const { return *content_; }
    const WorldVolume& world() const { return world_; }
    const std::map<VolumeId, GroupCopy>& groups() const { return groups_; }
    /// Null if it is not known.
    const Volume* find_volume(VolumeId id) const;
    /// The pose of a known volume a fraction `alpha` of the way through the latest tick.
    Pose pose_at(VolumeId id, double alpha) const;
    /// The replica has the frame of every entity.
    const std::map<ActorId, EntityCopy>& entities() const { return entities_; }
    const std::map<ActorId, RemotePlayerCopy>& remote_players() const { return remote_players_; }
    /// The replica has both volumes of every joint.
    const std::map<JointId, JointView>& joints() const { return joints_; }
    /// The components that the server's systems show of the world, a group or an actor. Those of a block are in its
    /// data.
    const std::map<protocol::ComponentOwner, std::vector<SavedComponent>>& components() const { return components_; }
    u64 server_tick() const { return server_tick_; }
    /// Ticks since midnight.
    u32 day_tick() const { return day_tick_; }
    Weather weather() const { return weather_; }
    /// The name of the biome that the player is in.
    const std::string& biome() const { return biome_; }

    /// What is falling where the player is.
    Precipitation precipitation() const { return weather_ == Weather::clear ? Precipitation::none : precipitation_; }
    /// Every burning cell, keyed by volume and section.
    using Flames = std::map<std::pair<VolumeId, SectionPos>, std::vector<Cell>>;
    const Flames& flames();
    /// The groups whose bounds overlap a box.
    std::vector<NamedVolume> groups_in(const WorldBounds& box) const;
    bool is_known(const ItemStack& stack) const { return raw(stack.item) < content_->item_count(); }

    // Each of these fails if the message is malformed, or does not fit what was sent before.
    Result<> apply(const protocol::SectionData& message);
    Result<> apply(const protocol::SectionLight& message);
    Result<> apply(const protocol::SectionGone& message);
    Result<> apply(const protocol::CellsData& message);
    Result<> apply(const protocol::StatesData& message);
    Result<> apply(const protocol::GroupData& message);
    Result<> apply(const protocol::GroupGone& message);
    Result<> apply(const protocol::GroupFlames& message);
    Result<> apply(const protocol::Tick& message);
    Result<> apply(const protocol::BlockShown& message);
    Result<> apply(const protocol::ComponentsShown& message);
    Result<> apply(const protocol::DigRefused& message);
    Result<> apply(const protocol::UpdateFluids& message);
    Result<> apply(const protocol::UpdateFluidEffects& message);
    Result<> apply(const protocol::SetFluid& message);
    Result<> apply(const protocol::SetFluids& message);
    Result<> apply(const protocol::SectionFluids& message);
    Result<> apply(const protocol::HoldData& message);
    Result<> apply(const protocol::Pools& message);
    Result<> apply(const protocol::GearData& message);
    Result<> apply(const protocol::Joints& message);

    /// Advances the groups by one of the client's ticks. They are drawn, and collided with, two ticks behind the
    /// server's latest, so that there is a pose on either side to blend even when a packet is late.
    void advance_poses();
    /// The moment that the groups are at, in the server's ticks.
    double pose_tick() const { return pose_tick_; }

    /// Removes a block ahead of the server. It comes back when the server refuses, or after `rollback_ticks` unless the
    /// server has changed it.
    void predict_removal(VolumeId volume, Cell cell);
    /// Call it once in each of the client's ticks.
    void age_predictions();
    static constexpr int rollback_ticks = 30;

    /// Returns what has changed since the last call. The first call lists everything; nothing is recorded before it.
    std::vector<ViewChange> take_changes();
    /// Makes the next call of `take_changes` a first one.
    void forget_changes() { changes_.reset(); }

private:
    /// A block whose removal is predicted, as the server last had it.
    struct Prediction {
        VolumeId volume{};
        Cell cell;
        StateId state{};
        BlockData data;
        int age = 0;
    };

    bool is_known(const EntityView& view) const;
    void hide(Prediction& block);
    void bring_back(const Prediction& block);
    /// Checks the predictions in `box` against the cells that the server has just sent for it.
    void review_predictions(VolumeId volume, const CellBox& box);
    void note(VolumeId volume, const CellBox& box);
    /// Like `note`, for a change of light alone.
    void note_look(VolumeId volume, const CellBox& box);
    Volume* find_mutable(VolumeId id);

    std::shared_ptr<const Content> content_;
    WorldVolume world_;
    std::map<VolumeId, GroupCopy> groups_;
    std::map<ActorId, EntityCopy> entities_;
    std::map<ActorId, RemotePlayerCopy> remote_players_;
    std::map<JointId, JointView> joints_;
    std::map<protocol::ComponentOwner, std::vector<SavedComponent>> components_;
    std::vector<Prediction> predictions_;
    u32 day_tick_ = 0;
    Weather weather_{};
    Precipitation precipitation_{};
    std::string biome_;
    /// The groups that players are dragging.
    std::vector<VolumeId> held_;
    Flames flames_;
    /// The sections for which `flames_` may be out of date.
    std::set<Flames::key_type> changed_sections_;
    u64 server_tick_ = 0;
    double pose_tick_ = 0.0;
    std::optional<std::vector<ViewChange>> changes_;
};

}  // namespace unmoor
