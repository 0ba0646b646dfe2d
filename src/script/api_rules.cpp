#include "script/api_rules.hpp"

#include "model/speeds.hpp"
#include "model/view.hpp"
#include "script/event_tables.hpp"
#include "script/open_tables.hpp"
#include "script/player_self.hpp"
#include "script/stack_tables.hpp"
#include "systems/creatures/creatures.hpp"
#include "systems/survival/survival.hpp"
#include "systems/teams/teams.hpp"
#include "world/actors.hpp"
#include "world/before.hpp"
#include "world/dropped_items.hpp"
#include "world/edit.hpp"
#include "world/events.hpp"
#include "world/islands.hpp"
#include "world/players.hpp"

// The data, belongings, health and speeds of things, and the places that are protected.
namespace unmoor::lua {
namespace {

/// A component of the world.
struct ProtectedBoxes {
    static constexpr std::string_view component_name = "protected_boxes";
    /// Every edit looks at all of them.
    static constexpr size_t max_count = 1024;

    struct Entry {
        std::string name;
        CellBox box;

        UNMOOR_FIELDS(name, box)
    };
    std::vector<Entry> all;

    UNMOOR_TAGGED(1, all)
};

void refuse_in_protected_boxes(const World& world, AccessQuery& query) {
    const bool is_free = query.access == Access::rule || query.access == Access::use ||
                         (query.access == Access::move && query.by.is_nobody());
    if (is_free || query.volume != VolumeId::world || !query.answer) return;
    const auto covers = [&](const ProtectedBoxes::Entry& each) { return each.box.overlaps(query.box); };
    if (std::ranges::any_of(world.get<ProtectedBoxes>().all, covers)) query.answer = fail("this place is protected");
}

/// A part that came loose would be a group, which no box protects.
void keep_protected_parts(World& world, PartCutOff& part) {
    const bool is_scripts_edit = part.cause.reason == Reason::edit && part.cause.by.is_nobody();
    const auto& boxes = world.get<ProtectedBoxes>().all;
    if (boxes.empty() || part.volume != VolumeId::world || is_scripts_edit) return;
    CellBox around;
    for (const Cell cell : part.cells) around = around.joined(CellBox::at(cell));
    const auto covers = [&](const ProtectedBoxes::Entry& each) {
        return each.box.overlaps(around) &&
               std::ranges::any_of(part.cells, [&](Cell cell) { return each.box.contains(cell); });
    };
    if (std::ranges::any_of(boxes, covers)) part.fate = PartCutOff::Fate::stays;
}

int protect_box(Call& call) {
    auto& all = stage_of(call, self_of(call, world_type)).world().get<ProtectedBoxes>().all;
    const Value name = call.arg(2, "name");
    if (name.string().size() > 100) name.reject("at most 100 bytes");
    const CellBox box = box_of(call, 3);
    if (const auto known = std::ranges::find(all, name.string(), &ProtectedBoxes::Entry::name); known != all.end()) {
        known->box = box;
    } else if (all.size() < ProtectedBoxes::max_count) {
        all.push_back({name.string(), box});
    } else {
        throw ScriptError(text("a world has at most {} protected boxes", ProtectedBoxes::max_count));
    }
    return 0;
}

int unprotect_box(Call& call) {
    auto& all = stage_of(call, self_of(call, world_type)).world().get<ProtectedBoxes>().all;
    const std::string name = call.arg(2, "name").string();
    return call.give(std::erase_if(all, [&](const ProtectedBoxes::Entry& each) { return each.name == name; }) > 0);
}

int list_protected_boxes(Call& call) {
    const World& world = stage_of(call, self_of(call, world_type)).world();
    call.give_table();
    for (const auto& [name, box] : world.get<ProtectedBoxes>().all) {
        call.give_table();
        call.set("name", name);
        call.set("a", box.min);
        call.set("b", box.max);
        call.append();
    }
    return 1;
}

int drop_stack_at(Call& call) {
    const Handle& handle = self_of(call, world_type);
    World& world = stage_of(call, handle).world();
    ItemStack stack = stack_of(call, *world.content, call.arg(2, "stack"));
    if (!stack) call.arg(2, "stack").reject("a stack that is not empty");
    const WorldPos at(call.arg(3, "p").vector());
    const Value given = call.arg(4, "velocity");
    const Vec3 velocity = given.vector(Vec3(0.0));
    if (glm::length(velocity) > max_entity_speed / 2.0) given.reject(text("at most {} m/s", max_entity_speed / 2.0));
    must(readable(world, VolumeId::world, CellBox::at(cell_of(at)).grown(8)));
    return give_actor(call, handle.stage, drop_item(world, footing_at(world, at), std::move(stack), velocity, 0));
}

Site block_with_data(const Call& call) {
    const Cell cell = call.arg(2, "p").cell();
    Site block = site_of_self(call, cell, CellBox::at(cell));
    if (block.state() == StateId::air) {
        throw ScriptError(text("there is no block at {}, {}, {}, and air has no data", cell.x, cell.y, cell.z));
    }
    return block;
}

int get_block_data(Call& call) {
    return give_table_of(call, block_with_data(call));
}

int set_block_data(Call& call) {
    const Value table = call.arg(3, "data");
    if (!table.is_table()) table.reject("a table");
    replace_table_of(call, block_with_data(call), table);
    return 0;
}

/// `self`, which is a player or an entity.
struct RuledActorSelf {
    explicit RuledActorSelf(const Call& call)
        : is_player(call.arg(1, "self").userdata(player_type) != nullptr),
          handle(self_of(call, is_player ? player_type : entity_type)),
          world(stage_of(call, handle).world()),
          actor(is_player ? &world.players.at(handle.name.data()) : entity_of_self(call)) {
        if (!actor) throw ScriptError("the entity is gone");
    }

