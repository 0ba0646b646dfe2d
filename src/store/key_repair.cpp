#include "store/key_repair.hpp"

#include <set>

#include "store/keyed_tables.hpp"
#include "store/log_check.hpp"
#include "store/packing.hpp"
#include "store/saved_file.hpp"
#include "store/schema.hpp"
#include "store/world_file.hpp"

namespace unmoor {
namespace {

/// The keys that an index has for each rowid.
using IndexedKeys = std::multimap<i64, RowKey>;

/// What is known of a table before its rows are read.
struct TableSurvey {
    const KeyedTable* table = nullptr;
    IndexedKeys index;
    /// The rowids of the rows of which SQLite gives nothing: their header does not fit their length, or only the index
    /// still knows of them.
    std::vector<i64> unreadable;

    /// The end of a query in SQL for all the other rows, in the order in which they lie.
    std::string readable_rows() const {
        std::string list;
        for (const i64 rowid : unreadable) list += text("{}{}", list.empty() ? "" : ", ", rowid);
        return text("FROM {} NOT INDEXED WHERE rowid NOT IN ({})", table->name, list);
    }
};

/// A row whose key is not to be taken as it stands.
struct DoubtfulRow {
    /// Counted from 1, in the order of the table. Its rowid may be what is damaged.
    i64 place = 0;
    /// Empty if it is not well formed.
    RowKey stored;
    /// What its key may be, the likeliest first.
    std::vector<RowKey> candidates;
};

RowKey key_of_row(const KeyedTable& table, const Database::Row& row, int first) {
    if (table.kind == RecordKey::Kind::player) return {std::string(as_text(row.bytes(first)))};
    RowKey key(table.key_length());
    for (auto& part : key) part = row.integer(first++);
    return key;
}

std::vector<Database::Value> values_of(const RowKey& key) {
    std::vector<Database::Value> values;
    for (const auto& part : key) std::visit([&](const auto& value) { values.emplace_back(value); }, part);
    return values;
}

std::string placeholders_for(const KeyedTable& table) {
    std::string marks = "?";
    for (size_t part = 1; part < table.key_length(); ++part) marks += ", ?";
    return marks;
}

bool has_checksum_of(ByteSpan frame, const RowKey& key) {
    const auto part = [&](size_t index) { return std::get<i64>(key[index]); };
    return key.size() == 2 ? is_packed_for(frame, {part(0), part(1)})
                           : is_packed_for(frame, {part(0), part(1), part(2)});
}

/// The key that a record was certainly saved under. For one that has only a checksum of it, that is sought among
/// `stored`, the index's keys, and all that are one bit away from `stored`.
std::optional<RowKey> proven_key(const KeyedTable& table, ByteSpan frame, const RowKey& stored,
                                 std::span<const RowKey> indexed) {
    if (table.key_in) return table.key_in(frame);
    // A record from before the checksums passes for any key, even an empty one.
    if (is_packed_for(frame, {})) return std::nullopt;
    if (has_checksum_of(frame, stored)) return stored;
    for (const RowKey& key : indexed) {
        if (has_checksum_of(frame, key)) return key;
    }
    for (size_t part = 0; part < stored.size(); ++part) {
        for (u32 bit = 0; bit < 32; ++bit) {
            // SQLite stores a number in as few bytes as it needs, so its sign may be any of these bits.
            for (const u64 flipped : {u64{1} << bit, ~u64{0} << bit}) {
                RowKey key = stored;
                key[part] = static_cast<i64>(static_cast<u64>(std::get<i64>(stored[part])) ^ flipped);
                if (has_checksum_of(frame, key)) return key;
            }
        }
    }
    return std::nullopt;
}

class KeyMender {
public:
    KeyMender(fs::path folder, Database database) : folder_(std::move(folder)), database_(std::move(database)) {}

    Result<KeyRepair> mend() {
        UNMOOR_TRY(check_tables(database_));
        // The survey comes first, since SQLite refuses to write in a transaction in which it has met damage.
        std::vector<TableSurvey> faulty;
        UNMOOR_TRY(database_.run("BEGIN"));
        for (const KeyedTable& table : keyed_tables()) {
            UNMOOR_LET(is_there, database_.has_table(table.name));
            if (!is_there) continue;
            TableSurvey survey{&table, read_index(table)};
            const bool is_whole = is_intact(table.name);
            if (!is_whole) survey.unreadable = find_unreadable(table, survey.index);
            UNMOOR_LET(doubtful, find_doubtful(survey));
            if (!is_whole || !doubtful.empty()) faulty.push_back(std::move(survey));
        }
        UNMOOR_LET(has_set_aside, database_.has_table("set_aside"));
        const bool reindexes_set_aside = has_set_aside && !is_intact("set_aside");
        UNMOOR_TRY(database_.run("ROLLBACK"));
        if (faulty.empty() && !reindexes_set_aside) return done_;
        UNMOOR_TRY(database_.transact([&]() -> Result<> {
            UNMOOR_TRY(migrate(database_));
            if (reindexes_set_aside) {
                UNMOOR_TRY(database_.run("REINDEX set_aside"));
                note_index("set_aside");
            }
            for (const TableSurvey& survey : faulty) UNMOOR_TRY(rebuild(survey));
            UNMOOR_TRY(write_stamp(database_));
            return database_.check_integrity();
        }));
        return done_;
    }

private:
    /// A connection knows its statements by the address of their text.
    const char* kept(std::string sql) { return statements_.insert(std::move(sql)).first->c_str(); }

