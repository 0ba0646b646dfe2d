#include "client/screen_copy.hpp"

namespace unmoor {

double FormCopy::value_of(const Widget& widget) const {
    const auto own = unheard_.find(widget.id);
    return own == unheard_.end() ? widget.value : own->second.value;
}

const std::string& FormCopy::words_of(const Widget& widget) const {
    const auto own = unheard_.find(widget.id);
    return own == unheard_.end() ? widget.words : own->second.words;
}

void FormCopy::set_value(const Widget& widget, double value) {
    const bool is_entry = widget.type == WidgetType::list && value >= 1.0 && value <= std::ssize(widget.entries);
    add({.id = widget.id,
         .value = value,
         .words = is_entry ? widget.entries[static_cast<size_t>(value) - 1].text : std::string()});
}

void FormCopy::set_words(const Widget& field, std::string words) {
    add({.id = field.id, .words = std::move(words)});
}

void FormCopy::press(const Widget& widget) {
    add({.id = widget.id, .is_press = true, .words = words_of(widget)});
}

void FormCopy::add(FormAnswer answer) {
    answer.serial = serial_;
    answer.number = ++answers_;
    if (!answer.is_press && !unsent_.empty() && !unsent_.back().is_press && unsent_.back().id == answer.id) {
        unsent_.pop_back();
    }
    unheard_[answer.id] = answer;
    unsent_.push_back(std::move(answer));
}

void FormCopy::send_answers(ByteWriter& packet) {
    for (const FormAnswer& answer : unsent_) protocol::write(packet, answer);
    unsent_.clear();
}

void FormCopy::follow(const MenuView& menu) {
    if (std::exchange(serial_, menu.serial) != menu.serial) unheard_.clear();
}

Result<> FormCopy::apply(const protocol::FormChanged& message) {
    if (message.widget_count > form_limits.widgets) return fail("the server sent a form with too many widgets");
    Form form{message.title, message.is_overlay, form_.widgets};
    form.widgets.resize(message.widget_count);
    for (const auto& [index, widget] : message.changes) {
        if (index >= form.widgets.size()) return fail("the server changed a widget that its form lacks");
        form.widgets[index] = widget;
    }
    if (const Result<> checked = check_form(form); !checked) {
        return fail("the server sent a malformed form: {}", checked.error().message);
    }
    form_ = std::move(form);
    std::erase_if(unheard_, [&](const auto& each) { return each.second.number <= message.answered; });
    return {};
}

Result<> HudCopy::apply(const protocol::HudChanged& message) {
    for (const std::string& id : message.removed) elements_.erase(id);
    for (const HudElement& element : message.elements) {
        if (const Result<> checked = check_hud_element(element); !checked) {
            return fail("the server sent a malformed HUD element: {}", checked.error().message);
        }
        elements_[element.id] = element;
        if (elements_.size() > 2 * hud_limits.elements) return fail("the server sent too many HUD elements");
    }
    return {};
}

std::optional<WorldPos> place_of_marker(const Replica& replica, const MarkerTarget& target, double alpha) {
    const auto feet_of = [&](const EntityCopy& body) {
        const Footing footing = blend(body.earlier, body.now, alpha).footing;
        return replica.pose_at(footing.frame, alpha).to_world(footing.feet);
    };
    if (target.actor == ActorId::none) {
        return replica.find_volume(target.volume) ? replica.pose_at(target.volume, alpha).to_world(target.point)
                                                  : target.place;
    }
    // For an actor, `point` is the marker's place over the feet.
    if (!target.is_player) {
        const auto entity = replica.entities().find(target.actor);
        return entity == replica.entities().end() ? target.place : feet_of(entity->second) + target.point.xyz;
    }
    if (target.visit == 0) return std::nullopt;
    const auto player = replica.remote_players().find(static_cast<ActorId>(target.visit));
    return player == replica.remote_players().end() ? target.place : feet_of(player->second.body) + target.point.xyz;
}

}  // namespace unmoor
