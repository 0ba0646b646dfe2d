#include "voxel/raycast.hpp"

#include <limits>

namespace unmoor {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

struct Entry {
    double distance;
    Face face;
};

/// Returns where a ray enters a box, or nothing if it misses or starts inside.
std::optional<Entry> enter(const GridBounds& box, GridPos from, Vec3 direction) {
    Entry entry{-never, Face::up};
    double exit = never;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min.xyz[axis] - from.xyz[axis];
        const double high = box.max.xyz[axis] - from.xyz[axis];
        if (direction[axis] == 0.0) {
            if (low > 0.0 || high < 0.0) return std::nullopt;
            continue;
        }
        const bool forward = direction[axis] > 0.0;
        const double near = (forward ? low : high) / direction[axis];
        if (near > entry.distance) entry = {near, face_of(axis, !forward)};
        exit = std::min(exit, (forward ? high : low) / direction[axis]);
    }
    return entry.distance >= 0.0 && entry.distance <= exit ? std::optional(entry) : std::nullopt;
}

}  // namespace

std::optional<RayHit> cast_in(const NamedVolume& named, GridPos from, Vec3 direction, double reach, RayStops stops) {
    Cell cell = cell_of(from);
    // How far along the ray the next boundary is, on each axis.
    Vec3 next(never);
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] != 0.0) {
            next[axis] = (cell[axis] + (direction[axis] > 0.0 ? 1 : 0) - from.xyz[axis]) / direction[axis];
        }
    }
    for (double travelled = 0.0; travelled <= reach;) {
        std::optional<RayHit> hit;
        for (const BlockBox& box : named.volume->content()[named.volume->block(cell)].geometry->*stops) {
            const auto entry = enter(box.at(cell), from, direction);
            if (!entry || entry->distance > (hit ? hit->distance : reach)) continue;
            hit = RayHit{named.id, cell, entry->face, from + direction * entry->distance, entry->distance};
        }
        if (hit && (stops != &Geometry::collision || !named.volume->gives_way(cell))) return hit;
        const int axis = next.x <= next.y && next.x <= next.z ? 0 : next.y <= next.z ? 1 : 2;
        travelled = next[axis];
        cell[axis] += direction[axis] > 0.0 ? 1 : -1;
        next[axis] += 1.0 / std::abs(direction[axis]);
    }
    return std::nullopt;
}

std::optional<RayHit> cast_ray(std::span<const NamedVolume> volumes, WorldPos from, Vec3 direction, double reach,
                               RayStops stops) {
    std::optional<RayHit> nearest;
    for (const NamedVolume& named : volumes) {
        const Pose& pose = named.volume->pose();
        const Vec3 turned = glm::conjugate(pose.rotation) * direction;
        if (const auto hit = cast_in(named, pose.to_grid(from), turned, nearest ? nearest->distance : reach, stops)) {
            nearest = hit;
        }
    }
    return nearest;
}

std::optional<double> distance_into(const WorldBounds& box, WorldPos from, Vec3 direction) {
    if (box.contains(from)) return 0.0;
    const std::optional<Entry> entry =
        enter({GridPos(box.min.xyz), GridPos(box.max.xyz)}, GridPos(from.xyz), direction);
    return entry ? std::optional(entry->distance) : std::nullopt;
}

}  // namespace unmoor
