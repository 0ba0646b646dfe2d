#pragma once

#include <deque>
#include <map>
#include <set>

#include "base/jobs.hpp"
#include "terrain/generator.hpp"
#include "voxel/columns.hpp"
#include "voxel/connectivity.hpp"
#include "world/storage.hpp"

namespace unmoor {

/// Sections of one column, read or generated, and lit.
struct LoadedColumn {
    struct Part {
        int y = 0;
        std::shared_ptr<Section> section;
        bool generated = false;
        /// It comes from an older format, and has just been given its built cells.
        bool upgraded = false;
    };

    ColumnPos pos;
    /// The summary that the light was computed from.
    std::shared_ptr<const Column> lit_from;
    /// The same summary, if the world did not have it yet.
    std::shared_ptr<Column> new_column;
    bool column_generated = false;
    std::vector<Part> parts;
};

/// Reads, generates and lights terrain on workers, a column to a job. It hands back results in the order in which
/// their jobs began, so they do not depend on the number of threads.
class Loader {
public:
    /// `storage` may be null.
    Loader(JobPool& pool, const Generator& generator, Storage* storage, const WorldVolume& terrain,
           const Columns& columns)
        : pool_(pool), generator_(generator), storage_(storage), terrain_(terrain), columns_(columns) {}

    /// Wishes for a section. A lower `priority` comes sooner.
    void request(SectionPos pos, int priority);
    /// Starts jobs for the wishes until `max_running` columns are under way, and forgets the wishes.
    void start(size_t max_running);
    /// The oldest job's result, if it is ready or `wait` is set. None when no job is under way.
    std::optional<Result<LoadedColumn>> next(bool wait);

    bool is_loading(ColumnPos pos) const;

private:
    struct Wish {
        u32 sections = 0;
        int priority = 0;
    };

    JobPool& pool_;
    const Generator& generator_;
    Storage* storage_;
    const WorldVolume& terrain_;
    const Columns& columns_;
    std::map<ColumnPos, Wish> wishes_;
    std::set<ColumnPos> loading_;
    std::deque<std::pair<ColumnPos, Job<Result<LoadedColumn>>>> jobs_;
};

}  // namespace unmoor
