#include "app/bot.hpp"

namespace unmoor {
namespace {

/// Metres and ticks.
struct BotRules {
    double camp_size = 14.0;
    double deck_range = 30.0;
    int least_task = 40;
    int most_task = 140;
    int patience = 12;
    /// The height from which one who has teleported glides down to the camp.
    int arrival_height = 200;
};
constexpr BotRules bot_rules;

double level_distance(WorldPos a, WorldPos b) {
    return std::hypot(a.xyz.x - b.xyz.x, a.xyz.z - b.xyz.z);
}

}  // namespace

Result<> Bot::tick() {
    UNMOOR_TRY(client_.receive());
    std::ignore = client_.take_notices();
    std::ignore = client_.take_chat();
    if (client_.replica() && !client_.vitals().death.empty() && random_.chance(0.1)) {
        client_.send(protocol::Act{protocol::Act::Verb::respawn});
    }
    if (!client_.replica() || !client_.can_move()) {
        client_.tick({});
        return {};
    }
    if (!home_) arrive();
    if (--ticks_left_ <= 0) choose_task();
    client_.tick(act());
    ++activity_.played;
    activity_.dug += client_.hand().has_broken() ? 1 : 0;
    activity_.riding += client_.frame() != VolumeId::world ? 1 : 0;
    const Volume* site = built_ ? client_.replica()->find_volume(built_->first) : nullptr;
    if (site && site->block(built_->second) != StateId::air) {
        ++activity_.placed;
        built_.reset();
    }
    return {};
}

void Bot::arrive() {
    const WorldPos start = client_.walker().feet;
    home_ = start + camp_;
    // If the bot is no operator, these are refused, and it goes on foot with what it can dig up.
    client_.send(protocol::Say{"/mode creative"});
    client_.send(protocol::Say{"/give oak_planks 64"});
    client_.send(protocol::Say{text("/teleport {:.0f} {} {:.0f}", home_->xyz.x + random_.between(-8, 8),
                                    bot_rules.arrival_height, home_->xyz.z + random_.between(-8, 8))});
}

void Bot::choose_task() {
    const Walker& walker = client_.walker();
    ticks_left_ = random_.between(bot_rules.least_task, bot_rules.most_task);
    goal_ = *home_ + Vec3(random_.within(-1, 1), 0, random_.within(-1, 1)) * bot_rules.camp_size;
    const bool is_far = level_distance(walker.feet, *home_) > 3.0 * bot_rules.camp_size;
    task_ = is_far && random_.chance(0.7) ? Task::travel
                                          : static_cast<Task>(random_.between(raw(Task::stroll), raw(Task::ride)));
    if (leader_ && !is_far && (walker.grounded || walker.swimming) && !std::exchange(has_raft_, true)) {
        client_.send(protocol::Say{"/spawn oak_planks 6 ~8 ~4 ~ float"});
    }
    if (task_ == Task::dig || task_ == Task::build) {
        client_.set_look({random_.within(0, 6.28F), -random_.within(0.6F, 0.9F)});
    }
    if (task_ != Task::build) return;
    const auto& slots = client_.inventory().slots;
    for (int slot = Inventory::hotbar_size - 1; slot >= 0; --slot) {
        if (client_.replica()->content()[slots[slot].item].block != BlockId::air) client_.select_slot(slot);
    }
}

std::optional<WorldPos> Bot::nearest_deck() const {
    const WorldPos feet = client_.walker().feet;
    std::optional<WorldPos> best;
    for (const auto& [id, group] : client_.replica()->groups()) {
        const WorldBounds bounds = group.grid.world_bounds();
        const WorldPos top = bounds.center() + Vec3(0, bounds.half_size().y, 0);
        if (group.grid.block_count() > 3 &&
            level_distance(top, feet) < (best ? level_distance(*best, feet) : bot_rules.deck_range)) {
            best = top;
        }
    }
    return best;
}

Controls Bot::walk_to(WorldPos goal) {
    const Walker& walker = client_.walker();
    if (level_distance(goal, walker.feet) < 1.0) return {};
    stuck_ = walker.blocked ? stuck_ + 1 : 0;
    // Up against something that it cannot jump, it digs at that and sidles along it.
    const bool is_stuck = stuck_ > bot_rules.patience;
    client_.set_look({Look::along(goal - walker.feet).yaw, is_stuck ? -0.3 : 0.0});
    return {{1.0, is_stuck ? 1.0 : 0.0, walker.blocked || walker.swimming, false, task_ == Task::travel}, is_stuck};
}

Controls Bot::act() {
    switch (task_) {
    case Task::dig: return {.attack = true};
    case Task::build:
        if (const std::optional<RayHit> hit = ticks_left_ % 20 == 0 ? client_.target() : std::nullopt) {
            built_.emplace(hit->volume, hit->cell + offset_of(hit->face));
            return {.use = true};
        }
        return {{0.0, 0.4}};
    case Task::ride:
        if (client_.frame() != VolumeId::world) return {{0.5, ticks_left_ % 40 < 20 ? 0.5 : -0.5, false, true}};
        if (const std::optional<WorldPos> deck = nearest_deck()) {
            // A deck that is too high to climb is boarded by a command, where that is allowed.
            if (ticks_left_ == bot_rules.least_task - 1) {
                client_.send(
                    protocol::Say{text("/teleport {:.1f} {:.1f} {:.1f}", deck->xyz.x, deck->xyz.y + 0.5, deck->xyz.z)});
            }
            return walk_to(*deck);
        }
        return walk_to(goal_);
    default: return walk_to(goal_);
    }
}

}  // namespace unmoor
