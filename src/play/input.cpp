#include "play/input.hpp"

namespace unmoor {
namespace {

/// Radians for each count of the mouse and each step of the sensitivity setting.
constexpr double radians_per_count = 0.00005;

double axis_of(const std::bitset<action_types.size()>& active, Action more, Action less) {
    return (active[raw(more)] ? 1.0 : 0.0) - (active[raw(less)] ? 1.0 : 0.0);
}

/// The others act on the world, which the player does not do while they look from elsewhere.
bool works_in_free_camera(Action action) {
    using enum Action;
    constexpr std::array allowed{chat,       command,   pause, free_mouse, wireframe, textures,   vsync,
                                 frame_rate, day_cycle, map,   hide,       debug,     screenshot, free_camera};
    return std::ranges::count(allowed, action) > 0;
}

}  // namespace

void Input::poll(double seconds) {
    // A driver has a view of their own, which begins as the chase camera.
    if (std::exchange(was_driving_, client_.is_driving()) != client_.is_driving()) {
        std::swap(switches_.perspective, other_view_);
    }
    if (!client_.rights().cheats) {
        switches_.wireframe = false;
        switches_.textures = true;
    }
    follow_screens();
    while (const std::optional<WindowEvent> event = window_.next_event()) {
        on_event(*event);
        follow_screens();
    }
    follow_pads(seconds);
    if (hud_.screens().map()) steer_map(seconds);
    if (!client_.vitals().death.empty()) free_camera_.reset();
    if (free_camera_) free_camera_->fly(screen_open_ ? WalkInput() : walk_input(held_), seconds);
}

void Input::on_event(const WindowEvent& event) {
    using Kind = WindowEvent::Kind;
    if (const std::optional<GuiEvent> offered = events_.translate(event); offered && screen_open_) {
        const bool is_typed = hud_.text_area() && !event.text.empty();
        wants_screenshot_ |= event.kind == Kind::key_down && !is_typed && !hud_.screens().is_in_settings() &&
                             offered->key.place == settings_.keys[Action::screenshot];
        if (hud_.screens().map()) track(event);
        if (offered->kind != GuiEvent::Kind::none || !offered->key.place.empty()) hud_.offer(*offered, window_.size());
        return;
    }
    switch (event.kind) {
    case Kind::quit: quit_ = true; break;
    case Kind::dropped_file:
        if (!take_dropped_file || !take_dropped_file(event.text)) hud_.screens().take_file(event.text);
        break;
    case Kind::focus_lost: capture(false); break;
    case Kind::mouse_freed:
        if (captured_) on_press(Action::pause, event.seconds);
        capture(false);
        break;
    case Kind::button_down: captured_ ? on_key(event) : capture(true); break;
    case Kind::key_down:
    case Kind::key_up:
    case Kind::button_up: on_key(event); break;
    case Kind::wheel: step_hotbar(event.count); break;
    case Kind::motion:
        if (captured_) {
            turn_view(glm::dvec2(event.motion.x, -event.motion.y) * (radians_per_count * settings_.mouse_sensitivity));
        }
        break;
    default: break;
    }
}

void Input::turn_view(glm::dvec2 by) {
    const double up = settings_.invert_look ? -by.y : by.y;
    if (free_camera_) return free_camera_->turn(-by.x, up);
    const Look look = client_.walker().look;
    const double zoom = lens_zoom(client_.hud());
    client_.set_look({look.yaw - by.x / zoom, look.pitch + up / zoom});
}

void Input::step_hotbar(int steps) {
    if (steps == 0 || free_camera_) return;
    client_.placer().is_aiming() ? client_.placer().raise(-steps)
                                 : client_.select_slot(client_.inventory().selected + steps);
}

Input::Lasting Input::lasting() const {
    return {switches_, other_view_, was_driving_, held_, held_keys_, captured_ || screen_open_};
}

void Input::carry_on(const Lasting& earlier) {
    switches_ = earlier.switches;
    other_view_ = earlier.other_view;
    was_driving_ = earlier.was_driving;
    held_ = earlier.held;
    held_keys_ = earlier.held_keys;
    capture(earlier.captured);
}

void Input::steer_map(double seconds) {
    const Actions active = held_ | std::exchange(pressed_, {});
    const WalkInput way = walk_input(active);
    const Gamepads& pads = window_.gamepads();
    const double out = axis_of(active, Action::zoom_out, Action::zoom_in) +
                       (pads.is_held(PadButton::left_trigger) ? 1.0 : 0.0) -
                       (pads.is_held(PadButton::right_trigger) ? 1.0 : 0.0);
    hud_.screens().map()->steer({way.right, -way.forward}, std::clamp(out, -1.0, 1.0), seconds);
}

std::optional<Action> Input::track(const WindowEvent& event) {
    const KeyPress& press = event.key;
    if (event.kind == WindowEvent::Kind::key_up || event.kind == WindowEvent::Kind::button_up) {
        if (const auto lifted = held_keys_.extract(press.place)) held_[raw(lifted.mapped())] = false;
        return std::nullopt;
    }
    const std::optional<Action> action =
        hud_.screens().map() ? settings_.keys.action_on_map(press) : settings_.keys.action_in_game(press);
    if (!action) return std::nullopt;
    held_keys_[press.place] = *action;
    held_[raw(*action)] = pressed_[raw(*action)] = true;
    return action;
}

void Input::switch_view(Action action, bool& is_on, bool usual) {
    const std::string_view title = action_types[raw(action)].title;
    const std::string key = hud_.screens().keys()[action];
    if (!client_.rights().cheats) {
        return client_.notify(text("{}: that key needs cheats, which are off in this world", title));
    }
    is_on = !is_on;
    client_.notify(text("{} {}{}", title, is_on ? "on" : "off", is_on == usual ? "" : text("; {} undoes that", key)));
}

void Input::on_key(const WindowEvent& event) {
    if (const std::optional<Action> action = track(event)) on_press(*action, event.seconds);
}

void Input::on_press(Action action, double seconds) {
    using Verb = protocol::Act::Verb;
    if (free_camera_ && !works_in_free_camera(action)) return;
    switch (action) {
    case Action::screenshot: wants_screenshot_ = true; break;
    case Action::free_camera: return free_camera_ ? free_camera_.reset() : void(free_camera_.emplace(client_));
    case Action::jump: return client_.tap_jump(seconds);
    case Action::pick: return client_.pick_target();
    case Action::drop:
        return client_.send(protocol::Act{held_[raw(Action::sprint)] ? Verb::throw_all : Verb::throw_one});
    case Action::inventory:
    case Action::inventory_too: return hud_.screens().open();
    case Action::chat: return hud_.screens().open_chat("");
    case Action::command: return hud_.screens().open_chat("/");
    case Action::pause: return client_.placer().is_active() ? client_.placer().put_away() : hud_.screens().pause();
    case Action::builds: return hud_.screens().open_builds();
    case Action::turn_build: return client_.placer().turn();
    case Action::mirror_build: return client_.placer().mirror(client_.walker().look.direction());
    case Action::undo:
        // Undo needs the sprint key too, since one slip of a finger could take a ship from under the player.
        if (held_[raw(Action::sprint)]) client_.send(protocol::Say{"/undo"});
        break;
    case Action::hold_helm:
    case Action::pilots_help:
        if (client_.is_driving()) client_.send(protocol::Say{action == Action::hold_helm ? "/hold" : "/assist"});
        break;
    case Action::free_mouse: return capture(!captured_);
    case Action::mode: return client_.send(protocol::Act{Verb::switch_mode});
    case Action::day_cycle: return client_.send(protocol::Say{"/rule day_cycle toggle"});
    case Action::map: return hud_.screens().open_map();
    case Action::handbook: return client_.send(protocol::Say{"/handbook"});
    case Action::noclip: return client_.toggle_noclip();
    case Action::perspective:
        switches_.perspective = static_cast<Perspective>((raw(switches_.perspective) + 1) % 3);
        break;
    case Action::debug: switches_.debug = !switches_.debug; break;
    case Action::hide: switches_.hidden = !switches_.hidden; break;
    case Action::wireframe: return switch_view(action, switches_.wireframe, false);
    case Action::textures: return switch_view(action, switches_.textures, true);
    case Action::frame_rate: switches_.frame_rate = !switches_.frame_rate; break;
    case Action::vsync:
        settings_.vsync = !settings_.vsync;
        return client_.notify(settings_.vsync ? "Vsync on" : "Vsync off");
    default:
        if (action < Action::first_slot) break;
        const unsigned slot = raw(action) - raw(Action::first_slot);
        if (!client_.seating() || (client_.gauges().wired_keys >> slot & 1U) == 0) {
            client_.select_slot(static_cast<int>(slot));
        }
    }
}

void Input::follow_screens() {
    if (hud_.screens().is_open() == screen_open_) return;
    screen_open_ = !screen_open_;
    held_.reset();
    pressed_.reset();
    held_keys_.clear();
    capture(!screen_open_);
}

void Input::capture(bool captured) {
    captured_ = captured;
    window_.capture_mouse(captured);
    held_[raw(Action::attack)] = held_[raw(Action::use)] = false;
}

WalkInput Input::walk_input(const Actions& active) const {
    const glm::dvec2 stick = window_.gamepads().sticks().left;
    return {std::clamp(axis_of(active, Action::forward, Action::back) + stick.y, -1.0, 1.0),
            std::clamp(axis_of(active, Action::right, Action::left) + stick.x, -1.0, 1.0), active[raw(Action::jump)],
            active[raw(Action::sneak)], active[raw(Action::sprint)] || pad_sprints_};
}

Controls Input::take_controls() {
    if (screen_open_) {
        // A swimmer treads water while they read. A diver does not, and so stays within reach of what they have opened.
        const bool is_near_air = !client_.sample_fluid_at(client_.viewpoint(1.0).eye + Vec3(0, 1, 0)).fluid;
        return {.walk = {.jump = client_.walker().swimming && is_near_air}};
    }
    const Actions active = held_ | std::exchange(pressed_, {});
    if (free_camera_) return {};
    const auto is_on = [&](Action action) { return active[raw(action)]; };
    unsigned number_keys = 0;
    for (size_t key = 0; key < seat_key_count; ++key) {
        number_keys |= (active[raw(Action::first_slot) + key] ? 1U : 0U) << key;
    }
    return {walk_input(active), is_on(Action::attack), is_on(Action::use), static_cast<u16>(number_keys)};
}

}  // namespace unmoor
