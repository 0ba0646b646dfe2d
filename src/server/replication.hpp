#pragma once

#include <unordered_set>

#include <map>
#include "protocol/messages.hpp"
#include "server/component_replication.hpp"
#include "server/fluid_replication.hpp"
#include "server/remote_players.hpp"
#include "server/screen_replication.hpp"
#include "systems/helm/helm.hpp"
#include "world/relocation.hpp"
#include "world/world.hpp"

namespace unmoor {

/// What one client has been told, and the messages that bring it up to date.
class Replication {
public:
    /// Asks the world for the terrain that the player is still to get.
    void request_terrain(World& world, const Actor& player);

    /// Appends all that changed. `moved` are the groups that moved since the last call.
    void update(const World& world, const Actor& player, protocol::Rights rights, std::span<const VolumeId> moved,
                ByteWriter& packet);
    /// As `SetViewDistance::far_view`.
    void set_far_view(bool wanted) { review_groups_ |= std::exchange(far_view_, wanted) != wanted; }

    /// Appends the nearest sections that are still to go, until the packet has `budget` bytes.
    void send_sections(const World& world, size_t budget, ByteWriter& packet);
    /// The client has told of its own choice of slot, and need not hear it back.
    void slot_selected(u8 slot);
    ScreenReplication& screens() { return screens_; }

    /// Loads the groups that the client could see, and keeps those that it does in memory.
    void request_groups(World& world, const Actor& player) const;

private:
    /// Metres from which a group with those bounds is sent.
    double range_for(const CellBox& bounds) const;
    void follow(const World& world, const Actor& player, ByteWriter& packet);
    void send_events(const World& world, const Actor& player, ByteWriter& packet);

    void send_fluids(const World& world, ByteWriter& packet);
    void send_flames(const World& world, ByteWriter& packet) const;
    void send_group(const World& world, const Group& group, ByteWriter& packet);
    void take_back(VolumeId group, ByteWriter& packet);
    void send_groups(const World& world, const Actor& player, ByteWriter& packet);
    void send_player(const World& world, const Actor& player, protocol::Rights rights, ByteWriter& packet);
    void list_entities(const World& world, const Actor& player, protocol::Tick& tick);
    bool knows(VolumeId volume, Cell cell) const;

    SectionPos center_;
    int view_distance_ = 0;
    std::vector<Int3> offsets_;
    /// Every offset before this one has been sent.
    size_t first_unsent_ = 0;
    std::unordered_set<SectionPos, GridPointHash> sections_;
    std::set<VolumeId> groups_;
    bool review_groups_ = true;
    bool far_view_ = false;
    std::string biome_;
    FluidReplication fluids_;
    ComponentReplication components_;
    RemotePlayerReplication remote_players_;

    u32 placement_ = 0;
    bool is_seated_ = false;
    Gauges gauges_;
    std::optional<protocol::Status> status_;
    std::optional<protocol::Vitals> vitals_;
    ScreenReplication screens_;
    std::shared_ptr<const Preview> preview_;
    /// With the revision that was sent.
    std::map<ActorId, u32> entities_;
};

}  // namespace unmoor
