#include "systems/guns/gun_screens.hpp"

#include "model/base_forms.hpp"
#include "systems/devices/panel.hpp"
#include "systems/guns/firing.hpp"
#include "systems/guns/gunners.hpp"
#include "systems/menus/menus.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

constexpr const char* gun_status_id = "gun_status";

/// The status, over a row of buttons that the caller may add to.
std::vector<Widget> gun_widgets(const Device& gun, const Agent& by) {
    return {{.type = WidgetType::label, .id = gun_status_id, .text = gun_status(gun, by), .size = TextSize::small},
            {.type = WidgetType::row},
            {.type = WidgetType::button,
             .depth = 1,
             .id = "man",
             .text = "Man the gun",
             .tooltip = "Aim by looking, and fire with a click",
             .grows = true,
             .closes = true}};
}

/// The gun whose loading screen a player has open.
std::optional<Device> gun_being_loaded(World& world, const Actor& player) {
    const OpenMenu& menu = player.get<OpenMenu>();
    if (menu.kind != screen::storage || !menu.form || !menu.form->find(gun_status_id)) return std::nullopt;
    const Site block(world, menu.volume, menu.cell);
    return block.type().has(behaviour::cannon) ? Device::at(block) : std::nullopt;
}

void refresh_loading_screens(World& world) {
    for (Actor& player : world.online_players()) {
        const std::optional<Device> gun = gun_being_loaded(world, player);
        if (!gun) continue;
        std::shared_ptr<const Form>& shown = player.get<OpenMenu>().form;
        std::string status = gun_status(*gun, player.agent());
        if (shown->find(gun_status_id)->text == status) continue;
        auto form = std::make_shared<Form>(*shown);
        form->find(gun_status_id)->text = std::move(status);
        shown = std::move(form);
    }
}

}  // namespace

bool use_gun(Site& block, Actor& user) {
    std::optional<Device> gun = Device::at(block);
    if (!gun) return false;
    if (!user.is_player()) return static_cast<bool>(fire_gun(*gun, user.agent()));
    Form form{.widgets = gun_widgets(*gun, user.agent())};
    form.widgets.push_back(
        {.type = WidgetType::button, .depth = 1, .id = "panel", .text = "Aim and signals", .grows = true});
    std::ranges::copy(storage_form().widgets, std::back_inserter(form.widgets));
    open_form(block.world, user, std::make_shared<Form>(std::move(form)), &block, screen::storage);
    return true;
}

void describe_gun_panel(const Device& gun, Form& form) {
    std::ranges::copy(gun_widgets(gun, gun.site().by), std::back_inserter(form.widgets));
    form.widgets.push_back({.type = WidgetType::button, .depth = 1, .id = "fire", .text = "Fire", .grows = true});
}

void answer_gun_button(Device& gun, Actor& player, const Widget& button, bool is_press) {
    if (!is_press) return;
    if (button.id == "man") man_gun(gun, player);
    if (button.id != "fire") return;
    if (const Result<> fired = fire_gun(gun, player.agent()); !fired) tell(gun.world, player, fired.error().message);
}

void install_gun_screens(Registry& registry) {
    registry.every_tick(Phase::players, "refresh_loading_screens", refresh_loading_screens);
    registry.listen<FormAnswered>([](World& world, FormAnswered& event) {
        std::optional<Device> gun = gun_being_loaded(world, event.player);
        if (!gun) return;
        if (Site block = gun->site(); event.widget.id == "panel") {
            open_panel(block, event.player);
        } else {
            answer_gun_button(*gun, event.player, event.widget, event.is_press);
        }
    });
}

}  // namespace unmoor
