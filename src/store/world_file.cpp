#include "store/world_file.hpp"

#include "sim/tick.hpp"
#include "store/name_table.hpp"
#include "store/packing.hpp"
#include "store/records.hpp"
#include "store/schema.hpp"

namespace unmoor {
namespace {

constexpr std::string_view file_name = "world.sqlite";

/// Unpacks a record and has `read` take all of it.
Result<> read_record(ByteSpan frame, std::string_view what, const std::function<void(ByteReader&)>& read) {
    if (const std::optional<Bytes> record = unpack(frame)) {
        ByteReader in(*record);
        read(in);
        if (in.finished()) return {};
    }
    return fail("{} is damaged", what);
}

Bytes packed(const std::function<void(ByteWriter&)>& write) {
    ByteWriter out;
    write(out);
    return pack(out.take());
}

class WorldFile final : public Storage {
public:
    WorldFile(fs::path path, FolderLock lock, const Content& content, Database writer, Database reader)
        : path_(std::move(path)),
          lock_(std::move(lock)),
          content_(content),
          names_(content),
          writer_(std::move(writer)),
          reader_(std::move(reader)) {}

    Result<SavedWorld> read_world() override {
        SavedWorld saved;
        UNMOOR_TRY(named(read_into(saved)));
        return saved;
    }

    Result<std::shared_ptr<Section>> read_section(SectionPos pos) override {
        UNMOOR_LET(frame, fetch("SELECT data FROM sections WHERE x = ? AND z = ? AND y = ?",
                                {i64{pos.x}, i64{pos.z}, i64{pos.y}}));
        std::shared_ptr<Section> section;
        if (!frame) return section;
        UNMOOR_TRY(named(read_record(*frame, text("section {}, {}, {}", pos.x, pos.y, pos.z), [&](ByteReader& in) {
            section = std::make_shared<Section>(unmoor::read_section(in, names_.reader()));
            section->data = read_block_data(in, Sections::cell_count, names_.reader());
            section->fluids.ticking.read(in);
            read_wear(in, Sections::cell_count, section->data);
        })));
        return section;
    }

    Result<std::shared_ptr<Column>> read_column(ColumnPos pos) override {
        UNMOOR_LET(frame, fetch("SELECT data FROM columns WHERE x = ? AND z = ?", {i64{pos.x}, i64{pos.z}}));
        if (!frame) return std::shared_ptr<Column>();
        auto column = std::make_shared<Column>();
        UNMOOR_TRY(named(read_record(*frame, text("column {}, {}", pos.x, pos.z), [&](ByteReader& in) {
            decode(in, *column);
            const auto outside = [](int height) {
                return height < world_limits.min.y || height > world_limits.max.y + 1;
            };
            if (std::ranges::any_of(column->height, outside) ||
                std::ranges::any_of(column->generated_height, outside)) {
                in.fail();
            }
        })));
        return column;
    }

    Result<> commit(const Snapshot& snapshot) override {
        const Result<> outcome = writer_.transact([&] { return write(snapshot); });
        if (!outcome) return fail("{} could not be saved: {}", path_.string(), outcome.error().message);
        names_.committed();
        is_current_ = true;
        return {};
    }

private:
    Result<> named(const Result<>& outcome) const {
        if (outcome) return {};
        return fail("{}: {}", path_.string(), outcome.error().message);
    }

    Result<std::optional<Bytes>> fetch(const char* sql, std::initializer_list<Database::Value> key) {
        const std::scoped_lock lock(reader_mutex_);
        std::optional<Bytes> frame;
        UNMOOR_TRY(named(reader_.run(sql, key, [&](const Database::Row& row) -> Result<> {
            frame.emplace(row.bytes(0).begin(), row.bytes(0).end());
            return {};
        })));
        return frame;
    }

