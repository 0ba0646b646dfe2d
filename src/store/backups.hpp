#pragma once

#include "store/upkeep.hpp"
#include "world/records.hpp"

namespace unmoor {

/// What the making of a backup has found damaged in the world's folder.
struct BackupFaults {
    std::vector<RecordKey> records;
    /// A line for each of the server's files.
    std::vector<std::string> files;
};

/// The backups that a world keeps of itself. Each is verified before it counts, and the newest sound one is never
/// deleted. For one thread at a time.
class Backups {
public:
    /// Tells the capacity and the free room of the disk that a folder is on.
    using DiskGauge = std::function<fs::space_info(const fs::path&)>;
    /// Reads the server's file of that name in a folder, and fails if it is there and damaged.
    using FileCheck = std::function<Result<>(const fs::path&, std::string_view)>;

    /// `kept` is the most that there are, and at least 1.
    Backups(fs::path world, std::shared_ptr<const Content> content, int kept, FileCheck check_file,
            DiskGauge gauge = measure_disk)
        : world_(std::move(world)),
          content_(std::move(content)),
          kept_(kept),
          check_file_(std::move(check_file)),
          gauge_(std::move(gauge)) {}

    /// Makes one that is named by `now`, thins out the others, and returns its path. It fails if that would leave the
    /// world short of room, or if a record of the copy is damaged. A damaged file of the server is taken from the
    /// newest backup that has it sound.
    Result<fs::path> make(std::time_t now, BackupFaults& faults) const;
    /// Deletes backups if the world's disk is nearly full. It is quick while it is not.
    void free_room_for_world() const;
    /// The tick of the newest that is of that world's past; 0 if there is none.
    u64 newest_tick(const WorldRecord& world) const;

    /// Deletes all of a world's own backups, the undone ones too, and nothing else in their folder.
    static Result<> erase_all(const fs::path& world);

private:
    static fs::space_info measure_disk(const fs::path& folder);

    /// Verifies a finished copy, and replaces its damaged server files.
    Result<> accept(const fs::path& draft, BackupFaults& faults) const;
    /// Gives the name of the backup that had the file sound, or an empty one if none had.
    Result<std::string> take_sound_file(const fs::path& draft, std::string_view name) const;
    /// Of backups that are given from the newest, the one that must stay.
    fs::path newest_sound(std::span<const fs::path> all) const;
    /// Deletes backups until that many bytes are free on their disk. With `all_or_none` it deletes none if that cannot
    /// be reached.
    bool make_room(u64 wanted, std::time_t now, bool all_or_none) const;

    fs::path world_;
    std::shared_ptr<const Content> content_;
    int kept_;
    FileCheck check_file_;
    DiskGauge gauge_;
};

}  // namespace unmoor
