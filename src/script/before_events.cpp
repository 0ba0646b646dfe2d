#include "script/before_events.hpp"

#include "base/process.hpp"
#include "base/unicode.hpp"
#include "script/api_rules.hpp"
#include "script/event_tables.hpp"
#include "script/stack_tables.hpp"
#include "server/commands.hpp"
#include "world/actors.hpp"
#include "world/before.hpp"
#include "world/drops.hpp"
#include "world/players.hpp"
#include "world/streaming.hpp"

namespace unmoor::lua {
namespace {

/// The calls that leave every block, group, actor and inventory where the action in progress has it.
constexpr std::string_view calls_while_deciding =
    " random mod blocks translate data __newindex block_data set_block_data tell after every cancel start_timer "
    "stop_timer timer get count fluid light count_fluid inventory sign_text fire_count fire wear find_blocks "
    "nearest_block generator seed has_charted raycast find_groups find_players find_entities tick surface groups group "
    "entities joints players "
    "player rule time weather wind is_raining protected team teams spawn_point id alive block_count bounds mass lift "
    "flooded asleep center rotation to_world to_local velocity kind ends length angle name online position eye "
    "standing_on seat aim held held_slot held_stack mode health max_health food statistic speeds is_operator may item "
    "burning room_for size stack stacks translate_in translate_plural untranslated definition definitions entity "
    "driver heading keys in_water look_around owner mind move form_name form_items set_hud update_hud play_sound "
    "sea_height particles joint tether travel stalled ";

struct BeforeEventRules {
    /// What one mod's `before_` callbacks may take together in a tick. The time is the processor's, and is long so that
    /// a busy machine refuses nothing.
    i64 steps_in_a_tick = 5'000'000;
    double seconds_in_a_tick = 0.5;
    i64 steps_for_an_event = 100;
    size_t longest_reason = 500;
    size_t most_drops = 256;
    double farthest_offset = 64.0;
};
constexpr BeforeEventRules before_event_rules;

/// In the order of `HarmKind`.
constexpr std::array<std::string_view, 12> damage_cause_names{
    "fall", "drowning", "fire", "prick", "hunger", "melee", "crush", "abyss", "blast", "shot", "lightning", "crash"};

/// A component of the world: what each author's `before_` callbacks have taken in the tick.
struct BeforeEventCosts {
    struct Spent {
        u64 tick = 0;
        u64 calls = 0;
        i64 steps = 0;
        double seconds = 0.0;
    };
    std::map<const Author*, Spent> by_author;
};

/// One action on its way past the callbacks. They share one table, so each sees what the earlier ones have altered.
struct BeforeQuestion {
    Before what{};
    /// The fields that it has in common with the events that come after.
    Happening about;
    /// Adds the others.
    std::function<void(Call&, size_t stage)> describe;
    /// Reads the table after each callback, and throws if something in it is wrong.
    std::function<void(const Call&, const Value& event)> take_changes;
    /// Who is told the reason for a refusal; may be null.
    const Actor* hearer = nullptr;
    /// It is asked from within a loop over sections, groups or entities, so nothing may be loaded.
    bool bars_loading = false;
};

class BeforeAsker {
public:
    BeforeAsker(SceneState& scripts, World& world, size_t stage, const BeforeQuestion& question)
        : scripts_(scripts), world_(world), stage_(stage), question_(question) {}

