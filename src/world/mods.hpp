#pragma once

#include "sim/groups/kind.hpp"
#include "sim/records.hpp"

// How the simulation reaches mods. It only tells them things; they act at the end of the tick, when any change is safe.
namespace unmoor {

class Site;
struct Player;

/// Something that has happened to a block, a player or an entity. Each sort fills in only what it has.
struct Happening {
    enum class What : u8 {
        block_placed,
        block_broken,
        block_used,
        block_changed,
        random_tick,
        scheduled_tick,
        item_used,
        explosion,
        entity_died,
        player_said,
        player_joined,
        player_left,
        player_died,
        world_opened,
        tick,
    };

    What what{};
    /// Whose doing it is; empty for nobody's.
    std::string player;
    VolumeId volume{};
    Cell cell;
    StateId block{};
    std::optional<WorldPos> at;
    ItemId item{};
    EntityId entity{};
    double radius = 0.0;
    std::string words;
};

struct ModCommand {
    std::string name;
    std::string usage;
    std::string help;
    bool privileged = true;
};

/// All the scripts of a world. Only the thread that ticks it calls these.
class Mods {
public:
    virtual ~Mods() = default;

    virtual bool hears(GroupEvent::What what) const = 0;
    /// These two change nothing.
    virtual void hear(World& world, const GroupEvent& event) = 0;
    virtual void hear(World& world, Happening happening) = 0;
    /// Lets them act on what they have heard.
    virtual void act(World& world) = 0;
    /// The same for the last time, once the players have left and before the world is saved.
    virtual void finish(World& world) = 0;
    /// Puts their tables into the records of the world and its groups.
    virtual void store(World& world) = 0;

    virtual std::vector<const ModCommand*> commands() const = 0;
    /// `player` is null for a console.
    virtual Result<std::string> obey(World& world, std::string_view command, const Player* player,
                                     std::span<const std::string_view> words) = 0;
};

void tell_mods(World& world, Happening happening);
/// Of the block that is there now.
void tell_mods(const Site& site, Happening::What what, const std::string& player = {});

}  // namespace unmoor
