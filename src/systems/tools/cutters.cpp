#include "systems/tools/cutters.hpp"

#include "model/dig.hpp"
#include "model/stacks.hpp"
#include "systems/devices/panel.hpp"
#include "systems/power/power.hpp"
#include "systems/structure/state.hpp"
#include "systems/tools/reach.hpp"
#include "systems/tools/stowing.hpp"
#include "world/actors.hpp"
#include "world/before.hpp"
#include "world/drops.hpp"
#include "world/effects.hpp"
#include "world/groups.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

struct CutterRules {
    /// One player's tools may have so many turns in a tick. A block that is cut or finds no room counts as so many
    /// more, and as one for each so many chests of the machine.
    int allowance = 320;
    int cost_of_block = 16;
    size_t chests_per_turn = 32;
    /// A tool that something has stopped tries again this often.
    u64 retry_ticks = ticks_per_second;
    u64 stroke_ticks = 4;
    /// A player within this many metres hears that their tool has stopped, but not more often than this.
    double notice_range = 32.0;
    u64 notice_ticks = 10 * ticks_per_second;
    /// A saw goes on cutting up a tree that it has felled or touched while that is within this many metres.
    double tree_range = 6.0;
};
constexpr CutterRules cutter_rules;

/// These are saved by number. From `full` on, it waits to try again.
enum class CutterState : u8 { off, idle, working, unpowered, full, too_hard, claimed, refused };

const char* cutter_state_text(CutterState state) {
    switch (state) {
    case CutterState::off: return "It is switched off";
    case CutterState::idle: return "It meets nothing that it can cut";
    case CutterState::working: return "It is cutting";
    case CutterState::unpowered: return "A tool has stopped: it has no power";
    case CutterState::full: return "A tool has stopped: its chests are full";
    case CutterState::too_hard: return "A tool has stopped: that block is too hard for it";
    case CutterState::claimed: return "A tool has stopped: a claim holds it back";
    case CutterState::refused: return "A tool has stopped: that block may not be broken";
    }
    return "";
}

/// The places in a cutter's memory. Blocks are remembered by `key_of_cut`.
namespace cutter_memory {
constexpr size_t state = 0;
constexpr size_t block = 1;
constexpr size_t ticks_worked = 2;
constexpr size_t refused_block = 3;
constexpr size_t tree = 4;
}  // namespace cutter_memory

/// A component of a player.
struct CutterNotices {
    u64 quiet_until = 0;
};

/// It fits a signal, and is never 0.
double key_of_cut(const Site& block) {
    return static_cast<double>(
        (keyed(keyed(raw(block.volume), block.cell), raw(block.content()[block.state()].block)) >> 16U) + 1);
}

CutterState state_of_cutter(const Device& tool) {
    return static_cast<CutterState>(
        static_cast<int>(std::clamp<double>(tool.memory(cutter_memory::state), 0.0, raw(CutterState::refused))));
}

/// The hand tool that it works like on a block.
ItemType blade_of(const Device& tool, const BlockType& block) {
    ItemType blade;
    blade.tier = static_cast<Tier>(static_cast<int>(std::min<double>(tool.figure("tier"), raw(Tier::gold))));
    const Tool wanted = block.digging.tool;
    if (tool.site().type().has(behaviour::drill)) {
        blade.tool = wanted == Tool::shovel ? Tool::shovel : Tool::pickaxe;
    } else {
        blade.tool = wanted == Tool::axe ? Tool::axe : Tool::hoe;
    }
    return blade;
}

/// One tick of a drill, a saw or a harvester that is on.
class CutterTurn {
public:
    explicit CutterTurn(Device& tool) : tool_(tool), world_(tool.world), site_(tool.site()) {}

    CutterState run() {
        std::vector<Site> blocks =
            site_.type().has(behaviour::saw) ? with_felled_log(blocks_met_by(site_)) : blocks_met_by(site_);
        if (blocks.empty()) return CutterState::idle;
        // It finishes the block that it has begun, and otherwise goes on after one that was refused.
        const auto begun = std::ranges::find(blocks, tool_.memory(cutter_memory::block), key_of_cut);
        const auto refused = std::ranges::find(blocks, tool_.memory(cutter_memory::refused_block), key_of_cut);
        const auto first = static_cast<size_t>((begun != blocks.end()     ? begun
                                                : refused != blocks.end() ? refused + 1
                                                                          : blocks.end()) -
                                               blocks.begin());

        const Warrant warrant(tool_);
        CutterState trouble = CutterState::too_hard;
        for (size_t step = 0; step < blocks.size(); ++step) {
            Site& block = blocks[(first + step) % blocks.size()];
            const ItemType blade = blade_of(tool_, block.type());
            const std::optional<int> ticks = dig_ticks(block.type(), blade);
            if (!warrant.permits(block.volume, block.cell, Access::dig)) {
                trouble = CutterState::claimed;
            } else if (ticks && can_harvest(block.type(), blade)) {
                block.by = warrant.agent();
                return work_at(block, std::max<double>(*ticks, tool_.figure("least_ticks")), blade.tool, warrant);
            }
        }
        return trouble;
    }

