#pragma once

#include "systems/vehicles/airframe.hpp"
#include "systems/vehicles/handling.hpp"

namespace unmoor {

// What the air does to wings, rudders and balloons, each at its own place. Vectors are in the world's axes.

/// The velocity of the air that a group's parts meet. Of the weather's wind, only a plane that is well past its speed
/// for taking off feels any, so that what is parked or hangs in the air stays in its place and can sleep.
Vec3 wind_felt_by(const Handling& handling);

/// One wing or rudder in its own airflow.
struct Foil {
    /// From the centre of mass.
    Vec3 arm{0.0};
    /// The way that it moves through the air.
    Vec3 path{0.0};
    /// The force for each newton of lift that it is set to. It is square to `path`, and shorter in a stall.
    Vec3 lift{0.0};
    /// The most newtons that it gives at this airspeed.
    double most = 0.0;
    /// The share of that which its angle to the air asks for, before flaps. It may be past ±1.
    double angle = 0.0;
};

/// The wings of a group in one tick.
class Wings {
public:
    /// The sums over one panel.
    struct Panel {
        double most = 0.0;
        double angle = 0.0;
        /// What it gives with the whole of its lift, and with its brakes out.
        physics::Load lift;
        physics::Load brake;
    };

    /// Adds the drag that they have whatever their flaps do.
    Wings(Handling& handling, Vec3 wind);

    /// In the order of the airframe's.
    std::span<const Panel> panels() const { return panels_; }
    /// The most newtons that all give, and the most N·m by which their flaps pitch them.
    double most_lift() const { return most_lift_; }
    double most_pitch() const { return most_pitch_; }
    /// Adds their lift, with each panel's flaps and the pitching of all set from -1 to 1.
    void lift(Handling& handling, std::span<const double> flaps, double pitch) const;

private:
    std::vector<Foil> foils_;
    std::vector<Panel> panels_;
    double most_lift_ = 0.0;
    double most_pitch_ = 0.0;
};

/// Adds the forces of the rudders that are in air, turned to the right by `helm`, from -1 to 1. Returns what more they
/// could do.
std::vector<Control> blow_on_rudders(Handling& handling, Vec3 wind, double helm);
/// The balloons of a craft that `is_parked` hang slack, and catch little air.
void drag_balloons(Handling& handling, Vec3 wind, bool is_parked);

}  // namespace unmoor
