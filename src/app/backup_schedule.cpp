#include "app/backup_schedule.hpp"

#include "base/log.hpp"
#include "script/server_files.hpp"
#include "store/key_repair.hpp"
#include "world/saving.hpp"

namespace unmoor {
namespace {

constexpr std::chrono::milliseconds backup_poll(500);
/// The wait after a failed backup, unless backups come more often than that anyway.
constexpr u64 backup_retry_ticks = u64{10} * 60 * ticks_per_second;
/// A damaged key can hide the damage of a record, which only the next copy then shows.
constexpr int most_mendings = 2;

}  // namespace

BackupSchedule::BackupSchedule(fs::path folder, const ServerSettings& settings, ServerThread& server)
    : folder_(std::move(folder)), server_(server) {
    if (settings.backup_minutes <= 0.0) return;
    const auto period = static_cast<u64>(std::max(1.0, settings.backup_minutes * 60.0) * ticks_per_second);
    thread_ = std::thread([this, period, kept = settings.backups_kept] { std::ignore = run(period, kept); });
}

BackupSchedule::~BackupSchedule() {
    std::unique_lock lock(mutex_);
    is_ending_ = true;
    lock.unlock();
    wake_.notify_one();
    if (thread_.joinable()) thread_.join();
}

bool BackupSchedule::rest() {
    std::unique_lock lock(mutex_);
    return !wake_.wait_for(lock, backup_poll, [&] { return is_ending_; });
}

Result<> BackupSchedule::run(u64 period, int kept) {
    std::shared_ptr<const Content> content;
    WorldRecord record;
    const auto look = [&](Server& server) -> Result<> {
        content = server.world().content;
        record.settings = server.world().record.settings;
        record.tick = server.world().record.tick;
        return {};
    };
    UNMOOR_TRY(server_.call(look));
    // A reload changes the content, and must not close the world under a backup.
    const auto backups = [&] { return Backups(folder_, content, kept, check_server_file); };
    const auto hold_world = [&](int change) {
        return server_.call([&](Server& server) {
            server.reload.holds += change;
            return look(server);
        });
    };
    for (u64 due = backups().newest_tick(record) + period; rest();) {
        backups().free_room_for_world();
        UNMOOR_TRY(server_.call(look));
        if (record.tick < due) continue;
        UNMOOR_TRY(hold_world(1));
        const u64 begun = record.tick;
        const Result<fs::path> made = back_up(backups());
        // If the server has stopped meanwhile, the outcome is still logged.
        std::ignore = hold_world(-1);
        due = begun + (made ? period : std::min(period, backup_retry_ticks));
        if (made) {
            log::info("backed up to {}", made->string());
        } else {
            log::error("the backup failed: {}", made.error().message);
            UNMOOR_TRY(tell_operators("The backup failed, and the earlier ones are kept: " + made.error().message));
        }
    }
    return {};
}

Result<fs::path> BackupSchedule::back_up(const Backups& backups) {
    BackupFaults faults;
    Result<fs::path> made = backups.make(std::time(nullptr), faults);
    for (int round = 0; !made && round < most_mendings; ++round) {
        std::vector<RecordKey> rekeyed;
        UNMOOR_LET(has_changed, put_keys_right(rekeyed));
        if (!has_changed && faults.records.empty()) break;
        // What the copy has shown under a wrong key is no longer there.
        UNMOOR_TRY(mend(has_changed ? rekeyed : faults.records));
        made = backups.make(std::time(nullptr), faults);
    }
    for (const std::string& fault : faults.files) {
        log::error("{}", fault);
        UNMOOR_TRY(tell_operators("A file of the server is damaged: " + fault));
    }
    return made;
}

Result<bool> BackupSchedule::put_keys_right(std::vector<RecordKey>& damaged) {
    const Result<KeyRepair> done = mend_keys(folder_);
    if (!done) {
        log::error("{}: its keys cannot be checked: {}", folder_.string(), done.error().message);
        return false;
    }
    std::ranges::copy(done->records, std::back_inserter(damaged));
    for (const std::string& finding : done->findings) {
        log::error("{}: {}", folder_.string(), finding);
        UNMOOR_TRY(tell_operators(finding));
    }
    return !done->findings.empty();
}

Result<> BackupSchedule::mend(std::span<const RecordKey> damaged) {
    const World* world = nullptr;
    std::vector<RecordKey> terrain;
    UNMOOR_TRY(server_.call([&](Server& server) -> Result<> {
        world = &server.world();
        terrain = mend_from_memory(server.world(), damaged);
        return save_now(server.world());
    }));
    UNMOOR_TRY(mend_from_backups(*world, terrain));
    return server_.call([](Server& server) { return save_now(server.world()); });
}

Result<> BackupSchedule::tell_operators(const std::string& line) {
    return server_.call([&](Server& server) -> Result<> {
        World& world = server.world();
        for (const auto& [name, player] : world.players) {
            if (player.online() && player.is_operator) world.emit(PlayerTold{name, printable(line)});
        }
        return {};
    });
}

}  // namespace unmoor
