#include "server/replication.hpp"

#include "model/codecs.hpp"
#include "model/deep_view.hpp"
#include "server/craft_replication.hpp"
#include "server/effects.hpp"
#include "server/event_queue.hpp"
#include "systems/creatures/summon.hpp"
#include "systems/drag/drag.hpp"
#include "systems/menus/menus.hpp"
#include "systems/sleep/sleep.hpp"
#include "systems/survival/survival.hpp"
#include "systems/vehicles/seat_signals.hpp"
#include "systems/vehicles/vehicles.hpp"
#include "systems/weather/weather.hpp"
#include "world/actors.hpp"
#include "world/edit.hpp"
#include "world/islands.hpp"
#include "world/players.hpp"
#include "world/site.hpp"

namespace unmoor {
namespace {

/// A change to more cells than this is sent as whole sections, or as the whole group.
constexpr i64 max_listed_cells = 1024;
/// What a client has, it keeps until it is this much further off (blocks) than it would be sent from.
constexpr int keep_margin = Sections::side;
constexpr u64 ticks_per_group_review = 10;
constexpr u64 ticks_per_gauges = 4;

/// Entities are sent from this far (m), at most.
constexpr int entity_range = 80;
/// In the far view, a group is sent while it is this large (radians). Beyond `middle_distance` (m) it must be four
/// times as large, and stored groups are sought a sixteenth as often, so that the far ring costs no more than the
/// middle.
constexpr double least_angle = 1.0 / 160.0;
constexpr double middle_distance = far_view_distance / 4.0;

void send_shown(const World& world, const Volume& volume, VolumeId id, Cell cell, bool even_if_blank,
                ByteWriter& packet) {
    const BlockData* data = volume.data(cell);
    const BlockData shown = data ? shown_part(world, *volume.content()[volume.block(cell)].type, *data) : BlockData();
    if (even_if_blank || shown != BlockData()) protocol::write(packet, protocol::BlockShown{id, cell, shown});
}

void send_all_shown(const World& world, const Volume& volume, VolumeId id, const CellBox& box, ByteWriter& packet) {
    for (const Cell cell : volume.cells_with_data(box)) send_shown(world, volume, id, cell, false, packet);
}

void send_section(const World& world, SectionPos pos, ByteWriter& packet) {
    const Section& section = *world.terrain.find(pos);
    ByteWriter data;
    write_section(data, section, same_ids_writer());
    section.light.write(data);
    const auto& river = section.fluids.currents;
    protocol::write(packet, protocol::SectionData{pos, data.take(), river ? *river : std::vector<Current>()});
    send_all_shown(world, world.terrain, VolumeId::world, cells_of(pos), packet);
}

void send_cells(const World& world, const CellsChanged& change, ByteWriter& packet) {
    const CellBlock cells = world.find_volume(change.volume)->copy(change.box, CellBlock::Layers::blocks_and_fluids);
    protocol::CellsData message{change.volume, change.box};
    const auto group = world.groups.find(change.volume);
    for (const Cell cell : change.box) {
        const size_t i = message.values.size();
        message.values.push_back({cells.states[i], cells.fluids[i].id(), static_cast<u8>(cells.fluids[i].level()),
                                  group == world.groups.end() ? CellKind::solid : group->second.grid.kind(cell)});
    }
    protocol::write(packet, message);
    send_all_shown(world, *world.find_volume(change.volume), change.volume, change.box, packet);
}

void send_swapped_states(const World& world, const StatesSwapped& swap, ByteWriter& packet) {
    const Volume* volume = world.find_volume(swap.volume);
    const Section* section = swap.volume == VolumeId::world ? world.terrain.find(swap.section) : nullptr;
    if (!volume) return;
    protocol::StatesData message{swap.volume, swap.section};
    message.cells.reserve(swap.cells.size());
    for (const u16 index : swap.cells) {
        const StateId state = section ? section->block(index) : volume->block(cell_at(swap.section, index));
        message.cells.push_back(u32{index} << 16U | raw(state));
    }
    protocol::write(packet, message);
}

}  // namespace

void Replication::request_terrain(World& world, const Actor& player) {
    // After a move the offsets count from a new centre, which `update` takes up.
    const SectionPos center = section_of(world, player);
    const bool same_view = center == center_ && player.view_distance == view_distance_;
    const std::vector<Int3> resized =
        player.view_distance == view_distance_ ? std::vector<Int3>() : streamed_offsets(player.view_distance);
    const std::vector<Int3>& offsets = resized.empty() ? offsets_ : resized;
    for (size_t i = same_view ? first_unsent_ : 0; i < offsets.size(); ++i) {
        const SectionPos pos = center + offsets[i];
        if (!world.terrain.find(pos) && is_streamed_to(center, pos, player.view_distance)) {
            world.loader.request(pos, 1 + static_cast<int>(i));
        }
    }
}

void Replication::update(const World& world, const Actor& player, protocol::Rights rights,
                         std::span<const VolumeId> moved, ByteWriter& packet) {
    fluids_.send_tables(*world.content, packet);
    follow(world, player, packet);
    send_effects(queued_events(world), world.record.tick, position_of(world, player), groups_, packet);
    send_events(world, player, packet);
    send_fluids(world, packet);
    send_flames(world, packet);
    send_groups(world, player, packet);
    send_joint_and_gear_changes(world, groups_, packet);
    send_player(world, player, rights, packet);

    protocol::Tick tick{.tick = world.record.tick,
                        .day_tick = world.record.day_tick,
                        .weather = weather_of(world),
                        .precipitation = skies_at(world, position_of(world, player)).precipitation};
    list_entities(world, player, tick);
    remote_players_.list(world, player, groups_, tick);
    if (const Column* column = world.columns.find(column_of(center_))) {
        const std::string_view biome = column->biome_at(Column::line_of(cell_of(position_of(world, player))));
        if (biome != biome_) tick.biome = biome_ = biome;
    }
    for (const Actor& other : world.online_players()) {
        if (const VolumeId held = other.get<DragState>().held; groups_.contains(held)) tick.held.push_back(held);
    }
    for (const VolumeId id : moved) {
        if (groups_.contains(id) && world.groups.contains(id)) {
            const GroupRecord& record = world.groups.at(id).record;
            tick.groups.push_back(
                {id, protocol::PackedPose::of(record.pose), record.asleep ? std::optional(record.pose) : std::nullopt});
        }
    }
    components_.update(world, player, groups_, entities_, packet);
    protocol::write(packet, tick);
}

void Replication::slot_selected(u8 slot) {
    if (status_) status_->inventory.selected = slot;
}

void Replication::follow(const World& world, const Actor& player, ByteWriter& packet) {
    const SectionPos center = section_of(world, player);
    if (center == center_ && player.view_distance == view_distance_) return;
    if (player.view_distance != view_distance_) offsets_ = streamed_offsets(player.view_distance);
    center_ = center;
    view_distance_ = player.view_distance;
    first_unsent_ = 0;
    review_groups_ = true;

    std::vector<SectionPos> left;
    for (const SectionPos pos : sections_) {
        if (!is_streamed_to(center_, pos, view_distance_, keep_margin) || !world.terrain.find(pos)) left.push_back(pos);
    }
    std::ranges::sort(left);
    for (const SectionPos pos : left) {
        sections_.erase(pos);
        protocol::write(packet, protocol::SectionGone{pos});
    }
}

void Replication::send_events(const World& world, const Actor& player, ByteWriter& packet) {
    // Messages carry the cells as they are now, so each section and group is needed once at most.
    std::set<SectionPos> resend_sections;
    std::set<VolumeId> resend_groups;
    std::map<SectionPos, CellBox> relit;
    const auto cells_changed = [&](const CellsChanged& change) {
        const bool listed = change.box.count() <= max_listed_cells;
        bool known = groups_.contains(change.volume) && world.groups.contains(change.volume);
        if (known && !listed) {
            // A blast on a large ship goes brick by brick.
            const auto bricks = containing<Bricks>(change.box);
            if (4 * bricks.count() > static_cast<i64>(world.groups.at(change.volume).grid.brick_count())) {
                resend_groups.insert(change.volume);
                return;
            }
            for (const BrickPos pos : bricks) {
                send_cells(world, {change.volume, change.box.clipped(cells_of(pos))}, packet);
            }
        }
        for (const SectionPos pos : change.volume == VolumeId::world ? sections_touching(change.box) : SectionBox()) {
            if (!sections_.contains(pos)) continue;
            known = true;
            if (!listed) resend_sections.insert(pos);
        }
        if (known && listed) send_cells(world, change, packet);
    };
    for (const Event& event : queued_events(world)) {
        std::visit(Overloaded{
                       cells_changed,
                       [&](const LightChanged& change) {
                           const SectionPos pos = containing<Sections>(change.box.min);
                           if (sections_.contains(pos)) relit[pos] = relit[pos].joined(change.box);
                       },
                       [&](const BlockDataShown& shown) {
                           const Volume* volume = world.find_volume(shown.volume);
                           if (volume && knows(shown.volume, shown.cell)) {
                               send_shown(world, *volume, shown.volume, shown.cell, true, packet);
                           }
                       },
                       [&](const PlayerShoved& shoved) {
                           if (shoved.player == player.record.name) {
                               protocol::write(packet, protocol::Shove{shoved.velocity});
                           }
                       },
                       [&](const PlayerTold& told) {
                           if (told.player == player.record.name) protocol::write(packet, protocol::Notice{told.words});
                       },
                       [&](const PlayerSaid& said) {
                           if (said.hearers && std::ranges::count(*said.hearers, player.record.name) == 0) return;
                           protocol::write(packet, protocol::ChatLine{text("<{}> {}", said.player, said.words)});
                       },
                       [](const FluidsChanged& /*sent next*/) {},
                       [](const HoldChanged& /*sent next*/) {},
                       [](const FlameChanged& /*sent next*/) {},
                       [](const JointChanged& /*sent next*/) {},
                       [](const GearChanged& /*sent next*/) {},
                       [](const EffectMade& /*sent already*/) {},
                       [&](const GroupAdded& /*added*/) { review_groups_ = true; },
                       [&](const GroupRemoved& removed) { take_back(removed.group, packet); },
                   },
                   event);
    }
    for (const StatesSwapped& swap : world.get<EventQueue>().swapped) {
        if (knows(swap.volume, cells_of(swap.section).min)) send_swapped_states(world, swap, packet);
    }
    for (const SectionPos pos : resend_sections) send_section(world, pos, packet);
    for (const VolumeId id : resend_groups) send_group(world, world.groups.at(id), packet);
    for (const auto& [pos, box] : relit) {
        if (resend_sections.contains(pos)) continue;
        ByteWriter data;
        world.terrain.find(pos)->light.write(data);
        protocol::write(packet, protocol::SectionLight{box, data.take()});
    }
}

void Replication::send_group(const World& world, const Group& group, ByteWriter& packet) {
    ByteWriter bricks;
    const IdWriter ids = same_ids_writer();
    for (size_t slot = 0; slot < group.grid.brick_count(); ++slot) write_brick(bricks, group.grid.brick(slot), ids);
    protocol::write(packet, protocol::GroupData{
                                group.record.id, group.record.pose, bricks.take(), group.grid.traits(),
                                world.record.tick - group.record.born <= 1 ? group.record.parent : VolumeId::world});
    send_all_shown(world, group.grid, group.record.id, group.grid.bounds(), packet);
    protocol::GroupFlames flames{group.record.id};
    for (const auto& [cell, flame] : group.grid.flames) flames.lit.push_back(cell);
    if (!flames.lit.empty()) protocol::write(packet, flames);
    fluids_.forget_hold(group.record.id);
    fluids_.send_hold(group, packet);
}

void Replication::take_back(VolumeId group, ByteWriter& packet) {
    if (groups_.erase(group) == 0) return;
    fluids_.forget_hold(group);
    protocol::write(packet, protocol::GroupGone{group});
}

void Replication::send_fluids(const World& world, ByteWriter& packet) {
    std::map<SectionPos, std::vector<u16>> changed;
    for (const Event& event : queued_events(world)) {
        if (const auto* change = std::get_if<FluidsChanged>(&event); change && sections_.contains(change->section)) {
            std::ranges::copy(change->cells, std::back_inserter(changed[change->section]));
        }
        const auto* hold = std::get_if<HoldChanged>(&event);
        if (hold && groups_.contains(hold->group)) fluids_.send_hold(world.groups.at(hold->group), packet);
    }
    for (auto& [pos, cells] : changed) FluidReplication::send_changes(world.terrain, pos, std::move(cells), packet);
}

void Replication::send_flames(const World& world, ByteWriter& packet) const {
    std::map<VolumeId, protocol::GroupFlames> changed;
    for (const Event& event : queued_events(world)) {
        const auto* change = std::get_if<FlameChanged>(&event);
        if (!change || !groups_.contains(change->group)) continue;
        protocol::GroupFlames& message = changed.try_emplace(change->group, change->group).first->second;
        (world.groups.at(change->group).grid.flames.contains(change->cell) ? message.lit : message.out)
            .push_back(change->cell);
    }
    for (const auto& [id, message] : changed) protocol::write(packet, message);
}

void Replication::send_sections(const World& world, size_t budget, ByteWriter& packet) {
    bool all_sent = true;
    for (size_t i = first_unsent_; i < offsets_.size() && packet.size() < budget; ++i) {
        const SectionPos pos = center_ + offsets_[i];
        if (is_streamed_to(center_, pos, view_distance_) && !sections_.contains(pos)) {
            if (world.terrain.find(pos)) {
                sections_.insert(pos);
                send_section(world, pos, packet);
            } else {
                all_sent = false;
            }
        }
        if (all_sent) first_unsent_ = i + 1;
    }
}

double Replication::range_for(const CellBox& bounds) const {
    if (!far_view_) return view_distance_;
    const double seen = glm::length(Vec3(bounds.size())) / least_angle;
    return std::max<double>(view_distance_,
                            std::clamp<double>(seen / 4.0, std::min(seen, middle_distance), far_view_distance));
}

void Replication::request_groups(World& world, const Actor& player) const {
    if (!world.options.unload || world.record.tick % ticks_per_group_review != 0) return;
    // A large group is seen from further than terrain is, so what the client has stays, and what it could see is
    // loaded.
    for (const VolumeId id : groups_) want_group(world, id);
    const WorldPos feet = position_of(world, player);
    const bool looks_far = world.record.tick % (16 * ticks_per_group_review) == 0;
    const double furthest = !far_view_ ? view_distance_ : looks_far ? far_view_distance : middle_distance;
    for (const VolumeId id : stored_groups_over(world, WorldBounds{feet, feet}.grown(furthest))) {
        const std::optional<GroupSummary> summary = summary_of(world, id);
        if (!summary || summary->world_bounds().distance_to(feet) > range_for(summary->outline.bounds)) continue;
        if (const Result<Group*> loaded = load_group(world, id); !loaded) log::error("{}", loaded.error().message);
    }
}

void Replication::send_groups(const World& world, const Actor& player, ByteWriter& packet) {
    const bool due = world.record.tick % ticks_per_group_review == 0 || player.placement != placement_;
    if (!std::exchange(review_groups_, false) && !due) return;
    const WorldPos feet = position_of(world, player);
    for (const auto& [id, group] : world.groups) {
        const double distance = id == player.record.footing.frame ? 0.0 : group.grid.world_bounds().distance_to(feet);
        const double range = range_for(group.grid.bounds());
        if (distance <= range + keep_margin) {
            if (!groups_.insert(id).second) continue;
            send_group(world, group, packet);
            send_joints_and_gear(world, group, groups_, packet);
        } else if (distance > range + 2 * keep_margin) {
            take_back(id, packet);
        }
    }
}

bool Replication::knows(VolumeId volume, Cell cell) const {
    return volume == VolumeId::world ? sections_.contains(containing<Sections>(cell)) : groups_.contains(volume);
}

void Replication::list_entities(const World& world, const Actor& player, protocol::Tick& tick) {
    const WorldPos feet = position_of(world, player);
    const double range = std::min(view_distance_, entity_range);
    const auto is_seen = [&](const Actor& entity) {
        const Footing& footing = entity.record.footing;
        return glm::length(position_of(world, entity) - feet) <= range && knows(footing.frame, cell_of(footing.feet));
    };
    std::erase_if(entities_, [&](const auto& sent) {
        const auto entity = world.entities.find(sent.first);
        const bool gone = entity == world.entities.end() || !is_seen(entity->second);
        if (gone) tick.entities_gone.push_back(sent.first);
        return gone;
    });
    for (const ActorId id : world.actor_index.near(WorldBounds{feet, feet}.grown(range))) {
        if (raw(id) >= player_id_base) continue;
        const Actor& entity = world.entities.at(id);
        if (is_seen(entity) && std::exchange(entities_[id], entity.revision) != entity.revision) {
            tick.entities.push_back(view_of(world, entity));
        }
    }
}

void Replication::send_player(const World& world, const Actor& player, protocol::Rights rights, ByteWriter& packet) {
    const ActorRecord& record = player.record;
    const protocol::Vitals vitals{
        record.health.points,      player.get<Survival>().hunger.food,           record.health.air,
        record.health.burning > 0, player.get<Sleep>().asleep_since.has_value(), player.get<Survival>().death};
    if (!vitals_ || world.record.tick % ticks_per_second == 0) protocol::write(packet, record.statistics);
    if (std::exchange(vitals_, vitals) != vitals) protocol::write(packet, vitals);
    screens_.update(world, player, packet);
    const bool previews =
        player.get<HelmWork>().preview &&
        (world.record.tick <= player.get<HelmWork>().preview->until || player.get<OpenMenu>().kind == screen::helm);
    if (const auto shown = previews ? player.get<HelmWork>().preview : nullptr;
        std::exchange(preview_, shown) != shown) {
        protocol::write(packet, protocol::Marked{preview_ ? preview_->boxes : std::vector<CellBox>()});
    }
    const DragMode drag = !player.get<DragState>().on                       ? DragMode::off
                          : player.get<DragState>().held == VolumeId::world ? DragMode::ready
                                                                            : DragMode::holding;
    if (!status_ || status_->mode != record.mode || status_->inventory != record.inventory || status_->drag != drag ||
        status_->rights != rights || status_->speeds != player.get<Speeds>()) {
        status_ = {record.mode, record.inventory, !status_ || status_->inventory.selected != record.inventory.selected,
                   drag,        rights,           player.get<Speeds>()};
        protocol::write(packet, *status_);
    }
    if (player.seating && (world.record.tick % ticks_per_gauges == 0 || player.placement != placement_)) {
        Gauges gauges = gauges_of(world, world.groups.at(record.footing.frame));
        gauges.wired_keys = wired_seat_keys(world, player);
        if (std::exchange(gauges_, gauges) != gauges) protocol::write(packet, gauges);
    }
    if (player.placement != placement_) {
        const bool sits_down = !std::exchange(is_seated_, player.seating.has_value()) && player.seating;
        const std::optional<Look> look = placement_ == 0 || sits_down ? std::optional(record.look) : std::nullopt;
        placement_ = player.placement;
        protocol::write(packet, protocol::Placed{placement_, record.footing, look, record.flying, player.seating});
    }
}

}  // namespace unmoor
