#include "desktop/window.hpp"

#include <SDL3/SDL.h>

#include "base/log.hpp"
#include "base/profile.hpp"
#include "base/system.hpp"
#include "render/gl_counts.hpp"
#include "render/gl_errors.hpp"
#include "ui/logo.hpp"

namespace unmoor {
namespace {

void set_window_icon(SDL_Window* window) {
    constexpr int side = 64;
    Bytes pixels = paint_emblem(side);
    SDL_Surface* icon = SDL_CreateSurfaceFrom(side, side, SDL_PIXELFORMAT_RGBA32, pixels.data(), side * 4);
    SDL_SetWindowIcon(window, icon);
    SDL_DestroySurface(icon);
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open_visible() {
    if (!has_display()) {
        return fail("there is no display to open a window on; `unmoor tour` and `unmoor sim` need none");
    }
    // Left to itself, SDL would fall back to a window that nobody can see.
    return open("x11,wayland", true);
}

Result<std::unique_ptr<Window>> Window::open_hidden() {
    auto window = open("offscreen", false);
    return !window && has_display() ? open("x11,wayland", false) : std::move(window);
}

Result<std::unique_ptr<Window>> Window::open(const char* driver, bool visible) {
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, driver);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // Fields show what is being composed, and the input method its candidates.
    SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
    auto made = std::make_unique<Window>();
    if (!SDL_Init(SDL_INIT_VIDEO)) return fail("the display cannot be opened: {}", SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);
    made->window_ = visible ? SDL_CreateWindow("Unmoor", 1280, 720,
                                               SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIDDEN |
                                                   SDL_WINDOW_HIGH_PIXEL_DENSITY)
                            : SDL_CreateWindow("Unmoor", 16, 16, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    if (made->window_) made->context_ = SDL_GL_CreateContext(made->window_);
    if (!made->context_) {
        return fail(
            "OpenGL 3.3 is not available: {}. Without a graphics card, install Mesa (on Debian: libgl1-mesa-dri, "
            "libegl-mesa0 and libglx-mesa0)",
            SDL_GetError());
    }
    gl::log_driver_errors();
    gl::start_counting();
    if (visible) {
        set_window_icon(made->window_);
        made->gamepads_ = std::make_unique<Gamepads>();
    }
    return made;
}

Window::~Window() {
    gamepads_.reset();
    if (context_) SDL_GL_DestroyContext(context_);
    if (window_) SDL_DestroyWindow(window_);
    SDL_Quit();
}

glm::ivec2 Window::size() const {
    glm::ivec2 pixels(0);
    SDL_GetWindowSizeInPixels(window_, &pixels.x, &pixels.y);
    return glm::max(pixels, 1);
}

glm::ivec2 Window::extent() const {
    glm::ivec2 units(0);
    SDL_GetWindowSize(window_, &units.x, &units.y);
    return units;
}

void Window::resize(glm::ivec2 extent) {
    if (SDL_Rect room; SDL_GetDisplayUsableBounds(SDL_GetDisplayForWindow(window_), &room)) {
        extent = glm::min(extent, {room.w, room.h});
    }
    SDL_SetWindowSize(window_, extent.x, extent.y);
    SDL_SetWindowPosition(window_, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    SDL_SyncWindow(window_);
}

void Window::set_full_screen(bool full) {
    SDL_SetWindowFullscreen(window_, full);
    SDL_SyncWindow(window_);
}

void Window::set_vsync(bool waits) {
    SDL_GL_SetSwapInterval(waits ? 1 : 0);
}

void Window::reveal() {
    SDL_ShowWindow(window_);
}

void Window::present() {
    UNMOOR_ZONE("present");
    SDL_GL_SwapWindow(window_);
    gl::log_errors();
}

void Window::take_text(const std::optional<TextArea>& area) {
    if (area == text_area_) return;
    const bool was_on = std::exchange(text_area_, area).has_value();
    if (!area) {
        SDL_StopTextInput(window_);
        log::debug("text input: off");
        return;
    }
    const auto units = [&](float pixels) { return static_cast<int>(pixels / SDL_GetWindowPixelDensity(window_)); };
    const SDL_Rect field{units(area->corner.x), units(area->corner.y), units(area->size.x), units(area->size.y)};
    SDL_SetTextInputArea(window_, &field, units(area->caret));
    if (was_on) return;
    SDL_StartTextInput(window_);
    log::debug("text input: on at {} {}", field.x, field.y);
}

glm::vec2 Window::to_pixels(glm::vec2 position) const {
    return position * SDL_GetWindowPixelDensity(window_);
}

void Window::capture_mouse(bool captured) {
    SDL_SetWindowRelativeMouseMode(window_, captured);
}

}  // namespace unmoor
