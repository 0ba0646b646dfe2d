#include "play/front.hpp"

#include "base/profile.hpp"

namespace unmoor {

void Front::run_frame(const Screen& screen) {
    const double now = steady_seconds();
    Window& window = window_settings_.window();
    const auto lay_out = [&](const GuiEvent& event) {
        Gui gui(canvas_, no_icons_, no_content_, window.size(), event,
                std::min(static_cast<float>(window_settings_.settings().ui_scale), Gui::max_screen_zoom));
        screen(gui, now);
        if (events_.uses_pad()) show_pad_help(gui, events_.pad_points());
        return gui.text_area();
    };
    const auto offer = [&](const std::optional<GuiEvent>& offered) {
        if (!offered || (offered->kind == GuiEvent::Kind::none && offered->key.place.empty())) return;
        lay_out(*offered);
        canvas_.discard();
    };
    while (const std::optional<WindowEvent> event = window.next_event()) {
        quit_ |= event->kind == WindowEvent::Kind::quit;
        if (event->kind == WindowEvent::Kind::dropped_file) dropped_.emplace_back(event->text);
        offer(events_.translate(*event));
    }
    for (const PadEvent event : window.gamepads().update()) offer(events_.translate(event));
    const double passed = std::min(now - std::exchange(last_frame_, now), 0.1);
    for (const GuiEvent& event : events_.advance_pad(passed)) offer(event);
    window.take_text(lay_out({.pointer = events_.pointer()}));
    window.begin_frame();
    gl::clear_window();
    canvas_.flush(window.size(), no_textures_);
    window.present();
}

}  // namespace unmoor
