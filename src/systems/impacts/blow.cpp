#include "systems/impacts/blow.hpp"

#include "systems/claims/shoving.hpp"
#include "systems/impacts/meetings.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

/// One side lies on the other where the upward part of the normal is more than this, as in the solver.
constexpr double lying_normal = 0.7;
/// A block that takes on less than this share of the closing speed has something behind it.
constexpr double pinned_share = 0.25;
/// Rubble needs so many empty cells behind it, or it would be a wedge between its group and the obstacle.
constexpr int clear_run = 12;
/// Rubble is thrown aside at up to this share of the closing speed, and at most this many m/s.
constexpr double scatter_share = 0.4;
constexpr double fastest_scatter = 6.0;

/// Two blocks that press on each other until one of them breaks.
struct Strike {
    const Meeting* meeting = nullptr;
    std::array<StruckBlock*, 2> blocks{};
    /// The share of the energy that each takes.
    std::array<double, 2> shares{};
    /// J.
    double cost = 0.0;
};

/// The blocks that meet at about the same time, and what it takes to get through them.
struct Layer {
    std::vector<Strike> strikes;
    /// The middle of the force.
    WorldPos point;
    /// The effective mass (kg) and the closing speed (m/s) there.
    double mass = 0.0;
    double speed = 0.0;
    /// J: what breaks all the strikes, with the grinding of their rubble, and what the blow has to spend.
    double cost = 0.0;
    double energy = 0.0;
};

/// The energy that breaks the first of two blocks, from their `trial_wear`.
Strike strike_between(const Meeting& meeting, StruckBlock& a, StruckBlock& b) {
    const double ratio = a.hardness / b.hardness;
    const std::array shares{1.0 / (1.0 + ratio * ratio), 1.0 / (1.0 + 1.0 / (ratio * ratio))};
    return {&meeting,
            {&a, &b},
            shares,
            std::min((1.0 - a.trial_wear) * a.toughness / shares[0], (1.0 - b.trial_wear) * b.toughness / shares[1])};
}

bool is_lone_block(const Mover& mover) {
    return mover.group && mover.group->grid.block_count() < 2 && mover.group->mass.mass <= blow_rules.lone_mass;
}

/// The collision of two volumes over one patch.
class Blow {
public:
    Blow(const World& world, const physics::Impact& impact, Movers& movers, Damage& damage)
        : world_(world),
          impact_(impact),
          movers_(movers),
          damage_(damage),
          sides_{&movers[impact.sides[0].owner], &movers[impact.sides[1].owner]},
          hitter_(sides_[1]->group && advance_of(1) > advance_of(0) ? 1 : 0),
          random_(keyed(keyed(world.random_key(), raw(impact.sides[0].owner)), impact.sides[0].cell)) {}

    void run() {
        if (is_lone_block(*sides_[hitter_]) || !damage_.has_room()) return;
        for (const Mover* side : sides_) {
            // Falling sand becomes blocks again where it lands.
            if (side->group && facts_of(world_, *side->group).lands_as_blocks) return;
        }
        hold_claimed_sides();
        const size_t struck = 1 - hitter_;
        if (is_lone_block(*sides_[struck]) && is_pinned(struck)) hold_fast(struck);
        if (sides_[0]->inverse_mass + sides_[1]->inverse_mass == 0.0) return;

        const Meeting reported{0.0, {impact_.sides[0].cell, impact_.sides[1].cell}, impact_.point, impact_.speed};
        const Layer first = weigh({&reported, 1});
        if (is_lone_block(*sides_[struck]) && sides_[struck]->inverse_mass > 0.0) return knock_away(first);
        // No patch costs less than one of its pairs, and none has more energy than this.
        const double most_energy = impact_.mass * (square(impact_.speed) - square(blow_rules.harmless_speed)) / 2.0;
        if (!first.strikes.empty() && most_energy < blow_rules.elastic_share * first.strikes[0].cost) return;
        cut_in();
    }

private:
    static double square(double x) { return x * x; }
    /// From a side into the other.
    Vec3 inward(size_t side) const { return side == 0 ? -impact_.normal : impact_.normal; }
    double advance_of(size_t side) const { return glm::dot(sides_[side]->velocity_at(impact_.point), inward(side)); }
    /// Of the first side against the second.
    Vec3 velocity_at(WorldPos point) const { return sides_[0]->velocity_at(point) - sides_[1]->velocity_at(point); }
    double mass_at(WorldPos point, Vec3 direction) const {
        return 1.0 / (sides_[0]->give_at(point, direction) + sides_[1]->give_at(point, direction));
    }

