#include "store/upkeep.hpp"

#include "base/log.hpp"
#include "base/process.hpp"
#include "store/key_repair.hpp"
#include "store/log_check.hpp"
#include "store/saved_file.hpp"
#include "store/schema.hpp"
#include "store/stand_ins.hpp"
#include "store/world_file.hpp"
#include "store/world_reader.hpp"
#include "world/islands.hpp"
#include "world/saving.hpp"

namespace unmoor {
namespace {

constexpr size_t max_server_file_size = size_t{256} << 20U;

constexpr std::string_view advice_before_repair = "try `verify --repair`, or restore a backup";
constexpr std::string_view advice_after_repair = "it cannot be repaired, so restore a backup";

Error damaged_as_a_whole(const Error& fault, std::string_view advice) {
    return fail("the file is damaged as a whole ({}); {}", fault.message, advice);
}

Result<> examine_terrain(Database& database, const WorldReader& reader, Checkup& found) {
    constexpr const char* all_terrain =
        "SELECT typeof(x) = 'integer' AND typeof(y) = 'integer' AND typeof(z) = 'integer', x, y, z, data, 1 "
        "FROM sections UNION ALL SELECT typeof(x) = 'integer' AND typeof(z) = 'integer', x, 0, z, data, 0 FROM columns";
    return database.run(all_terrain, {}, [&](const Database::Row& row) -> Result<> {
        const SectionPos pos{row.coordinate(1), row.coordinate(2), row.coordinate(3)};
        const bool is_section = row.integer(5) != 0;
        const bool is_sound = row.integer(0) != 0 && (is_section ? reader.section(pos, row.bytes(4)) != nullptr
                                                                 : WorldReader::column(pos, row.bytes(4)) != nullptr);
        ++found.records;
        if (!is_sound) found.keys.push_back({is_section ? RecordKey::Kind::section : RecordKey::Kind::column, pos});
        return {};
    });
}

Result<Checkup> examine(Database& database, std::shared_ptr<const Content> content, std::string_view advice) {
    UNMOOR_TRY(database.run("BEGIN"));
    Result<> as_a_whole = database.check_integrity();
    if (as_a_whole) as_a_whole = check_tables(database);
    if (!as_a_whole) return damaged_as_a_whole(as_a_whole.error(), advice);
    UNMOOR_LET(whole, with_stand_ins(std::move(content), database));
    NameTable names(*whole);
    const WorldReader reader(*whole, names);
    std::vector<DamagedRecord> damage;
    UNMOOR_LET(saved, reader.read_world(database, damage, true));
    // One at a time, so that a large world is never in memory as a whole.
    i64 sound_groups = std::ssize(saved.groups);
    for (const GroupSummary& group : saved.stored_groups) {
        const auto id = static_cast<i64>(group.id);
        UNMOOR_LET(head, fetch_record(database, {.kind = RecordKey::Kind::group, .id = id}));
        SavedWorld one;
        UNMOOR_TRY(reader.read_group(database, id, head.value_or(Bytes()), one, damage));
        sound_groups += std::ssize(one.groups);
    }
    UNMOOR_LET(items, reader.read_set_aside_items(database, damage));
    Checkup found{1 + sound_groups + std::ssize(saved.entities) + std::ssize(saved.stored_entities) +
                  std::ssize(saved.players) + std::ssize(saved.joints) + std::ssize(items) + std::ssize(damage)};
    for (const DamagedRecord& each : damage) found.keys.push_back(each.key);
    UNMOOR_TRY(examine_terrain(database, reader, found));
    for (const RecordKey& key : found.keys) found.damaged.push_back(key.describe());
    return found;
}

Result<Checkup> examine_folder(const fs::path& folder, Result<Database> database,
                               std::shared_ptr<const Content> content, std::string_view advice = advice_before_repair) {
    UNMOOR_TRY(database);
    Result<Checkup> found = examine(*database, std::move(content), advice);
    if (!found) return fail("{}: {}", (folder / world_file_name).string(), found.error().message);
    return found;
}

Result<KeyRepair> mend_keys_of_closed_world(const fs::path& folder) {
    UNMOOR_TRY(open_to_read(folder));
    UNMOOR_LET(lock, FolderLock::acquire(folder));
    std::ignore = lock;
    Result<KeyRepair> done = mend_keys(folder);
    if (done) return done;
    return fail("{}: {}; {}", (folder / world_file_name).string(), done.error().message, advice_after_repair);
}

/// A world mends what it finds damaged, so it only has to look. Gives its findings.
Result<std::vector<std::string>> mend_records(const fs::path& folder, const std::shared_ptr<const Content>& content,
                                              std::span<const RecordKey> damaged) {
    UNMOOR_LET(world, open_world_folder(folder, content, {}, {.unload = true}));
    UNMOOR_TRY(mend_from_backups(*world, damaged));
    for (const RecordKey& key : damaged) {
        if (key.kind == RecordKey::Kind::group) UNMOOR_TRY(load_group(*world, static_cast<VolumeId>(key.id)));
    }
    UNMOOR_TRY(save_now(*world));
    return world->storage->take_findings();
}

/// Has a record written again if the world has it in memory, and says whether it has. An island is loaded for that,
/// which restores it from the backups.
bool write_again(World& world, const RecordKey& key) {
    const auto mark = [](bool is_held, auto& unsaved, const auto& id) {
        if (is_held) unsaved.insert(id);
        return is_held;
    };
    SaveState::Keys& unsaved = world.saved.forced;
    using enum RecordKey::Kind;
    switch (key.kind) {
    case section: return mark(world.terrain.find(key.pos) != nullptr, unsaved.sections, key.pos);
    case column: return mark(world.columns.find(key.pos) != nullptr, unsaved.columns, key.pos);
    case player: return mark(world.players.contains(key.name), unsaved.players, key.name);
    case entity: {
        const Result<Actor*> held = load_entity(world, static_cast<ActorId>(key.id));
        return mark(held && *held, unsaved.entities, static_cast<ActorId>(key.id));
    }
    case joint: {
        const Result<const LiveJoint*> held = load_joint(world, static_cast<JointId>(key.id));
        return mark(held && *held, unsaved.joints, static_cast<JointId>(key.id));
    }
    case group: {
        const Result<Group*> held = load_group(world, static_cast<VolumeId>(key.id));
        return mark(held && *held, unsaved.groups, static_cast<VolumeId>(key.id));
    }
    case name:
    case items: break;
    }
    world.storage->rewrite_own_records();
    return true;
}

Result<> copy_into(Database& database, const fs::path& folder, const fs::path& draft) {
    std::error_code error;
    fs::create_directories(draft, error);
    if (error) return Error{error.message()};
    const std::string file = fs::absolute(draft / world_file_name, error).string();
    UNMOOR_TRY(database.run("VACUUM INTO ?", {std::string_view(file)}));
    UNMOOR_LET(copy, Database::open(file, false));
    // Its pages lie differently, so no log of the original fits it.
    UNMOOR_TRY(write_stamp(copy));
    // This also takes all of it to the disk.
    UNMOOR_TRY(copy.run("PRAGMA journal_mode = WAL"));
    for (const std::string_view name : server_file_names) UNMOOR_TRY(copy_server_file(folder, draft, name));
    return {};
}

}  // namespace

Result<Checkup> verify_world(const fs::path& folder, std::shared_ptr<const Content> content) {
    return examine_folder(folder, open_to_read(folder), std::move(content));
}

Result<Checkup> verify_backup(const fs::path& folder, std::shared_ptr<const Content> content) {
    return examine_folder(folder, open_backup(folder), std::move(content));
}

Result<Checkup> repair_world(const fs::path& folder, const std::shared_ptr<const Content>& content) {
    const auto verify = [&] { return examine_folder(folder, open_to_read(folder), content, advice_after_repair); };
    if (Result<Checkup> first = verify(); first && first->damaged.empty()) return first;
    UNMOOR_LET(keys, mend_keys_of_closed_world(folder));
    UNMOOR_LET(found, verify());
    found.findings = std::move(keys.findings);
    if (found.damaged.empty()) return found;
    UNMOOR_LET(findings, mend_records(folder, content, found.keys));
    std::ranges::move(findings, std::back_inserter(found.findings));
    UNMOOR_LET(left, verify());
    if (left.damaged.empty()) return found;
    return fail("{}: {} is still damaged; {}", folder.string(), left.damaged.front(), advice_after_repair);
}

std::vector<RecordKey> mend_from_memory(World& world, std::span<const RecordKey> damaged) {
    std::vector<RecordKey> rest;
    for (const RecordKey& key : damaged) {
        // One that is not in memory is restored from a backup as it loads, which is logged there.
        const bool is_stored =
            (key.kind == RecordKey::Kind::group && world.stored.groups.contains(static_cast<VolumeId>(key.id))) ||
            (key.kind == RecordKey::Kind::entity && world.stored.entities.contains(static_cast<ActorId>(key.id)));
        if (write_again(world, key)) {
            if (!is_stored) log::warning("{} is damaged on the disk, and is saved again from memory", key.describe());
        } else {
            rest.push_back(key);
        }
    }
    return rest;
}

Result<> mend_from_backups(const World& world, std::span<const RecordKey> terrain) {
    for (const RecordKey& key : terrain) {
        if (key.kind == RecordKey::Kind::section) UNMOOR_TRY(world.storage->read_section(key.pos));
        if (key.kind == RecordKey::Kind::column) UNMOOR_TRY(world.storage->read_column(key.pos));
    }
    return {};
}

Result<> copy_server_file(const fs::path& folder, const fs::path& to, std::string_view name) {
    if (std::error_code error; !fs::exists(folder / name, error)) return {};
    UNMOOR_LET(contents, read_file(folder / name, max_server_file_size));
    return create_private_file(to / name, as_text(contents));
}

Result<> back_up_world(const fs::path& folder, const fs::path& to,
                       const std::function<Result<>(const fs::path&)>& accept) {
    UNMOOR_LET(database, open_to_read(folder));
    std::error_code error;
    const fs::path target = to.has_filename() ? to : to.parent_path();
    if (fs::exists(target, error) && !(fs::is_directory(target, error) && fs::is_empty(target, error))) {
        return fail("{}: is there already", to.string());
    }
    const fs::path draft = target.string() + std::string(draft_suffix);
    if (fs::exists(draft, error)) return fail("{}: is left from another backup; delete it", draft.string());
    const auto unwritten = [&](const std::string& cause) {
        return fail("{}: cannot be written: {}", to.string(), cause);
    };
    Result<> made = copy_into(database, folder, draft);
    if (!made) {
        const Result<> source = database.check_integrity();
        made = source ? unwritten(made.error().message)
                      : fail("{}: {}", (folder / world_file_name).string(),
                             damaged_as_a_whole(source.error(), advice_before_repair).message);
    }
    if (made && accept) made = accept(draft);
    if (made) {
        sync_folder(draft);
        fs::rename(draft, target, error);
        if (error) made = unwritten(error.message());
        sync_folder(fs::absolute(target, error).parent_path());
    }
    fs::remove_all(draft, error);
    return made;
}

}  // namespace unmoor
