#include "script/kind_hooks.hpp"

#include "script/event_tables.hpp"

namespace unmoor::lua {
namespace {

constexpr std::array<std::string_view, 3> cell_kind_names{"solid", "soft", "loose"};

/// In the order of `GroupEvent::What`.
constexpr std::array<std::string_view, 10> event_hook_names{
    "on_joined",      "on_left",   "on_pose",          "on_awake",        "on_settle",
    "on_end_of_tick", "on_impact", "on_cells_removed", "on_bonds_broken", "on_piece_spawned"};

/// Sets hooks to one function. Each is also handed the usual answer, which stands if it returns nil or fails.
class HookSetter {
public:
    HookSetter(SceneState& scene, const Value& function) : scene_(scene), callback_(scene.lua.keep(function)) {}

    /// These are asked about every state before the world opens, so any thread can look them up.
    template <class T, class... Rest>
    void per_block(std::function<T(const BlockState&, Rest...)>& hook, std::function<double(const Value&)> read) const {
        const auto give_usual = [usual = hook](Call& call, const BlockState& block) {
            if constexpr (std::is_enum_v<T>) {
                call.give(cell_kind_names[raw(usual(block))]);
            } else {
                call.give(usual(block, static_cast<Rest>(block.mass())...));
            }
        };
        const BlockHook* baked = &scene_.block_hooks.emplace_back(callback_, std::move(read), give_usual);
        hook = [baked, usual = hook](const BlockState& block, Rest... rest) -> T {
            const size_t id = raw(block.type->first_state) + state_number(block);
            if (id >= baked->answers.size() || std::isnan(baked->answers[id])) return usual(block, rest...);
            if constexpr (std::is_enum_v<T>) {
                return static_cast<T>(static_cast<int>(baked->answers[id]));
            } else {
                return static_cast<T>(baked->answers[id]);
            }
        };
    }

    template <class Subject>
    void amount(std::function<double(const Subject&, double)>& hook, double most) const {
        hook = [*this, most, usual = hook](const Subject& subject, double given) {
            double answer = usual(subject, given);
            const auto give = [&](Call& call) {
                give_subject(call, subject);
                call.give(given);
                call.give(answer);
            };
            ask(give, [&](const Value& value) { answer = std::clamp(value.number(), 0.0, most); });
            return answer;
        };
    }

    void credit(decltype(GroupKind::crush_credit)& hook) const {
        hook = [*this, usual = hook](const World& world, const Group& group) {
            std::string name = usual(world, group);
            const auto give = [&](Call& call) {
                give_subject(call, group);
                call.give(name);
            };
            ask(give, [&](const Value& value) { name = printable(value.string().substr(0, 64)); });
            return name;
        };
    }

    void thud(decltype(GroupKind::thud)& hook) const {
        hook = [*this, usual = hook](const BlockState& block, const physics::Impact& impact) {
            Thud thud = usual(block, impact);
            const auto give = [&](Call& call) {
                give_block(call, block);
                call.give(impact.speed);
                call.give_table();
                call.set("timbre", timbre_names[raw(thud.timbre)]);
                call.set("loudness", thud.loudness);
                call.set("size", thud.size);
                call.set("dust", thud.dust);
            };
            ask(give, [&](const Value& value) { thud = changed_thud(thud, value); });
            return thud;
        };
    }

    void event(GroupKind& kind, GroupEvent::What what) const {
        kind.hears_ticks = (kind.on_event && kind.hears_ticks) || what == GroupEvent::What::end_of_tick;
        kind.on_event = [*this, what, others = kind.on_event](World& world, const GroupEvent& event) {
            if (event.what == what) {
                scene_.dispatcher.post(world, {callback_, event});
            } else if (others) {
                others(world, event);
            }
        };
    }

private:
    static void give_subject(Call& call, const BlockState& block) { give_block(call, block); }
    static void give_subject(Call& call, const Group& group) {
        call.give_table();
        call.set("id", static_cast<i64>(group.record.id));
        call.set("mass", group.mass.mass);
        call.set("block_count", static_cast<i64>(group.grid.block_count()));
        call.set("owner", group.record.ownership.owner);
    }

    void ask(const std::function<void(Call&)>& give, const std::function<void(const Value&)>& take) const {
        scene_.dispatcher.ask(callback_, give, [&](const Call& answer) {
            if (const Value value = answer.arg(1, "its answer"); value.given()) take(value);
        });
    }

    SceneState& scene_;
    Callback callback_;
};

/// What a definition gives for one hook, and the bounds of its number. There is a `set` for each type that a hook can
/// have.
struct Definition {
    SceneState& scene;
    std::string_view key;
    const Value& value;
    double least;
    double most;

    template <class T>
    static T read(const Value& given, double least, double most) {
        if constexpr (std::is_same_v<T, bool>) {
            return given.boolean();
        } else if constexpr (std::is_same_v<T, CellKind>) {
            return cell_kind_of(given);
        } else if constexpr (std::is_same_v<T, Remains>) {
            const std::string name = given.string();
            if (name != "drop" && name != "vanish" && name != "stay") given.reject(R"("drop", "vanish" or "stay")");
            return name == "drop" ? Remains::drop : name == "vanish" ? Remains::vanish : Remains::stay;
        } else {
            return static_cast<T>(number_within(given, least, most));
        }
    }

