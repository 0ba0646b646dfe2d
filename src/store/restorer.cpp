#include "store/restorer.hpp"

#include <set>

#include "store/saved_file.hpp"
#include "systems/vehicles/craft.hpp"

namespace unmoor {

struct Restorer::Backup {
    Backup(Database opened, const Content& content)
        : database(std::move(opened)), names(content), reader(content, names) {}

    Database database;
    /// A backup has numbers of its own.
    NameTable names;
    WorldReader reader;
};

namespace {

/// Empties the containers of a section or a brick into `into`. `origin` ends the description of each.
template <class Cube>
void empty_containers(Cube& cube, const auto& pos, const Content& content, const SetAsideItems& like,
                      std::vector<SetAsideItems>& into) {
    for (auto [index, data] : BlockDataMap(cube.data)) {
        std::vector<ItemStack> stacks = std::exchange(data.slots, {});
        store_data(cube.data, index, std::move(data));
        if (std::ranges::none_of(stacks, &ItemStack::count)) continue;
        const Cell cell = cell_at(pos, index);
        SetAsideItems& items = into.emplace_back(like);
        items.origin =
            text("the {} at {} {} {}{}", content[cube.block(index)].type->name, cell.x, cell.y, cell.z, like.origin);
        items.container = cell;
        items.stacks = std::move(stacks);
    }
}

std::optional<Brick> sound_brick(const WorldReader& reader, const Content& content, i64 group, i64 slot,
                                 const std::optional<Bytes>& frame) {
    Grid alone(content);
    if (!frame || !reader.add_brick(group, slot, *frame, alone)) return std::nullopt;
    return alone.brick(0);
}

/// `outcome` is empty for a record that is done without.
void describe_outcome(Mending& mending, std::string_view outcome) {
    mending.finding =
        text("{} is damaged, and {}{}", mending.damage.key.describe(), outcome.empty() ? "is set aside" : outcome,
             mending.items.empty() ? "" : "; /setaside lists its items, which wait for an operator");
}

std::string restored_from(const std::optional<std::string>& backup) {
    return backup ? "is restored from " + *backup : "";
}

/// A group that comes back at an old place is still, and free of the joints that would tear it back.
void set_adrift(GroupRecord& head, Mending& mending, SavedWorld& saved) {
    head.flames.clear();
    head.velocity = {};
    head.load = {};
    for (SavedComponent& component : head.components) {
        if (component.name != Steering::component_name) continue;
        Steering steering = read_component<Steering>(component.bytes).value_or(Steering());
        steering.controls = {};
        component.bytes = tagged_bytes(steering);
    }
    head.asleep = false;
    head.calm_ticks = 0;
    std::erase_if(saved.joints, [&](const JointRecord& joint) {
        const bool holds_it = std::ranges::count(joint.ends, head.id, &JointEnd::volume) > 0;
        if (holds_it) mending.restored.removed_joints.push_back(joint.id);
        if (holds_it) saved.ended_joints.push_back(joint.id);
        return holds_it;
    });
}

}  // namespace

Restorer::Restorer(const fs::path& folder, const Content& content, WorldRecord world)
    : content_(content), world_(std::move(world)), paths_(list_backups(folder)) {}

Restorer::~Restorer() = default;

std::optional<std::string> Restorer::search(const std::function<bool(Backup&)>& take) {
    const auto open = [&](const fs::path& path) -> std::unique_ptr<Backup> {
        Result<Database> database = open_backup(path);
        const Result<WorldRecord> record = database ? read_world_row(*database) : database.error();
        if (!record || !is_past_of(*record, world_)) return nullptr;
        auto backup = std::make_unique<Backup>(*std::move(database), content_);
        std::vector<DamagedRecord> put_right;
        return backup->names.load(backup->database, put_right) ? std::move(backup) : nullptr;
    };
    for (size_t index = 0; index < paths_.size(); ++index) {
        if (index == backups_.size()) backups_.push_back(open(paths_[index]));
        if (backups_[index] && take(*backups_[index])) return paths_[index].filename().string();
    }
    return std::nullopt;
}

std::optional<std::string> Restorer::search(const RecordKey& key,
                                            const std::function<bool(const WorldReader&, ByteSpan)>& take) {
    return search([&](Backup& backup) {
        const Result<std::optional<Bytes>> frame = fetch_record(backup.database, key);
        return frame && *frame && take(backup.reader, **frame);
    });
}

Mending Restorer::mend_terrain(DamagedRecord damage) {
    Mending mending{std::move(damage)};
    const RecordKey& key = mending.damage.key;
    std::shared_ptr<Section> section;
    const auto take = [&](const WorldReader& reader, ByteSpan frame) {
        section = reader.section(key.pos, frame);
        return section != nullptr;
    };
    // A column only sums up its sections, and is worked out again.
    const std::optional<std::string> backup = key.kind == RecordKey::Kind::section ? search(key, take) : std::nullopt;
    if (backup) {
        empty_containers(*section, key.pos, content_, {.origin = ", as of " + *backup}, mending.items);
        mending.restored.sections.push_back({key.pos, std::move(section), true});
    }
    describe_outcome(mending, restored_from(backup));
    return mending;
}

Result<std::vector<Mending>> Restorer::mend_world(Database& database, const WorldReader& reader,
                                                  std::vector<DamagedRecord> damage, SavedWorld& saved) {
    std::vector<Mending> all;
    std::map<VolumeId, Pose> lost;
    for (DamagedRecord& each : damage) {
        Mending& mending = all.emplace_back(std::move(each));
        const RecordKey& key = mending.damage.key;
        if (key.kind == RecordKey::Kind::group) {
            UNMOOR_TRY(mend_group(database, reader, mending, saved));
            if (mending.restored.groups.empty() && mending.damage.pose) {
                lost[static_cast<VolumeId>(key.id)] = *mending.damage.pose;
            }
        } else if (key.kind == RecordKey::Kind::player) {
            mend_player(reader, mending, saved);
        } else if (key.kind == RecordKey::Kind::entity) {
            mend_entity(mending, saved);
        } else {
            describe_outcome(mending, key.kind == RecordKey::Kind::name ? "is put right" : "");
        }
    }
    const auto put_ashore = [&](Footing& footing) {
        const auto group = lost.find(footing.frame);
        if (group != lost.end()) footing = {VolumeId::world, GridPos(group->second.to_world(footing.feet).xyz)};
    };
    for (ActorRecord& entity : saved.entities) put_ashore(entity.footing);
    for (ActorRecord& player : saved.players) put_ashore(player.footing);
    saved.is_mended = !all.empty();
    return all;
}

std::optional<std::string> Restorer::restore_brick(Mending& mending, i64 slot, std::optional<u64> born, Grid& grid) {
    const RecordKey& key = mending.damage.key;
    std::optional<Brick> brick;
    std::optional<std::string> backup = search([&](Backup& each) {
        // After a world has been taken back to an earlier state, its ids are given out a second time.
        const auto record = fetch_record(each.database, key);
        const auto head = record && *record ? WorldReader::group_head(key.id, **record) : std::nullopt;
        if (head && born && head->born != *born) return false;
        const auto frame = fetch_brick(each.database, key.id, slot);
        brick = frame ? sound_brick(each.reader, content_, key.id, slot, *frame) : std::nullopt;
        return brick && !grid.find_brick(brick->pos);
    });
    if (!backup) return std::nullopt;
    const SetAsideItems like{.origin = text(" of group {}, as of {}", key.id, *backup),
                             .volume = static_cast<VolumeId>(key.id)};
    empty_containers(*brick, brick->pos, content_, like, mending.items);
    grid.add_brick(*std::move(brick));
    return backup;
}

Result<> Restorer::mend_group(Database& database, const WorldReader& reader, Mending& mending, SavedWorld& saved) {
    const RecordKey& key = mending.damage.key;
    std::optional<GroupRecord> head = WorldReader::group_head(key.id, mending.damage.parts.front());
    std::optional<std::string> backup;
    if (!head) {
        backup = search(key, [&](const WorldReader& /*reader*/, ByteSpan frame) {
            head = WorldReader::group_head(key.id, frame);
            return head.has_value();
        });
        if (head) set_adrift(*head, mending, saved);
    }

    // Only the bricks that are damaged go back in time. A missing row shows as a gap before the last sound slot.
    UNMOOR_LET(rows, fetch_bricks(database, key.id));
    Grid grid(content_);
    std::set<i64> sound_slots;
    i64 end = std::max<i64>(std::ssize(rows), head && head->outline && !backup ? head->outline->bricks : 0);
    for (const auto& [slot, frame] : rows) {
        std::optional<Brick> brick = sound_brick(reader, content_, key.id, slot, frame);
        if (!brick || !grid.add_brick(*std::move(brick))) continue;
        sound_slots.insert(slot);
        // A slot that is far past all the others is itself what is damaged.
        if (slot < 2 * std::ssize(rows)) end = std::max(end, slot + 1);
    }
    for (i64 slot = 0; slot < end; ++slot) {
        if (sound_slots.contains(slot)) continue;
        const auto source = restore_brick(mending, slot, head ? std::optional(head->born) : std::nullopt, grid);
        if (source) backup = source;
    }
    const i64 bricks_lost = end - static_cast<i64>(grid.brick_count());

    if (!head || grid.block_count() == 0) {
        const SetAsideItems like{.origin = text(" of group {}, which is lost", key.id)};
        for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
            Brick brick = grid.brick(slot);
            empty_containers(brick, brick.pos, content_, like, mending.items);
        }
        for (SetAsideItems& items : mending.items) items.container.reset();
        describe_outcome(mending, "");
        return {};
    }
    // Its outline may be that of other blocks.
    head->outline.reset();
    Snapshot::GroupPart& part = mending.restored.groups.emplace_back(*head);
    for (u32 slot = 0; slot < grid.brick_count(); ++slot) part.bricks.emplace_back(slot, grid.share_brick(slot));
    saved.groups.emplace_back(*std::move(head), std::move(grid));
    if (bricks_lost > 0) {
        describe_outcome(mending, text("has lost {} of its bricks, which no backup has", bricks_lost));
    } else {
        describe_outcome(mending, backup ? restored_from(backup) : "is put right");
    }
    return {};
}

