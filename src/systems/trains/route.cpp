#include "systems/trains/route.hpp"

#include "world/groups.hpp"

namespace unmoor {
namespace {

/// Metres between the ends of two pieces that join: in one volume, and from one to another.
constexpr double widest_rail_joint = 0.05;
constexpr double widest_ferry_joint = 0.45;
/// The cosine of the angle by which they may differ, as seen from above.
constexpr double least_joint_cosine = 0.8;
/// The way of a switch that is not set counts as so many metres further off. The two ways are further apart than that
/// wherever else their pieces end.
constexpr double unset_way_handicap = 1e-4;
/// A piece that bends is taken as so many straight parts.
constexpr int parts_of_bent_piece = 4;
/// Metres by which a line runs straight on from its ends, which is more than is ever asked of it.
constexpr double line_run_out = 256.0;

Vec3 level_way_of(Vec3 way) {
    return Vec3(way.x, 0.0, way.z) / std::max(1e-6, std::hypot(way.x, way.z));
}

std::vector<TrackPiece> track_in_world(const Volume& volume, Cell cell) {
    std::vector<TrackPiece> pieces = track_pieces(volume, cell);
    if (pieces.empty() || volume.pose() == Pose()) return pieces;
    const Mat3 turn = glm::mat3_cast(volume.pose().rotation);
    for (TrackPiece& piece : pieces) piece = piece.mapped(turn, volume.pose().origin.xyz);
    return pieces;
}

struct PlacedTrack {
    TrackStep step;
    /// In the world, and the way of the step.
    TrackPiece piece;

    PlacedTrack reversed() const { return {step.reversed(), piece.reversed()}; }
};

std::optional<PlacedTrack> place_track(const World& world, const TrackStep& step) {
    const Volume* volume = world.find_volume(step.volume);
    const std::vector<TrackPiece> pieces = volume ? track_in_world(*volume, step.cell) : std::vector<TrackPiece>();
    if (step.piece >= pieces.size()) return std::nullopt;
    return PlacedTrack{step, step.is_reversed ? pieces[step.piece].reversed() : pieces[step.piece]};
}

bool do_tracks_join(const PlacedTrack& first, const PlacedTrack& second) {
    const double widest = first.step.volume == second.step.volume ? widest_rail_joint : widest_ferry_joint;
    return glm::length(second.piece.from - first.piece.to) < widest &&
           glm::dot(level_way_of(first.piece.to_way), level_way_of(second.piece.from_way)) > least_joint_cosine;
}

bool is_unset_way(const Volume& volume, Cell cell, size_t piece) {
    const StateId state = volume.block(cell);
    return volume.content()[state].type->has(behaviour::rail_switch) &&
           piece == (volume.content().property(state, "thrown") == "true" ? 0U : 1U);
}

std::optional<PlacedTrack> placed_track_after(const World& world, const PlacedTrack& last,
                                              std::optional<VolumeId> ignored) {
    std::optional<PlacedTrack> best;
    double least = widest_ferry_joint + 1.0;
    // It returns whether no other cell can have a better one. Both ways of a switch are in one cell.
    const auto look_in = [&](const NamedVolume& named, Cell cell) {
        const std::vector<TrackPiece> pieces = track_in_world(*named.volume, cell);
        for (size_t index = 0; index < pieces.size(); ++index) {
            const PlacedTrack forward{{named.id, cell, static_cast<u8>(index)}, pieces[index]};
            for (const PlacedTrack& next : {forward, forward.reversed()}) {
                if (!do_tracks_join(last, next)) continue;
                const double gap = glm::length(next.piece.from - last.piece.to) +
                                   (is_unset_way(*named.volume, cell, index) ? unset_way_handicap : 0.0);
                if (gap < least) std::tie(best, least) = std::pair(next, gap);
            }
        }
        return least < 1.5 * unset_way_handicap;
    };
    const WorldPos end(last.piece.to);
    const Volume& own = *world.find_volume(last.step.volume);
    if (look_in({last.step.volume, &own}, cell_of(own.pose().to_grid(end + last.piece.to_way * 0.4)))) return best;
    for (const NamedVolume& named : volumes_near(world, WorldBounds{end, end}.grown(1.0))) {
        if (named.id == ignored) continue;
        for (const Cell cell : CellBox::at(cell_of(named.volume->pose().to_grid(end))).grown(1)) {
            if (look_in(named, cell)) return best;
        }
    }
    return best;
}

/// The points of a piece, with both its ends.
std::vector<Vec3> points_of_track(const TrackPiece& piece) {
    const int parts = piece.is_straight() ? 1 : parts_of_bent_piece;
    std::vector<Vec3> points(parts + 1, piece.to);
    points[0] = piece.from;
    for (int part = 1; part < parts; ++part) points[part] = piece.at(static_cast<double>(part) / parts);
    return points;
}

}  // namespace

std::optional<TrackStep> track_after(const World& world, const TrackStep& step, std::optional<VolumeId> ignored) {
    const std::optional<PlacedTrack> last = place_track(world, step);
    const std::optional<PlacedTrack> next = last ? placed_track_after(world, *last, ignored) : std::nullopt;
    return next ? std::optional(next->step) : std::nullopt;
}

std::optional<RailRoute> route_near(const World& world, WorldPos point, double reach, Vec3 ahead, double least_cosine,
                                    VolumeId ignored) {
    std::optional<RailRoute> best;
    double least = reach;
    const auto consider = [&](const PlacedTrack& track) {
        const std::vector<Vec3> points = points_of_track(track.piece);
        double along = 0.0;
        for (size_t index = 1; index < points.size(); ++index) {
            const double length = glm::length(points[index] - points[index - 1]);
            const Vec3 way = (points[index] - points[index - 1]) / length;
            const double past = std::clamp(glm::dot(point.xyz - points[index - 1], way), 0.0, length);
            const double gap = glm::length(points[index - 1] + way * past - point.xyz);
            if (gap < least && glm::dot(way, ahead) >= least_cosine) {
                least = gap;
                best = RailRoute{{track.step}, 0, along + past};
            }
            along += length;
        }
    };
    for (const auto& [id, volume] : volumes_near(world, WorldBounds{point, point}.grown(reach + 1.0))) {
        if (id == ignored) continue;
        const CellBox box = CellBox::at(cell_of(volume->pose().to_grid(point))).grown(static_cast<int>(reach) + 1);
        for (const Cell cell : box.clipped(volume->bounds())) {
            const std::vector<TrackPiece> pieces = track_in_world(*volume, cell);
            for (size_t index = 0; index < pieces.size(); ++index) {
                const PlacedTrack forward{{id, cell, static_cast<u8>(index)}, pieces[index]};
                consider(forward);
                consider(forward.reversed());
            }
        }
    }
    return best;
}

std::optional<RailLine> RailLine::around(const World& world, const RailRoute& route, double reach, VolumeId ignored) {
    const std::optional<PlacedTrack> current = route.steps.empty() ? std::nullopt : place_track(world, route.step());
    if (!current) return std::nullopt;
    const auto chord_of = [](const PlacedTrack& track) { return glm::length(track.piece.to - track.piece.from); };
    // The pieces that follow the current one, run along the way of `stride`.
    const auto onward = [&](int stride) {
        std::vector<PlacedTrack> found{stride > 0 ? *current : current->reversed()};
        double covered = stride > 0 ? chord_of(*current) - route.along : route.along;
        bool keeps_to_route = true;
        for (i64 index = i64{route.current} + stride; covered < reach; index += stride) {
            keeps_to_route &= covered < rounding + bend_reach && index >= 0 && index < std::ssize(route.steps);
            std::optional<PlacedTrack> next = keeps_to_route ? place_track(world, route.steps[index]) : std::nullopt;
            if (next && stride < 0) next = next->reversed();
            keeps_to_route = next && do_tracks_join(found.back(), *next);
            if (!keeps_to_route) next = placed_track_after(world, found.back(), ignored);
            if (!next) break;
            covered += chord_of(found.emplace_back(*next));
        }
        return found;
    };
    std::vector<PlacedTrack> all = onward(-1);
    std::ranges::reverse(all);
    for (PlacedTrack& track : all) track = track.reversed();
    const size_t place = all.size() - 1;
    std::ranges::copy(onward(1) | std::views::drop(1), std::back_inserter(all));

    RailLine line;
    line.origin_ = WorldPos(all.front().piece.from);
    line.points_ = {all.front().piece.from_way * -line_run_out};
    line.distances_ = {-line_run_out};
    line.sums_ = {Vec3(0.0)};
    for (const PlacedTrack& track : all) {
        const std::vector<Vec3> points = points_of_track(track.piece);
        // Over a gap it runs from the end of one piece to the second point of the next.
        if (line.steps_.empty()) line.add_point(Vec3(0.0));
        line.steps_.push_back(track.step);
        line.starts_.push_back(line.distances_.back());
        for (const Vec3& point : points | std::views::drop(1)) line.add_point(point - line.origin_.xyz);
    }
    line.add_point(line.points_.back() + all.back().piece.to_way * line_run_out);
    line.start_ = line.starts_[place] + route.along;
    return line;
}

void RailLine::add_point(Vec3 point) {
    const double length = std::max(1e-9, glm::length(point - points_.back()));
    sums_.push_back(sums_.back() + (points_.back() + point) * (length / 2.0));
    distances_.push_back(distances_.back() + length);
    points_.push_back(point);
}

size_t RailLine::segment_at(double distance) const {
    return std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance) - distances_.begin() - 1;
}

