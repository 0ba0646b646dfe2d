#pragma once

#include "model/form.hpp"
#include "model/hud_element.hpp"
#include "model/open_slots.hpp"

// Forms and the HUD. A client answers a form with `FormAnswer`, `SlotClick` and `SlotGesture`.
namespace unmoor::protocol {

/// Brings the client's form up to date. It follows the `MenuView` that it belongs to.
struct FormChanged {
    struct Change {
        u16 index = 0;
        Widget widget;

        UNMOOR_FIELDS(index, widget)
    };

    /// The number of the latest answer that the server has taken or refused.
    u32 answered = 0;
    std::string title;
    bool is_overlay = false;
    u16 widget_count = 0;
    /// The widgets that differ from those which the client has.
    std::vector<Change> changes;

    UNMOOR_FIELDS(answered, title, is_overlay, widget_count, changes)
};

struct HudChanged {
    std::vector<std::string> removed;
    /// Those that are new or have changed.
    std::vector<HudElement> elements;

    UNMOOR_FIELDS(removed, elements)
};

}  // namespace unmoor::protocol
