#include "systems/pistons/stroke.hpp"
#include "world/behaviours.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

/// A component of the world: what the tags say, by block.
struct TaggedPushTraits {
    std::vector<PushTraits> all;
};

std::vector<PushTraits> read_push_tags(const Content& content) {
    std::vector<PushTraits> all(content.block_count());
    for (const auto& [tag, trait] :
         {std::pair("immovable", &PushTraits::is_immovable), std::pair("fragile", &PushTraits::breaks),
          std::pair("push_only", &PushTraits::is_push_only), std::pair("sticky", &PushTraits::is_sticky),
          std::pair("bouncy", &PushTraits::is_bouncy)}) {
        const auto names = content.tagged_names().find(tag);
        if (names == content.tagged_names().end()) continue;
        for (const std::string& name : names->second) {
            if (const std::optional<BlockId> block = content.find_block(name)) all[raw(*block)].*trait = true;
        }
    }
    return all;
}

/// Finds all that moves together. What it finds does not depend on the order in which it looks.
class StrokePlanner {
public:
    StrokePlanner(Stroke& stroke, const PistonPlaces& switching)
        : stroke_(stroke),
          switching_(switching),
          piston_(stroke.piston),
          most_(std::min(piston_.type().figures.find("most_blocks")->second, 256.0)) {}

    /// A block or the head is to enter that cell.
    Result<> push_into(Cell cell) {
        if (stroke_.moved.contains(cell)) return {};
        UNMOOR_LET(block, look_at(cell));
        UNMOOR_TRY(check_claim(block, Access::build));
        if (block.state() == StateId::air || is_leaving_head(block)) return {};
        UNMOOR_TRY(check_movable(block));
        if (push_traits_of(piston_.world, block.state()).breaks) {
            stroke_.broken.insert(cell);
        } else {
            take_along(cell);
        }
        return {};
    }

    /// Takes the block in that cell along, if it sticks to `glue`, or with air to a sticky head.
    Result<> pull(Cell cell, StateId glue) {
        if (stroke_.moved.contains(cell)) return {};
        UNMOOR_LET(block, look_at(cell));
        if (block.state() == StateId::air || pushes_alongside(block)) return {};
        const PushTraits traits = push_traits_of(piston_.world, block.state());
        const bool repels = glue != StateId::air && traits.is_sticky && piston_.content()[glue].type != &block.type();
        if (!traits.breaks && !traits.is_push_only && !repels && check_movable(block)) take_along(cell);
        return {};
    }

    /// Follows up all that has been taken along.
    Result<> finish() {
        while (!waiting_.empty()) {
            if (static_cast<double>(stroke_.moved.size()) > most_) {
                return fail("More than {:.0f} blocks are in its way", most_);
            }
            const Site block = piston_.at(waiting_.back());
            waiting_.pop_back();
            UNMOOR_TRY(push_into(block.cell + offset_of(stroke_.way)));
            if (!push_traits_of(piston_.world, block.state()).is_sticky) continue;
            for (const Face face : all_faces) UNMOOR_TRY(pull(block.cell + offset_of(face), block.state()));
        }
        return {};
    }

private:
    /// Whether the block is a head that is drawn in during this tick.
    bool is_leaving_head(const Site& block) const {
        if (!block.type().has(behaviour::piston_head)) return false;
        const Site base = block.beside(opposite(facing_of(block.content(), block.state())));
        return switching_.contains({base.volume, base.cell}) && has_piston_head(base) &&
               base.property("facing") == block.property("facing");
    }

    /// Whether the block is a piston that pushes something sticky the same way in this tick. It stays, to help.
    bool pushes_alongside(const Site& block) const {
        return switching_.contains({block.volume, block.cell}) &&
               facing_of(block.content(), block.state()) == stroke_.way &&
               push_traits_of(block.world, block.beside(stroke_.way).state()).is_sticky;
    }

