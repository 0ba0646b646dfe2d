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
    /// Swings like a leg, and is raised for a blow.
    arm,
};

/// A box of a creature's model. Metres from the middle of its feet, as it faces north.
struct BodyPart {
    BlockBox box;
    glm::vec3 pivot{0.0F};
    Joint joint = Joint::fixed;
    TextureId texture{};
    /// It is seen in the dark.
    bool glows = false;
};

/// How a projectile flies and hits.
struct Ballistics {
    /// m/s from a full draw, m/s², and the share of its speed that the air leaves it after a tick.
    double speed = 60.0;
    double gravity = 20.0;
    double glide = 0.99;
    /// Health points at that speed.
    double damage = 6.0;
    /// It stays in the block that it hits. Otherwise it ends there.
    bool sticks = true;
    /// It comes back to whoever threw it.
    bool returns = false;
    /// It is on fire from the start.
    bool burning = false;
};

enum class EntityRole : u8 { item, tnt, projectile, creature };

/// A kind of entity. The dropped item and lit TNT have only a name and a size.
struct CreatureType {
    std::string name;
    EntityRole role = EntityRole::creature;
    /// Metres, and m/s.
    double width = 0.6;
    double height = 1.8;
    double speed = 2.5;
    double health = 10.0;
    /// Of its blow. One that has any hunts players, and comes out in the dark; the others flee when hurt.
    double damage = 0.0;
    bool burns_in_daylight = false;
    /// How often it spawns, against others of its temper. 0 for never.
    int spawn_weight = 0;
    /// The most that spawn together.
    int herd = 1;
    /// If not empty, it spawns on these only.
    std::vector<BlockId> spawns_on;
    /// It follows a player who holds one of these.
    Ingredient likes;
    std::vector<Drop> drops;
    std::vector<BodyPart> parts;
    /// In place of its blow, a hunter may blow itself up, or shoot.
    std::optional<Charge> charge;
    std::optional<EntityKind> shoots;
    Ballistics ballistics;

    bool lives() const { return role == EntityRole::creature; }
    bool hostile() const { return damage > 0.0; }
};

}  // namespace unmoor
