#include "motion/carry.hpp"

#include <algorithm>

#include "motion/obstacles.hpp"

namespace unmoor {
namespace {

/// A body is swept as a box this much (m) smaller, so that a solid that it already touches still meets it.
constexpr double core_inset = 0.1;

class Carrier {
public:
    Carrier(const Passenger& body, Solids solids)
        : body_(body), solids_(solids), stance_(stance_on(body.frame, body.half_size)), center_(body.earlier) {}

    Carried run() {
        if (glm::length(body_.carried - center_) > carry_rules.max_stride / 2.0) {
            // The frame's poses had stalled, and the body catches up with it.
            center_ = body_.carried;
        } else {
            drag(body_.carried - center_);
            for (const Solid* solid : solids_.subspan(1)) {
                if (solid != &body_.frame && (solid->moved() || body_.frame.moved())) sweep_along(*solid);
            }
        }
        const Solid* lodged_in = push_out();
        return {center_, lodged_in};
    }

private:
    Obstacles gather(Solids solids, Vec3 by, double margin) const {
        return {solids, body_.half_size, stance_, WorldBounds{center_, center_}.swept(by).grown(margin)};
    }

    /// Moves the body by `by`, sliding along the terrain. Other solids do not hold it back.
    void drag(Vec3 by) {
        if (by == Vec3(0.0)) return;
        const Obstacles terrain = gather(solids_.first(1), by, 0.0);
        for (int turns = 0; turns < 3; ++turns) {
            const auto hit = terrain.sweep(center_, by);
            center_ = center_ + by * (hit ? hit->fraction : 1.0);
            if (!hit) break;
            by = (by - hit->normal * glm::dot(by, hit->normal)) * (1.0 - hit->fraction);
        }
    }

    bool was_lodged_in(const Solid& solid) const {
        const Obstacles before(std::array{&solid}, body_.half_size - carry_rules.lodged_depth,
                               stance_on(body_.frame.id(), body_.frame.earlier().rotation, body_.half_size),
                               {body_.earlier, body_.earlier}, &Solid::earlier);
        return before.overlaps(body_.earlier);
    }

    /// Keeps a fast solid from passing through the body. Seen from the solid, the body has flown from one place to
    /// another. If it got more than half way into a face, the nearest way out could be the far side, so it stays where
    /// it met that face.
    void sweep_along(const Solid& solid) {
        const WorldPos from = solid.carried(body_.earlier);
        const Vec3 by = center_ - from;
        const double radius = std::min(body_.half_size.x, body_.half_size.y);
        if (glm::length(by) <= radius || glm::length(by) > carry_rules.max_stride) return;

        const double inset = std::min(core_inset, radius / 2.0);
        const Obstacles core(std::array{&solid}, body_.half_size - inset, stance_, WorldBounds{from, from}.swept(by));
        const auto hit = core.sweep(from, by);
        if (!hit) return;
        const Vec3 beyond = by * (1.0 - hit->fraction);
        if (inset - glm::dot(beyond, hit->normal) <= radius || was_lodged_in(solid)) return;

        // What is low enough to step on scoops the body up instead.
        const Vec3 lift(0.0, Obstacles::short_lift, 0.0);
        const Obstacles whole = gather(std::array{&solid}, lift - by, Obstacles::short_lift);
        if (whole.overlaps(center_) && !whole.overlaps(from + lift) && !whole.sweep(from + lift, by)) return;
        drag(-beyond);
    }

    const Solid* push_out() {
        const Solid* lodged_in = nullptr;
        const Solid* pusher = nullptr;
        std::vector<const Solid*> pushing;
        std::vector<Vec3> motions;
        for (const Solid* solid : solids_) {
            const bool inside = gather(std::array{solid}, {}, 0.0).overlaps(center_);
            if (inside && solid != solids_.front() && was_lodged_in(*solid)) {
                lodged_in = solid;
                continue;
            }
            pushing.push_back(solid);
            if (!inside) continue;
            pusher = solid;
            const Vec3 motion = solid->velocity_at(center_) - body_.frame.velocity_at(center_);
            if (glm::length(motion) > 1e-6) motions.push_back(glm::normalize(motion));
        }
        if (!pusher) return lodged_in;
        // The near search is cheap, and its answer is final unless a lift beyond its limit could beat it.
        for (const double limit : {0.2, carry_rules.max_push}) {
            const auto way = gather(pushing, {}, limit).escape(center_, limit, motions);
            if (!way || (limit < carry_rules.max_push && glm::length(*way) > limit / 2.0)) continue;
            center_ = center_ + *way;
            return lodged_in;
        }
        return pusher;
    }

    const Passenger& body_;
    Solids solids_;
    Stance stance_;
    WorldPos center_;
};

}  // namespace

Carried carry(const Passenger& body, Solids solids) {
    return Carrier(body, solids).run();
}

}  // namespace unmoor