    template <class T>
    void set(T& hook) const {
        hook = read<T>(value, least, most);
    }
    template <class T>
    void set(std::optional<T>& hook) const {
        hook = read<T>(value, least, most);
    }
    void set(std::optional<std::string>& hook) const {
        hook = value.is_boolean() && !value.boolean() ? std::nullopt : std::optional(value.string());
    }

    template <class T, class... Rest>
    void bake(std::function<T(const BlockState&, Rest...)>& hook) const {
        HookSetter(scene, value).per_block(hook, [low = least, high = most](const Value& answer) {
            if constexpr (std::is_enum_v<T>) {
                return static_cast<double>(raw(read<T>(answer, low, high)));
            } else {
                return static_cast<double>(read<T>(answer, low, high));
            }
        });
    }
    template <class T>
    void set(GroupKind::PerBlock<T>& hook) const {
        if (value.is_function()) return bake(hook);
        // With no density in any block, a group would have no mass.
        hook = [constant = read<T>(value, key == "density" ? 1.0 : least, most)](const BlockState& /*block*/) {
            return constant;
        };
    }
    void set(std::function<double(const BlockState&, double)>& hook) const {
        const bool is_buoyancy = key == "buoyancy";
        if (value.is_function()) return is_buoyancy ? bake(hook) : HookSetter(scene, value).amount(hook, most);
        // A buoyancy is given for a whole cubic metre.
        hook = [is_buoyancy, constant = read<double>(value, least, most)](const BlockState& block, double /*amount*/) {
            return is_buoyancy ? constant * block.geometry->volume : constant;
        };
    }
    void set(std::function<double(const Group&, double)>& hook) const {
        if (value.is_function()) return HookSetter(scene, value).amount(hook, most);
        // A push is given for a player's whole strength.
        hook = [is_push = key == "push_impulse", constant = read<double>(value, least, most)](
                   const Group& /*group*/, double share) { return is_push ? share * constant : constant; };
    }
    void set(decltype(GroupKind::crush_credit)& hook) const { setter().credit(hook); }
    void set(decltype(GroupKind::thud)& hook) const { setter().thud(hook); }

    HookSetter setter() const {
        if (!value.is_function()) value.reject("a function");
        return {scene, value};
    }
};

}  // namespace

CellKind cell_kind_of(const Value& value) {
    return choice_of<CellKind>(value, cell_kind_names);
}

Thud changed_thud(Thud thud, const Value& changes) {
    changes.options({"timbre", "loudness", "size", "dust"});
    if (const Value timbre = changes["timbre"]; timbre.given()) thud.timbre = choice_of<Timbre>(timbre, timbre_names);
    return {thud.timbre, changes["loudness"].number(thud.loudness), changes["size"].number(thud.size),
            static_cast<int>(std::clamp(changes["dust"].number(thud.dust), 0.0, 255.0))};
}

void set_hook(SceneState& scene, GroupKind& kind, std::string_view key, const Value& value) {
    if (const auto* event = std::ranges::find(event_hook_names, key); event != event_hook_names.end()) {
        return Definition{scene, key, value, 0, 0}.setter().event(
            kind, static_cast<GroupEvent::What>(event - event_hook_names.begin()));
    }
    if (key == "float_depth") {
        kind.buoyancy = [depth = number_within(value, 0.01, 100)](const BlockState& /*block*/, double mass) {
            return mass / depth;
        };
        return;
    }
#define UNMOOR_SET_HOOK(name, member, least, most) \
    if (key == #name) return Definition{scene, key, value, least, most}.set(kind.member);
    UNMOOR_KIND_HOOKS(UNMOOR_SET_HOOK)
#undef UNMOOR_SET_HOOK
    throw ScriptError(text("a group kind has no hook \"{}\"", key));
}

Result<> bake_hooks(SceneState& scene, const Author* newcomer) {
    constexpr i64 steps_for_a_state = 100'000;
    const Content& content = content_of(scene);
    for (BlockHook& hook : scene.block_hooks) {
        const i64 last_step = scene.lua.steps_taken() + budgets.steps_to_load;
        // Content only grows, so what has been answered stands.
        while (hook.answers.size() < content.state_count()) {
            const BlockState& block = content[static_cast<StateId>(hook.answers.size())];
            double answer = std::numeric_limits<double>::quiet_NaN();
            const auto give = [&](Call& call) {
                give_block(call, block);
                hook.give_usual(call, block);
            };
            const auto take = [&](const Call& results) {
                if (const Value value = results.arg(1, "its answer"); value.given()) answer = hook.read(value);
            };
            const Interpreter::Terms terms{std::min(steps_for_a_state, last_step - scene.lua.steps_taken()), true};
            if (const Result<> asked = hook.answers.empty() || hook.callback.author->stopped
                                           ? Result<>()
                                           : scene.lua.call(hook.callback, terms, give, take);
                !asked) {
                const Error fault{text("{} (asked about {})", asked.error().message, block.type->name)};
                if (!hook.callback.author->is_mod() || hook.callback.author == newcomer) return fault;
                scene.dispatcher.report(hook.callback, fault);
            }
            hook.answers.push_back(answer);
        }
    }
    return {};
}

}  // namespace unmoor::lua
