#include "script/prompt.hpp"

#include <lua.hpp>

#include "base/unicode.hpp"
#include "script/api.hpp"
#include "script/event_tables.hpp"
#include "script/mod_loader.hpp"
#include "server/chat_outbox.hpp"
#include "server/mod_commands.hpp"

namespace unmoor::lua {
namespace {

/// Bytes of what one line prints, and again of its results. More would not fit the chat.
constexpr size_t longest_prompt_output = 4000;

void append_prompt_lines(std::string& output, std::string_view words) {
    for (const std::string_view line : split(words, '\n')) output += printable(line) + '\n';
}

/// Calls one of the sandbox's functions about a mod, free of any budget.
Result<> call_sandbox_about(SceneState& scene, const char* function, const std::string& mod) {
    const Callback callback{&scene.lua.author(), sandbox_function(scene, function)};
    return scene.lua.call(callback, {}, [&](Call& call) { call.give(mod); });
}

bool holds_too_much_memory(SceneState& scene, const Author& author) {
    if (author.bytes > budgets.bytes) lua_gc(scene.lua.worker(), LUA_GCCOLLECT);
    return author.bytes > budgets.bytes;
}

/// Lets go of what a line has left over the budget of memory, since every later call would overrun it.
/// Returns a line that says what has been lost, if anything has.
Result<std::string> shed_prompt_memory(SceneState& scene, const Author& author) {
    if (!holds_too_much_memory(scene, author)) return std::string();
    UNMOOR_TRY(call_sandbox_about(scene, "undo_line", author.name));
    if (!holds_too_much_memory(scene, author) || author.name != Prompt::name) {
        return std::string("The globals that it set are as they were\n");
    }
    UNMOOR_TRY(call_sandbox_about(scene, "start_afresh", author.name));
    return std::string("All variables of /lua are gone\n");
}

Result<Author*> prompt_author(SceneState& scene, const std::string& mod) {
    if (!mod.empty()) {
        if (scene.exports.contains(mod)) return scene.lua.find_mod(mod);
        std::string names;
        for (const auto& [name, exported] : scene.exports) names += (names.empty() ? "" : ", ") + name;
        return fail("this world has no mod \"{}\"; it has {}", mod, names.empty() ? "none" : names);
    }
    if (Author* known = scene.lua.find_mod(Prompt::name)) return known;
    UNMOOR_TRY(call_sandbox_about(scene, "start_afresh", Prompt::name));
    return &scene.lua.add_mod(Prompt::name);
}

Result<std::string> answer_at_prompt(SceneState& scene, size_t stage, const LuaTyped& typed) {
    UNMOOR_LET(author, prompt_author(scene, typed.mod));
    UNMOOR_TRY(call_sandbox_about(scene, "note_globals", author->name));
    const Callback run_line{author, sandbox_function(scene, "run_line")};
    const auto give = [&](Call& call) {
        call.give(author->name);
        call.give(typed.code);
        give_handle(call, world_type, {stage});
        typed.player ? give_player(call, *scene.stages[stage], stage, typed.player->record.name) : call.give_nil();
    };
    std::optional<std::string> results;
    const auto take = [&](const Call& answer) {
        if (const Value shown = answer.arg(1, "its results"); shown.given()) results = shown.string();
    };

    // A mod that has been stopped can still be looked into, and an overrun here stops none.
    const bool was_stopped = std::exchange(author->stopped, false) && !typed.mod.empty();
    const Agent earlier = std::exchange(scene.dispatcher.caller, typed.player ? typed.player->agent() : Agent());
    scene.prompt.printed.emplace();
    const Result<> done = scene.lua.call(run_line, {}, give, take);
    std::string reply = std::exchange(scene.prompt.printed, std::nullopt).value_or("");
    scene.dispatcher.caller = earlier;
    author->stopped = was_stopped;

    if (!done) reply += printable_with_traceback(done.error().message) + '\n';
    if (results) append_prompt_lines(reply, utf8_prefix(*results, longest_prompt_output));
    UNMOOR_LET(losses, was_stopped ? Result(std::string()) : shed_prompt_memory(scene, *author));
    UNMOOR_TRY(call_sandbox_about(scene, "forget_globals", author->name));
    reply += losses;
    if (reply.empty()) return std::string("Done");
    reply.pop_back();
    return done ? Result(reply) : Error{reply};
}

}  // namespace

void run_at_prompt(SceneState& scene, std::optional<size_t> stage, LuaTyped& typed) {
    try {
        typed.reply = stage ? answer_at_prompt(scene, *stage, typed) : fail("the world is closed");
    } catch (const ScriptError& error) {
        typed.reply = Error{error.what()};
    }
}

bool print_at_prompt(Prompt& prompt, std::string_view line) {
    if (!prompt.printed) return false;
    std::string& printed = *prompt.printed;
    if (printed.size() >= longest_prompt_output) return true;
    append_prompt_lines(printed, utf8_prefix(line, longest_prompt_output - printed.size()));
    if (printed.size() >= longest_prompt_output) printed += "(further lines are dropped)\n";
    return true;
}

}  // namespace unmoor::lua
