#include "systems/machines/link_tool.hpp"

#include "systems/claims/claiming.hpp"
#include "systems/machines/joint_limits_tool.hpp"
#include "systems/machines/machines.hpp"
#include "systems/machines/wiring_tool.hpp"
#include "systems/menus/menus.hpp"
#include "world/access.hpp"
#include "world/belongings.hpp"
#include "world/effects.hpp"
#include "world/joints.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

/// Metres between the two clicks: for a rope or a spring, and for the rest.
constexpr double longest_line = 64.0;
constexpr double longest_pin = 8.0;
constexpr MenuKind link_mode_screen{"link_modes"};

/// The middle of that side of the block, as far as its shape reaches.
WorldPos side_of(const Site& site, Face face) {
    const BlockState& block = site.content()[site.state()];
    const GridBounds box = block.collides() ? block.geometry->extent.at(site.cell) : bounds_of(CellBox::at(site.cell));
    return site.find_volume()->pose().to_world(box.center() + Vec3(offset_of(face)) * box.half_size());
}

void add_motor(const Site& first, const Site& second, JointRecord& joint) {
    const Group* turned = first.world.find_group(first.volume == VolumeId::world ? second.volume : first.volume);
    if (!turned) return;
    joint.settings.speed = motor_speed;
    const JointEnd& hub = joint.ends[joint.ends[0].volume == turned->record.id ? 0 : 1];
    joint.settings.torque = motor_torque * turned->mass.mass + torque_for_wings(*turned, hub.anchor);
}

void give_slider_room(const Site& /*first*/, const Site& /*second*/, JointRecord& joint) {
    joint.settings.least_travel = -longest_pin;
    joint.settings.most_travel = longest_pin;
}

/// A rope that ends on a winch is wound by it.
void thread_winch(const Site& first, const Site& second, JointRecord& joint) {
    if (first.type().has(behaviour::winch)) std::swap(joint.ends[0], joint.ends[1]);
    if (first.type().has(behaviour::winch) || second.type().has(behaviour::winch)) joint.role = JointRole::winch;
}

Result<std::string> join(const Actor& player, const LinkMode& mode, const Site& first, Face first_face,
                         const Site& second, Face second_face) {
    using physics::JointKind;
    World& world = first.world;
    if (first.state() == StateId::air) return fail("the first block is gone");
    UNMOOR_TRY(check_access(world, player.agent(), first.volume, first.cell));
    JointRecord joint{.settings = {mode.kind.value_or(JointKind::weld)}};
    const bool has_length = is_line(joint.settings.kind);
    const WorldPos from = side_of(first, first_face);
    const WorldPos to = side_of(second, second_face);
    const double most = has_length ? longest_line : longest_pin;
    if (glm::length(to - from) > most) return fail("a {} reaches {} blocks", mode.name, most);
    const Vec3 axis = first.find_volume()->pose().rotation * Vec3(offset_of(first_face));
    joint.ends = {joint_end(world, first.volume, from, axis, first.cell),
                  joint_end(world, second.volume, has_length ? to : from, axis, second.cell)};
    if (mode.adjust) mode.adjust(first, second, joint);
    for (const JointEnd& end : joint.ends) UNMOOR_TRY(adopt_stray(world, player, end.volume));
    UNMOOR_TRY(add_built_joint(world, joint));
    return text("Joined by a {}", mode.name);
}

std::vector<LinkMode> base_link_modes() {
    using enum physics::JointKind;
    return {{"hinge", "Hinge: it turns about the side that you click first", hinge},
            {"motor", "Motor: a hinge that turns what you click first", hinge, add_motor},
            {"weld", "Weld: the two move as one", weld},
            {"ball", "Ball: it swivels where you click first", ball},
            {"rope", "Rope: as long as your two clicks are apart", rope, thread_winch},
            {"spring", "Spring: as long as your two clicks are apart", spring},
            {"unlink", "Unlink: right-click a joint's block, or its build"},
            {.name = "wire",
             .hint = "Wire: right-click a block with an output, then one with an input",
             .pick = pick_for_wire},
            {"slider", "Slider: it moves in and out of the side that you click first", slider, give_slider_room},
            {.name = "limits",
             .hint = "Limits: right-click a hinge, a slider or a spring, or its build",
             .pick = pick_for_limits}};
}

