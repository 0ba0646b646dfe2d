#include "systems/machines/grip_access.hpp"

#include "systems/devices/wires.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"

namespace unmoor {

Result<> check_grip_access(const Site& part, VolumeId volume, Cell cell) {
    const World& world = part.world;
    UNMOOR_TRY(check_access(world, part.by, volume, cell));
    for (const VolumeId id : jointed_volumes(world, part.volume)) {
        const Group* group = world.find_group(id);
        const std::string driver = group ? handler_of(world, *group) : "";
        if (!driver.empty()) UNMOOR_TRY(check_access(world, {driver}, volume, cell));
    }
    return {};
}

}  // namespace unmoor
