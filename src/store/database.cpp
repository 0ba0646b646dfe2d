#include "store/database.hpp"

#include <sqlite3.h>

namespace unmoor {

int Database::Row::column_count() const {
    return sqlite3_column_count(statement_);
}

i64 Database::Row::integer(int column) const {
    return sqlite3_column_int64(statement_, column);
}

ByteSpan Database::Row::bytes(int column) const {
    const auto* data = static_cast<const u8*>(sqlite3_column_blob(statement_, column));
    return {data, static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
}

void Database::Closer::operator()(sqlite3* connection) const {
    sqlite3_close(connection);
}

void Database::Closer::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

Result<Database> Database::connect(const std::string& name, int flags) {
    sqlite3* connection = nullptr;
    const int status = sqlite3_open_v2(name.c_str(), &connection, flags | SQLITE_OPEN_NOMUTEX, nullptr);
    Database database;
    database.connection_.reset(connection);
    if (status != SQLITE_OK) return database.last_error();
    sqlite3_busy_timeout(connection, 5000);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    return database;
}

Result<Database> Database::open(const fs::path& path, bool create) {
    // An absolute path cannot be mistaken for a "file:" URI.
    std::error_code ignored;
    Result<Database> database =
        connect(fs::absolute(path, ignored), SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0));
    // In KiB. A record is read once and then kept as the world's own, so only the trees' inner pages come again.
    if (database) std::ignore = database->run_script("PRAGMA cache_size = -512");
    return database;
}

Result<Database> Database::open_at_rest(const fs::path& path, bool with_log) {
    std::error_code ignored;
    const std::string absolute = fs::absolute(path, ignored).string();
    const std::string escaped = replace_all(replace_all(replace_all(absolute, "%", "%25"), "?", "%3f"), "#", "%23");
    Result<Database> database = connect(text("file://{}?{}", escaped, with_log ? "vfs=unix-none" : "immutable=1"),
                                        SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    if (!database || !with_log) return database;
    sqlite3_db_config(database->connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    // This keeps the log's index in memory, in place of the -shm file.
    UNMOOR_TRY(database->run_script("PRAGMA locking_mode = EXCLUSIVE"));
    return database;
}

Result<Database> Database::open_in_memory() {
    return connect(":memory:", SQLITE_OPEN_READWRITE);
}

Result<Bytes> Database::read_start(const fs::path& path, size_t size) {
    // A connection that runs no statement does not look at the file.
    std::error_code ignored;
    UNMOOR_LET(database, connect(fs::absolute(path, ignored), SQLITE_OPEN_READONLY));
    sqlite3_file* file = nullptr;
    sqlite3_file_control(database.connection_.get(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
    sqlite3_int64 whole = 0;
    if (file->pMethods->xFileSize(file, &whole) != SQLITE_OK) return fail("disk I/O error");
    Bytes start(std::min<size_t>(size, whole));
    if (!start.empty() && file->pMethods->xRead(file, start.data(), static_cast<int>(start.size()), 0) != SQLITE_OK) {
        return fail("disk I/O error");
    }
    return start;
}

Result<> Database::run_with(const char* sql, std::span<const Value> values,
                            const std::function<Result<>(const Row&)>& each_row) {
    auto& cached = statements_[sql];
    if (!cached) {
        sqlite3_stmt* prepared = nullptr;
        if (sqlite3_prepare_v2(connection_.get(), sql, -1, &prepared, nullptr) != SQLITE_OK) return last_error();
        cached.reset(prepared);
    }
    sqlite3_stmt* const statement = cached.get();
    int index = 0;
    for (const Value& value : values) {
        ++index;
        std::visit(
            Overloaded{
                [&](i64 number) { sqlite3_bind_int64(statement, index, number); },
                [&](std::string_view words) {
                    sqlite3_bind_text64(statement, index, words.empty() ? "" : words.data(), words.size(), nullptr,
                                        SQLITE_UTF8);
                },
                [&](ByteSpan bytes) { sqlite3_bind_blob64(statement, index, bytes.data(), bytes.size(), nullptr); },
            },
            value);
    }
    Result<> outcome;
    for (int status = SQLITE_ROW; outcome && status == SQLITE_ROW;) {
        status = sqlite3_step(statement);
        if (status == SQLITE_ROW && each_row) outcome = each_row(Row(statement));
        if (status != SQLITE_ROW && status != SQLITE_DONE) outcome = last_error();
    }
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    return outcome;
}

Result<> Database::run_script(const std::string& sql) {
    if (sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) return last_error();
    return {};
}

Result<i64> Database::integer(const char* sql, std::initializer_list<Value> values) {
    i64 number = 0;
    UNMOOR_TRY(run(sql, values, [&](const Row& row) -> Result<> {
        number = row.integer(0);
        return {};
    }));
    return number;
}

Result<bool> Database::has_table(std::string_view name) {
    UNMOOR_LET(count, integer("SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name = ?", {name}));
    return count > 0;
}

Result<> Database::check_integrity() {
    return run("PRAGMA integrity_check(1)", {}, [](const Row& row) {
        const std::string_view verdict = as_text(row.bytes(0));
        return verdict == "ok" ? Result<>() : Error{std::string(verdict)};
    });
}

Result<> Database::transact(const std::function<Result<>()>& work) {
    UNMOOR_TRY(run("BEGIN IMMEDIATE"));
    Result<> outcome = work();
    if (outcome) outcome = run("COMMIT");
    // Some failures have rolled back already.
    if (sqlite3_get_autocommit(connection_.get()) == 0) UNMOOR_TRY(run("ROLLBACK"));
    return outcome;
}

Error Database::last_error() const {
    const int status = sqlite3_errcode(connection_.get());
    const int cause = status == SQLITE_IOERR || status == SQLITE_CANTOPEN ? sqlite3_system_errno(connection_.get()) : 0;
    const std::string message = sqlite3_errmsg(connection_.get());
    return cause == 0 ? Error{message} : fail("{} ({})", message, std::generic_category().message(cause));
}

}  // namespace unmoor
