#include "script/event_tables.hpp"

#include "script/api.hpp"
#include "script/saved_tables.hpp"
#include "script/stack_tables.hpp"

namespace unmoor::lua {
namespace {

void add_shot_details(Call& call, Stage& stage, size_t index, const HappeningDetails::Shot& shot) {
    give_handle(call, entity_type, {index, raw(shot.projectile)});
    call.set_field("projectile");
    call.set("kind", (*stage.world().content)[shot.kind].name);
    call.set("hurt", shot.has_hurt);
    const Actor* owner = stage.world().find_actor(shot.owner);
    if (!owner) return;
    owner->is_player() ? give_player(call, stage, index, owner->record.name)
                       : give_handle(call, entity_type, {index, raw(shot.owner)});
    call.set_field("owner");
}

void add_happening_details(Call& call, Stage& stage, size_t index, const HappeningDetails& details) {
    if (details.stack) {
        give_stack(call, *stage.world().content, details.stack);
        call.set_field("stack");
    }
    if (details.data) {
        restore_table(call.state(), *details.data);
        call.set_field("data");
    }
    if (details.before) call.set("before", *details.before);
    if (!details.target.empty()) {
        give_player(call, stage, index, details.target);
        call.set_field("target");
    }
    if (!details.timer.empty()) call.set("key", details.key);
    if (!details.button.empty()) call.set("button", details.button);
    if (details.shot) add_shot_details(call, stage, index, *details.shot);
    if (details.groups.empty()) return;
    call.give_table();
    for (const VolumeId id : details.groups) {
        give_volume(call, index, id);
        call.append();
    }
    call.set_field("groups");
}

}  // namespace

int give_player(Call& call, Stage& stage, size_t index, const std::string& name) {
    const Stage::Puppet* actor = stage.find_puppet(name);
    Handle handle{index, actor ? actor->visit : 0};
    name.copy(handle.name.data(), handle.name.size() - 1);
    return give_handle(call, player_type, handle);
}

int give_properties(Call& call, const BlockState& block) {
    call.give_table();
    for (const Property& property : block.type->shape->properties) {
        call.set(property.name.c_str(), block.type->shape->value(state_number(block), property.name));
    }
    return 1;
}

void give_block(Call& call, const BlockState& block) {
    const BlockType& type = *block.type;
    call.give_table();
    call.set("name", type.name);
    call.set("material", type.material);
    call.set("density", double{type.density});
    call.set("volume", static_cast<double>(block.geometry->volume));
    call.set("hardness", double{type.digging.hardness});
    call.set("resistance", double{type.resistance});
    give_properties(call, block);
    call.set_field("properties");
}

void give_event(Call& call, Stage& stage, size_t index, const Happening& happening) {
    const World& world = stage.world();
    const Content& content = *world.content;
    call.give_table();
    if (world.players.contains(happening.player)) {
        give_player(call, stage, index, happening.player);
        call.set_field("player");
    }
    if (happening.block != StateId::air) {
        give_volume(call, index, happening.volume);
        call.set_field("volume");
        call.set("cell", happening.cell);
        call.set("block", content[happening.block].type->name);
        give_properties(call, content[happening.block]);
        call.set_field("properties");
    }
    if (happening.entity != ActorId::none) {
        give_handle(call, entity_type, {index, raw(happening.entity)});
        call.set_field("entity");
    }
    if (happening.at) call.set("position", happening.at->xyz);
    if (happening.item != ItemId::none) call.set("item", content[happening.item].name);
    if (happening.radius > 0.0) call.set("radius", happening.radius);
    if (!happening.words.empty()) call.set("text", happening.words);
    if (happening.details) add_happening_details(call, stage, index, *happening.details);
    if (happening.what == Happening::What::tick) call.set("tick", static_cast<i64>(world.record.tick));
}

void give_event(Call& call, Stage& /*stage*/, size_t index, const GroupEvent& event) {
    using enum GroupEvent::What;
    call.give_table();
    give_volume(call, index, event.group);
    call.set_field("group");
    if (event.what < impact) return;
    call.set("cause", reason_names[raw(event.cause)]);
    if (event.what == piece_spawned || event.what == impact) {
        give_volume(call, index, event.other);
        call.set_field(event.what == impact ? "other" : "piece");
    }
    if (const std::optional<physics::Impact>& blow = event.impact) {
        const size_t own = blow->sides[0].owner == event.group ? 0 : 1;
        call.set("cell", blow->sides[own].cell);
        call.set("other_cell", blow->sides[1 - own].cell);
        call.set("position", blow->point.xyz);
        call.set("normal", own == 0 ? blow->normal : -blow->normal);
        call.set("speed", blow->speed);
        call.set("mass", blow->mass);
    }
    if (event.what != cells_removed && event.what != bonds_broken) return;
    call.give_table();
    for (const Cell cell : event.cells) {
        call.give(cell);
        call.append();
    }
    for (const Crack& crack : event.cracks) {
        call.give_table();
        for (const Cell cell : {crack.first, crack.second}) {
            call.give(cell);
            call.append();
        }
        call.append();
    }
    call.set_field(event.what == cells_removed ? "cells" : "bonds");
}

}  // namespace unmoor::lua
