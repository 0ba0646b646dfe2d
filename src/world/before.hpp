#pragma once

#include "world/harm.hpp"
#include "world/site.hpp"

// What is emitted just before an action that the game's own rules allow. A listener refuses it by putting an error in
// `answer`, or alters it through the fields that say so. It must not change blocks, groups, actors or inventories.
namespace unmoor {

struct BeforeDig {
    const Actor& actor;
    const Site& block;
    /// Whether the block leaves its drops.
    bool harvests = false;
    /// May be set: what it leaves in their place.
    std::optional<std::vector<ItemStack>> drops;
    Result<> answer;
};

struct BeforePlace {
    const Actor& actor;
    const Site& spot;
    StateId state{};
    /// May be changed.
    BlockId block{};
    Result<> answer;
};

/// A right click that the block would take, or that would work on it with the held item.
struct BeforeUseBlock {
    const Actor& actor;
    const Site& block;
    /// May be changed. A block does not take the click of one who sneaks.
    bool sneaking = false;
    Result<> answer;
};

/// A right click on a living creature, whether or not that would take it.
struct BeforeUseCreature {
    const Actor& actor;
    const Actor& creature;
    Result<> answer;
};

/// The held item is about to be eaten, shot, put on, or used in a way of its own.
struct BeforeUseItem {
    const Actor& actor;
    Result<> answer;
};

struct BeforeUseBucket {
    const Actor& actor;
    const Site& spot;
    FluidId fluid{};
    bool pours = false;
    Result<> answer;
};

struct BeforeDamage {
    const Actor& victim;
    const Harm& harm;
    /// May be changed. Armour takes its share afterwards.
    double points = 0.0;
    Result<> answer;
};

struct BeforeChat {
    const Actor& actor;
    /// Its words and its hearers may be changed.
    PlayerSaid line;
    Result<> answer;
};

struct BeforeAssemble {
    const Agent& by;
    CellBox box;
    i64 blocks = 0;
    /// May be changed.
    std::string kind;
    Result<> answer;
};

struct BeforeMoor {
    const Agent& by;
    const Group& group;
    /// Of the world, around where its blocks would land.
    CellBox box;
    /// May be changed: how many cells away it lands instead.
    Int3 offset{0};
    Result<> answer;
};

}  // namespace unmoor
