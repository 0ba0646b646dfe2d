#include "engine/hooks.hpp"

namespace unmoor::engine {
namespace {

using InnerWhat = unmoor::GroupEvent::What;

constexpr std::array<std::pair<InnerWhat, GroupEvent::What>, 10> public_events{{
    {InnerWhat::joined, GroupEvent::What::joined},
    {InnerWhat::left, GroupEvent::What::left},
    {InnerWhat::pose, GroupEvent::What::pose},
    {InnerWhat::awake, GroupEvent::What::awake},
    {InnerWhat::settle, GroupEvent::What::settle},
    {InnerWhat::end_of_tick, GroupEvent::What::end_of_tick},
    {InnerWhat::impact, GroupEvent::What::impact},
    {InnerWhat::cells_removed, GroupEvent::What::cells_removed},
    {InnerWhat::bonds_broken, GroupEvent::What::bonds_broken},
    {InnerWhat::piece_spawned, GroupEvent::What::piece_spawned},
}};
static_assert(removal_cause_names.size() == 6 && raw(RemovalCause::impact) == raw(GroupEvent::Cause::impact));
static_assert(raw(unmoor::CellKind::soft) == raw(CellKind::soft) &&
              raw(unmoor::CellKind::loose) == raw(CellKind::loose));

Block block_of(const BlockState& state) {
    const BlockType& type = *state.type;
    return {type.name, type.material, type.density, state.geometry->volume, type.digging.hardness, type.resistance};
}

Impact impact_of(const physics::Impact& impact) {
    return {outward(impact.point.xyz), impact.speed, impact.mass};
}

/// Calls into the embedding program.
class Caller {
public:
    Caller(std::shared_ptr<const GroupKind> def, Simulation& simulation)
        : def_(std::move(def)), simulation_(&simulation) {}

    const GroupKind& def() const { return *def_; }

    template <class T, class Ask>
    T answer(T usual, Ask ask) const {
        try {
            return ask(usual);
        } catch (...) {
            simulation_->keep_fault();
            return usual;
        }
    }

    /// The same for a hook that is handed a group in the middle of a tick.
    template <class T, class Ask>
    T answer_for(const unmoor::Group& group, T usual, Ask ask) const {
        const bool was_asking = std::exchange(simulation_->asking, true);
        T given =
            answer(std::move(usual), [&](const T& value) { return ask(simulation_->handle(group.record.id), value); });
        simulation_->asking = was_asking;
        return given;
    }