void Restorer::mend_player(const WorldReader& reader, Mending& mending, SavedWorld& saved) {
    const RecordKey& key = mending.damage.key;
    std::optional<ActorRecord> player = reader.player(mending.damage.parts.front());
    if (player && std::ranges::count(saved.players, player->name, &ActorRecord::name) == 0) {
        // Only its key is damaged.
        mending.restored.players.push_back(*player);
        saved.players.push_back(*std::move(player));
        return describe_outcome(mending, "is put right");
    }
    const std::optional<std::string> backup = search(key, [&](const WorldReader& older, ByteSpan frame) {
        player = older.player(frame);
        return player && player->name == key.name;
    });
    if (backup) {
        SetAsideItems items{.origin = text("{}'s inventory, as of {}", key.name, *backup), .player = key.name};
        player->inventory.for_each_stack([&](ItemStack& stack) {
            if (stack) items.stacks.push_back(std::exchange(stack, {}));
        });
        if (!items.stacks.empty()) mending.items.push_back(std::move(items));
        player->seat.reset();
        mending.restored.players.push_back(*player);
        saved.players.push_back(*std::move(player));
    }
    describe_outcome(mending, restored_from(backup));
}

void Restorer::mend_entity(Mending& mending, SavedWorld& saved) {
    const RecordKey& key = mending.damage.key;
    std::optional<ActorRecord> entity;
    const std::optional<std::string> backup = search(key, [&](const WorldReader& reader, ByteSpan frame) {
        entity = reader.entity(key.id, frame);
        return entity.has_value();
    });
    // Only a creature comes back. A shot or lit TNT would do its harm a second time.
    const bool comes_back = backup && content_[entity->kind].lives();
    if (backup && entity->stack) {
        mending.items.push_back(
            {.origin = text("entity {}, as of {}", key.id, *backup), .stacks = {std::exchange(entity->stack, {})}});
    }
    if (comes_back) {
        mending.restored.entities.push_back(*entity);
        saved.entities.push_back(*std::move(entity));
    }
    describe_outcome(mending, comes_back ? restored_from(backup) : "");
}

}  // namespace unmoor
