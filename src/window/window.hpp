#pragma once

#include <memory>

#include "base/result.hpp"
#include "ui/gui.hpp"
#include "window/gamepads.hpp"
#include "window/window_event.hpp"

namespace unmoor {

/// One window and its OpenGL context: SDL's, or a browser's canvas. There is one at a time.
class Window {
public:
    static Result<std::unique_ptr<Window>> open_visible();
    /// Opens a window for drawing off screen. It needs no display. A browser has none.
    static Result<std::unique_ptr<Window>> open_hidden();

    struct State;
    explicit Window(std::unique_ptr<State> state);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Returns the oldest event that is waiting.
    std::optional<WindowEvent> next_event();

    /// In pixels.
    glm::ivec2 size() const;
    /// Shows the frame, and logs its OpenGL errors.
    void present();
    /// Like `present`, but a software renderer may go on drawing the frame until `begin_frame` shows it.
    void present_soon();
    /// Call it before anything is drawn into the window. It may be called again.
    void begin_frame();

    /// The window's size in desktop units, which may differ from pixels.
    glm::ivec2 extent() const;
    /// Resizes the window, but no larger than the desktop has room for.
    void resize(glm::ivec2 extent);
    void set_full_screen(bool full);
    /// Whether the player has left full screen by the system's own means since the last call.
    bool take_left_full_screen();
    void set_vsync(bool waits);
    /// A visible window is hidden until this is called.
    void reveal();
    /// A captured mouse is hidden, and turns the view.
    void capture_mouse(bool captured);
    /// Turns text input on for an area, or off. While it is on, typing comes as text through the input method, which
    /// otherwise sees no key.
    void take_text(const std::optional<TextArea>& area);
    bool takes_text() const { return text_area_.has_value(); }
    /// Only a visible window has them.
    Gamepads& gamepads() { return *gamepads_; }

private:
    std::unique_ptr<State> state_;
    std::optional<TextArea> text_area_;
    std::unique_ptr<Gamepads> gamepads_;
};

}  // namespace unmoor