Vec3 RailLine::rail_at(double distance) const {
    const size_t index = segment_at(distance);
    const double share = (distance - distances_[index]) / (distances_[index + 1] - distances_[index]);
    return points_[index] + (points_[index + 1] - points_[index]) * share;
}

Vec3 RailLine::sum_to(double distance) const {
    const size_t index = segment_at(distance);
    return sums_[index] + (points_[index] + rail_at(distance)) * ((distance - distances_[index]) / 2.0);
}

WorldPos RailLine::at(double distance) const {
    return origin_ + (sum_to(distance + rounding) - sum_to(distance - rounding)) / (2.0 * rounding);
}

Vec3 RailLine::way_at(double distance) const {
    const Vec3 chord = rail_at(distance + rounding) - rail_at(distance - rounding);
    return glm::length(chord) > 1e-6 ? glm::normalize(chord) : Vec3(1, 0, 0);
}

double RailLine::bend_at(double distance) const {
    const Vec3 before = way_at(distance - bend_reach);
    const Vec3 after = way_at(distance + bend_reach);
    return std::abs(std::atan2(glm::cross(before, after).y, before.x * after.x + before.z * after.z)) /
           (2.0 * bend_reach);
}

double RailLine::distance_of(WorldPos point) const {
    double distance = start_;
    for (int round = 0; round < 8; ++round) {
        const double past = glm::dot(point - at(distance), way_at(distance));
        distance += past;
        if (std::abs(past) < 1e-3) break;
    }
    return distance;
}

RailRoute RailLine::route_at(double distance) const {
    const auto index = std::upper_bound(starts_.begin() + 1, starts_.end(), distance) - starts_.begin() - 1;
    return {steps_, static_cast<u32>(index), distance - starts_[index]};
}

}  // namespace unmoor
