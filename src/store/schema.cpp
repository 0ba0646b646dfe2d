#include "store/schema.hpp"

#include <set>

#include "store/log_check.hpp"
#include "store/packing.hpp"
#include "store/records.hpp"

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
    "ALTER TABLE names ADD COLUMN data BLOB;"
    "CREATE TABLE stamp (id INTEGER PRIMARY KEY CHECK (id = 0), data BLOB NOT NULL);"
    "CREATE TABLE set_aside_items (id INTEGER PRIMARY KEY, data BLOB NOT NULL);",
    "",
};

/// The columns of its tables and indexes, each as "table.column".
Result<std::set<std::string>> columns_of(Database& database) {
    std::set<std::string> columns;
    UNMOOR_TRY(database.run(
        "SELECT s.name || '.' || c.name FROM sqlite_schema s, pragma_table_info(s.name) c WHERE s.type = 'table' UNION "
        "SELECT s.name || '.' || c.name FROM sqlite_schema s, pragma_index_info(s.name) c WHERE s.type = 'index'",
        {}, [&](const Database::Row& row) -> Result<> {
            columns.emplace(as_text(row.bytes(0)));
            return {};
        }));
    return columns;
}

Result<std::set<std::string>> columns_of_format(i64 version) {
    UNMOOR_LET(database, Database::open_in_memory());
    UNMOOR_TRY(database.run_script(tables));
    for (i64 from = 1; from < version; ++from) UNMOOR_TRY(database.run_script(migrations[from - 1]));
    return columns_of(database);
}

/// The log may hold another than the header that `check_world_file` has seen.
Result<i64> format_of(Database& database) {
    UNMOOR_LET(version, database.integer("PRAGMA user_version"));
    if (version < 1 || version > world_format_version) return fail("it has format version {}", version);
    return version;
}

Result<> write_tables(const fs::path& path, const WorldSettings& settings) {
    UNMOOR_LET(database, Database::open(path, true));
    UNMOOR_TRY(database.run("PRAGMA journal_mode = MEMORY"));
    UNMOOR_TRY(database.transact([&]() -> Result<> {
        UNMOOR_TRY(database.run_script(
            text("PRAGMA application_id = {}; PRAGMA user_version = 1; {}", application_id, tables)));
        UNMOOR_TRY(migrate(database));
        UNMOOR_TRY(write_stamp(database));
        return database.run("INSERT INTO world VALUES (0, ?)",
                            {pack(bytes_of(WorldRecord{settings, generator_version}))});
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
    if (size < expected && !has_log(path)) {
        return fail("it is cut off: it has {} of {} bytes; restore a backup", size, expected);
    }
    return {};
}

Result<> check_tables(Database& database) {
    UNMOOR_LET(version, format_of(database));
    UNMOOR_LET(found, columns_of(database));
    UNMOOR_LET(expected, columns_of_format(version));
    UNMOOR_LET(known, columns_of_format(world_format_version));
    for (const std::string& column : known) {
        if (found.contains(column) != expected.contains(column)) {
            return fail("it {} {}, unlike format {}", found.contains(column) ? "has" : "lacks", column, version);
        }
    }
    return {};
}

Result<> migrate(Database& database) {
    UNMOOR_LET(version, format_of(database));
    for (; version < world_format_version; ++version) {
        UNMOOR_TRY(database.run_script(text("{} PRAGMA user_version = {};", migrations[version - 1], version + 1)));
    }
    return {};
}

}  // namespace unmoor
