#include "store/world_file.hpp"

#include "base/log.hpp"
#include "base/profile.hpp"
#include "sim/tick.hpp"
#include "store/live_database.hpp"
#include "store/name_table.hpp"
#include "store/packing.hpp"
#include "store/records.hpp"
#include "store/schema.hpp"
#include "store/stand_ins.hpp"
#include "store/world_reader.hpp"

namespace unmoor {
namespace {

Bytes packed(const std::function<void(ByteWriter&)>& write) {
    ByteWriter out;
    write(out);
    return pack(out.take());
}

class WorldFile final : public Storage {
public:
    WorldFile(fs::path path, FolderLock lock, const Content& content, std::unique_ptr<LiveDatabase> database)
        : path_(std::move(path)),
          lock_(std::move(lock)),
          content_(content),
          names_(content),
          records_(content, names_),
          database_(std::move(database)) {}

    Result<SavedWorld> read_world() override {
        std::vector<Damage> damage;
        SavedWorld saved;
        UNMOOR_TRY(read([&](Database& database) -> Result<> {
            UNMOOR_LET(found, records_.read_world(database, damage));
            saved = std::move(found);
            return {};
        }));
        saved.is_mended = !damage.empty();
        note(damage);
        return saved;
    }

    Result<std::shared_ptr<Section>> read_section(SectionPos pos) override {
        UNMOOR_LET(frame, fetch("SELECT data FROM sections WHERE x = ? AND z = ? AND y = ?",
                                {i64{pos.x}, i64{pos.z}, i64{pos.y}}));
        std::vector<Damage> damage;
        std::shared_ptr<Section> section = frame ? records_.read_section(pos, *frame, damage) : nullptr;
        note(damage);
        return section;
    }

    Result<std::shared_ptr<Column>> read_column(ColumnPos pos) override {
        UNMOOR_LET(frame, fetch("SELECT data FROM columns WHERE x = ? AND z = ?", {i64{pos.x}, i64{pos.z}}));
        std::vector<Damage> damage;
        std::shared_ptr<Column> column = frame ? records_.read_column(pos, *frame, damage) : nullptr;
        note(damage);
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
        std::unique_lock lock(damage_mutex_);
        const std::vector<Damage> damage = damage_;
        lock.unlock();
        const Result<> outcome = database_->commit([&](Database& database) -> Result<> {
            if (!is_current_) UNMOOR_TRY(migrate(database));
            UNMOOR_TRY(set_aside(database, damage));
            return write(database, snapshot);
        });
        if (!outcome) return fail("{} could not be saved: {}", path_.string(), outcome.error().message);
        lock.lock();
        damage_.erase(damage_.begin(), damage_.begin() + std::ssize(damage));
        names_.committed();
        is_current_ = true;
        return {};
    }

    std::vector<std::string> take_findings() override {
        const std::scoped_lock lock(damage_mutex_);
        return std::exchange(findings_, {});
    }

private:
    Result<> read(const LiveDatabase::Work& work) {
        const Result<> outcome = database_->read(work);
        if (outcome) return {};
        return fail("{}: {}", path_.string(), outcome.error().message);
    }

    Result<std::optional<Bytes>> fetch(const char* sql, std::initializer_list<Database::Value> key) {
        std::optional<Bytes> frame;
        const auto keep = [&](const Database::Row& row) -> Result<> {
            frame.emplace(row.bytes(0).begin(), row.bytes(0).end());
            return {};
        };
        UNMOOR_TRY(read([&](Database& database) { return database.run(sql, key, keep); }));
        return frame;
    }

    void note(std::vector<Damage>& damage) {
        const std::scoped_lock lock(damage_mutex_);
        for (Damage& each : damage) {
            if (!each.what.empty()) {
                findings_.push_back(each.what + " is damaged, and is set aside");
                log::error("{}: {}", path_.string(), findings_.back());
            }
            damage_.push_back(std::move(each));
        }
    }

