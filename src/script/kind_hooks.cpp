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

    void credit(GroupKind& kind) const {
        kind.crush_credit = [*this, usual = kind.crush_credit](const World& world, const Group& group) {
            std::string name = usual(world, group);
            const auto give = [&](Call& call) {
                give_subject(call, group);
                call.give(name);
            };
            ask(give, [&](const Value& value) { name = printable(value.string().substr(0, 64)); });
            return name;
        };
    }

    void thud(GroupKind& kind) const {
        kind.thud = [*this, usual = kind.thud](const BlockState& block, const physics::Impact& impact) {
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

bool set_function_hook(SceneState& scene, GroupKind& kind, std::string_view key, const Value& function) {
    const HookSetter set(scene, function);
    const auto within = [](double low, double high) {
        return [=](const Value& value) { return number_within(value, low, high); };
    };
    const auto flag = [](const Value& value) { return value.boolean() ? 1.0 : 0.0; };
    if (const auto* event = std::ranges::find(event_hook_names, key); event != event_hook_names.end()) {
        set.event(kind, static_cast<GroupEvent::What>(event - event_hook_names.begin()));
    } else if (key == "density") {
        set.per_block(kind.density, within(0, 1e6));
    } else if (key == "buoyancy") {
        set.per_block(kind.buoyancy, within(0, 1e6));
    } else if (key == "fluid_drag") {
        set.per_block(kind.fluid_drag, within(0, 100));
    } else if (key == "bond_strength") {
        set.per_block(kind.bond_strength, within(0, 1e6));
    } else if (key == "flammable" || key == "can_strip") {
        set.per_block(key == "flammable" ? kind.flammable : kind.can_strip, flag);
    } else if (key == "cell_kind") {
        set.per_block(kind.cell_kind, [](const Value& value) { return static_cast<double>(raw(cell_kind_of(value))); });
    } else if (key == "blast_breaks" || key == "blast_wear") {
        set.amount(key == "blast_breaks" ? kind.blast_breaks : kind.blast_wear, 1.0);
    } else if (key == "push_impulse" || key == "crush_damage") {
        set.amount(key == "push_impulse" ? kind.push_impulse : kind.crush_damage, 1e9);
    } else if (key == "crush_credit") {
        set.credit(kind);
    } else if (key == "thud") {
        set.thud(kind);
    } else {
        return false;
    }
    return true;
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
