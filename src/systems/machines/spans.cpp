#include "systems/machines/spans.hpp"

#include <ranges>
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

/// A span that is level is this many times as long as its ends are apart.
constexpr double slack = 1.02;
constexpr double least_bridge = 3.0;
/// Of a bridge, as a rise for each metre.
constexpr double steepest_bridge = 0.5;
/// One plank in so many has posts.
constexpr int post_spacing = 3;

/// The ends of `count` equal links, which sag in an arc.
std::vector<WorldPos> nodes_between(WorldPos from, WorldPos to, int count) {
    const double chord = glm::length(to - from);
    const Vec3 along = (to - from) / chord;
    const Vec3 down = Vec3(0, -1, 0) + along * along.y;
    const double level = glm::length(down);
    // Half the angle of an arc that is so much longer than its chord.
    const double half = std::sqrt(6.0 * (slack - 1.0)) * level;
    std::vector<WorldPos> nodes;
    for (int index = 0; index <= count; ++index) {
        const double share = 2.0 * index / count - 1.0;
        const Vec3 offset =
            half < 1e-3 ? along * share
                        : (along * std::sin(half * share) + down / level * (std::cos(half * share) - std::cos(half))) /
                              std::sin(half);
        nodes.push_back(from + (along + offset) * (chord / 2.0));
    }
    return nodes;
}

/// A group's block goes before the world's.
std::optional<JointEnd> hold_near(const World& world, WorldPos point, Vec3 axis) {
    const std::vector<NamedVolume> near = volumes_near(world, WorldBounds{point, point}.grown(0.5));
    for (const auto& [id, volume] : near | std::views::reverse) {
        const GridPos spot = volume->pose().to_grid(point);
        for (const Cell cell : cells_of(GridBounds{spot, spot}.grown(0.3))) {
            if ((*world.content)[volume->block(cell)].collides()) return joint_end(world, id, point, axis, cell);
        }
    }
    return std::nullopt;
}

struct SpanPlan {
    std::string kind;
    physics::JointKind joint{};
    /// Each link runs along z, with this point of its grid on the line.
    std::function<Grid(int)> link;
    GridPos middle;
    int count = 0;
    bool ends_free = false;
};

Result<int> string_up(World& world, WorldPos from, WorldPos to, const SpanPlan& span, const Agent& by) {
    const std::vector<WorldPos> nodes = nodes_between(from, to, span.count);
    const Vec3 level = glm::cross(Vec3(0, 1, 0), to - from);
    const Vec3 across = glm::length(level) > 1e-3 ? glm::normalize(level) : Vec3(1, 0, 0);
    JointEnd last = hold_near(world, from, across).value_or(joint_end(world, VolumeId::world, from, across));
    std::optional<JointEnd> end = hold_near(world, to, across);
    if (!end && !span.ends_free) end = joint_end(world, VolumeId::world, to, across);
    std::vector<VolumeId> made;
    const auto attempt = [&]() -> Result<> {
        for (int index = 0; index < span.count; ++index) {
            const Vec3 step = nodes[index + 1] - nodes[index];
            const Vec3 along = glm::normalize(step);
            const Quat turn = glm::normalize(glm::quat_cast(Mat3(across, glm::cross(along, across), along)));
            UNMOOR_LET(id, add_group(world, span.link(index),
                                     {span.kind, {nodes[index] + step / 2.0 - turn * span.middle.xyz, turn}}));
            world.groups.at(id).record.ownership.owner = by.player;
            made.push_back(id);
            UNMOOR_TRY(add_joint(
                world, {.ends = {joint_end(world, id, nodes[index], across, Cell()), last}, .settings = {span.joint}}));
            last = joint_end(world, id, nodes[index + 1], across, Cell());
        }
        if (end) UNMOOR_TRY(add_joint(world, {.ends = {last, *end}, .settings = {span.joint}}));
        return {};
    };
    if (const Result<> done = attempt(); !done) {
        for (const VolumeId id : made) remove_group(world, id);
        return done.error();
    }
    return span.count;
}

Result<> check_span(World& world, WorldPos from, WorldPos to) {
    if (glm::length(to - from) > max_span) return fail("it may be at most {} blocks long", max_span);
    UNMOOR_TRY(readable(world, VolumeId::world, CellBox::between(cell_of(from), cell_of(to)).grown(1)));
    return {};
}

}  // namespace

Result<int> hang_rope(World& world, WorldPos from, WorldPos to, const Agent& by) {
    UNMOOR_TRY(check_span(world, from, to));
    const double length = glm::length(to - from);
    if (length < 0.9) return fail("a rope is at least one block long");
    UNMOOR_LET(rope, world.content->role_block("rope_link"));
    const auto link = [&](int /*index*/) {
        Grid grid(*world.content);
        grid.set({}, rope);
        return grid;
    };
    return string_up(world, from, to,
                     {std::string(rope_kind),
                      physics::JointKind::ball,
                      link,
                      {0.5, 0.5, 0.5},
                      static_cast<int>(std::ceil(length - 1e-6)),
                      true},
                     by);
}

Result<int> build_bridge(World& world, WorldPos from, WorldPos to, const Agent& by) {
    UNMOOR_TRY(check_span(world, from, to));
    const Vec3 level(to.xyz.x - from.xyz.x, 0.0, to.xyz.z - from.xyz.z);
    const Vec3 step = level * (0.05 / std::max(glm::length(level), 1e-6));
    const auto has_ground = [&](WorldPos point) {
        const WorldPos under = point - Vec3(0, 0.1, 0);
        return std::ranges::any_of(volumes_near(world, {under, under}), [&](const NamedVolume& near) {
            return is_solid_at(*near.volume, near.volume->pose().to_grid(under));
        });
    };
    const auto gap = [&] { return std::hypot(to.xyz.x - from.xyz.x, to.xyz.z - from.xyz.z); };
    while (gap() >= least_bridge && has_ground(from)) from = from + step;
    while (gap() >= least_bridge && has_ground(to)) to = to - step;
    if (gap() < least_bridge) return fail("a bridge needs a gap of {} blocks", least_bridge);
    if (std::abs(to.xyz.y - from.xyz.y) > steepest_bridge * gap()) return fail("that would be too steep to walk");
    UNMOOR_LET(plank, world.content->role_block("bridge_plank"));
    UNMOOR_LET(post, world.content->role_block("bridge_post"));
    UNMOOR_LET(rope, world.content->role_block("rope_link"));
    const auto link = [&](int index) {
        Grid grid(*world.content);
        grid.fill({{-1, 0, 0}, {1, 0, 0}}, plank);
        for (const int x : {-1, 1}) grid.set({x, 1, 0}, index % post_spacing == 0 ? post : rope);
        return grid;
    };
    return string_up(world, from, to,
                     {std::string(bridge_kind),
                      physics::JointKind::hinge,
                      link,
                      {0.5, 0.5, 0.5},
                      static_cast<int>(glm::length(to - from))},
                     by);
}

void add_span_kinds(Registry& registry) {
    GroupKind bridge{std::string(bridge_kind)};
    bridge.buoyancy = water_displaced;
    bridge.body.linear_damping = 1.0F;
    bridge.body.angular_damping = 4.0F;

    GroupKind rope = bridge;
    rope.name = rope_kind;
    rope.traits.solid_to_entities = false;
    rope.traits.casts_shade = false;
    rope.crushes = false;
    // Under tension, a link as thin as it looks would flutter faster than the steps can follow, and never sleep.
    rope.inertia_factor = 30.0;
    registry.group_kinds.insert(registry.group_kinds.end(), {bridge, rope});
}

}  // namespace unmoor
