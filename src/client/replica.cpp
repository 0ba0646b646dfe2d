#include "client/replica.hpp"

#include "base/shared.hpp"
#include "model/codecs.hpp"
#include "model/view.hpp"
#include "voxel/track.hpp"

namespace unmoor {
namespace {

constexpr double pose_delay = 2.0;
/// If the pose clock is more ticks than this from where it should be, it jumps. Otherwise it runs a little fast or
/// slow.
constexpr double max_clock_error = 10.0;
/// A group comes to rest below `resting_speed` (m/s). After a second of that, it counts as still up to
/// `stirring_speed`, so that swaying does not end its rest.
constexpr double resting_speed = 0.25;
constexpr double stirring_speed = 0.5;

}  // namespace

double drift_between(const Pose& a, const Pose& b, const CellBox& box) {
    if (a == b) return 0.0;
    const GridBounds bounds = bounds_of(box);
    double furthest = 0.0;
    for (int index = 0; index < 8; ++index) {
        const GridPos corner(glm::mix(bounds.min.xyz, bounds.max.xyz, glm::bvec3(index & 1, index & 2, index & 4)));
        furthest = std::max(furthest, glm::length(a.to_world(corner) - b.to_world(corner)));
    }
    return furthest;
}

const Volume* Replica::find_volume(VolumeId id) const {
    if (id == VolumeId::world) return &world_;
    const auto found = groups_.find(id);
    return found == groups_.end() ? nullptr : &found->second.grid;
}

Volume* Replica::find_mutable(VolumeId id) {
    if (id == VolumeId::world) return &world_;
    const auto found = groups_.find(id);
    return found == groups_.end() ? nullptr : &found->second.grid;
}

Pose Replica::pose_at(VolumeId id, double alpha) const {
    return id == VolumeId::world ? Pose() : groups_.at(id).pose_at(alpha);
}

Result<> Replica::apply(const protocol::BlockShown& message) {
    Volume* volume = find_mutable(message.volume);
    if (!volume || !std::ranges::all_of(message.data.slots, [&](const ItemStack& stack) { return is_known(stack); })) {
        return fail("the server sent malformed block data");
    }
    volume->set_data(message.cell, message.data);
    if (content()[volume->block(message.cell)].type->has(behaviour::laid_track)) {
        note(message.volume, CellBox::at(message.cell));
    }
    for (Prediction& block : predictions_) {
        if (block.volume == message.volume && block.cell == message.cell) block.data = message.data;
    }
    return {};
}

Result<> Replica::apply(const protocol::ComponentsShown& message) {
    if (message.components.empty()) {
        components_.erase(message.owner);
    } else {
        components_[message.owner] = message.components;
    }
    return {};
}

Result<> Replica::apply(const protocol::SectionData& message) {
    ByteReader in(message.data);
    auto section = std::make_shared<Section>(read_section(in, same_ids_reader(*content_)));
    section->light.read(in);
    const bool has_river = message.currents.size() == Column::line_count;
    if (!in.finished() || !is_in_world(message.pos) || has_river == message.currents.empty()) {
        return fail("the server sent a malformed section");
    }
    if (has_river) section->fluids.currents = std::make_shared<const std::vector<Current>>(message.currents);
    world_.insert(message.pos, std::move(section));
    review_predictions(VolumeId::world, cells_of(message.pos));
    note(VolumeId::world, cells_of(message.pos));
    return {};
}

Result<> Replica::apply(const protocol::SectionLight& message) {
    const SectionPos pos = containing<Sections>(message.changed.min);
    std::shared_ptr<Section>* section = world_.light_slot(pos);
    if (!section) return fail("the server lit a section that it has not sent");
    ByteReader in(message.data);
    unshared(*section).light.read(in);
    if (!in.finished()) return fail("the server sent malformed light");
    note_look(VolumeId::world, message.changed.clipped(cells_of(pos)));
    return {};
}

Result<> Replica::apply(const protocol::SectionGone& message) {
    if (!world_.find(message.pos)) return fail("the server took back a section that it has not sent");
    world_.erase(message.pos);
    review_predictions(VolumeId::world, cells_of(message.pos));
    note(VolumeId::world, cells_of(message.pos));
    return {};
}

Result<> Replica::apply(const protocol::CellsData& message) {
    const bool in_group = message.volume != VolumeId::world;
    const CellBox& box = message.box;
    const auto is_valid = [&](const protocol::CellsData::Value& value) {
        return raw(value.state) < content_->state_count() && raw(value.fluid) < content_->fluid_count();
    };
    if (!find_volume(message.volume) || !(in_group ? Grid::limits : world_limits).contains(box) ||
        box.count() != std::ssize(message.values) || !std::ranges::all_of(message.values, is_valid)) {
        return fail("the server sent malformed cells");
    }
    Volume& volume = *find_mutable(message.volume);
    auto value = message.values.begin();
    for (const Cell cell : box) {
        if (in_group) {
            groups_.at(message.volume).grid.put(cell, value->state, std::min(value->kind, CellKind::loose));
        } else {
            volume.set(cell, {value->state, Fluid(value->fluid, value->level)});
        }
        // The visible part of the block's data follows in a `BlockShown`.
        if (volume.data(cell)) volume.set_data(cell, {});
        ++value;
    }
    review_predictions(message.volume, box);
    note(message.volume, box);
    return {};
}

Result<> Replica::apply(const protocol::StatesData& message) {
    const bool in_group = message.volume != VolumeId::world;
    const auto is_valid = [&](u32 each) {
        return each >> 16U < u32{Sections::cell_count} && (each & 0xffffU) < content_->state_count();
    };
    if (!find_volume(message.volume) ||
        !containing<Sections>(in_group ? Grid::limits : world_limits).contains(message.section) ||
        !std::ranges::all_of(message.cells, is_valid)) {
        return fail("the server sent malformed cells");
    }
    Volume& volume = *find_mutable(message.volume);
    CellBox swapped;
    for (const u32 each : message.cells) {
        const Cell cell = cell_at(message.section, static_cast<int>(each >> 16U));
        const auto state = static_cast<StateId>(each & 0xffffU);
        const auto is_that_block = [&](StateId own) {
            return own != StateId::air && (*content_)[own].block == (*content_)[state].block;
        };
        // A block that is hidden while it is dug comes back in its new state.
        for (Prediction& hidden : predictions_) {
            if (hidden.volume == message.volume && hidden.cell == cell && is_that_block(hidden.state)) {
                hidden.state = state;
            }
        }
        if (!is_that_block(volume.block(cell))) continue;
        if (in_group) {
            Grid& grid = groups_.at(message.volume).grid;
            grid.put(cell, state, grid.kind(cell));
        } else {
            world_.set_block(cell, state);
        }
        swapped = swapped.joined(CellBox::at(cell));
    }
    if (!swapped.empty()) note(message.volume, swapped);
    return {};
}

Result<> Replica::apply(const protocol::GroupData& message) {
    Grid grid(*content_);
    ByteReader in(message.bricks);
    const IdReader ids = same_ids_reader(*content_);
    while (in.remaining() > 0) read_brick(in, grid, ids);
    if (!in.ok() || message.id == VolumeId::world || !is_sound(message.pose)) {
        return fail("the server sent a malformed group");
    }

    grid.adopt(std::make_shared<const GridRules>(GridRules{message.traits}), false);
    note(message.id, grid.bounds());
    if (const auto known = groups_.find(message.id); known != groups_.end()) {
        note(message.id, known->second.grid.bounds());
        grid.place(known->second.grid.pose());
        known->second.grid = std::move(grid);
        review_predictions(message.id, Grid::limits);
        return {};
    }
    if (const auto parent = groups_.find(message.parent); parent != groups_.end()) {
        grid.place(parent->second.grid.pose());
        groups_.emplace(message.id, GroupCopy{std::move(grid), parent->second.earlier, parent->second.history});
        return {};
    }
    grid.place(message.pose);
    groups_.emplace(message.id, GroupCopy{std::move(grid), message.pose, {}})
        .first->second.history.add(server_tick_, message.pose);
    return {};
}

Result<> Replica::apply(const protocol::GroupGone& message) {
    const auto gone = groups_.extract(message.id);
    if (gone.empty()) return fail("the server took back a group that it has not sent");
    note(message.id, gone.mapped().grid.bounds());
    review_predictions(message.id, Grid::limits);

    std::erase_if(joints_, [&](const auto& entry) { return std::ranges::count(entry.second.volumes, message.id) > 0; });
    for (auto& [id, entity] : entities_) entity.leave_frame(message.id, gone.mapped().grid.pose());
    for (auto& [id, remote_player] : remote_players_) {
        remote_player.body.leave_frame(message.id, gone.mapped().grid.pose());
    }
    return {};
}

Result<> Replica::apply(const protocol::GroupFlames& message) {
    const auto group = groups_.find(message.id);
    if (group == groups_.end()) return fail("the server set fire to a group that it has not sent");
    for (const auto& [cells, lit] : {std::pair(&message.out, false), std::pair(&message.lit, true)}) {
        for (const Cell cell : *cells) {
            if (!Grid::limits.contains(cell)) return fail("the server sent malformed fire");
            if (lit) {
                group->second.grid.flames[cell] = {};
            } else {
                group->second.grid.flames.erase(cell);
            }
            note(message.id, CellBox::at(cell));
        }
    }
    return {};
}

Result<> Replica::apply(const protocol::GearData& message) {
    const auto group = groups_.find(message.id);
    const auto is_outside = [](const GearView& part) { return !Grid::limits.contains(part.cell); };
    if (group == groups_.end() || raw(message.ahead) >= all_faces.size() ||
        std::ranges::any_of(message.gear, is_outside)) {
        return fail("the server sent malformed wheels");
    }
    group->second.gear.add(server_tick_ + 1, message);
    return {};
}

Result<> Replica::apply(const protocol::Joints& message) {
    for (const JointId id : message.gone) joints_.erase(id);
    for (const JointView& joint : message.changed) {
        for (const size_t end : {0, 1}) {
            if (!find_volume(joint.volumes[end]) || !is_in_range(joint.points[end].xyz)) {
                return fail("the server sent a malformed joint");
            }
        }
        joints_[joint.id] = joint;
    }
    return {};
}

Result<> Replica::apply(const protocol::Tick& message) {
    if (message.tick < server_tick_) return fail("the server's clock ran backward");
    server_tick_ = message.tick;
    for (const protocol::Tick::Moved& moved : message.groups) {
        const auto group = groups_.find(moved.id);
        const Pose pose = moved.exactly.value_or(moved.pose.unpacked());
        if (group == groups_.end() || !is_sound(pose)) return fail("the server sent a malformed pose");
        group->second.history.add(server_tick_, pose);
    }
    day_tick_ = message.day_tick;
    if (message.weather > Weather::storm || message.precipitation > Precipitation::none) {
        return fail("the server sent malformed weather");
    }
    weather_ = message.weather;
    precipitation_ = message.precipitation;
    if (message.biome) biome_ = *message.biome;
    held_ = message.held;
    for (const ActorId id : message.entities_gone) entities_.erase(id);
    for (const EntityView& view : message.entities) {
        if (!is_known(view)) return fail("the server sent a malformed entity");
        if (const auto [copy, added] = entities_.try_emplace(view.id, view); !added) {
            copy->second.add(server_tick_, view);
        }
    }
    for (const ActorId id : message.remote_players_gone) remote_players_.erase(id);
    for (const auto& [view, name, colour] : message.remote_players) {
        if (!is_known(view) || name.has_value() == remote_players_.contains(view.id)) {
            return fail("the server sent a malformed player");
        }
        if (name) {
            remote_players_.emplace(view.id, RemotePlayerCopy{printable(*name), EntityCopy(view)});
        } else {
            remote_players_.at(view.id).body.add(server_tick_, view);
        }
        remote_players_.at(view.id).colour = colour;
    }
    return {};
}

bool Replica::is_known(const EntityView& view) const {
    return raw(view.kind) < content_->entity_kind_count() && is_known(view.stack) &&
           is_in_range(view.footing.feet.xyz) && find_volume(view.footing.frame) &&
           (!view.tether || (is_in_range(view.tether->post.feet.xyz) && view.tether->length >= 0.0F));
}

void Replica::advance_poses() {
    const auto latest = static_cast<double>(server_tick_);
    const double error = latest - pose_delay - (pose_tick_ + 1.0);
    const double nudge = std::abs(error) > max_clock_error ? error : std::clamp(error * 0.05, -0.2, 0.2);
    pose_tick_ = std::min(pose_tick_ + 1.0 + nudge, latest);
    for (auto& [id, group] : groups_) {
        group.earlier = group.grid.pose();
        group.grid.place(group.history.at(pose_tick_, group.pivot()));
        group.gear.advance(pose_tick_, group.earlier, group.grid.pose());
        const double speed = drift_between(group.earlier, group.grid.pose(), group.grid.bounds()) / tick_seconds;
        const bool is_still = speed < (group.still_ticks < ticks_per_second ? resting_speed : stirring_speed);
        group.still_ticks =
            is_still && std::ranges::count(held_, id) == 0 ? std::min(group.still_ticks + 1, ticks_per_second) : 0;
    }
    for (auto& [id, entity] : entities_) entity.advance(pose_tick_);
    for (auto& [id, remote_player] : remote_players_) remote_player.body.advance(pose_tick_);
}

std::vector<ViewChange> Replica::take_changes() {
    if (!changes_) {
        changes_.emplace();
        for (const SectionPos pos : world_.positions()) note(VolumeId::world, cells_of(pos));
        for (const auto& [id, group] : groups_) note(id, group.grid.bounds());
    }
    return std::exchange(*changes_, {});
}

const Replica::Flames& Replica::flames() {
    for (const Flames::key_type& key : std::exchange(changed_sections_, {})) {
        const Volume* volume = find_volume(key.first);
        flames_[key] = volume ? volume->flames_in(cells_of(key.second)) : std::vector<Cell>();
        if (flames_[key].empty()) flames_.erase(key);
    }
    std::erase_if(flames_, [&](const auto& entry) { return !find_volume(entry.first.first); });
    return flames_;
}

std::vector<NamedVolume> Replica::groups_in(const WorldBounds& box) const {
    std::vector<NamedVolume> found;
    for (const auto& [id, group] : groups_) {
        if (group.grid.world_bounds().overlaps(box)) found.push_back({id, &group.grid});
    }
    return found;
}

void Replica::note(VolumeId volume, const CellBox& box) {
    if (const auto group = groups_.find(volume); group != groups_.end()) ++group->second.revision;
    for (const SectionPos pos : containing<Sections>(box.grown(volume == VolumeId::world ? 0 : 1))) {
        changed_sections_.emplace(volume, pos);
    }
    note_look(volume, box);
}

void Replica::note_look(VolumeId volume, const CellBox& box) {
    if (changes_) changes_->push_back({volume, box});
}

}  // namespace unmoor
