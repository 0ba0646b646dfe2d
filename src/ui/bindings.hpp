#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "base/system.hpp"

namespace unmoor {

/// What a key or a mouse button can be bound to.
enum class Action : u8 {
    forward,
    back,
    left,
    right,
    jump,
    sneak,
    sprint,
    attack,
    use,
    pick,
    drop,
    inventory,
    inventory_too,
    chat,
    command,
    pause,
    free_mouse,
    wireframe,
    textures,
    vsync,
    frame_rate,
    mode,
    day_cycle,
    map,
    zoom_in,
    zoom_out,
    hide,
    debug,
    perspective,
    noclip,
    builds,
    turn_build,
    mirror_build,
    undo,
    hold_helm,
    pilots_help,
    screenshot,
    free_camera,
    handbook,
    /// The actions for the other eight slots follow this one.
    first_slot
};

struct ActionType {
    /// The action's name in the settings file, after "key_".
    std::string_view name;
    std::string_view title;
    /// A key is named by its place on a US keyboard, as SDL does.
    std::string_view usual_key;
    /// The sign that stands in for the usual key, or 0. See `Bindings`.
    char sign = 0;
};

/// By `Action`.
constexpr auto action_types = std::to_array<ActionType>({
    {"forward", "Forward", "W"},
    {"back", "Back", "S"},
    {"left", "Left", "A"},
    {"right", "Right", "D"},
    {"jump", "Jump, rise", "Space"},
    {"sneak", "Sneak, sink", "Left Shift"},
    // A browser keeps Ctrl + W for closing its tab.
    {"sprint", "Sprint", in_browser ? "C" : "Left Ctrl"},
    {"attack", "Break, strike", "Left click"},
    {"use", "Place, use", "Right click"},
    {"pick", "Pick a block", "Middle click"},
    {"drop", "Drop", "Q"},
    {"inventory", "Inventory", "E"},
    {"inventory_too", "Inventory too", "I"},
    {"chat", "Chat", "Return"},
    {"command", "Command", "/", '/'},
    {"pause", "Pause", "Escape"},
    {"free_mouse", "Free the mouse", "Tab"},
    {"wireframe", "Wireframe", "F"},
    {"textures", "Textures", "T"},
    {"vsync", "Vsync", "V"},
    {"frame_rate", "Frame rate", "F2"},
    {"mode", "Game mode", "F3"},
    {"day_cycle", "Stop the sun", "N"},
    {"map", "Map", "M"},
    {"zoom_in", "Zoom in", "=", '+'},
    {"zoom_out", "Zoom out", "-", '-'},
    {"hide", "Hide the bars", "F1"},
    {"debug", "Debug overlay", "F4"},
    {"perspective", "Third person", "F5"},
    {"noclip", "Noclip", "F6"},
    {"builds", "Builds", "B"},
    {"turn_build", "Turn a build", "R"},
    {"mirror_build", "Mirror a build", "X"},
    {"undo", "Undo", "Z"},
    {"hold_helm", "Hold the helm", "H"},
    {"pilots_help", "Pilot's help", "G"},
    {"screenshot", "Screenshot", "F12"},
    {"free_camera", "Free camera", "F7"},
    {"handbook", "Handbook", "J"},
    {"slot_1", "Slot 1", "1"},
    {"slot_2", "Slot 2", "2"},
    {"slot_3", "Slot 3", "3"},
    {"slot_4", "Slot 4", "4"},
    {"slot_5", "Slot 5", "5"},
    {"slot_6", "Slot 6", "6"},
    {"slot_7", "Slot 7", "7"},
    {"slot_8", "Slot 8", "8"},
    {"slot_9", "Slot 9", "9"},
});

/// From button 1 on.
constexpr std::array<std::string_view, 5> mouse_button_names{"Left click", "Middle click", "Right click", "Mouse 4",
                                                             "Mouse 5"};

/// A key or a mouse button that has gone down.
struct KeyPress {
    /// The key's name, as in `Bindings`. Empty if no key has gone down.
    std::string place;
    /// '/', '+' or '-' if the key stands for that sign in the player's layout, and otherwise 0.
    char sign = 0;
    /// True if the key gives its sign only because Shift or AltGr is held.
    bool is_shifted = false;
};

/// Maps each action to a key of its own, which is named by its physical place. The exceptions are the command line and
/// the map's zoom: while they have their usual keys, they go by the signs /, + and -, wherever the layout has those.
class Bindings {
public:
    Bindings() {
        std::ranges::transform(action_types, keys_.begin(),
                               [](const ActionType& type) { return std::string(type.usual_key); });
    }

    const std::string& operator[](Action action) const { return keys_[raw(action)]; }
    std::optional<Action> action_of(std::string_view key) const {
        const auto found = std::ranges::find(keys_, key);
        return found == keys_.end() ? std::nullopt : std::optional(static_cast<Action>(found - keys_.begin()));
    }
    /// What a key does in the game, and on the map.
    std::optional<Action> action_in_game(const KeyPress& press) const;
    std::optional<Action> action_on_map(const KeyPress& press) const;
    /// The sign that the action goes by, or 0 if it goes by the place of its key.
    char sign_of(Action action) const;
    /// Binds the key that a player has pressed for an action.
    void bind_pressed(Action action, const KeyPress& press);
    /// Binds a key. If another action had that key, the two actions swap keys.
    void bind(Action action, const std::string& key) {
        if (const std::optional<Action> other = action_of(key)) keys_[raw(*other)] = keys_[raw(action)];
        keys_[raw(action)] = key;
    }
    bool operator==(const Bindings&) const = default;

private:
    std::optional<Action> action_at(std::string_view place) const;

    std::array<std::string, action_types.size()> keys_;
};

/// Gives what is printed on the key at a place. Null stands for the US layout.
using KeyLayout = std::string (*)(const std::string& place);

/// The keys of actions as the player reads them on the keyboard.
struct KeyLabels {
    const Bindings& bindings;
    KeyLayout layout = nullptr;
    /// Whether to name a gamepad's buttons instead, where it has one for the action.
    bool of_pad = false;

    std::string operator[](Action action) const;
};

}  // namespace unmoor
