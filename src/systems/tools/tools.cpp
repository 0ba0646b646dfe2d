#include "systems/tools/tools.hpp"

#include "systems/tools/belts.hpp"
#include "systems/tools/cutters.hpp"
#include "systems/tools/dispensers.hpp"
#include "systems/tools/hoppers.hpp"
#include "systems/tools/stowing.hpp"
#include "systems/tools/warrant.hpp"
#include "systems/tools/watch.hpp"

namespace unmoor {

void install_tools(Registry& registry) {
    install_tool_watch(registry);
    install_warrants(registry);
    install_chest_lists(registry);
    install_cutters(registry);
    install_hoppers(registry);
    install_belts(registry);
    install_dispensers(registry);
}

}  // namespace unmoor
