#pragma once

#include "sim/records.hpp"
#include "store/upkeep.hpp"

namespace unmoor {

/// The backups that a world keeps of itself. Each is verified before it counts, and the newest sound one is never
/// deleted. For one thread at a time.
class Backups {
public:
    /// Tells the capacity and the free room of the disk that a folder is on.
    using DiskGauge = std::function<fs::space_info(const fs::path&)>;

    /// `kept` is the most that there are, and at least 1.
    Backups(fs::path world, std::shared_ptr<const Content> content, int kept, DiskGauge gauge = measure_disk)
        : world_(std::move(world)), content_(std::move(content)), kept_(kept), gauge_(std::move(gauge)) {}

    /// Makes one that is named by `now`, thins out the others, and returns its path. It fails if that would leave the
    /// world short of room, or if the copy is not sound; then `damaged` has the records at fault.
    Result<fs::path> make(std::time_t now, std::vector<RecordKey>& damaged) const;
    /// Deletes backups if the world's disk is nearly full. It is quick while it is not.
    void free_room_for_world() const;
    /// The tick of the newest that is of that world's past; 0 if there is none.
    u64 newest_tick(const WorldRecord& world) const;

    /// Deletes all of a world's own backups, and nothing else in their folder.
    static Result<> erase_all(const fs::path& world);

private:
    static fs::space_info measure_disk(const fs::path& folder);

    /// Deletes backups until that many bytes are free on their disk. With `all_or_none` it deletes none if that cannot
    /// be reached.
    bool make_room(u64 wanted, std::time_t now, bool all_or_none) const;

    fs::path world_;
    std::shared_ptr<const Content> content_;
    int kept_;
    DiskGauge gauge_;
};

}  // namespace unmoor
