#include "ui/invite_screen.hpp"

namespace unmoor {

bool show_invitation(Gui& gui, Invitation& invitation) {
    const Rect panel{{-300.0F, -230.0F}, {600.0F, 420.0F}};
    gui.panel(panel);
    gui.label("Invite", panel.corner + glm::vec2(24.0F, 40.0F), 0.0F, style::gold, 22.0F);
    glm::vec2 pen = panel.corner + glm::vec2(24.0F, 92.0F);
    const auto row = [&](const char* title, const std::string& value) {
        gui.label(title, pen, 0.0F, style::faint);
        gui.label(value, pen + glm::vec2(130.0F, 0.0F), 0.0F, style::white, 22.0F);
        pen.y += 38.0F;
    };
    if (invitation.is_open()) {
        for (size_t index = 0; index < std::min<size_t>(invitation.addresses.size(), 3); ++index) {
            row(index == 0 ? "Address" : "or", invitation.addresses[index]);
        }
        row("Port", text("{}", invitation.port));
        row("Password", invitation.password);
        gui.label("The world is open until you leave it, and does not pause.", {pen.x, 74.0F}, 0.0F, style::faint,
                  14.0F);
        gui.label("For guests from beyond your network, forward that TCP port to this machine.", {pen.x, 96.0F}, 0.0F,
                  style::faint, 14.0F);
    } else {
        gui.label(invitation.fault.empty() ? "Opening…" : invitation.fault, pen, 0.0F, style::white, 14.0F);
    }
    gui.label("New guests start", {pen.x, 153.0F});
    if (gui.button(invitation.start_beside_host ? "Beside you" : "At the spawn",
                   {{-110.0F, 130.0F}, {200.0F, 36.0F}})) {
        invitation.start_beside_host = !invitation.start_beside_host;
    }
    return !gui.button("Done", {{110.0F, 204.0F}, {190.0F, 42.0F}}) && !gui.is(GuiEvent::Kind::escape);
}

}  // namespace unmoor
