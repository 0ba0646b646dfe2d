#include "terrain/trees.hpp"

#include "base/pose.hpp"

namespace unmoor {
namespace {

using Role = TreePart::Role;

constexpr CellBox room{{-TreeKind::max_reach, 0, -TreeKind::max_reach},
                       {TreeKind::max_reach, TreeKind::max_height, TreeKind::max_reach}};
constexpr Range vine_length{2, 6};

/// A level direction, turned by the golden angle: no two of a sequence come close.
Vec3 turned_on(Vec3 way) {
    constexpr double cosine = -0.7373688780783197;
    constexpr double sine = 0.6754902942615238;
    return {cosine * way.x - sine * way.z, 0.0, sine * way.x + cosine * way.z};
}

Int3 nearest(Vec3 offset) {
    return Int3(glm::floor(offset + 0.5));
}

class Grower {
public:
    Grower(const TreeKind& kind, u64 key) : kind_(kind), random_(key), marks_(room.count()) {}

    std::vector<TreePart> grow() && {
        for (int turns = random_.between(0, 54); turns > 0; --turns) way_ = turned_on(way_);
        const int height = kind_.height.draw(random_);
        const std::vector<int> trunk = grow_trunk(height);
        const double size = 0.9 + 0.2 * random_.unit();
        if (kind_.tapers()) {
            mark_cone(trunk, size);
        } else {
            mark_crown(parts_[trunk.back()].cell, size, kind_.width);
        }
        grow_branches(trunk, size);
        grow_leaves();
        hang_nest(trunk);
        hang_vines();
        return std::move(parts_);
    }

private:
    enum class Mark : u8 { empty, crown, taken };

    /// Null outside the room that a tree has.
    Mark* mark_at(Cell cell) {
        if (!room.contains(cell)) return nullptr;
        const Int3 at = cell - room.min;
        return &marks_[at.x + room.size().x * (at.z + room.size().z * at.y)];
    }

    bool is(Cell cell, Mark mark) { return mark_at(cell) && *mark_at(cell) == mark; }

    /// The index of the part in that cell, new or not; `parent` if it is out of reach.
    int add(Cell cell, StateId state, Role role, int parent) {
        if (!mark_at(cell)) return parent;
        if (is(cell, Mark::taken)) return int(std::ranges::find(parts_, cell, &TreePart::cell) - parts_.begin());
        *mark_at(cell) = Mark::taken;
        parts_.push_back({cell, state, role, parent});
        return static_cast<int>(parts_.size()) - 1;
    }

    /// Calls `visit(cell, axis)` along a straight way, a face at a time.
    template <class Visit>
    static void walk(Cell from, Cell to, Visit visit) {
        const Int3 steps = glm::abs(to - from);
        for (Int3 done(0); done != steps;) {
            int axis = -1;
            for (const int each : {1, 0, 2}) {
                if (done[each] == steps[each]) continue;
                if (axis < 0 || (2 * done[each] + 1) * steps[axis] < (2 * done[axis] + 1) * steps[each]) axis = each;
            }
            ++done[axis];
            from[axis] += to[axis] > from[axis] ? 1 : -1;
            visit(from, axis);
        }
    }

    /// A part of the trunk for each of its levels.
    std::vector<int> grow_trunk(int height) {
        const Vec3 lean = way_ * double(kind_.lean.draw(random_));
        std::vector<int> trunk;
        for (const Cell foot : CellBox{{0, 0, 0}, {kind_.width - 1, 0, kind_.width - 1}}) {
            int part = add(foot, kind_.logs[1], Role::log, TreePart::root);
            if (foot == Cell{}) trunk.push_back(part);
            for (int y = 1; y < height; ++y) {
                const double along = double(y) / height;
                walk(parts_[part].cell, foot + one_up * y + nearest(lean * along * along),
                     [&](Cell cell, int /*axis*/) { part = add(cell, kind_.logs[1], Role::log, part); });
                if (foot == Cell{}) trunk.push_back(part);
            }
        }
        return trunk;
    }

    void grow_branches(const std::vector<int>& trunk, double size) {
        const int count = kind_.branches.draw(random_);
        for (int branch = 0; branch < count; ++branch) {
            way_ = turned_on(way_);
            const double along = glm::mix(kind_.branch_from, 1.0, (branch + 0.5 * random_.unit()) / count);
            int part = trunk[static_cast<size_t>(along * double(trunk.size() - 1))];
            const Cell fork = parts_[part].cell;
            const Vec3 reach = (way_ + Vec3(0.0, kind_.branch_rise, 0.0)) * double(kind_.branch_length.draw(random_));
            walk(fork, fork + nearest(reach + Vec3(0.5, 0.0, 0.5) * double(kind_.width - 1)),
                 [&](Cell cell, int axis) { part = add(cell, kind_.logs[axis], Role::log, part); });
            mark_crown(parts_[part].cell, size * kind_.branch_crown, 1);
        }
    }

