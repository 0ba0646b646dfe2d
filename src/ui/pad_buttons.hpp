#pragma once

#include "ui/bindings.hpp"

namespace unmoor {

/// A gamepad's buttons by their places. A trigger counts as one.
enum class PadButton : u8 {
    south,
    east,
    west,
    north,
    back,
    start,
    left_stick,
    right_stick,
    left_shoulder,
    right_shoulder,
    up,
    down,
    left,
    right,
    left_trigger,
    right_trigger
};

/// By `PadButton`, as on an Xbox pad.
constexpr auto pad_button_labels = std::to_array<std::string_view>(
    {"A", "B", "X", "Y", "◀", "≡", "L3", "R3", "LB", "RB", "✚↑", "✚↓", "✚←", "✚→", "LT", "RT"});

struct PadBinding {
    PadButton button;
    Action action;
};

/// What the buttons do in play. Of two with one button, the second is for while a build is being placed.
constexpr auto pad_bindings = std::to_array<PadBinding>({
    {PadButton::south, Action::jump},
    {PadButton::east, Action::sneak},
    {PadButton::west, Action::sprint},
    {PadButton::north, Action::inventory},
    {PadButton::back, Action::map},
    {PadButton::start, Action::pause},
    {PadButton::right_stick, Action::pick},
    {PadButton::up, Action::perspective},
    {PadButton::down, Action::drop},
    {PadButton::left, Action::hold_helm},
    {PadButton::left, Action::mirror_build},
    {PadButton::right, Action::pilots_help},
    {PadButton::right, Action::turn_build},
    {PadButton::left_trigger, Action::use},
    {PadButton::right_trigger, Action::attack},
});

std::optional<Action> action_of(PadButton button, bool places_build);
/// Empty for an action that a gamepad does not have.
std::string_view pad_label_of(Action action);

class Gui;

/// Draws what a gamepad's buttons do on a screen, and its pointer if the stick is moving that.
void show_pad_help(Gui& gui, bool points);

}  // namespace unmoor
