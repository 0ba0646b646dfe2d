#include "systems/machines/gearbox.hpp"

#include "systems/machines/joint_devices.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

constexpr Behaviour gearbox_behaviour{"gearbox"};
/// Blocks along each axis from a gearbox to the block that a hinge belongs to.
constexpr int gearbox_reach = 4;

/// A hinge as the volume that carries it sees it.
struct CarriedHinge {
    JointRecord joint;
    /// Which of its ends is on the carrier.
    size_t side = 0;

    const JointEnd& carrier() const { return joint.ends[side]; }
    const JointEnd& wheel() const { return joint.ends[1 - side]; }
    Cell cell() const { return carrier().block.value_or(Cell()); }
};

/// A component of the world: the places near which a gearbox or a hinge may have come or gone in this tick.
struct GearboxSuspects {
    std::set<std::pair<VolumeId, Cell>> hinges;
    /// The groups that have lost a joint.
    std::set<VolumeId> groups;
};

std::vector<CarriedHinge> hinges_near(const World& world, VolumeId volume, const CellBox& box) {
    std::vector<CarriedHinge> hinges;
    for (const JointId id : joints_in(world, volume, box.grown(gearbox_reach))) {
        const JointRecord& joint = world.joints.all.at(id).record;
        if (joint.settings.kind != physics::JointKind::hinge || joint.role == JointRole::fracture) continue;
        const CarriedHinge hinge{joint, joint.ends[0].volume == volume ? size_t{0} : size_t{1}};
        if (hinge.wheel().volume != VolumeId::world) hinges.push_back(hinge);
    }
    return hinges;
}

/// The nearest two that turn different groups. Of two that are equally near, the older comes first.
std::vector<CarriedHinge> hinges_of_gearbox(const Site& gearbox) {
    std::vector<CarriedHinge> near = hinges_near(gearbox.world, gearbox.volume, CellBox::at(gearbox.cell));
    std::ranges::stable_sort(near, {},
                             [&](const CarriedHinge& hinge) { return glm::length(Vec3(hinge.cell() - gearbox.cell)); });
    std::vector<CarriedHinge> two;
    for (const CarriedHinge& hinge : near) {
        if (two.empty() || (two.size() == 1 && two[0].wheel().volume != hinge.wheel().volume)) two.push_back(hinge);
    }
    return two;
}

/// The gears that mesh with the wheel of a hinge.
std::vector<JointId> gears_on(const World& world, const CarriedHinge& hinge) {
    const JointEnd& wheel = hinge.wheel();
    std::vector<JointId> joints = joints_of(world, wheel.volume);
    std::erase_if(joints, [&](JointId id) {
        const JointRecord& joint = world.joints.all.at(id).record;
        return joint.settings.kind != physics::JointKind::gear ||
               std::ranges::none_of(joint.ends, [&](const JointEnd& end) {
                   return end.volume == wheel.volume && glm::length(end.anchor.point - wheel.anchor.point) < 1e-3;
               });
    });
    return joints;
}

std::optional<JointId> gears_between(const World& world, const std::vector<CarriedHinge>& two) {
    if (two.size() < 2) return std::nullopt;
    const std::vector<JointId> first = gears_on(world, two[0]);
    const std::vector<JointId> second = gears_on(world, two[1]);
    const auto shared = std::ranges::find_first_of(first, second);
    return shared == first.end() ? std::nullopt : std::optional(*shared);
}

Result<> mesh_gears(const Site& gearbox, const std::vector<CarriedHinge>& two, double ratio) {
    World& world = gearbox.world;
    JointRecord gears{.ends = {two[0].wheel(), two[1].wheel()},
                      .settings = {.kind = physics::JointKind::gear, .collides = true, .ratio = ratio}};
    for (const JointEnd& end : gears.ends) {
        UNMOOR_TRY(check_access(world, gearbox.by, end.volume, end.block.value_or(Cell())));
    }
    if (const std::optional<JointId> id = gears_between(world, two)) {
        JointRecord meshed = std::as_const(world.joints.all).at(*id).record;
        if (meshed.ends[0].volume != gears.ends[0].volume) {
            remove_joint(world, *id);
        } else {
            if (std::exchange(meshed.settings.ratio, ratio) != ratio) change_joint(world, meshed);
            return {};
        }
    }
    // On parallel axles, a ratio over 0 then turns both the same way.
    if (glm::dot(two[0].carrier().anchor.axis, two[1].carrier().anchor.axis) < -0.5) {
        gears.ends[1].anchor.axis = -gears.ends[1].anchor.axis;
    }
    UNMOOR_TRY(add_joint(world, gears));
    return {};
}

void update_gearbox(Device& gearbox) {
    const Site block = gearbox.site();
    const std::vector<CarriedHinge> two = hinges_of_gearbox(block);
    const bool is_on = gearbox.value("on") > 0.0;
    const bool is_meshed =
        is_on && two.size() == 2 && mesh_gears(block, two, std::clamp(gearbox.value("ratio"), -16.0, 16.0));
    if (const std::optional<JointId> gears = gears_between(block.world, two); gears && !is_meshed) {
        remove_joint(block.world, *gears);
    }
    gearbox.set_output("meshed", is_meshed ? 1.0 : 0.0);
}

