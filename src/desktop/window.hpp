#pragma once

#include <glm/glm.hpp>
#include <memory>

#include "base/result.hpp"
#include "gamepad/gamepads.hpp"
#include "ui/gui.hpp"

struct SDL_Window;
struct SDL_GLContextState;

namespace unmoor {

/// SDL, one window and its OpenGL 3.3 context. There is one at a time.
class Window {
public:
    static Result<std::unique_ptr<Window>> open_visible();
    /// Opens a window for drawing off screen. It needs no display.
    static Result<std::unique_ptr<Window>> open_hidden();

    Window() = default;
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// In pixels.
    glm::ivec2 size() const;
    /// Swaps the buffers, and logs the frame's OpenGL errors.
    void present();
    /// The window's size in desktop units, which may differ from pixels.
    glm::ivec2 extent() const;
    /// Resizes the window, but no larger than the desktop has room for.
    void resize(glm::ivec2 extent);
    void set_full_screen(bool full);
    void set_vsync(bool waits);
    /// A visible window is hidden until this is called.
    void reveal();
    /// A captured mouse is hidden, and turns the view.
    void capture_mouse(bool captured);
    /// Turns text input on for an area, or off. While it is on, typing comes as text through the input method, which
    /// otherwise sees no key.
    void take_text(const std::optional<TextArea>& area);
    bool takes_text() const { return text_area_.has_value(); }
    /// Converts a position from the units of mouse events.
    glm::vec2 to_pixels(glm::vec2 position) const;
    /// Only a visible window has them.
    Gamepads& gamepads() { return *gamepads_; }

private:
    static Result<std::unique_ptr<Window>> open(const char* driver, bool visible);

    SDL_Window* window_ = nullptr;
    SDL_GLContextState* context_ = nullptr;
    std::optional<TextArea> text_area_;
    std::unique_ptr<Gamepads> gamepads_;
};

}  // namespace unmoor
