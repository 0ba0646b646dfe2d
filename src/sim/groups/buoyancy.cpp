#include "sim/groups/buoyancy.hpp"

#include "sim/groups/samples.hpp"
#include "terrain/current.hpp"

namespace unmoor {
namespace {

constexpr Vec3 up(0, 1, 0);
/// Slows a sample's rise and fall, per second and per kg that it displaces.
constexpr double heave_damping = 6.0;

bool may_be_wet(const WorldVolume& world, const WorldBounds& bounds) {
    for (const SectionPos pos : sections_touching(cells_of(bounds))) {
        if (const Section* section = world.find(pos); section && !section->fluids.dry()) return true;
    }
    return false;
}

/// Measures how much of an upright span lies in fluid. Neighbouring calls share their section.
class Sounder {
public:
    struct Sounding {
        /// From 0 to 1.
        double wet = 0.0;
        FluidId fluid{};
        /// m/s.
        Vec3 current{0.0};
    };

    Sounder(const WorldVolume& world, const Columns& columns) : world_(world), columns_(columns) {}

    Sounding sound(WorldPos middle, double height) {
        const double low = middle.xyz.y - height / 2.0;
        const double high = low + height;
        Sounding result;
        Cell cell = cell_of(middle - up * (height / 2.0));
        for (Fluid here = fluid(cell); cell.y < high; ++cell.y) {
            const Fluid above = fluid(cell + Int3(0, 1, 0));
            if (here) {
                result.wet +=
                    std::max(0.0, std::min(high, cell.y + surface_height(here, above)) - std::max<double>(low, cell.y));
                result.fluid = here.id();
                if (column_) result.current = current_at(*column_, cell);
            }
            here = above;
        }
        result.wet /= height;
        return result;
    }

private:
    Fluid fluid(Cell cell) {
        if (const SectionPos pos = containing<Sections>(cell); pos_ != pos) {
            pos_ = pos;
            section_ = world_.find(pos);
            column_ = columns_.find(column_of(pos));
        }
        return section_ ? section_->fluids.get(index_in<Sections>(cell)) : Fluid();
    }

