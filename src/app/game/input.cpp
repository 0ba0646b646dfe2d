#include "app/game/input.hpp"

#include <SDL3/SDL.h>

namespace unmoor {
namespace {

constexpr double radians_per_count = 0.0025;

}  // namespace

void Input::poll() {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (catalogue_ && offer_to_catalogue(event)) continue;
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
    if ((key.scancode == SDL_SCANCODE_E || key.scancode == SDL_SCANCODE_I) && client_.mode() == GameMode::creative) {
        show_catalogue(true);
    }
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

bool Input::offer_to_catalogue(const SDL_Event& event) {
    std::optional<ItemId> chosen;
    switch (event.type) {
    case SDL_EVENT_TEXT_INPUT: catalogue_->type(event.text.text); break;
    case SDL_EVENT_MOUSE_WHEEL: catalogue_->scroll(-event.wheel.integer_y); break;
    case SDL_EVENT_MOUSE_MOTION: catalogue_->point_at(window_.to_pixels({event.motion.x, event.motion.y})); break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN: chosen = catalogue_->hovered(); break;
    case SDL_EVENT_KEY_DOWN:
        if (event.key.key == SDLK_BACKSPACE) catalogue_->erase_last();
        if (event.key.key == SDLK_RETURN) chosen = catalogue_->best_match();
        if (event.key.key == SDLK_ESCAPE) show_catalogue(false);
        break;
    default: return false;
    }
    if (chosen) {
        client_.pick_item(*chosen);
        show_catalogue(false);
    }
    return true;
}

void Input::show_catalogue(bool shown) {
    catalogue_ = shown ? std::make_unique<Catalogue>(client_.replica()->content()) : nullptr;
    held_.reset();
    capture(!shown);
    window_.take_text(shown);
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
    const std::bitset<action_count> active = held_ | std::exchange(pressed_, {});
    const auto axis = [&](Action more, Action less) { return (active[more] ? 1.0 : 0.0) - (active[less] ? 1.0 : 0.0); };
    return {{axis(forward, back), axis(right, left), active[jump], active[sneak], active[sprint]},
            active[attack],
            active[use]};
}

}  // namespace unmoor
