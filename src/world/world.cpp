#include "world/world.hpp"

namespace unmoor {

World::World(Registry declared, std::shared_ptr<const Content> definitions, std::unique_ptr<const Generator> maker,
             std::unique_ptr<Storage> file, const RunOptions& run)
    : registry(std::move(declared)),
      options(run),
      content(std::move(definitions)),
      generator(std::move(maker)),
      storage(std::move(file)) {
    block_behaviours.resize(content->block_count());
    for (size_t block = 0; block < block_behaviours.size(); ++block) {
        const auto own = registry.own_behaviours.find((*content)[static_cast<BlockId>(block)].name);
        if (own != registry.own_behaviours.end()) block_behaviours[block].push_back(&own->second);
        for (const Behaviour name : (*content)[static_cast<BlockId>(block)].behaviours) {
            const auto row = registry.behaviours.find(name);
            if (row != registry.behaviours.end()) block_behaviours[block].push_back(&row->second);
        }
    }
}

WorldRecord whole_record(const World& world) {
    WorldRecord record = world.record;
    world.components.save(record.components);
    return record;
}

}  // namespace unmoor
