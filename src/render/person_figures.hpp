#pragma once

#include "client/client.hpp"
#include "mesh/figures.hpp"
#include "model/outfits.hpp"

namespace unmoor {

/// The skins and the armour of the players in view.
class Wardrobe {
public:
    explicit Wardrobe(const Content& content) : content_(content), skins_(player_skins(content)) {}

    /// Call it once a frame.
    void update(const Replica& replica);
    /// `player` is 0 for the client's own. Null if the content has no figure for players.
    const CreatureType* skin_of(ActorId player) const;
    /// Adds what a player wears over their skin. With `only_arm` it is the right sleeve, as `Figures::add_arm` has it.
    void add_armour(ActorId player, const Posture& posture, const FigurePlace& place, Figures& figures,
                    bool only_arm = false);

private:
    PlayerOutfit outfit_of(ActorId player) const;
    glm::vec3 colour_of(ItemId item);

    const Content& content_;
    std::vector<const CreatureType*> skins_;
    Outfits outfits_;
    std::map<ItemId, glm::vec3> colours_;
};

/// How a player's body is held.
struct Carriage {
    Posture posture;
    /// Radians by which the whole body leans forward, about its chest.
    float lean = 0.0F;
};

/// `pace` is in m/s. A swimmer lies flat and strikes out while they move, and otherwise treads water.
Carriage swimming_carriage(double seconds, double pace, float gaze);
/// `turning` is how fast the craft turns, in rad/s to the left.
Carriage steering_carriage(double turning, float gaze);
Carriage sitting_carriage(float gaze, float swing);

}  // namespace unmoor
