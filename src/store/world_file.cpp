#include "store/world_file.hpp"

#include "base/disk.hpp"
#include "base/log.hpp"
#include "base/profile.hpp"
#include "game/open.hpp"
#include "store/key_repair.hpp"
#include "store/live_database.hpp"
#include "store/log_check.hpp"
#include "store/packing.hpp"
#include "store/records.hpp"
#include "store/restorer.hpp"
#include "store/saved_file.hpp"
#include "store/schema.hpp"
#include "store/stand_ins.hpp"
#include "store/world_writer.hpp"

namespace unmoor {
namespace {

class WorldFile final : public Storage {
public:
    WorldFile(fs::path path, FolderLock lock, const Content& content, StandInFluids stand_in_fluids,
              std::unique_ptr<LiveDatabase> database)
        : path_(std::move(path)),
          lock_(std::move(lock)),
          content_(content),
          stand_in_fluids_(stand_in_fluids),
          names_(content),
          records_(content, names_),
          database_(std::move(database)) {}

    Result<SavedWorld> read_world(bool lazily) override {
        SavedWorld saved;
        std::vector<DamagedRecord> damage;
        UNMOOR_TRY(read_records(saved, damage, lazily));
        if (!damage.empty() && put_keys_right()) UNMOOR_TRY(read_records(saved, damage, lazily));
        if (damage.empty()) return saved;
        UNMOOR_TRY(read([&](Database& database) { return mend(database, std::move(damage), saved); }));
        return saved;
    }

    Result<SavedWorld> read_island(std::span<const VolumeId> groups, std::span<const ActorId> entities,
                                   std::vector<JointRecord> joints) override {
        SavedWorld saved{.joints = std::move(joints)};
        UNMOOR_TRY(read([&](Database& database) -> Result<> {
            std::vector<DamagedRecord> damage;
            for (const VolumeId id : groups) {
                UNMOOR_LET(head, fetch_record(database, {.kind = RecordKey::Kind::group, .id = static_cast<i64>(id)}));
                UNMOOR_TRY(records_.read_group(database, static_cast<i64>(id), head.value_or(Bytes()), saved, damage));
            }
            for (const ActorId id : entities) {
                UNMOOR_LET(frame,
                           fetch_record(database, {.kind = RecordKey::Kind::entity, .id = static_cast<i64>(id)}));
                records_.read_entity(static_cast<i64>(id), frame.value_or(Bytes()), saved, damage);
            }
            if (damage.empty()) return {};
            UNMOOR_LET(world, read_world_row(database));
            saved.world = std::move(world);
            return mend(database, std::move(damage), saved);
        }));
        return saved;
    }

    Result<std::optional<GroupRecord>> read_group_record(VolumeId id) override {
        UNMOOR_LET(frame, fetch({.kind = RecordKey::Kind::group, .id = static_cast<i64>(id)}));
        return WorldReader::group_head(static_cast<i64>(id), frame.value_or(Bytes()));
    }

    Result<std::shared_ptr<Section>> read_section(SectionPos pos) override {
        const RecordKey key{RecordKey::Kind::section, pos};
        UNMOOR_LET(frame, fetch(key));
        std::shared_ptr<Section> section = frame ? records_.section(pos, *frame) : nullptr;
        if (section || !frame) return section;
        return mend_terrain({key, {*frame}});
    }

    Result<std::shared_ptr<Section>> peek_section(SectionPos pos) override {
        UNMOOR_LET(frame, fetch({RecordKey::Kind::section, pos}));
        return frame ? records_.section(pos, *frame) : nullptr;
    }

    Result<std::shared_ptr<Column>> read_column(ColumnPos pos) override {
        const RecordKey key{RecordKey::Kind::column, pos};
        UNMOOR_LET(frame, fetch(key));
        std::shared_ptr<Column> column = frame ? WorldReader::column(pos, *frame) : nullptr;
        if (frame && !column) UNMOOR_TRY(mend_terrain({key, {*frame}}));
        return column;
    }

    Result<u32> saved_sections(ColumnPos pos) override {
        u32 mask = 0;
        const auto add = [&](const Database::Row& row) -> Result<> {
            mask |= section_bit(std::clamp(row.coordinate(0), lowest_section, highest_section));
            return {};
        };
        UNMOOR_TRY(read([&](Database& database) {
            return database.run("SELECT y FROM sections WHERE x = ? AND z = ?", {i64{pos.x}, i64{pos.z}}, add);
        }));
        return mask;
    }