    Result<> read_into(SavedWorld& saved) {
        UNMOOR_TRY(names_.load(writer_));
        bool found = false;
        UNMOOR_TRY(writer_.run("SELECT data FROM world", {}, [&](const Database::Row& row) {
            found = true;
            return read_record(row.bytes(0), "the world's settings",
                               [&](ByteReader& in) { saved.world = read_world_record(in); });
        }));
        if (!found) return fail("the world's settings are missing");

        UNMOOR_TRY(writer_.run("SELECT x, y, z FROM sections WHERE ticking ORDER BY x, z, y", {},
                               [&](const Database::Row& row) -> Result<> {
                                   const auto at = [&](int column) {
                                       return static_cast<i32>(
                                           std::clamp<i64>(row.integer(column), -(1 << 24), 1 << 24));
                                   };
                                   saved.ticking_sections.push_back({at(0), at(1), at(2)});
                                   return {};
                               }));
        UNMOOR_TRY(writer_.run("SELECT id, data FROM groups ORDER BY id", {}, [&](const Database::Row& row) {
            auto& [record, grid] = saved.groups.emplace_back(GroupRecord(), Grid(content_));
            return read_group(row, record, grid);
        }));
        UNMOOR_TRY(writer_.run("SELECT id, data FROM entities ORDER BY id", {}, [&](const Database::Row& row) {
            return read_record(row.bytes(1), text("entity {}", row.integer(0)),
                               [&](ByteReader& in) { saved.entities.push_back(read_entity(in, names_.reader())); });
        }));
        return writer_.run("SELECT name, data FROM players ORDER BY name", {}, [&](const Database::Row& row) {
            return read_record(row.bytes(1), text("player {}", as_text(row.bytes(0))),
                               [&](ByteReader& in) { saved.players.push_back(read_player(in, names_.reader())); });
        });
    }

    Result<> read_group(const Database::Row& row, GroupRecord& record, Grid& grid) {
        const std::string what = text("group {}", row.integer(0));
        UNMOOR_TRY(
            read_record(row.bytes(1), what, [&](ByteReader& in) { record = read_group_record(in, grid.flames); }));
        return writer_.run("SELECT slot, data FROM bricks WHERE group_id = ? ORDER BY slot", {row.integer(0)},
                           [&](const Database::Row& brick) {
                               return read_record(brick.bytes(1), what, [&](ByteReader& in) {
                                   if (brick.integer(0) != static_cast<i64>(grid.brick_count())) in.fail();
                                   read_saved_brick(in, grid, names_.reader());
                               });
                           });
    }

    Result<> write(const Snapshot& snapshot) {
        const IdWriter ids = names_.writer();
        if (!is_current_) UNMOOR_TRY(mark_current_format(writer_));
        UNMOOR_TRY(writer_.run("REPLACE INTO world VALUES (0, ?)", {pack(encoded(snapshot.world))}));
        for (const auto& [pos, column] : snapshot.columns) {
            UNMOOR_TRY(
                writer_.run("REPLACE INTO columns VALUES (?, ?, ?)", {i64{pos.x}, i64{pos.z}, pack(encoded(*column))}));
        }
        for (const auto& [pos, section, ticking] : snapshot.sections) {
            const Bytes frame = packed([&](ByteWriter& out) {
                write_section(out, *section, ids);
                write_block_data(out, section->data, ids);
                section->fluids.ticking.write(out);
                write_wear(out, section->data);
            });
            UNMOOR_TRY(writer_.run("REPLACE INTO sections VALUES (?, ?, ?, ?, ?)",
                                   {i64{pos.x}, i64{pos.z}, i64{pos.y}, i64{ticking}, frame}));
        }
        for (const EntityId id : snapshot.removed_entities) {
            UNMOOR_TRY(writer_.run("DELETE FROM entities WHERE id = ?", {static_cast<i64>(id)}));
        }
        for (const EntityRecord& entity : snapshot.entities) {
            const Bytes frame = packed([&](ByteWriter& out) { write_entity(out, entity, ids); });
            UNMOOR_TRY(writer_.run("REPLACE INTO entities VALUES (?, ?)", {static_cast<i64>(entity.id), frame}));
        }
        for (const VolumeId id : snapshot.removed_groups) {
            UNMOOR_TRY(writer_.run("DELETE FROM groups WHERE id = ?", {static_cast<i64>(id)}));
            UNMOOR_TRY(writer_.run("DELETE FROM bricks WHERE group_id = ?", {static_cast<i64>(id)}));
        }
        for (const Snapshot::GroupPart& group : snapshot.groups) {
            const auto id = static_cast<i64>(group.record.id);
            const Bytes record = packed([&](ByteWriter& out) { write_group(out, group.record, group.flames); });
            UNMOOR_TRY(writer_.run("REPLACE INTO groups VALUES (?, ?)", {id, record}));
            for (const auto& [slot, brick] : group.bricks) {
                const Bytes frame = packed([&](ByteWriter& out) {
                    write_brick(out, *brick, ids);
                    write_block_data(out, brick->data, ids);
                    write_wear(out, brick->data);
                });
                UNMOOR_TRY(writer_.run("REPLACE INTO bricks VALUES (?, ?, ?)", {id, i64{slot}, frame}));
            }
        }
        for (const PlayerRecord& player : snapshot.players) {
            const Bytes frame = packed([&](ByteWriter& out) { write_player(out, player, ids); });
            UNMOOR_TRY(writer_.run("REPLACE INTO players VALUES (?, ?)", {std::string_view(player.name), frame}));
        }
        return names_.write_new(writer_);
    }