    const WorldVolume& world_;
    const Columns& columns_;
    std::optional<SectionPos> pos_;
    const Section* section_ = nullptr;
    const Column* column_ = nullptr;
};

/// Sums over the wet samples, placed from the centre of mass in the world's axes.
struct Immersion {
    /// In kg displaced.
    double displaced = 0.0;
    Vec3 displaced_moment{0.0};
    /// In N per m/s: against any motion, and against rise and fall.
    Moments drag;
    Moments heave;
    /// What the current would do to the group at rest, in N and N·m.
    Vec3 current_force{0.0};
    Vec3 current_torque{0.0};
};

/// The matrix that multiplies as `cross(v, ...)` does.
Mat3 cross_matrix(Vec3 v) {
    return {0.0, v.z, -v.y, -v.z, 0.0, v.x, v.y, -v.x, 0.0};
}

/// What two readings agree on: on each axis the one nearer to 0, and 0 if their signs differ.
Vec3 steady_part(Vec3 a, Vec3 b) {
    return glm::clamp(a, glm::min(b, 0.0), glm::max(b, 0.0));
}

/// Damping is taken at the velocity that the tick ends with. Taken at the one it starts with, it would fling
/// light blocks about. That makes a linear system in the six velocities, solved here in blocks of three.
///
/// That velocity also depends on contacts, or a laden ship at rest would seem about to rise, be damped for it,
/// and lie too deep. A push that lasted the last two ticks is taken to last this one; a blow is not.
void resolve(const Immersion& wet, Group& group, double gravity) {
    constexpr double dt = tick_seconds;
    const double mass = group.mass.mass;
    const double fall = group.held ? 0.0 : gravity * group.kind->body.gravity_factor;
    const Mat3 inertia = group.world_inertia();
    const Velocity& now = group.record.velocity;
    const FloatMemory memory = group.afloat.value_or(FloatMemory{now, {}});
    const Velocity surprise{now.linear - memory.expected.linear, now.spin - memory.expected.spin};
    const Velocity push{steady_part(surprise.linear, memory.surprise.linear),
                        steady_part(surprise.spin, memory.surprise.spin)};

    const Mat3 tilt = cross_matrix(up);
    const Mat3 linear = Mat3(mass + dt * wet.drag.total) + glm::outerProduct(up, up) * (dt * wet.heave.total);
    const Mat3 coupling = (glm::outerProduct(up, glm::cross(wet.heave.first, up)) - cross_matrix(wet.drag.first)) * dt;
    const Mat3 angular = inertia + (wet.drag.inertia() + tilt * wet.heave.second * glm::transpose(tilt)) * dt;
    const Vec3 momentum = (now.linear + push.linear) * mass + up * (dt * (gravity * wet.displaced - fall * mass)) +
                          wet.current_force * dt;
    const Vec3 angular_momentum = inertia * (now.spin + push.spin) + wet.current_torque * dt +
                                  glm::cross(wet.displaced_moment, up) * (dt * gravity);

    const Mat3 inverse = glm::inverse(linear);
    const Mat3 lever = glm::transpose(coupling) * inverse;
    const Vec3 spin = glm::inverse(angular - lever * coupling) * (angular_momentum - lever * momentum);
    const Velocity expected{inverse * (momentum - coupling * spin) - push.linear, spin - push.spin};
    group.afloat = {expected, surprise};
    group.record.load = {((expected.linear - now.linear) / dt + up * fall) * mass,
                         inertia * (expected.spin - now.spin) / dt};
}

Immersion immerse(const WorldVolume& world, const Columns& columns, const Group& group, double gravity) {
    const Grid& grid = group.grid;
    if (!may_be_wet(world, grid.world_bounds())) return {};

    const Mat3 turn = glm::mat3_cast(grid.pose().rotation);
    const Vec3 uprightness = glm::abs(up * turn);
    const WorldPos center = group.center();
    const double carried = group.kind->current_speed / current_rules.speed;
    Sounder sounder(world, columns);
    Immersion wet;
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const Brick& brick = grid.brick(slot);
        if (!may_be_wet(world, grid.pose().to_world(bounds_of(cells_of(brick.pos))))) continue;
        for_each_sample(grid, brick, [&](const Sample& sample) {
            const Vec3 arm = turn * (sample.center - group.mass.center);
            const double height = glm::dot(uprightness, sample.size);
            const Sounder::Sounding sounding = sounder.sound(center + arm, height);
            if (sounding.wet <= 0.0) return;

            const FluidType& fluid = world.content()[sounding.fluid];
            const double full = fluid.density * sample.volume * sample.buoyancy;
            wet.displaced += full * sounding.wet;
            wet.displaced_moment += arm * (full * sounding.wet);
            const double drag = fluid.drag * sample.drag * sample.density * group.record.trim.density_scale *
                                sample.volume * sounding.wet;
            wet.drag.add_point(drag, arm);
            wet.current_force += sounding.current * (drag * carried);
            wet.current_torque += glm::cross(arm, sounding.current * (drag * carried));
            // At the surface, lift is a spring. The lift that a tick's motion will add or lose counts as damping.
            const double spring = sounding.wet < 0.999 ? full * gravity / height : 0.0;
            wet.heave.add_point(heave_damping * full * sounding.wet + spring * tick_seconds, arm);
        });
    }
    return wet;
}

}  // namespace

void float_group(const WorldVolume& world, const Columns& columns, Group& group, double gravity, const Burden& riders) {
    Immersion wet = group.record.driven ? Immersion() : immerse(world, columns, group, gravity);
    if (wet.displaced > 0.0 || wet.drag.total > 0.0) {
        // Weight is lift the other way.
        wet.displaced -= riders.mass;
        wet.displaced_moment -= group.record.pose.rotation * (riders.moment - group.mass.center.xyz * riders.mass);
        resolve(wet, group, gravity);
    } else {
        group.afloat.reset();
        group.record.load = {};
    }
}

}  // namespace unmoor
