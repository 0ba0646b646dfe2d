#include "systems/coupling/coupling.hpp"

#include "systems/claims/claiming.hpp"
#include "systems/devices/panel.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

/// A component of the world. It is made again from the blocks as they come into memory.
struct WaitingGrips {
    /// Those of a group are all under the section at the origin. An entry may be out of date.
    std::map<std::pair<VolumeId, SectionPos>, std::set<Cell>> cells;
    /// The blocks at the ends of the welds that have changed in this tick.
    std::vector<std::pair<VolumeId, Cell>> disturbed;
};

bool is_grip_block(const Site& block) {
    return block.type().has(behaviour::latch) || block.type().has(behaviour::docking);
}

bool is_waiting_grip(const Site& block) {
    if (!is_grip_block(block)) return false;
    const std::string_view status = block.property("status");
    return status == grip_status::ready || status == grip_status::parting;
}

std::pair<VolumeId, SectionPos> waiting_key_of(const Site& block) {
    return {block.volume, block.volume == VolumeId::world ? containing<Sections>(block.cell) : SectionPos()};
}

void note_waiting_grip(const Site& block) {
    if (is_waiting_grip(block)) block.world.get<WaitingGrips>().cells[waiting_key_of(block)].insert(block.cell);
}

void add_waiting_grips(World& world, VolumeId volume, SectionPos pos, const CellBox& box, std::vector<Site>& found) {
    auto& all = world.get<WaitingGrips>().cells;
    const auto entry = all.find({volume, pos});
    if (entry == all.end()) return;
    std::set<Cell>& cells = entry->second;
    // It leaps over the rows and the layers that lie outside the box.
    for (auto each = cells.lower_bound(box.min); each != cells.end() && each->x <= box.max.x;) {
        const auto [x, y, z] = *each;
        if (y > box.max.y) {
            each = cells.lower_bound({x + 1, box.min.y, box.min.z});
        } else if (y < box.min.y || z < box.min.z || z > box.max.z) {
            each = cells.lower_bound({x, std::max(z > box.max.z ? y + 1 : y, box.min.y), box.min.z});
        } else if (is_waiting_grip({world, volume, *each})) {
            found.emplace_back(world, volume, *each++);
        } else {
            each = cells.erase(each);
        }
    }
    if (cells.empty()) all.erase(entry);
}

/// A group's stride is added, so that a block still hears of one that has left its reach in a single tick.
WorldBounds grip_range_around(const Group& group) {
    return group.grid.world_bounds().grown(longest_grip_reach +
                                           glm::length(group.record.velocity.linear) * tick_seconds);
}

/// The waiting blocks near the groups that have moved. It goes through the blocks or the groups, whichever are fewer.
std::vector<Site> grips_near_motion(World& world) {
    const auto& all = world.get<WaitingGrips>().cells;
    std::vector<std::pair<VolumeId, SectionPos>> keys;
    size_t count = 0;
    for (auto each = all.begin(); each != all.end() && count < world.moved.size(); ++each) {
        keys.push_back(each->first);
        count += each->second.size();
    }
    std::vector<Site> found;
    if (count >= world.moved.size()) {
        for (const VolumeId id : world.moved) {
            const Group* group = std::as_const(world).find_group(id);
            if (group) std::ranges::copy(waiting_grips_in(world, grip_range_around(*group)), std::back_inserter(found));
        }
        return found;
    }
    std::vector<Site> waiting;
    for (const auto& [volume, pos] : keys) {
        add_waiting_grips(world, volume, pos, volume == VolumeId::world ? cells_of(pos) : Grid::limits, waiting);
    }
    std::ranges::copy_if(waiting, std::back_inserter(found), [&](const Site& block) {
        const WorldPos face = grip_face_of(block).point;
        const WorldBounds around =
            WorldBounds{face, face}.grown(longest_grip_reach + physics::max_speed * tick_seconds);
        return std::ranges::any_of(world.group_index.near(around), [&](VolumeId id) {
            const Group& group = std::as_const(world.groups).at(id);
            return group.moved_at == world.record.tick && grip_range_around(group).contains(face);
        });
    });
    return found;
}

void wake_disturbed_grips(World& world) {
    auto& grips = world.get<WaitingGrips>();
    if (grips.disturbed.empty() && (grips.cells.empty() || world.moved.empty())) return;
    std::set<std::pair<VolumeId, Cell>> woken(grips.disturbed.begin(), grips.disturbed.end());
    grips.disturbed.clear();
    for (const Site& block : grips_near_motion(world)) woken.emplace(block.volume, block.cell);
    for (const auto& [volume, cell] : woken) {
        const Site block(world, volume, cell);
        if (!is_grip_block(block)) continue;
        if (std::optional<Device> device = Device::at(block)) device->wake_in(0);
        // Its update lists a latch again, so those that wait for their player's allowance cost nothing meanwhile.
        const auto entry = grips.cells.find(waiting_key_of(block));
        if (entry != grips.cells.end() && block.type().has(behaviour::latch)) {
            entry->second.erase(cell);
            if (entry->second.empty()) grips.cells.erase(entry);
        }
    }
}