    fs::path path_;
    FolderLock lock_;
    const Content& content_;
    NameTable names_;
    /// The file is known to be marked as of the current format.
    bool is_current_ = false;
    /// Two connections, so that terrain loads while a commit waits for the disk.
    Database writer_;
    Database reader_;
    std::mutex reader_mutex_;
};

/// Whether a folder holds nothing, or only what an interrupted `create_world_file` left.
bool is_vacant(const fs::path& folder) {
    std::error_code error;
    return std::ranges::all_of(fs::directory_iterator(folder, error), [](const fs::directory_entry& entry) {
        return entry.path().filename().string().starts_with(text("{}.new", file_name));
    });
}

Result<std::unique_ptr<Storage>> open_file(const fs::path& path, FolderLock lock, const Content& content,
                                           const WorldSettings* create) {
    if (create) UNMOOR_TRY(create_world_file(path, *create));
    UNMOOR_TRY(check_world_file(path));
    UNMOOR_LET(writer, Database::open(path, false));
    UNMOOR_TRY(writer.run("PRAGMA synchronous = FULL"));
    UNMOOR_LET(reader, Database::open(path, false));
    return std::unique_ptr<Storage>(
        std::make_unique<WorldFile>(path, std::move(lock), content, std::move(writer), std::move(reader)));
}

}  // namespace

bool holds_world(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / file_name, ignored);
}

Result<std::unique_ptr<World>> open_world_folder(const fs::path& folder, std::shared_ptr<const Content> content,
                                                 const WorldSettings& settings, const RunOptions& options) {
    std::error_code error;
    if (fs::exists(folder, error) && !fs::is_directory(folder, error)) {
        return fail("{}: is a file, and a world is a folder", folder.string());
    }
    if (!holds_world(folder)) {
        if (!is_vacant(folder)) {
            return fail("{}: has other files in it, and its {} is missing", folder.string(), file_name);
        }
        UNMOOR_TRY(Generator::create(settings.generator, settings.seed, *content));
        fs::create_directories(folder, error);
        if (error) return fail("{}: cannot be made: {}", folder.string(), error.message());
    }
    UNMOOR_LET(lock, FolderLock::acquire(folder));
    const fs::path path = folder / file_name;
    auto storage = open_file(path, std::move(lock), *content, holds_world(folder) ? nullptr : &settings);
    if (!storage) return fail("{}: {}", path.string(), storage.error().message);
    return open_world(std::move(content), *std::move(storage), settings, options);
}

}  // namespace unmoor
