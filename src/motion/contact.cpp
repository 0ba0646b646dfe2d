#include "motion/contact.hpp"

#include "motion/volume_solid.hpp"

namespace unmoor {

Contact sense(Solids solids, const WorldBounds& body) {
    Contact contact;
    for (const Solid* solid : solids) solid->touch(body, contact);
    return contact;
}

Contact sense(std::span<const NamedVolume> volumes, const WorldBounds& body) {
    Contact contact;
    for (const NamedVolume& named : volumes) VolumeSolid(named).touch(body, contact);
    return contact;
}

}  // namespace unmoor
