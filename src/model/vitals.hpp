#pragma once

#include "base/fields.hpp"

namespace unmoor {

/// The numbers of health and hunger, in ticks, metres and health points.
struct VitalRules {
    double max_health = 20.0;
    /// After a hit, no other lands for this long, except a player's fall.
    int immune_ticks = 10;
    /// Each metre of a fall beyond this, or part of one, costs a point.
    double safe_fall = 3.0;
    int max_air = 300;
    double drowning_damage = 2.0;
    int burn_ticks = 160;
    /// The share of damage that a point of armour takes off, and the most that all of it does.
    double armour_share = 0.04;
    double max_armour_share = 0.8;

    int max_food = 20;
    /// Every `metabolism_ticks`, a player with `healing_food` or more heals a point, and one with no food loses one.
    int healing_food = 18;
    int metabolism_ticks = 80;
    int sprinting_food = 7;
    int eating_ticks = 32;
    /// The time to draw a bow fully.
    int drawing_ticks = 20;
    /// This much exhaustion costs a point of saturation, or with none left a point of food.
    double exhaustion_per_food = 4.0;
    double walking_exhaustion = 0.01;
    double sprinting_exhaustion = 0.1;
    double jumping_exhaustion = 0.05;
    double digging_exhaustion = 0.005;
    double fighting_exhaustion = 0.1;
    double healing_exhaustion = 6.0;
};
constexpr VitalRules vital_rules;

/// The health of a player or a creature.
struct Health {
    double points = vital_rules.max_health;
    /// Ticks: of breath left, of burning left, and until it can be hit again.
    i32 air = vital_rules.max_air;
    i32 burning = 0;
    i32 immune_ticks = 0;
    /// A negative value forgives the next fall.
    double metres_fallen = 0.0;

    bool alive() const { return points > 0.0; }
    bool operator==(const Health&) const = default;
    UNMOOR_FIELDS(points, air, burning, immune_ticks, metres_fallen)
};

struct Hunger {
    i32 food = vital_rules.max_food;
    double saturation = 5.0;
    double exhaustion = 0.0;
    /// Counts toward the next point healed or starved.
    i32 ticks = 0;

    bool operator==(const Hunger&) const = default;
    UNMOOR_FIELDS(food, saturation, exhaustion, ticks)
};

}  // namespace unmoor
