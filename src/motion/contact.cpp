#include "motion/contact.hpp"

#include "motion/fluid_sample.hpp"
#include "motion/volume_solid.hpp"

namespace unmoor {

void Contact::soak(const FluidType& fluid) {
    damage = std::max<int>(damage, fluid.damage);
    wet |= fluid.touch == FluidTouch::quench;
    hot |= fluid.touch == FluidTouch::ignite;
    consumes |= fluid.touch == FluidTouch::ignite;
}

Contact sense(Solids solids, const WorldBounds& body) {
    Contact contact;
    if (solids.size() > 1) {
        const Vec3 half = body.half_size();
        const FluidSample fluid_sample =
            sample_fluid_around(solids, body.center() - Vec3(0.0, half.y, 0.0), 2.0 * half.y);
        contact.sheltered = fluid_sample.holder != VolumeId::world;
        if (contact.sheltered && fluid_sample.fluid) contact.soak(*fluid_sample.fluid);
    }
    for (const Solid* solid : solids) solid->touch(body, contact);
    return contact;
}

Contact sense(std::span<const NamedVolume> volumes, const WorldBounds& body) {
    Surroundings around;
    for (const NamedVolume& named : volumes) around.add(named, named.volume->pose());
    return sense(around.solids, body);
}

}  // namespace unmoor
