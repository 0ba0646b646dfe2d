#include "ui/welcome_screen.hpp"

#include "base/translation.hpp"
#include "ui/backdrop.hpp"
#include "ui/logo.hpp"

namespace unmoor {

void WelcomeScreen::show(Gui& gui, Settings& settings, KeyLayout layout, double seconds) {
    if (gui.is(GuiEvent::Kind::click)) {
        faults.clear();
        news.clear();
    }
    show_backdrop(gui, seconds);
    if (is_in_settings_) {
        is_in_settings_ = settings_.show(gui, settings, layout);
    } else {
        show_form(gui, seconds);
    }
    show_faults(gui, faults);
}

void WelcomeScreen::show_form(Gui& gui, double seconds) {
    layout::Element rows = layout::table(2).spaced(12.0F);
    for (const auto& [title, words, hint] : {std::tuple(tr("Your name"), &name, tr("What the others see")),
                                             std::tuple(tr("Password"), &password, tr("If the server has one"))}) {
        rows.add(layout::label(title));
        rows.add(layout::field(*words, hint, 255).named(title).growing()).is_first_focus = words == &name;
    }
    const auto asking = [this](std::string title, Request request) {
        return layout::Element(layout::dialog_button(std::move(title), [this, request] { request_ = request; }));
    };
    layout::Element form = layout::column(
        std::move(rows),
        layout::row(layout::dialog_button(tr("Settings"), [this] { is_in_settings_ = true; }), layout::spring(),
                    asking(tr("Join"), Request::join)),
        news.empty()
            ? layout::note(tr("Your name belongs to a key in this browser. Save it to play elsewhere as yourself."))
            : layout::label(news, style::gold, layout::small_letters),
        layout::row(asking(tr("Save my key"), Request::save_key), layout::spring(),
                    asking(tr("Use a saved key"), Request::load_key)));
    const bool is_used = layout_.show(
        gui,
        layout::column(logo(seconds), layout::panel(std::move(form).spaced(14.0F)).sized(620.0F).rigid()).centred());
    if (!is_used && gui.is(GuiEvent::Kind::enter)) request_ = Request::join;
}

}  // namespace unmoor
