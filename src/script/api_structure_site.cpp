#include <lua.hpp>

#include "script/api_places.hpp"
#include "systems/places/structure_builder.hpp"
#include "terrain/noise.hpp"

// The site that a structure's layout draws on.
namespace unmoor::lua {
namespace {

/// A mod is charged one step for so many cells.
constexpr i64 drawn_cells_per_step = 2;
constexpr i64 steps_per_site_call = 10;
constexpr i64 max_site_number = 1'000'000'000;

StructureBuilder& site_builder_of(const Call& call) {
    StructureBuilder* builder = places_of(scene_of(call)).builder;
    if (!builder) throw ScriptError("a site can be used only while its layout is being drawn");
    return *builder;
}

size_t site_sheet_of(const Call& call) {
    const Value self = call.arg(1, "self");
    if (!self.is_table() || !self["sheet"].given()) self.reject("a site: call this with a colon");
    return static_cast<size_t>(self["sheet"].integer(0, static_cast<i64>(site_builder_of(call).sheet_count()) - 1));
}

DraftCell site_brush_of(const Call& call, int position) {
    DraftCell drawn = must(site_builder_of(call).brush(call.arg(position, "block").string()));
    const Value options = call.arg(position + 1, "options").options({"natural", "dry"});
    drawn.is_natural = options["natural"].boolean();
    drawn.is_dry = options["dry"].boolean();
    return drawn;
}

int site_coordinate_of(const Value& value) {
    return static_cast<int>(std::floor(number_within(value, -max_site_number, max_site_number)));
}

DraftGroupOptions site_group_options_of(const Value& options) {
    return {options["kind"].string(""), options["trim"].boolean()};
}

int give_site(Call& call, SceneState& scene, size_t sheet);

int site_set(Call& call) {
    const size_t sheet = site_sheet_of(call);
    must(site_builder_of(call).fill(sheet, CellBox::at(call.arg(2, "p").cell()), site_brush_of(call, 3)));
    return 0;
}

int site_fill(Call& call) {
    const size_t sheet = site_sheet_of(call);
    must(site_builder_of(call).fill(sheet, box_of(call, 2), site_brush_of(call, 4)));
    return 0;
}

int site_get(Call& call) {
    const StructureBuilder& builder = site_builder_of(call);
    const std::optional<StateId> state = builder.block(site_sheet_of(call), call.arg(2, "p").cell());
    return state ? call.give((*builder.world().content)[*state].type->name) : call.give_nil();
}

int site_pillar(Call& call) {
    const size_t sheet = site_sheet_of(call);
    StructureBuilder& builder = site_builder_of(call);
    const Cell top = call.arg(2, "p").cell();
    const Cell foot{top.x, must(builder.surface(top.x, top.z)).ground - builder.site().origin.y, top.z};
    must(builder.fill(sheet, {foot, top}, site_brush_of(call, 3)));
    return 0;
}

int site_ground(Call& call) {
    site_sheet_of(call);
    StructureBuilder& builder = site_builder_of(call);
    const Surface surface =
        must(builder.surface(site_coordinate_of(call.arg(2, "x")), site_coordinate_of(call.arg(3, "z"))));
    call.give(surface.ground - builder.site().origin.y);
    call.give(surface.biome);
    call.give((*builder.world().content)[surface.cover].type->name);
    return 3;
}

int site_paste(Call& call) {
    const size_t sheet = site_sheet_of(call);
    StructureBuilder& builder = site_builder_of(call);
    const std::string file = build_file_of(scene_of(call), call.arg(2, "file"));
    const Value options =
        call.arg(4, "options").options({"turn", "mirror", "air", "natural", "dry", "loot", "group", "kind", "trim"});
    StructureBuilder::PasteOptions chosen{build_turn_of(options), options["air"].boolean(true),
                                          options["natural"].boolean(), options["dry"].boolean(),
                                          options["loot"].string("")};
    if (options["group"].boolean()) {
        chosen.group = site_group_options_of(options);
    } else if (options["kind"].given() || options["trim"].given()) {
        throw ScriptError("only a group has a kind, or can be trimmed");
    }
    const std::shared_ptr<const Blueprint> blueprint = must(blueprint_named(scene_of(call), builder.world(), file));
    must(builder.paste(sheet, *blueprint, call.arg(3, "p").cell(), chosen));
    return call.give(Cell{} + chosen.turn.size_for(blueprint->cells->size));
}

int site_tree(Call& call) {
    must(site_builder_of(call).grow_tree(site_sheet_of(call), call.arg(2, "p").cell(), call.arg(3, "kind").string()));
    return 0;
}

int site_loot(Call& call) {
    must(site_builder_of(call).put_loot(site_sheet_of(call), call.arg(2, "p").cell(), call.arg(3, "loot").string()));
    return 0;
}

int site_sign(Call& call) {
    must(site_builder_of(call).write_sign(site_sheet_of(call), call.arg(2, "p").cell(),
                                          sign_text_of(call.arg(3, "text"))));
    return 0;
}

int site_mark(Call& call) {
    site_sheet_of(call);
    must(site_builder_of(call).mark(call.arg(2, "name").string(), call.arg(3, "p").cell()));
    return 0;
}

int site_group(Call& call) {
    site_sheet_of(call);
    const DraftGroupOptions options = site_group_options_of(call.arg(2, "options").options({"kind", "trim"}));
    return give_site(call, scene_of(call), must(site_builder_of(call).add_group(options)));
}

int site_random(Call& call) {
    site_sheet_of(call);
    Random& random = site_builder_of(call).random();
    const Value first = call.arg(2, "low");
    const Value second = call.arg(3, "high");
    if (!first.given()) return call.give(random.unit());
    const i64 low = second.given() ? first.integer(-max_site_number, max_site_number) : 1;
    const i64 high = (second.given() ? second : first).integer(low, max_site_number);
    return call.give(random.between(static_cast<int>(low), static_cast<int>(high)));
}

int site_pick(Call& call) {
    site_sheet_of(call);
    const Value list = call.arg(2, "list");
    const auto length = static_cast<int>(list.is_table() ? lua_rawlen(call.state(), 2) : 0);
    if (length == 0) list.reject("a list that is not empty");
    list.item(site_builder_of(call).random().between(1, length));
    return 1;
}

int site_noise(Call& call) {
    site_sheet_of(call);
    const double x = number_within(call.arg(2, "x"), -1e6, 1e6);
    const double z = number_within(call.arg(3, "z"), -1e6, 1e6);
    const double size = number_within(call.arg(4, "size"), 1.0, 1e6);
    return call.give(fractal_noise(site_builder_of(call).site().key, x, z, size, 2));
}

constexpr Function site_methods[]{
    {"set", site_set},       {"fill", site_fill},   {"get", site_get},     {"pillar", site_pillar},
    {"ground", site_ground}, {"paste", site_paste}, {"tree", site_tree},   {"loot", site_loot},
    {"sign", site_sign},     {"mark", site_mark},   {"group", site_group}, {"random", site_random},
    {"pick", site_pick},     {"noise", site_noise},
};

/// Returns the number of results, or -1 with a message on the stack.
int run_site_method(lua_State* state, SceneState& scene) {
    const auto* method = static_cast<const Function*>(lua_touserdata(state, lua_upvalueindex(1)));
    const int arguments = lua_gettop(state);
    const Interpreter::InEngine unlimited(scene.lua);
    std::string message;
    try {
        Call call(state, &scene);
        return method->body(call);
    } catch (const std::exception& error) {
        message = text("{}: {}", method->name, error.what());
    }
    lua_settop(state, arguments);
    luaL_where(state, 1);
    lua_pushlstring(state, message.data(), message.size());
    lua_concat(state, 2);
    return -1;
}

/// A layout may only compute, which shuts it out of every bound function. These alone are open to it.
int call_site_method(lua_State* state) {
    SceneState& scene = *static_cast<SceneState*>(lua_touserdata(state, lua_upvalueindex(2)));
    const int results = run_site_method(state, scene);
    StructureBuilder* builder = scene.places->builder;
    scene.lua.charge(state, steps_per_site_call + (builder ? builder->take_work() / drawn_cells_per_step : 0));
    return results >= 0 ? results : lua_error(state);
}

/// A plain table with its own copy of the methods, so that no script can change another's.
int give_site(Call& call, SceneState& scene, size_t sheet) {
    const StructureBuilder& builder = *places_of(scene).builder;
    const StructureSite& site = builder.site();
    call.give_table();
    for (const Function& method : site_methods) {
        lua_pushlightuserdata(call.state(), const_cast<Function*>(&method));
        lua_pushlightuserdata(call.state(), &scene);
        lua_pushcclosure(call.state(), call_site_method, 2);
        call.set_field(method.name);
    }
    call.set("sheet", static_cast<i64>(sheet));
    call.set("origin", site.origin);
    call.set("radius", site.kind->where.radius);
    call.set("sea_level", sea_level - site.origin.y);
    call.set("biome", builder.world().generator->surface(site.origin.x, site.origin.z).biome);
    return 1;
}

}  // namespace

Result<> draw_with_script(SceneState& scene, const Callback& function, StructureBuilder& builder) {
    PlaceScripts& places = places_of(scene);
    places.builder = &builder;
    Result<> drawn = scene.lua.call(function, {.pure = true}, [&](Call& call) { give_site(call, scene, 0); });
    places.builder = nullptr;
    return drawn;
}

}  // namespace unmoor::lua
