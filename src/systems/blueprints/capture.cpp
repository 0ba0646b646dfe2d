#include "systems/blueprints/capture.hpp"

#include <numbers>
#include <unordered_map>

#include "builds/export.hpp"
#include "model/turning.hpp"
#include "systems/blueprints/joint_names.hpp"
#include "systems/blueprints/layer.hpp"
#include "systems/devices/copying.hpp"
#include "systems/machines/machines.hpp"
#include "systems/vehicles/craft.hpp"
#include "voxel/track.hpp"
#include "world/block_state_events.hpp"
#include "world/edit.hpp"
#include "world/joints.hpp"
#include "world/streaming.hpp"

namespace unmoor {
namespace {

/// An anchor's cable is left behind, and so is a joint to a group that is not taken.
void take_groups(const World& world, const std::set<VolumeId>& ids, Capture& capture) {
    std::set<JointId> joints;
    for (const VolumeId id : ids) {
        const Group& group = world.groups.at(id);
        capture.bodies.push_back({group.record, group.grid});
        capture.bodies.back().grid.tighten();
        for (const JointId joint : joints_of(world, id)) joints.insert(joint);
    }
    std::ranges::stable_sort(capture.bodies, std::greater(),
                             [](const Capture::Body& body) { return body.grid.block_count(); });
    for (const JointId id : joints) {
        const JointRecord& joint = world.joints.all.at(id).record;
        const auto is_taken = [&](const JointEnd& end) {
            if (end.volume != VolumeId::world) return ids.contains(end.volume);
            // A latch or a connector takes hold anew, and could not let go of a joint that had lost its block.
            const JointEnd& worker = joint.ends[1];
            const Volume* volume = world.find_volume(worker.volume);
            const BlockType& type =
                *(*world.content)[volume && worker.block ? volume->block(*worker.block) : StateId::air].type;
            const bool is_grip =
                joint.role == JointRole::device && (type.has(Behaviour("latch")) || type.has(Behaviour("docking")));
            return !is_grip || (capture.terrain && end.block && capture.box.contains(*end.block));
        };
        if (joint.role != JointRole::anchor && std::ranges::all_of(joint.ends, is_taken)) {
            capture.joints.push_back(joint);
        }
    }
}

/// Its cells with no block are left alone, and its gear and anchors are as they are before use.
Result<Layer> layer_of(const Grid& grid) {
    UNMOOR_TRY(check_box_size(grid.bounds()));
    Layer layer = copy_layer(grid, grid.bounds(), false);
    const Content& content = grid.content();
    for (StateId& state : layer.states) {
        if (state == StateId::air) {
            state = Layer::left_alone;
        } else if (const BlockType& type = *content[state].type; type.has(behaviour::gear)) {
            state = changed(content, state, "gear", "stowed");
        } else if (type.has(behaviour::anchor)) {
            state = changed(content, state, "down", "false");
        }
    }
    return layer;
}

Build build_of(const Layer& layer, const Content& content) {
    Build build{"sponge", layer.size};
    build.cells.assign(layer.states.size(), Build::unlisted);
    std::unordered_map<u32, u16> entries;
    for (size_t at = 0; at < layer.states.size(); ++at) {
        const CellValue value = layer.value(at);
        if (value.state == Layer::left_alone) continue;
        // Around a block there is a source of water or nothing, so that the palette cannot outgrow its numbers.
        const u32 wet = value.state == StateId::air ? raw(value.fluid.id()) << 4U | value.fluid.level()
                        : value.fluid               ? u32{value.fluid == content.sea()}
                                                    : 0;
        const auto [entry, is_new] = entries.try_emplace(wet << 16U | raw(value.state), build.palette.size());
        if (is_new) build.palette.push_back(exact_name(value, content));
        build.cells[at] = entry->second;
    }
    for (const auto& [cell, data] : layer.data) {
        BuildBlockEntity keeper{cell};
        for (int slot = 0; slot < std::ssize(data.slots); ++slot) {
            const ItemStack& stack = data.slots[slot];
            if (stack) keeper.items.push_back({slot, exact_name(stack.item, content), stack.count, stack.wear});
        }
        if (!data.text.empty()) {
            for (const std::string_view line : split(data.text, '\n')) keeper.lines.emplace_back(line);
        }
        keeper.device = device_plan_of(data);
        keeper.track = track_plan_of(data);
        if (!keeper.items.empty() || !keeper.lines.empty() || !keeper.device.empty() || !keeper.track.empty()) {
            build.block_entities.push_back(std::move(keeper));
        }
    }
    return build;
}

/// Of the lowest corner of a group's blocks, in a frame.
Pose pose_in(const Pose& frame, const Capture::Body& body) {
    return {WorldPos(frame.to_grid(body.record.pose.to_world(corner_of(body.grid.bounds().min))).xyz),
            glm::conjugate(frame.rotation) * body.record.pose.rotation};
}

/// Each block goes to the nearest cell that is still free, by the nearest quarter turn.
void press_into(Layer& whole, const Layer& part, const Pose& pose, const Content& content) {
    const auto quarters = static_cast<int>(std::lround(-heading_of(pose.rotation) / (std::numbers::pi / 2.0)));
    for (const Cell cell : part.box()) {
        const StateId state = part.block(cell);
        if (state == StateId::air) continue;
        const Cell to = cell_of(pose.to_world(center_of(cell)));
        if (!whole.box().contains(to) || whole.block(to) != StateId::air) continue;
        whole.set(whole.index(to), {quarters == 0 ? state : turned(content, state, quarters)});
        if (const auto data = part.data.find(cell); data != part.data.end()) whole.data[to] = data->second;
    }
}

/// A machine lies as its largest group does in that one's own grid.
std::pair<Pose, CellBox> frame_of(const Capture& capture) {
    if (capture.terrain) return {{in_world(corner_of(capture.box.min))}, capture.box};
    const Pose& root = capture.bodies.front().record.pose;
    CellBox box;
    for (const Capture::Body& body : capture.bodies) {
        body.grid.for_each_block([&](Cell cell, StateId /*state*/) {
            box = box.joined(CellBox::at(cell_of(root.to_grid(body.record.pose.to_world(center_of(cell))))));
        });
    }
    return {{root.to_world(corner_of(box.min)), root.rotation}, box};
}

BuildJoint joint_of(const JointRecord& joint, const Capture& capture, const Pose& frame) {
    const physics::JointSettings& settings = joint.settings;
    BuildJoint written{{},
                       std::string(exported_joint_kinds[raw(settings.kind)]),
                       std::string(exported_joint_roles[raw(joint.role)]),
                       settings.length,
                       settings.frequency,
                       settings.damping,
                       settings.least_angle,
                       settings.most_angle,
                       settings.speed,
                       settings.torque,
                       settings.collides,
                       settings.clearance,
                       settings.strength};
    if (settings.is_guided) {
        written.guide = {settings.least_travel, settings.most_travel,  settings.rest,   settings.stiffness,
                         settings.ratio,        joint.target,          joint.top_speed, joint.acceleration,
                         settings.locks,        settings.clears_frame, joint.has_rail};
    }
    for (size_t side = 0; side < 2; ++side) {
        const auto& [volume, block, anchor] = joint.ends[side];
        BuildJointEnd& end = written.ends[side];
        if (volume != VolumeId::world) {
            const auto body =
                std::ranges::find(capture.bodies, volume, [](const Capture::Body& each) { return each.record.id; });
            const Int3 origin = body->grid.bounds().min - Cell{};
            end = {body - capture.bodies.begin() + (capture.terrain ? 1 : 0), *block - origin,
                   anchor.point - Vec3(origin), anchor.axis, anchor.normal};
            continue;
        }
        const Quat back = glm::conjugate(frame.rotation);
        end = {std::nullopt, std::nullopt, frame.to_grid(in_world(anchor.point)), back * anchor.axis,
               back * anchor.normal};
        if (capture.terrain && block && capture.box.contains(*block)) {
            end.part = 0;
            end.block = Cell{} + (*block - capture.box.min);
        } else {
            written.role = exported_joint_roles[raw(JointRole::plain)];
        }
    }
    return written;
}

}  // namespace

Result<Capture> capture_box(World& world, const CellBox& box) {
    world.emit(FlushRequest{});
    UNMOOR_TRY(check_world_box(box));
    UNMOOR_TRY(load_terrain(world, box));
    Capture capture{world.terrain.snapshot(box), box};
    std::set<VolumeId> inside;
    for (const VolumeId id : world.group_index.near(in_world(bounds_of(box)))) {
        if (box.contains(cell_of(world.groups.at(id).center()))) inside.insert(id);
    }
    take_groups(world, inside, capture);
    return capture;
}

Result<Capture> capture_machine(World& world, VolumeId group) {
    world.emit(FlushRequest{});
    if (!world.groups.contains(group)) return fail("the build is gone");
    std::set<VolumeId> machine{group};
    for (std::vector<VolumeId> open{group}; !open.empty();) {
        const std::vector<JointId> joints = joints_of(world, open.back());
        open.pop_back();
        for (const JointId id : joints) {
            for (const JointEnd& end : world.joints.all.at(id).record.ends) {
                if (end.volume != VolumeId::world && machine.insert(end.volume).second) open.push_back(end.volume);
            }
        }
    }
    Capture capture;
    take_groups(world, machine, capture);
    return capture;
}

Result<Bytes> export_capture(const Capture& capture, const Content& content) {
    const auto [frame, box] = frame_of(capture);
    UNMOOR_TRY(check_box_size(box));
    Layer whole = capture.terrain ? copy_layer(*capture.terrain, box, true) : Layer(box.size());
    std::vector<BuildPart> parts;
    i64 part_cells = 0;
    if (capture.terrain && !capture.bodies.empty()) {
        parts.push_back({build_of(whole, content)});
        part_cells = box.count();
    }
    for (const Capture::Body& body : capture.bodies) {
        part_cells += body.grid.bounds().count();
        if (part_cells > build_limits.max_cells) {
            return fail("its parts are over the limit of {} million cells", build_limits.max_cells / 1'000'000);
        }
        UNMOOR_LET(layer, layer_of(body.grid));
        const GroupRecord& record = body.record;
        const Vec3 origin = corner_of(body.grid.bounds().min).xyz;
        const PartTraits traits{record.kind,
                                pose_in(frame, body),
                                record.flags.collision,
                                record.flags.floats,
                                record.trim.density_scale,
                                record.trim.ballast_mass,
                                {record.trim.ballast.min - origin, record.trim.ballast.max - origin}};
        press_into(whole, layer, traits.pose, content);
        parts.push_back({build_of(layer, content), traits});
    }
    Build build = build_of(whole, content);
    if (build.palette.size() >= Build::unlisted) return fail("it has more than {} kinds of cell", Build::unlisted - 1);
    build.parts = std::move(parts);
    for (const JointRecord& joint : capture.joints) build.joints.push_back(joint_of(joint, capture, frame));
    return write_sponge(build, content);
}

}  // namespace unmoor
