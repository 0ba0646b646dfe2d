#include "app/game/input.hpp"

#include <SDL3/SDL.h>

namespace unmoor {
namespace {

constexpr double radians_per_count = 0.0025;

bool is_inventory_key(const SDL_KeyboardEvent& key) {
    return (key.scancode == SDL_SCANCODE_E || key.scancode == SDL_SCANCODE_I) && !key.repeat;
}

GuiEvent::Kind meaning_of(const SDL_KeyboardEvent& key) {
    if (key.key == SDLK_BACKSPACE) return GuiEvent::Kind::backspace;
    if (key.key == SDLK_RETURN) return GuiEvent::Kind::enter;
    if (key.key == SDLK_ESCAPE) return GuiEvent::Kind::escape;
    if (key.key == SDLK_TAB) return GuiEvent::Kind::tab;
    if (key.key == SDLK_UP) return GuiEvent::Kind::up;
    if (key.key == SDLK_DOWN) return GuiEvent::Kind::down;
    return is_inventory_key(key) ? GuiEvent::Kind::toggle : GuiEvent::Kind::none;
}

}  // namespace

void Input::poll() {
    follow_screens();
    for (SDL_Event event; SDL_PollEvent(&event); follow_screens()) {
        if (screen_open_ && offer_to_screen(event)) continue;
        switch (event.type) {
        case SDL_EVENT_QUIT: quit_ = true; break;
        case SDL_EVENT_WINDOW_FOCUS_LOST: capture(false); break;
        case SDL_EVENT_KEY_DOWN:
        case SDL_EVENT_KEY_UP: on_key(event); break;
        case SDL_EVENT_MOUSE_BUTTON_DOWN:
        case SDL_EVENT_MOUSE_BUTTON_UP: on_button(event); break;
        case SDL_EVENT_MOUSE_WHEEL:
            if (event.wheel.integer_y != 0) client_.select_slot(client_.inventory().selected - event.wheel.integer_y);
            break;
        case SDL_EVENT_MOUSE_MOTION:
            if (const Look look = client_.walker().look; captured_) {
                client_.set_look({look.yaw - event.motion.xrel * radians_per_count,
                                  look.pitch - event.motion.yrel * radians_per_count});
            }
            break;
        default: break;
        }
    }
}

void Input::on_key(const SDL_Event& event) {
    // By place on the keyboard, so that they lie together in every layout.
    constexpr std::array<std::pair<SDL_Scancode, Action>, 7> bindings{{
        {SDL_SCANCODE_W, forward},
        {SDL_SCANCODE_S, back},
        {SDL_SCANCODE_A, left},
        {SDL_SCANCODE_D, right},
        {SDL_SCANCODE_SPACE, jump},
        {SDL_SCANCODE_LSHIFT, sneak},
        {SDL_SCANCODE_LCTRL, sprint},
    }};
    const SDL_KeyboardEvent& key = event.key;
    if (key.repeat) return;
    for (const auto& [scancode, action] : bindings) {
        if (key.scancode == scancode) set(action, key.down);
    }
    if (!key.down) return;
    if (key.scancode == SDL_SCANCODE_SPACE) client_.tap_jump(static_cast<double>(key.timestamp) / SDL_NS_PER_SECOND);
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_9) {
        client_.select_slot(key.scancode - SDL_SCANCODE_1);
    }
    if (key.scancode == SDL_SCANCODE_TAB || key.scancode == SDL_SCANCODE_ESCAPE) capture(!captured_);
    if (is_inventory_key(key)) hud_.screens().open();
    if (key.key == SDLK_RETURN) hud_.screens().open_chat("");
    if (key.key == SDLK_SLASH || key.scancode == SDL_SCANCODE_SLASH) hud_.screens().open_chat("/");
    using enum protocol::Act::Deed;
    if (key.scancode == SDL_SCANCODE_Q) client_.send(protocol::Act{held_[sprint] ? throw_all : throw_one});
    if (key.scancode == SDL_SCANCODE_F3) client_.send(protocol::Act{switch_mode});
    if (key.scancode == SDL_SCANCODE_F2) frame_rate_ = !frame_rate_;
}

void Input::on_button(const SDL_Event& event) {
    const SDL_MouseButtonEvent& button = event.button;
    if (!captured_) {
        if (button.down) capture(true);
        return;
    }
    if (button.button == SDL_BUTTON_LEFT) set(attack, button.down);
    if (button.button == SDL_BUTTON_RIGHT) set(use, button.down);
    if (button.button == SDL_BUTTON_MIDDLE && button.down) client_.pick_target();
}

bool Input::offer_to_screen(const SDL_Event& event) {
    GuiEvent offered{.shift = held_[sneak]};
    switch (event.type) {
    case SDL_EVENT_MOUSE_MOTION: pointer_ = window_.to_pixels({event.motion.x, event.motion.y}); return true;
    case SDL_EVENT_TEXT_INPUT: offered = {.kind = GuiEvent::Kind::text, .text = event.text.text}; break;
    case SDL_EVENT_MOUSE_WHEEL: offered = {.kind = GuiEvent::Kind::wheel, .steps = -event.wheel.integer_y}; break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
        pointer_ = window_.to_pixels({event.button.x, event.button.y});
        offered.kind = GuiEvent::Kind::click;
        offered.right = event.button.button == SDL_BUTTON_RIGHT;
        break;
    case SDL_EVENT_KEY_UP:
    case SDL_EVENT_KEY_DOWN:
        // Shift is followed event by event, since by now it may have been let go.
        held_[sneak] = (event.key.mod & SDL_KMOD_SHIFT) != 0;
        if (event.key.down) offered.kind = meaning_of(event.key);
        break;
    default: return false;
    }
    offered.pointer = pointer_;
    if (offered.kind != GuiEvent::Kind::none) hud_.offer(offered, window_.size());
    return true;
}

void Input::follow_screens() {
    if (hud_.screens().is_open() == screen_open_) return;
    screen_open_ = !screen_open_;
    held_.reset();
    capture(!screen_open_);
    window_.take_text(screen_open_);
}

void Input::set(Action action, bool down) {
    held_[action] = down;
    if (down) pressed_[action] = true;
}

void Input::capture(bool captured) {
    captured_ = captured;
    window_.capture_mouse(captured);
    held_[attack] = held_[use] = false;
}

Controls Input::take_controls() {
    if (screen_open_) return {};
    const std::bitset<action_count> active = held_ | std::exchange(pressed_, {});
    const auto axis = [&](Action more, Action less) { return (active[more] ? 1.0 : 0.0) - (active[less] ? 1.0 : 0.0); };
    return {{axis(forward, back), axis(right, left), active[jump], active[sneak], active[sprint]},
            active[attack],
            active[use]};
}

}  // namespace unmoor
