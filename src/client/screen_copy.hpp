#pragma once

#include "client/replica.hpp"

namespace unmoor {

/// The client's copy of the open form. What the player enters is shown at once, and stands until the server has heard
/// of it; from then on the server's value does.
class FormCopy {
public:
    /// As the server has it.
    const Form& form() const { return form_; }
    /// The values of one of its widgets, as the player is to see them.
    double value_of(const Widget& widget) const;
    const std::string& words_of(const Widget& widget) const;

    /// Moves a slider, sets a switch to 0 or 1, or chooses a list's entry, from 1.
    void set_value(const Widget& widget, double value);
    void set_words(const Widget& field, std::string words);
    /// Presses a button, or Enter in a field.
    void press(const Widget& widget);
    /// Appends the answers that are still to go. Of several changes to one widget in a row, only the last goes.
    void send_answers(ByteWriter& packet);

    /// Call it with each `MenuView`.
    void follow(const MenuView& menu);
    Result<> apply(const protocol::FormChanged& message);

private:
    void add(FormAnswer answer);

    Form form_;
    u32 serial_ = 0;
    u32 answers_ = 0;
    std::vector<FormAnswer> unsent_;
    /// By id, the latest answer that the server has not yet heard.
    std::map<std::string, FormAnswer, std::less<>> unheard_;
};

/// The client's copy of what mods show over the game.
class HudCopy {
public:
    const HudElements& elements() const { return elements_; }
    Result<> apply(const protocol::HudChanged& message);

private:
    HudElements elements_;
};

/// Where a marker is, a fraction `alpha` of the way through the latest tick. None while its player is away.
std::optional<WorldPos> place_of_marker(const Replica& replica, const MarkerTarget& target, double alpha);

}  // namespace unmoor
