#include "world/loader.hpp"

#include "terrain/built_cells.hpp"
#include "voxel/flood_light.hpp"

namespace unmoor {
namespace {

struct ColumnOrder {
    const Content* content;
    const Generator* generator;
    Storage* storage;
    ColumnPos pos;
    u32 sections;
    /// Null if the world does not have it.
    std::shared_ptr<const Column> column;
};

Result<LoadedColumn> load_column(const ColumnOrder& order) {
    std::unique_ptr<const ColumnPlan> plan;
    const auto planned = [&]() -> const ColumnPlan& {
        if (!plan) plan = order.generator->plan(order.pos);
        return *plan;
    };

    LoadedColumn loaded{order.pos, order.column};
    if (!order.column) {
        if (order.storage) {
            UNMOOR_LET(saved, order.storage->read_column(order.pos));
            loaded.new_column = std::move(saved);
        }
        loaded.column_generated = !loaded.new_column;
        if (loaded.column_generated) {
            loaded.new_column = std::make_shared<Column>(planned().summarize());
            // Sections are saved without their column only if that was damaged. Any of them may have been edited.
            UNMOOR_LET(orphans, order.storage ? order.storage->saved_sections(order.pos) : Result<u32>(0U));
            loaded.new_column->edited = orphans;
        }
        loaded.lit_from = loaded.new_column;
    }

    for (int y = highest_section; y >= lowest_section; --y) {
        if ((order.sections & section_bit(y)) == 0) continue;
        const SectionPos pos{order.pos.x, y, order.pos.z};
        LoadedColumn::Part& part = loaded.parts.emplace_back(y);
        if (order.storage && (!loaded.column_generated || loaded.new_column->edited != 0)) {
            UNMOOR_LET(saved, order.storage->read_section(pos));
            part.section = std::move(saved);
        }
        part.generated = !part.section;
        if (part.generated) part.section = std::make_shared<Section>(planned().generate(y));
        if (!std::exchange(part.section->knows_built, true) && (loaded.lit_from->edited & section_bit(y)) != 0) {
            part.section->built = find_built_cells(*order.generator, pos, *part.section);
            part.upgraded = true;
        }
        light_section(*order.content, *loaded.lit_from, pos, *part.section);
    }
    return loaded;
}

}  // namespace

void Loader::request(SectionPos pos, int priority) {
    Wish& wish = wishes_.try_emplace(column_of(pos), Wish{0, priority}).first->second;
    wish = {wish.sections | section_bit(pos.y), std::min(wish.priority, priority)};
}

void Loader::start(size_t max_running) {
    std::vector<std::pair<ColumnPos, Wish>> wishes(wishes_.begin(), wishes_.end());
    wishes_.clear();
    std::ranges::stable_sort(wishes, {}, [](const auto& entry) { return entry.second.priority; });
    for (const auto& [pos, wish] : wishes) {
        if (jobs_.size() >= max_running) break;
        if (!loading_.insert(pos).second) continue;
        const ColumnOrder order{&terrain_.content(), &generator_, storage_, pos, wish.sections, columns_.share(pos)};
        jobs_.emplace_back(pos, Job<Result<LoadedColumn>>(pool_, 0, [order] { return load_column(order); }));
    }
}

std::optional<Result<LoadedColumn>> Loader::next(bool wait) {
    if (jobs_.empty() || !(wait || jobs_.front().second.ready())) return std::nullopt;
    Result<LoadedColumn> result = jobs_.front().second.take();
    loading_.erase(jobs_.front().first);
    jobs_.pop_front();
    return result;
}

bool Loader::is_loading(ColumnPos pos) const {
    return loading_.contains(pos);
}

}  // namespace unmoor
