#include "sim/joints/link_tool.hpp"

#include "sim/blocks/effects.hpp"
#include "sim/claims/claiming.hpp"
#include "sim/joints/joints.hpp"
#include "sim/players/belongings.hpp"
#include "sim/players/players.hpp"

namespace unmoor {
namespace {

/// Metres between the two clicks: for a rope or a spring, and for the rest.
constexpr double longest_line = 64.0;
constexpr double longest_pin = 8.0;

/// The middle of that side of the block, as far as its shape reaches.
WorldPos side_of(const Site& site, Face face) {
    const BlockState& block = site.content()[site.state()];
    const GridBounds box = block.collides() ? block.geometry->extent.at(site.cell) : bounds_of(CellBox::at(site.cell));
    return site.find_volume()->pose().to_world(box.center() + Vec3(offset_of(face)) * box.half_size());
}

Result<std::string> join(const Player& player, const Site& first, Face first_face, const Site& second,
                         Face second_face) {
    const LinkMode mode = player.link.mode;
    using physics::JointKind;
    constexpr std::array kinds{JointKind::hinge, JointKind::hinge, JointKind::weld,
                               JointKind::ball,  JointKind::rope,  JointKind::spring};
    World& world = first.world;
    if (first.state() == StateId::air) return fail("the first block is gone");
    UNMOOR_TRY(check_permission(world, first.volume, first.cell));
    JointRecord joint{.settings = {kinds[raw(mode)]}};
    const bool is_line = joint.settings.kind >= JointKind::rope;
    const WorldPos from = side_of(first, first_face);
    const WorldPos to = side_of(second, second_face);
    const double most = is_line ? longest_line : longest_pin;
    if (glm::length(to - from) > most) return fail("a {} reaches {} blocks", link_mode_names[raw(mode)], most);
    const Vec3 axis = first.find_volume()->pose().rotation * Vec3(offset_of(first_face));
    joint.ends = {joint_end(world, first.volume, from, axis, first.cell),
                  joint_end(world, second.volume, is_line ? to : from, axis, second.cell)};
    if (const Group* turned = world.find_group(first.volume == VolumeId::world ? second.volume : first.volume);
        turned && mode == LinkMode::motor) {
        joint.settings.speed = motor_speed;
        joint.settings.torque = motor_torque * turned->mass.mass;
    }
    if (mode == LinkMode::rope && first.type().has(Behaviour::winch)) std::swap(joint.ends[0], joint.ends[1]);
    if (mode == LinkMode::rope && (first.type().has(Behaviour::winch) || second.type().has(Behaviour::winch))) {
        joint.role = JointRole::winch;
    }
    for (const JointEnd& end : joint.ends) UNMOOR_TRY(adopt_stray(world, player, end.volume));
    UNMOOR_TRY(add_joint(world, joint));
    return text("Joined by a {}", link_mode_names[raw(mode)]);
}

}  // namespace

Result<> pick_for_link(const Site& site, Player& player, Face face) {
    World& world = site.world;
    LinkState& link = player.link;
    if (link.mode == LinkMode::unlink) {
        // A click on a block with no joint of its own is meant for its group.
        std::vector<JointId> joints = joints_in(world, site.volume, CellBox::at(site.cell));
        if (joints.empty() && site.volume != VolumeId::world) joints = joints_of(world, site.volume);
        tell(world, player, text("Joints undone: {}", unlink(world, joints)));
        return {};
    }
    make_block_effect(site, Sound::What::placed);
    if (!link.picked || std::get<0>(*link.picked) == site.volume) {
        link.picked.emplace(site.volume, site.cell, face);
        tell(world, player,
             site.volume == VolumeId::world ? "Now right-click a group"
                                            : "Now right-click another group, or the ground");
        return {};
    }
    const auto [volume, cell, side] = *link.picked;
    link.picked.reset();
    const Result<std::string> made = join(player, {world, volume, cell}, side, site, face);
    tell(world, player, made ? *made : "Cannot link: " + made.error().message);
    if (!made) return made.error();
    if (!link.on) wear_held(world, player, 1);
    return {};
}

std::string set_link_mode(Player& player, LinkMode mode) {
    constexpr std::array hints{"Hinge: it turns about the side that you click first",
                               "Motor: a hinge that turns what you click first",
                               "Weld: the two move as one",
                               "Ball: it swivels where you click first",
                               "Rope: as long as your two clicks are apart",
                               "Spring: as long as your two clicks are apart",
                               "Unlink: right-click a joint's block, or its group"};
    player.link.mode = mode;
    player.link.picked.reset();
    return hints[raw(mode)];
}

int unlink(World& world, std::span<const JointId> joints) {
    int count = 0;
    for (const JointId id : joints) {
        const auto is_free = [&](const JointEnd& end) {
            return world.acting_for.empty() ||
                   may_change(world, end.volume, end.block.value_or(cell_of(end.anchor.point)));
        };
        if (!std::ranges::any_of(world.joints.all.at(id).record.ends, is_free)) continue;
        remove_joint(world, id);
        ++count;
    }
    return count;
}

}  // namespace unmoor
