#include "model/stacks.hpp"
#include "script/api_screens.hpp"
#include "script/player_self.hpp"
#include "script/scripted_forms.hpp"
#include "systems/menus/menus.hpp"
#include "world/edit.hpp"
#include "world/players.hpp"

namespace unmoor::lua {
namespace {

int register_block_form(Call& call) {
    check_no_world(call);
    SceneState& scene = scene_of(call);
    const std::string block = call.arg(1, "block").string();
    if (scene.forms.of_blocks.contains(block)) throw ScriptError(text("{} has a form already", block));
    FormDefinition definition = read_form(scene, call.state(), 2);
    admit_registration(call, encoded(definition.form->widgets).size());
    FormDefinitions added{{{block, std::move(definition)}}};
    // A mod's forms are checked once all of it has loaded, since they may name what it defines later.
    if (!scene.loading) check_block_forms(added, content_of(scene));
    scene.forms.of_blocks.merge(added.of_blocks);
    return 0;
}

/// The block that a table with `volume` and `cell` names, such as a block's event. None for nil.
std::optional<Site> form_site_of(const PlayerSelf& self, const Value& at) {
    if (!at.given()) return std::nullopt;
    const Value volume = at["volume"];
    const auto* group = static_cast<const Handle*>(volume.userdata(group_type));
    if (volume.given() && !group && !volume.userdata(world_type)) volume.reject("the world or a group");
    if (group && group->stage != self.handle.stage) volume.reject("a group of the player's world");
    Site site(self.world, group ? static_cast<VolumeId>(group->id) : VolumeId::world, at["cell"].cell());
    if (self.world.has_volume(site.volume)) must(readable(self.world, site.volume, CellBox::at(site.cell)));
    return site;
}

int show_form(Call& call) {
    const PlayerSelf self(call);
    SceneState& scene = scene_of(call);
    const FormDefinition definition = read_form(scene, call.state(), 2);
    must(check_form_names(*definition.form, *self.world.content));
    const std::optional<Site> site = form_site_of(self, call.arg(3, "at"));
    const bool is_usable =
        !site || (site->state() != StateId::air && can_reach(self.world, self.player, site->volume, site->cell) &&
                  may_change(self.world, self.player.agent(), site->volume, site->cell));
    if (!self.player.active() || !is_usable) return call.give(false);
    check_form_slots(*definition.form, site ? &*site : nullptr);
    show_scripted_form(scene, self.handle.stage, self.player, definition, site ? &*site : nullptr);
    self.changed();
    return call.give(true);
}

int update_form(Call& call) {
    const PlayerSelf self(call);
    const bool is_open = change_scripted_form(scene_of(call), self.world, self.player, call.state(), 2);
    self.changed();
    return call.give(is_open);
}

int close_form(Call& call) {
    const PlayerSelf self(call);
    close_scripted_form(self.world, self.player);
    return self.changed();
}

int form_name(Call& call) {
    const FormDefinition* definition = scripted_form_of(PlayerSelf(call).player);
    return definition ? call.give(definition->name) : call.give_nil();
}

/// The form's own slots. There are none unless a script's form is open that has no crafting grid.
std::span<ItemStack> own_form_slots(const PlayerSelf& self) {
    const FormDefinition* definition = scripted_form_of(self.player);
    const bool has_any =
        definition && std::ranges::count(definition->form->widgets, WidgetType::crafting, &Widget::type) == 0;
    return has_any ? std::span<ItemStack>(self.player.record.inventory.grid) : std::span<ItemStack>();
}

int form_items(Call& call) {
    const PlayerSelf self(call);
    const std::span<const ItemStack> slots = own_form_slots(self);
    const auto slot = static_cast<size_t>(call.arg(2, "slot").integer(1, form_limits.own_slots) - 1);
    const ItemStack stack = slot < slots.size() ? slots[slot] : ItemStack();
    const int name = stack ? call.give((*self.world.content)[stack.item].name) : call.give_nil();
    return name + call.give(int{stack.count});
}

int put_in_form(Call& call) {
    const PlayerSelf self(call);
    const std::span<ItemStack> slots = own_form_slots(self);
    const auto slot = static_cast<size_t>(call.arg(2, "slot").integer(1, form_limits.own_slots) - 1);
    const ItemId item = self.item(call.arg(3, "item"));
    const int amount = amount_of(call.arg(4, "n"));
    if (amount == 0) return call.give(true);
    ItemStack stack{item, static_cast<u8>(std::min(amount, 255))};
    if (slots.empty() || room_on(*self.world.content, slots[slot], stack) < amount) return call.give(false);
    pour(*self.world.content, stack, slots[slot]);
    self.changed();
    return call.give(true);
}

int take_from_form(Call& call) {
    const PlayerSelf self(call);
    const std::span<ItemStack> slots = own_form_slots(self);
    const auto slot = static_cast<size_t>(call.arg(2, "slot").integer(1, form_limits.own_slots) - 1);
    const int amount = amount_of(call.arg(3, "n"));
    if (slots.empty() || slots[slot].count < amount) return call.give(false);
    take(slots[slot], amount);
    self.changed();
    return call.give(true);
}

}  // namespace

std::span<const Function> form_functions() {
    static constexpr Function functions[]{{"register_block_form", register_block_form}};
    return functions;
}

std::span<const Function> form_methods() {
    static constexpr Function functions[]{
        {"show_form", show_form},           {"update_form", update_form}, {"close_form", close_form},
        {"form_name", form_name},           {"form_items", form_items},   {"put_in_form", put_in_form},
        {"take_from_form", take_from_form},
    };
    return functions;
}

}  // namespace unmoor::lua
