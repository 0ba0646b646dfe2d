#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <variant>

#include "base/system.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace unmoor {

/// One connection to an SQLite file, for one thread at a time.
class Database {
public:
    using Value = std::variant<i64, std::string_view, ByteSpan>;

    /// The current row of a query. What it returns lasts until the next row.
    class Row {
    public:
        explicit Row(sqlite3_stmt* statement) : statement_(statement) {}
        int column_count() const;
        i64 integer(int column) const;
        ByteSpan bytes(int column) const;
        /// For the x, y or z of a section, which is kept within bounds whatever the file says.
        i32 coordinate(int column) const {
            return static_cast<i32>(std::clamp<i64>(integer(column), -(1 << 24), 1 << 24));
        }

    private:
        sqlite3_stmt* statement_;
    };

    static Result<Database> open(const fs::path& path, bool create);
    /// For reading a file that no program has open, with its write-ahead log or without. It takes no lock and makes no
    /// file. Closing it would end the locks of any other connection of this process to that file.
    static Result<Database> open_at_rest(const fs::path& path, bool with_log);
    static Result<Database> open_in_memory();

    /// The first bytes of a file, or all of a shorter one. It reads no log and writes nothing, and unlike a read by any
    /// other means it leaves the locks of this process's connections in place.
    static Result<Bytes> read_start(const fs::path& path, size_t size);

    /// Runs one statement, whose text lives as long as the program. Values are bound, never spliced in.
    Result<> run(const char* sql, std::initializer_list<Value> values = {},
                 const std::function<Result<>(const Row&)>& each_row = nullptr) {
        return run_with(sql, values, each_row);
    }
    Result<> run_with(const char* sql, std::span<const Value> values,
                      const std::function<Result<>(const Row&)>& each_row = nullptr);
    /// Runs several statements that take no values.
    Result<> run_script(const std::string& sql);
    /// Runs a statement that gives one number.
    Result<i64> integer(const char* sql, std::initializer_list<Value> values = {});
    Result<bool> has_table(std::string_view name);
    /// Reads all of SQLite's own structure, and names the first fault.
    Result<> check_integrity();
    /// Commits what `work` does, or, if anything fails, none of it.
    Result<> transact(const std::function<Result<>()>& work);

private:
    struct Closer {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    static Result<Database> connect(const std::string& name, int flags);
    Error last_error() const;

    std::unique_ptr<sqlite3, Closer> connection_;
    std::map<const char*, std::unique_ptr<sqlite3_stmt, Closer>> statements_;
};

}  // namespace unmoor
