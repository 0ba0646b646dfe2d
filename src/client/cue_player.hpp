#pragma once

#include "client/animator.hpp"
#include "client/cue_particles.hpp"
#include "client/effects.hpp"

namespace unmoor {

class Client;

/// A sound that is known by its name.
struct CueSound {
    /// Tells a loop from the others for as long as it lasts. It is 0 for a sound that plays once.
    u64 key = 0;
    SoundCue sound;
    CuePlace place;
    glm::vec3 offset{0.0F};
    /// Where it was last known to be.
    WorldPos at;

    /// Its gain for a listener, which reaches 0 at its range.
    double gain_at(WorldPos ear) const;
};

/// The sound that a mod has given a block in place of one of the game's, if it has.
std::optional<CueSound> own_sound_of_block(const Content& content, const SoundAt& heard);

/// Plays mods' cues, and the animations and sounds of their creatures.
class CuePlayer {
public:
    /// The particles that cues of one name have made, and where the latest began.
    struct Seen {
        size_t count = 0;
        WorldPos at;
    };

    /// Both fail if the message is malformed.
    Result<> handle_message(Client& client, const protocol::Cues& message);
    Result<> handle_message(const protocol::WindData& message);
    /// Takes up the cues that last on a block.
    void note_block(const protocol::BlockShown& message);
    void tick(Client& client);
    u64 ticks() const { return ticks_; }
    /// The velocity of the wind, in m/s.
    glm::vec3 wind() const { return wind_; }

    /// None if the client does not know what the cue follows.
    static std::optional<CueFrame> locate(const Client& client, const CuePlace& place, glm::vec3 offset, double alpha);

    /// The loops that could be heard in the latest tick.
    const std::vector<CueSound>& loops() const { return loops_; }
    /// The other sounds that have begun since the last call. If nobody calls it, only the latest are kept.
    std::deque<CueSound> take_sounds() { return std::exchange(sounds_, {}); }
    /// By the name of their cue, the particles since the last call.
    std::map<std::string, Seen> take_seen() { return std::exchange(seen_, {}); }
    /// Null unless the entity has a model and has been in view for a tick.
    const Animator* find_animator(ActorId entity) const;

private:
    struct CuedBlock {
        std::vector<Cue> cues;
        /// The ticks for which the block has lacked them. One whose digging is only predicted may come back.
        int ticks_gone = 0;
    };
    struct Emission {
        /// The fraction of a particle that is left from earlier ticks.
        float owed = 0.0F;
        WorldPos at;
        u64 tick = 0;
    };
    struct Creature {
        const CreatureMedia* media = nullptr;
        std::optional<Animator> animator;
        int ticks_aloft = 0;
    };

    void tick_blocks(Client& client, WorldPos ear);
    void tick_creatures(const Client& client, WorldPos ear);
    /// Null unless the entity is in view, and has a model or sounds.
    Creature* creature_of(const Replica& replica, ActorId id);
    void sustain(Client& client, const Cue& cue, const CuePlace& place, WorldPos ear);
    void emit(Client& client, const Cue& cue, const CueFrame& frame, Vec3 trail, size_t count);
    void sound(CueSound heard);

    std::map<u64, protocol::Cues::Started> lasting_;
    std::map<std::pair<VolumeId, Cell>, CuedBlock> blocks_;
    std::map<u64, Emission> emissions_;
    std::map<ActorId, Creature> creatures_;
    /// These wait for the next tick, since their entity may come later in the same packet.
    std::deque<std::pair<ActorId, AnimationCue>> animations_;
    /// The keys of the cues that have been sustained in this tick.
    std::set<u64> keys_;
    std::vector<CueSound> loops_;
    std::deque<CueSound> sounds_;
    std::map<std::string, Seen> seen_;
    size_t particles_this_tick_ = 0;
    glm::vec3 wind_{0.0F};
    u64 ticks_ = 0;
    Random random_{1};
};

}  // namespace unmoor