    Result<> ask_all() {
        const bool was_deciding = std::exchange(scripts_.lua.is_deciding, true);
        const Random outer_random = scripts_.dispatcher.random;
        std::optional<std::string> reason;
        // A scene's callback may add listeners, so this goes by index.
        const std::vector<Callback>& callbacks = scripts_.dispatcher.before_listeners.at(question_.what);
        for (size_t index = 0; !reason && index < callbacks.size(); ++index) reason = ask(callbacks[index]);
        scripts_.dispatcher.random = outer_random;
        scripts_.lua.is_deciding = was_deciding;
        if (table_) Call(scripts_.lua.worker(), nullptr).release(*table_);
        if (!reason) return {};
        if (question_.hearer && !reason->empty()) tell(world_, *question_.hearer, *reason);
        return Error{reason->empty() ? "it is not allowed here" : *reason};
    }

private:
    /// The reason, which may be empty, if the action is refused.
    std::optional<std::string> ask(Callback callback) {
        const BeforeEventRules& rules = before_event_rules;
        Author& author = *callback.author;
        BeforeEventCosts::Spent& spent = world_.get<BeforeEventCosts>().by_author[&author];
        if (spent.tick != world_.record.tick) {
            spent = {world_.record.tick};
            author.lines = 0;
        }
        if (author.stopped) return unanswered(author, "it is stopped");
        if (author.is_mod() && (spent.steps > rules.steps_in_a_tick || spent.seconds > rules.seconds_in_a_tick)) {
            return unanswered(author, "its before_ callbacks have used up their budget for a tick");
        }
        scripts_.dispatcher.random = Random(keyed(keyed(world_.random_key(), fnv1a(author.name)), ++spent.calls));
        const i64 first_step = scripts_.lua.steps_taken();
        const double began = thread_seconds();
        std::optional<std::string> reason;
        const Result<> ran = scripts_.lua.call(
            callback, {}, [&](Call& call) { give_arguments(call); },
            [&](const Call& answer) { reason = read(answer); });
        spent.steps += scripts_.lua.steps_taken() - first_step + rules.steps_for_an_event;
        spent.seconds += thread_seconds() - began;
        if (ran) return reason;
        scripts_.dispatcher.report(callback, ran.error());
        return author.is_mod() ? unanswered(author, author.stopped ? "it is stopped" : "its callback has failed") : "";
    }

    void give_arguments(const Call& bare) {
        Call call(bare.state(), &scripts_);
        give_handle(call, world_type, {stage_});
        if (table_) {
            call.give_anchored(*table_);
            return;
        }
        give_event(call, *scripts_.stages[stage_], stage_, question_.about);
        if (question_.describe) question_.describe(call, stage_);
        table_ = call.last().anchor();
    }

    std::optional<std::string> read(const Call& answer) const {
        if (const Value verdict = answer.arg(1, "its answer"); verdict.is_boolean() && !verdict.boolean()) {
            return printable(utf8_prefix(answer.arg(2, "its reason").string(""), before_event_rules.longest_reason));
        }
        if (question_.take_changes && table_) {
            Call call(answer.state(), &scripts_);
            call.give_anchored(*table_);
            question_.take_changes(call, call.last());
        }
        return std::nullopt;
    }

    std::string unanswered(const Author& author, std::string_view why) const {
        scripts_.dispatcher.announce(text("the mod {} cannot answer {}, so that action is refused: {}", author.name,
                                          before_names[raw(question_.what)].first, why));
        return text("The mod {} cannot answer, so that is refused", author.name);
    }

