#include "store/log_check.hpp"

#include <fstream>
#include <random>

#include "base/fields.hpp"
#include "base/random.hpp"

namespace unmoor {
namespace {

/// It is stored unpacked after a marker, so that it can be found in a log's pages.
struct Stamp {
    static constexpr std::string_view marker = "unmoor:save-stamp";

    /// 0 in the first stamp of a file.
    u64 previous = 0;
    u64 current = 0;
    u64 checksum = 0;

    /// Of bytes that begin with the marker.
    static std::optional<Stamp> read(std::string_view bytes) {
        if (!bytes.starts_with(marker)) return std::nullopt;
        ByteReader in({reinterpret_cast<const u8*>(bytes.data()) + marker.size(), bytes.size() - marker.size()});
        Stamp stamp;
        decode(in, stamp);
        return in.ok() && stamp.checksum == keyed(stamp.previous, stamp.current) ? std::optional(stamp) : std::nullopt;
    }

    UNMOOR_FIELDS(previous, current, checksum)
};

Result<std::optional<Stamp>> read_stamp(Database& database) {
    std::optional<Stamp> stamp;
    UNMOOR_TRY(database.run("SELECT data FROM stamp", {}, [&](const Database::Row& row) -> Result<> {
        stamp = Stamp::read(as_text(row.bytes(0)));
        return {};
    }));
    return stamp;
}

fs::path log_of(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(path, ignored).string() + "-wal";
}

/// The layout is that of "The Write-Ahead Log" in SQLite's file format.
std::vector<Stamp> stamps_in_log(const fs::path& log) {
    constexpr size_t frame_header_size = 24;
    std::ifstream file(log, std::ios::binary);
    std::string header(32, '\0');
    file.read(header.data(), std::ssize(header));
    u32 page_size = 0;
    for (const char byte : header.substr(8, 4)) page_size = page_size << 8U | static_cast<u8>(byte);
    std::vector<Stamp> stamps;
    std::string frame(frame_header_size + std::min(page_size, 65'536U), '\0');
    // Frames with another salt are left from before the log last started over.
    while (file.read(frame.data(), std::ssize(frame)) && frame.compare(8, 8, header, 16, 8) == 0) {
        for (size_t at = frame.find(Stamp::marker); at != std::string::npos; at = frame.find(Stamp::marker, at + 1)) {
            if (const auto stamp = Stamp::read(std::string_view(frame).substr(at))) stamps.push_back(*stamp);
        }
    }
    return stamps;
}

/// None if the stamps do not tell: the file or the log is of an older format, or the crash came during a checkpoint.
std::optional<bool> belongs_by_stamps(Database& alone, const fs::path& log) {
    const std::vector<Stamp> stamps = stamps_in_log(log);
    const Result<bool> is_stamped = alone.has_table("stamp");
    if (stamps.empty() || !is_stamped) return std::nullopt;
    const auto holds = [&](u64 number) {
        return std::ranges::any_of(
            stamps, [&](const Stamp& each) { return each.previous == number || each.current == number; });
    };
    if (!*is_stamped) return holds(0) ? std::nullopt : std::optional(false);
    const Result<std::optional<Stamp>> own = read_stamp(alone);
    return own && *own ? std::optional(holds((*own)->current)) : std::nullopt;
}

/// A log is another's if it spoils a sound file, or takes its schema back, which a backup's is ahead of.
bool belongs_by_effect(Database& alone, const fs::path& path) {
    Result<Database> merged = Database::open_at_rest(path, true);
    if (!merged) return true;
    const Result<i64> before = alone.integer("PRAGMA schema_version");
    const Result<i64> after = merged->integer("PRAGMA schema_version");
    if (before && after && *after < *before) return false;
    return merged->check_integrity() || !alone.check_integrity();
}

}  // namespace

Result<> write_stamp(Database& database) {
    UNMOOR_LET(is_stamped, database.has_table("stamp"));
    if (!is_stamped) return {};
    UNMOOR_LET(last, read_stamp(database));
    thread_local std::random_device device;
    Stamp next{last ? last->current : 0, u64{device()} << 32U | device() | 1U};
    next.checksum = keyed(next.previous, next.current);
    Bytes bytes(Stamp::marker.begin(), Stamp::marker.end());
    std::ranges::copy(encoded(next), std::back_inserter(bytes));
    return database.run("INSERT INTO stamp VALUES (0, ?1) ON CONFLICT DO UPDATE SET data = ?1", {bytes});
}

bool has_log(const fs::path& path) {
    std::error_code error;
    return fs::file_size(log_of(path), error) > 0 && !error;
}

Result<> check_log(const fs::path& path) {
    if (!has_log(path)) return {};
    UNMOOR_LET(alone, Database::open_at_rest(path, false));
    const std::optional<bool> belongs = belongs_by_stamps(alone, log_of(path));
    if (belongs ? *belongs : belongs_by_effect(alone, path)) return {};
    const std::string name = path.filename().string();
    return fail(
        "{0}-wal beside it is the log of another file, as when a backup is copied over a world that has crashed. "
        "Nothing has been written. To use this file, move {0}-wal and {0}-shm out of the folder",
        name);
}

}  // namespace unmoor
