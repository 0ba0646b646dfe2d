#include "fuzz/targets.hpp"
#include "script/interpreter.hpp"
#include "script/saved_tables.hpp"
#include "script/vectors.hpp"
#include "voxel/block_data.hpp"

namespace unmoor::test {
namespace {

std::vector<Bytes> stack_seeds() {
    using namespace std::string_literals;
    ItemStack stack{static_cast<ItemId>(7), 3, 1};
    std::vector<Bytes> seeds{encoded(stack)};
    // The table is {a = true, v = <a vector whose first part is false>}.
    stack.set_data({"Key", "Opens\nthe vault", "\5\2\4\1a\1\4\1v\6\1\2\1\0\0\0\0\0\0\0\0"s});
    seeds.push_back(encoded(stack));
    return seeds;
}

/// A stack that is read must be written as an equal one, and its table must come to a script and back.
bool read_stack(ByteSpan input) {
    const std::optional<ItemStack> stack = decoded<ItemStack>(input);
    if (!stack) return false;
    UNMOOR_ASSERT(decoded<ItemStack>(encoded(*stack)) == stack);
    if (!stack->data) return true;
    const lua::Interpreter interpreter;
    lua::Call(interpreter.state(), nullptr).give_table();
    lua::add_vectors(interpreter.state());
    lua::restore_table(interpreter.state(), stack->data->table);
    lua::save_table(interpreter.state(), {}, StackData::max_table_bytes);
    return true;
}

}  // namespace

FuzzTarget stacks_target() {
    return {"stacks", stack_seeds, read_stack};
}

}  // namespace unmoor::test
