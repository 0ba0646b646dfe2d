#include "server/fluid_replication.hpp"

#include "model/codecs.hpp"

namespace unmoor {

template <class Id, class Type>
void FluidReplication::send_table(const LiveTable<Id, Type>& table, SentTable<Type>& sent, ByteWriter& packet) {
    using Update = protocol::TableUpdate<Id, Type>;
    if (sent.revision == table.revision()) return;
    const bool first = std::exchange(sent.revision, table.revision()) == 0;
    const auto max_id = static_cast<Id>(table.size() - 1);
    Update changed{first ? Update::Verb::init : Update::Verb::add_or_update, max_id};
    Update removed{Update::Verb::remove, max_id};
    sent.versions.resize(table.size());
    for (size_t index = 1; index < table.size(); ++index) {
        const auto id = static_cast<Id>(index);
        const Type* before = std::exchange(sent.versions[index], &table[id]);
        if (before == &table[id]) continue;
        // Cells may still hold one that is removed, so a client that never had it is told what it was.
        if (!table[id].removed || !before) changed.entries.push_back({id, table[id]});
        if (table[id].removed) removed.entries.push_back({id, {}});
    }
    if (first || !changed.entries.empty()) protocol::write(packet, changed);
    if (!removed.entries.empty()) protocol::write(packet, removed);
}

void FluidReplication::send_tables(const Content& content, ByteWriter& packet) {
    send_table(content.fluid_effects(), effects_, packet);
    send_table(content.fluids(), types_, packet);
}

void FluidReplication::send_changes(const WorldVolume& terrain, SectionPos pos, std::vector<u16> cells,
                                    ByteWriter& packet) {
    std::ranges::sort(cells);
    cells.erase(std::ranges::unique(cells).begin(), cells.end());
    const FluidLayer& fluids = terrain.find(pos)->fluids;
    if (cells.size() > protocol::SetFluids::max_cells) {
        ByteWriter data;
        write_fluids(data, fluids, same_ids_writer());
        return protocol::write(packet, protocol::SectionFluids{pos, data.take()});
    }
    protocol::SetFluids listed{pos};
    for (const u16 index : cells) {
        listed.changes.push_back({index, fluids.get(index).id(), static_cast<u8>(fluids.get(index).level())});
    }
    if (listed.changes.size() != 1) return protocol::write(packet, listed);
    const auto [index, fluid, level] = listed.changes.front();
    protocol::write(packet, protocol::SetFluid{cell_at(pos, index), fluid, level});
}

void FluidReplication::send_hold(const Group& group, ByteWriter& packet) {
    const Hold& hold = group.grid.hold;
    const VolumeId id = group.record.id;
    if (!hold.shape && !holds_.contains(id)) return;
    SentHold& sent = holds_[id];
    if (sent.shape != hold.shape) {
        sent = {hold.shape};
        protocol::write(packet, protocol::HoldData{id, hold.shape ? *hold.shape : HoldShape()});
    }
    protocol::Pools message{id};
    for (u32 index = 0; index < hold.pools.size(); ++index) {
        const Pool& pool = hold.pools[index];
        // Of one that is awash, a client needs no more than that.
        if (pool) message.pools.push_back({index, pool.awash ? Pool{.fluid = pool.fluid, .awash = true} : pool});
    }
    if (message.pools == sent.pools) return;
    protocol::write(packet, message);
    sent.pools = std::move(message.pools);
}

}  // namespace unmoor
