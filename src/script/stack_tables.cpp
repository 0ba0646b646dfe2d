#include "script/stack_tables.hpp"

#include "model/stacks.hpp"
#include "script/api.hpp"
#include "script/saved_tables.hpp"

namespace unmoor::lua {
namespace {

std::string stack_words_of(const Value& value, size_t most_bytes, bool has_lines) {
    const std::string given = value.string("");
    std::string words;
    if (given.size() <= most_bytes) {
        for (const std::string_view line : has_lines ? split(given, '\n') : std::vector<std::string_view>{given}) {
            words += printable(line) + "\n";
        }
        words.pop_back();
    }
    if (std::max(given.size(), words.size()) > most_bytes) {
        throw ScriptError(
            text("a stack's {} may have at most {} bytes", has_lines ? "description" : "title", most_bytes));
    }
    return words;
}

}  // namespace

int give_stack(Call& call, const Content& content, const ItemStack& stack) {
    if (!stack) return call.give_nil();
    call.give_table();
    call.set("item", content[stack.item].name);
    call.set("count", int{stack.count});
    call.set("wear", int{stack.wear});
    if (!stack.own_title().empty()) call.set("title", stack.own_title());
    if (!stack.own_description().empty()) call.set("description", stack.own_description());
    restore_table(call.state(), stack.data ? stack.data->table : std::string_view());
    call.set_field("data");
    return 1;
}

int give_stacks(Call& call, const Content& content, std::span<const ItemStack> stacks) {
    call.give_table();
    for (const ItemStack& stack : stacks) {
        stack ? give_stack(call, content, stack) : call.give(false);
        call.append();
    }
    return 1;
}

ItemStack stack_of(const Call& call, const Content& content, const Value& value) {
    if (!value.given() || (value.is_boolean() && !value.boolean())) return {};
    const ItemLot lot = lot_of(call, content, value, {call.state(), 0, "count"});
    if (const ItemType& item = content[lot.one.item]; lot.amount > item.max_stack) {
        throw ScriptError(text("a stack of {} holds at most {} (got {})", item.name, int{item.max_stack}, lot.amount));
    }
    return lot.amount == 0 ? ItemStack() : lot.one.with_count(lot.amount);
}

ItemLot lot_of(const Call& call, const Content& content, const Value& value, const Value& amount) {
    if (!value.is_table()) return {{item_of(content, value), 1}, amount_of(amount)};
    value.options({"item", "count", "wear", "title", "description", "data"});
    ItemLot lot{{item_of(content, value["item"]), 1}, amount_of(amount.given() ? amount : value["count"])};
    if (const Value wear = value["wear"]; wear.given()) {
        lot.one.wear = static_cast<u16>(wear.integer(0, std::max(0, content[lot.one.item].durability - 1)));
    }
    lot.one.set_data({stack_words_of(value["title"], StackData::max_title_bytes, false),
                      stack_words_of(value["description"], StackData::max_description_bytes, true),
                      saved_bytes_of(call, value["data"], StackData::max_table_bytes)});
    return lot;
}

int pour_lot(const Content& content, const ItemLot& lot, std::span<ItemStack> slots) {
    for (int left = lot.amount; left > 0;) {
        ItemStack part = lot.one.with_count(std::min(left, 255));
        left -= part.count;
        pour(content, part, slots);
        if (part) return left + part.count;
    }
    return 0;
}

std::string saved_bytes_of(const Call& call, const Value& table, size_t most_bytes) {
    if (!table.given()) return {};
    if (!table.is_table()) table.reject("a table");
    table.push();
    SavedTable saved = save_table(call.state(), {}, most_bytes);
    if (saved.is_too_large) {
        throw ScriptError(text("data may take at most {} KB, and may not hold itself", most_bytes >> 10U));
    }
    if (!saved.fault.empty()) throw ScriptError(saved.fault);
    Interpreter::of(call.state()).spend(std::ssize(saved.bytes));
    return std::move(saved.bytes);
}

}  // namespace unmoor::lua
