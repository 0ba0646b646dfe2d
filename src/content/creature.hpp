#pragma once

#include "content/charge.hpp"
#include "content/item.hpp"
#include "content/shape.hpp"

namespace unmoor {

/// How a part of a creature moves about its pivot.
enum class Joint : u8 {
    fixed,
    /// Follows the gaze.
    head,
    /// These two swing against each other as it walks.
    stride,
    counter_stride,
    /// Swings like a leg, and is raised to strike.
    arm,
};

/// A box of a creature's model, in metres from the middle of its feet, with the creature facing north.
struct BodyPart {
    BlockBox box;
    glm::vec3 pivot{0.0F};
    Joint joint = Joint::fixed;
    TextureId texture{};
    /// If true, the part is drawn at full brightness.
    bool glows = false;
};

/// How a projectile flies and hits.
struct Ballistics {
    /// The speed from a full draw (m/s), the gravity (m/s²), and the fraction of its speed that it keeps after each
    /// tick.
    double speed = 60.0;
    double gravity = 20.0;
    double glide = 0.99;
    /// The damage at that speed, in health points.
    double damage = 6.0;
    /// If true, it stays in the block that it hits. Otherwise it disappears there.
    bool sticks = true;
    /// It comes back to whoever threw it.
    bool returns = false;
    /// It is on fire from the start.
    bool burning = false;
};

enum class EntityRole : u8 { item, tnt, projectile, creature };

/// Whether a creature walks, swims or flies.
enum class Medium : u8 { land, water, air };
enum class Breathing : u8 { air, water, both };

/// Where a kind of creature spawns that has rules of its own. Each range includes its ends.
struct SpawnPlaces {
    /// If not empty, the names of the biomes at the surface.
    std::vector<std::string> biomes;
    /// Metres below the ground as it was generated, or below the sea's surface where that is higher.
    std::array<double, 2> depth{-1024.0, 1024.0};
    /// The light of blocks, or of the sky at that hour if that is more.
    std::array<double, 2> light{0.0, 15.0};
    /// The most of the kind that may be around one player.
    int limit = 4;
};

/// A kind of entity. The dropped item and lit TNT have only a name and a size.
struct CreatureType {
    std::string name;
    EntityRole role = EntityRole::creature;
    /// The size in metres, and the speed in m/s.
    double width = 0.6;
    double height = 1.8;
    double speed = 2.5;
    double health = 10.0;
    Medium medium = Medium::land;
    Breathing breathes = Breathing::air;
    /// Metres: how far its blows and hands reach from its box, and how far it sees.
    double reach = 0.8;
    double sight = 16.0;
    /// The name of the script that thinks for it. Empty for the engine's own mind.
    std::string mind;
    /// It picks up the items that it comes near, as a player does.
    bool picks_up = false;
    /// The damage of its attack. A creature that does damage is hostile: it hunts players, and spawns in the dark. The
    /// others flee when hurt.
    double damage = 0.0;
    bool burns_in_daylight = false;
    /// How often it spawns, relative to the others that are hostile or peaceful like it. 0 means never.
    int spawn_weight = 0;
    /// The most that spawn together.
    int herd = 1;
    /// If not empty, it spawns on these only.
    std::vector<BlockId> spawns_on;
    /// Every swimmer and flier has these. A walker without them spawns as the base game's animals or hunters do.
    std::optional<SpawnPlaces> spawns;
    /// It follows a player who holds one of these.
    Ingredient likes;
    std::vector<Drop> drops;
    std::vector<BodyPart> parts;
    /// Instead of striking, a hostile creature may explode or shoot.
    std::optional<Charge> charge;
    std::optional<EntityKind> shoots;
    Ballistics ballistics;

    bool lives() const { return role == EntityRole::creature; }
    bool hostile() const { return damage > 0.0; }
};

}  // namespace unmoor
