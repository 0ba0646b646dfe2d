#include "ui/screens.hpp"

#include "ui/helm_screen.hpp"
#include "ui/item_screens.hpp"
#include "ui/text_box.hpp"

namespace unmoor {

using Verb = protocol::Act::Verb;

const Screens::MenuScreen& Screens::menu_screen() const {
    static constexpr MenuScreen plain{.show_slots = show_plain_slots};
    static constexpr MenuScreen table[]{
        {.kind = screen::inventory, .show_slots = show_inventory_slots},
        {.kind = screen::furnace, .show_slots = show_furnace_slots},
        {.kind = screen::sign, .show = &Screens::show_sign, .edits_text = true},
        {.kind = screen::helm, .show = &Screens::show_helm_orders, .is_overlay = true},
    };
    const auto* row = std::ranges::find(table, client_.menu().kind, &MenuScreen::kind);
    return row == std::end(table) ? plain : *row;
}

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
        page_ = Page::death;
    } else if (menu.kind != screen::inventory && !menu.quiet && menu.serial != serial_) {
        serial_ = menu.serial;
        turn_to(Page::block);
        sign_ = menu.text;
    } else if (page_ == Page::death || (page_ == Page::block && menu.kind == screen::inventory)) {
        page_ = Page::none;
    }
}

void Screens::turn_to(Page page) {
    page_ = page;
    catalogue_ = {};
    recipes_ = {};
}

void Screens::close() {
    if (page_ == Page::block && menu_screen().edits_text) client_.send(protocol::WriteSign{sign_});
    client_.send(protocol::Act{Verb::close_menu});
    page_ = Page::none;
}

bool Screens::takes_typing() const {
    return page_ == Page::catalogue || page_ == Page::chat || page_ == Page::builds || menu_screen().edits_text ||
           recipes_.takes_typing();
}

void Screens::show(Gui& gui) {
    if (page_ == Page::none) return;
    if (page_ == Page::death) return show_death(gui);
    if (is_paused()) return show_pause(gui);
    const std::string& key = gui.event().key.place;
    const bool toggles = !key.empty() && key != mouse_button_names[0] && key != mouse_button_names[2] &&
                         (key == settings_.keys[Action::inventory] || key == settings_.keys[Action::inventory_too]);
    if (gui.is(GuiEvent::Kind::escape) || (toggles && !takes_typing())) return close();
    if (covers_game()) gui.fill(gui.whole(), {0.0F, 0.0F, 0.0F, 0.4F});
    if (page_ == Page::map) {
        return settings_.keys.action_on_map(gui.event().key) == Action::map ? close() : map_.show(gui, keys_);
    }
    if (page_ == Page::builds) return builds_.show(gui, client_) ? void() : close();
    if (page_ != Page::block && page_ != Page::chat) show_tabs(gui);
    const MenuScreen& shown = menu_screen();
    if (page_ == Page::chat) {
        if (!chat_.show_input(gui)) close();
    } else if (page_ == Page::catalogue && !shown.is_overlay) {
        if (const std::optional<ItemId> chosen = catalogue_.show(gui, client_.replica()->content())) {
            client_.pick_item(*chosen);
            close();
        }
    } else if (page_ == Page::statistics && !shown.is_overlay) {
        show_statistics(gui);
    } else {
        (this->*shown.show)(gui);
    }
    gui.finish(client_.inventory().cursor);
}

void Screens::show_tabs(Gui& gui) {
    Rect tab{{-398.0F, -292.0F}, {130.0F, 34.0F}};
    for (const auto& [page, title] : {std::pair(Page::catalogue, "Catalogue"), std::pair(Page::inventory, "Inventory"),
                                      std::pair(Page::statistics, "Statistics")}) {
        if (page == Page::catalogue && client_.mode() != GameMode::creative) continue;
        if (gui.button(title, tab, page == page_)) turn_to(page);
        tab.corner.x += tab.size.x + 8.0F;
    }
}

void Screens::show_items(Gui& gui) {
    const bool crafts = client_.menu().grid_side > 0;
    if (crafts) recipes_.show(gui, client_, {{-398.0F, -250.0F}, {RecipeList::width, slots_panel_size.y}});
    menu_screen().show_slots(gui, client_,
                             {crafts ? 398.0F - slots_panel_size.x : -slots_panel_size.x / 2.0F, -250.0F});
    if (gui.is(GuiEvent::Kind::click) && !gui.over_panel()) {
        client_.send(SlotClick{SlotArea::outside, 0, gui.event().right});
    }
}