    double max_health() const {
        return is_player ? vital_rules.max_health : (*world.content)[actor->record.kind].health;
    }

    bool is_player;
    const Handle& handle;
    World& world;
    Actor* actor;
};

int get_actor_data(Call& call) {
    const RuledActorSelf self(call);
    return give_table_of(call, self.world, *self.actor);
}

int set_actor_data(Call& call) {
    const RuledActorSelf self(call);
    const Value key = call.arg(2, "a field to set");
    const Value table = call.arg(3, "data");
    if (key.string() != "data") key.reject("\"data\"");
    if (!table.is_table()) table.reject("a table");
    replace_table_of(call, self.world, *self.actor, table);
    return 0;
}

int heal_actor(Call& call) {
    const RuledActorSelf self(call);
    Health& health = self.actor->record.health;
    const Value given = call.arg(2, "points");
    const double most = given.given() ? number_within(given, 0, 1e6) : self.max_health();
    const double gained = health.alive() ? std::clamp(self.max_health() - health.points, 0.0, most) : 0.0;
    health.points += gained;
    return call.give(gained);
}

int actor_max_health(Call& call) {
    return call.give(RuledActorSelf(call).max_health());
}

int stack_of_entity(Call& call) {
    const RuledActorSelf self(call);
    return give_stack(call, *self.world.content, self.actor->record.stack);
}

int set_player_food(Call& call) {
    const PlayerSelf self(call);
    Hunger& hunger = self.player.get<Survival>().hunger;
    hunger.food = static_cast<i32>(call.arg(2, "points").integer(0, vital_rules.max_food));
    hunger.saturation = std::min<double>(hunger.saturation, hunger.food);
    return self.changed();
}

int inventory_of_player(Call& call) {
    constexpr std::array<std::string_view, 2> parts{"carried", "armour"};
    const PlayerSelf self(call);
    const Value part = call.arg(2, "part");
    const bool is_armour = part.given() && choice_of<int>(part, parts) == 1;
    return give_handle(call, inventory_type, {self.handle.stage, is_armour ? armour_inventory : 0, self.handle.name});
}

int held_slot_of_player(Call& call) {
    return call.give(PlayerSelf(call).player.record.inventory.selected + 1);
}

int held_stack_of_player(Call& call) {
    const PlayerSelf self(call);
    return give_stack(call, *self.world.content, self.player.record.inventory.held());
}

int set_held_stack_of_player(Call& call) {
    const PlayerSelf self(call);
    self.player.record.inventory.held() = stack_of(call, *self.world.content, call.arg(2, "stack"));
    return self.changed();
}

int speeds_of_player(Call& call) {
    const Speeds speeds = std::as_const(PlayerSelf(call).player).get<Speeds>();
    call.give_table();
    call.set("walk", speeds.walk);
    call.set("jump", speeds.jump);
    call.set("gravity", speeds.gravity);
    return 1;
}

int set_speeds_of_player(Call& call) {
    const PlayerSelf self(call);
    const Value given = call.arg(2, "speeds").options({"walk", "jump", "gravity"});
    Speeds speeds = given.given() ? self.player.get<Speeds>() : Speeds();
    const auto read = [&](const char* key, double& factor, double least, double most) {
        if (const Value value = given[key]; value.given()) factor = number_within(value, least, most);
    };
    read("walk", speeds.walk, 0.0, Speeds::max_walk);
    read("jump", speeds.jump, 0.0, Speeds::max_jump);
    read("gravity", speeds.gravity, Speeds::min_gravity, Speeds::max_gravity);
    self.player.get<Speeds>() = speeds;
    return self.changed();
}

int eye_of_player(Call& call) {
    const PlayerSelf self(call);
    call.give(eye_of_actor(self.world, self.player).xyz);
    return 1 + call.give(self.player.record.look.direction());
}

int is_player_operator(Call& call) {
    return call.give(PlayerSelf(call).player.is_operator);
}

int give_verdict(Call& call, const Result<>& allowed) {
    call.give(static_cast<bool>(allowed));
    return allowed ? 1 : 1 + call.give(allowed.error().message);
}

Result<> check_harm_by(const PlayerSelf& self, const Value& victim) {
    const auto* player = static_cast<const Handle*>(victim.userdata(player_type));
    const auto* handle = player ? player : static_cast<const Handle*>(victim.userdata(entity_type));
    if (!handle || handle->stage != self.handle.stage) victim.reject("a player or an entity of this world");
    const Actor* actor = player ? &self.world.players.at(player->name.data())
                                : must(load_entity(self.world, static_cast<ActorId>(handle->id)));
    if (!actor || !actor->active() || role_of(self.world, *actor) != EntityRole::creature) {
        return fail("there is nothing to strike");
    }
    if (!player) return check_harm_to_creature(self.world, self.player.agent(), *actor);
    if (actor->record.mode == GameMode::creative || self.world.record.tick < actor->safe_until) {
        return fail("they cannot be harmed now");
    }
    return check_friendly_fire(self.world, self.player, *actor);
}

int player_may(Call& call) {
    constexpr std::array<std::string_view, 4> names{"use", "dig", "build", "hurt"};
    constexpr std::array accesses{Access::use, Access::dig, Access::build};
    const PlayerSelf self(call);
    const auto action = choice_of<size_t>(call.arg(2, "action"), names);
    if (names[action] == "hurt") return give_verdict(call, check_harm_by(self, call.arg(3, "victim")));
    const Value volume = call.arg(3, "volume");
    const auto* group = static_cast<const Handle*>(volume.userdata(group_type));
    if (!group && !volume.userdata(world_type)) volume.reject("the world or a group");
    const VolumeId id = group ? static_cast<VolumeId>(group->id) : VolumeId::world;
    const Cell cell = call.arg(4, "p").cell();
    must(readable(self.world, id, CellBox::at(cell)));
    return give_verdict(call, check_access(self.world, self.player.agent(), id, cell, accesses[action]));
}

std::span<const Function> block_data_methods() {
    static constexpr Function functions[]{{"block_data", get_block_data}, {"set_block_data", set_block_data}};
    return functions;
}

std::span<const Function> player_rule_methods() {
    static constexpr Function functions[]{
        {"heal", heal_actor},
        {"max_health", actor_max_health},
        {"set_food", set_player_food},
        {"inventory", inventory_of_player},
        {"held_slot", held_slot_of_player},
        {"held_stack", held_stack_of_player},
        {"set_held_stack", set_held_stack_of_player},
        {"speeds", speeds_of_player},
        {"set_speeds", set_speeds_of_player},
        {"eye", eye_of_player},
        {"is_operator", is_player_operator},
        {"may", player_may},
    };
    return functions;
}

std::span<const Function> entity_rule_methods() {
    static constexpr Function functions[]{
        {"heal", heal_actor}, {"max_health", actor_max_health}, {"stack", stack_of_entity}};
    return functions;
}

std::span<const Function> world_rule_methods() {
    static constexpr Function functions[]{{"protect", protect_box},
                                          {"unprotect", unprotect_box},
                                          {"protected", list_protected_boxes},
                                          {"drop", drop_stack_at}};
    return functions;
}

}  // namespace

Site site_of_self(const Call& call, Cell cell, const CellBox& box) {
    const Handle& handle = self_of(call, call.arg(1, "self").userdata(group_type) ? group_type : world_type);
    Site site(stage_of(call, handle).world(), static_cast<VolumeId>(handle.id), cell);
    must(readable(site.world, site.volume, box));
    return site;
}

Actor* entity_of_self(const Call& call) {
    const Handle& handle = self_of(call, entity_type);
    return must(load_entity(stage_of(call, handle).world(), static_cast<ActorId>(handle.id)));
}

int give_actor(Call& call, size_t stage, const Actor& actor) {
    if (!actor.is_player()) return give_handle(call, entity_type, {stage, raw(actor.record.id)});
    return give_player(call, stage_of(call, {stage}), stage, actor.record.name);
}

WorldPos eye_of_actor(const World& world, const Actor& actor) {
    // As a share of a creature's height, where it also draws breath.
    constexpr double head_height = 0.9;
    const WorldPos feet = position_of(world, actor);
    if (!actor.is_player()) return feet + Vec3(0, (*world.content)[actor.record.kind].height * head_height, 0);
    if (!actor.seating) return eye_above(feet);
    return feet + world.pose_of(actor.record.footing.frame).rotation *
                      Vec3(0, player_rules.eye_height - (actor.seating->sits ? sitting_drop : 0.0), 0);
}

Harm harm_of(double points, const Value& attacker) {
    if (!attacker.given()) return {points, HarmKind::prick};
    const auto* player = static_cast<const Handle*>(attacker.userdata(player_type));
    if (!player) attacker.reject("a player");
    return {points, HarmKind::melee, player->name.data(), {player->name.data()}};
}

void install_rule_calls(Registry& registry) {
    registry.add_component<Speeds>();
    registry.add_component<ProtectedBoxes>();
    registry.listen<AccessQuery>(refuse_in_protected_boxes);
    registry.listen<PartCutOff>(keep_protected_parts);
    // An operator's command to assemble asks for no access.
    registry.listen<BeforeAssemble>([](World& world, BeforeAssemble& assembly) {
        AccessQuery query{assembly.by, VolumeId::world, assembly.box, Access::move, assembly.answer};
        refuse_in_protected_boxes(world, query);
        assembly.answer = query.answer;
    });
}

std::span<const Function> actor_data_accessors() {
    static constexpr Function functions[]{{"data", get_actor_data}, {"__newindex", set_actor_data}};
    return functions;
}

std::vector<std::span<const Function>> rule_methods_of(std::string_view type) {
    if (type == world_type) {
        return {block_data_methods(), block_search_methods(), world_search_methods(),
                world_rule_methods(), team_methods(),         timing_methods()};
    }
    if (type == group_type) return {block_data_methods(), block_search_methods()};
    if (type == player_type) return {player_rule_methods(), member_methods()};
    if (type == entity_type) return {entity_rule_methods()};
    return {};
}

}  // namespace unmoor::lua
