#include <emscripten/bind.h>

#include "web/visit.hpp"

// What `web/start.js` calls. A function that returns text returns what has gone wrong, or nothing.
namespace unmoor {
namespace {

std::unique_ptr<Visit>& the_visit() {
    static std::unique_ptr<Visit> visit;
    return visit;
}

std::string begin_visit(const std::string& name, const std::string& password) {
    Result<WindowSettings> window_settings = WindowSettings::open();
    if (!window_settings) return window_settings.error().message;
    the_visit() = std::make_unique<Visit>(*std::move(window_settings), name, password);
    return "";
}

std::string run_visit_frame(bool is_seen) {
    const Result<> ran = the_visit()->run_frame(is_seen);
    return ran ? "" : ran.error().message;
}

void lose_context() {
    the_visit()->forget_graphics();
}

}  // namespace

EMSCRIPTEN_BINDINGS(unmoor) {
    emscripten::function("begin", begin_visit);
    emscripten::function("runFrame", run_visit_frame);
    emscripten::function("loseContext", lose_context);
    emscripten::function("restoreContext", gl::prepare_context);
}

}  // namespace unmoor
