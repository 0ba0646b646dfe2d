#pragma once

#include "protocol/messages.hpp"
#include "world/group.hpp"

namespace unmoor {

/// What one client has been told of fluids and of the insides of hulls.
class FluidReplication {
public:
    /// All types and effects at first, and afterwards what has changed.
    void send_tables(const Content& content, ByteWriter& packet);
    /// The fluid has changed in those cells of a section that the client has.
    static void send_changes(const WorldVolume& terrain, SectionPos pos, std::vector<u16> cells, ByteWriter& packet);

    /// Whatever differs from what was sent of a group's compartments and pools.
    void send_hold(const Group& group, ByteWriter& packet);
    /// The client no longer has that group's.
    void forget_hold(VolumeId group) { holds_.erase(group); }

private:
    template <class Type>
    struct SentTable {
        size_t revision = 0;
        std::vector<const Type*> versions;
    };
    struct SentHold {
        std::shared_ptr<const HoldShape> shape;
        std::vector<protocol::Pools::Wet> pools;
    };

    template <class Id, class Type>
    static void send_table(const LiveTable<Id, Type>& table, SentTable<Type>& sent, ByteWriter& packet);

    SentTable<FluidType> types_;
    SentTable<FluidEffect> effects_;
    std::map<VolumeId, SentHold> holds_;
};

}  // namespace unmoor
