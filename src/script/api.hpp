#pragma once

#include "base/profile.hpp"
#include "content/json.hpp"
#include "script/binding.hpp"
#include "script/dispatcher.hpp"
#include "script/form_definition.hpp"
#include "script/moving_scripts.hpp"
#include "script/prompt.hpp"
#include "script/stage.hpp"
#include "world/site.hpp"

// What the files of the Lua API share. `data/lua` documents each call.
namespace unmoor::lua {

/// A hook of a group kind that is a function of a block, and its answer for each state.
struct BlockHook {
    Callback callback;
    std::function<double(const Value&)> read;
    std::function<void(Call&, const BlockState&)> give_usual;
    /// NaN for the usual.
    std::vector<double> answers;
};

struct PlaceScripts;

/// A scene and its mods, or the mods of a world that is served. It is the context of every call.
struct SceneState {
    SceneOptions options;
    bool is_scene = true;
    /// Each mod's files, and one for each call that defined some.
    std::vector<ContentFile> extra_content;
    std::vector<GroupKind> kinds;
    std::deque<BlockHook> block_hooks;
    MovingScripts moving;
    /// `places_of` makes it.
    std::shared_ptr<PlaceScripts> places;
    /// Made at the first need, and again after each registration.
    std::shared_ptr<const Content> content;
    /// The mod that is being loaded, and how much it has registered.
    const Author* loading = nullptr;
    size_t registered_bytes = 0;
    /// For each mod, the reference of what its `init.lua` returned.
    std::map<std::string, int, std::less<>> exports;
    FormDefinitions forms;
    Dispatcher dispatcher{*this};
    Prompt prompt;
    /// Every world that was opened, in order. A closed one is null, so that its old handles can say so.
    std::vector<std::unique_ptr<Stage>> stages;
    /// From the first time that they are asked for.
    std::optional<ZoneTotals> zones;
    /// The last, since a scene's finalizers may use the rest.
    Interpreter lua;
};

/// What a world, a group, a player, an entity or an inventory is in Lua. It owns nothing, and may outlive what it
/// names.
struct Handle {
    size_t stage = 0;
    /// A volume's or an entity's id, or a scripted player's visit.
    u64 id = 0;
    /// A player's name, ended by a zero.
    std::array<char, 40> name{};
    /// Of an inventory.
    Cell cell;
};

constexpr const char* world_type = "unmoor.World";
constexpr const char* group_type = "unmoor.Group";
constexpr const char* player_type = "unmoor.Player";
constexpr const char* entity_type = "unmoor.Entity";
constexpr const char* inventory_type = "unmoor.Inventory";
constexpr const char* joint_type = "unmoor.Joint";
/// The id in the handle of a player's armour. That of what they carry is 0.
constexpr u64 armour_inventory = 1;

SceneState& scene_of(const Call& call);
/// Whose doing a call is: nobody's, unless it is made for a player's command.
inline const Agent& agent_of(const Call& call) {
    return scene_of(call).dispatcher.caller;
}
/// `self`, which must be of that type.
const Handle& self_of(const Call& call, const char* type);
/// The world that a handle belongs to, which must still be open.
Stage& stage_of(const Call& call, const Handle& handle);
int give_handle(Call& call, const char* type, const Handle& handle);
/// A group of the same world as `sibling`.
int give_group(Call& call, const Handle& sibling, VolumeId group);
/// The world or a group.
int give_volume(Call& call, size_t stage, VolumeId volume);

/// The box between two arguments, `a` and `b`.
CellBox box_of(const Call& call, int first_position);
/// By its place among the names.
template <class Enum>
Enum choice_of(const Value& value, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, value.string());
    if (found != names.end()) return static_cast<Enum>(found - names.begin());
    std::string all;
    for (const std::string_view name : names) all += text("{}{}", all.empty() ? "one of " : ", ", name);
    value.reject(all);
}

GameMode mode_of(const Value& value);
ItemId item_of(const Content& content, const Value& value);
double number_within(const Value& value, double low, double high);
/// 1 if it is left out.
int amount_of(const Value& value);
/// Text that fits a sign.
std::string sign_text_of(const Value& value);
/// A block that holds items.
Site container_at(World& world, VolumeId volume, Cell cell);
/// A linear velocity and a spin, either of which may be left out.
Velocity velocity_of(const Value& linear, const Value& spin);

/// The `collision` and `float` of some options.
GroupFlags flags_of(const Value& options);
/// Counts a registration of that size against a mod, which may make them only while it loads.
void admit_registration(const Call& call, size_t bytes = 0);
/// Throws if a world is open.
void check_no_world(const Call& call);
/// The first argument, which has a prefix. No world may be open.
std::string name_to_register(const Call& call);

/// A table with a first item is a list. So is an empty one within another.
/// Its own fields that are functions are left out.
Json json_of(const Value& value);
const Content& content_of(SceneState& scene);
/// Adds a document in the form of a content file. No world is open.
/// A scene's is checked at once, and a mod's when all of it has been loaded.
void add_content(const Call& call, const Json& document);
/// Asks the hooks that are functions of a block about every state. It fails only by a hook of the scene or of the
/// mod that has just run; where another's fails, the usual answer stands.
Result<> bake_hooks(SceneState& scene, const Author* newcomer = nullptr);
/// Adds the types of the handles, and the global `unmoor`.
void add_api(SceneState& scene);

int register_group_kind(Call& call);
int define_fluids(Call& call);
int remove_fluid(Call& call);
int remove_fluid_effect(Call& call);
std::span<const Function> global_functions();
std::span<const Function> registering_functions();
std::span<const Function> listening_functions();
std::span<const Function> measuring_functions();
/// What `data` is read and written by.
std::span<const Function> data_accessors();
std::span<const Function> volume_methods();
std::span<const Function> world_methods();
std::span<const Function> group_methods();
std::span<const Function> player_methods();
/// Those of a player whom a scene has joined.
std::span<const Function> actor_methods();
/// Those of a world that find players.
std::span<const Function> roster_methods();
std::span<const Function> survival_methods();
std::span<const Function> entity_methods();
std::span<const Function> inventory_methods();
std::span<const Function> joint_methods();
/// Those of a world that concern joints.
std::span<const Function> linking_methods();

}  // namespace unmoor::lua
