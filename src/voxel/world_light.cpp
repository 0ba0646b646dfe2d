#include "voxel/world_light.hpp"

#include "base/shared.hpp"
#include "voxel/flood_light.hpp"
#include "voxel/light_screens.hpp"
#include "voxel/light_spreader.hpp"

namespace unmoor {
namespace {

/// Lighting a section afresh costs about as much as following this many changed cells one by one.
constexpr i64 cells_per_relight = 600;
/// The same for letting light cross the faces of this many sections.
constexpr size_t stitches_per_relight = 16;

}  // namespace

/// The loaded sections whose light the changed cells can reach, or none if it is cheaper to follow the cells.
std::set<SectionPos> WorldLight::worth_relighting() const {
    i64 cell_count = std::ssize(scattered_cells_);
    for (const CellBox& part : changed_) cell_count += part.count();
    if (cell_count <= cells_per_relight * std::max<i64>(1, std::ssize(scattered_))) return {};

    std::set<SectionPos> reached;
    const auto is_worth_it = [&] { return cell_count > cells_per_relight * std::ssize(reached); };
    SectionBox last_reach;
    const auto reach_from = [&](const CellBox& part) {
        // One further than light travels, since a section is lit with the layer above it in view.
        const SectionBox reach = sections_touching(part.grown(Light::max_level + 1));
        if (std::exchange(last_reach, reach) == reach || !is_worth_it()) return;
        for (const SectionPos pos : reach) {
            if (world_.find(pos)) reached.insert(pos);
        }
    };
    for (const CellBox& part : changed_) reach_from(part);
    for (const auto& [pos, count] : scattered_) reach_from(cells_of(pos));
    return is_worth_it() ? reached : std::set<SectionPos>();
}

void WorldLight::cells_changed(SectionPos pos, std::span<const u16> cells) {
    scattered_.emplace_back(pos, cells.size());
    scattered_cells_.insert(scattered_cells_.end(), cells.begin(), cells.end());
}

void WorldLight::cells_changed(const CellBox& box) {
    const SectionPos first = containing<Sections>(box.min);
    if (!changed_.empty() && first == containing<Sections>(changed_.back().min) &&
        first == containing<Sections>(box.max)) {
        return changed_.push_back(box);
    }
    for (const SectionPos pos : sections_touching(box)) {
        if (world_.find(pos)) changed_.push_back(box.clipped(cells_of(pos)));
    }
}

void WorldLight::section_added(SectionPos pos, bool stale) {
    (stale ? stale_ : unstitched_).push_back(pos);
}

bool WorldLight::settle(size_t budget) {
    if (changed_.empty() && scattered_.empty() && stale_.empty() && unstitched_.empty()) return true;
    if (changed_.size() == 1 && changed_[0].count() == 1 && scattered_.empty() && stale_.empty() &&
        unstitched_.empty()) {
        // This leaves only the sky's light for the rest to mend.
        lamp_.relight(changed_[0].min, changes_);
    }
    if (const std::set<SectionPos> whole = worth_relighting(); !whole.empty()) {
        stale_.insert(stale_.end(), whole.begin(), whole.end());
        changed_.clear();
        scattered_.clear();
        scattered_cells_.clear();
    }
    relight(budget);
    // Spread nothing while a section is stale: it may be too bright, and nothing would take back what spread from it.
    if (!stale_.empty()) return false;
    spread(budget);
    return changed_.empty() && unstitched_.empty();
}

void WorldLight::spread(size_t budget) {
    LightSpreader spreader(world_, columns_);
    auto next = changed_.begin();
    for (i64 left = static_cast<i64>(budget) * cells_per_relight; left > 0 && next != changed_.end(); ++next) {
        spreader.reconsider(*next);
        left -= next->count();
    }
    changed_.erase(changed_.begin(), next);
    std::span<const u16> rest = scattered_cells_;
    for (const auto& [pos, count] : scattered_) {
        spreader.reconsider(pos, rest.first(count));
        rest = rest.subspan(count);
    }
    scattered_.clear();
    scattered_cells_.clear();
    const auto last = unstitched_.begin() + std::min<i64>(std::ssize(unstitched_), budget * stitches_per_relight);
    const std::set<SectionPos> unstitched(unstitched_.begin(), last);
    unstitched_.erase(unstitched_.begin(), last);
    for (const SectionPos pos : unstitched) {
        for (const Face face : all_faces) {
            if (is_positive(face) || !unstitched.contains(pos + offset_of(face))) spreader.stitch(pos, face);
        }
    }
    spreader.finish(changes_);
}

void WorldLight::relight(size_t budget) {
    // While single changes wait, a neighbour may still be too bright.
    const bool are_others_right = changed_.empty() && scattered_.empty();
    std::set<SectionPos> waiting(stale_.begin(), stale_.end());
    // Those under a roof come last, to take their light from the others.
    std::vector<SectionPos> order(waiting.begin(), waiting.end());
    std::ranges::stable_partition(order, [&](SectionPos pos) {
        return std::ranges::min(columns_.find(column_of(pos))->height) <= cells_of(pos).max.y + 1;
    });
    const auto done = std::min(order.size(), budget);
    stale_.assign(order.begin() + static_cast<i64>(done), order.end());
    for (const SectionPos pos : std::span(order).first(done)) {
        waiting.erase(pos);
        LightsBeside beside{};
        for (const Face face : all_faces) {
            const SectionPos next = pos + offset_of(face);
            const Section* known = are_others_right && !waiting.contains(next) ? world_.find(next) : nullptr;
            // The light alone does not say where a screen holds it in, so that is left to the stitching.
            if (known && !may_hold_screens(world_.content(), known->blocks)) beside[raw(face)] = &known->light;
        }
        light_section(world_.content(), *columns_.find(column_of(pos)), pos, unshared(*world_.light_slot(pos)), beside);
        changes_[pos] = cells_of(pos);
        unstitched_.push_back(pos);
    }
}

}  // namespace unmoor
