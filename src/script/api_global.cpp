#include "base/random.hpp"
#include "content/json.hpp"
#include "game/open.hpp"
#include "script/api.hpp"
#include "store/world_file.hpp"
#include "systems/creatures/spawning.hpp"
#include "systems/sleep/sleep.hpp"
#include "systems/weather/weather.hpp"

namespace unmoor::lua {
namespace {

int blocks(Call& call) {
    const Content& content = content_of(scene_of(call));
    call.give_table();
    for (size_t id = 1; id < content.block_count(); ++id) {
        call.give(content[static_cast<BlockId>(id)].name);
        call.append();
    }
    return 1;
}

int open(Call& call) {
    SceneState& scene = scene_of(call);
    const Value options = call.arg(1, "options").options({"generator", "seed", "path", "unload", "mode"});
    const Value seed = options["seed"];
    const Value mode = options["mode"];
    const Value path = options["path"];
    const WorldSettings settings{
        .generator = options["generator"].string("terrain"),
        .seed = seed.is_number() ? static_cast<u64>(seed.integer(0, INT64_MAX)) : seed_from_text(seed.string("1")),
        .mode = mode.given() ? mode_of(mode) : GameMode::survival,
    };
    // The scene outlives its worlds, so they do not own it.
    const RunOptions run{.threads = scene.options.threads,
                         .unload = options["unload"].boolean(),
                         .kinds = scene.kinds,
                         .mods = {std::shared_ptr<void>(), &scene.dispatcher}};
    if (path.given() && path.string().empty()) path.reject("the name of a folder");

    must(bake_hooks(scene));
    const bool is_new = !path.given() || !holds_world(path.string());
    auto world = must(path.given() ? open_world_folder(path.string(), scene.content, settings, run)
                                   : open_world(scene.content, nullptr, settings, run));
    if (is_new) {
        world->record.day_tick = ticks_per_day / 2;
        for (const Rule& cycle : {rule::day_cycle, rule::mob_spawning, rule::weather_cycle}) {
            world->record.rules.set(cycle, 0);
        }
    }
    scene.stages.push_back(std::make_unique<Stage>(std::move(world)));
    return give_handle(call, world_type, {scene.stages.size() - 1});
}

}  // namespace

std::span<const Function> global_functions() {
    static constexpr Function functions[]{
        {"define_fluids", define_fluids},
        {"remove_fluid", remove_fluid},
        {"remove_fluid_effect", remove_fluid_effect},
        {"blocks", blocks},
        {"open", open},
    };
    return functions;
}

}  // namespace unmoor::lua
