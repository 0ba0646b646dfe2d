#include "ui/slot_input.hpp"

namespace unmoor {

void SlotInput::begin(Client& client, const GuiEvent& event, std::optional<u8> hotbar_key) {
    hotbar_key_ = hotbar_key;
    if (event.kind == GuiEvent::Kind::release && drag_ && !awaiting_) {
        if (const SlotRef first = drag_->slots.front(); drag_->slots.size() == 1) {
            client.send(SlotClick{first.area, first.index, drag_->kind == SlotGesture::Kind::spread_singly});
            drag_.reset();
        } else {
            client.send(*drag_);
            awaiting_ = client.inventory();
        }
    } else if (event.kind == GuiEvent::Kind::click || (awaiting_ && awaiting_ != client.inventory())) {
        drag_.reset();
        awaiting_.reset();
    }
    shown_ = {client.inventory(), client.menu().slots};
    if (!drag_ || drag_->slots.size() == 1) return;
    const MenuLayout layout = layout_of(client.form().form());
    OpenSlots{client.replica()->content(), layout, shown_.inventory, shown_.block}.apply(*drag_);
}

void SlotInput::press(Client& client, const GuiEvent& event, SlotRef slot, bool has_items) {
    const bool is_plain = event.kind == GuiEvent::Kind::click && !event.shift && slot.area != SlotArea::result;
    // The server may not have answered the first of two clicks yet, so this does not ask what the pointer carries.
    if (std::exchange(taken_from_, std::nullopt) == slot && is_plain && !event.right && event.clicks > 1) {
        return client.send(SlotGesture{SlotGesture::Kind::gather, {}});
    }
    if (is_plain && client.inventory().cursor) {
        drag_ = {event.right ? SlotGesture::Kind::spread_singly : SlotGesture::Kind::spread_evenly, {slot}};
        return;
    }
    if (is_plain && !event.right && has_items) taken_from_ = slot;
    client.send(SlotClick{slot.area, slot.index, event.right, event.shift});
}

void SlotInput::hover(Client& client, const GuiEvent& event, SlotRef slot) {
    if (const std::optional<u8> key = std::exchange(hotbar_key_, std::nullopt)) {
        client.send(SlotGesture{SlotGesture::Kind::swap, {slot, {SlotArea::carried, *key}}});
    }
    const bool drags = event.kind == GuiEvent::Kind::drag || event.kind == GuiEvent::Kind::right_drag;
    if (drags && drag_ && !awaiting_ && drag_->slots.size() < SlotGesture::max_slots &&
        std::ranges::count(drag_->slots, slot) == 0) {
        drag_->slots.push_back(slot);
    }
}

}  // namespace unmoor