    void tell(const unmoor::GroupEvent& event) const {
        const auto* what = std::ranges::find(public_events, event.what, [](const auto& row) { return row.first; });
        if (what == public_events.end()) return;
        GroupEvent told{what->second, simulation_->handle(event.group)};
        if (event.other != VolumeId::world) told.other = simulation_->handle(event.other);
        told.cause = static_cast<GroupEvent::Cause>(event.cause);
        for (const unmoor::Cell cell : event.cells) told.cells.push_back(outward(cell));
        for (const auto& [a, b] : event.cracks) told.bonds.emplace_back(outward(a), outward(b));
        if (event.impact) told.impact = impact_of(*event.impact);
        try {
            def_->on_event(*simulation_->owner, told);
        } catch (...) {
            simulation_->keep_fault();
        }
    }

private:
    std::shared_ptr<const GroupKind> def_;
    Simulation* simulation_;
};

/// A hook from a block, and perhaps a number, to a number from 0 to `high` or to a flag.
template <class T, class Own, class... More>
void wrap_block_hook(std::function<T(const BlockState&, More...)>& hook, const Caller& caller, Own GroupKind::* own,
                     const char* name = "", double high = 1.0) {
    if (!(caller.def().*own)) return;
    hook = [=, inherited = hook](const BlockState& block, More... more) {
        return caller.answer(inherited(block, more...), [&](T usual) {
            const T given = (caller.def().*own)(block_of(block), more..., usual);
            if (given != usual) within(given, 0.0, high, caller.def().name, name);
            return given;
        });
    };
}

template <class Own>
void wrap_group_hook(std::function<double(const unmoor::Group&, double)>& hook, const Caller& caller,
                     Own GroupKind::* own, const char* name, double high) {
    if (!(caller.def().*own)) return;
    hook = [=, inherited = hook](const unmoor::Group& group, double amount) {
        return caller.answer_for(group, inherited(group, amount), [&](const Group& handle, double usual) {
            return within((caller.def().*own)(handle, amount, usual), 0.0, high, caller.def().name, name);
        });
    };
}

unmoor::Thud ask_thud(const GroupKind& def, const BlockState& block, const physics::Impact& impact,
                      const unmoor::Thud& usual) {
    const Thud given = def.thud(block_of(block), impact_of(impact),
                                {std::string(timbre_names[raw(usual.timbre)]), usual.loudness, usual.size, usual.dust});
    const auto* timbre = std::ranges::find(timbre_names, given.timbre);
    if (timbre == timbre_names.end()) refuse("{}: thud: there is no timbre \"{}\"", def.name, given.timbre);
    return {static_cast<Timbre>(timbre - timbre_names.begin()),
            within(given.loudness, 0.0, 1.0, def.name, "thud's loudness"),
            within(given.size, 0.0, 1e6, def.name, "thud's size"), given.dust};
}

}  // namespace

double within(double value, double low, double high, std::string_view kind, std::string_view hook) {
    if (value >= low && value <= high) return value;
    refuse("{}: {} must be from {} to {} (got {})", kind, hook, low, high, value);
}

void set_functions(unmoor::GroupKind& kind, const std::shared_ptr<const GroupKind>& def, Simulation& simulation) {
    const Caller caller(def, simulation);
    wrap_block_hook(kind.density, caller, &GroupKind::density, "density", 1e6);
    wrap_block_hook(kind.buoyancy, caller, &GroupKind::buoyancy, "buoyancy", 1e8);
    wrap_block_hook(kind.fluid_drag, caller, &GroupKind::fluid_drag, "fluid_drag", 100.0);
    wrap_block_hook(kind.flammable, caller, &GroupKind::flammable);
    wrap_block_hook(kind.can_strip, caller, &GroupKind::can_strip);
    wrap_block_hook(kind.bond_strength, caller, &GroupKind::bond_strength, "bond_strength", 1e6);
    wrap_block_hook(kind.blast_breaks, caller, &GroupKind::blast_breaks, "blast_breaks", 1.0);
    wrap_block_hook(kind.blast_wear, caller, &GroupKind::blast_wear, "blast_wear", 1e6);
    wrap_group_hook(kind.push_impulse, caller, &GroupKind::push_impulse, "push_impulse", 1e15);
    wrap_group_hook(kind.crush_damage, caller, &GroupKind::crush_damage, "crush_damage", 1e6);
    if (def->cell_kind) {
        kind.cell_kind = [caller, inherited = kind.cell_kind](const BlockState& block) {
            return caller.answer(inherited(block), [&](unmoor::CellKind usual) {
                const CellKind given = caller.def().cell_kind(block_of(block), static_cast<CellKind>(usual));
                within(raw(given), 0, raw(CellKind::loose), caller.def().name, "cell_kind");
                return static_cast<unmoor::CellKind>(given);
            });
        };
    }
    if (def->thud) {
        kind.thud = [caller, inherited = kind.thud](const BlockState& block, const physics::Impact& impact) {
            return caller.answer(inherited(block, impact), [&](const unmoor::Thud& usual) {
                return ask_thud(caller.def(), block, impact, usual);
            });
        };
    }
    if (def->crush_credit) {
        kind.crush_credit = [caller, inherited = kind.crush_credit](const unmoor::World& world,
                                                                    const unmoor::Group& group) {
            return caller.answer_for(group, inherited(world, group), std::cref(caller.def().crush_credit));
        };
    }
    if (def->on_event) {
        kind.on_event = [caller, inherited = kind.on_event](unmoor::World& world, const unmoor::GroupEvent& event) {
            if (inherited) inherited(world, event);
            caller.tell(event);
        };
    }
}

}  // namespace unmoor::engine
