#include "app/game/input.hpp"

#include <SDL3/SDL.h>

namespace unmoor {
namespace {

/// For each step of the setting.
constexpr double radians_per_count = 0.00005;

}  // namespace

void Input::poll() {
    follow_screens();
    for (SDL_Event event; SDL_PollEvent(&event); follow_screens()) {
        if (const std::optional<GuiEvent> offered = events_.translate(event, settings_.keys); offered && screen_open_) {
            if (offered->kind != GuiEvent::Kind::none || !offered->key.empty()) hud_.offer(*offered, window_.size());
            continue;
        }
        switch (event.type) {
        case SDL_EVENT_QUIT: quit_ = true; break;
        case SDL_EVENT_WINDOW_FOCUS_LOST: capture(false); break;
        case SDL_EVENT_MOUSE_BUTTON_DOWN: captured_ ? on_key(event) : capture(true); break;
        case SDL_EVENT_KEY_DOWN:
        case SDL_EVENT_KEY_UP:
        case SDL_EVENT_MOUSE_BUTTON_UP: on_key(event); break;
        case SDL_EVENT_MOUSE_WHEEL:
            if (event.wheel.integer_y != 0) client_.select_slot(client_.inventory().selected - event.wheel.integer_y);
            break;
        case SDL_EVENT_MOUSE_MOTION:
            if (const Look look = client_.walker().look; captured_) {
                const double rate = radians_per_count * settings_.mouse_sensitivity;
                client_.set_look({look.yaw - event.motion.xrel * rate, look.pitch - event.motion.yrel * rate});
            }
            break;
        default: break;
        }
    }
}

void Input::on_key(const SDL_Event& event) {
    const bool down = event.type == SDL_EVENT_KEY_DOWN || event.type == SDL_EVENT_MOUSE_BUTTON_DOWN;
    std::optional<Action> action = settings_.keys.action_of(key_of(event));
    // In some layouts the slash is elsewhere.
    if (!action && event.type == SDL_EVENT_KEY_DOWN && event.key.key == SDLK_SLASH) {
        action = settings_.keys.action_of("/");
    }
    if (!action) return;
    held_[raw(*action)] = down;
    if (!down) return;
    pressed_[raw(*action)] = true;
    on_press(*action, static_cast<double>(event.common.timestamp) / SDL_NS_PER_SECOND);
}

void Input::on_press(Action action, double seconds) {
    using Deed = protocol::Act::Deed;
    switch (action) {
    case Action::jump: return client_.tap_jump(seconds);
    case Action::pick: return client_.pick_target();
    case Action::drop:
        return client_.send(protocol::Act{held_[raw(Action::sprint)] ? Deed::throw_all : Deed::throw_one});
    case Action::inventory:
    case Action::inventory_too: return hud_.screens().open();
    case Action::chat: return hud_.screens().open_chat("");
    case Action::command: return hud_.screens().open_chat("/");
    case Action::pause: return hud_.screens().pause();
    case Action::free_mouse: return capture(!captured_);
    case Action::mode: return client_.send(protocol::Act{Deed::switch_mode});
    case Action::day_cycle: return client_.send(protocol::Say{"/rule day_cycle toggle"});
    case Action::wireframe: switches_.wireframe = !switches_.wireframe; break;
    case Action::textures: switches_.textures = !switches_.textures; break;
    case Action::frame_rate: switches_.frame_rate = !switches_.frame_rate; break;
    case Action::vsync: settings_.vsync = !settings_.vsync; break;
    default:
        if (action >= Action::first_slot) client_.select_slot(raw(action) - raw(Action::first_slot));
    }
}

void Input::follow_screens() {
    if (hud_.screens().is_open() == screen_open_) return;
    screen_open_ = !screen_open_;
    held_.reset();
    pressed_.reset();
    capture(!screen_open_);
    window_.take_text(screen_open_);
}

void Input::capture(bool captured) {
    captured_ = captured;
    window_.capture_mouse(captured);
    held_[raw(Action::attack)] = held_[raw(Action::use)] = false;
}

Controls Input::take_controls() {
    if (screen_open_) return {};
    const Actions active = held_ | std::exchange(pressed_, {});
    const auto is_on = [&](Action action) { return active[raw(action)]; };
    const auto axis = [&](Action more, Action less) { return (is_on(more) ? 1.0 : 0.0) - (is_on(less) ? 1.0 : 0.0); };
    return {{axis(Action::forward, Action::back), axis(Action::right, Action::left), is_on(Action::jump),
             is_on(Action::sneak), is_on(Action::sprint)},
            is_on(Action::attack),
            is_on(Action::use)};
}

}  // namespace unmoor
