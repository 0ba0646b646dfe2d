#include "ui/title.hpp"

#include "base/text.hpp"
#include "base/translation.hpp"
#include "ui/backdrop.hpp"
#include "ui/logo.hpp"

namespace unmoor {
namespace {

std::string describe_age(std::chrono::seconds age) {
    const auto minutes = age.count() / 60;
    const auto hours = minutes / 60;
    const auto days = hours / 24;
    if (days > 0) return tr_plural("{} day ago", "{} days ago", days);
    if (hours > 0) return tr_plural("{} hour ago", "{} hours ago", hours);
    if (minutes > 0) return tr_plural("{} minute ago", "{} minutes ago", minutes);
    return tr("just now");
}

/// A row of buttons, of which the one for the present value is marked.
template <class T, class Choose>
layout::Element choice_row(const std::vector<std::pair<T, std::string>>& choices, const T& present, Choose choose) {
    layout::Element row = layout::row().spaced(6.0F);
    for (const auto& [value, title] : choices) {
        row.add(layout::button(
                    title, [choose, wanted = value] { choose(wanted); }, value == present)
                    .sized(90.0F, 42.0F)
                    .growing());
    }
    return row;
}

}  // namespace

void Title::show(Gui& gui, Settings& settings, KeyLayout layout, double seconds) {
    if (gui.is(GuiEvent::Kind::click)) faults.clear();
    show_backdrop(gui, seconds);
    if (std::exchange(laid_out_, page_) != page_) layout_ = {};
    switch (page_) {
    case Page::home: show_home(gui, settings, seconds); break;
    case Page::join: show_join(gui); break;
    case Page::worlds: show_worlds(gui); break;
    case Page::create: show_create(gui); break;
    case Page::erase: show_erase(gui); break;
    case Page::reset: show_reset(gui); break;
    case Page::mods: show_mods(gui); break;
    case Page::settings:
        if (!settings_.show(gui, settings, layout)) page_ = Page::home;
        break;
    }
    show_faults(gui, faults);
}

void Title::show_home(Gui& gui, const Settings& settings, double seconds) {
    const auto button = [](std::string title, std::function<void()> press) {
        return layout::Element(layout::button(std::move(title), std::move(press)).sized(0.0F, 48.0F));
    };
    layout::Element harbour =
        layout::row(button(tr("Visit the harbour"), [this] { request_ = {TitleRequest::What::showcase}; }).growing());
    if (has_showcase) harbour.add(button(tr("Reset"), [this] { page_ = Page::reset; }));
    const auto join = [&] {
        draft_ = {.what = TitleRequest::What::join, .name = settings.player_name, .address = settings.last_server};
        page_ = Page::join;
    };
    layout::Element buttons =
        layout::column(std::move(harbour), button(tr("Worlds"), [this] { page_ = Page::worlds; }),
                       button(tr("Join a server"), join), button(tr("Settings"), [this] { page_ = Page::settings; }),
                       button(tr("Quit"), [this] { request_ = {TitleRequest::What::quit}; }));
    layout_.show(
        gui, layout::column(logo(seconds), layout::label(tr("Any build can come loose"), style::white, 20.0F).centred(),
                            layout::Element().sized(0.0F, 30.0F), std::move(buttons).sized(300.0F).rigid(),
                            layout::Element().sized(0.0F, 70.0F))
                 .spaced(0.0F)
                 .centred());
}

void Title::show_worlds(Gui& gui) {
    layout::Element rows = layout::table(3).spaced(6.0F);
    for (const ListedWorld& world : worlds) {
        const std::string name = printable(world.folder.filename().string());
        const auto choose_mods = [this, &world] {
            draft_ = {.what = TitleRequest::What::choose_mods, .folder = world.folder, .mods = world.mods};
            page_ = Page::mods;
        };
        const auto erase = [this, &world] {
            draft_ = {TitleRequest::What::erase, world.folder};
            page_ = Page::erase;
        };
        // A long name is cut short, and does not widen the panel.
        layout::Element title = layout::Element().sized(180.0F, 24.0F).growing();
        title.paint = [name](Gui& drawn, const layout::Element& self, bool /*is_focused*/) {
            layout::write_in(drawn, name, self.rect);
        };
        rows.add(layout::button_around(layout::row(std::move(title), layout::note(describe_age(world.age))),
                                       [this, &world] { request_ = {TitleRequest::What::open, world.folder}; })
                     .named("open " + name)
                     .sized(0.0F, 48.0F)
                     .growing());
        rows.add(layout::button(tr("Mods"), choose_mods, !world.mods.empty()).sized(0.0F, 48.0F));
        rows.add(layout::button(tr("Delete"), erase).sized(0.0F, 48.0F));
    }
    layout::Element body = layout::column().sized(0.0F, 6.0F * 54.0F).scrolling();
    body.add(worlds.empty()
                 ? layout::Element(layout::label(tr("You have none yet"), style::faint, 18.0F).centred().growing())
                 : std::move(rows));
    const auto create = [this] {
        draft_ = {TitleRequest::What::create};
        page_ = Page::create;
    };
    layout_.show(gui, layout::dialog(tr("Worlds"), std::move(body),
                                     layout::row(layout::dialog_button(tr("Back"), [this] { page_ = Page::home; }),
                                                 layout::spring(), layout::dialog_button(tr("New world"), create))));
    if (gui.is(GuiEvent::Kind::escape)) page_ = Page::home;
}

void Title::show_create(Gui& gui) {
    layout::Element rows = layout::table(2).spaced(18.0F);
    const auto add = [&](const std::string& title, layout::Element control) {
        rows.add(layout::label(title));
        rows.add(std::move(control).named(title).growing());
    };
    add(tr("Name"), layout::field(draft_.name, tr("New world")).first_focus());
    add(tr("Seed"), layout::field(draft_.seed, tr("A number or any words; blank for a random one")));
    add(tr("Mode"), choice_row<GameMode>({{GameMode::survival, tr("Survival")}, {GameMode::creative, tr("Creative")}},
                                         draft_.mode, [this](GameMode mode) { draft_.mode = mode; }));
    std::vector<std::pair<Difficulty, std::string>> difficulties;
    difficulties.reserve(difficulty_names.size());
    for (size_t at = 0; at < difficulty_names.size(); ++at) {
        difficulties.emplace_back(static_cast<Difficulty>(at), shown_title(static_cast<Difficulty>(at)));
    }
    add(tr("Difficulty"), choice_row<Difficulty>(difficulties, draft_.difficulty,
                                                 [this](Difficulty chosen) { draft_.difficulty = chosen; }));
    add(tr("Land"), choice_row<std::string>({{"islands", tr("Islands")},
                                             {"terrain", tr("Mainland")},
                                             {"flat", tr("Flat")},
                                             {"ocean", tr("Ocean")},
                                             {"void", tr("Void")}},
                                            draft_.generator,
                                            [this](const std::string& generator) { draft_.generator = generator; }));
    add(tr("Cheats"), choice_row<bool>({{false, tr("Off")}, {true, tr("On")}},
                                       draft_.cheats.value_or(draft_.mode == GameMode::creative),
                                       [this](bool cheats) { draft_.cheats = cheats; }));
    const auto create = [this] {
        request_ = draft_;
        page_ = Page::home;
    };
    layout::Element foot =
        layout::row(layout::dialog_button(tr("Back"), [this] { page_ = Page::worlds; }), layout::spring(),
                    layout::dialog_button(draft_.mods.empty() ? tr("Mods") : tr("Mods ({})", draft_.mods.size()),
                                          [this] { page_ = Page::mods; }),
                    layout::spring(), layout::dialog_button(tr("Create"), create));
    if (layout_.show(gui, layout::dialog(tr("New world"), std::move(rows), std::move(foot)))) return;
    if (gui.is(GuiEvent::Kind::escape)) page_ = Page::worlds;
    if (gui.is(GuiEvent::Kind::enter)) create();
}

void Title::show_mods(Gui& gui) {
    if (mods.show(gui, draft_.mods)) return;
    const bool is_new = draft_.what == TitleRequest::What::create;
    if (!is_new) request_ = draft_;
    page_ = is_new ? Page::create : Page::worlds;
}

void Title::show_join(Gui& gui) {
    layout::Element rows = layout::table(2).spaced(18.0F);
    for (const auto& [title, words, hint] :
         {std::tuple(tr("Address"), &draft_.address, tr("example.org, or 192.0.2.7:27460")),
          std::tuple(tr("Your name"), &draft_.name, tr("What the others see")),
          std::tuple(tr("Password"), &draft_.password, tr("If the server has one"))}) {
        rows.add(layout::label(title));
        // A host's name can be this long.
        rows.add(layout::field(*words, hint, 255).named(title).growing()).is_first_focus = words == &draft_.address;
    }
    // It stays on this page, so that what is wrong can be put right.
    const auto join = [this] { request_ = draft_; };
    layout::Element body = layout::column(
        std::move(rows), layout::label(tr("A server keeps your name for you from your first visit."), style::faint));
    layout::Element foot = layout::row(layout::dialog_button(tr("Back"), [this] { page_ = Page::home; }),
                                       layout::spring(), layout::dialog_button(tr("Join"), join));
    if (layout_.show(gui, layout::dialog(tr("Join a server"), std::move(body).spaced(18.0F), std::move(foot)))) return;
    if (gui.is(GuiEvent::Kind::escape)) page_ = Page::home;
    if (gui.is(GuiEvent::Kind::enter)) join();
}

void Title::show_reset(Gui& gui) {
    const auto reset = [this] {
        request_ = {TitleRequest::What::reset_showcase};
        page_ = Page::home;
    };
    layout_.show(gui, layout::dialog(tr("Build the harbour afresh?"),
                                     layout::label(tr("The present one stays among your worlds, as “old harbour”.")),
                                     layout::row(layout::dialog_button(tr("Back"), [this] { page_ = Page::home; }),
                                                 layout::spring(), layout::dialog_button(tr("Reset"), reset))));
    if (gui.is(GuiEvent::Kind::escape)) page_ = Page::home;
}

void Title::show_erase(Gui& gui) {
    const auto erase = [this] {
        request_ = draft_;
        page_ = Page::worlds;
    };
    layout_.show(gui, layout::dialog(tr("Delete “{}”?", printable(draft_.folder.filename().string())),
                                     layout::label(tr("It cannot be brought back.")),
                                     layout::row(layout::dialog_button(tr("Keep it"), [this] { page_ = Page::worlds; }),
                                                 layout::spring(), layout::dialog_button(tr("Delete"), erase))));
    if (gui.is(GuiEvent::Kind::escape)) page_ = Page::worlds;
}

}  // namespace unmoor
