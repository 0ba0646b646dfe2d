#include "script/load_callbacks.hpp"

#include "script/block_search.hpp"
#include "script/dispatcher.hpp"
#include "world/events.hpp"
#include "world/islands.hpp"

namespace unmoor::lua {
namespace {

/// A component of the world.
struct LatelyLoaded {
    std::set<SectionPos> sections;
    std::set<VolumeId> groups;
    /// By `BlockId`, those that have an `on_load`. Empty until it is needed.
    std::vector<bool> wanted;
};

bool has_on_load(const Dispatcher& dispatcher) {
    const auto first = dispatcher.own_callbacks.lower_bound({Happening::What::block_loaded, ""});
    return first != dispatcher.own_callbacks.end() && first->first.first == Happening::What::block_loaded;
}

void post_loaded_blocks(Dispatcher& dispatcher, World& world, VolumeId volume, const CellBox& box) {
    const Content& content = *world.content;
    std::vector<bool>& wanted = world.get<LatelyLoaded>().wanted;
    while (wanted.size() < content.block_count()) {
        const std::string& name = content[static_cast<BlockId>(wanted.size())].name;
        wanted.push_back(dispatcher.own_callbacks.contains({Happening::What::block_loaded, name}));
    }
    search_blocks(world, volume, box, wanted, [&](Cell cell, StateId state) {
        const Callback& callback =
            dispatcher.own_callbacks.at({Happening::What::block_loaded, content[state].type->name});
        dispatcher.post(world, {callback, Happening{Happening::What::block_loaded, {}, volume, cell, state}, true});
        return true;
    });
}

}  // namespace

void install_load_callbacks(const Dispatcher& dispatcher, Registry& registry) {
    registry.listen<GroupAdded>([](World& world, GroupAdded& event) {
        if (!event.is_new) world.get<LatelyLoaded>().groups.insert(event.group);
    });
    if (!has_on_load(dispatcher)) return;
    registry.listen<SectionLoaded>(
        [](World& world, SectionLoaded& event) { world.get<LatelyLoaded>().sections.insert(event.pos); });
}

void post_load_callbacks(Dispatcher& dispatcher, World& world) {
    auto& loaded = world.get<LatelyLoaded>();
    if (loaded.sections.empty() && loaded.groups.empty()) return;
    for (const SectionPos pos : std::exchange(loaded.sections, {})) {
        post_loaded_blocks(dispatcher, world, VolumeId::world, cells_of(pos));
    }
    std::set<VolumeId> groups = std::exchange(loaded.groups, {});
    std::erase_if(groups, [&](VolumeId id) { return !world.groups.contains(id); });
    if (has_on_load(dispatcher)) {
        for (const VolumeId id : groups) post_loaded_blocks(dispatcher, world, id, Grid::limits);
    }
    if (!dispatcher.listeners.contains(Happening::What::island_loaded)) return;
    for (std::vector<VolumeId>& island : islands_among(world, std::move(groups))) {
        Happening happening{.what = Happening::What::island_loaded};
        happening.details = std::make_shared<HappeningDetails>(HappeningDetails{.groups = std::move(island)});
        world.emit(happening);
    }
}

}  // namespace unmoor::lua
