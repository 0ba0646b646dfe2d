#include "systems/helm/helm_screen.hpp"

#include "base/unicode.hpp"
#include "model/base_forms.hpp"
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
}

void obey_helm_button(World& world, FormAnswered& event) {
    if (event.player.get<OpenMenu>().kind != screen::helm) return;
    const auto* name = std::ranges::find(helm_order_names, event.widget.id);
    if (name == helm_order_names.end()) return;
    const Result<std::string> reply =
        give_order(world, event.player, static_cast<HelmOrder>(name - helm_order_names.begin()));
    tell(world, event.player, reply ? *reply : refusal_of(reply.error()));
}

}  // namespace

void install_helm_screen(Registry& registry) {
    registry.get<ScreenRegistry>().all[screen::helm] = Screen(helm_form(), fill_in_helm_form);
    registry.listen<FormAnswered>(obey_helm_button);
}

}  // namespace unmoor