    /// In turns of its player's allowance.
    int cost() const { return cost_; }

private:
    const Group* remembered_tree() const {
        const double number = std::max(0.0, tool_.memory(cutter_memory::tree));
        const Group* tree = std::as_const(world_).find_group(static_cast<VolumeId>(static_cast<u64>(number)));
        const bool is_near = tree && tree->record.kind == tree_kind && tree->record.id != site_.volume &&
                             tree->grid.world_bounds().distance_to(site_.center()) <= cutter_rules.tree_range;
        return is_near ? tree : nullptr;
    }

    /// A felled tree is cut up from its top, so that it stays in one piece.
    std::vector<Site> with_felled_log(const std::vector<Site>& met) {
        for (const Site& block : met) {
            const Group* group = std::as_const(world_).find_group(block.volume);
            if (group && group->record.kind == tree_kind && !remembered_tree()) {
                tool_.remember(cutter_memory::tree, static_cast<double>(raw(block.volume)));
            }
        }
        const Group* tree = remembered_tree();
        if (!tree) {
            tool_.remember(cutter_memory::tree, 0.0);
            return met;
        }
        std::optional<Cell> top;
        tree->grid.for_each_block([&](Cell cell, StateId state) {
            if (site_.content()[state].type->digging.tool != Tool::axe) return;
            if (!top || std::pair(cell.y, cell) > std::pair(top->y, *top)) top = cell;
        });
        std::vector<Site> blocks;
        if (top) blocks.emplace_back(world_, tree->record.id, *top);
        std::ranges::copy_if(met, std::back_inserter(blocks),
                             [&](const Site& block) { return block.volume != tree->record.id; });
        return blocks;
    }

    CutterState work_at(Site& block, double ticks, Tool blade, const Warrant& warrant) {
        const double key = key_of_cut(block);
        double worked = tool_.memory(cutter_memory::block) == key ? tool_.memory(cutter_memory::ticks_worked) : 0.0;
        if (worked < ticks) {
            const double share = draw_power_or_stall(site_, tool_.figure("watts"));
            if (share <= 0.0) return CutterState::unpowered;
            worked += share;
            if ((world_.record.tick + seniority_of(tool_)) % cutter_rules.stroke_ticks == 0) make_stroke(block);
        }
        const CutterState state = worked < ticks ? CutterState::working : cut(block, blade, warrant);
        const bool is_done = has_cut_ || state == CutterState::refused;
        tool_.remember(cutter_memory::block, is_done ? 0.0 : key);
        tool_.remember(cutter_memory::ticks_worked, is_done ? 0.0 : worked);
        if (state == CutterState::refused) tool_.remember(cutter_memory::refused_block, key);
        return state;
    }

    void make_stroke(const Site& block) const {
        const GridPos tool = block.find_volume()->pose().to_grid(site_.center());
        const Vec3 normal(offset_of(nearest_face(tool - center_of(block.cell))));
        world_.emit(EffectMade{{.sound = {Sound::What::hit, timbre_of(block.type()), 0.4F},
                                .dust = 3,
                                .block = block.state(),
                                .frame = block.volume,
                                .at = center_of(block.cell) + normal * 0.5,
                                .normal = glm::vec3(normal)},
                               block.center()});
    }

    CutterState cut(Site& block, Tool blade, const Warrant& warrant) {
        const BlockType& type = block.type();
        const Site unrolled = block;
        std::vector<ItemStack> drops =
            roll_drops(block.content(), type.drops, raw(block.state()) - raw(type.first_state), blade, block.random());
        const std::vector<FacedBlock> chests = chests_of_tool(site_, warrant, block);
        cost_ +=
            cutter_rules.cost_of_block + static_cast<int>(count_chests_aboard(site_) / cutter_rules.chests_per_turn);
        if (!chests.empty() && tool_.words("when_full") == "stop") {
            std::vector<ItemStack> all = block.data().slots;
            all.insert(all.end(), drops.begin(), drops.end());
            if (!have_room_for(chests, std::move(all))) return CutterState::full;
        }
        const ItemId own_item = site_.type().item;
        const Actor hand = warrant.stand_in(own_item == ItemId::none ? ItemStack() : ItemStack{own_item, 1});
        BeforeDig asked = world_.emit(BeforeDig{hand, unrolled, true});
        if (!asked.answer) return CutterState::refused;
        if (asked.drops) drops = *std::move(asked.drops);

        const u64 last_entity_id = world_.record.last_entity_id;
        const u64 last_group_id = world_.record.last_group_id;
        const bool saws = site_.type().has(behaviour::saw);
        const Vec3 ahead = direction_of_tool(site_);
        const WorldPos stump = block.center();
        const Breaking how{.reason = Reason::mining, .access = Access::dig, .other_drops = &drops};
        if (site_.type().has(behaviour::harvester) && type.has(Behaviour("crop")) &&
            take_from(drops, type.item, 1) > 0) {
            drop_block(block, how);
            make_block_effect(block, Sound::What::broken);
            block.set("age", 0);
        } else if (!destroy_block(block, how)) {
            return CutterState::refused;
        }
        has_cut_ = true;
        stow_new_items(world_, chests, last_entity_id);
        if (saws && block.volume == VolumeId::world) take_on_felled_tree(last_group_id, stump, ahead);
        return CutterState::working;
    }

