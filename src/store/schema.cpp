#include "store/schema.hpp"

#include "store/packing.hpp"

namespace unmoor {
namespace {

/// "UNMR".
constexpr u32 application_id = 0x554e4d52;

constexpr const char* tables = R"(
    CREATE TABLE world (id INTEGER PRIMARY KEY CHECK (id = 0), data BLOB NOT NULL);
    CREATE TABLE names (kind INTEGER, number INTEGER, name TEXT NOT NULL, PRIMARY KEY (kind, number));
    CREATE TABLE columns (x INTEGER, z INTEGER, data BLOB NOT NULL, PRIMARY KEY (x, z));
    CREATE TABLE sections (x INTEGER, z INTEGER, y INTEGER, ticking INTEGER NOT NULL, data BLOB NOT NULL,
                           PRIMARY KEY (x, z, y));
    CREATE INDEX ticking_sections ON sections (x, z, y) WHERE ticking;
    CREATE TABLE groups (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE bricks (group_id INTEGER, slot INTEGER, data BLOB NOT NULL, PRIMARY KEY (group_id, slot));
    CREATE TABLE players (name TEXT PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE entities (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
)";

/// Those tables are format 1. These take a file from each format to the next.
constexpr std::array<const char*, world_format_version - 1> migrations{
    "",
    "CREATE TABLE set_aside (what TEXT NOT NULL, part INTEGER NOT NULL, data BLOB, UNIQUE (what, part, data));"
    "CREATE TABLE joints (id INTEGER PRIMARY KEY, data BLOB NOT NULL);",
};

Result<> write_tables(const fs::path& path, const WorldSettings& settings) {
    UNMOOR_LET(database, Database::open(path, true));
    UNMOOR_TRY(database.run("PRAGMA journal_mode = MEMORY"));
    UNMOOR_TRY(database.transact([&]() -> Result<> {
        UNMOOR_TRY(database.run_script(
            text("PRAGMA application_id = {}; PRAGMA user_version = 1; {}", application_id, tables)));
        UNMOOR_TRY(migrate(database));
        return database.run("INSERT INTO world VALUES (0, ?)", {pack(encoded(WorldRecord{settings}))});
    }));
    return database.run("PRAGMA journal_mode = WAL");
}

}  // namespace

Result<> create_world_file(const fs::path& path, const WorldSettings& settings) {
    const fs::path draft = path.string() + ".new";
    std::error_code error;
    fs::remove(draft, error);
    if (const auto written = write_tables(draft, settings); !written) {
        fs::remove(draft, error);
        return written.error();
    }
    fs::rename(draft, path, error);
    if (error) return Error{error.message()};
    sync_folder(path.parent_path());
    return {};
}

Result<> check_world_file(const fs::path& path) {
    constexpr size_t header_size = 100;
    std::error_code error;
    if (!fs::is_regular_file(path, error)) return fail("it cannot be read: it is not a regular file");
    const Result<Bytes> start = Database::read_start(path, header_size);
    if (!start) return fail("it cannot be read: {}", start.error().message);
    const Bytes& header = *start;

    constexpr std::string_view magic("SQLite format 3\0", 16);
    if (!magic.starts_with(as_text(header).substr(0, magic.size()))) {
        return fail("it is not an Unmoor world: it is not an SQLite file");
    }
    if (header.size() < header_size) return fail("it is cut off after {} bytes", header.size());
    const auto number = [&](size_t at, size_t length) {
        u64 value = 0;
        for (size_t i = 0; i < length; ++i) value = value << 8U | header[at + i];
        return value;
    };
    if (number(68, 4) != application_id) return fail("it is not an Unmoor world: it is another program's SQLite file");
    if (number(60, 4) == 0 || number(60, 4) > world_format_version) {
        return fail("it has format version {}, and this program reads up to version {}: update Unmoor", number(60, 4),
                    world_format_version);
    }
    // After a crash, the missing pages may be in the write-ahead log.
    const u64 expected = number(28, 4) * (number(16, 2) == 1 ? 65536 : number(16, 2));
    const u64 size = fs::file_size(path, error);
    const u64 log_size = fs::file_size(path.string() + "-wal", error);
    if (size < expected && (error || log_size == 0)) {
        return fail("it is cut off: it has {} of {} bytes; restore a backup", size, expected);
    }
    return {};
}

Result<> migrate(Database& database) {
    i64 version = 0;
    UNMOOR_TRY(database.run("PRAGMA user_version", {}, [&](const Database::Row& row) -> Result<> {
        version = row.integer(0);
        return {};
    }));
    for (; version < world_format_version; ++version) {
        UNMOOR_TRY(database.run_script(text("{} PRAGMA user_version = {};", migrations[version - 1], version + 1)));
    }
    return {};
}

}  // namespace unmoor