void note_changed_weld(World& world, JointChanged& event) {
    const LiveJoint* joint = std::as_const(world.joints.all).get(event.joint);
    if (!joint || joint->record.role != JointRole::device) return;
    for (const JointEnd& end : joint->record.ends) {
        if (end.block && is_grip_block({world, end.volume, *end.block})) {
            world.get<WaitingGrips>().disturbed.emplace_back(end.volume, *end.block);
        }
    }
}

/// A connector is on from the first, also one that came with no data, as in an imported build.
void wake_new_connectors(World& world, GroupAdded& event) {
    if (!event.is_new) return;
    const Grid& grid = std::as_const(world.groups).at(event.group).grid;
    const auto is_connector = [](const BlockState& block) { return block.type->has(behaviour::docking); };
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const Brick& brick = grid.brick(slot);
        if (!may_hold(*world.content, brick.states, is_connector)) continue;
        brick.live.for_each([&](int spot) {
            if (is_connector((*world.content)[brick.block(spot)])) {
                wake_device({world, event.group, cell_at(brick.pos, spot)});
            }
        });
    }
}

}  // namespace

GripFace grip_face_of(const Site& block) {
    const Vec3 outward =
        block.find_volume()->pose().rotation * Vec3(offset_of(facing_of(block.content(), block.state())));
    return {block.center() + outward * 0.5, outward};
}

void show_grip_status(Device& device, std::string_view status) {
    device.site().set("status", status);
    note_waiting_grip(device.site());
}

std::vector<Site> waiting_grips_in(World& world, const WorldBounds& box) {
    std::vector<Site> candidates;
    const auto& all = world.get<WaitingGrips>().cells;
    // The world's come first in the index.
    if (!all.empty() && all.begin()->first.first == VolumeId::world) {
        for (const SectionPos pos : sections_touching(cells_of(box.grown(1.0)))) {
            add_waiting_grips(world, VolumeId::world, pos, cells_of(box.grown(1.0)), candidates);
        }
    }
    for (const VolumeId id : world.group_index.near(box)) {
        if (!all.contains({id, SectionPos()})) continue;
        add_waiting_grips(world, id, {}, cells_of(world.pose_of(id).to_grid(box).grown(0.6)), candidates);
    }
    std::vector<Site> found;
    std::ranges::copy_if(candidates, std::back_inserter(found),
                         [&](const Site& block) { return box.contains(grip_face_of(block).point); });
    return found;
}

Result<> adopt_gripped(const Site& grip, VolumeId gripped) {
    const Actor* player = std::as_const(grip.world).find_player(grip.by.player);
    return player ? adopt_stray(grip.world, *player, gripped) : Result<>();
}

void make_grip_sound(const Site& grip, bool takes_hold) {
    const Sound sound = takes_hold ? Sound{Sound::What::thud, Timbre::metal, 0.35F, 0.6F}
                                   : Sound{Sound::What::hit, Timbre::metal, 0.3F, 0.4F};
    grip.world.emit(EffectMade{{.sound = sound, .frame = grip.volume, .at = center_of(grip.cell)}, grip.center()});
}

void add_panel_line(Form& form, std::string id, std::string words) {
    form.widgets.push_back(
        {.type = WidgetType::label, .id = std::move(id), .text = std::move(words), .width = panel_width});
}

void install_coupling(Registry& registry) {
    install_latch(registry);
    install_docking(registry);
    registry.every_tick(Phase::players, "wake_grips", wake_disturbed_grips);
    registry.listen<JointChanged>(note_changed_weld);
    registry.listen<GroupAdded>(wake_new_connectors);
    registry.listen<BlockDataArrived>([](World& world, BlockDataArrived& event) {
        for (const Cell cell : event.cells) note_waiting_grip({world, event.volume, cell});
    });
    registry.listen<SectionLoaded>([](World& world, SectionLoaded& event) {
        for (const Cell cell : world.terrain.cells_with_data(cells_of(event.pos))) {
            note_waiting_grip({world, VolumeId::world, cell});
        }
    });
    registry.listen<SectionUnloaded>([](World& world, SectionUnloaded& event) {
        world.get<WaitingGrips>().cells.erase({VolumeId::world, event.pos});
    });
    registry.listen<GroupRemoved>(
        [](World& world, GroupRemoved& event) { world.get<WaitingGrips>().cells.erase({event.group, SectionPos()}); });
}

}  // namespace unmoor