    Result<> commit(const Snapshot& snapshot) override {
        UNMOOR_ZONE("commit");
        std::unique_lock lock(mutex_);
        const std::vector<std::shared_ptr<const Mending>> mendings = mendings_;
        if (std::exchange(names_are_in_doubt_, false)) names_.mark_all_unsaved();
        std::vector<SetAsideItems> items;
        items.reserve(unsaved_items_.size());
        for (const i64 id : unsaved_items_) items.push_back(items_.at(id));
        lock.unlock();

        i64 last_items_id = last_items_id_;
        const Result<> outcome = database_->commit([&](Database& database) -> Result<> {
            if (!is_current_) UNMOOR_TRY(migrate(database));
            const IdWriter ids = names_.writer();
            for (const auto& mending : mendings) {
                UNMOOR_LET(was_there, set_aside(database, mending->damage));
                if (!was_there) continue;
                UNMOOR_TRY(write_records(database, mending->restored, ids));
                for (const SetAsideItems& each : mending->items) items.emplace_back(each).id = ++last_items_id;
            }
            for (const SetAsideItems& each : items) UNMOOR_TRY(write_set_aside_items(database, each, ids));
            UNMOOR_TRY(database.run("REPLACE INTO world VALUES (0, ?)", {pack(bytes_of(snapshot.world))}));
            UNMOOR_TRY(stand_in_fluids_.first == stand_in_fluids_.end
                           ? write_records(database, snapshot, ids)
                           : write_records(database, with_flow_resumed(snapshot, stand_in_fluids_), ids));
            UNMOOR_TRY(names_.write_unsaved(database));
            return write_stamp(database);
        });
        if (!outcome) return fail("{} could not be saved: {}", path_.string(), outcome.error().message);

        lock.lock();
        mendings_.erase(mendings_.begin(), mendings_.begin() + std::ssize(mendings));
        for (const SetAsideItems& each : items) {
            unsaved_items_.erase(each.id);
            items_[each.id] = each;
        }
        last_items_id_ = last_items_id;
        names_.committed();
        is_current_ = true;
        return {};
    }

    std::vector<std::string> take_findings() override {
        const std::scoped_lock lock(mutex_);
        return std::exchange(findings_, {});
    }

    void rewrite_own_records() override {
        const std::scoped_lock lock(mutex_);
        names_are_in_doubt_ = true;
        for (const auto& [id, items] : items_) unsaved_items_.insert(id);
    }

    std::vector<SetAsideItems> set_aside_items() override {
        const std::scoped_lock lock(mutex_);
        std::vector<SetAsideItems> all;
        for (const auto& [id, items] : items_) {
            if (std::ranges::any_of(items.stacks, &ItemStack::count)) all.push_back(items);
        }
        return all;
    }

    void change_set_aside_items(const SetAsideItems& items) override {
        const std::scoped_lock lock(mutex_);
        items_.at(items.id) = items;
        unsaved_items_.insert(items.id);
    }

private:
    Result<> read(const LiveDatabase::Work& work) {
        const Result<> outcome = database_->read(work);
        if (outcome) return {};
        return fail("{}: {}", path_.string(), outcome.error().message);
    }

    Result<> mend(Database& database, std::vector<DamagedRecord> damage, SavedWorld& saved) {
        Restorer restorer(path_.parent_path(), content_, saved.world);
        UNMOOR_LET(mendings, restorer.mend_world(database, records_, std::move(damage), saved));
        for (Mending& mending : mendings) note(std::move(mending));
        return {};
    }

    /// Replaces whatever an earlier call has read.
    Result<> read_records(SavedWorld& saved, std::vector<DamagedRecord>& damage, bool lazily) {
        damage.clear();
        items_.clear();
        return read([&](Database& database) -> Result<> {
            UNMOOR_LET(found, records_.read_world(database, damage, lazily));
            saved = std::move(found);
            UNMOOR_LET(all_items, records_.read_set_aside_items(database, damage));
            for (SetAsideItems& items : all_items) {
                last_items_id_ = items.id;
                items_[last_items_id_] = std::move(items);
            }
            return {};
        });
    }

    /// A sound record under a wrong key needs no backup. Says whether the file has changed.
    bool put_keys_right() {
        const Result<KeyRepair> done = mend_keys(path_.parent_path());
        if (!done) {
            log::error("{}: its keys cannot be checked: {}", path_.string(), done.error().message);
            return false;
        }
        const std::scoped_lock lock(mutex_);
        for (const std::string& finding : done->findings) {
            log::error("{}: {}", path_.string(), finding);
            findings_.push_back(finding);
        }
        return !done->findings.empty();
    }

    Result<std::optional<Bytes>> fetch(const RecordKey& key) {
        Result<std::optional<Bytes>> frame = Error();
        UNMOOR_TRY(read([&](Database& database) {
            frame = fetch_record(database, key);
            return frame ? Result<>() : frame.error();
        }));
        return frame;
    }

