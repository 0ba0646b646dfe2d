#include "window/window.hpp"

#include <SDL3/SDL.h>

#include "base/log.hpp"
#include "base/profile.hpp"
#include "base/system.hpp"
#include "render/gl_api.hpp"
#include "render/gl_errors.hpp"
#include "ui/logo.hpp"
#include "window/sdl_events.hpp"

namespace unmoor {

struct Window::State {
    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (context) SDL_GL_DestroyContext(context);
        if (window) SDL_DestroyWindow(window);
        SDL_Quit();
    }

    SDL_Window* window = nullptr;
    SDL_GLContext context = nullptr;
    bool draws_in_software = false;
    /// A frame has been handed to the renderer, and is not shown yet.
    bool has_unshown_frame = false;
};

namespace {

void set_window_icon(SDL_Window* window) {
    constexpr int side = 64;
    Bytes pixels = paint_emblem(side);
    SDL_Surface* icon = SDL_CreateSurfaceFrom(side, side, SDL_PIXELFORMAT_RGBA32, pixels.data(), side * 4);
    SDL_SetWindowIcon(window, icon);
    SDL_DestroySurface(icon);
}

Result<std::unique_ptr<Window>> open_window(const char* driver, bool visible) {
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, driver);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // Fields show what is being composed, and the input method its candidates.
    SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
    auto made = std::make_unique<Window::State>();
    if (!SDL_Init(SDL_INIT_VIDEO)) return fail("the display cannot be opened: {}", SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);
    made->window = visible ? SDL_CreateWindow("Unmoor", 1280, 720,
                                              SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIDDEN |
                                                  SDL_WINDOW_HIGH_PIXEL_DENSITY)
                           : SDL_CreateWindow("Unmoor", 16, 16, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    if (made->window) made->context = SDL_GL_CreateContext(made->window);
    if (!made->context) {
        return fail(
            "OpenGL 3.3 is not available: {}. Without a graphics card, install Mesa (on Debian: libgl1-mesa-dri, "
            "libegl-mesa0 and libglx-mesa0)",
            SDL_GetError());
    }
    gl::prepare_context();
    made->draws_in_software = gl::is_software_renderer();
    if (visible) set_window_icon(made->window);
    return std::make_unique<Window>(std::move(made));
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open_visible() {
    if (!has_display()) {
        return fail("there is no display to open a window on; `unmoor tour` and `unmoor sim` need none");
    }
    // Left to itself, SDL would fall back to a window that nobody can see.
    UNMOOR_LET(window, open_window("x11,wayland", true));
    window->gamepads_ = std::make_unique<Gamepads>();
    return std::move(window);
}

Result<std::unique_ptr<Window>> Window::open_hidden() {
    auto window = open_window("offscreen", false);
    return !window && has_display() ? open_window("x11,wayland", false) : std::move(window);
}

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}

Window::~Window() = default;

std::optional<WindowEvent> Window::next_event() {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (auto made = window_event_of(event, SDL_GetWindowPixelDensity(state_->window))) return made;
    }
    return std::nullopt;
}

glm::ivec2 Window::size() const {
    glm::ivec2 pixels(0);
    SDL_GetWindowSizeInPixels(state_->window, &pixels.x, &pixels.y);
    return glm::max(pixels, 1);
}

glm::ivec2 Window::extent() const {
    glm::ivec2 units(0);
    SDL_GetWindowSize(state_->window, &units.x, &units.y);
    return units;
}

void Window::resize(glm::ivec2 extent) {
    if (SDL_Rect room; SDL_GetDisplayUsableBounds(SDL_GetDisplayForWindow(state_->window), &room)) {
        extent = glm::min(extent, {room.w, room.h});
    }
    SDL_SetWindowSize(state_->window, extent.x, extent.y);
    SDL_SetWindowPosition(state_->window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    SDL_SyncWindow(state_->window);
}

void Window::set_full_screen(bool full) {
    SDL_SetWindowFullscreen(state_->window, full);
    SDL_SyncWindow(state_->window);
}

bool Window::take_left_full_screen() {
    return false;
}

void Window::set_vsync(bool waits) {
    SDL_GL_SetSwapInterval(waits ? 1 : 0);
}

void Window::reveal() {
    SDL_ShowWindow(state_->window);
}

void Window::present() {
    UNMOOR_ZONE("present");
    SDL_GL_SwapWindow(state_->window);
    state_->has_unshown_frame = false;
    gl::log_errors();
}

/// A graphics card's driver does this by itself, but a software renderer's swap waits for the whole frame.
void Window::present_soon() {
    if (!state_->draws_in_software) return present();
    glFlush();
    state_->has_unshown_frame = true;
}

void Window::begin_frame() {
    if (state_->has_unshown_frame) present();
}

void Window::take_text(const std::optional<TextArea>& area) {
    if (area == text_area_) return;
    const bool was_on = std::exchange(text_area_, area).has_value();
    if (!area) {
        SDL_StopTextInput(state_->window);
        log::debug("text input: off");
        return;
    }
    const auto units = [&](float pixels) {
        return static_cast<int>(pixels / SDL_GetWindowPixelDensity(state_->window));
    };
    const SDL_Rect field{units(area->corner.x), units(area->corner.y), units(area->size.x), units(area->size.y)};
    SDL_SetTextInputArea(state_->window, &field, units(area->caret));
    if (was_on) return;
    SDL_StartTextInput(state_->window);
    log::debug("text input: on at {} {}", field.x, field.y);
}

void Window::capture_mouse(bool captured) {
    SDL_SetWindowRelativeMouseMode(state_->window, captured);
}

}  // namespace unmoor
