#include "systems/fire/burning.hpp"

#include "base/log.hpp"
#include "systems/fire/flames.hpp"
#include "systems/fire/state.hpp"
#include "systems/weather/weather.hpp"
#include "world/access.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/effects.hpp"

namespace unmoor {
namespace {

constexpr float char_loudness = 0.12F;

/// One turn of one flame.
class Turn {
public:
    Turn(Site& spot, int age)
        : spot_(spot),
          world_(spot.world),
          random_(spot.random()),
          at_(spot.center()),
          up_(spot.up()),
          age_(age),
          humid_(skies_at(world_, at_).humid) {}

    /// False if the flame goes out.
    bool survives() {
        if (spot_.beside(opposite(up_)).type().burns_forever) return true;
        if (is_near_rain(spot_) && random_.chance(fire_rules.rain_chance + age_ * fire_rules.rain_chance_per_age)) {
            return false;
        }
        return has_fuel_beside(spot_) || (has_hearth(spot_) && age_ <= fire_rules.starving_age);
    }

    void spread() {
        const int axis = axis_of(up_);
        for (const Cell step : CellBox{{-1, -1, -1}, {1, fire_rules.spread_rise, 1}}) {
            Int3 offset = offset_of(up_) * step.y;
            offset[(axis + 1) % 3] = step.x;
            offset[(axis + 2) % 3] = step.z;
            const double scale =
                (age_ + fire_rules.spread_age) * fire_rules.spread_odds * std::max(1, step.y) * (humid_ ? 2.0 : 1.0);
            // The odds that it would take. Most draws are beyond any block's, which saves looking.
            const double needed = random_.unit() * scale - fire_rules.spread;
            if (needed >= std::numeric_limits<u8>::max()) continue;
            const Site other = spot_.at(spot_.cell + offset);
            int best = 0;
            for (const Face face : all_faces) best = std::max(best, fuel_in(other.beside(face)).ignite_odds);
            if (best > 0 && best > needed && !is_near_rain(other)) kindle(other, child_age());
        }
    }

    void leap_to_world() {
        const Group* group = world_.find_group(spot_.volume);
        if (!group || !group->kind->fire_spreads_to_world || !random_.chance(fire_rules.leap)) return;
        const Int3 offset{random_.between(-1, 1), random_.between(-1, 1), random_.between(-1, 1)};
        const Site ashore(world_, VolumeId::world, cell_of(at_) + offset, spot_.by);
        if (has_fuel_beside(ashore) && !is_near_rain(ashore)) kindle(ashore, child_age());
    }

    /// The group may be gone afterwards.
    Result<> consume() {
        CellEdits burnt;
        std::vector<Cell> flaring;
        for (const Face face : all_faces) {
            Site block = spot_.beside(face);
            const double odds = (axis_of(face) == axis_of(up_) ? fire_rules.upright_odds : fire_rules.sideways_odds) +
                                (humid_ ? fire_rules.humid_odds : 0.0);
            if (!random_.chance(fuel_in(block).burn_odds / odds) || !block.allows(Access::harm)) {
                continue;
            }
            burnt.push_back({block.cell, {StateId::air, block.value().fluid}});
            if (block.type().charge) {
                block.world.emit(ChargeLit{block});
                continue;
            }
            drop_block(block, {.drops = false});
            make_effect(world_, block.center(), {.what = Sound::What::crackle, .loudness = char_loudness},
                        EffectVisual::smoke);
            if (random_.chance(fire_rules.flare / (age_ + fire_rules.flare_age)) && !is_near_rain(block)) {
                flaring.push_back(block.cell);
            }
        }
        if (burnt.empty()) return {};
        UNMOOR_TRY(write_edits(world_, spot_.volume, burnt, spot_.by));
        // Before the split, so that both sides of the gap take the fire along.
        for (const Cell cell : flaring) kindle(spot_.at(cell), child_age());
        return follow_edits(world_, spot_.volume, burnt, {spot_.by, Reason::fire});
    }

private:
    int child_age() { return age_ + (random_.chance(fire_rules.older_child) ? 1 : 0); }

    bool is_near_rain(const Site& site) const {
        if (weather_of(world_) == Weather::clear) return false;
        // A little under the middle, so that the top of a block beside it counts as a shelter.
        const WorldPos at = site.center() - Vec3(0, 0.05, 0);
        return is_raining_at(world_, at) || std::ranges::any_of(horizontal_faces, [&](Face face) {
                   return is_raining_at(world_, at + Vec3(offset_of(face)));
               });
    }

    Site& spot_;
    World& world_;
    Random& random_;
    WorldPos at_;
    Face up_;
    int age_;
    bool humid_;
};

bool can_catch(const Site& block) {
    return fuel_in(block) || block.type().burns_forever;
}

}  // namespace

bool ignite(const Site& block, std::optional<Face> toward, bool again) {
    if (!block.world.registry.has_system("fire") || !block.allows(Access::harm)) return false;
    if (const std::optional<bool> answer = block.world.emit(IgnitionRequest{block}).answer) return *answer;
    if (!can_catch(block) || is_wet(block)) return false;
    if (block.type().charge) {
        block.world.emit(ChargeLit{block});
        clear_cells(block.world, block.volume, {&block.cell, 1}, {block.by, Reason::fire});
        return true;
    }
    const auto burns = [&](Face face) { return block.beside(face).flame().has_value(); };
    if (!again && std::ranges::any_of(all_faces, burns)) return false;
    const Face up = block.up();
    if ((toward && kindle(block.beside(*toward))) || kindle(block.beside(up))) return true;
    if (!fuel_in(block)) return false;
    for (const Face face : all_faces) {
        if (axis_of(face) != axis_of(up) && kindle(block.beside(face))) return true;
    }
    return kindle(block.beside(opposite(up)));
}

int ignite_near(World& world, VolumeId id, WorldPos point, double radius, const Agent& by) {
    const Volume* volume = world.find_volume(id);
    if (!volume) return 0;
    const GridPos middle = volume->pose().to_grid(point);
    int caught = 0;
    for (const Cell cell : cells_of(GridBounds{middle, middle}.grown(radius)).clipped(volume->bounds())) {
        const Vec3 toward = middle - center_of(cell);
        if (const Site block(world, id, cell, by); glm::length(toward) <= radius && fuel_in(block)) {
            caught += ignite(block, nearest_face(toward)) ? 1 : 0;
        }
    }
    return caught;
}

void burn(Site& spot, Flame flame) {
    World& world = spot.world;
    if (const Group* group = world.find_group(spot.volume); group && !group->kind->burns) return put_out(spot);
    if (is_wet(spot)) return douse(spot);
    if (world.record.rules[rule::fire_spread] == 0) return store_flame(spot, {flame.age, next_turn(spot)});

    // A fire burns on behalf of whoever keeps the place where it is.
    spot.by = {keeper_of(world, spot.volume, spot.cell)};
    Turn turn(spot, flame.age);
    if (!turn.survives()) return put_out(spot);
    if (spot.random().chance(fire_rules.ageing) && flame.age < Flame::max_age) ++flame.age;
    store_flame(spot, {flame.age, next_turn(spot)});

    turn.spread();
    turn.leap_to_world();
    if (const Result<> burnt = turn.consume(); !burnt) log::debug("fire could not burn: {}", burnt.error().message);
}

}  // namespace unmoor
