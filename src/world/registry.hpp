#pragma once

#include <functional>
#include "base/profile.hpp"
#include "base/result.hpp"
#include "model/behaviours.hpp"
#include "model/menu.hpp"
#include "world/components.hpp"
#include "world/group_kind.hpp"
#include "world/rules.hpp"

// How systems plug into the core. A system is a function that fills a `Registry`.
namespace unmoor {

struct Actor;
class Registry;
class Site;

struct System {
    std::string_view name;
    void (*install)(Registry&) = nullptr;
};

/// The parts of a tick in which systems act, in their order. Within one, they take turns in the order of their list.
enum class Phase : u8 {
    /// Before blocks are ticked.
    begin,
    /// Before joints are run and terrain is asked for.
    control,
    before_physics,
    /// Before entities are ticked.
    after_physics,
    after_entities,
    /// Before hooks and mods hear of the tick.
    players
};

/// What a block does that needs time, items or actors. Any of these may be null. None knows whether its block is in the
/// world or on a group.
struct BlockBehaviour {
    /// Returns whether a later random tick could do anything, even if nothing near the block changes.
    bool (*random_tick)(Site&) = nullptr;
    /// A quick test of whether a random tick could do anything. Without one, it could.
    bool (*restless)(const Site&) = nullptr;
    void (*scheduled_tick)(Site&) = nullptr;
    /// It may schedule a tick, and changes no cell.
    void (*neighbour_change)(Site&, Face) = nullptr;
    /// The block has just been put there.
    void (*arrival)(Site&) = nullptr;
    /// Returns whether the block took the right click.
    bool (*use)(Site&, Actor&) = nullptr;
    /// Returns whether bone meal did anything.
    bool (*fertilise)(Site&) = nullptr;
    /// The block has at least this many slots for items.
    int slots = 0;
    /// What is in its slots comes out when it goes.
    bool holds_items = false;
    /// It gets a scheduled tick when its items change.
    bool works_on_items = false;
    /// Each slot takes a single item, which anyone near can see.
    bool shows_items = false;
    /// It makes a vehicle of its build, so a part that comes loose with it counts as a player's own group.
    bool marks_vehicle = false;
    /// The screen that it opens, if any.
    MenuKind screen;
};

/// Decides what an entity does in one tick. Returns false once the entity is to be removed.
using Driver = bool (*)(World&, Actor&);

/// An event that is a query is handed a world that it cannot change, and may be asked from where the world is const.
template <class E>
using WorldFor = std::conditional_t<requires { E::is_query; }, const World, World>;

/// All that the systems of one world have declared. Its own components are the registries that systems keep for others
/// to fill, such as that of screens.
class Registry : public Components {
public:
    struct Step {
        /// Names it for the profiler and the watchdog.
        const ZoneSite* zone = nullptr;
        /// One of these is null.
        void (*run)(World&) = nullptr;
        Result<> (*run_or_fail)(World&) = nullptr;
    };

    /// Calls `listener(world, event)` for each such event, at once, after the listeners that came earlier.
    template <class E>
    void listen(std::type_identity_t<std::function<void(WorldFor<E>&, E&)>> listener) {
        if (listeners_.size() <= type_number<E>) listeners_.resize(type_number<E> + 1);
        std::shared_ptr<void>& list = listeners_[type_number<E>];
        if (!list) list = std::make_shared<Listeners<E>>();
        static_cast<Listeners<E>*>(list.get())->push_back(std::move(listener));
    }

    template <class E>
    void dispatch(WorldFor<E>& world, E& event) const {
        const size_t number = type_number<E>;
        if (number >= listeners_.size() || !listeners_[number]) return;
        for (const auto& listener : *static_cast<const Listeners<E>*>(listeners_[number].get())) listener(world, event);
    }

    /// Runs `step(world)` in that phase of every tick. If it returns an error, the tick fails. `name` must be a
    /// literal.
    void every_tick(Phase phase, const char* name, void (*step)(World&)) {
        steps[raw(phase)].push_back({&zone_named(name), step});
    }
    void every_tick(Phase phase, const char* name, Result<> (*step)(World&)) {
        steps[raw(phase)].push_back({&zone_named(name), nullptr, step});
    }

    /// Lets a saved component of a group, an actor or the world be loaded, and one that is shown be sent.
    template <SavedComponentType T>
    void add_component() {
        component_types.push_back(&component_type<T>);
    }

    bool has_system(std::string_view name) const { return std::ranges::count(systems, name) > 0; }
    Result<Rule> find_rule(std::string_view name) const;

    std::vector<std::string_view> systems;
    /// By phase.
    std::array<std::vector<Step>, raw(Phase::players) + 1> steps;
    std::vector<const ComponentType*> component_types;
    std::vector<Rule> rules;
    std::vector<GroupKind> group_kinds;
    std::map<Behaviour, BlockBehaviour> behaviours;
    /// By the name of a block: what that block alone does, before the behaviours that its data lists.
    std::map<std::string, BlockBehaviour, std::less<>> own_behaviours;
    /// By the name in `ActorRecord::driver`. That of an entity's role, such as "item", serves if it has none.
    std::map<std::string, Driver, std::less<>> drivers;

private:
    template <class E>
    using Listeners = std::vector<std::function<void(WorldFor<E>&, E&)>>;

    static const ZoneSite& zone_named(const char* name);

    /// By the number of the event's type.
    std::vector<std::shared_ptr<void>> listeners_;
};

/// A registry with what the core itself declares, and then what those systems do.
Registry make_registry(std::span<const System> systems);

}  // namespace unmoor
