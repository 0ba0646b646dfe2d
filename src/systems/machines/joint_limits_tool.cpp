#include "systems/machines/joint_limits_tool.hpp"

#include "systems/devices/panel.hpp"
#include "systems/machines/joint_devices.hpp"
#include "systems/menus/menus.hpp"
#include "world/joint_drives.hpp"
#include "world/joints.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

constexpr MenuKind joint_limits_screen{"joint_limits"};
/// Metres either way.
constexpr double longest_linked_slide = 64.0;

/// A component of an actor: the joint whose panel they have open.
struct JointInPanel {
    JointId id{};
};

/// One number of a joint's panel, which shows it times `scale`.
struct JointFigure {
    const char* id;
    const char* title;
    double physics::JointSettings::* field;
    double least;
    double most;
    double step;
    double scale = 1.0;
};

std::vector<JointFigure> figures_of_joint(const JointRecord& joint) {
    using Settings = physics::JointSettings;
    if (joint.role != JointRole::plain) return {};
    if (joint.settings.kind == physics::JointKind::hinge) {
        return {{"least", "Lower limit (degrees)", &Settings::least_angle, -180.0, 0.0, 5.0, degrees_per_radian},
                {"most", "Upper limit (degrees)", &Settings::most_angle, 0.0, 180.0, 5.0, degrees_per_radian}};
    }
    if (joint.settings.kind == physics::JointKind::slider) {
        return {{"least", "Lower limit (m)", &Settings::least_travel, -longest_linked_slide, 0.0, 0.5},
                {"most", "Upper limit (m)", &Settings::most_travel, 0.0, longest_linked_slide, 0.5}};
    }
    if (joint.settings.kind != physics::JointKind::spring) return {};
    return {{"frequency", "Bounces a second", &Settings::frequency, 0.25, 5.0, 0.25},
            {"damping", "Damping", &Settings::damping, 0.0, 2.0, 0.05}};
}

bool may_limit_joint(const World& world, const Actor& player, const JointRecord& joint) {
    return std::ranges::all_of(joint.ends, [&](const JointEnd& end) {
        return may_change(world, player.agent(), end.volume, end.block.value_or(cell_of(end.anchor.point)));
    });
}

void answer_joint_limits(World& world, FormAnswered& event) {
    if (event.player.get<OpenMenu>().kind != joint_limits_screen) return;
    const LiveJoint* live = std::as_const(world.joints.all).get(event.player.get<JointInPanel>().id);
    if (!live || !may_limit_joint(world, event.player, live->record)) return;
    JointRecord joint = live->record;
    physics::JointSettings& settings = joint.settings;
    for (const JointFigure& figure : figures_of_joint(joint)) {
        if (event.widget.id == figure.id) settings.*figure.field = event.widget.value / figure.scale;
    }
    settings.least_angle = std::max(settings.least_angle, -std::numbers::pi);
    settings.most_angle = std::min(settings.most_angle, std::numbers::pi);
    // Only a guided hinge stops a heavy leaf dead, and knows its limits apart when one is half a turn.
    if (settings.kind == physics::JointKind::hinge && settings.has_limits()) settings.is_guided = true;
    change_joint(world, joint);
}

}  // namespace

Result<> pick_for_limits(const Site& site, Actor& player, Face /*face*/) {
    World& world = site.world;
    std::vector<JointId> joints = joints_in(world, site.volume, CellBox::at(site.cell));
    if (joints.empty() && site.volume != VolumeId::world) joints = joints_of(world, site.volume);
    const auto record_of = [&](JointId id) -> const JointRecord& {
        return std::as_const(world.joints.all).at(id).record;
    };
    std::erase_if(joints, [&](JointId id) {
        return figures_of_joint(record_of(id)).empty() || !may_limit_joint(world, player, record_of(id));
    });
    if (joints.empty()) {
        tell(world, player, "There is no hinge, slider or spring of the link tool here that you may change");
        return {};
    }
    const JointRecord& joint = record_of(std::ranges::min(joints, {}, [&](JointId id) {
        return glm::length(position_of(world, record_of(id).ends[0]) - site.center());
    }));
    const std::vector<JointFigure> figures = figures_of_joint(joint);
    Form form{.title = "Limits of a joint", .is_overlay = true};
    for (const JointFigure& figure : figures) {
        form.widgets.push_back(
            {.type = WidgetType::slider,
             .id = figure.id,
             .text = figure.title,
             .value = std::clamp(joint.settings.*figure.field * figure.scale, figure.least, figure.most),
             .min = figure.least,
             .max = figure.most,
             .step = figure.step,
             .width = panel_width});
    }
    if (!is_line(joint.settings.kind)) {
        add_status(form, text("It stands at {}, counted from where it was joined",
                              signal_text(travel_of(world, joint) * figures[0].scale)));
    }
    open_form(world, player, std::make_shared<Form>(std::move(form)), &site, joint_limits_screen);
    player.get<JointInPanel>().id = joint.id;
    return {};
}

void install_joint_limits_tool(Registry& registry) {
    registry.listen<FormAnswered>(answer_joint_limits);
}

}  // namespace unmoor
