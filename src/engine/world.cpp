#include "base/log.hpp"
#include "engine/kinds.hpp"
#include "game/open.hpp"
#include "game/systems.hpp"
#include "game/tick.hpp"
#include "store/world_file.hpp"
#include "systems/blasts/explosion.hpp"
#include "systems/blueprints/placement.hpp"
#include "systems/creatures/spawning.hpp"
#include "systems/hulls/hulls.hpp"
#include "systems/sleep/sleep.hpp"
#include "systems/weather/weather.hpp"
#include "world/assemble.hpp"
#include "world/groups.hpp"
#include "world/islands.hpp"
#include "world/saving.hpp"

namespace unmoor::engine {
namespace {

constexpr int max_threads = 256;

bool holds_data(const fs::path& folder) {
    std::error_code ignored;
    return !folder.empty() && fs::is_directory(folder / "content", ignored);
}

void start_quietly(WorldRecord& record) {
    record.day_tick = ticks_per_day / 2;
    for (const Rule rule : {rule::day_cycle, rule::mob_spawning, rule::weather_cycle}) record.rules.set(rule, 0);
}

}  // namespace

fs::path find_data(const fs::path& fallback) {
    if (holds_data(data_folder())) return data_folder();
    if (holds_data(fallback)) return fallback;
    refuse("Unmoor's data is not in {}{}{}", data_folder().string(), fallback.empty() ? "" : " or in ",
           fallback.string());
}

World::World(const WorldOptions& options, const fs::path& data)
    : World(std::make_shared<Simulation>(), options, data) {}

World::World(std::shared_ptr<Simulation> simulation, const WorldOptions& options, const fs::path& data)
    : Volume(simulation, raw(VolumeId::world)), owned_(std::move(simulation)) {
    if (options.threads < 1 || options.threads > max_threads) {
        refuse("threads must be from 1 to {} (got {})", max_threads, options.threads);
    }
    if (!holds_data(data)) refuse("Unmoor's data is not in \"{}\"", data.string());
    owned_->owner = this;
    const RunOptions run{.threads = options.threads, .kinds = make_kinds(*owned_, options.kinds)};
    const WorldSettings settings{.generator = options.generator, .seed = seed_from_text(options.seed)};
    const auto content = must(Content::load(must(read_content_files(data / "content"))));

    // Hooks that fail for some block do so now, before a folder is made.
    GroupKinds trial(*content, base_registry().group_kinds, run.kinds);
    for (const GroupKind& kind : options.kinds) must(trial.find(kind.name));
    owned_->throw_fault();

    const bool in_memory = options.folder.empty();
    const bool is_new = in_memory || !holds_world(options.folder);
    owned_->world = must(in_memory ? open_world(content, nullptr, settings, run)
                                   : open_world_folder(options.folder, content, settings, run));
    if (is_new) start_quietly(owned_->world->record);
}

// NOLINTNEXTLINE(bugprone-exception-escape): only running out of memory throws, and that may end the program.
World::~World() {
    if (const Result<> saved = save_now(*owned_->world); !saved) log::error("{}", saved.error().message);
    owned_->world.reset();
}

void World::step(int ticks) {
    if (ticks < 0) refuse("ticks cannot be negative (got {})", ticks);
    if (owned_->stepping) refuse("a hook cannot step its own world");
    for (; ticks > 0; --ticks) {
        owned_->stepping = true;
        const Result<> ticked = tick_world(*owned_->world);
        owned_->stepping = false;
        must(ticked);
        owned_->throw_fault();
    }
}

std::uint64_t World::tick() const {
    return owned_->world->record.tick;
}

void World::save() {
    if (owned_->stepping) refuse("a hook cannot save its own world");
    must(save_now(*owned_->world));
}

Group World::assemble(Cell a, Cell b, const GroupOptions& options) {
    const VolumeId id = must(
        unmoor::assemble(owned_->editable(), CellBox::between(inward(a), inward(b)),
                         {.kind = options.kind, .trim = options.trim, .flags = {options.collision, options.floats}}));
    owned_->throw_fault();
    return owned_->handle(id);
}

Group World::spawn(const std::vector<std::pair<Cell, std::string>>& blocks, const Placement& placement,
                   const GroupOptions& options) {
    unmoor::World& world = owned_->editable();
    const GroupDef def{.kind = options.kind,
                       .pose = {WorldPos(inward(placement.at, "a position")), inward(placement.rotation)},
                       .velocity = inward(placement.velocity),
                       .flags = {options.collision, options.floats}};
    Grid grid(*world.content);
    for (const auto& [cell, block] : blocks) {
        must(check_group_size(CellBox::at(inward(cell)), grid.block_count()));
        grid.set(inward(cell), must(world.content->parse(block)));
    }
    const VolumeId id = must(add_group(world, std::move(grid), def));
    if (options.trim) {
        trim(world, world.groups.at(id));
        set_velocity(world, world.groups.at(id), def.velocity);
    }
    owned_->throw_fault();
    return owned_->handle(id);
}

std::vector<Group> World::groups() const {
    std::vector<Group> all;
    all.reserve(group_count(*owned_->world));
    for_each_group(*owned_->world, [&](const GroupSummary& each) { all.push_back(owned_->handle(each.id)); });
    return all;
}

std::optional<Group> World::group(std::uint64_t id) const {
    if (id == 0 || !owned_->world->has_volume(VolumeId{id})) return std::nullopt;
    return owned_->handle(VolumeId{id});
}

void World::explode(Vec3 at, double radius) {
    must(unmoor::explode(owned_->editable(), {WorldPos(inward(at, "a position")), radius}));
    owned_->throw_fault();
}

}  // namespace unmoor::engine
