#include "store/backups.hpp"

#include <ctime>

#include "base/disk.hpp"
#include "base/log.hpp"
#include "base/user_files.hpp"
#include "store/saved_file.hpp"
#include "store/world_file.hpp"
#include "store/world_reader.hpp"

namespace unmoor {
namespace {

struct BackupRules {
    /// The newest third are kept as they come, and at least this many.
    size_t least_recent = 3;
    /// Seconds. An older one is the first to go.
    double horizon = 180.0 * 24 * 3600;
    /// Backups leave the world a tenth of its disk, within these bounds (bytes).
    u64 least_reserve = u64{8} << 20U;
    u64 most_reserve = u64{1} << 30U;
};
constexpr BackupRules backup_rules;

u64 reserve_of(const fs::space_info& disk) {
    return std::clamp<u64>(disk.capacity / 10, backup_rules.least_reserve, backup_rules.most_reserve);
}

/// In seconds, and at least 1.
double age_of(const fs::path& backup, std::time_t now) {
    return std::max(1.0, std::difftime(now, time_of_backup(backup).value_or(0)));
}

/// Of two or more backups, the newest first, takes out the one that would be missed least: the one whose neighbours are
/// nearest in the ratio of their ages. That spaces them out geometrically.
fs::path take_least_needed(std::vector<fs::path>& all, const fs::path& spared, std::time_t now) {
    const size_t oldest = all.size() - (all.back() == spared ? 2 : 1);
    size_t chosen = oldest;
    double narrowest = std::numeric_limits<double>::infinity();
    const bool has_expired = age_of(all[oldest], now) > backup_rules.horizon;
    for (size_t index = std::max(backup_rules.least_recent, all.size() / 3); !has_expired && index < oldest; ++index) {
        const double gap = age_of(all[index + 1], now) / age_of(all[index - 1], now);
        if (all[index] != spared && gap < narrowest) std::tie(chosen, narrowest) = std::pair(index, gap);
    }
    fs::path taken = all[chosen];
    all.erase(all.begin() + static_cast<i64>(chosen));
    return taken;
}

u64 bytes_in(const fs::path& backup) {
    u64 total = 0;
    for (const fs::path& file : entries_of(backup)) {
        std::error_code error;
        const u64 size = fs::file_size(file, error);
        total += error ? 0 : size;
    }
    return total;
}

Result<u64> size_of_copy(const fs::path& world) {
    UNMOOR_LET(database, open_to_read(world));
    UNMOOR_LET(pages, database.integer("PRAGMA page_count"));
    UNMOOR_LET(unused, database.integer("PRAGMA freelist_count"));
    UNMOOR_LET(page_size, database.integer("PRAGMA page_size"));
    return static_cast<u64>((pages - unused) * page_size);
}

void erase_drafts(const fs::path& world) {
    for (const fs::path& each : entries_of(backups_folder(world))) {
        std::error_code ignored;
        if (each.string().ends_with(draft_suffix) && time_of_backup(each.stem())) fs::remove_all(each, ignored);
    }
}

Result<> erase_backup(const fs::path& backup) {
    std::error_code error;
    fs::remove_all(backup, error);
    if (error) return fail("{}: cannot be deleted: {}", backup.string(), error.message());
    return {};
}

}  // namespace

fs::space_info Backups::measure_disk(const fs::path& folder) {
    // A failure gives the largest value for each, so such a disk never counts as full.
    std::error_code ignored;
    const fs::space_info disk = fs::space(folder, ignored);
    constexpr auto unknown = std::numeric_limits<std::uintmax_t>::max();
    return disk.capacity == 0 ? fs::space_info{unknown, unknown, unknown} : disk;
}

Result<fs::path> Backups::make(std::time_t now, BackupFaults& faults) const {
    faults = {};
    const fs::path folder = backups_folder(world_);
    erase_drafts(world_);
    UNMOOR_LET(size, size_of_copy(world_));
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) return fail("{}: cannot be made: {}", folder.string(), error.message());
    const u64 reserve = reserve_of(gauge_(folder));
    if (!make_room(size + reserve, now, true)) {
        return fail("the disk has {} MB free; a copy takes {} MB, and {} MB are kept for the world itself",
                    gauge_(folder).available >> 20U, (size >> 20U) + 1, reserve >> 20U);
    }