void Screens::show_sign(Gui& gui) {
    gui.panel({{-230.0F, -170.0F}, {460.0F, 300.0F}});
    gui.label("Write on the sign", {0.0F, -136.0F}, 0.5F, style::gold, 18.0F);
    edit_sign(gui, sign_, {{-206.0F, -116.0F}, {412.0F, 166.0F}});
    if (gui.button("Done", {{-70.0F, 72.0F}, {140.0F, 38.0F}})) close();
}

void Screens::show_helm_orders(Gui& gui) {
    if (!show_helm(gui, client_)) close();
}

void Screens::show_statistics(Gui& gui) {
    const Rect panel{{-398.0F, -250.0F}, {796.0F, 490.0F}};
    gui.panel(panel);
    Rect row{panel.corner + 24.0F, {panel.size.x - 48.0F, 34.0F}};
    for (size_t i = 0; i < statistic_names.size(); ++i, row.corner.y += row.size.y) {
        if (i % 2 == 0) gui.fill(row, {1.0F, 1.0F, 1.0F, 0.05F});
        gui.label(title_of(statistic_names[i]), row.corner + glm::vec2(12.0F, 23.0F));
        gui.label(text("{:.0f}", client_.statistics()[static_cast<Statistic>(i)]),
                  row.corner + glm::vec2(row.size.x - 12.0F, 23.0F), 1.0F, style::gold);
    }
}

void Screens::show_pause(Gui& gui) {
    gui.fill(gui.whole(), {0.0F, 0.0F, 0.0F, 0.5F});
    if (page_ == Page::settings) {
        if (!settings_screen_.show(gui, settings_, keys_.layout)) page_ = Page::pause;
        return;
    }
    if (page_ == Page::invite) {
        if (!show_invitation(gui, invitation)) page_ = Page::pause;
        return;
    }
    gui.label(invitation.is_possible && !invitation.is_open() ? "Paused" : "The world goes on", {0.0F, -120.0F}, 0.5F,
              style::white, 44.0F);
    const bool unpauses = gui.is(GuiEvent::Kind::escape) ||
                          (gui.event().key.place == settings_.keys[Action::pause] && !gui.is(GuiEvent::Kind::click));
    if (gui.button("Back to the game", {{-150.0F, -80.0F}, {300.0F, 46.0F}}) || unpauses) page_ = Page::none;
    if (gui.button("Settings", {{-150.0F, -22.0F}, {300.0F, 46.0F}})) page_ = Page::settings;
    leaving_ |= gui.button(invitation.is_possible ? "Save and leave" : "Leave", {{-150.0F, 36.0F}, {300.0F, 46.0F}});
    if (gui.button("Builds", {{-150.0F, invitation.is_possible ? 172.0F : 114.0F}, {300.0F, 46.0F}})) open_builds();
    if (invitation.is_possible && gui.button("Invite", {{-150.0F, 114.0F}, {300.0F, 46.0F}})) {
        invitation.is_wanted = !invitation.is_open();
        page_ = Page::invite;
    }
    const bool cheats = client_.rights().cheats;
    if (invitation.is_possible &&
        gui.button(cheats ? "Cheats are on" : "Cheats are off", {{-150.0F, 230.0F}, {300.0F, 46.0F}}, cheats)) {
        client_.send(protocol::Say{cheats ? "/rule cheats off" : "/rule cheats on"});
    }
}

void Screens::show_death(Gui& gui) {
    gui.fill(gui.whole(), {0.35F, 0.02F, 0.02F, 0.6F});
    gui.label("You died", {0.0F, -90.0F}, 0.5F, style::white, 44.0F);
    gui.label(client_.vitals().death, {0.0F, -44.0F}, 0.5F, style::white, 18.0F);
    if (gui.button("Respawn", {{-100.0F, 30.0F}, {200.0F, 42.0F}}) || gui.is(GuiEvent::Kind::enter)) {
        client_.send(protocol::Act{Verb::respawn});
    }
    leaving_ |= gui.button("Save and leave", {{-100.0F, 86.0F}, {200.0F, 42.0F}});
}

}  // namespace unmoor