    /// A claimed group gives way to a stranger's only where it runs into that or lies on it, as in the solver.
    void hold_claimed_sides() {
        if (!sides_[1]->group || world_.players.empty() || !world_.registry.has_system("claims")) return;
        const std::array holds{resists(world_, sides_[0]->id, sides_[1]->id),
                               resists(world_, sides_[1]->id, sides_[0]->id)};
        for (size_t side = 0; side < 2; ++side) {
            const bool is_under = inward(side).y > lying_normal && !holds[1 - side];
            if (!holds[side] || (side == hitter_ && !is_under)) continue;
            hold_fast(side);
        }
    }

    /// Gives a side a mover of its own, which nothing moves.
    void hold_fast(size_t side) {
        held_fast_[side] = *sides_[side];
        held_fast_[side].inverse_mass = 0.0;
        held_fast_[side].inverse_inertia = Mat3(0.0);
        sides_[side] = &held_fast_[side];
    }

    /// Whether the solver has stopped the hitter and left the struck side where it was, as it does a crate against a
    /// wall.
    bool is_pinned(size_t side) const {
        const auto change = [&](size_t each) {
            const Mover& mover = *sides_[each];
            return mover.group
                       ? std::abs(glm::dot(mover.group->velocity_at(impact_.point) - mover.velocity_at(impact_.point),
                                           impact_.normal))
                       : 0.0;
        };
        return change(side) < pinned_share * impact_.speed && change(1 - side) > (1.0 - pinned_share) * impact_.speed;
    }

    StruckBlock& block_of(const Meeting& meeting, size_t side) {
        // Whoever runs aground has done that to themselves.
        const Group* other = sides_[1 - side]->group;
        return damage_.block_at(sides_[side]->id, meeting.cells[side], other ? *other : *sides_[side]->group);
    }

    /// Whether there is another block right behind one that is struck.
    bool is_backed(const Meeting& meeting, size_t side) const {
        const Volume& volume = *sides_[side]->volume;
        const Face back = nearest_face(glm::conjugate(volume.pose().rotation) * -inward(side));
        return volume.content()[volume.block(meeting.cells[side] + offset_of(back))].collides();
    }

    Layer weigh(std::span<const Meeting> meetings) {
        const BlowRules& rules = blow_rules;
        std::vector<std::array<StruckBlock*, 2>> pairs;
        pairs.reserve(meetings.size());
        for (const Meeting& meeting : meetings) {
            pairs.push_back({&block_of(meeting, 0), &block_of(meeting, 1)});
            for (StruckBlock* block : pairs.back()) block->trial_wear = block->wear;
        }
        Layer layer;
        Vec3 moment(0.0);
        double cushioned = 0.0;
        double backed = 0.0;
        const size_t lower = impact_.normal.y > 0.0 ? 1 : 0;
        for (size_t index = 0; index < pairs.size(); ++index) {
            const auto [a, b] = pairs[index];
            if (std::max(a->trial_wear, b->trial_wear) >= 1.0 - 1e-9 || a->is_broken || b->is_broken) continue;
            // The crown of a felled tree breaks its fall.
            if (b->is_ground && sides_[0]->group->grid.has_soft_blocks()) return {};
            const Strike strike = strike_between(meetings[index], *a, *b);
            a->trial_wear += strike.cost * strike.shares[0] / a->toughness;
            b->trial_wear += strike.cost * strike.shares[1] / b->toughness;
            layer.strikes.push_back(strike);
            layer.cost += strike.cost;
            moment += (meetings[index].point - impact_.point) * strike.cost;
            cushioned += strike.cost * (b->is_soft_ground ? 1.0 : square(impact_.normal.y));
            backed += is_backed(meetings[index], lower) ? strike.cost : 0.0;
        }
        if (layer.strikes.empty()) return layer;
        layer.point = impact_.point + moment / layer.cost;
        layer.mass = mass_at(layer.point, impact_.normal);
        layer.speed = std::max(0.0, glm::dot(velocity_at(layer.point), inward(0)));

        const auto energy_at = [&](double speed) { return layer.mass * speed * speed / 2.0; };
        const bool is_held = sides_[0]->group->held || (sides_[1]->group && sides_[1]->group->held);
        const double harmless = std::max(energy_at(is_held ? rules.held_speed : rules.harmless_speed),
                                         std::min(energy_at(rules.landing_speed), rules.bearing * cushioned));
        layer.energy = energy_at(layer.speed) - harmless;
        // A layer is a metre deep, so a force in N takes as many J.
        const double weight = layer.mass * std::abs(world_.gravity() * impact_.normal.y);
        layer.cost += std::min(rules.grinding * weight, rules.bearing * backed);
        return layer;
    }

