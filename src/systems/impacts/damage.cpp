#include "systems/impacts/damage.hpp"

#include "systems/debris/rubble.hpp"
#include "systems/structure/state.hpp"
#include "world/behaviours.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/effects.hpp"
#include "world/groups.hpp"
#include "world/wear.hpp"

namespace unmoor {
namespace {

/// J. It is far more than any collision has, and still fit to be added and divided.
constexpr double unbreakable = 1e18;
/// Wear within rounding of 1 breaks a block.
constexpr double worn_through = 1.0 - 1e-6;

/// What the broken blocks of one tick leave behind. Bodies, items and sounds all cost, so each is bounded.
struct WreckageRules {
    /// Of the blocks that may stay as rubble.
    double rubble_share = 0.5;
    i64 most_rubble = 24;
    /// So many leave their drops for certain, and the others by that chance.
    i64 sure_drops = 32;
    double drop_share = 0.25;
    i64 most_effects = 48;
    /// Rubble is thrown only if that takes at most this share of the energy that broke it.
    double scatter_energy = 0.2;
};
constexpr WreckageRules wreckage_rules;

/// A group that nobody is handling strikes by accident, and then only what its owner could.
bool may_strike(const World& world, VolumeId volume, Cell cell, const Group& striker) {
    const auto may_act = [&](const std::string& name) { return may_change(world, {name}, volume, cell, Access::harm); };
    if (const std::string handler = handler_of(world, striker); !handler.empty()) return may_act(handler);
    const std::string& owner = striker.record.ownership.owner;
    return may_act("") && (owner.empty() || may_act(owner));
}

/// Generated rock, soil and ice, but no tree.
bool is_natural_ground(const World& world, Cell cell, const BlockState& state) {
    const Section* section = world.terrain.find(containing<Sections>(cell));
    return section && !section->built.test(index_in<Sections>(cell)) && !state.type->flammable();
}

/// Turns broken blocks into rubble, drops and dust.
class Wreckage {
public:
    Wreckage(World& world, i64 broken)
        : world_(world),
          effect_share_(static_cast<double>(wreckage_rules.most_effects) / static_cast<double>(broken)) {}

    void clear(VolumeId id, std::span<const Cell> cells, const Damage& damage) {
        CellBox all;
        for (const Cell cell : cells) all = all.joined(CellBox::at(cell));
        if (!world_.find_volume(id) || !readable(world_, id, all.grown(behaviour_reach))) return;
        for (const Cell cell : cells) {
            Site site(world_, id, cell);
            if (site.state() == StateId::air) continue;
            if (site.random().chance(effect_share_)) make_block_effect(site, Sound::What::broken);
            if (keep_as_rubble(site, *damage.find_broken(id, cell))) continue;
            const bool drops =
                ++dropped_ <= wreckage_rules.sure_drops || site.random().chance(wreckage_rules.drop_share);
            drop_block(site, {.drops = drops});
        }
        clear_cells(world_, id, cells, {.reason = Reason::impact});
    }

    void finish() {
        for (Rubble& each : rubble_) add_rubble(world_, std::move(each));
    }

private:
    /// Whether an empty cell of a group is clear of other volumes and of the rubble that is to come.
    bool has_room(const Group& group, Cell cell) const {
        constexpr double inset = 0.05;
        const Pose& pose = group.record.pose;
        const WorldPos middle = pose.to_world(center_of(cell));
        const auto is_there = [&](const Rubble& other) {
            return glm::length(other.def.pose.to_world(center_of(Cell())) - middle) < 1.0 - inset;
        };
        if (std::ranges::any_of(rubble_, is_there)) return false;
        for (const NamedVolume& other : volumes_near(world_, pose.to_world(bounds_of(CellBox::at(cell))))) {
            for (const Cell corner : CellBox{{0, 0, 0}, {1, 1, 1}}) {
                const WorldPos point = middle + pose.rotation * (corner_of(corner).xyz - 0.5) * (1.0 - 2.0 * inset);
                if (is_solid_at(*other.volume, other.volume->pose().to_grid(point))) return false;
            }
        }
        return true;
    }

