#include <emscripten/html5_webgl.h>

#include "base/log.hpp"
#include "base/page.hpp"
#include "window/window.hpp"

// The window is the page's canvas: see `web/display.js` and `web/input.js`.
namespace unmoor {
namespace {

/// By `WindowEvent::Kind`.
constexpr auto page_event_kinds =
    std::to_array<std::string_view>({"quit", "droppedFile", "focusLost", "mouseFreed", "keyDown", "keyUp", "buttonDown",
                                     "buttonUp", "motion", "wheel", "text", "compose"});

}  // namespace

struct Window::State {
    PageValue display = page("display");
    PageValue input = page("input");
};

Result<std::unique_ptr<Window>> Window::open_visible() {
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = wanted.antialias = wanted.enableExtensionsByDefault = false;
    wanted.stencil = true;
    wanted.powerPreference = EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#view", &wanted);
    if (context == 0) return fail("WebGL2 is not available");
    emscripten_webgl_make_context_current(context);
    gl::prepare_context();
    auto window = std::make_unique<Window>(std::make_unique<State>());
    window->gamepads_ = std::make_unique<Gamepads>();
    return window;
}

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}

Window::~Window() = default;

std::optional<WindowEvent> Window::next_event() {
    const auto event = state_->input.call<PageValue>("nextEvent");
    if (event.isUndefined()) return std::nullopt;
    const auto words = [&](const char* name) { return event[name].as<std::string>(); };
    const auto flag = [&](const char* name) { return event[name].as<bool>(); };
    const auto number = [&](const char* name) { return event[name].as<double>(); };
    const auto kind = std::ranges::find(page_event_kinds, words("kind")) - page_event_kinds.begin();
    return WindowEvent{.kind = static_cast<WindowEvent::Kind>(kind),
                       .seconds = number("seconds"),
                       .key = {words("place"), words("sign")[0], flag("isShifted")},
                       .meaning = words("meaning"),
                       .text = words("text"),
                       .shift = flag("shift"),
                       .control = flag("control"),
                       .alt = flag("alt"),
                       .position = {number("x"), number("y")},
                       .motion = {number("moveX"), number("moveY")},
                       .count = static_cast<int>(number("count")),
                       .holds_left = flag("holdsLeft"),
                       .holds_right = flag("holdsRight")};
}

glm::ivec2 Window::size() const {
    const PageValue canvas = state_->display["canvas"];
    return {canvas["width"].as<int>(), canvas["height"].as<int>()};
}

/// The browser shows the canvas once the frame's call has returned, and at its own pace.
void Window::present() {}
void Window::present_soon() {}
void Window::begin_frame() {}
void Window::set_vsync(bool /*waits*/) {}

/// The page fills whatever room the player gives it.
glm::ivec2 Window::extent() const {
    return size();
}
void Window::resize(glm::ivec2 /*extent*/) {}

void Window::set_full_screen(bool full) {
    state_->display.call<void>("setFullScreen", full);
}

bool Window::take_left_full_screen() {
    return state_->display.call<bool>("takeLeftFullScreen");
}

void Window::reveal() {
    state_->display.call<void>("reveal");
}

void Window::capture_mouse(bool captured) {
    state_->input.call<void>("captureMouse", captured);
}

void Window::take_text(const std::optional<TextArea>& area) {
    if (std::exchange(text_area_, area) == area) return;
    log::debug("text input: {}", area ? "on" : "off");
    if (!area) return state_->input.call<void>("stopText");
    state_->input.call<void>("startText", area->corner.x + area->caret, area->corner.y, area->size.y);
}

bool is_key_name(const std::string& name) {
    return std::ranges::count(mouse_button_names, name) > 0 || page("keys").call<bool>("isKeyName", name);
}

std::string key_label(const std::string& place) {
    return page("keys").call<std::string>("labelOf", place);
}

std::string clipboard_text() {
    return page("input").call<std::string>("pastedText");
}

void set_clipboard_text(const std::string& words) {
    page("input").call<void>("copyText", words);
}

}  // namespace unmoor
