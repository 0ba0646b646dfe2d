#include "content/fluid_updates.hpp"
#include "script/api.hpp"

namespace unmoor::lua {

int define_fluids(Call& call) {
    SceneState& scene = scene_of(call);
    const Json document = json_of(call.arg(1, "definitions").options({"fluids", "fluid_effects"}));
    if (scene.stages.empty()) {
        add_content(call, document);
    } else {
        must(unmoor::define_fluids(*scene.content, document));
    }
    return 0;
}

int remove_fluid(Call& call) {
    must(unmoor::remove_fluid(content_of(scene_of(call)), call.arg(1, "name").string()));
    return 0;
}

int remove_fluid_effect(Call& call) {
    must(unmoor::remove_fluid_effect(content_of(scene_of(call)), call.arg(1, "name").string()));
    return 0;
}

}  // namespace unmoor::lua