    bool is_intact(std::string_view table) {
        const auto judge = [](const Database::Row& row) {
            return as_text(row.bytes(0)) == "ok" ? Result<>() : Error();
        };
        return static_cast<bool>(database_.run(kept(text("PRAGMA integrity_check('{}')", table)), {}, judge));
    }

    /// It leaves out the entries that show their own damage, by their form or by being out of order.
    IndexedKeys read_index(const KeyedTable& table) {
        if (!table.has_index) return {};
        std::vector<std::pair<i64, RowKey>> entries;
        const char* sql = kept(text("SELECT rowid, {}, {} FROM {} INDEXED BY sqlite_autoindex_{}_1 ORDER BY {}",
                                    table.is_well_formed, table.key, table.name, table.name, table.key));
        // An index that can be read only in part is still made afresh.
        std::ignore = database_.run(sql, {}, [&](const Database::Row& row) -> Result<> {
            if (row.integer(1) != 0) entries.emplace_back(row.integer(0), key_of_row(table, row, 2));
            return {};
        });
        IndexedKeys index;
        for (size_t at = 0; at < entries.size(); ++at) {
            const RowKey& key = entries[at].second;
            if ((at == 0 || entries[at - 1].second < key) &&
                (at + 1 == entries.size() || key < entries[at + 1].second)) {
                index.insert(entries[at]);
            }
        }
        return index;
    }

    std::vector<i64> find_unreadable(const KeyedTable& table, const IndexedKeys& index) {
        const char* all_rows = kept(text("SELECT rowid FROM {} NOT INDEXED", table.name));
        const char* one_row = kept(text("SELECT * FROM {} WHERE rowid = ?", table.name));
        std::set<i64> unreadable;
        for (const auto& [rowid, key] : index) unreadable.insert(rowid);
        // If the pages themselves are damaged, the next reading of the table fails too.
        std::ignore = database_.run(all_rows, {}, [&](const Database::Row& row) -> Result<> {
            if (database_.run(one_row, {row.integer(0)})) {
                unreadable.erase(row.integer(0));
            } else {
                unreadable.insert(row.integer(0));
            }
            return {};
        });
        return {unreadable.begin(), unreadable.end()};
    }

    /// 2 if a backup has these very bytes under that key, 1 if one has others there, and 0 if none has that key.
    int support_in_backups(const KeyedTable& table, const RowKey& key, ByteSpan frame) {
        const char* sql =
            kept(text("SELECT * FROM {} WHERE ({}) = ({})", table.name, table.key, placeholders_for(table)));
        int support = 0;
        for (const fs::path& each : list_backups(folder_)) {
            Result<Database> backup = open_backup(each);
            if (!backup) continue;
            std::ignore = backup->run_with(sql, values_of(key), [&](const Database::Row& row) -> Result<> {
                support = std::max(support, std::ranges::equal(row.bytes(row.column_count() - 1), frame) ? 2 : 1);
                return {};
            });
        }
        return support;
    }

    /// Reads the table itself, and fills `held_` from all the other rows.
    Result<std::vector<DoubtfulRow>> find_doubtful(const TableSurvey& survey) {
        const KeyedTable& table = *survey.table;
        std::vector<DoubtfulRow> doubtful;
        held_.clear();
        i64 place = 0;
        const char* sql = kept(text("SELECT rowid, {}, * {}", table.is_well_formed, survey.readable_rows()));
        UNMOOR_TRY(database_.run(sql, {}, [&](const Database::Row& row) -> Result<> {
            ++place;
            const RowKey read = key_of_row(table, row, 2);
            const RowKey stored = row.integer(1) != 0 ? read : RowKey();
            const ByteSpan frame = row.bytes(row.column_count() - 1);
            std::vector<RowKey> candidates;
            for (auto [entry, end] = survey.index.equal_range(row.integer(0)); entry != end; ++entry) {
                candidates.push_back(entry->second);
            }
            if (std::optional<RowKey> proven = proven_key(table, frame, read, candidates)) {
                candidates.assign(1, *std::move(proven));
            } else if (std::ranges::count(candidates, stored) > 0) {
                candidates.assign(1, stored);
            } else if (!stored.empty()) {
                // The game finds a row by its index, so that wins unless the backups speak for the table.
                const bool leads = !candidates.empty() && support_in_backups(table, stored, frame) >
                                                              support_in_backups(table, candidates.front(), frame);
                candidates.insert(leads ? candidates.begin() : candidates.end(), stored);
            }
            if (candidates.size() != 1 || candidates.front() != stored) {
                doubtful.push_back({place, stored, std::move(candidates)});
            } else if (const i64 earlier = std::exchange(held_[stored], place); earlier != 0) {
                // Of two rows with one key, the later was saved later.
                doubtful.push_back({earlier, stored, {stored}});
            }
            return {};
        }));
        return doubtful;
    }