    while (fs::exists(folder / backup_name(now), error)) ++now;
    fs::path made = folder / backup_name(now);
    UNMOOR_TRY(back_up_world(world_, made, [&](const fs::path& draft) { return accept(draft, faults); }));
    for (std::vector<fs::path> all = list_backups(world_); std::ssize(all) > kept_;) {
        const Result<> erased = erase_backup(take_least_needed(all, made, now));
        if (!erased) log::error("{}", erased.error().message);
    }
    return made;
}

Result<> Backups::accept(const fs::path& draft, BackupFaults& faults) const {
    // The copy only shows what the world has, and is about to be deleted or renamed.
    const auto of_world = [&](const Error& fault) {
        return replace_all(fault.message, (draft / "").string(), (world_ / "").string());
    };
    const Result<Checkup> found = verify_backup(draft, content_);
    if (!found) return Error{of_world(found.error())};
    faults.records = found->keys;
    if (const size_t count = found->damaged.size(); count > 0) {
        return fail("{} is damaged{}", found->damaged.front(), count > 1 ? text(", and {} more", count - 1) : "");
    }
    for (const std::string_view name : server_file_names) {
        const Result<> sound = check_file_(draft, name);
        if (sound) continue;
        UNMOOR_LET(source, take_sound_file(draft, name));
        faults.files.push_back(
            text("{} ({})", of_world(sound.error()),
                 source.empty() ? "no backup has it sound" : "the new backup has it as it was in " + source));
    }
    return {};
}

Result<std::string> Backups::take_sound_file(const fs::path& draft, std::string_view name) const {
    for (const fs::path& each : list_backups(world_)) {
        std::error_code ignored;
        if (!fs::exists(each / name, ignored) || !check_file_(each, name)) continue;
        fs::remove(draft / name, ignored);
        UNMOOR_TRY(copy_server_file(each, draft, name));
        return each.filename().string();
    }
    return std::string();
}

fs::path Backups::newest_sound(std::span<const fs::path> all) const {
    std::optional<fs::path> with_damaged_file;
    for (const fs::path& each : all) {
        const Result<Checkup> found = verify_backup(each, content_);
        if (!found || !found->damaged.empty()) continue;
        const auto is_sound = [&](std::string_view name) { return static_cast<bool>(check_file_(each, name)); };
        if (std::ranges::all_of(server_file_names, is_sound)) return each;
        if (!with_damaged_file) with_damaged_file = each;
    }
    return with_damaged_file.value_or(all.front());
}

bool Backups::make_room(u64 wanted, std::time_t now, bool all_or_none) const {
    const auto available = [&] { return gauge_(backups_folder(world_)).available; };
    if (available() >= wanted) return true;
    std::vector<fs::path> all = list_backups(world_);
    if (all.size() < 2) return false;
    const fs::path spared = newest_sound(all);
    u64 reachable = available();
    for (const fs::path& each : all) reachable += each == spared ? 0 : bytes_in(each);
    if (all_or_none && reachable < wanted) return false;
    while (all.size() > 1 && available() < wanted) {
        const fs::path going = take_least_needed(all, spared, now);
        const Result<> erased = erase_backup(going);
        erased ? log::warning("deleted {}, since the disk is short of room", going.string())
               : log::error("{}", erased.error().message);
    }
    return available() >= wanted;
}

void Backups::free_room_for_world() const {
    const fs::space_info disk = gauge_(world_);
    if (disk.available >= reserve_of(disk) / 2 || !is_on_same_disk(world_, backups_folder(world_))) return;
    // A world that does not open needs its backups more than it needs room.
    if (open_to_read(world_)) make_room(reserve_of(disk), std::time(nullptr), false);
}

u64 Backups::newest_tick(const WorldRecord& world) const {
    for (const fs::path& each : list_backups(world_)) {
        Result<Database> database = open_backup(each);
        const Result<WorldRecord> record = database ? read_world_row(*database) : database.error();
        if (record && is_past_of(*record, world)) return record->tick;
    }
    return 0;
}

Result<> Backups::erase_all(const fs::path& world) {
    erase_drafts(world);
    for (const std::string_view prefix : {backup_prefix, undone_prefix}) {
        for (const fs::path& each : list_backups(world, prefix)) UNMOOR_TRY(erase_backup(each));
    }
    // This fails, and the folder stays, if anything else is in it.
    std::error_code ignored;
    fs::remove(backups_folder(world), ignored);
    return {};
}

}  // namespace unmoor
