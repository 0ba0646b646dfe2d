#include "script/api_moving.hpp"
#include "script/event_tables.hpp"
#include "systems/creatures/tether.hpp"
#include "world/actors.hpp"
#include "world/edit.hpp"

// Tying a creature to a block.
namespace unmoor::lua {
namespace {

double tether_length_of(const Value& length) {
    return number_within(length, tether_rules.shortest, tether_rules.longest);
}

int tie_to_block(Call& call) {
    const ActorSelf self(call);
    Actor& creature = self.creature();
    const VolumeId volume = volume_named_by(call.arg(2, "volume"), self.stage);
    const Cell cell = call.arg(3, "cell").cell();
    const Value options = call.arg(4, "options").options({"length", "by"});
    const Value length = options["length"];
    const Value by = options["by"];
    const auto* player = static_cast<const Handle*>(by.userdata(player_type));
    if (by.given() && (!player || player->stage != self.stage)) by.reject("a player of this world");
    must(readable(self.world, volume, CellBox::at(cell)));
    must(tie_creature(self.world, creature, volume, cell,
                      length.given() ? std::optional(tether_length_of(length)) : std::nullopt,
                      player ? player->name.data() : ""));
    return 0;
}

int untie_from_block(Call& call) {
    untie_creature(ActorSelf(call).actor);
    return 0;
}

int read_tether(Call& call) {
    const ActorSelf self(call);
    const auto* tether = self.actor.find<Tether>();
    if (!tether) return call.give_nil();
    give_volume(call, self.stage, tether->volume);
    call.give(tether->cell);
    call.give(tether->paid_out);
    return 3;
}

int set_tether_length(Call& call) {
    auto* tether = ActorSelf(call).actor.find<Tether>();
    if (!tether) throw ScriptError("it is not tied");
    tether->length = tether_length_of(call.arg(2, "length"));
    return 0;
}

int draw_line_to(Call& call) {
    const ActorSelf self(call);
    Actor& creature = self.creature();
    if (const Value volume = call.arg(2, "volume"); volume.given()) {
        const Value point = call.arg(3, "p");
        if (!is_in_range(point.vector())) point.reject("a place in the world");
        creature.get<DrawnLine>() = {{volume_named_by(volume, self.stage), GridPos(point.vector())}};
    } else {
        creature.erase<DrawnLine>();
    }
    entity_changed(creature);
    return 0;
}

}  // namespace

std::span<const Function> tether_methods() {
    static constexpr Function functions[]{{"tie", tie_to_block},
                                          {"untie", untie_from_block},
                                          {"tether", read_tether},
                                          {"set_tether_length", set_tether_length},
                                          {"draw_line", draw_line_to}};
    return functions;
}

}  // namespace unmoor::lua
