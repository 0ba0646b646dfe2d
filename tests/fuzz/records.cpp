#include "fuzz/targets.hpp"
#include "game/open.hpp"
#include "server/commands.hpp"
#include "store/packing.hpp"
#include "store/world_file.hpp"
#include "store/world_reader.hpp"
#include "support/worlds.hpp"
#include "systems/creatures/scripted_mind.hpp"
#include "world/hash.hpp"
#include "world/players.hpp"
#include "world/saving.hpp"
#include "world/streaming.hpp"

namespace unmoor::test {
namespace {

/// The saved world of the current format, and one record of each of its tables.
struct Specimen {
    struct Table {
        const char* read;
        const char* write;
    };
#define UNMOOR_TABLE(name)                                                \
    Table{"SELECT data FROM " name " ORDER BY length(data) DESC LIMIT 1", \
          "UPDATE " name " SET data = ?1 WHERE data = ?2"}
    static constexpr std::array tables{UNMOOR_TABLE("world"),   UNMOOR_TABLE("groups"),   UNMOOR_TABLE("bricks"),
                                       UNMOOR_TABLE("players"), UNMOOR_TABLE("entities"), UNMOOR_TABLE("joints"),
                                       UNMOOR_TABLE("columns"), UNMOOR_TABLE("sections")};
#undef UNMOOR_TABLE

    static Database copy_into(const Scratch& folder) {
        fs::copy(share_folder() / "tests" / "store" / "format-3", folder.path());
        const auto world = ok(open_world_folder(folder.path(), shared_content(), {}, {}));
        ok(run_command({*world}, "spawn sheep 0 1 0"));
        ok(run_command({*world}, "fluid water_source 8 2 0 2"));
        for (const auto& [id, entity] : world->entities) {
            give_move(*world, world->entities.at(id), {.kind = MoveKind::go_to, .place = {6.5, 0.0, 3.5}});
            world->entities.at(id).get<MindState>() = {"a:mind", true, {{.what = MindEvent::What::hurt}}, {id}};
        }
        step(*world, 6);
        ok(save_now(*world));
        return ok(Database::open(folder / world_file_name, false));
    }

    Specimen() {
        for (const Table& table : tables) {
            ok(database.run(table.read, {}, [&](const Database::Row& row) -> Result<> {
                frames.emplace_back(row.bytes(0).begin(), row.bytes(0).end());
                return {};
            }));
        }
        UNMOOR_ASSERT(frames.size() == tables.size());
    }

    Scratch folder;
    Database database = copy_into(folder);
    std::vector<Bytes> frames;
};

Specimen& specimen() {
    static Specimen only;
    return only;
}

/// Reads the specimen within a transaction that is rolled back. Its terrain is the one column and section, at the
/// origin.
class Trial final : public Storage {
public:
    Trial(ByteSpan column, ByteSpan section) : column_(column), section_(section) {}

    Result<SavedWorld> read_world(bool lazily) override {
        return reader_.read_world(specimen().database, damage_, lazily);
    }
    Result<std::optional<GroupRecord>> read_group_record(VolumeId group) override {
        const auto id = static_cast<i64>(group);
        UNMOOR_LET(head, fetch_record(specimen().database, {.kind = RecordKey::Kind::group, .id = id}));
        return WorldReader::group_head(id, head.value_or(Bytes()));
    }

    Result<SavedWorld> read_island(std::span<const VolumeId> groups, std::span<const ActorId> entities,
                                   std::vector<JointRecord> joints) override {
        Database& database = specimen().database;
        SavedWorld saved{.joints = std::move(joints)};
        for (const VolumeId group : groups) {
            const auto id = static_cast<i64>(group);
            UNMOOR_LET(head, fetch_record(database, {.kind = RecordKey::Kind::group, .id = id}));
            UNMOOR_TRY(reader_.read_group(database, id, head.value_or(Bytes()), saved, damage_));
        }
        for (const ActorId entity : entities) {
            const auto id = static_cast<i64>(entity);
            UNMOOR_LET(frame, fetch_record(database, {.kind = RecordKey::Kind::entity, .id = id}));
            reader_.read_entity(id, frame.value_or(Bytes()), saved, damage_);
        }
        return saved;
    }
    Result<std::shared_ptr<Section>> read_section(SectionPos pos) override {
        return pos == SectionPos{} ? reader_.section(pos, section_) : nullptr;
    }
    Result<std::shared_ptr<Column>> read_column(ColumnPos pos) override {
        return pos == ColumnPos{} ? WorldReader::column(pos, column_) : nullptr;
    }
    Result<u32> saved_sections(ColumnPos pos) override { return pos == ColumnPos{} ? section_bit(0) : 0U; }
    Result<> commit(const Snapshot& /*snapshot*/) override { return {}; }
    std::vector<std::string> take_findings() override { return {}; }
    Result<std::shared_ptr<Section>> peek_section(SectionPos pos) override { return read_section(pos); }
    void rewrite_own_records() override {}
    std::vector<SetAsideItems> set_aside_items() override { return {}; }
    void change_set_aside_items(const SetAsideItems& /*items*/) override {}

    /// Opening a world takes far longer than this.
    bool is_sound() { return read_world(false) && *read_section({}) && *read_column({}) && damage_.empty(); }

private:
    std::vector<DamagedRecord> damage_;
    ByteSpan column_;
    ByteSpan section_;
    NameTable names_{content()};
    WorldReader reader_{content(), names_};
};

std::vector<Bytes> record_seeds() {
    std::vector<Bytes> seeds;
    for (const Bytes& frame : specimen().frames) seeds.push_back(tagged(seeds.size(), *unpack(frame)));
    return seeds;
}

/// Brings all that was saved into memory, and ticks it.
void run_all_of(World& world) {
    ok(load_terrain(world, CellBox::at({})));
    load_stored_things(world);
    for (const auto& [name, player] : world.players) ok(connect_player(world, world.players.at(name), 32));
    step(world, 2);
    hash_world(world);
}

/// The record gets a right checksum, so this is the damage that no checksum finds.
bool open_with_record(ByteSpan input) {
    if (input.empty()) return false;
    Specimen& saved = specimen();
    const size_t which = input[0] % Specimen::tables.size();
    std::vector<Bytes> frames = saved.frames;
    // Packed for no key, the terrain can stand at the origin.
    for (const size_t terrain : {6, 7}) frames[terrain] = pack(*unpack(frames[terrain]));
    frames[which] = pack(input.subspan(1));
    ok(saved.database.run_script("BEGIN"));
    ok(saved.database.run(Specimen::tables[which].write, {frames[which], saved.frames[which]}));
    auto storage = std::make_unique<Trial>(frames[6], frames[7]);
    const auto world = Trial(frames[6], frames[7]).is_sound()
                           ? open_world(shared_content(), std::move(storage), {}, {.unload = true})
                           : Error();
    if (world) run_all_of(**world);
    ok(saved.database.run_script("ROLLBACK"));
    return static_cast<bool>(world);
}

}  // namespace

FuzzTarget records_target() {
    return {"records", record_seeds, open_with_record};
}

}  // namespace unmoor::test
