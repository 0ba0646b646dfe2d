#include "motion/obstacles.hpp"

#include <algorithm>
#include <limits>

namespace unmoor {
namespace {

/// Boxes that overlap by less than this (m) only touch.
constexpr double skin = 1e-6;
/// Less motion than this (m) along an axis is none.
constexpr double still = 1e-9;
constexpr double never = std::numeric_limits<double>::infinity();

}  // namespace

Obstacles::Obstacles(Solids solids, Vec3 half_size, const Stance& stance, const WorldBounds& range, Moment moment)
    : origin_(range.center()),
      half_size_(half_size),
      turn_(glm::mat3_cast(glm::angleAxis(stance.heading, Vec3(0, 1, 0)))) {
    for (const Solid* solid : solids) {
        add_solid(*solid, (solid->*moment)(), solid->id() == stance.frame ? stance : Stance(), range);
    }
}

void Obstacles::add_solid(const Solid& solid, const Pose& pose, const Stance& stance, const WorldBounds& range) {
    const double radius = std::hypot(half_size_.x, half_size_.z);
    const Vec3 reach = Vec3(radius, 0.0, radius) + glm::abs(stance.spine) * half_size_.y;
    std::vector<GridBounds> near;
    solid.add_boxes(pose.to_grid(stance.swayed({range.min - reach, range.max + reach})), near);
    if (near.empty()) return;

    Frame frame{solid.id(), glm::mat3_cast(pose.rotation), {}};
    const Mat3 edges(turn_[0], stance.spine, turn_[2]);
    const auto add_axis = [&](Vec3 direction) {
        if (glm::length(direction) < 1e-5) return;
        direction = glm::normalize(direction);
        const auto same = [&](const Axis& axis) { return glm::length(glm::cross(axis.direction, direction)) < 1e-9; };
        if (std::ranges::any_of(frame.axes, same)) return;
        frame.axes.push_back(
            {direction, glm::dot(glm::abs(direction * edges), half_size_), glm::abs(direction * frame.turn)});
    };
    for (const int i : {1, 0, 2}) add_axis(frame.turn[i]);
    for (const int i : {1, 0, 2}) add_axis(glm::cross(edges[(i + 1) % 3], edges[(i + 2) % 3]));
    for (int i = 0; i < 9; ++i) add_axis(glm::cross(frame.turn[i / 3], edges[i % 3]));

    const GridPos origin = pose.to_grid(origin_ + stance.sway());
    for (const GridBounds& box : near) {
        boxes_.push_back({frame.turn * (box.center() - origin), box.half_size(), frames_.size()});
    }
    frames_.push_back(std::move(frame));
}

bool Obstacles::overlaps(const Box& box, Vec3 at) const {
    return std::ranges::all_of(frames_[box.frame].axes, [&](const Axis& axis) {
        return std::abs(glm::dot(at - box.center, axis.direction)) <
               axis.own_reach + glm::dot(axis.weights, box.half_size) - skin;
    });
}

bool Obstacles::overlaps(WorldPos at) const {
    return std::ranges::any_of(boxes_, [&](const Box& box) { return overlaps(box, at - origin_); });
}

std::optional<Obstacles::Hit> Obstacles::sweep(const Box& box, Vec3 from, Vec3 by) const {
    Hit hit{-never, Vec3(0.0), frames_[box.frame].solid, origin_ + box.center};
    double leave = never;
    for (const Axis& axis : frames_[box.frame].axes) {
        const double offset = glm::dot(from - box.center, axis.direction);
        const double reach = axis.own_reach + glm::dot(axis.weights, box.half_size);
        const double side = offset < 0.0 ? -1.0 : 1.0;
        const double closing = -side * glm::dot(by, axis.direction);
        const double gap = std::abs(offset) - reach;
        if (gap >= -skin) {
            if (closing <= still) return std::nullopt;
            if (const double when = std::max(gap, 0.0) / closing; when > hit.fraction) {
                hit.fraction = when;
                hit.normal = axis.direction * side;
            }
        }
        if (std::abs(closing) > still) leave = std::min(leave, (closing > 0.0 ? gap + 2.0 * reach : gap) / closing);
    }
    return hit.fraction >= 0.0 && hit.fraction <= 1.0 && hit.fraction < leave ? std::optional(hit) : std::nullopt;
}

std::optional<Obstacles::Hit> Obstacles::sweep(WorldPos from, Vec3 by) const {
    const Vec3 start = from - origin_;
    std::optional<Hit> first;
    double first_distance = 0.0;
    for (const Box& box : boxes_) {
        const std::optional<Hit> hit = sweep(box, start, by);
        if (!hit || (first && hit->fraction > first->fraction + still)) continue;
        // Of two boxes met at once, the nearer is met with a face; the other only with the edge at their seam.
        const double distance = glm::distance(start, box.center);
        if (first && hit->fraction > first->fraction - still && distance >= first_distance) continue;
        first = hit;
        first_distance = distance;
    }
    return first;
}

std::vector<Obstacles::Hit> Obstacles::all_met(WorldPos from, Vec3 by) const {
    const Vec3 start = from - origin_;
    std::vector<Hit> met;
    for (const Box& box : boxes_) {
        if (overlaps(box, start)) {
            met.push_back({0.0, Vec3(0.0), frames_[box.frame].solid, origin_ + box.center});
        } else if (const std::optional<Hit> hit = sweep(box, start, by)) {
            met.push_back(*hit);
        }
    }
    return met;
}

std::optional<double> Obstacles::distance_out(Vec3 from, Vec3 direction, double limit) const {
    double distance = 0.0;
    for (bool moved = true; moved;) {
        moved = false;
        for (const Box& box : boxes_) {
            const Vec3 at = from + direction * distance;
            if (!overlaps(box, at)) continue;
            if (frames_[box.frame].solid == VolumeId::world && !overlaps(box, from)) return std::nullopt;
            double out = never;
            for (const Axis& axis : frames_[box.frame].axes) {
                const double rate = glm::dot(direction, axis.direction);
                if (std::abs(rate) < still) continue;
                const double reach = std::copysign(axis.own_reach + glm::dot(axis.weights, box.half_size), rate);
                out = std::min(out, (reach - glm::dot(at - box.center, axis.direction)) / rate);
            }
            distance += out;
            if (distance > limit) return std::nullopt;
            moved = true;
        }
    }
    return distance;
}

std::optional<Vec3> Obstacles::escape(WorldPos from, double limit, std::span<const Vec3> motions) const {
    const Vec3 start = from - origin_;
    std::vector<Vec3> directions{turn_[1]};
    directions.insert(directions.end(), motions.begin(), motions.end());
    for (size_t frame = 0; frame < frames_.size(); ++frame) {
        if (std::ranges::none_of(boxes_, [&](const Box& box) { return box.frame == frame && overlaps(box, start); })) {
            continue;
        }
        for (int i = 0; i < 6; ++i) directions.push_back(frames_[frame].turn[i / 2] * (i % 2 == 0 ? 1.0 : -1.0));
    }
    directions.insert(directions.end(), {turn_[0], -turn_[0], turn_[2], -turn_[2], -turn_[1]});
    std::optional<Vec3> best;
    double best_cost = never;
    for (const Vec3& direction : directions) {
        const std::optional<double> distance = distance_out(start, direction, limit);
        if (!distance) continue;
        const double cost = &direction == directions.data() && *distance <= short_lift ? *distance / 2.0 : *distance;
        if (cost >= best_cost - still) continue;
        best_cost = cost;
        best = direction * *distance;
    }
    return best;
}

}  // namespace unmoor
