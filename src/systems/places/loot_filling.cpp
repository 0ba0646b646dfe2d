#include "systems/places/loot_filling.hpp"

#include "content/loot.hpp"
#include "model/stacks.hpp"
#include "world/behaviours.hpp"

namespace unmoor {
namespace {

/// A component of the world. The tables are read when they are first needed.
struct KnownLoot {
    std::optional<LootTables> tables;
};

}  // namespace

u64 loot_key(const World& world, Cell cell) {
    return keyed(world.record.settings.seed, cell);
}

Result<std::vector<ItemStack>> roll_loot(World& world, std::string_view table, u64 key) {
    std::optional<LootTables>& tables = world.get<KnownLoot>().tables;
    if (!tables) {
        UNMOOR_LET(book, DefinitionBook::read(world.content->files(), DefinitionBook::Lists::content));
        UNMOOR_LET(read, LootTables::read(book, *world.content));
        tables = std::move(read);
    }
    return tables->roll(table, key);
}

Result<> add_loot(World& world, std::vector<ItemStack>& slots, const BlockType& type, std::string_view table, u64 key) {
    const auto count = static_cast<size_t>(slot_count(world, type));
    if (count == 0) return fail("{} holds no items", type.name);
    UNMOOR_LET(stacks, roll_loot(world, table, key));
    slots.resize(std::max(slots.size(), count));
    std::vector<size_t> empty;
    for (size_t slot = 0; slot < count; ++slot) {
        if (!slots[slot]) empty.push_back(slot);
    }
    // Where the stacks would not all fit, those of one item share a slot.
    if (stacks.size() > empty.size()) {
        std::vector<ItemStack> packed(empty.size());
        for (ItemStack& stack : stacks) pour(*world.content, stack, packed);
        stacks = std::move(packed);
    }
    Random random(key);
    for (const ItemStack& stack : stacks) {
        std::swap(empty[random.between(0, static_cast<int>(empty.size()) - 1)], empty.back());
        slots[empty.back()] = stack;
        empty.pop_back();
    }
    return {};
}

}  // namespace unmoor