    /// Gives the section that takes its place, if there is one.
    Result<std::shared_ptr<Section>> mend_terrain(DamagedRecord damage) {
        Result<WorldRecord> world = Error();
        UNMOOR_TRY(read([&](Database& database) {
            world = read_world_row(database);
            return world ? Result<>() : world.error();
        }));
        Mending mending = Restorer(path_.parent_path(), content_, *std::move(world)).mend_terrain(std::move(damage));
        const auto& restored = mending.restored.sections;
        auto section = restored.empty() ? nullptr : std::make_shared<Section>(*restored.front().section);
        note(std::move(mending));
        return section;
    }

    void note(Mending mending) {
        const std::scoped_lock lock(mutex_);
        const auto is_same = [&](const auto& earlier) { return earlier->finding == mending.finding; };
        if (std::ranges::any_of(mendings_, is_same)) return;
        log::error("{}: {}", path_.string(), mending.finding);
        findings_.push_back(mending.finding);
        mendings_.push_back(std::make_shared<const Mending>(std::move(mending)));
    }

    fs::path path_;
    FolderLock lock_;
    const Content& content_;
    StandInFluids stand_in_fluids_;
    NameTable names_;
    WorldReader records_;
    std::unique_ptr<LiveDatabase> database_;
    /// The file is known to be marked as of the current format.
    bool is_current_ = false;
    i64 last_items_id_ = 0;

    /// Guards all that follows.
    std::mutex mutex_;
    /// The next commit carries these out, before anything else is written over their records.
    std::vector<std::shared_ptr<const Mending>> mendings_;
    std::vector<std::string> findings_;
    std::map<i64, SetAsideItems> items_;
    std::set<i64> unsaved_items_;
    bool names_are_in_doubt_ = false;
};

/// Fails unless a folder holds nothing, or only the settings that its owner has put there and what an interrupted
/// `create_world_file` left. A server's key is made with its world, so it shows that there has been one.
Result<> check_vacant(const fs::path& folder) {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with(text("{}.new", world_file_name))) continue;
        if (name != server_key_name && std::ranges::count(server_file_names, name) > 0) continue;
        const std::vector<fs::path> backups = list_backups(folder);
        return fail(
            "{}: has other files in it, such as {}, and its {} is missing. Put that back{}, or name an empty "
            "folder for a new world",
            folder.string(), name, world_file_name,
            backups.empty() ? "" : ", copy it from " + backups.front().string());
    }
    return {};
}

Result<std::unique_ptr<Storage>> open_file(const fs::path& path, FolderLock lock,
                                           std::shared_ptr<const Content>& content, const WorldSettings* create,
                                           const RunOptions& options) {
    if (create) UNMOOR_TRY(create_world_file(path, *create));
    UNMOOR_TRY(check_world_file(path));
    if (!can_write(path) || !can_write(path.parent_path())) {
        return fail("it is read-only; `backup` makes a copy that can be played");
    }
    UNMOOR_TRY(check_log(path));
    // A scene may throw its own world away before it ends.
    UNMOOR_LET(live, LiveDatabase::open(path, options.lockstep));
    const size_t defined_fluids = content->fluid_count();
    UNMOOR_TRY(live->read([&](Database& database) -> Result<> {
        UNMOOR_LET(whole, with_stand_ins(content, database));
        content = std::move(whole);
        return {};
    }));
    return std::unique_ptr<Storage>(std::make_unique<WorldFile>(
        path, std::move(lock), *content, StandInFluids{defined_fluids, content->fluid_count()}, std::move(live)));
}

}  // namespace

bool holds_world(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / world_file_name, ignored);
}

Result<std::unique_ptr<World>> open_world_folder(const fs::path& folder, std::shared_ptr<const Content> content,
                                                 const WorldSettings& settings, const RunOptions& options) {
    std::error_code error;
    if (fs::exists(folder, error) && !fs::is_directory(folder, error)) {
        return fail("{}: is a file, and a world is a folder", folder.string());
    }
    if (!holds_world(folder)) {
        UNMOOR_TRY(check_vacant(folder));
        UNMOOR_TRY(Generator::create(settings.generator, settings.seed, *content));
        fs::create_directories(folder, error);
        if (error) return fail("{}: cannot be made: {}", folder.string(), error.message());
    }
    UNMOOR_LET(lock, FolderLock::acquire(folder));
    const fs::path path = folder / world_file_name;
    auto storage = open_file(path, std::move(lock), content, holds_world(folder) ? nullptr : &settings, options);
    if (!storage) return fail("{}: {}", path.string(), storage.error().message);
    UNMOOR_LET(world, open_world(std::move(content), *std::move(storage), settings, options));
    retire_undone_backups(folder, world->record);
    return std::move(world);
}

}  // namespace unmoor
