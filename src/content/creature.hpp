#pragma once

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

/// A kind of entity. The first, the dropped item, has only a name and a size.
struct CreatureType {
    std::string name;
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

    bool hostile() const { return damage > 0.0; }
};

}  // namespace unmoor
