#include "systems/helm/helm_screen.hpp"

#include "base/unicode.hpp"
#include "model/base_forms.hpp"
#include "systems/helm/chalk_tool.hpp"
#include "systems/helm/helm.hpp"
#include "systems/menus/menus.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

void fill_in_helm_form(const World& world, const Actor& player, Form& form) {
    HelmView view;
    describe_helm(world, player, view);
    form.find("readings")->text = utf8_prefix(view.text, form_limits.text_bytes);
    for (const HelmOrder order : view.orders) form.find(helm_order_names[raw(order)])->hidden = false;
    form.find("choose")->hidden = player.get<OpenMenu>().volume != VolumeId::world;
}

void obey_helm_button(World& world, FormAnswered& event) {
    if (event.player.get<OpenMenu>().kind != screen::helm) return;
    if (event.widget.id == "choose") {
        const auto& menu = event.player.get<OpenMenu>();
        return open_chalk_screen({world, menu.volume, menu.cell}, event.player);
    }
    const auto* name = std::ranges::find(helm_order_names, event.widget.id);
    if (name == helm_order_names.end()) return;
    const Result<std::string> reply =
        give_order(world, event.player, static_cast<HelmOrder>(name - helm_order_names.begin()));
    tell(world, event.player, reply ? *reply : refusal_of(reply.error()));
}

}  // namespace

void install_helm_screen(Registry& registry) {
    Form form = helm_form();
    form.widgets.push_back({.type = WidgetType::button,
                            .id = "choose",
                            .text = "Choose what assembles",
                            .tooltip = "Leaves a road, a jetty or a wall behind"});
    registry.get<ScreenRegistry>().all[screen::helm] = Screen(std::move(form), fill_in_helm_form);
    registry.listen<FormAnswered>(obey_helm_button);
}

}  // namespace unmoor
