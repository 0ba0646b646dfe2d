#include "ui/bindings.hpp"

#include "base/translation.hpp"
#include "ui/pad_buttons.hpp"

namespace unmoor {

char Bindings::sign_of(Action action) const {
    const ActionType& type = action_types[raw(action)];
    return (*this)[action] == type.usual_key ? type.sign : '\0';
}

std::optional<Action> Bindings::action_at(std::string_view place) const {
    const std::optional<Action> action = action_of(place);
    return action && sign_of(*action) == 0 ? action : std::nullopt;
}

std::optional<Action> Bindings::action_in_game(const KeyPress& press) const {
    const std::optional<Action> placed = action_at(press.place);
    const bool is_command = press.sign != 0 && press.sign == sign_of(Action::command);
    // A German slash is Shift with the key of the seventh slot.
    return is_command && (press.is_shifted || !placed) ? Action::command : placed;
}

std::optional<Action> Bindings::action_on_map(const KeyPress& press) const {
    using enum Action;
    const std::optional<Action> placed = action_at(press.place);
    for (const Action action : {forward, back, left, right, zoom_in, zoom_out, jump, map}) {
        if (placed == action) return action;
    }
    for (const Action action : {zoom_in, zoom_out}) {
        if (press.sign != 0 && press.sign == sign_of(action)) return action;
    }
    return std::nullopt;
}

void Bindings::bind_pressed(Action action, const KeyPress& press) {
    const ActionType& type = action_types[raw(action)];
    bind(action, press.sign != 0 && press.sign == type.sign ? std::string(type.usual_key) : press.place);
}

std::string KeyLabels::operator[](Action action) const {
    if (of_pad && !pad_label_of(action).empty()) return std::string(pad_label_of(action));
    if (const char sign = bindings.sign_of(action); sign != 0) return {sign};
    return tr(layout ? layout(bindings[action]) : bindings[action]);
}

}  // namespace unmoor