    SceneState& scripts_;
    World& world_;
    size_t stage_;
    const BeforeQuestion& question_;
    /// The reference of the event's table, once it has been made.
    std::optional<int> table_;
};

Result<> ask_before(SceneState& scripts, World& world, const BeforeQuestion& question) {
    const std::optional<size_t> stage = scripts.dispatcher.stage_of_world(world);
    if (!stage) return {};
    const bool was_barred = world.get<LoadingBar>().is_set;
    world.get<LoadingBar>().is_set = was_barred || question.bars_loading;
    Result<> answer = BeforeAsker(scripts, world, *stage, question).ask_all();
    world.get<LoadingBar>().is_set = was_barred;
    return answer;
}

/// What an actor does with what they hold.
BeforeQuestion question_of_hand(Before what, const Actor& actor) {
    const ItemStack& held = actor.record.inventory.held();
    Happening about{.what = Happening::What::item_used, .player = actor.record.name, .item = held.item};
    if (!actor.is_player()) about.entity = actor.record.id;
    about.details = std::make_shared<HappeningDetails>(HappeningDetails{.stack = held});
    return {.what = what, .about = std::move(about), .hearer = actor.online() ? &actor : nullptr};
}

BeforeQuestion question_of_hand(Before what, const Actor& actor, const Site& site, StateId block) {
    BeforeQuestion question = question_of_hand(what, actor);
    Happening& about = question.about;
    std::tie(about.volume, about.cell, about.block, about.at) =
        std::tuple(site.volume, site.cell, block, site.center());
    return question;
}

BeforeQuestion question_about(World& world, BeforeDig& dig) {
    BeforeQuestion question = question_of_hand(Before::block_broken, dig.actor, dig.block, dig.block.state());
    question.describe = [&](Call& call, size_t /*stage*/) {
        Site block = dig.block;
        const BlockType& type = block.type();
        const Content& content = block.content();
        give_stacks(call, content,
                    roll_drops(content, dig.harvests ? std::span(type.drops) : std::span<const Drop>(),
                               raw(block.state()) - raw(type.first_state),
                               content[dig.actor.record.inventory.held().item].tool, block.random()));
        call.set_field("drops");
    };
    question.take_changes = [&](const Call& call, const Value& event) {
        std::vector<ItemStack>& drops = dig.drops.emplace();
        event["drops"].for_each_item([&](const Value& stack) {
            if (drops.size() == before_event_rules.most_drops) {
                throw ScriptError(text("a block drops at most {} stacks", before_event_rules.most_drops));
            }
            drops.push_back(stack_of(call, *world.content, stack));
        });
    };
    return question;
}

BeforeQuestion question_about(World& world, BeforePlace& place) {
    BeforeQuestion question = question_of_hand(Before::block_placed, place.actor, place.spot, place.state);
    question.take_changes = [&](const Call& /*call*/, const Value& event) {
        const Value name = event["block"];
        place.block = world.content->find_block(name.string()).value_or(BlockId::air);
        if (place.block == BlockId::air) name.reject("the name of a block other than air");
    };
    return question;
}

BeforeQuestion question_about(World& /*world*/, BeforeUseBlock& use) {
    BeforeQuestion question = question_of_hand(Before::block_used, use.actor, use.block, use.block.state());
    question.describe = [&](Call& call, size_t /*stage*/) { call.set("sneaking", use.sneaking); };
    question.take_changes = [&](const Call& /*call*/, const Value& event) {
        use.sneaking = event["sneaking"].boolean();
    };
    return question;
}

BeforeQuestion question_about(World& world, BeforeUseCreature& use) {
    BeforeQuestion question = question_of_hand(Before::entity_used, use.actor);
    question.about.entity = use.creature.record.id;
    question.about.at = position_of(world, use.creature);
    return question;
}

BeforeQuestion question_about(World& /*world*/, BeforeUseItem& use) {
    return question_of_hand(Before::item_used, use.actor);
}

BeforeQuestion question_about(World& world, BeforeUseBucket& use) {
    BeforeQuestion question = question_of_hand(Before::bucket_used, use.actor, use.spot, StateId::air);
    question.describe = [&](Call& call, size_t stage) {
        give_volume(call, stage, use.spot.volume);
        call.set_field("volume");
        call.set("cell", use.spot.cell);
        call.set("fluid", (*world.content)[use.fluid].name);
        call.set("pours", use.pours);
    };
    return question;
}

BeforeQuestion question_about(World& world, BeforeDamage& damage) {
    const Actor& victim = damage.victim;
    const Actor* attacker = std::as_const(world).find_player(damage.harm.agent.player);
    BeforeQuestion question{Before::damage, {.player = victim.record.name, .at = position_of(world, victim)}};
    if (!victim.is_player()) question.about.entity = victim.record.id;
    question.hearer = attacker;
    question.bars_loading = true;
    question.describe = [&, attacker](Call& call, size_t stage) {
        call.set("points", damage.points);
        call.set("cause", damage_cause_names[raw(damage.harm.kind)]);
        if (!damage.harm.by.empty()) call.set("by", damage.harm.by);
        if (!attacker) return;
        give_actor(call, stage, *attacker);
        call.set_field("attacker");
    };
    question.take_changes = [&](const Call& /*call*/, const Value& event) {
        damage.points = std::max(0.0, event["points"].number());
    };
    return question;
}

BeforeQuestion question_about(World& /*world*/, BeforeChat& chat) {
    BeforeQuestion question{Before::chat, {.player = chat.line.player, .words = chat.line.words}};
    question.hearer = &chat.actor;
    question.take_changes = [&](const Call& /*call*/, const Value& event) {
        chat.line.words = printable(utf8_prefix(event["text"].string(), 2 * max_command_bytes));
        chat.line.hearers.reset();
        if (!event["to"].given()) return;
        std::vector<std::string>& hearers = chat.line.hearers.emplace();
        event["to"].for_each_item([&](const Value& each) {
            const auto* player = static_cast<const Handle*>(each.userdata(player_type));
            if (!player) each.reject("a player");
            hearers.emplace_back(player->name.data());
        });
    };
    return question;
}

BeforeQuestion question_about(World& world, BeforeAssemble& assembly) {
    BeforeQuestion question{Before::assemble, {.player = assembly.by.player}};
    question.describe = [&](Call& call, size_t /*stage*/) {
        call.set("a", assembly.box.min);
        call.set("b", assembly.box.max);
        call.set("block_count", assembly.blocks);
        call.set("kind", assembly.kind);
    };
    question.take_changes = [&](const Call& /*call*/, const Value& event) {
        const Value kind = event["kind"];
        if (kind.string() != assembly.kind && !world.kinds.find(kind.string())) kind.reject("the name of a group kind");
        assembly.kind = kind.string();
    };
    return question;
}

BeforeQuestion question_about(World& /*world*/, BeforeMoor& mooring) {
    BeforeQuestion question{Before::moor, {.player = mooring.by.player}};
    question.describe = [&](Call& call, size_t stage) {
        give_volume(call, stage, mooring.group.record.id);
        call.set_field("group");
        call.set("a", mooring.box.min);
        call.set("b", mooring.box.max);
        call.set("offset", Cell{});
    };
    question.take_changes = [&](const Call& /*call*/, const Value& event) {
        const Value offset = event["offset"];
        if (glm::length(offset.vector()) > before_event_rules.farthest_offset) {
            offset.reject(text("at most {} cells long", before_event_rules.farthest_offset));
        }
        mooring.offset = offset.cell() - Cell{};
    };
    return question;
}

template <class Action>
void listen_before(SceneState& scripts, Registry& registry, Before what) {
    registry.listen<Action>([&scripts, what](World& world, Action& action) {
        if (!action.answer || !scripts.dispatcher.before_listeners.contains(what)) return;
        action.answer = ask_before(scripts, world, question_about(world, action));
    });
}

/// Fire, blasts, blows and collapses ask about each cell while they loop over sections and groups.
void ask_before_block_damage(SceneState& scripts, World& world, AccessQuery& query) {
    const Site block(world, query.volume, query.box.min);
    if (block.state() == StateId::air) return;
    BeforeQuestion question{Before::block_damaged,
                            {{}, query.by.player, block.volume, block.cell, block.state(), block.center()}};
    question.bars_loading = true;
    query.answer = ask_before(scripts, world, question);
}

}  // namespace

void install_before_events(SceneState& scripts, Registry& registry) {
    listen_before<BeforeDig>(scripts, registry, Before::block_broken);
    listen_before<BeforePlace>(scripts, registry, Before::block_placed);
    listen_before<BeforeUseBlock>(scripts, registry, Before::block_used);
    listen_before<BeforeUseCreature>(scripts, registry, Before::entity_used);
    listen_before<BeforeUseItem>(scripts, registry, Before::item_used);
    listen_before<BeforeUseBucket>(scripts, registry, Before::bucket_used);
    listen_before<BeforeDamage>(scripts, registry, Before::damage);
    listen_before<BeforeChat>(scripts, registry, Before::chat);
    listen_before<BeforeAssemble>(scripts, registry, Before::assemble);
    listen_before<BeforeMoor>(scripts, registry, Before::moor);
    registry.listen<AccessQuery>([&scripts](const World& world, AccessQuery& query) {
        if (query.access != Access::harm || !query.answer) return;
        // The callbacks only read it, and write tables that are stored at the end of the tick.
        if (scripts.dispatcher.before_listeners.contains(Before::block_damaged)) {
            ask_before_block_damage(scripts, const_cast<World&>(world), query);
        }
    });
}

void check_call_while_deciding(std::string_view name) {
    if (calls_while_deciding.find(text(" {} ", name)) != std::string_view::npos) return;
    throw ScriptError(
        "a before_ callback runs in the middle of an action, and may not change the world: put this call off with "
        "world:after(0, function() ... end)");
}

}  // namespace unmoor::lua
