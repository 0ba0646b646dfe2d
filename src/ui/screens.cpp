#include "ui/screens.hpp"

#include "base/translation.hpp"

namespace unmoor {

using Verb = protocol::Act::Verb;

void Screens::open() {
    turn_to(client_.mode() == GameMode::creative ? Page::catalogue : Page::inventory);
}

void Screens::open_chat(std::string start) {
    turn_to(Page::chat);
    chat_.begin(std::move(start));
}

void Screens::open_builds() {
    turn_to(Page::builds);
    builds_.begin();
}

void Screens::take_file(const fs::path& file) {
    if (is_open() && page_ != Page::death) close();
    pick_up_build(client_, file);
}

void Screens::open_map() {
    turn_to(Page::map);
    map_.center();
}

void Screens::follow_server() {
    save_exports(client_);
    if (is_paused()) return;
    const MenuView& menu = client_.menu();
    if (!client_.vitals().death.empty()) {
        if (page_ != Page::death) turn_to(Page::death);
    } else if (menu.kind != screen::inventory && !menu.quiet && menu.serial != serial_) {
        // A form waits until the player has finished their line of chat.
        if (page_ == Page::chat) return;
        serial_ = menu.serial;
        turn_to(Page::form);
    } else if (page_ == Page::death || (page_ == Page::form && menu.kind == screen::inventory)) {
        page_ = Page::none;
    }
}

void Screens::turn_to(Page page) {
    page_ = page;
    catalogue_ = {};
    form_ = {};
    layout_ = {};
}

void Screens::close() {
    // A command that has just been sent may open a form, which closing the chat must not close.
    if (page_ != Page::chat) {
        client_.send_answers();
        client_.send(protocol::Act{Verb::close_menu});
    }
    page_ = Page::none;
}

bool Screens::is_closed_by(const GuiEvent& event) const {
    const std::string& key = event.key.place;
    if (key.empty() || key == mouse_button_names[0] || key == mouse_button_names[2]) return false;
    const std::optional<Action> action = settings_.keys.action_of(key);
    // Any other key begins a search, since the catalogue's field has the focus from the start.
    if (page_ == Page::catalogue && !has_overlay()) {
        return action == Action::inventory && !event.shift && !(catalogue_.is_searching() && layout_.is_typing());
    }
    return (action == Action::inventory || action == Action::inventory_too) && page_ != Page::chat &&
           page_ != Page::builds && !layout_.is_typing();
}

std::optional<u8> Screens::hotbar_key_of(const GuiEvent& event) const {
    const std::optional<Action> action = settings_.keys.action_of(event.key.place);
    if (!action || *action < Action::first_slot || layout_.is_typing()) return std::nullopt;
    return static_cast<u8>(raw(*action) - raw(Action::first_slot));
}

void Screens::show(Gui& gui) {
    if (page_ == Page::none) return;
    if (page_ == Page::death) return show_death(gui);
    if (is_paused()) return show_pause(gui);
    if (gui.is(GuiEvent::Kind::escape) || is_closed_by(gui.event())) return close();
    if (covers_game()) gui.fill(gui.whole(), {glm::vec3(style::veil), 0.45F});
    if (page_ == Page::map) {
        return settings_.keys.action_on_map(gui.event().key) == Action::map ? close() : map_.show(gui, keys_, pictures);
    }
    if (page_ == Page::builds) return builds_.show(gui, client_) ? void() : close();
    if (page_ == Page::chat) return chat_.show_input(gui) ? void() : close();
    show_items(gui);
}

layout::Element Screens::tabs() {
    layout::Element row = layout::row().spaced(6.0F);
    for (const auto& [page, title] :
         {std::pair(Page::catalogue, tr("Catalogue")), std::pair(Page::inventory, tr("Inventory")),
          std::pair(Page::statistics, tr("Statistics"))}) {
        if (page == Page::catalogue && client_.mode() != GameMode::creative) continue;
        row.add(layout::button(title, [this, wanted = page] { turn_to(wanted); }, page == page_).sized(130.0F, 36.0F));
    }
    return row;
}

void Screens::show_items(Gui& gui) {
    const bool is_own = page_ != Page::form && !has_overlay();
    const auto take = [this](ItemId item) {
        client_.pick_item(item);
        close();
    };
    layout::Element page = is_own && page_ == Page::catalogue ? catalogue_.build(gui.content(), layout_, take, keys_)
                           : is_own && page_ == Page::statistics
                               ? statistics()
                               : form_.build(gui, client_, layout_, pictures, hotbar_key_of(gui.event()));
    // The player's own pages have one size, so that their tabs stay under the pointer.
    if (is_own) page = layout::column(tabs(), std::move(page).growing()).spaced(6.0F).sized(796.0F, 546.0F);
    const bool is_used = layout_.show(gui, std::move(page), {{has_overlay() ? 1.0F : 0.5F, 0.5F}});
    if (!is_used && gui.is(GuiEvent::Kind::click) && !gui.over_panel()) {
        client_.send(SlotClick{SlotArea::outside, 0, gui.event().right});
    }
    const bool has_form = !is_own || page_ == Page::inventory;
    gui.finish(has_form ? form_.carried() : client_.inventory().cursor);
}

layout::Element Screens::statistics() const {
    layout::Element rows = layout::column().spaced(0.0F).scrolling();
    for (size_t i = 0; i < statistic_names.size(); ++i) {
        rows.add(
            layout::row(layout::label(tr(title_of(statistic_names[i]))).growing(),
                        layout::label(text("{:.0f}", client_.statistics()[static_cast<Statistic>(i)]), style::gold))
                .padded(12.0F, 6.5F)
                .tinted({1.0F, 1.0F, 1.0F, i % 2 == 0 ? 0.05F : 0.0F}));
    }
    return layout::panel(layout::column(std::move(rows)));
}

void Screens::show_pause(Gui& gui) {
    // The picture stays as it is behind the settings, for its brightness to be judged.
    if (page_ != Page::settings) gui.fill(gui.whole(), {glm::vec3(style::veil), 0.55F});
    if (page_ == Page::settings) {
        if (!settings_screen_.show(gui, settings_, keys_.layout)) pause();
        return;
    }
    if (page_ == Page::invite) {
        if (!show_invitation(gui, layout_, invitation)) pause();
        return;
    }
    layout::Element buttons = layout::column().sized(300.0F).rigid();
    const auto add = [&](std::string title, std::function<void()> press, bool is_chosen = false) -> layout::Element& {
        return buttons.add(layout::button(std::move(title), std::move(press), is_chosen).sized(0.0F, 44.0F));
    };
    add(tr("Back to the game"), [this] { page_ = Page::none; });
    add(tr("Settings"), [this] { turn_to(Page::settings); });
    add(invitation.is_possible ? tr("Save and leave") : tr("Leave"), [this] { leaving_ = true; });
    buttons.add(layout::Element());
    if (invitation.is_possible) {
        add(tr("Invite"), [this] {
            invitation.is_wanted = !invitation.is_open();
            turn_to(Page::invite);
        });
    }
    add(tr("Builds"), [this] { open_builds(); });
    if (const bool cheats = client_.rights().cheats; invitation.is_possible) {
        const auto press = [this, cheats] {
            client_.send(protocol::Say{cheats ? "/rule cheats off" : "/rule cheats on"});
        };
        add(cheats ? tr("Cheats are on") : tr("Cheats are off"), press, cheats).key = "cheats";
    }
    const auto open_handbook = [this] {
        page_ = Page::none;
        client_.send(protocol::Say{"/handbook"});
    };
    add(tr("Handbook"), open_handbook);
    if (const protocol::Rights rights = client_.rights(); invitation.is_possible) {
        const auto harden = [this, rights] {
            client_.send(
                protocol::Say{text("/rule difficulty {}", (raw(rights.difficulty) + 1) % difficulty_names.size())});
        };
        add(tr("Difficulty: {}", shown_title(rights.difficulty)), harden).key = "difficulty";
        const auto switch_raids = [this] { client_.send(protocol::Say{"/rule raids toggle"}); };
        add(rights.raids ? tr("Raids are on") : tr("Raids are off"), switch_raids, rights.raids).key = "raids";
    }
    const std::string title = invitation.is_possible && !invitation.is_open() ? tr("Paused") : tr("The world goes on");
    if (layout_.show(
            gui, layout::panel(layout::column(layout::label(title, style::gold, 30.0F).centred(), std::move(buttons)))
                     .padded(28.0F, 22.0F)
                     .centred()
                     .spaced(16.0F))) {
        return;
    }
    if (gui.is(GuiEvent::Kind::escape) ||
        (gui.event().key.place == settings_.keys[Action::pause] && !gui.is(GuiEvent::Kind::click))) {
        page_ = Page::none;
    }
}

void Screens::show_death(Gui& gui) {
    gui.fill(gui.whole(), {0.35F, 0.02F, 0.02F, 0.6F});
    const auto respawn = [this] { client_.send(protocol::Act{Verb::respawn}); };
    layout::Element buttons =
        layout::column(layout::button(tr("Respawn"), respawn).sized(200.0F, 44.0F),
                       layout::button(invitation.is_possible ? tr("Save and leave") : tr("Leave"), [this] {
                           leaving_ = true;
                       }).sized(200.0F, 44.0F));
    layout::Element page = layout::column(layout::label(tr("You died"), style::white, 44.0F).centred(),
                                          layout::label(tr(client_.vitals().death), style::white, 18.0F).centred(),
                                          layout::Element().sized(0.0F, 30.0F), std::move(buttons).rigid());
    if (!layout_.show(gui, std::move(page).centred()) && gui.is(GuiEvent::Kind::enter)) respawn();
}

}  // namespace unmoor