void describe_gearbox(const Device& gearbox, Form& form) {
    const Site block = gearbox.site();
    const std::vector<CarriedHinge> two = hinges_of_gearbox(block);
    if (two.size() < 2) {
        return add_status(
            form,
            text("It needs two hinges or bearings within {} blocks that have taken their blocks, and has {}",
                 gearbox_reach, two.size()),
            true);
    }
    const auto place_of = [&](const CarriedHinge& hinge) {
        const Vec3 way = block.at(hinge.cell()).center() - block.center();
        return text("{} ({})", block.at(hinge.cell()).type().title, name_of(nearest_face(way)));
    };
    const bool is_jammed =
        std::ranges::all_of(two, [](const CarriedHinge& hinge) { return hinge.joint.settings.torque > 0.0; });
    std::string words = text("First: {}", place_of(two[0])) + "\n" + text("Second: {}", place_of(two[1]));
    if (is_jammed) words += "\nBoth have a motor or a brake. Set the one that is to follow to move freely.";
    add_status(form, std::move(words), is_jammed);
}

std::vector<Device> gearboxes_near(World& world, VolumeId id, Cell cell) {
    std::vector<Device> found;
    const Volume* volume = world.find_volume(id);
    if (!volume) return found;
    const CellBox box = CellBox::at(cell).grown(gearbox_reach);
    for (const Cell place : volume->cells_with_data(id == VolumeId::world ? box.clipped(world_limits) : box)) {
        const Site block(world, id, place);
        const std::optional<Device> device = block.type().has(gearbox_behaviour) ? Device::find(block) : std::nullopt;
        if (device && device->kind().update == update_gearbox) found.push_back(*device);
    }
    return found;
}

void suspect_hinge(World& world, const JointRecord& joint) {
    if (joint.settings.kind != physics::JointKind::hinge || joint.role == JointRole::fracture) return;
    for (const JointEnd& end : joint.ends) {
        if (end.block) world.get<GearboxSuspects>().hinges.emplace(end.volume, *end.block);
    }
}

/// Ends the gears of a group that has lost the hinge which they turned on. The group at their other end then has lost
/// a joint too, so that its gearbox hears of it.
void review_gears_of(World& world, VolumeId group) {
    std::set<JointId> unhinged;
    std::vector<CarriedHinge> hinges;
    for (const JointId id : joints_of(world, group)) {
        const JointRecord& joint = std::as_const(world.joints.all).at(id).record;
        if (joint.settings.kind == physics::JointKind::gear) unhinged.insert(id);
        if (joint.settings.kind != physics::JointKind::hinge) continue;
        hinges.push_back({joint, joint.ends[0].volume == group ? size_t{1} : size_t{0}});
        suspect_hinge(world, joint);
    }
    for (const CarriedHinge& hinge : hinges) {
        if (unhinged.empty()) break;
        for (const JointId gears : gears_on(world, hinge)) unhinged.erase(gears);
    }
    for (const JointId gears : unhinged) remove_joint(world, gears);
}

/// Has the gearboxes near each such hinge look again, and ends the gears on it that none of them accounts for.
void review_gearboxes(World& world) {
    for (auto& groups = world.get<GearboxSuspects>().groups; !groups.empty();) {
        review_gears_of(world, groups.extract(groups.begin()).value());
    }
    for (const auto& [volume, cell] : std::exchange(world.get<GearboxSuspects>().hinges, {})) {
        std::set<JointId> owned;
        for (Device& gearbox : gearboxes_near(world, volume, cell)) {
            gearbox.wake_in(0);
            if (const std::optional<JointId> gears = gears_between(world, hinges_of_gearbox(gearbox.site()))) {
                owned.insert(*gears);
            }
        }
        for (const CarriedHinge& hinge : hinges_near(world, volume, CellBox::at(cell))) {
            // Its gears may belong to a gearbox on its other end.
            if (hinge.cell() != cell || (hinge.side == 0 && hinge.joint.role != JointRole::plain)) continue;
            if (!gearboxes_near(world, hinge.wheel().volume, hinge.wheel().block.value_or(Cell())).empty()) continue;
            for (const JointId gears : gears_on(world, hinge)) {
                if (!owned.contains(gears)) remove_joint(world, gears);
            }
        }
    }
}

void suspect_gearboxes_by_joint(World& world, const JointChanged& event) {
    const LiveJoint* joint = std::as_const(world.joints.all).get(event.joint);
    if (joint) return suspect_hinge(world, joint->record);
    for (const VolumeId id : event.volumes) {
        if (id != VolumeId::world) world.get<GearboxSuspects>().groups.insert(id);
    }
}

void suspect_gearboxes_by_edit(World& world, const CellsChanged& event) {
    if (world.joints.all.size() < 3) return;
    for (const CarriedHinge& hinge : hinges_near(world, event.volume, event.box)) {
        if (!gears_on(world, hinge).empty()) world.get<GearboxSuspects>().hinges.emplace(event.volume, hinge.cell());
    }
}

}  // namespace

void install_gearbox(Registry& registry) {
    using Type = DeviceSetting::Type;
    add_device_kind(
        registry, gearbox_behaviour,
        {.inputs = {{"on", "In gear"}, {"ratio", "Ratio"}},
         .outputs = {{"meshed", "Meshed"}},
         .settings = {{"on", "In gear", Type::toggle, 1.0},
                      {.name = "ratio",
                       .title = "Ratio",
                       .standard = -1.0,
                       .least = -16.0,
                       .most = 16.0,
                       .step = 0.25,
                       .tooltip = "Turns of the second for each of the first. Under 0 it turns the other way"}},
         .update = update_gearbox,
         .describe = describe_gearbox});
    registry.listen<JointChanged>(suspect_gearboxes_by_joint);
    registry.listen<CellsChanged>(suspect_gearboxes_by_edit);
    registry.every_tick(Phase::players, "review_gearboxes", review_gearboxes);
}

}  // namespace unmoor