    Result<> write(Database& database, const Snapshot& snapshot) {
        const IdWriter ids = names_.writer();

        UNMOOR_TRY(database.run("REPLACE INTO world VALUES (0, ?)", {pack(encoded(snapshot.world))}));
        for (const auto& [pos, column] : snapshot.columns) {
            UNMOOR_TRY(database.run("REPLACE INTO columns VALUES (?, ?, ?)",
                                    {i64{pos.x}, i64{pos.z}, pack(encoded(*column))}));
        }
        for (const auto& [pos, section, ticking] : snapshot.sections) {
            const Bytes frame = packed([&](ByteWriter& out) {
                write_section(out, *section, ids);
                write_block_data(out, section->data, ids);
                section->fluids.ticking.write(out);
                write_wear(out, section->data);
            });
            UNMOOR_TRY(database.run("REPLACE INTO sections VALUES (?, ?, ?, ?, ?)",
                                    {i64{pos.x}, i64{pos.z}, i64{pos.y}, i64{ticking}, frame}));
        }
        for (const EntityId id : snapshot.removed_entities) {
            UNMOOR_TRY(database.run("DELETE FROM entities WHERE id = ?", {static_cast<i64>(id)}));
        }
        for (const EntityRecord& entity : snapshot.entities) {
            const Bytes frame = packed([&](ByteWriter& out) { write_entity(out, entity, ids); });
            UNMOOR_TRY(database.run("REPLACE INTO entities VALUES (?, ?)", {static_cast<i64>(entity.id), frame}));
        }
        for (const VolumeId id : snapshot.removed_groups) {
            UNMOOR_TRY(database.run("DELETE FROM groups WHERE id = ?", {static_cast<i64>(id)}));
            UNMOOR_TRY(database.run("DELETE FROM bricks WHERE group_id = ?", {static_cast<i64>(id)}));
        }
        for (const Snapshot::GroupPart& group : snapshot.groups) {
            const auto id = static_cast<i64>(group.record.id);
            // A fluid that is only aboard needs its name in the table too, to get a stand-in if its mod goes.
            for (const Flood& flood : group.record.floods) {
                ids(IdKind::fluid, raw(content_.find_fluid(flood.fluid).value_or(FluidId::none)));
            }
            const Bytes record = packed([&](ByteWriter& out) { write_group(out, group.record, group.flames); });
            UNMOOR_TRY(database.run("REPLACE INTO groups VALUES (?, ?)", {id, record}));
            for (const auto& [slot, brick] : group.bricks) {
                const Bytes frame = packed([&](ByteWriter& out) {
                    write_brick(out, *brick, ids);
                    write_block_data(out, brick->data, ids);
                    write_wear(out, brick->data);
                });
                UNMOOR_TRY(database.run("REPLACE INTO bricks VALUES (?, ?, ?)", {id, i64{slot}, frame}));
            }
        }
        for (const JointId id : snapshot.removed_joints) {
            UNMOOR_TRY(database.run("DELETE FROM joints WHERE id = ?", {static_cast<i64>(id)}));
        }
        for (const JointRecord& joint : snapshot.joints) {
            UNMOOR_TRY(
                database.run("REPLACE INTO joints VALUES (?, ?)", {static_cast<i64>(joint.id), pack(encoded(joint))}));
        }
        for (const PlayerRecord& player : snapshot.players) {
            const Bytes frame = packed([&](ByteWriter& out) { write_player(out, player, ids); });
            UNMOOR_TRY(database.run("REPLACE INTO players VALUES (?, ?)", {std::string_view(player.name), frame}));
        }
        return names_.write_new(database);
    }

    fs::path path_;
    FolderLock lock_;
    const Content& content_;
    NameTable names_;
    WorldReader records_;
    /// The file is known to be marked as of the current format.
    bool is_current_ = false;
    std::unique_ptr<LiveDatabase> database_;
    /// It is set aside by the next commit, before anything is written over it.
    std::vector<Damage> damage_;
    std::vector<std::string> findings_;
    std::mutex damage_mutex_;
};

/// Whether a folder holds nothing, or only a server's settings and what an interrupted `create_world_file` left.
bool is_vacant(const fs::path& folder) {
    std::error_code error;
    return std::ranges::all_of(fs::directory_iterator(folder, error), [](const fs::directory_entry& entry) {
        const std::string name = entry.path().filename().string();
        return name.starts_with(text("{}.new", world_file_name)) || std::ranges::count(server_file_names, name) > 0;
    });
}

Result<std::unique_ptr<Storage>> open_file(const fs::path& path, FolderLock lock,
                                           std::shared_ptr<const Content>& content, const WorldSettings* create) {
    if (create) UNMOOR_TRY(create_world_file(path, *create));
    UNMOOR_TRY(check_world_file(path));
    UNMOOR_LET(live, LiveDatabase::open(path));
    UNMOOR_TRY(live->read([&](Database& database) -> Result<> {
        UNMOOR_LET(whole, with_stand_ins(content, database));
        content = std::move(whole);
        return {};
    }));
    return std::unique_ptr<Storage>(std::make_unique<WorldFile>(path, std::move(lock), *content, std::move(live)));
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
        if (!is_vacant(folder)) {
            return fail("{}: has other files in it, and its {} is missing", folder.string(), world_file_name);
        }
        UNMOOR_TRY(Generator::create(settings.generator, settings.seed, *content));
        fs::create_directories(folder, error);
        if (error) return fail("{}: cannot be made: {}", folder.string(), error.message());
    }
    UNMOOR_LET(lock, FolderLock::acquire(folder));
    const fs::path path = folder / world_file_name;
    auto storage = open_file(path, std::move(lock), content, holds_world(folder) ? nullptr : &settings);
    if (!storage) return fail("{}: {}", path.string(), storage.error().message);
    return open_world(std::move(content), *std::move(storage), settings, options);
}

}  // namespace unmoor
