#pragma once

#include "client/client.hpp"
#include "ui/gui.hpp"

namespace unmoor {

/// Turns clicks, drags and number keys on a form's slots into messages. The server moves the items.
class SlotInput {
public:
    /// The items as they are to be shown: during a drag, as they will be when it ends.
    struct Shown {
        Inventory inventory;
        std::vector<ItemStack> block;
    };

    /// Call it with each event, before the others. `hotbar_key` is the slot whose key has gone down, if any.
    void begin(Client& client, const GuiEvent& event, std::optional<u8> hotbar_key);
    /// The slot has been clicked, or pressed with a key.
    void press(Client& client, const GuiEvent& event, SlotRef slot, bool has_items);
    /// The pointer is over the slot.
    void hover(Client& client, const GuiEvent& event, SlotRef slot);

    const Shown& shown() const { return shown_; }

private:
    /// Has the slots that the pointer has crossed since its button went down.
    std::optional<SlotGesture> drag_;
    /// After a drag has ended, the inventory until the server has answered.
    std::optional<Inventory> awaiting_;
    /// The slot that the latest click took a stack from.
    std::optional<SlotRef> taken_from_;
    std::optional<u8> hotbar_key_;
    Shown shown_;
};

}  // namespace unmoor
