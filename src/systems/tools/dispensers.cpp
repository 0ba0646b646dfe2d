#include "systems/tools/dispensers.hpp"

#include "model/stacks.hpp"
#include "systems/fire/burning.hpp"
#include "systems/hulls/holds.hpp"
#include "systems/hulls/pouring.hpp"
#include "systems/menus/slots.hpp"
#include "systems/projectiles/projectiles.hpp"
#include "systems/tools/containers.hpp"
#include "systems/tools/warrant.hpp"
#include "voxel/hold.hpp"
#include "world/actors.hpp"
#include "world/before.hpp"
#include "world/behaviours.hpp"
#include "world/belongings.hpp"
#include "world/dropped_items.hpp"
#include "world/effects.hpp"

namespace unmoor {
namespace {

/// Metres, m/s and ticks.
struct DispenserRules {
    /// A rise that comes sooner after the last is ignored.
    double rest_ticks = 4.0;
    /// From its middle to where things come out.
    double mouth = 0.7;
    double toss_speed = 3.0;
    int pickup_wait = 10;
    /// The share of a full draw at which it shoots, and how far it aims upward for each metre.
    double draw = 0.6;
    double loft = 0.03;
    /// Nominal microseconds, which allow for the entity that it makes.
    double cost = 200.0;
};
constexpr DispenserRules dispenser_rules;

/// The place in its memory of the tick after the one in which it last worked.
constexpr size_t dispenser_worked_at = 0;

/// A component of the world: those whose signal has risen in this tick, by seniority.
struct TriggeredDispensers {
    std::map<u64, Device> all;
};

/// One item on its way out of a dropper or a dispenser.
class Dispensing {
public:
    explicit Dispensing(const Device& device)
        : site_(device.site()),
          warrant_(device),
          facing_(facing_of(site_.content(), site_.state())),
          pose_(site_.find_volume()->pose()),
          direction_(pose_.rotation * Vec3(offset_of(facing_))),
          mouth_(site_.center() + direction_ * dispenser_rules.mouth) {
        site_.by = warrant_.agent();
    }

    /// Returns whether an item left.
    bool drop(size_t slot, ItemExchange& exchange) const {
        if (const std::optional<FacedBlock> target = container_facing(site_, facing_)) {
            return warrant_.permits_giving(target->site.volume, target->site.cell) &&
                   exchange.pass(site_, *target, slot);
        }
        return toss(exchange.take_one(site_, slot));
    }

    /// Uses one item, and leaves in its place what is left of it. Returns whether anything happened.
    bool use(ItemStack& one) const {
        const Content& content = site_.content();
        const ItemType& item = content[one.item];
        if (item.projectile) return shoot(*item.projectile, std::exchange(one, {}));
        if (item.use == ItemUse::bucket) return item.fluid == FluidId::none ? scoop(one) : pour_out(one);
        if (item.use == ItemUse::fertilise || item.use == ItemUse::light) {
            if (!(item.use == ItemUse::light ? light() : fertilise())) return false;
            if (item.durability > 0) {
                wear_down(content, one, 1);
            } else {
                one = {};
            }
            return true;
        }
        const std::optional<Charge>& charge = content[item.block].charge;
        return charge ? prime(*charge, one) : toss(std::exchange(one, {}));
    }

    bool toss(ItemStack stack) const {
        if (!stack) return false;
        const bool is_shut = site_.content()[site_.beside(facing_).state()].geometry->collision_is_cube;
        const WorldPos from = is_shut ? site_.center() + Vec3(0, 0.55, 0) : mouth_ - Vec3(0, 0.125, 0);
        // Where its group has broken up meanwhile, the item is left in the world.
        const Footing footing = site_.find_volume() ? Footing{site_.volume, pose_.to_grid(from)}
                                                    : Footing{VolumeId::world, GridPos(from.xyz)};
        drop_item(site_.world, footing, std::move(stack), direction_ * dispenser_rules.toss_speed,
                  dispenser_rules.pickup_wait);
        return true;
    }