    /// All rows are taken out and put back, since SQLite can neither find nor change one whose key is out of place.
    Result<> rebuild(const TableSurvey& survey) {
        const KeyedTable& table = *survey.table;
        UNMOOR_LET(doubtful, find_doubtful(survey));
        UNMOOR_TRY(database_.run_script("CREATE TEMP TABLE taken AS SELECT * " + survey.readable_rows()));
        const size_t findings_before = done_.findings.size();
        for (const DoubtfulRow& row : doubtful) {
            const auto key =
                std::ranges::find_if(row.candidates, [&](const RowKey& each) { return !held_.contains(each); });
            UNMOOR_TRY(key == row.candidates.end() ? set_row_aside(table, row) : give_key(table, row, *key));
        }
        for (const i64 rowid : survey.unreadable) UNMOOR_TRY(add_empty_row(survey, rowid));
        if (done_.findings.size() == findings_before) note_index(table.name);
        return database_.run_script(
            text("UPDATE taken SET {}; DELETE FROM {}; INSERT INTO {} SELECT * FROM taken; DROP TABLE taken",
                 table.filling, table.name, table.name));
    }

    Result<> give_key(const KeyedTable& table, const DoubtfulRow& row, const RowKey& key) {
        held_[key] = row.place;
        if (key == row.stored) return {};
        done_.records.push_back(table.record(key));
        done_.findings.push_back(text("the key of {} is damaged, and is put right", table.describe(key)));
        std::vector<Database::Value> values = values_of(key);
        values.emplace_back(row.place);
        return database_.run_with(
            kept(text("UPDATE taken SET ({}) = ({}) WHERE rowid = ?", table.key, placeholders_for(table))), values);
    }

    /// It takes the place of one that cannot be read, and is then mended like any damaged record.
    Result<> add_empty_row(const TableSurvey& survey, i64 rowid) {
        const KeyedTable& table = *survey.table;
        const auto entry = survey.index.find(rowid);
        if (table.has_index && entry == survey.index.end()) {
            return fail("neither {} nor its key can be read", table.describe({}));
        }
        const RowKey key = table.has_index ? entry->second : RowKey(1, rowid);
        if (!held_.emplace(key, 0).second) return {};
        // Nothing could take the place of a name, or of the world's own record.
        if (table.kind == RecordKey::Kind::name) return fail("{} cannot be read", table.describe(key));
        done_.findings.push_back(text("{} cannot be read", table.describe(key)));
        done_.records.push_back(table.record(key));
        return database_.run_with(kept(text("INSERT INTO taken ({}) VALUES ({})", table.key, placeholders_for(table))),
                                  values_of(key));
    }

    Result<> set_row_aside(const KeyedTable& table, const DoubtfulRow& row) {
        const std::string what = table.describe(row.candidates.empty() ? RowKey() : row.candidates.front());
        done_.findings.push_back(row.candidates.empty() ? what + " has lost its key, and is set aside"
                                                        : what + " is there twice, and the older copy is set aside");
        UNMOOR_TRY(database_.run("REPLACE INTO set_aside SELECT ?, 0, data FROM taken WHERE rowid = ?",
                                 {std::string_view(what), row.place}));
        return database_.run("DELETE FROM taken WHERE rowid = ?", {row.place});
    }

    void note_index(std::string_view table) {
        done_.findings.push_back(text("the index of the table \"{}\" is damaged, and is made afresh", table));
    }

    fs::path folder_;
    std::set<std::string> statements_;
    Database database_;
    /// The place of the row that has each key, in the table that was read last.
    std::map<RowKey, i64> held_;
    KeyRepair done_;
};

}  // namespace

Result<KeyRepair> mend_keys(const fs::path& folder) {
    UNMOOR_LET(database, Database::open(folder / world_file_name, false));
    return KeyMender(folder, std::move(database)).mend();
}

}  // namespace unmoor