    void mark(Cell cell) {
        if (is(cell, Mark::empty)) *mark_at(cell) = Mark::crown;
    }

    /// A ragged disc around a trunk whose first corner is at `center`.
    void mark_disc(Cell center, double radius, int width) {
        const int reach = static_cast<int>(radius) + width;
        const double middle = 0.5 * (width - 1);
        for (const Cell offset : CellBox{{-reach, 0, -reach}, {reach, 0, reach}}) {
            const double ragged = radius + middle + 0.6 * (random_.unit() - 0.4);
            const glm::dvec2 arm(offset.x - middle, offset.z - middle);
            if (glm::dot(arm, arm) <= ragged * ragged) mark(center + (offset - Cell{}));
        }
    }

    void mark_crown(Cell tip, double size, int width) {
        if (kind_.crown == Crown::fronds) return mark_fronds(tip, kind_.radius * size);
        // Fuller below than above, as a crown is that reaches for the light.
        const double above = kind_.depth * size + 0.5;
        const double below = 0.8 * kind_.depth * size;
        for (int y = -static_cast<int>(below); y < above; ++y) {
            const double along = y < 0 ? y / (below + 0.6) : y / above;
            mark_disc(tip + one_up * y, kind_.radius * size * std::sqrt(1.0 - along * along), width);
        }
        mark(tip + one_up);
    }

    void mark_cone(const std::vector<int>& trunk, double size) {
        const int levels = std::max(1, static_cast<int>(kind_.depth * double(trunk.size())));
        const Cell tip = parts_[trunk.back()].cell;
        const bool tiered = kind_.crown == Crown::cone;
        mark_disc(tip + one_up * 2, 0.3, kind_.width);
        mark_disc(tip + one_up, 0.5, kind_.width);
        for (int down = 0; down < levels; ++down) {
            const double full = glm::mix(tiered ? 1.25 : 0.6, kind_.radius * size, double(down) / levels);
            const double radius = !tiered || down % 2 == 0 ? full : std::max(0.9, 0.58 * full);
            mark_disc(parts_[trunk[trunk.size() - 1 - down]].cell, radius, kind_.width);
        }
    }

    void mark_fronds(Cell tip, double length) {
        const int straight = static_cast<int>(std::floor(length + 0.5));
        mark(tip + one_up);
        for (const Cell each : CellBox{{-1, 0, -1}, {1, 0, 1}}) {
            const Int3 way = each - Cell{};
            if (way == Int3(0)) continue;
            const bool slanted = way.x != 0 && way.z != 0;
            const Cell stem = slanted ? tip : tip + one_up;
            const Cell bend = stem + way * (slanted ? straight / 2 : straight - 1);
            walk(stem, bend, [&](Cell cell, int /*axis*/) { mark(cell); });
            mark(bend - one_up);
            if (!slanted) mark(bend - one_up + way);
        }
    }

    /// Grows leaves outward from the logs, so that only those which the logs can feed are grown.
    void grow_leaves() {
        int first = 0;
        for (int step = 0; step < TreeKind::leaf_reach; ++step) {
            const int end = static_cast<int>(parts_.size());
            for (int part = std::exchange(first, end); part < end; ++part) {
                for (const Face face : all_faces) {
                    const Cell cell = parts_[part].cell + offset_of(face);
                    if (is(cell, Mark::crown)) add(cell, kind_.leaves, Role::leaf, part);
                }
            }
        }
    }

    void hang_nest(const std::vector<int>& trunk) {
        if (!random_.chance(kind_.nest_chance)) return;
        const int side = random_.between(0, 3);
        for (size_t level = trunk.size() - 1; level > 0; --level) {
            const Cell cell = parts_[trunk[level]].cell + offset_of(horizontal_faces[side]);
            if (!is(cell, Mark::empty)) continue;
            add(cell, kind_.nests[side], Role::hanger, trunk[level]);
            return;
        }
    }

    void hang_vines() {
        if (kind_.vine_chance <= 0.0) return;
        const int count = static_cast<int>(parts_.size());
        for (int part = 0; part < count; ++part) {
            if (parts_[part].role == Role::hanger || !random_.chance(kind_.vine_chance)) continue;
            const int side = random_.between(0, 3);
            Cell cell = parts_[part].cell + offset_of(horizontal_faces[side]);
            int above = part;
            for (int left = vine_length.draw(random_); left > 0 && cell.y > 0 && is(cell, Mark::empty); --left) {
                above = add(cell, kind_.vines[side], Role::hanger, above);
                --cell.y;
            }
        }
    }

    const TreeKind& kind_;
    Random random_;
    std::vector<Mark> marks_;
    std::vector<TreePart> parts_;
    /// The way that the trunk leans, and then that each branch points.
    Vec3 way_{1.0, 0.0, 0.0};
};

}  // namespace

std::vector<TreePart> shape_tree(const TreeKind& kind, u64 key) {
    return Grower(kind, key).grow();
}

}  // namespace unmoor
