#include "model/stacks.hpp"
#include "server/arguments.hpp"
#include "systems/fire/state.hpp"
#include "world/behaviours.hpp"
#include "world/edit.hpp"
#include "world/saving.hpp"
#include "world/site.hpp"

namespace unmoor {
namespace {

constexpr size_t listed_set_aside = 10;

i64 count_set_aside(const SetAsideItems& items) {
    i64 count = 0;
    for (const ItemStack& stack : items.stacks) count += stack.count;
    return count;
}

std::string describe_set_aside(const Content& content, const SetAsideItems& items) {
    std::map<std::string_view, int> counts;
    for (const ItemStack& stack : items.stacks) {
        if (stack) counts[content[stack.item].name] += stack.count;
    }
    std::string list;
    for (const auto& [name, count] : counts) list += text("{}{} {}", list.empty() ? "" : ", ", count, name);
    return printable(text("{}: {}: {}", items.id, items.origin, list));
}

Result<std::string> list_set_aside(Arguments& args, std::vector<SetAsideItems> all) {
    UNMOOR_LET(first, args.empty() ? Result<double>(1.0) : args.number("number", 1, 1e15));
    UNMOOR_TRY(args.finish());
    std::erase_if(all, [&](const SetAsideItems& items) { return static_cast<double>(items.id) < first; });
    if (all.empty()) return std::string("No items are set aside");
    // A console has room for all of them, and a player's chat has not.
    const size_t shown = args.caller.player ? std::min(all.size(), listed_set_aside) : all.size();
    std::string lines;
    for (size_t index = 0; index < shown; ++index) {
        lines += describe_set_aside(*args.caller.world.content, all[index]) + '\n';
    }
    if (shown < all.size()) lines += text("/setaside list {} shows {} more\n", all[shown].id, all.size() - shown);
    return lines + "These may have been taken out since the backup; granting them would then double them";
}

/// The entry that the next word names, or all of them.
Result<std::vector<SetAsideItems>> choose_set_aside(Arguments& args, std::vector<SetAsideItems> all) {
    if (args.take("all")) return all;
    UNMOOR_LET(id, args.number("number", 1, 1e15));
    std::erase_if(all, [&](const SetAsideItems& items) { return static_cast<double>(items.id) != id; });
    if (all.empty()) return fail("no items are set aside under the number {}", id);
    return all;
}

/// Each stack goes into the slot that it was in, since a furnace's slots differ. A chest takes it anywhere.
void return_to_container(World& world, SetAsideItems& items) {
    if (!items.container || !readable(world, items.volume, CellBox::at(*items.container))) return;
    Site site(world, items.volume, *items.container);
    BlockData data = site.data();
    if (data.slots.size() != items.stacks.size()) return;
    for (size_t slot = 0; slot < data.slots.size(); ++slot) pour(*world.content, items.stacks[slot], data.slots[slot]);
    const bool works_on_items = has_any(world, site.type(), &BlockBehaviour::works_on_items);
    // A block that works on its items gives each slot a meaning.
    if (!works_on_items) {
        for (ItemStack& stack : items.stacks) pour(*world.content, stack, data.slots);
    }
    site.store(std::move(data));
    if (works_on_items) site.schedule(1);
}

Result<std::string> grant_set_aside(Arguments& args, Storage& storage) {
    World& world = args.caller.world;
    UNMOOR_LET(chosen, choose_set_aside(args, storage.set_aside_items()));
    const std::string named = args.rest();
    if (!named.empty() && !world.find_player(named)) return fail("there is no player \"{}\"", named);
    i64 granted = 0;
    i64 left = 0;
    for (SetAsideItems& items : chosen) {
        const i64 before = count_set_aside(items);
        if (Actor* player = world.find_player(named.empty() ? items.player : named)) {
            for (ItemStack& stack : items.stacks) pour(*world.content, stack, player->record.inventory.slots);
        } else {
            return_to_container(world, items);
        }
        storage.change_set_aside_items(items);
        granted += before - count_set_aside(items);
        left += count_set_aside(items);
    }
    if (left == 0) return text("Granted {} items", granted);
    return text("Granted {} items; {} stay set aside, until you name a player who has room for them", granted, left);
}

Result<std::string> discard_set_aside(Arguments& args, Storage& storage) {
    UNMOOR_LET(chosen, choose_set_aside(args, storage.set_aside_items()));
    UNMOOR_TRY(args.finish());
    i64 discarded = 0;
    for (SetAsideItems& items : chosen) {
        discarded += count_set_aside(items);
        items.stacks.clear();
        storage.change_set_aside_items(items);
    }
    return text("Discarded {} items", discarded);
}

Result<std::string> set_aside_command(Arguments& args) {
    Storage* storage = args.caller.world.storage.get();
    if (!storage) return fail("this world is not saved");
    // This takes in what has only just been restored, and leaves no commit running.
    UNMOOR_TRY(save_now(args.caller.world));
    if (args.take("grant")) return grant_set_aside(args, *storage);
    if (args.take("discard")) return discard_set_aside(args, *storage);
    args.take("list");
    return list_set_aside(args, storage->set_aside_items());
}

}  // namespace

std::span<const Command> recovery_commands() {
    static constexpr Command commands[]{
        {"setaside", "[list|grant|discard] [<number>|all] [<player>]",
         "Lists the items of containers and players that were restored from a backup, or grants them: back where they "
         "were, or to a player",
         set_aside_command},
    };
    return commands;
}

}  // namespace unmoor