    /// It thumps, or clicks if it did nothing.
    void sound(bool has_worked) const {
        make_effect(
            site_.world, mouth_,
            {has_worked ? Sound::What::placed : Sound::What::hit, has_worked ? Timbre::wood : Timbre::metal, 0.3F},
            has_worked ? EffectVisual::smoke : EffectVisual::none);
    }

private:
    Site spot_ashore() const {
        return {site_.world, VolumeId::world, cell_of(mouth_ + direction_ * (1.0 - dispenser_rules.mouth)), site_.by};
    }
    /// Aboard, fluid lies in a compartment. What is not in one is the world's.
    Site spot_for_fluid() const {
        const Site ahead = site_.beside(facing_);
        const bool is_own = site_.content()[ahead.state()].geometry->collision_is_cube ||
                            site_.find_volume()->pool_at(ahead.cell) != nullptr;
        return is_own ? ahead : spot_ashore();
    }
    bool may_use_bucket(const ItemStack& bucket, const Site& spot, FluidId fluid, bool pours) const {
        const Actor hand = warrant_.stand_in(bucket);
        return warrant_.permits(spot.volume, spot.cell, Access::build) &&
               static_cast<bool>(site_.world.emit(BeforeUseBucket{hand, spot, fluid, pours}).answer);
    }

    bool shoot(EntityKind kind, ItemStack one) const {
        const Vec3 aim = glm::normalize(direction_ + Vec3(0, dispenser_rules.loft, 0));
        ActorRecord& shot = launch_projectile(site_.world, kind, site_.volume, mouth_,
                                              aim * (site_.content()[kind].ballistics.speed * dispenser_rules.draw))
                                .record;
        shot.stack = std::move(one);
        shot.owner = warrant_.shooter();
        // A trap does not spare its builder.
        shot.age = projectile_rules.clearing_ticks;
        return true;
    }

    bool pour_out(ItemStack& bucket) const {
        const ItemType& item = site_.content()[bucket.item];
        const Site spot = spot_for_fluid();
        if (!may_use_bucket(bucket, spot, item.fluid, true) || !pour_fluid(spot, item.fluid)) return false;
        bucket = item.remainder == ItemId::none ? ItemStack() : ItemStack{item.remainder, 1};
        return true;
    }

    bool scoop(ItemStack& bucket) const {
        const Site spot = spot_for_fluid();
        const Pool* pool = spot.find_volume()->pool_at(spot.cell);
        const FluidId fluid = pool && *pool ? pool->fluid : spot.value().fluid.id();
        const std::optional<ItemId> filled = fluid == FluidId::none ? std::nullopt : bucket_of(site_.content(), fluid);
        if (!filled || !may_use_bucket(bucket, spot, fluid, false)) return false;
        const Result<double> taken = draw_fluid(spot);
        if (!taken || *taken <= 1.0 - least_pool) return false;
        bucket = {*filled, 1};
        return true;
    }

    bool fertilise() const {
        std::optional<FacedBlock> target = block_facing(site_, facing_, true);
        return target && warrant_.permits(target->site.volume, target->site.cell, Access::build) &&
               on_fertilise(target->site);
    }

    /// What it faces, or else the floor before it.
    bool light() const {
        const auto catches = [&](const Site& block, Face side) {
            return block.state() != StateId::air && warrant_.permits(block.volume, block.cell, Access::harm) &&
                   ignite(block, side, true);
        };
        if (const std::optional<FacedBlock> target = block_facing(site_, facing_)) {
            return catches(target->site, target->side);
        }
        const Face up = site_.up();
        return catches(site_.beside(facing_).beside(opposite(up)), up) ||
               (site_.volume != VolumeId::world && catches(spot_ashore().beside(Face::down), Face::up));
    }

