#include "content/item.hpp"

namespace unmoor {
namespace {

/// Comes before a stack that has data, in the place of an item and its count. No stack has an item and a count of 0, so
/// records from before stacks had data read as they always did.
constexpr u16 stack_data_mark = 0xffff;

}  // namespace

void encode(ByteWriter& out, const ItemStack& stack) {
    if (stack.data) {
        out.put(stack_data_mark);
        out.put<u8>(0);
        out.put_text(stack.data->title);
        out.put_text(stack.data->description);
        out.put_text(out.is_for_peer ? std::string_view() : stack.data->table);
    }
    out.put(stack.item);
    out.put(stack.count);
    out.put(stack.wear);
}

void decode(ByteReader& in, ItemStack& stack) {
    stack = {in.get<ItemId>(), in.get<u8>()};
    if (raw(stack.item) == stack_data_mark && stack.count == 0) {
        StackData data{in.get_text(), in.get_text(), in.get_text()};
        stack = {in.get<ItemId>(), in.get<u8>()};
        if (!stack || data.title.size() > StackData::max_title_bytes ||
            data.description.size() > StackData::max_description_bytes ||
            data.table.size() > StackData::max_table_bytes) {
            in.fail();
        }
        stack.set_data(std::move(data));
    }
    stack.wear = in.get<u16>();
}

}  // namespace unmoor