    /// The tree falls away from the saw, as it does from a player.
    void take_on_felled_tree(u64 last_group_id, WorldPos stump, Vec3 ahead) {
        for (u64 number = last_group_id + 1; number <= world_.record.last_group_id; ++number) {
            Group* tree = world_.find_group(static_cast<VolumeId>(number));
            if (!tree || tree->record.kind != tree_kind) continue;
            tool_.remember(cutter_memory::tree, static_cast<double>(number));
            const Vec3 spin = glm::cross(Vec3(0, 1, 0), ahead) * glm::length(tree->record.velocity.spin);
            set_velocity(world_, *tree, {glm::cross(spin, tree->center() - stump), spin});
        }
    }

    Device& tool_;
    World& world_;
    Site site_;
    bool has_cut_ = false;
    int cost_ = 1;
};

void tell_of_stopped_cutter(const Device& tool, CutterState state) {
    World& world = tool.world;
    Actor* player = world.find_player(Warrant(tool).agent().player);
    if (!player || !player->active() || world.record.tick < player->get<CutterNotices>().quiet_until ||
        glm::length(position_of(world, *player) - tool.site().center()) > cutter_rules.notice_range) {
        return;
    }
    player->get<CutterNotices>().quiet_until = world.record.tick + cutter_rules.notice_ticks;
    tell(world, *player, cutter_state_text(state));
}

void enter_cutter_state(Device& tool, CutterState state) {
    Site site = tool.site();
    if (!is_cutter(site.type())) return;
    const bool is_stopped = state >= CutterState::unpowered;
    if (is_stopped && state != state_of_cutter(tool)) tell_of_stopped_cutter(tool, state);
    tool.remember(cutter_memory::state, raw(state));
    tool.set_output("working", state == CutterState::working ? 1.0 : 0.0);
    tool.set_output("stopped", is_stopped ? 1.0 : 0.0);
    const bool runs = state == CutterState::idle || state == CutterState::working;
    show_running(site, runs);
    site.set("motion", runs ? "running" : "still");
    if (state == CutterState::idle) {
        rest_tool(site, ToolShift::cutters);
    } else if (state != CutterState::off) {
        queue_tool(site, state >= CutterState::full ? ToolShift::paused_cutters : ToolShift::cutters);
    }
}

void run_cutters(World& world) {
    const bool retries = world.record.tick % cutter_rules.retry_ticks == 0;
    if (retries) {
        for (const Device& tool : take_shift(world, ToolShift::paused_cutters)) {
            queue_tool(tool.site(), ToolShift::cutters);
        }
    }
    ShiftBudget budget(cutter_rules.allowance);
    for (Device& tool : take_shift(world, ToolShift::cutters)) {
        const Site site = tool.site();
        if (!is_cutter(site.type())) continue;
        if (tool.value("on") <= 0.0) {
            enter_cutter_state(tool, CutterState::off);
        } else if (!retries && state_of_cutter(tool) >= CutterState::full) {
            queue_tool(site, ToolShift::paused_cutters);
        } else if (!budget.has_room(site.by)) {
            queue_tool(site, ToolShift::cutters);
        } else {
            CutterTurn turn(tool);
            enter_cutter_state(tool, turn.run());
            budget.spend(site.by, turn.cost());
        }
    }
}

void describe_cutter(const Device& tool, Form& form) {
    form.widgets.push_back({.type = WidgetType::label,
                            .id = "state",
                            .text = cutter_state_text(state_of_cutter(tool)),
                            .width = panel_width});
}

}  // namespace

void install_cutters(Registry& registry) {
    using Type = DeviceSetting::Type;
    for (const Behaviour each : {behaviour::drill, behaviour::saw, behaviour::harvester}) {
        add_device_kind(registry, each,
                        {.inputs = {{"on", "On"}},
                         .outputs = {{"working", "Working"}, {"stopped", "Stopped"}},
                         .settings = {{.name = "on", .title = "On, unless it is wired", .type = Type::toggle},
                                      {.name = "when_full",
                                       .title = "When its chests are full",
                                       .type = Type::choice,
                                       .choices = {{"stop", "Stop"}, {"drop", "Drop what does not fit"}}}},
                         .update = [](Device& tool) { queue_tool(tool.site(), ToolShift::cutters); },
                         .describe = describe_cutter});
    }
    registry.every_tick(Phase::control, "run_cutters", run_cutters);
}

}  // namespace unmoor
