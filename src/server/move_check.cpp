#include "server/move_check.hpp"

#include "motion/carry.hpp"
#include "motion/walker.hpp"
#include "server/event_queue.hpp"
#include "server/move_probe.hpp"
#include "world/actors.hpp"
#include "world/sea_query.hpp"

namespace unmoor {
namespace {

constexpr double dt = tick_seconds;
constexpr double usual_sprint_speed = WalkRules().walk_speed * WalkRules().sprint_factor;
/// Feet this near (m) to a floor stand on it, whatever the client says; and this near, if it says so.
constexpr double on_floor = 0.02;
constexpr double near_floor = 0.06;
/// The rise of the steepest walkable slope for each metre, and the run of any steeper one for each metre of drop.
constexpr double steepest_rise = 1.2;
constexpr double steep_run = 0.85;
/// Of a fall, the least share that sliding down a steep slope leaves.
constexpr double sliding_share = 0.55;
/// How far (m) turning to a new frame's heading may shift a body.
constexpr double turning_shift = 0.3;
/// How far (m) a walker reaches to push.
constexpr double push_reach = 0.25;
/// A move that is no more (m) than this out is left to the reserve, so that it does not spend a blow that is still to
/// land.
constexpr double least_blow = 0.02;
constexpr int max_stray_moves = 2;

double level_length(Vec3 v) {
    return std::hypot(v.x, v.z);
}

bool is_ground(const std::optional<Obstacles::Hit>& hit) {
    return hit && hit->normal.y >= WalkRules().min_ground_normal;
}

/// A client may have yet to hear of the waves where it is, so a player who is in them or in the still sea is wet.
FluidSample fluid_or_crest(const World& world, const MoveProbe& probe, WorldPos feet, double moment) {
    const FluidSample still = probe.fluid_sample(feet);
    if (still.holder != VolumeId::world || !is_sea_rough_near(world, feet.xyz.y, 0.0)) return still;
    const FluidSample crest = sample_sea(world.terrain, sea_of(world, moment), feet);
    return crest.fluid ? crest : still;
}

}  // namespace

void MoveCheck::watch(const Actor& player) {
    const u64 now = world_.record.tick;
    follow_speeds(player.get<Speeds>());
    if (player.record.mode == GameMode::creative) may_fly_until_ = now + move_rules.news_ticks;
    for (const Event& event : queued_events(world_)) {
        const auto* blow = std::get_if<PlayerShoved>(&event);
        if (blow && blow->player == player.record.name) blows_.push_back({blow->velocity, now});
    }
    while (!blows_.empty() && blows_.front().tick + move_rules.news_ticks < now) blows_.pop_front();
}

Result<std::optional<Stride>> MoveCheck::judge(const Actor& player, const protocol::Move& move, bool may_noclip) {
    // The client has yet to hear that it was put elsewhere.
    if (move.placement != player.placement) return std::optional<Stride>();
    if (last_.placement != player.placement) start_over(player, move);
    hovering_ = false;
    earn();
    if (moves_left_ < 1.0) return fail("more moves than ticks");
    moves_left_ -= 1.0;
    // Or that its group is gone.
    if (!world_.find_volume(move.footing.frame)) {
        if (lag_history_.has_just_gone(move.footing.frame)) ++lost_moves_;
        return std::optional<Stride>();
    }
    if (!is_in_range(move.footing.feet.xyz)) return fail("outside the world");
    if (move.pose_tick > static_cast<double>(world_.record.tick)) return fail("among poses that are yet to come");

    protocol::Move claim = move;
    claim.pose_tick = std::max(move.pose_tick, last_.pose_tick);
    claim.flying &= player.record.mode == GameMode::creative || world_.record.tick < may_fly_until_;
    if (move.noclip) {
        if (!may_noclip || move.footing.frame != VolumeId::world) return fail("through walls, without leave");
        // Whoever has that leave may also teleport, so there is no speed to check.
        last_ = claim;
        last_.grounded = false;
        momentum_ = {walking_.fly_speed * walking_.sprint_factor, walking_.fly_speed};
        return std::optional(Stride());
    }
    UNMOOR_LET(stride, world_.find_volume(last_.footing.frame) ? examine(claim) : resume(player, claim));
    last_ = claim;
    last_.grounded = stride.grounded;
    lost_moves_ = 0;
    return std::optional(stride);
}

void MoveCheck::start_over(const Actor& player, const protocol::Move& move) {
    const double moment = std::min(move.pose_tick, static_cast<double>(world_.record.tick));
    last_ = {.placement = player.placement, .footing = player.record.footing, .pose_tick = moment - 1.0};
    momentum_ = {};
    last_rise_ = 0.0;
    lost_moves_ = stray_moves_ = 0;
}

void MoveCheck::follow_speeds(const Speeds& speeds) {
    if (speeds == speeds_ && earlier_speeds_.empty()) return;
    const u64 now = world_.record.tick;
    if (speeds != speeds_) earlier_speeds_.emplace_back(now, std::exchange(speeds_, speeds));
    std::erase_if(earlier_speeds_, [&](const auto& each) { return each.first + move_rules.news_ticks < now; });
    Speeds most = speeds;
    for (const auto& [ended, each] : earlier_speeds_) {
        most = {std::max(most.walk, each.walk), std::max(most.jump, each.jump), std::min(most.gravity, each.gravity)};
    }
    walking_ = walk_rules_for(most);
}

void MoveCheck::earn() {
    auto ticks = static_cast<double>(world_.record.tick - std::exchange(earned_at_, world_.record.tick));
    if (!world_.options.lockstep) {
        // A server that falls behind does not slow its clients down.
        const auto now = std::chrono::steady_clock::now();
        if (ticks > 0.0) {
            ticks = std::max(ticks, std::chrono::duration<double>(now - std::exchange(earned_when_, now)).count() / dt);
        }
    }
    moves_left_ = std::min(move_rules.saved_moves, moves_left_ + ticks * move_rules.moves_per_tick);
    slack_ = std::min(move_rules.slack, slack_ + ticks * move_rules.slack_per_tick);
}

/// The group that the player rode is gone. They were left where it was last, while their client walked on about it
/// as it had been a moment before.
Result<Stride> MoveCheck::resume(const Actor& player, const protocol::Move& move) {
    const double behind =
        std::min<double>(static_cast<double>(world_.record.tick) - move.pose_tick, LagHistory::kept_ticks);
    const double own_speed = walking_.fly_speed * walking_.sprint_factor + momentum_.excess + std::abs(last_rise_);
    const double reach = carry_rules.max_push + (frame_speed_ * (behind + 1.0) + own_speed * (lost_moves_ + 1.0)) * dt;
    const Vec3 moved = lag_history_.pose_at(move.footing.frame, move.pose_tick).to_world(move.footing.feet) -
                       position_of(world_, player);
    if (glm::length(moved) > reach) return fail("too far from the group that is gone");
    momentum_ = {std::max(momentum_.excess, frame_speed_), std::max(momentum_.rise, walking_.jump_speed)};
    return Stride{};
}

MoveCheck::Trial MoveCheck::attempt(const MoveProbe& probe, WorldPos start, WorldPos end, const protocol::Move& move,
                                    Momentum now) const {
    const double sprint_speed = walking_.walk_speed * walking_.sprint_factor;
    const Contact contact = probe.contact(start);
    const bool flying = move.flying || last_.flying;
    const FluidSample fluid_sample = fluid_or_crest(world_, probe, start, move.pose_tick);
    const bool wet = fluid_sample.fluid != nullptr;
    now.excess = std::max(now.excess, level_length(fluid_sample.current + contact.belt.value_or(Vec3(0.0))));
    const bool heaves = wet && probe.is_beside_wall(end);
    const auto lift_to = [&](bool can, double speed) { now.rise = can ? std::max(now.rise, speed) : now.rise; };
    lift_to(last_.grounded, walking_.jump_speed);
    // These speeds hold for the whole tick, so gravity is made up for.
    const double hold = walking_.gravity * dt;
    lift_to(flying, std::max(walking_.fly_speed, now.rise) + hold);
    const double lifted = std::max(0.0, fluid_sample.current.y);
    lift_to(wet, walking_.paddle_speed * std::max(1.0F, fluid_sample.movement.rise) + lifted + hold);
    lift_to(contact.climbable || probe.unsettled(), walking_.climb_speed + hold);
    lift_to(probe.lodged(), walking_.struggle_speed + hold);
    lift_to(contact.pace < 1.0, 0.0);
    if (flying) now.excess = std::max(now.excess, walking_.fly_speed * walking_.sprint_factor - sprint_speed);
    if (probe.lodged()) now.excess = std::max(now.excess, walking_.struggle_speed - sprint_speed);

    Trial trial{.moved = end - start, .falling = now.rise <= 0.0};
    const double across = level_length(trial.moved);
    trial.after.rise = std::max(now.rise - hold, -walking_.terminal_speed);
    double highest = (now.rise + trial.after.rise) / 2.0 * dt;
    double furthest = (sprint_speed + now.excess) * dt;

    const double drop = std::max(0.0, -highest) + walking_.step_height + near_floor;
    const auto floor = probe.floor(start, drop, last_.footing.frame);
    if (floor) highest = std::max(highest, -floor->fraction * drop);
    if (floor && !is_ground(floor)) highest = std::max(highest, highest * sliding_share);
    // A move that meets a slope goes on up it.
    if (is_ground(probe.floor(end, near_floor, move.footing.frame))) highest += steepest_rise * across;
    if ((floor || wet || probe.unsettled()) && (move.grounded || heaves)) {
        const double base = floor && !wet ? -floor->fraction * drop : std::max(now.rise * dt, 0.0);
        highest = std::max(highest, base + walking_.step_height + steepest_rise * across);
    }
    if (trial.moved.y < 0.0 && probe.is_beside_wall(end)) furthest -= trial.moved.y * steep_run;
    // Steps, ladders and walls that lean turn some of a rise into a run, and some of a run into a rise.
    if (const double slant = probe.slant();
        slant > 0.0 && (move.grounded || probe.is_beside_wall(end) || contact.climbable)) {
        furthest += std::abs(trial.moved.y) * slant;
        if (contact.climbable) highest += across * slant;
    }
    const double leeway = (move.footing.frame != last_.footing.frame ? turning_shift : 0.0) +
                          (probe.jostled() ? carry_rules.max_push : 0.0) +
                          2.0 * lag_history_.unknown_push(start, last_.pose_tick) + 1e-4;
    trial.too_far = std::max(0.0, across - furthest - leeway);
    trial.too_high = std::max(0.0, trial.moved.y - highest - leeway);

    // Speed that a move does not show is gone, and the rest fades no faster than the least grip makes it.
    const double firmness = contact.friction.value_or(walking_.firm_friction) / walking_.firm_friction;
    const double grip = std::min(walking_.air_acceleration, walking_.ground_acceleration * firmness);
    trial.after.excess = std::min(
        across / dt, now.excess * (1.0 - grip * dt / (now.excess + 2.0 * std::max(sprint_speed, usual_sprint_speed))));
    trial.after.rise = std::min(trial.after.rise, (trial.moved.y + leeway) / dt);
    if (floor || wet || contact.climbable || contact.pace < 1.0 || probe.unsettled() || probe.lodged()) {
        trial.after.rise = std::max(trial.after.rise, heaves ? walking_.jump_speed : 0.0);
    }
    return trial;
}

/// Of the ways in which an honest client could have come to make this move, the one that fits best.
Result<MoveCheck::Trial> MoveCheck::best_attempt(const MoveProbe& probe, WorldPos end, const protocol::Move& move) {
    std::vector starts{probe.pushed()};
    // What would have pushed it may be unknown to it, or lie further back than the server remembers.
    const bool forgotten = last_.pose_tick + LagHistory::kept_ticks < static_cast<double>(world_.record.tick);
    if (probe.pushed() != probe.carried() && (probe.unsettled() || forgotten)) starts.push_back(probe.carried());

    std::optional<Trial> best;
    bool struck = false;
    for (const WorldPos start : starts) {
        const double length = glm::length(end - start);
        if (length > move_rules.longest_move) continue;
        // Among blocks that have just changed, the client's way out may be another than the server's.
        const bool struggles =
            probe.lodged() && (probe.unsettled() ? length <= walking_.struggle_speed * dt + 1e-4
                                                 : glm::length(end - probe.struggled(start)) <= on_floor);
        if (!struggles && probe.is_walled_off(start, end)) continue;
        const Trial plain = attempt(probe, start, end, move, momentum_);
        if (!best || plain.overrun() < best->overrun()) std::tie(best, struck) = std::pair(plain, false);
        if (blows_.empty() || best->overrun() <= least_blow) continue;
        const Vec3 blow = blows_.front().velocity;
        const Trial knocked =
            attempt(probe, start, end, move,
                    {std::max(momentum_.excess, level_length(blow)), std::max(momentum_.rise, blow.y)});
        if (knocked.overrun() < best->overrun()) std::tie(best, struck) = std::pair(knocked, true);
    }
    if (!best) return fail("through a wall");
    if (struck) blows_.pop_front();
    return *best;
}

Result<Stride> MoveCheck::examine(const protocol::Move& move) {
    const WorldPos end = lag_history_.pose_at(move.footing.frame, move.pose_tick).to_world(move.footing.feet);
    const WorldPos from = lag_history_.pose_at(last_.footing.frame, move.pose_tick).to_world(last_.footing.feet);
    if (glm::length(end - from) > move_rules.longest_move + carry_rules.max_stride) return fail("far too fast");
    const MoveProbe probe(lag_history_, last_.footing, last_.pose_tick, move.footing, move.pose_tick);
    const Solid& frame = probe.solid(move.footing.frame);
    if (frame.id() != move.footing.frame) return fail("on a group that is nowhere near");

    // Whether they stand is the server's finding. Their own word counts only where it cannot tell.
    const bool unsure = probe.lodged() || probe.unsettled();
    const bool on_frame = probe.floor(end, near_floor, frame.id(), true).has_value();
    const bool on_ground = !move.flying && is_ground(probe.floor(end, on_floor, frame.id()));
    const bool changes = move.footing.frame != last_.footing.frame;
    const bool borne = move.grounded && (on_frame || unsure || (changes && probe.is_near(end, frame, turning_shift)));
    if (changes && frame.id() != VolumeId::world && !borne) {
        return fail("in the frame of a group that is not underfoot");
    }
    stray_moves_ = on_ground && !on_frame && !unsure ? stray_moves_ + 1 : 0;
    if (stray_moves_ > max_stray_moves) return fail("standing on one thing and moving with another");

    protocol::Move found = move;
    found.grounded = borne || on_ground;
    UNMOOR_LET(trial, best_attempt(probe, end, found));
    // Moves among a group that has gone since were not seen, and may have covered ground.
    const double unseen = lost_moves_ * (walking_.walk_speed * walking_.sprint_factor + momentum_.excess) * dt;
    if (trial.overrun() > slack_ + unseen) {
        hovering_ = trial.too_high > trial.too_far;
        return hovering_ ? fail("{:.2f} m too high", trial.too_high) : fail("{:.2f} m too far", trial.too_far);
    }
    slack_ = std::max(0.0, slack_ - trial.overrun());

    const Vec3 change = probe.solid(last_.footing.frame).velocity_at(end) - frame.velocity_at(end);
    momentum_ = {trial.after.excess + level_length(change),
                 found.grounded ? std::max(0.0, trial.after.rise) : trial.after.rise + change.y};
    frame_speed_ = glm::length(frame.velocity_at(end));

    Stride stride{trial.moved, found.grounded};
    // Rising ends a fall, so a twitch upward on the way down must not count.
    if (trial.falling) stride.moved.y = std::min(stride.moved.y, 0.0);
    if (found.grounded && !last_.grounded) {
        const double gained = last_.flying || probe.fluid_sample(end).fluid ? 0.0 : walking_.gravity * dt;
        stride.landing_speed = std::max(0.0, gained - last_rise_ - change.y);
    }
    last_rise_ = trial.moved.y / dt + change.y;
    return stride;
}

void MoveCheck::put_back(Actor& player) {
    Footing footing = player.record.footing;
    double fall = player.record.health.metres_fallen;
    if (hovering_) {
        const auto now = static_cast<double>(world_.record.tick);
        const MoveProbe probe(lag_history_, footing, now, footing, now);
        const auto floor = probe.floor(probe.carried(), move_rules.set_down, footing.frame);
        const double drop = move_rules.set_down * (floor ? floor->fraction : 1.0);
        const VolumeId frame = floor ? floor->solid : footing.frame;
        footing = {frame, probe.solid(frame).pose().to_grid(probe.carried() - Vec3(0.0, drop, 0.0))};
        fall += drop;
    }
    place_actor(world_, player, footing);
    player.record.health.metres_fallen = fall;
}

std::optional<GridPos> MoveCheck::touching(const Actor& player, VolumeId group, Vec3 direction) const {
    const Volume* volume = group == VolumeId::world ? nullptr : world_.find_volume(group);
    if (!volume || last_.placement != player.placement || !world_.find_volume(last_.footing.frame)) return std::nullopt;
    const Pose frame = lag_history_.pose_at(last_.footing.frame, last_.pose_tick);
    const Pose pose = lag_history_.pose_at(group, last_.pose_tick);
    const WorldPos feet = frame.to_world(last_.footing.feet);
    const WorldBounds body = player_bounds(feet);
    const VolumeSolid solid({group, volume}, pose, pose);
    const Obstacles boxes(std::array<const Solid*, 1>{&solid}, body.half_size(), {heading_of(frame.rotation)},
                          WorldBounds{body.center(), body.center()}.grown(push_reach));
    if (boxes.all_met(body.center(), direction * push_reach).empty()) return std::nullopt;
    return pose.to_grid(feet);
}

}  // namespace unmoor
