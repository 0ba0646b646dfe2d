#include "systems/guns/piercing.hpp"

#include "systems/blasts/charges.hpp"
#include "systems/impacts/damage.hpp"
#include "systems/impacts/impacts.hpp"
#include "systems/vehicles/craft.hpp"
#include "world/drops.hpp"
#include "world/groups.hpp"
#include "world/wear.hpp"

namespace unmoor {
namespace {

struct PiercingRules {
    /// A shot that does not get through glances off if less than this share of its speed is toward the face, which is
    /// at under 30° to it. It keeps the other share of its speed along the face.
    double glancing = 0.5;
    double glancing_keeps = 0.7;
    /// Less wear than this is not kept.
    double least_wear = 0.02;
    /// No hit gives a group more m/s.
    double most_push = 3.0;
};
constexpr PiercingRules piercing_rules;

/// The blocks that one hit wears and breaks.
class ShotDamage {
public:
    explicit ShotDamage(Site& struck) : struck_(struck) {
        const Group* group = std::as_const(struck.world).find_group(struck.volume);
        const auto usual = struck.world.kinds.find("build");
        kind_ = group ? group->kind : usual ? &(*usual)->kind : nullptr;
    }

    bool may_harm(const Site& block) const {
        return kind_ && kind_->explosions_affect && block.world.record.rules[rule::impact_damage] != 0 &&
               block.content()[block.state()].collides() && block.type().digging.hardness >= 0.0F &&
               block.allows(Access::harm);
    }

    /// Offers a block so many J, and returns how many it takes: all of them, unless it breaks.
    double spend(const Site& block, double energy) {
        if (!may_harm(block)) return energy;
        const StruckBlock strength = appraise_block(block.world, block.volume, block.cell, *kind_);
        const double needed = strength.toughness * (1.0 - strength.wear);
        const double wear = energy / strength.toughness;
        if (energy >= needed || (wear >= piercing_rules.least_wear && add_wear(block, wear))) break_off(block);
        return std::min(energy, needed);
    }

    void break_off(const Site& block) { broken_.push_back(block.cell); }
    bool has_broken() const { return !broken_.empty(); }

    void apply() {
        const Cause cause{struck_.by, Reason::impact, Access::harm};
        std::vector<Cell> charges;
        for (const Cell cell : broken_) {
            if (!struck_.at(cell).type().charge) continue;
            light_fuse(struck_.at(cell), true);
            charges.push_back(cell);
        }
        if (charges.empty()) return shatter(struck_.world, struck_.volume, broken_, cause);
        // One edit takes them all, since a first one could move the rest to another group.
        for (const Cell cell : broken_) {
            if (Site block = struck_.at(cell); !block.type().charge) drop_block(block, {});
        }
        clear_cells(struck_.world, struck_.volume, broken_, cause);
    }

private:
    Site& struck_;
    const GroupKind* kind_ = nullptr;
    std::vector<Cell> broken_;
};

void push_struck_group(const Site& block, const RayHit& hit, Vec3 momentum) {
    Group* group = block.world.find_group(block.volume);
    const double size = glm::length(momentum);
    if (!group || size < 1e-6 || !block.allows(Access::harm)) return;
    const Pose pose = group->record.pose;
    const double share = std::min(1.0, group->mass.mass * piercing_rules.most_push / size);
    apply_impulse(block.world, *group, pose.rotation * momentum * share, pose.to_world(hit.point));
}

}  // namespace

bool is_fabric(const BlockType& type) {
    return type.has(Behaviour("cloth")) || type.vehicle_part == vehicle_part::balloon;
}

Piercing pierce_block(Site& block, const RayHit& hit, Vec3 velocity, const Ammunition& round) {
    ShotDamage damage(block);
    const bool is_soft = is_fabric(block.type());
    if (is_soft && round.tears > 0 && damage.may_harm(block)) {
        for (const Cell cell : CellBox::at(block.cell).grown(round.tears - 1)) {
            const Site near = block.at(cell);
            const bool is_torn = cell == block.cell || block.random().chance(0.5);
            if (is_torn && is_fabric(near.type()) && damage.may_harm(near)) damage.break_off(near);
        }
        damage.apply();
        return {velocity};
    }

    const Vec3 normal(offset_of(hit.face));
    const double speed = glm::length(velocity);
    const double squareness = is_soft ? 1.0 : std::abs(glm::dot(velocity, normal)) / speed;
    // Only the motion toward the face works on the block.
    const double energy = round.mass * speed * speed * squareness * squareness / 2.0;
    double left = energy - damage.spend(block, energy);
    Piercing outcome;
    if (damage.has_broken()) {
        const double splinter = is_soft ? 0.0 : left * round.splinters;
        for (const Face face : all_faces) {
            const Site beside = block.beside(face);
            if (axis_of(face) == axis_of(hit.face) || !damage.may_harm(beside)) continue;
            left -= damage.spend(beside, std::min(left, splinter * (0.5 + block.random().unit())));
        }
        outcome.velocity = velocity * std::sqrt(left / std::max(energy, 1e-9));
    } else if (squareness < piercing_rules.glancing) {
        const Vec3 toward = normal * glm::dot(velocity, normal);
        outcome = {(velocity - toward) * piercing_rules.glancing_keeps - toward * 0.2, true};
    }
    const bool is_ball = round.pellets == 1;
    block.world.emit(EffectMade{{.sound = {Sound::What::hit, timbre_of(block.type()), is_ball ? 1.0F : 0.3F, 1.5F},
                                 .dust = static_cast<u8>(is_ball ? 24 : 3),
                                 .block = block.state(),
                                 .frame = hit.volume,
                                 .at = hit.point,
                                 .normal = normal,
                                 .visual = is_ball ? EffectVisual::smoke : EffectVisual::none},
                                block.center()});
    push_struck_group(block, hit, (velocity - outcome.velocity) * round.mass);
    damage.apply();
    return outcome;
}

}  // namespace unmoor