    Result<Site> look_at(Cell cell) const {
        const Volume& volume = *piston_.find_volume();
        if (piston_.volume != VolumeId::world) {
            UNMOOR_TRY(check_group_size(volume.bounds().joined(CellBox::at(cell)), 0));
        } else if (!world_limits.contains(cell)) {
            return fail("The world ends there");
        }
        const CellBox around = CellBox::at(cell).grown(behaviour_reach);
        if (!volume.loaded(around)) UNMOOR_TRY(readable(piston_.world, piston_.volume, around));
        return piston_.at(cell);
    }

    Result<> check_claim(const Site& block, Access access) const {
        const Result<> leave = check_access(block.world, block.by, block.volume, block.cell, access);
        if (!leave) return fail("It may not push there: {}", leave.error().message);
        // Anyone could have moved it to the border, and powered it there.
        const bool is_outside =
            block.volume == VolumeId::world && is_across_border(block.world, {}, piston_.cell, block.cell);
        return is_outside ? fail("It stands outside the claim that it pushes into") : Result<>();
    }

    Result<> check_movable(const Site& block) const {
        if (block.cell == piston_.cell || push_traits_of(block.world, block.state()).is_immovable) {
            return fail("{} is in its way, and cannot be moved", block.type().title);
        }
        if (!joints_in(block.world, block.volume, CellBox::at(block.cell)).empty()) {
            return fail("{} is in its way, and a joint holds that", block.type().title);
        }
        return check_claim(block, Access::dig);
    }

    void take_along(Cell cell) {
        stroke_.moved.insert(cell);
        waiting_.push_back(cell);
    }

    Stroke& stroke_;
    const PistonPlaces& switching_;
    const Site& piston_;
    double most_;
    std::vector<Cell> waiting_;
};

}  // namespace

PushTraits push_traits_of(World& world, StateId state) {
    const Content& content = *world.content;
    std::vector<PushTraits>& tagged = world.get<TaggedPushTraits>().all;
    if (tagged.empty()) tagged = read_push_tags(content);
    const BlockState& block = content[state];
    const BlockType& type = *block.type;
    PushTraits traits = tagged[raw(block.block)];
    traits.is_immovable |= type.digging.hardness < 0.0F || type.has(behaviour::piston_head) ||
                           (type.has(behaviour::piston) && content.property(state, "extended") == "true");
    const bool is_flimsy = block.geometry->support.has_value() || (!block.collides() && !type.has(behaviour::opens));
    traits.breaks |= (is_flimsy && !type.has(behaviour::rails)) || type.replaceable || type.floats ||
                     !type.soil.empty() || type.has(behaviour::tall) || type.has(behaviour::bed) ||
                     type.has(behaviour::leaves);
    return traits;
}

std::vector<Cell> Stroke::entered() const {
    std::vector<Cell> cells;
    if (extends && !moved.contains(head())) cells.push_back(head());
    for (const Cell cell : moved) {
        if (const Cell to = cell + offset_of(way); !moved.contains(to)) cells.push_back(to);
    }
    return cells;
}

bool has_piston_head(const Site& piston) {
    if (!piston.type().has(behaviour::piston) || piston.property("extended") != "true") return false;
    const Face face = facing_of(piston.content(), piston.state());
    const Site head = piston.beside(face);
    return head.type().has(behaviour::piston_head) && facing_of(piston.content(), head.state()) == face;
}

Result<Stroke> plan_stroke(const Site& piston, const PistonPlaces& switching) {
    const Face face = facing_of(piston.content(), piston.state());
    const bool extends = piston.property("extended") != "true";
    Stroke stroke{piston, extends, extends ? face : opposite(face)};
    StrokePlanner planner(stroke, switching);
    if (extends) {
        UNMOOR_TRY(piston.content().role_block("piston_head"));
        UNMOOR_TRY(planner.push_into(stroke.head()));
        UNMOOR_TRY(planner.finish());
        if (const Group* group = std::as_const(piston.world).find_group(piston.volume)) {
            UNMOOR_TRY(check_group_size(group->grid.bounds(), group->grid.block_count() + 1));
        }
    } else if (piston.type().figures.find("sticks")->second > 0.0 && has_piston_head(piston) &&
               !(planner.pull(stroke.head() + offset_of(face), StateId::air) && planner.finish())) {
        stroke.moved.clear();
        stroke.broken.clear();
    }
    return stroke;
}

}  // namespace unmoor
