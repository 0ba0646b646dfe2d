#include "engine/hooks.hpp"

#include "world/players.hpp"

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
static_assert(reason_names.size() == 6 && raw(Reason::impact) == raw(GroupEvent::Cause::impact));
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

/// Sets one hook from the field of its name in a public `GroupKind`, if that is given. There is a `set` for each type
/// that a hook can have: those of values throw for a number that is out of range, and those of functions wrap the
/// program's own.
struct Binding {
    const GroupKind& def;
    /// Null while only the values are set.
    const Caller* caller;
    const char* name;
    double least;
    double most;

    template <class T, class Given>
    void set(T& hook, const std::optional<Given>& given) const {
        if (!given) return;
        if constexpr (std::is_same_v<Given, double>) {
            const double number = within(*given, least, most, def.name, name);
            hook = static_cast<std::conditional_t<std::is_same_v<T, double>, double, float>>(number);
        } else if constexpr (std::is_same_v<Given, Remains>) {
            hook = *given == Remains::drop     ? unmoor::Remains::drop
                   : *given == Remains::vanish ? unmoor::Remains::vanish
                                               : unmoor::Remains::stay;
        } else {
            hook = *given;
        }
    }

    template <class T, class Own, class... More>
    void set(std::function<T(const BlockState&, More...)>& hook, const std::function<Own>& own) const {
        if (!own || !caller) return;
        const Binding bound = *this;
        hook = [=, kept = *caller, inherited = hook](const BlockState& block, More... more) {
            return kept.answer(inherited(block, more...), [&](const T& usual) -> T {
                if constexpr (std::is_same_v<T, unmoor::Thud>) {
                    return ask_thud(kept.def(), block, more..., usual);
                } else if constexpr (std::is_same_v<T, unmoor::CellKind>) {
                    const CellKind given = own(block_of(block), static_cast<CellKind>(usual));
                    within(raw(given), bound.least, bound.most, bound.def.name, bound.name);
                    return static_cast<T>(given);
                } else {
                    const T given = own(block_of(block), more..., usual);
                    if (given != usual) within(given, bound.least, bound.most, bound.def.name, bound.name);
                    return given;
                }
            });
        };
    }

    template <class Own>
    void set(std::function<double(const unmoor::Group&, double)>& hook, const std::function<Own>& own) const {
        if (!own || !caller) return;
        hook = [bound = *this, own, kept = *caller, inherited = hook](const unmoor::Group& group, double amount) {
            return kept.answer_for(group, inherited(group, amount), [&](const Group& handle, double usual) {
                return within(own(handle, amount, usual), bound.least, bound.most, bound.def.name, bound.name);
            });
        };
    }

    template <class Own>
    void set(decltype(unmoor::GroupKind::crush_credit)& hook, const std::function<Own>& own) const {
        if (!own || !caller) return;
        hook = [own, kept = *caller, inherited = hook](const unmoor::World& world, const unmoor::Group& group) {
            return kept.answer_for(group, inherited(world, group), own);
        };
    }
};

/// It is a template so that a hook which the public header lacks is passed over.
template <class Definition>
void set_hooks(unmoor::GroupKind& kind, const Definition& def, const Caller* caller) {
#define UNMOOR_SET_HOOK(name, member, least, most) \
    if constexpr (requires { def.name; }) Binding{def, caller, #name, least, most}.set(kind.member, def.name);
    UNMOOR_KIND_HOOKS(UNMOOR_SET_HOOK)
#undef UNMOOR_SET_HOOK
    if (def.splits) kind.new_piece = *def.splits ? std::optional(kind.new_piece.value_or("")) : std::nullopt;
}

}  // namespace

double within(double value, double low, double high, std::string_view kind, std::string_view hook) {
    if (value >= low && value <= high) return value;
    refuse("{}: {} must be from {} to {} (got {})", kind, hook, low, high, value);
}

void set_values(unmoor::GroupKind& kind, const GroupKind& def) {
    set_hooks(kind, def, nullptr);
}

void set_values_and_functions(unmoor::GroupKind& kind, const std::shared_ptr<const GroupKind>& def,
                              Simulation& simulation) {
    const Caller caller(def, simulation);
    set_hooks(kind, *def, &caller);
    if (def->on_event) {
        kind.on_event = [caller, inherited = kind.on_event](unmoor::World& world, const unmoor::GroupEvent& event) {
            if (inherited) inherited(world, event);
            caller.tell(event);
        };
    }
}

}  // namespace unmoor::engine