void answer_link_modes(World& world, FormAnswered& event) {
    if (event.player.get<OpenMenu>().kind != link_mode_screen) return;
    const std::vector<LinkMode>& modes = world.registry.get<LinkModes>().all;
    const auto chosen = std::ranges::find(modes, event.widget.id, &LinkMode::name);
    tell(world, event.player, set_link_mode(world, event.player, static_cast<size_t>(chosen - modes.begin())));
}

}  // namespace

Result<> pick_for_link(const Site& site, Actor& player, Face face) {
    World& world = site.world;
    auto& link = player.get<LinkState>();
    const std::vector<LinkMode>& modes = world.registry.get<LinkModes>().all;
    if (modes.empty()) return fail("this world runs without machines");
    if (modes[link.mode].pick) return modes[link.mode].pick(site, player, face);
    if (!modes[link.mode].kind) {
        // A click on a block with no joint of its own is meant for its group.
        std::vector<JointId> joints = joints_in(world, site.volume, CellBox::at(site.cell));
        if (joints.empty() && site.volume != VolumeId::world) joints = joints_of(world, site.volume);
        tell(world, player, text("Joints undone: {}", unlink(world, player.agent(), joints)));
        return {};
    }
    make_block_effect(site, Sound::What::placed);
    if (!link.picked || std::get<0>(*link.picked) == site.volume) {
        link.picked.emplace(site.volume, site.cell, face);
        tell(world, player,
             site.volume == VolumeId::world ? "Now right-click a loose build"
                                            : "Now right-click another build, or the ground");
        return {};
    }
    const auto [volume, cell, side] = *link.picked;
    link.picked.reset();
    const Result<std::string> made = join(player, modes[link.mode], {world, volume, cell}, side, site, face);
    tell(world, player, made ? *made : "Cannot link: " + made.error().message);
    if (!made) return made.error();
    if (!link.on) wear_held(world, player, 1);
    return {};
}

std::string set_link_mode(const World& world, Actor& player, size_t mode) {
    const std::vector<LinkMode>& modes = world.registry.get<LinkModes>().all;
    if (modes.empty()) return "This world runs without machines";
    auto& link = player.get<LinkState>();
    link.mode = mode % modes.size();
    link.picked.reset();
    return std::string(modes[link.mode].hint);
}

void open_link_modes(World& world, Actor& player) {
    Form form{.title = "Link tool"};
    for (const LinkMode& mode : world.registry.get<LinkModes>().all) {
        form.widgets.push_back({.type = WidgetType::button,
                                .id = std::string(mode.name),
                                .text = std::string(mode.hint),
                                .width = 640.0F,
                                .closes = true});
    }
    open_form(world, player, std::make_shared<Form>(std::move(form)), nullptr, link_mode_screen);
}

int unlink(World& world, const Agent& by, std::span<const JointId> joints) {
    int count = 0;
    for (const JointId id : joints) {
        const auto is_free = [&](const JointEnd& end) {
            return by.is_nobody() || may_change(world, by, end.volume, end.block.value_or(cell_of(end.anchor.point)));
        };
        if (!std::ranges::any_of(world.joints.all.at(id).record.ends, is_free)) continue;
        remove_joint(world, id);
        ++count;
    }
    return count;
}

void install_link_tool(Registry& registry) {
    std::vector<LinkMode>& modes = registry.get<LinkModes>().all;
    std::ranges::copy(base_link_modes(), std::inserter(modes, modes.begin()));
    registry.listen<FormAnswered>(answer_link_modes);
    registry.listen<PlayerLeaving>([](World&, PlayerLeaving& event) { event.player.erase<LinkState>(); });
}

}  // namespace unmoor
