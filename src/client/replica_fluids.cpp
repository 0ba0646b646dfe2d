#include "base/shared.hpp"
#include "client/replica.hpp"
#include "model/codecs.hpp"

// The replica's side of `protocol/fluid_messages.hpp`.
namespace unmoor {
namespace {

bool is_sound(const Content& /*content*/, const FluidEffect& effect) {
    const FluidMovement& ease = effect.movement;
    const auto is_share = [](float share) { return share >= 0.0F && share <= FluidMovement::most; };
    return effect.fog_start < effect.fog_end && effect.fog_end > 0.0F &&
           std::ranges::all_of(std::array{ease.rise, ease.dive, ease.sink, ease.swim, ease.wade}, is_share);
}

bool is_sound(const Content& content, const FluidType& type) {
    return std::max(raw(type.texture), raw(type.flowing_texture)) < content.textures().size() && type.max_level > 0 &&
           type.optics.opacity <= Light::max_level && std::abs(type.current_speed) <= 100.0F;
}

template <class Id, class Type>
Result<> update_table(const Content& content, LiveTable<Id, Type>& table,
                      const protocol::TableUpdate<Id, Type>& message) {
    using Verb = protocol::TableUpdate<Id, Type>::Verb;
    for (const auto& [id, type] : message.entries) {
        if (id == Id::none || id > message.max_id || message.verb > Verb::remove || !is_sound(content, type)) {
            return fail("the server sent a malformed fluid");
        }
        if (message.verb == Verb::remove) {
            table.remove(id);
        } else {
            table.put(id, type);
        }
    }
    return {};
}

/// The compartments whose fluid gives light, each with its amount in steps of a tenth or so. A group is lit afresh when
/// this changes, and not each time that a pool slops.
std::vector<std::pair<size_t, double>> glow_of(const Grid& grid) {
    std::vector<std::pair<size_t, double>> glow;
    for (size_t index = 0; index < grid.hold.pools.size(); ++index) {
        const Pool& pool = grid.hold.pools[index];
        if (grid.content()[pool.fluid].optics.emission.bits == 0) continue;
        glow.emplace_back(index, std::floor(8.0 * std::log2(std::max(pool.volume, 0.01))));
    }
    return glow;
}

}  // namespace

Result<> Replica::apply(const protocol::UpdateFluids& message) {
    UNMOOR_TRY(update_table(*content_, content_->fluids(), message));
    for (const SectionPos pos : world_.positions()) {
        if (!world_.find(pos)->fluids.dry()) note(VolumeId::world, cells_of(pos));
    }
    return {};
}

Result<> Replica::apply(const protocol::UpdateFluidEffects& message) {
    return update_table(*content_, content_->fluid_effects(), message);
}

Result<> Replica::apply(const protocol::SetFluid& message) {
    const auto index = static_cast<u16>(index_in<Sections>(message.cell));
    return apply(protocol::SetFluids{containing<Sections>(message.cell), {{index, message.fluid, message.level}}});
}

Result<> Replica::apply(const protocol::SetFluids& message) {
    Section* section = world_.edit(message.pos);
    if (!section) return fail("the server sent fluid for a section that it has not sent");
    CellBox all;
    for (const auto& [index, fluid, level] : message.changes) {
        if (index >= Sections::cell_count || raw(fluid) >= content_->fluid_count()) {
            return fail("the server sent malformed fluid");
        }
        section->fluids.set(index, {fluid, level});
        all = all.joined(CellBox::at(cell_at(message.pos, index)));
    }
    note(VolumeId::world, all);
    return {};
}

Result<> Replica::apply(const protocol::SectionFluids& message) {
    Section* section = world_.edit(message.pos);
    if (!section) return fail("the server sent fluid for a section that it has not sent");
    ByteReader in(message.data);
    read_fluids(in, section->fluids, same_ids_reader(*content_));
    if (!in.finished()) return fail("the server sent malformed fluid");
    note(VolumeId::world, cells_of(message.pos));
    return {};
}

Result<> Replica::apply(const protocol::HoldData& message) {
    const auto group = groups_.find(message.group);
    const HoldShape& shape = message.shape;
    const auto is_valid = [&](const Room& room) {
        return room.compartment < shape.compartment_count && containing<Bricks>(Grid::limits).contains(room.pos);
    };
    if (group == groups_.end() || shape.compartment_count > shape.rooms.size() ||
        !std::ranges::all_of(shape.rooms, is_valid) || !std::ranges::is_sorted(shape.rooms, {}, &Room::pos)) {
        return fail("the server sent a malformed hull");
    }
    if (!glow_of(group->second.grid).empty()) note(message.group, group->second.grid.bounds());
    group->second.grid.hold = {shape.rooms.empty() ? nullptr : std::make_shared<const HoldShape>(shape),
                               std::vector<Pool>(shape.compartment_count)};
    return {};
}

Result<> Replica::apply(const protocol::Pools& message) {
    const auto group = groups_.find(message.group);
    if (group == groups_.end()) return fail("the server flooded a group that it has not sent");
    std::vector<Pool>& pools = group->second.grid.hold.pools;
    const auto glow = glow_of(group->second.grid);
    std::ranges::fill(pools, Pool());
    for (const auto& [compartment, pool] : message.pools) {
        if (compartment >= pools.size() || raw(pool.fluid) >= content_->fluid_count() ||
            !is_in_range(pool.surface.xyz)) {
            return fail("the server sent a malformed pool");
        }
        pools[compartment] = pool;
    }
    if (glow != glow_of(group->second.grid)) note(message.group, group->second.grid.bounds());
    return {};
}

}  // namespace unmoor
