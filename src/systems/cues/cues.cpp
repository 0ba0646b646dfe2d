#include "systems/cues/cues.hpp"

#include "world/actors.hpp"
#include "world/edit.hpp"
#include "world/events.hpp"
#include "world/islands.hpp"
#include "world/site.hpp"

namespace unmoor {
namespace {

/// It sets the ids of cues on blocks apart from those that are counted.
constexpr u64 block_cue_bit = u64{1} << 62U;

u64 hash_of_target(const CueTarget& target) {
    return keyed(fnv1a(as_text(encoded(target.place))), raw(target.listener));
}

std::vector<u64> loose_cues_at(const CueState& state, const CueTarget& target) {
    const u64 hash = hash_of_target(target);
    std::vector<u64> ids;
    for (auto each = state.loose_by_target.lower_bound({hash, 0});
         each != state.loose_by_target.end() && each->first == hash; ++each) {
        if (state.loose.at(each->second).target == target) ids.push_back(each->second);
    }
    return ids;
}

void add_loose_cue(CueState& state, const PlacedCue& placed) {
    const u64 id = placed.cue.id;
    const CuePlace& place = placed.target.place;
    state.loose[id] = placed;
    state.loose_by_target.emplace(hash_of_target(placed.target), id);
    if (place.volume != VolumeId::world) state.by_volume.emplace(place.volume, id);
    state.changed.insert(id);
}

void erase_loose_cue(CueState& state, u64 id) {
    const CueTarget& target = state.loose.at(id).target;
    state.loose_by_target.erase({hash_of_target(target), id});
    state.by_volume.erase({target.place.volume, id});
    state.loose.erase(id);
    state.changed.insert(id);
}

void forget_block_cue(CueState& state, u64 id) {
    if (const auto known = state.blocks.extract(id); !known.empty()) state.by_volume.erase({known.mapped().first, id});
}

void track_block_cue(CueState& state, u64 id, VolumeId volume, Cell cell) {
    forget_block_cue(state, id);
    state.blocks[id] = {volume, cell};
    state.by_volume.emplace(volume, id);
}

bool loose_cue_lasts(const World& world, const PlacedCue& placed) {
    const CuePlace& place = placed.target.place;
    const bool has_actor = place.kind != CuePlace::Kind::actor || raw(place.actor) >= player_id_base ||
                           world.entities.contains(place.actor) || world.stored.entities.contains(place.actor);
    return has_actor && world.has_volume(place.volume) && !placed.cue.has_ended(world.record.tick);
}

BlockCues cues_lasting_on(const Site& site) {
    auto all = site.get<BlockCues>();
    std::erase_if(all.cues, [&](const Cue& cue) { return cue.has_ended(site.world.record.tick); });
    return all;
}

/// It runs when the lists have doubled, so that it costs each start a constant time.
void clear_ended_cues(World& world, CueState& state) {
    std::vector<u64> ended;
    for (const auto& [id, placed] : state.loose) {
        if (!loose_cue_lasts(world, placed)) ended.push_back(id);
    }
    for (const u64 id : std::exchange(ended, {})) erase_loose_cue(state, id);
    for (const auto& [id, where] : state.blocks) {
        const Site site(world, where.first, where.second);
        if (!world.has_volume(site.volume) ||
            (site.knows(0) && std::ranges::count(cues_lasting_on(site).cues, id, &Cue::id) == 0)) {
            ended.push_back(id);
        }
    }
    for (const u64 id : ended) forget_block_cue(state, id);
    state.review_at = 2 * (state.loose.size() + state.blocks.size()) + CueState().review_at;
}

Error too_many_cues_here() {
    return fail("at most {} sounds and emitters may last at one place", Cue::max_at_a_place);
}

Result<u64> start_block_cue(World& world, Cue cue, const CuePlace& place) {
    Site site(world, place.volume, cell_of(place.at));
    if (site.state() == StateId::air) return fail("there is no block there for it to last on");
    BlockCues all = cues_lasting_on(site);
    const auto same = std::ranges::find_if(
        all.cues, [&](const Cue& other) { return other.kind() == cue.kind() && other.name == cue.name; });
    if (same == all.cues.end() && all.cues.size() == Cue::max_at_a_place) return too_many_cues_here();
    // The id is saved, so it must not depend on how often the world has been opened.
    const u64 key = keyed(keyed(keyed(world.record.tick, raw(site.volume)), site.cell), fnv1a(cue.name));
    const u64 id = same == all.cues.end() ? keyed(key, raw(cue.kind())) | block_cue_bit : same->id;
    cue.id = id;
    (same == all.cues.end() ? all.cues.emplace_back() : *same) = std::move(cue);
    site.put(all);
    track_block_cue(world.get<CueState>(), id, site.volume, site.cell);
    return id;
}

void relocate_cues(World& world, BlocksRelocated& event) {
    auto& state = world.get<CueState>();
    const Relocation& move = event.move;
    std::vector<u64> ids;
    for (auto each = state.by_volume.lower_bound({move.from, 0});
         each != state.by_volume.end() && each->first == move.from; ++each) {
        ids.push_back(each->second);
    }
    for (const u64 id : ids) {
        if (const auto block = state.blocks.find(id); block != state.blocks.end()) {
            const Cell cell = block->second.second;
            if (event.is_abandoned) {
                forget_block_cue(state, id);
            } else if (!event.takes || event.takes(cell)) {
                track_block_cue(state, id, move.to, move.apply(cell));
            }
            continue;
        }
        PlacedCue placed = state.loose.at(id);
        CuePlace& place = placed.target.place;
        if (event.takes && !event.takes(cell_of(place.at))) continue;
        erase_loose_cue(state, id);
        place.volume = move.to;
        place.at = move.apply(place.at);
        if (!event.is_abandoned) add_loose_cue(state, placed);
    }
}

void end_cues_of_player(World& world, PlayerLeaving& event) {
    auto& state = world.get<CueState>();
    const ActorId player = event.player.record.id;
    std::vector<u64> ended;
    for (const auto& [id, placed] : state.loose) {
        if (placed.target.listener == player || placed.target.place.actor == player) ended.push_back(id);
    }
    for (const u64 id : ended) erase_loose_cue(state, id);
}

}  // namespace

void play_cue_once(World& world, Cue cue, const CueTarget& target) {
    auto& state = world.get<CueState>();
    if (state.once.size() == CueState::max_once) return;
    const CuePlace& place = target.place;
    const Actor* actor = place.kind == CuePlace::Kind::actor ? world.find_actor(place.actor) : nullptr;
    const WorldPos at = actor ? bounds_of(world, *actor).center() : world.pose_of(place.volume).to_world(place.at);
    state.once.push_back({std::move(cue), target, at});
}

Result<u64> start_cue(World& world, Cue cue, const CueTarget& target) {
    auto& state = world.get<CueState>();
    if (state.loose.size() + state.blocks.size() >= state.review_at) clear_ended_cues(world, state);
    if (target.place.kind == CuePlace::Kind::block) {
        if (target.listener == ActorId::none) return start_block_cue(world, std::move(cue), target.place);
        return fail(R"(what lasts on a block is for everyone: use "at" with "to")");
    }
    size_t others = 0;
    for (const u64 id : loose_cues_at(state, target)) {
        Cue& known = state.loose.at(id).cue;
        if (known.has_ended(world.record.tick)) {
            erase_loose_cue(state, id);
        } else if (known.kind() == cue.kind() && known.name == cue.name) {
            cue.id = id;
            if (known != cue) state.changed.insert(id);
            known = std::move(cue);
            return id;
        } else {
            ++others;
        }
    }
    if (others >= Cue::max_at_a_place) return too_many_cues_here();
    // A full list is searched for room only once in a tick.
    if (state.loose.size() >= Cue::max_loose && std::exchange(state.full_at, world.record.tick) != world.record.tick) {
        clear_ended_cues(world, state);
    }
    if (state.loose.size() >= Cue::max_loose) {
        return fail("at most {} sounds, emitters and animations may last, besides those on blocks", Cue::max_loose);
    }
    cue.id = ++state.last_id;
    add_loose_cue(state, {std::move(cue), target});
    return state.last_id;
}

int stop_cues(World& world, const CueTarget& target, CueKind kind, const std::optional<std::string>& name) {
    auto& state = world.get<CueState>();
    const auto is_meant = [&](const Cue& cue) { return cue.kind() == kind && (!name || cue.name == *name); };
    if (target.place.kind == CuePlace::Kind::block) {
        Site site(world, target.place.volume, cell_of(target.place.at));
        BlockCues all = cues_lasting_on(site);
        const size_t count = std::erase_if(all.cues, is_meant);
        site.put(all);
        return static_cast<int>(count);
    }
    int count = 0;
    for (const u64 id : loose_cues_at(state, target)) {
        const Cue& cue = state.loose.at(id).cue;
        if (!is_meant(cue)) continue;
        count += cue.has_ended(world.record.tick) ? 0 : 1;
        erase_loose_cue(state, id);
    }
    return count;
}

std::optional<PlacedCue> find_cue(World& world, u64 id) {
    const auto& state = world.get<CueState>();
    if (const auto loose = state.loose.find(id); loose != state.loose.end()) {
        return loose_cue_lasts(world, loose->second) ? std::optional(loose->second) : std::nullopt;
    }
    const auto block = state.blocks.find(id);
    if (block == state.blocks.end()) return std::nullopt;
    const auto [volume, cell] = block->second;
    if (!world.has_volume(volume) || !load_group(world, volume) || !readable(world, volume, CellBox::at(cell))) {
        return std::nullopt;
    }
    for (const Cue& cue : cues_lasting_on(Site(world, volume, cell)).cues) {
        if (cue.id == id) return PlacedCue{cue, {{CuePlace::Kind::block, volume, center_of(cell)}}};
    }
    return std::nullopt;
}

void forget_told_cues(World& world) {
    auto& state = world.get<CueState>();
    state.once.clear();
    state.changed.clear();
}

void install_cues(Registry& registry) {
    registry.add_component<BlockCues>();
    registry.listen<BlocksRelocated>(relocate_cues);
    registry.listen<PlayerLeaving>(end_cues_of_player);
}

}  // namespace unmoor