    void cut_in() {
        Meetings meetings(impact_, *sides_[0], *sides_[1], damage_.probes);
        double first_speed = 0.0;
        while (damage_.has_room()) {
            const std::vector<Meeting> next = meetings.next_layer();
            if (next.empty()) return;
            const Layer layer = weigh(next);
            if (layer.strikes.empty()) continue;
            const bool is_first = first_speed == 0.0;
            if (layer.energy < layer.cost) {
                // A later layer that holds is left for the tick in which the two really meet there.
                if (is_first) wear_down(layer);
                return;
            }
            // So is one that they have become too slow to reach in the coming tick.
            if (!is_first && next.front().time * first_speed > layer.speed * tick_seconds) return;
            if (is_first) first_speed = layer.speed;
            break_through(layer, meetings);
        }
    }

    void break_through(const Layer& layer, Meetings& meetings) {
        std::vector<std::pair<const Strike*, size_t>> broken;
        double shards = 0.0;
        size_t done = 0;
        for (; done < layer.strikes.size() && damage_.has_room(); ++done) {
            const Strike& strike = layer.strikes[done];
            for (size_t side = 0; side < 2; ++side) {
                if (!damage_.spend(*strike.blocks[side], strike.cost * strike.shares[side])) continue;
                broken.emplace_back(&strike, side);
                shards += side == 1 ? strike.blocks[side]->mass : 0.0;
            }
        }
        const double spent = layer.cost * static_cast<double>(done) / static_cast<double>(layer.strikes.size());
        // The lighter side must also shove the shards of the other out of its way, which is what stops a cannonball.
        slow_to(layer, speed_after(layer, spent) * layer.mass / (layer.mass + shards));
        for (const auto& [strike, side] : broken) {
            note_broken(*strike, side, side == hitter_ ? way_out(*strike->meeting) : std::nullopt);
            meetings.uncover(side, strike->meeting->cells[side]);
        }
        for (const Mover* side : sides_) movers_.note_breakthrough(*side);
    }

    /// The layer holds as a whole. No blow is even, so some of its blocks may still break.
    void wear_down(const Layer& layer) {
        const double elastic = blow_rules.elastic_share;
        const double share = (layer.energy / layer.cost - elastic) / (1.0 - elastic);
        if (share <= 0.0) return;
        std::vector<double> weights;
        weights.reserve(layer.strikes.size());
        double plain = 0.0;
        double weighted = 0.0;
        for (const Strike& strike : layer.strikes) {
            weights.push_back(square(strike.meeting->speed * (0.1 + random_.unit())));
            plain += strike.cost;
            weighted += strike.cost * weights.back();
        }
        for (size_t index = 0; index < weights.size() && damage_.has_room(); ++index) {
            const Strike& strike = layer.strikes[index];
            const double energy = strike.cost * std::min(1.0, share * weights[index] * plain / weighted);
            for (size_t side = 0; side < 2; ++side) {
                if (damage_.spend(*strike.blocks[side], energy * strike.shares[side])) {
                    note_broken(strike, side, Int3(0));
                }
            }
        }
        slow_to(layer, speed_after(layer, share * layer.cost));
    }

