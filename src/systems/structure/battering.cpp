#include "systems/structure/battering.hpp"

#include <set>
#include "model/stacks.hpp"
#include "systems/structure/state.hpp"
#include "world/access.hpp"
#include "world/drops.hpp"
#include "world/groups.hpp"
#include "world/site.hpp"
#include "world/wear.hpp"

namespace unmoor {
namespace {

/// The blows of one tick. Nothing breaks until all have fallen, so that each finds its groups as they were.
class Battering {
public:
    explicit Battering(World& world) : world_(world) {}

    void take(const physics::Impact& impact) {
        const std::array groups{world_.find_group(impact.sides[0].owner), world_.find_group(impact.sides[1].owner)};
        if (!groups[0] || !world_.find_volume(impact.sides[1].owner)) return;
        const auto advance = [&](size_t side) {
            const Vec3 toward = side == 0 ? -impact.normal : impact.normal;
            return groups[side] ? glm::dot(velocity_before(*groups[side], impact.point), toward) : -1e9;
        };
        const size_t hitting = advance(0) >= advance(1) ? 0 : 1;
        const Group& hitter = *groups[hitting];
        // Falling sand becomes blocks again where it lands.
        if (std::ranges::any_of(groups,
                                [&](const Group* group) { return group && facts_of(world_, *group).lands_as_blocks; }))
            return;
        if (hitter.grid.block_count() < 2 && hitter.mass.mass <= battering_rules.standard_mass) return;

        const BatteringRules& rules = battering_rules;
        const double force = (impact.speed - rules.least_speed) / rules.breaking_speed *
                             std::clamp(impact.mass / rules.standard_mass, rules.least_share, rules.most_share);
        double least_wear = std::numeric_limits<double>::infinity();
        for (const std::array<Cell, 2>& pair : pairs_in(impact)) {
            std::array<double, 2> strengths{};
            for (size_t side = 0; side < 2; ++side) {
                const Site block(world_, impact.sides[side].owner, pair[side]);
                strengths[side] = std::max(
                    1e-6,
                    (groups[side] ? groups[side] : groups[0])->kind->bond_strength(block.content()[block.state()]));
            }
            for (size_t side = 0; side < 2; ++side) {
                const double spared = std::min(1.0, strengths[1 - side] / strengths[side]);
                const double wear = force / strengths[side] * spared * spared;
                // Whoever runs aground has done that to themselves.
                const Site block(world_, impact.sides[side].owner, pair[side]);
                const bool broke =
                    may_strike(block, groups[1 - side] ? *groups[1 - side] : *groups[side]) && strike(block, wear);
                if (side != hitting) least_wear = std::min(least_wear, broke ? wear : 0.0);
                if (broke && groups[side]) {
                    double& shock = groups[side]->get<LoadState>().shock;
                    shock = std::max(shock, impact.speed / rules.shock_speed);
                }
            }
        }
        const double kept = rules.follow_through * std::max(0.0, 1.0 - 1.0 / std::max(least_wear, 1.0));
        for (const Group* group : groups) {
            if (!group) continue;
            double& share = followed_.try_emplace(group->record.id, kept).first->second;
            share = std::min(share, kept);
        }
    }

    void finish() {
        // The solver stopped them against blocks that turn out to have given way.
        for (const auto& [id, share] : followed_) {
            Group& group = world_.groups.at(id);
            if (share == 0.0 || group.record.driven || group.moved_at != world_.record.tick) continue;
            const Velocity& now = group.record.velocity;
            set_velocity(world_, group,
                         {glm::mix(now.linear, group.earlier_velocity.linear, share),
                          glm::mix(now.spin, group.earlier_velocity.spin, share)});
        }
        for (const auto& [id, cells] : broken_) shatter(world_, id, cells, {.reason = Reason::impact});
    }

private:
    Vec3 velocity_before(const Group& group, WorldPos point) const {
        if (group.moved_at != world_.record.tick) return Vec3(0.0);
        return group.earlier_velocity.linear + glm::cross(group.earlier_velocity.spin, point - group.center());
    }

    /// A group that nobody is handling strikes by accident, and then only what its owner could.
    bool may_strike(const Site& block, const Group& striker) {
        const auto may_act = [&](const std::string& name) {
            return may_change(world_, {name}, block.volume, block.cell, Access::harm);
        };
        if (const std::string handler = handler_of(world_, striker); !handler.empty()) return may_act(handler);
        const std::string& owner = striker.record.ownership.owner;
        return may_act("") && (owner.empty() || may_act(owner));
    }

    /// The blocks that met: those that took the blow, and then those at the corners of the patch.
    std::vector<std::array<Cell, 2>> pairs_in(const physics::Impact& impact) const {
        std::vector<std::array<Cell, 2>> pairs{{impact.sides[0].cell, impact.sides[1].cell}};
        // The groups have moved on since, so the patch is laid over the block that took the blow.
        for (const WorldPos corner : impact.outline) {
            const Vec3 aside =
                (corner - impact.point) * (1.0 - 0.1 / std::max(0.1, glm::length(corner - impact.point)));
            std::array<Cell, 2> pair;
            bool solid = true;
            for (size_t side = 0; side < 2; ++side) {
                const Volume& volume = *world_.find_volume(impact.sides[side].owner);
                const Cell struck = impact.sides[side].cell;
                const GridBounds inside = bounds_of(CellBox::at(struck)).grown(-0.01);
                const GridPos middle(
                    glm::clamp(volume.pose().to_grid(impact.point).xyz, inside.min.xyz, inside.max.xyz));
                const Vec3 normal = glm::conjugate(volume.pose().rotation) * impact.normal;
                pair[side] = cell_of(middle + glm::conjugate(volume.pose().rotation) * aside);
                pair[side][axis_of(nearest_face(normal))] = struck[axis_of(nearest_face(normal))];
                solid &= volume.content()[volume.block(pair[side])].collides();
            }
            if (solid && std::ranges::find(pairs, pair) == pairs.end()) pairs.push_back(pair);
        }
        return pairs;
    }

    /// Whether the block breaks. Each is struck once in a tick.
    bool strike(const Site& block, double wear) {
        std::vector<Cell>& broken = broken_[block.volume];
        if (!struck_.emplace(block.volume, block.cell).second) return std::ranges::count(broken, block.cell) > 0;
        if (broken.size() >= battering_rules.most_broken || !add_wear(block, wear)) return false;
        broken.push_back(block.cell);
        return true;
    }

    World& world_;
    std::set<std::pair<VolumeId, Cell>> struck_;
    std::map<VolumeId, std::vector<Cell>> broken_;
    std::map<VolumeId, double> followed_;
};

}  // namespace

void batter_blocks(World& world) {
    const std::vector<physics::Impact>& impacts = world.space.impacts();
    if (impacts.empty() || world.moved.empty() || world.record.rules[rule::impact_damage] == 0) return;
    Battering battering(world);
    for (const physics::Impact& impact : impacts) {
        if (impact.speed > battering_rules.least_speed) battering.take(impact);
    }
    battering.finish();
}

}  // namespace unmoor
