#include "client/cue_player.hpp"

#include "client/client.hpp"
#include "content/shape_parts.hpp"

namespace unmoor {
namespace {

/// A client keeps no more of the sounds and animations that nobody has taken up, and of the names of particles.
constexpr size_t max_waiting_cues = 256;
/// More in one tick would only push out those of the ticks before.
constexpr size_t max_cue_particles_a_tick = 2048;
/// A sound is at its full strength within this share of its range.
constexpr double full_strength_share = 0.125;
/// An emitter that has moved further (m) in a tick has jumped, and leaves no trail.
constexpr double longest_trail = 8.0;
/// A block out of range is looked at once in this many ticks.
constexpr u64 far_block_ticks = 16;
/// A creature moves if it is faster than this (m/s), and flies once it has been off the ground for longer than a jump.
constexpr double least_creature_speed = 0.2;
constexpr int jump_ticks = 8;
/// A creature makes its idle sound about once in ten seconds.
constexpr double idle_sound_chance = 0.005;
constexpr float creature_sound_range = 24.0F;

bool is_well_formed_cue(const protocol::Cues::Started& started) {
    return started.cue.is_plausible() && started.place.kind <= CuePlace::Kind::own_player &&
           is_in_range(started.place.at.xyz) && glm::length(started.at.xyz) < 1e9;
}

const SavedComponent* cues_component_of(const BlockData* data) {
    if (!data) return nullptr;
    const auto found = std::ranges::find(data->components, BlockCues::component_name, &SavedComponent::name);
    return found == data->components.end() ? nullptr : &*found;
}

CueFrame frame_of_body(const Replica& replica, const EntityCopy& body, double height, double alpha) {
    const EntityView view = blend(body.earlier, body.now, alpha);
    const Pose pose = replica.pose_at(view.footing.frame, alpha);
    return {pose.to_world(view.footing.feet) + Vec3(0.0, height / 2.0, 0.0),
            glm::angleAxis(view.look.yaw + heading_of(pose.rotation), Vec3(0, 1, 0)), view.footing.frame};
}

bool has_ground_under(const Replica& replica, const CreatureType& type, const Footing& footing) {
    const Volume& volume = *replica.find_volume(footing.frame);
    const WorldPos feet = volume.pose().to_world(footing.feet);
    const double half = type.width / 2.0;
    constexpr std::array<std::array<double, 2>, 5> ways{{{0, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    return std::ranges::any_of(ways, [&](const auto& way) {
        const WorldPos under = feet + Vec3(half * way[0], -0.1, half * way[1]);
        return replica.content()[volume.block(cell_of(volume.pose().to_grid(under)))].collides();
    });
}

}  // namespace

double CueSound::gain_at(WorldPos ear) const {
    if (place.kind == CuePlace::Kind::everywhere) return sound.gain;
    const double share = std::min(1.0, glm::length(at - ear) / sound.range);
    return sound.gain * full_strength_share / std::max(share, full_strength_share) * (1.0 - share * share);
}

std::optional<CueSound> own_sound_of_block(const Content& content, const SoundAt& heard) {
    // Breaking a block has this loudness, and a mod's file is played as it is for that.
    constexpr float usual_loudness = 0.4F;
    const auto& all = content.media_index().block_sounds;
    const auto block = all.find(content[heard.block].block);
    if (block == all.end()) return std::nullopt;
    const auto own = block->second.find(sound_kind_names[raw(heard.sound.what)]);
    if (own == block->second.end()) return std::nullopt;
    return CueSound{.sound = {own->second, std::min(1.0F, heard.sound.loudness / usual_loudness), 1.0F,
                              std::max(1.0F, static_cast<float>(heard.sound.range()))},
                    .place = {CuePlace::Kind::point, VolumeId::world, GridPos(heard.at.xyz)},
                    .at = heard.at};
}

Result<> CuePlayer::handle_message(Client& client, const protocol::Cues& message) {
    if (message.once.size() > protocol::Cues::max_once || !std::ranges::all_of(message.once, is_well_formed_cue) ||
        !std::ranges::all_of(message.lasting, is_well_formed_cue)) {
        return fail("the server sent malformed sounds or particles");
    }
    for (const u64 id : message.ended) lasting_.erase(id);
    for (const protocol::Cues::Started& started : message.lasting) lasting_[started.cue.id] = started;
    if (lasting_.size() > Cue::max_loose) return fail("the server sent too many sounds and particles");
    for (const auto& [cue, place, at] : message.once) {
        const CueFrame frame = locate(client, place, cue.offset, 1.0).value_or(CueFrame{at + Vec3(cue.offset)});
        if (cue.sound) sound({0, *cue.sound, place, cue.offset, frame.at});
        if (cue.particles) emit(client, cue, frame, Vec3(0.0), cue.particles->count);
        if (cue.animation) animations_.emplace_back(place.actor, *cue.animation);
        if (animations_.size() > max_waiting_cues) animations_.pop_front();
    }
    return {};
}

Result<> CuePlayer::handle_message(const protocol::WindData& message) {
    // It is ten times the strongest that a script may hold.
    constexpr float impossible_wind = 1000.0F;
    if (glm::length(message.velocity) > impossible_wind) return fail("the server sent a malformed wind");
    wind_ = message.velocity;
    return {};
}

void CuePlayer::note_block(const protocol::BlockShown& message) {
    const SavedComponent* const component = cues_component_of(&message.data);
    if (!component) {
        blocks_.erase({message.volume, message.cell});
        return;
    }
    BlockCues all;
    ByteReader in(component->bytes);
    read_tagged(in, all);
    // The server passes on what a world file or a build holds, so damage there must not end the connection.
    if (!in.finished() || !all.is_plausible()) all.cues.clear();
    blocks_[{message.volume, message.cell}] = {std::move(all.cues)};
}

std::optional<CueFrame> CuePlayer::locate(const Client& client, const CuePlace& place, glm::vec3 offset, double alpha) {
    using enum CuePlace::Kind;
    const Replica& replica = *client.replica();
    CueFrame frame;
    if (place.kind == point || place.kind == block) {
        const Volume* const volume = replica.find_volume(place.volume);
        if (!volume) return std::nullopt;
        const Pose pose = replica.pose_at(place.volume, alpha);
        frame = {pose.to_world(place.at), pose.rotation, place.volume};
        if (place.kind == block) {
            const StateId state = volume->block(cell_of(place.at));
            const BlockType& type = *replica.content()[state].type;
            frame.turn *= glm::quat_cast(Mat3(turn_of_state(*type.shape, raw(state) - raw(type.first_state))));
        }
    } else if (place.kind == actor) {
        const auto entity = replica.entities().find(place.actor);
        if (entity == replica.entities().end()) return std::nullopt;
        frame = frame_of_body(replica, entity->second, replica.content()[entity->second.now.kind].height, alpha);
    } else if (place.kind == other_player) {
        const auto other = replica.remote_players().find(place.actor);
        if (other == replica.remote_players().end()) return std::nullopt;
        frame = frame_of_body(replica, other->second.body, player_rules.height, alpha);
    } else {
        const Viewpoint view = client.viewpoint(alpha);
        frame = {view.eye - Vec3(0.0, player_rules.eye_height - player_rules.height / 2.0, 0.0),
                 glm::angleAxis(view.look.yaw, Vec3(0, 1, 0)), client.frame()};
    }
    frame.at = frame.at + frame.turn * Vec3(offset);
    return frame;
}

void CuePlayer::tick(Client& client) {
    ++ticks_;
    particles_this_tick_ = 0;
    loops_.clear();
    keys_.clear();
    if (lasting_.empty() && blocks_.empty() && client.replica()->content().media_index().creatures.empty()) return;
    const WorldPos ear = eye_above(client.walker().feet);
    for (const auto& [id, started] : lasting_) sustain(client, started.cue, started.place, ear);
    tick_blocks(client, ear);
    tick_creatures(client, ear);
    std::erase_if(emissions_, [&](const auto& entry) { return entry.second.tick != ticks_; });
}

void CuePlayer::tick_blocks(Client& client, WorldPos ear) {
    u64 turn = ticks_;
    for (auto& [where, block] : blocks_) {
        const Volume* const volume = client.replica()->find_volume(where.first);
        const GridPos middle = center_of(where.second);
        const double distance = volume ? glm::length(volume->pose().to_world(middle) - ear) : 0.0;
        const bool is_near = std::ranges::any_of(
            block.cues, [&](const Cue& cue) { return distance < cue.range() + glm::length(cue.offset); });
        if (++turn % far_block_ticks != 0 && !is_near) continue;
        block.ticks_gone = volume && cues_component_of(volume->data(where.second)) ? 0 : block.ticks_gone + 1;
        if (block.ticks_gone > 0 || !is_near) continue;
        for (const Cue& cue : block.cues) sustain(client, cue, {CuePlace::Kind::block, where.first, middle}, ear);
    }
    std::erase_if(blocks_, [](const auto& entry) { return entry.second.ticks_gone > Replica::rollback_ticks + 1; });
}

void CuePlayer::sustain(Client& client, const Cue& cue, const CuePlace& place, WorldPos ear) {
    if (cue.has_ended(client.replica()->server_tick())) return;
    if (cue.animation) {
        Creature* const creature = creature_of(*client.replica(), place.actor);
        if (creature && creature->animator) creature->animator->sustain(*cue.animation);
        return;
    }
    const std::optional<CueFrame> frame = locate(client, place, cue.offset, 1.0);
    if (!frame || (place.kind != CuePlace::Kind::everywhere && glm::length(frame->at - ear) >= cue.range())) return;
    // The id stays as a block passes to another volume, so its sound does not start over. A copy has the same one.
    u64 key = cue.id;
    if (!keys_.insert(key).second) key = keyed(keyed(key, raw(place.volume)), cell_of(place.at));
    if (cue.sound) loops_.push_back({key, *cue.sound, place, cue.offset, frame->at});
    if (!cue.particles) return;

    const auto [known, is_new] = emissions_.try_emplace(key);
    Emission& emission = known->second;
    // Emitters that begin together do not keep in step.
    if (is_new) emission = {random_.within(0.0F, 1.0F), frame->at};
    const Vec3 trail = emission.at - frame->at;
    const float owed = emission.owed + cue.particles->rate * static_cast<float>(tick_seconds);
    emission = {owed - std::floor(owed), frame->at, ticks_};
    emit(client, cue, *frame, glm::length(trail) < longest_trail ? trail : Vec3(0.0), static_cast<size_t>(owed));
}

void CuePlayer::emit(Client& client, const Cue& cue, const CueFrame& frame, Vec3 trail, size_t count) {
    count = std::min(count, max_cue_particles_a_tick - particles_this_tick_);
    if (count == 0 || !cue.particles || !is_in_range(frame.at.xyz)) return;
    particles_this_tick_ += count;
    client.effects().add_particles(
        make_cue_particles(*client.replica(), *cue.particles, frame, trail, wind_, count, random_));
    if (seen_.size() < max_waiting_cues || seen_.contains(cue.name)) {
        Seen& seen = seen_[cue.name];
        seen = {seen.count + count, frame.at};
    }
}

void CuePlayer::sound(CueSound heard) {
    sounds_.push_back(std::move(heard));
    if (sounds_.size() > max_waiting_cues) sounds_.pop_front();
}

CuePlayer::Creature* CuePlayer::creature_of(const Replica& replica, ActorId id) {
    const auto entity = replica.entities().find(id);
    const CreatureMedia* const media = entity == replica.entities().end()
                                           ? nullptr
                                           : replica.content().media_index().find_creature(entity->second.now.kind);
    if (!media) return nullptr;
    Creature& creature = creatures_[id];
    if (creature.media != media) creature = {media, media->model ? std::optional(Animator(*media)) : std::nullopt};
    return &creature;
}

void CuePlayer::tick_creatures(const Client& client, WorldPos ear) {
    const Replica& replica = *client.replica();
    std::erase_if(creatures_, [&](const auto& entry) { return !replica.entities().contains(entry.first); });
    for (const auto& [id, cue] : std::exchange(animations_, {})) {
        Creature* const creature = creature_of(replica, id);
        if (creature && creature->animator) creature->animator->play_once(cue);
    }
    for (const auto& entry : replica.entities()) {
        Creature* const creature = creature_of(replica, entry.first);
        if (!creature) continue;
        const EntityCopy& entity = entry.second;
        const EntityView& now = entity.now;
        const CreatureType& type = replica.content()[now.kind];
        const WorldPos middle = frame_of_body(replica, entity, type.height, 1.0).at;
        const auto voice = [&](std::string_view occasion) {
            const auto name = creature->media->sounds.find(occasion);
            if (name == creature->media->sounds.end() || glm::length(middle - ear) >= creature_sound_range) return;
            // The same sound twice running is not quite the same.
            sound({.sound = {name->second, 1.0F, random_.within(0.94F, 1.06F), creature_sound_range},
                   .place = {.kind = CuePlace::Kind::actor, .actor = now.id},
                   .at = middle});
        };
        const auto happen = [&](Activity event) {
            voice(activity_names[raw(event)]);
            if (creature->animator) creature->animator->play(event);
        };
        if (now.striking && !entity.earlier.striking) happen(Activity::attack);
        if (now.hurt && !entity.earlier.hurt && !now.dead) happen(Activity::hurt);
        if (entity.ticks_dead == 1) happen(Activity::death);
        if (!now.dead && random_.chance(idle_sound_chance)) voice("idle");

        // Aboard, the sea that the hull displaces is still in the world's cells.
        const bool swims = now.footing.frame == VolumeId::world && replica.world().fluid(cell_of(middle));
        const bool stands = has_ground_under(replica, type, now.footing);
        creature->ticks_aloft = stands ? 0 : entity.ticks <= 1 ? jump_ticks : creature->ticks_aloft + 1;
        if (entity.strode && stands) voice("step");
        if (!creature->animator) continue;
        const Activity activity = swims                                     ? Activity::swim
                                  : creature->ticks_aloft >= jump_ticks     ? Activity::fly
                                  : entity.gait.pace > least_creature_speed ? Activity::walk
                                                                            : Activity::idle;
        creature->animator->tick(now.dead ? Activity::idle : activity,
                                 static_cast<float>(entity.gait.pace / std::max(type.speed, least_creature_speed)));
    }
}

const Animator* CuePlayer::find_animator(ActorId entity) const {
    const auto found = creatures_.find(entity);
    if (found == creatures_.end()) return nullptr;
    const std::optional<Animator>& animator = found->second.animator;
    return animator ? &*animator : nullptr;
}

}  // namespace unmoor
