#include "server/screen_replication.hpp"

#include "systems/menus/hud_board.hpp"
#include "systems/menus/menus.hpp"

namespace unmoor {

void ScreenReplication::update(const World& world, const Actor& player, ByteWriter& packet) {
    if (const MenuView menu = view_of_menu(world, player); menu != menu_) {
        menu_ = menu;
        protocol::write(packet, menu);
    }
    send_form(form_of(world, player), packet);
    send_hud(world, player, packet);
}

void ScreenReplication::send_form(std::shared_ptr<const Form> form, ByteWriter& packet) {
    const bool is_same = form == form_ || *form == *form_;
    if (!is_same || answered_ != answered_sent_) {
        protocol::FormChanged message{answered_, form->title, form->is_overlay, static_cast<u16>(form->widgets.size())};
        for (u16 index = 0; !is_same && index < message.widget_count; ++index) {
            if (index < form_->widgets.size() && form_->widgets[index] == form->widgets[index]) continue;
            message.changes.push_back({index, form->widgets[index]});
        }
        protocol::write(packet, message);
    }
    form_ = std::move(form);
    answered_sent_ = answered_;
}

void ScreenReplication::send_hud(const World& world, const Actor& player, ByteWriter& packet) {
    const HudBoard& common = world.get<HudBoard>();
    const HudBoard& own = player.get<HudBoard>();
    const std::pair revisions(common.revision, own.revision);
    if (std::exchange(hud_revisions_, revisions) == revisions) return;
    protocol::HudChanged message;
    std::map<std::string_view, const HudElement*> wanted;
    for (const HudBoard* board : {&common, &own}) {
        for (const auto& [id, element] : board->elements) {
            // Nobody needs to be shown the way to themselves.
            if (element.target.actor != player.record.id) wanted[id] = &element;
        }
    }
    std::erase_if(hud_, [&](const auto& sent) {
        if (!wanted.contains(sent.first)) message.removed.push_back(sent.first);
        return !wanted.contains(sent.first);
    });
    for (const auto& [id, element] : wanted) {
        if (HudElement& sent = hud_[element->id]; sent != *element) message.elements.push_back(sent = *element);
    }
    if (!message.removed.empty() || !message.elements.empty()) protocol::write(packet, message);
}

}  // namespace unmoor