    bool keep_as_rubble(Site& site, const StruckBlock& block) {
        const Group* parent = world_.find_group(site.volume);
        if (!parent || !block.rubble_offset || std::ssize(rubble_) >= wreckage_rules.most_rubble ||
            !site.random().chance(wreckage_rules.rubble_share)) {
            return false;
        }
        const Int3 offset = *block.rubble_offset;
        if (offset != Int3(0) && !has_room(*parent, site.cell + offset)) return false;
        std::optional<Rubble> rubble = make_rubble(site, std::ssize(rubble_));
        if (!rubble) return false;
        rubble->def.pose.origin = parent->record.pose.to_world(corner_of(site.cell + offset));
        rubble->def.ownership = parent->record.ownership;
        rubble->def.ownership.counts = false;
        rubble->holder = parent->holder;
        rubble->held_at = parent->held_at;
        Vec3& velocity = rubble->def.velocity.linear;
        const double mass = double{parent->grid.traits_of(site.state()).density} *
                            site.content()[site.state()].geometry->volume * parent->record.trim.density_scale;
        const double gain = mass * glm::dot(block.scatter, velocity + block.scatter / 2.0);
        if (gain <= wreckage_rules.scatter_energy * block.toughness * (1.0 - block.old_wear)) velocity += block.scatter;
        rubble_.push_back(*std::move(rubble));
        return true;
    }

    World& world_;
    double effect_share_;
    i64 dropped_ = 0;
    std::vector<Rubble> rubble_;
};

}  // namespace

StruckBlock appraise_block(const World& world, VolumeId volume, Cell cell, const GroupKind& ashore) {
    StruckBlock block;
    const BlowRules& rules = blow_rules;
    const Volume& cells = *world.find_volume(volume);
    const Group* group = world.find_group(volume);
    const BlockState& state = cells.content()[cells.block(cell)];
    const double strength = std::max(1e-6, (group ? *group->kind : ashore).bond_strength(state));
    block.mass = state.mass() * (group ? group->record.trim.density_scale : 1.0);
    block.toughness =
        rules.toughness * strength * std::sqrt(std::max(state.mass(), rules.least_mass) / rules.standard_mass);
    block.hardness = block.toughness;
    block.is_ground = !group && is_natural_ground(world, cell, state);
    if (block.is_ground) {
        block.is_soft_ground = strength < rules.soft_strength && state.type->digging.hardness >= 0.0F;
        block.hardness = std::max(block.hardness, rules.ground_hardness);
        block.toughness = block.hardness * rules.ground_toughness;
    }
    if (state.type->digging.hardness < 0.0F) block.hardness = block.toughness = unbreakable;
    if (const BlockData* data = cells.data(cell)) {
        block.wear = block.old_wear = std::min<double>(data->wear, worn_through);
    }
    return block;
}

StruckBlock& Damage::block_at(VolumeId volume, Cell cell, const Group& striker) {
    const auto [entry, is_new] = blocks_.try_emplace({volume, cell});
    StruckBlock& block = entry->second;
    if (!is_new) return block;
    block = appraise_block(world_, volume, cell, *striker.kind);
    if (!may_strike(world_, volume, cell, striker)) block.toughness = unbreakable;
    return block;
}

const StruckBlock* Damage::find_broken(VolumeId volume, Cell cell) const {
    const auto found = blocks_.find({volume, cell});
    return found != blocks_.end() && found->second.is_broken ? &found->second : nullptr;
}

bool Damage::spend(StruckBlock& block, double energy) {
    if (block.is_broken || block.toughness == unbreakable) return false;
    block.wear += energy / block.toughness;
    block.is_broken = block.wear >= worn_through;
    broken_ += block.is_broken ? 1 : 0;
    return block.is_broken;
}

void Damage::apply() {
    // An edit of the world costs as much as the box around it, so each section has its own.
    std::map<std::pair<VolumeId, SectionPos>, std::vector<Cell>> broken;
    for (const auto& [place, block] : blocks_) {
        const auto& [volume, cell] = place;
        if (!block.is_broken) {
            const double wear = block.wear - block.old_wear;
            if (wear >= blow_rules.least_wear) add_wear({world_, volume, cell}, wear);
            continue;
        }
        Group* group = world_.find_group(volume);
        broken[{volume, group ? SectionPos() : containing<Sections>(cell)}].push_back(cell);
        if (!group) continue;
        double& shock = group->get<LoadState>().shock;
        shock = std::max(shock, block.speed / blow_rules.shock_speed);
    }
    if (broken.empty()) return;
    Wreckage wreckage(world_, broken_);
    for (const auto& [place, cells] : broken) wreckage.clear(place.first, cells, *this);
    wreckage.finish();
}

}  // namespace unmoor
