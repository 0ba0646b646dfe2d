#include "systems/trains/track_curve.hpp"

namespace unmoor {
namespace {

/// Metres. Where a curve only clips a cell, that part goes to the next piece.
constexpr double shortest_track_piece = 0.45;
/// Handles are tried from so many twenty-fourths of the chord to so many. Eight make a straight line even.
constexpr int shortest_handle = 4;
constexpr int longest_handle = 20;
/// A handle of the chord's length counts as this much more bend over that length, which keeps curves from bulging.
constexpr double handle_penalty = 0.3;

}  // namespace

TrackCurve::TrackCurve(const CurveEnd& from, const CurveEnd& to)
    : from_(from), to_(to), chord_((to.point - from.point) * Vec3(1, 0, 1)) {
    const double span = glm::length(chord_);
    std::array<double, 2> best{};
    double least = std::numeric_limits<double>::max();
    for (int first = shortest_handle; first <= longest_handle; ++first) {
        for (int second = shortest_handle; second <= longest_handle; ++second) {
            handles_ = {span * first / 24.0, span * second / 24.0};
            const double cost =
                sharpest_bend(16) * span + handle_penalty * (std::abs(first - 8) + std::abs(second - 8)) / 24.0;
            if (cost < least) std::tie(best, least) = std::pair(handles_, cost);
        }
    }
    handles_ = best;
    sharpest_ = sharpest_bend(128);
    cut_at_cells();
}

Vec3 TrackCurve::offset_at(double share) const {
    const double rest = 1.0 - share;
    return from_.way * (3.0 * rest * rest * share * handles_[0]) +
           to_.way * (3.0 * rest * share * share * handles_[1]) + chord_ * (share * share * (3.0 - 2.0 * share));
}

Vec3 TrackCurve::slope_at(double share) const {
    const double rest = 1.0 - share;
    return from_.way * (3.0 * rest * (1.0 - 3.0 * share) * handles_[0]) +
           to_.way * (3.0 * share * (2.0 - 3.0 * share) * handles_[1]) + chord_ * (6.0 * share * rest);
}

double TrackCurve::sharpest_bend(int points) const {
    double sharpest = 0.0;
    Vec3 before = slope_at(0.0);
    for (int point = 1; point <= points; ++point) {
        const Vec3 now = slope_at(static_cast<double>(point) / points);
        const double angle = std::atan2(before.z * now.x - before.x * now.z, before.x * now.x + before.z * now.z);
        const double length = (std::hypot(before.x, before.z) + std::hypot(now.x, now.z)) / (2.0 * points);
        sharpest = std::max(sharpest, std::abs(angle) / std::max(length, 1e-9));
        before = now;
    }
    return sharpest;
}

void TrackCurve::cut_at_cells() {
    const auto column_at = [&](double share) { return glm::floor(from_.point + offset_at(share)); };
    const int steps = 16 + static_cast<int>(8.0 * (glm::length(chord_) + handles_[0] + handles_[1]));
    cuts_ = {{}};
    Cut last;
    for (int step = 1; step <= steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        if (const Vec3 column = column_at(last.share); column != column_at(share)) {
            double inside = last.share;
            double outside = share;
            for (int round = 0; round < 24; ++round) {
                const double middle = (inside + outside) / 2.0;
                (column_at(middle) == column ? inside : outside) = middle;
            }
            const double distance = last.distance + glm::length(offset_at(inside) - offset_at(last.share));
            if (distance >= cuts_.back().distance + shortest_track_piece) cuts_.push_back({inside, distance});
        }
        last = {share, last.distance + glm::length(offset_at(share) - offset_at(last.share))};
    }
    if (cuts_.size() > 1 && last.distance < cuts_.back().distance + shortest_track_piece) cuts_.pop_back();
    cuts_.push_back(last);
}

std::vector<TrackPiece> TrackCurve::pieces(double level_share) const {
    const double rise = to_.point.y - from_.point.y;
    const bool may_level = (rise > 0.0 ? to_ : from_).grade == 0.0;
    const double run = length() * (may_level ? 1.0 - level_share : 1.0);
    const double start = rise > 0.0 ? 0.0 : length() - run;
    const auto end_at = [&](const Cut& cut) {
        const double share = std::clamp((cut.distance - start) / run, 0.0, 1.0);
        const double rest = 1.0 - share;
        const double height =
            rise * share * share * (3.0 - 2.0 * share) + (from_.grade * rest + to_.grade * share) * run * share * rest;
        const double grade = 6.0 * rise * share * rest / run + from_.grade * rest * (1.0 - 3.0 * share) +
                             to_.grade * share * (2.0 - 3.0 * share);
        return std::pair(from_.point + offset_at(cut.share) + Vec3(0.0, height, 0.0),
                         glm::normalize(glm::normalize(slope_at(cut.share)) + Vec3(0.0, grade, 0.0)));
    };
    std::vector<TrackPiece> made;
    made.reserve(cuts_.size());
    for (size_t index = 1; index < cuts_.size(); ++index) {
        const auto [from, from_way] = end_at(cuts_[index - 1]);
        const auto [to, to_way] = end_at(cuts_[index]);
        made.push_back({from, to, from_way, to_way});
    }
    return made;
}

}  // namespace unmoor
