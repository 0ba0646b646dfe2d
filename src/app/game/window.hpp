#pragma once

#include <glm/glm.hpp>
#include <memory>

#include "base/result.hpp"
#include "ui/gui.hpp"

struct SDL_Window;
struct SDL_GLContextState;

namespace unmoor {

/// SDL, one window and its OpenGL 3.3 context. There is one at a time.
class Window {
public:
    static Result<std::unique_ptr<Window>> open_visible();
    /// For drawing off screen. It needs no display.
    static Result<std::unique_ptr<Window>> open_hidden();

    Window() = default;
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// In pixels.
    glm::ivec2 size() const;
    /// It also logs what OpenGL has refused in the frame.
    void present();
    /// In the units of the desktop.
    glm::ivec2 extent() const;
    /// No larger than the desktop has room for.
    void resize(glm::ivec2 extent);
    void set_full_screen(bool full);
    void set_vsync(bool waits);
    /// A visible window is hidden until this is called.
    void reveal();
    /// A captured mouse is hidden, and turns the view.
    void capture_mouse(bool captured);
    /// While there is an area, typing comes as text, through the input method. Otherwise that is off, and sees no key.
    void take_text(const std::optional<TextArea>& area);
    bool takes_text() const { return text_area_.has_value(); }
    /// From the units of mouse events.
    glm::vec2 to_pixels(glm::vec2 position) const;

private:
    static Result<std::unique_ptr<Window>> open(const char* driver, bool visible);

    SDL_Window* window_ = nullptr;
    SDL_GLContextState* context_ = nullptr;
    std::optional<TextArea> text_area_;
};

}  // namespace unmoor