    /// A lone block is knocked away whether it breaks or not, as the solver has it.
    void knock_away(const Layer& layer) {
        if (layer.strikes.empty()) return;
        if (layer.energy < layer.cost) {
            wear_down(layer);
        } else {
            const Strike& strike = layer.strikes[0];
            for (size_t side = 0; side < 2; ++side) {
                if (damage_.spend(*strike.blocks[side], strike.cost * strike.shares[side])) {
                    note_broken(strike, side, std::nullopt);
                }
            }
        }
        slow_to(layer, 0.0);
    }

    /// Where a broken block of the hitter can stay as rubble without being run over by the blocks behind it. Against
    /// the world, one at the edge of the patch is squeezed out sideways.
    std::optional<Int3> way_out(const Meeting& meeting) const {
        const Volume& volume = *sides_[hitter_]->volume;
        const Face back = nearest_face(glm::conjugate(volume.pose().rotation) * -inward(hitter_));
        const auto is_clear_behind = [&](Cell cell) {
            for (int step = 1; step <= clear_run; ++step) {
                if (volume.block(cell + offset_of(back) * step) != StateId::air) return false;
            }
            return true;
        };
        if (is_clear_behind(meeting.cells[hitter_])) return Int3(0);
        if (sides_[1]->group) return std::nullopt;
        for (const Face face : all_faces) {
            const Cell beside = meeting.cells[hitter_] + offset_of(face);
            if (axis_of(face) != axis_of(back) && volume.block(beside) == StateId::air && is_clear_behind(beside)) {
                return offset_of(face);
            }
        }
        return std::nullopt;
    }

    void note_broken(const Strike& strike, size_t side, std::optional<Int3> rubble_offset) {
        StruckBlock& block = *strike.blocks[side];
        block.speed = strike.meeting->speed;
        block.rubble_offset = rubble_offset;
        if (side == hitter_) {
            block.stop = inward(side) * -std::max(0.0, glm::dot(velocity_at(strike.meeting->point), inward(0)));
        }
        // Only the world can take up the momentum of rubble that is thrown.
        if (sides_[1]->group || !rubble_offset) return;
        const Vec3 any = Vec3{random_.within(-1, 1), random_.within(-1, 1), random_.within(-1, 1)} * 0.5 +
                         sides_[side]->volume->pose().rotation * Vec3(*rubble_offset) * 0.5;
        const Vec3 aside = any - impact_.normal * glm::dot(any, impact_.normal);
        block.scatter = (aside + impact_.normal * 0.3) * std::min(fastest_scatter, scatter_share * block.speed);
    }

    static double speed_after(const Layer& layer, double energy) {
        return std::sqrt(std::max(0.0, square(layer.speed) - 2.0 * energy / layer.mass));
    }

    /// Brings the closing speed down with equal and opposite impulses, and their friction.
    void slow_to(const Layer& layer, double speed) {
        const auto exchange = [&](Vec3 impulse) {
            sides_[0]->push(impulse, layer.point);
            sides_[1]->push(-impulse, layer.point);
        };
        const double closing = glm::dot(velocity_at(layer.point), inward(0));
        if (closing <= speed) return;
        const double impulse = layer.mass * (closing - speed);
        exchange(impact_.normal * impulse);
        const Vec3 after = velocity_at(layer.point);
        const Vec3 slip = after - impact_.normal * glm::dot(after, impact_.normal);
        if (const double sliding = glm::length(slip); sliding > 1e-6) {
            const Vec3 along = slip / sliding;
            exchange(-along * std::min(blow_rules.friction * impulse, mass_at(layer.point, along) * sliding));
        }
        movers_.note_exchange(*sides_[0], *sides_[1], impulse * (closing + speed) / 2.0);
    }

    const World& world_;
    const physics::Impact& impact_;
    Movers& movers_;
    Damage& damage_;
    /// As in the impact: the first is a group, and the lighter.
    std::array<Mover*, 2> sides_;
    /// The side that advances faster.
    size_t hitter_;
    Random random_;
    std::array<Mover, 2> held_fast_;
};

}  // namespace

void strike_blow(const World& world, const physics::Impact& impact, Movers& movers, Damage& damage) {
    Blow(world, impact, movers, damage).run();
}

}  // namespace unmoor
