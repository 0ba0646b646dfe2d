#include "ui/invite_screen.hpp"

#include "base/translation.hpp"

namespace unmoor {

bool show_invitation(Gui& gui, Layout& state, Invitation& invitation) {
    layout::Element body = layout::column();
    if (invitation.is_open()) {
        layout::Element facts = layout::table(2);
        const auto add = [&](std::string title, std::string value) {
            facts.add(layout::label(std::move(title), style::faint).sized(120.0F));
            facts.add(layout::label(std::move(value), style::white, 22.0F));
        };
        for (size_t index = 0; index < invitation.addresses.size(); ++index) {
            add(index == 0 ? tr("Address") : tr("or"), invitation.addresses[index]);
        }
        add(tr("Port"), text("{}", invitation.port));
        add(tr("Password"), invitation.password);
        body.add(std::move(facts));
        for (const std::string& link : invitation.links) {
            const auto copy = [&gui, &invitation, link] {
                if (gui.event().to_clipboard) gui.event().to_clipboard(invitation.copied = link);
            };
            body.add(layout::row(layout::label(link).growing(),
                                 layout::button(invitation.copied == link ? tr("Copied") : tr("Copy the link"), copy)
                                     .named("Copy the link")
                                     .sized(150.0F, layout::control_height)));
        }
        if (invitation.lacks_web_client) {
            body.add(layout::note(tr("To let friends join from a browser, build its client once with ./run --web.")));
        } else if (!invitation.links.empty()) {
            body.add(layout::note(
                tr("A friend opens the link in a browser. It warns of the certificate, which your game has made.")));
        }
        body.add(layout::note(tr("The world is open until you leave it, and does not pause.")));
        body.add(layout::note(tr("For guests from beyond your network, forward that TCP port to this machine.")));
    } else {
        body.add(layout::label(invitation.fault.empty() ? tr("Opening…") : tr(invitation.fault)));
    }
    body.add(layout::row(layout::label(tr("New guests start")),
                         layout::button(invitation.start_beside_host ? tr("Beside you") : tr("At the spawn"), [&] {
                             invitation.start_beside_host = !invitation.start_beside_host;
                         }).named("start")));
    bool is_done = gui.is(GuiEvent::Kind::escape);
    state.show(
        gui, layout::dialog(tr("Invite"), std::move(body),
                            layout::row(layout::spring(), layout::dialog_button(tr("Done"), [&] { is_done = true; }))));
    return !is_done;
}

}  // namespace unmoor