    bool prime(const Charge& charge, ItemStack& one) const {
        const Site ahead = site_.beside(facing_);
        if (site_.content()[ahead.state()].geometry->collision_is_cube ||
            !warrant_.permits(ahead.volume, ahead.cell, Access::build)) {
            return false;
        }
        const GridPos feet = center_of(ahead.cell) - Vec3(offset_of(site_.up())) * 0.49;
        ActorRecord& lit = spawn_entity(site_.world, EntityKind::tnt, {site_.volume, feet}).record;
        lit.stack = std::exchange(one, {});
        lit.owner = warrant_.shooter();
        lit.wait = charge.fuse;
        make_effect(site_.world, mouth_, {.what = Sound::What::fuse, .loudness = 0.5F});
        return true;
    }

    Site site_;
    Warrant warrant_;
    Face facing_;
    Pose pose_;
    Vec3 direction_;
    WorldPos mouth_;
};

/// One of those that hold something, by chance.
std::optional<size_t> choose_loaded_slot(const Device& device) {
    const std::vector<ItemStack> slots = device.site().data().slots;
    std::vector<size_t> loaded;
    for (size_t slot = 0; slot < slots.size(); ++slot) {
        if (slots[slot]) loaded.push_back(slot);
    }
    if (loaded.empty()) return std::nullopt;
    return loaded[keyed(device.world.random_key(), seniority_of(device)) % loaded.size()];
}

void dispense_from(const Device& device, size_t slot) {
    Site site = device.site();
    std::vector<ItemStack> slots = site.data().slots;
    if (!site.type().has(behaviour::dispenser) || slot >= slots.size() || !slots[slot]) return;
    const Dispensing dispensing(device);
    // The item is out before it is used, since that may move or break the dispenser.
    ItemStack one = take(slots[slot], 1);
    store_slots(site, std::move(slots));
    dispensing.sound(dispensing.use(one));
    if (Site now = device.site(); one && now.type().has(behaviour::dispenser)) {
        std::vector<ItemStack> rest = now.data().slots;
        pour(now.content(), one, rest[slot]);
        if (one) pour(now.content(), one, std::span(rest));
        store_slots(now, std::move(rest));
    }
    dispensing.toss(std::move(one));
}

/// All choose their items before any acts, so an item passes through one dropper at a signal, whatever their order.
void run_dispensers(World& world) {
    auto& triggered = world.get<TriggeredDispensers>().all;
    if (triggered.empty()) return;
    ItemExchange exchange;
    std::vector<std::pair<Device, size_t>> dispensers;
    for (const auto& [seniority, device] : std::exchange(triggered, {})) {
        const BlockType& type = device.site().type();
        if (!type.has(behaviour::dropper) && !type.has(behaviour::dispenser)) continue;
        const std::optional<size_t> slot = choose_loaded_slot(device);
        if (slot && type.has(behaviour::dispenser)) {
            dispensers.emplace_back(device, *slot);
        } else {
            const Dispensing dropping(device);
            dropping.sound(slot && dropping.drop(*slot, exchange));
        }
    }
    exchange.commit(world);
    for (const auto& [device, slot] : dispensers) dispense_from(device, slot);
}

void update_dispenser(Device& device) {
    const auto now = static_cast<double>(device.world.record.tick + 1);
    const double last = device.memory(dispenser_worked_at);
    // A copy from a build file has the ticks of another world, which may lie ahead.
    if (!device.rose("trigger") || (last > 0.0 && last <= now && now < last + dispenser_rules.rest_ticks)) return;
    device.remember(dispenser_worked_at, now);
    device.spend(dispenser_rules.cost);
    device.world.get<TriggeredDispensers>().all.emplace(seniority_of(device), device);
}

}  // namespace

void install_dispensers(Registry& registry) {
    for (const Behaviour each : {behaviour::dropper, behaviour::dispenser}) {
        add_device_kind(registry, each, {.inputs = {{"trigger", "Trigger"}}, .update = update_dispenser});
    }
    registry.every_tick(Phase::control, "run_dispensers", run_dispensers);
}

}  // namespace unmoor
