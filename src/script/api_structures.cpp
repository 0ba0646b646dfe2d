#include "script/api_places.hpp"
#include "systems/menus/slots.hpp"
#include "systems/places/loot_filling.hpp"
#include "systems/places/places.hpp"
#include "systems/places/structure_builder.hpp"

// Registering, locating and placing structures, and loot.
namespace unmoor::lua {
namespace {

constexpr int max_structure_radius = 128;
constexpr int usual_structure_radius = 16;
constexpr size_t max_structure_kinds = 256;
constexpr size_t max_structure_layouts = 256;

/// The layouts of a definition, and how far they need to reach.
struct ScriptLayouts {
    std::vector<StructureLayout> all;
    int radius = 0;
};

/// A file stands with its middle on the origin.
StructureLayout structure_file_layout(SceneState& scene, const Value& name, const Value& options, int& radius) {
    const std::string file = build_file_of(scene, name);
    const Int3 size = must(read_named_build(scene, file)).size;
    radius = std::max({radius, size.x / 2, size.z / 2});
    if (radius > max_structure_radius) {
        throw ScriptError(text("{} is wider than the {} blocks allowed", file, 2 * max_structure_radius + 1));
    }
    StructureBuilder::PasteOptions chosen{.keeps_air = options["air"].boolean(true)};
    if (options["group"].boolean()) chosen.group = {options["kind"].string(""), options["trim"].boolean()};
    return {1.0, [&scene, file, size, chosen](StructureBuilder& builder) -> Result<> {
                UNMOOR_LET(blueprint, blueprint_named(scene, builder.world(), file));
                return builder.paste(0, *blueprint, {-size.x / 2, 0, -size.z / 2}, chosen);
            }};
}

void add_structure_layout(SceneState& scene, const Value& written, const Value& definition, ScriptLayouts& layouts) {
    if (layouts.all.size() == max_structure_layouts) {
        throw ScriptError(text("a structure may have at most {} layouts", max_structure_layouts));
    }
    const bool is_table = written.is_table();
    if (is_table && written["file"].given() == written["build"].given()) {
        throw ScriptError("a layout needs either a file or a function under build");
    }
    const Value what = !is_table ? written : written["file"].given() ? written["file"] : written["build"];
    if (what.is_string()) {
        layouts.all.push_back(structure_file_layout(scene, what, definition, layouts.radius));
    } else {
        layouts.radius = std::max(layouts.radius, definition["radius"].given() ? 0 : usual_structure_radius);
        layouts.all.push_back({1.0, [&scene, function = scene.lua.keep(what)](StructureBuilder& builder) {
                                   return draw_with_script(scene, function, builder);
                               }});
    }
    if (is_table && written["weight"].given()) layouts.all.back().weight = number_within(written["weight"], 0.001, 1e6);
}

ScriptLayouts structure_layouts_of(SceneState& scene, const Value& definition) {
    ScriptLayouts layouts;
    const Value listed = definition["layouts"];
    const bool has_own = definition["file"].given() || definition["build"].given();
    if (has_own) add_structure_layout(scene, definition, definition, layouts);
    if (listed.given()) {
        listed.for_each_item([&](const Value& layout) {
            if (layout.is_table()) layout.options({"file", "build", "weight"});
            add_structure_layout(scene, layout, definition, layouts);
        });
    }
    if (layouts.all.empty()) throw ScriptError("a structure needs a file, a function under build, or layouts");
    if (const Value radius = definition["radius"]; radius.given()) {
        layouts.radius = static_cast<int>(radius.integer(layouts.radius, max_structure_radius));
    }
    return layouts;
}

void read_structure_foundation(const Value& written, StructureKind& kind) {
    const std::string word = written.string(kind.where.on == SiteGround::land ? "ground" : "none");
    kind.foundation = word == "none"     ? Foundation::none
                      : word == "ground" ? Foundation::ground
                      : word == "same"   ? Foundation::same
                                         : Foundation::block;
    if (kind.foundation == Foundation::block) kind.foundation_block = word;
}

/// None for a world that is being opened or closed, or whose scripts have yet to hear that it is open.
std::optional<size_t> running_stage_of(const SceneState& scene, const World& world) {
    for (size_t index = 0; index < scene.stages.size(); ++index) {
        const std::unique_ptr<Stage>& stage = scene.stages[index];
        if (stage && &stage->world() == &world && stage->mailbox.has_begun) return index;
    }
    return std::nullopt;
}

void give_finished_structure(Call& call, size_t stage, const FinishedStructure& finished) {
    const StructureSite& site = finished.site;
    call.give_table();
    call.set("name", site.kind->name);
    call.set("origin", site.origin);
    call.set("min", finished.bounds.min);
    call.set("max", finished.bounds.max);
    call.set("turn", int{site.turn.quarters});
    call.set("mirror", site.turn.mirrored);
    call.set("layout", static_cast<i64>(site.layout + 1));
    call.give_table();
    for (const VolumeId group : finished.groups) {
        give_volume(call, stage, group);
        call.append();
    }
    call.set_field("groups");
    call.give_table();
    for (const auto& [name, cells] : finished.marks) {
        call.give_table();
        for (const Cell cell : cells) {
            call.give(cell);
            call.append();
        }
        call.set_field(name);
    }
    call.set_field("marks");
}

void add_structure_hooks(SceneState& scene, const Value& on_generated, StructureKind& kind) {
    const Callback owner{&scene.lua.author()};
    kind.is_ready = [&scene, owner](World& world) { return !owner.author->stopped && running_stage_of(scene, world); };
    kind.on_fault = [&scene, owner, name = kind.name](const Error& error) {
        scene.dispatcher.report(owner, fail("the structure {}: {}", name, error.message));
    };
    if (!on_generated.given()) return;
    kind.on_generated = [&scene, hook = scene.lua.keep(on_generated)](World& world, const FinishedStructure& finished) {
        const std::optional<size_t> stage = running_stage_of(scene, world);
        if (!stage) return;
        scene.dispatcher.random = Random(scramble(finished.site.key));
        const Result<> done = scene.lua.call(hook, {}, [&](Call& call) {
            give_handle(call, world_type, {*stage});
            give_finished_structure(call, *stage, finished);
        });
        if (!done) scene.dispatcher.report(hook, done.error());
    };
}

Result<> check_structure(SceneState& scene, const StructureKind& kind) {
    const DefinitionBook& book = definitions_of(scene);
    for (const std::string& biome : kind.where.biomes) {
        if (!book.find("biomes", biome) && !book.was_removed(biome)) return fail("there is no biome \"{}\"", biome);
    }
    if (!kind.loot.empty() && !book.find("loot", kind.loot)) return fail("there is no loot table \"{}\"", kind.loot);
    if (kind.foundation == Foundation::block) UNMOOR_TRY(content_of(scene).parse(kind.foundation_block));
    return {};
}

int register_structure(Call& call) {
    SceneState& scene = scene_of(call);
    std::vector<StructureKind>& kinds = places_of(scene).structures;
    StructureKind kind{name_to_register(call)};
    if (!is_content_name(kind.name)) call.arg(1, "name").reject("made of a-z, 0-9, _ and :");
    if (std::ranges::count(kinds, kind.name, &StructureKind::name) > 0) {
        throw ScriptError(text("there is a structure \"{}\" already", kind.name));
    }
    if (kinds.size() == max_structure_kinds) throw ScriptError(text("there may be at most {}", max_structure_kinds));
    const Value definition = call.arg(2, "definition");
    definition.options({"where", "file", "build", "layouts", "radius", "sink", "turn", "mirror", "air", "group", "kind",
                        "trim", "clear_trees", "clear_ground", "foundation", "loot", "tags", "on_generated"});
    ScriptLayouts layouts = structure_layouts_of(scene, definition);
    kind.layouts = std::move(layouts.all);
    const Value where = definition["where"];
    const Value clear_trees = definition["clear_trees"];
    const Result<SiteRules> rules =
        read_site_rules(where.given() ? json_of(where) : Json::Object(), layouts.radius,
                        clear_trees.given() ? std::optional(clear_trees.boolean()) : std::nullopt);
    if (!rules) throw ScriptError("in \"where\": " + rules.error().message);
    kind.where = *rules;
    const SiteGround on = kind.where.on;
    if (definition["sink"].given()) kind.sink = static_cast<int>(definition["sink"].integer(-128, 128));
    kind.turns = definition["turn"].boolean(true);
    kind.mirrors = definition["mirror"].boolean(true);
    kind.clears_ground = definition["clear_ground"].boolean(on == SiteGround::land || on == SiteGround::shore);
    read_structure_foundation(definition["foundation"], kind);
    kind.loot = definition["loot"].string("");
    size_t bytes = kind.loot.size() + kind.foundation_block.size();
    if (const Value tags = definition["tags"]; tags.given()) {
        tags.for_each_item(
            [&](const Value& tag) { admit_registration(call, kind.tags.emplace_back(tag.string()).size()); });
    }
    for (const std::string& biome : kind.where.biomes) bytes += biome.size();
    admit_registration(call, bytes);
    add_structure_hooks(scene, definition["on_generated"], kind);
    // A mod may yet register what it names.
    if (!scene.loading) must(check_structure(scene, kind));
    kinds.push_back(std::move(kind));
    return 0;
}

int register_loot(Call& call) {
    add_entry(call, "loot", name_to_register(call), call.arg(2, "definition"), {}, false);
    return 0;
}

World& places_world_of(const Call& call) {
    return stage_of(call, self_of(call, world_type)).world();
}

int locate_in_world(Call& call) {
    World& world = places_world_of(call);
    const Value options = call.arg(4, "options").options({"beyond", "within"});
    const auto metres = [](const Value& value) {
        return value.given() ? std::optional(number_within(value, 0.0, 1e9)) : std::nullopt;
    };
    const std::optional<LocatedStructure> found =
        must(locate_structure(world, call.arg(2, "kind").string(), call.arg(3, "near").cell(),
                              metres(options["beyond"]), metres(options["within"])));
    if (!found) return call.give_nil();
    call.give(found->origin);
    call.give(found->kind);
    return 2;
}

int place_in_world(Call& call) {
    World& world = places_world_of(call);
    const StructureKind& kind = *must(find_structure_kind(world, call.arg(2, "kind").string()));
    const Cell origin = call.arg(3, "p").cell() - one_up * kind.sink;
    const Value options = call.arg(4, "options").options({"turn", "mirror", "layout"});
    StructureSite site = structure_site_at(kind, world.record.settings.seed, origin);
    const BuildTurn turn = build_turn_of(options);
    if (options["turn"].given()) site.turn.quarters = turn.quarters;
    if (options["mirror"].given()) site.turn.mirrored = turn.mirrored;
    if (const Value layout = options["layout"]; layout.given()) {
        site.layout = static_cast<size_t>(layout.integer(1, std::ssize(kind.layouts)) - 1);
    }
    const CellBox bounds = must(place_structure(world, site, agent_of(call)));
    call.give(bounds.min);
    call.give(bounds.max);
    return 2;
}

/// The key as it is without a salt.
u64 salted_loot_key(u64 key, const Value& salt) {
    if (!salt.given()) return key;
    if (salt.is_string()) return keyed(key, fnv1a(salt.string()));
    if (!salt.is_number()) salt.reject("a whole number or text");
    // Up to this, a number is exact whether Lua holds it as an integer or not.
    constexpr i64 most = i64{1} << 53U;
    return keyed(scramble(key), static_cast<u64>(salt.integer(-most, most)));
}

int roll_loot_in_world(Call& call) {
    World& world = places_world_of(call);
    const u64 key = salted_loot_key(loot_key(world, call.arg(3, "p").cell()), call.arg(4, "salt"));
    const std::vector<ItemStack> stacks = must(roll_loot(world, call.arg(2, "loot").string(), key));
    call.give_table();
    for (const ItemStack& stack : stacks) {
        call.give_table();
        call.set("item", (*world.content)[stack.item].name);
        call.set("count", int{stack.count});
        call.set("wear", int{stack.wear});
        call.append();
    }
    return 1;
}

int fill_block_with_loot(Call& call) {
    const Handle& handle = self_of(call, call.arg(1, "self").userdata(group_type) ? group_type : world_type);
    World& world = stage_of(call, handle).world();
    Site block = container_at(world, static_cast<VolumeId>(handle.id), call.arg(2, "p").cell());
    const u64 key = salted_loot_key(loot_key(world, block.cell), call.arg(4, "salt"));
    std::vector<ItemStack> slots = block.data().slots;
    must(add_loot(world, slots, block.type(), call.arg(3, "loot").string(),
                  block.volume == VolumeId::world ? key : keyed(key, raw(block.volume))));
    store_slots(block, std::move(slots));
    return 0;
}

}  // namespace

PlaceScripts& places_of(SceneState& scene) {
    if (!scene.places) scene.places = std::make_shared<PlaceScripts>();
    return *scene.places;
}

Result<> check_structures(SceneState& scene) {
    for (const StructureKind& kind : places_of(scene).structures) {
        const Result<> checked = check_structure(scene, kind);
        if (!checked) return fail("the structure {}: {}", kind.name, checked.error().message);
    }
    return {};
}

void install_structures(SceneState& scene, Registry& registry) {
    add_structure_kinds(registry, places_of(scene).structures);
}

std::span<const Function> structure_functions() {
    static constexpr Function functions[]{{"register_structure", register_structure}, {"register_loot", register_loot}};
    return functions;
}

std::span<const Function> structure_methods() {
    static constexpr Function functions[]{
        {"locate", locate_in_world}, {"place_structure", place_in_world}, {"loot", roll_loot_in_world}};
    return functions;
}

std::span<const Function> loot_methods() {
    static constexpr Function functions[]{{"fill_loot", fill_block_with_loot}};
    return functions;
}

}  // namespace unmoor::lua
