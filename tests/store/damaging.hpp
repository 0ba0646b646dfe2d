#pragma once

#include "store/database.hpp"
#include "support/basics.hpp"

namespace unmoor::test {

/// Flips one bit in the middle of a column of the row that `which` selects, in the world file of that folder.
inline void flip_bit(const fs::path& folder, const std::string& table, const std::string& which,
                     const std::string& column = "data") {
    const std::string reading = text("SELECT {} FROM {} WHERE {}", column, table, which);
    const std::string writing = text("UPDATE {} SET {} = ? WHERE {}", table, column, which);
    Database database = ok(Database::open(folder / "world.sqlite", false));
    Bytes data;
    ok(database.run(reading.c_str(), {}, [&](const Database::Row& row) -> Result<> {
        data.assign(row.bytes(0).begin(), row.bytes(0).end());
        return {};
    }));
    data.at(data.size() / 2) ^= 4U;
    ok(database.run(writing.c_str(), {column == "data" ? Database::Value(ByteSpan(data)) : as_text(data)}));
}

inline void run_sql_in(const fs::path& folder, const std::string& sql) {
    ok(ok(Database::open(folder / "world.sqlite", false)).run_script(sql));
}

/// Every file in a folder and those below it, with its bytes.
inline std::map<fs::path, std::string> files_under(const fs::path& folder) {
    std::map<fs::path, std::string> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        files[entry.path()] = entry.is_regular_file() ? contents_of(entry.path()) : "";
    }
    return files;
}

}  // namespace unmoor::test
