#include "base/translation.hpp"
#include "model/base_forms.hpp"
#include "model/crafting.hpp"
#include "script/player_self.hpp"
#include "script/reader_language.hpp"
#include "server/commands.hpp"
#include "systems/helm/helm.hpp"

// A scripted player's screens. What a player does here goes through the client's own messages.
namespace unmoor::lua {
namespace {

using Verb = protocol::Act::Verb;

constexpr std::array<std::string_view, 6> menu_names{"inventory", "workbench", "storage", "furnace", "sign", "helm"};
constexpr std::array<std::string_view, 6> area_names{"carried", "armour", "grid", "result", "block", "outside"};

int respawn(Call& call) {
    return PuppetSelf(call).ask(protocol::Act{Verb::respawn});
}

int throw_held(Call& call) {
    return PuppetSelf(call).ask(protocol::Act{call.arg(2, "all").boolean() ? Verb::throw_all : Verb::throw_one});
}

int menu(Call& call) {
    const MenuKind kind = PuppetSelf(call).actor.client.menu().kind;
    const auto* name = std::ranges::find(menu_names, kind, [](std::string_view each) { return MenuKind(each); });
    return call.give(name == menu_names.end() ? std::string_view("form") : *name);
}

int close_menu(Call& call) {
    return PuppetSelf(call).ask(protocol::Act{Verb::close_menu});
}

int slot_of(Call& call) {
    const PuppetSelf self(call);
    const auto& slots = self.actor.client.inventory().slots;
    const auto slot = std::ranges::find(slots, self.item(call.arg(2, "item")), &ItemStack::item) - slots.begin();
    return slot == Inventory::size ? call.give_nil() : call.give(i64{slot} + 1);
}

int click(Call& call) {
    const PuppetSelf self(call);
    const Value named = call.arg(2, "area");
    const auto area = named.string() == "form" ? SlotArea::grid : choice_of<SlotArea>(named, area_names);
    const Value slot = call.arg(3, "slot");
    const Value options = call.arg(4, "options").options({"part", "quick"});
    return self.ask(SlotClick{area, static_cast<u8>(slot.given() ? slot.integer(1, 256) - 1 : 0),
                              options["part"].boolean(), options["quick"].boolean()});
}

int craft(Call& call) {
    const PuppetSelf self(call);
    const Client& client = self.actor.client;
    const Value item = call.arg(2, "item");
    const std::vector<Recipe>& recipes = self.world.content->recipes();
    const auto recipe = std::ranges::find_if(recipes, [&, wanted = self.item(item)](const Recipe& each) {
        return each.makes.item == wanted && lay_out(each, client.inventory(), client.menu().grid_side);
    });
    if (recipe == recipes.end()) {
        throw ScriptError(text("{} lacks the ingredients or the grid to craft {}", self.name, item.string()));
    }
    self.ask(protocol::FillGrid{static_cast<u32>(recipe - recipes.begin())});
    return self.ask(SlotClick{.area = SlotArea::result, .quick = true});
}

int order(Call& call) {
    const PuppetSelf self(call);
    const protocol::AtHelm asked{choice_of<HelmOrder>(call.arg(2, "order"), helm_order_names)};
    if (const Value wait = call.arg(3, "options").options({"wait"})["wait"]; wait.given() && !wait.boolean()) {
        self.actor.client.send(asked);
        return 0;
    }
    self.ask(asked);
    if (!self.player.get<HelmWork>().task) return 0;
    finish_helm_task(self.world, self.player);
    must(self.stage.catch_up(self.actor));
    return 0;
}

int say(Call& call) {
    const PuppetSelf self(call);
    const Value words = call.arg(2, "text");
    if (words.string().size() > max_command_bytes) words.reject(text("at most {} bytes", max_command_bytes));
    self.actor.client.take_chat();
    self.ask(protocol::Say{words.string()});
    const std::vector<protocol::ChatLine> heard = self.actor.client.take_chat();
    const ReaderLanguage language(self.actor.client, self.actor.language);
    return heard.empty() ? call.give_nil() : call.give(tr_chat(heard.back().words));
}

int last_notice(Call& call) {
    const std::vector<std::string> notices = PuppetSelf(call).actor.client.take_notices();
    return notices.empty() ? call.give_nil() : call.give(notices.back());
}

int write_sign(Call& call) {
    const PuppetSelf self(call);
    if (self.actor.client.menu().kind != screen::sign) throw ScriptError(self.name + " has no sign open");
    self.ask(protocol::WriteSign{sign_text_of(call.arg(2, "words"))});
    return self.ask(protocol::Act{Verb::close_menu});
}

}  // namespace

std::span<const Function> survival_methods() {
    static constexpr Function functions[]{
        {"respawn", respawn},
        {"throw", throw_held},
        {"menu", menu},
        {"close_menu", close_menu},
        {"slot_of", slot_of},
        {"click", click},
        {"craft", craft},
        {"write_sign", write_sign},
        {"order", order},
        {"say", say},
        {"last_notice", last_notice},
    };
    return functions;
}

}  // namespace unmoor::lua
