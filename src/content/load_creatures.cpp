#include "content/loader.hpp"

namespace unmoor {
namespace {

/// No part of a model is further than this from the feet, in sixteenths.
constexpr double max_extent = 512.0;

/// `count` numbers in sixteenths, as metres.
std::vector<float> read_lengths(Members& members, std::string_view key, size_t count) {
    std::vector<float> lengths;
    for (const Json& item : members.array(key)) {
        const auto* number = item.as<double>();
        if (number && std::abs(*number) <= max_extent) lengths.push_back(static_cast<float>(*number / 16.0));
    }
    if (lengths.size() != count || members.array(key).size() != count) {
        members.reject(key, text("must be {} numbers in sixteenths, each within ±{}", count, max_extent));
    }
    lengths.resize(count);
    return lengths;
}

BodyPart mirrored(BodyPart part) {
    part.box = {{-part.box.max.x, part.box.min.y, part.box.min.z}, {-part.box.min.x, part.box.max.y, part.box.max.z}};
    part.pivot.x = -part.pivot.x;
    if (part.joint == Joint::stride || part.joint == Joint::counter_stride) {
        part.joint = part.joint == Joint::stride ? Joint::counter_stride : Joint::stride;
    }
    return part;
}

/// Two numbers from `least` to `most`, the lesser first.
std::array<double, 2> read_spawn_range(Members& members, std::string_view key, std::array<double, 2> usual,
                                       double least, double most) {
    if (!members.any(key)) return usual;
    const Json::Array& ends = members.array(key);
    const double* low = ends.size() == 2 ? ends[0].as<double>() : nullptr;
    const double* high = ends.size() == 2 ? ends[1].as<double>() : nullptr;
    if (low && high && least <= *low && *low <= *high && *high <= most) return {*low, *high};
    members.reject(key, text("must be two numbers from {} to {}, the lesser first", least, most));
    return usual;
}

std::optional<SpawnPlaces> read_spawn_places(Members& members, Medium medium) {
    if (!members.any("spawns") && medium == Medium::land) return std::nullopt;
    const Json written = members.object("spawns");
    Members fields(written);
    SpawnPlaces places;
    // A flier is to be seen from the ground, and clear of most trees.
    if (medium == Medium::air) places.depth = {-20.0, -6.0};
    if (medium == Medium::water) places.depth[0] = 0.0;
    places.biomes = fields.strings("biomes");
    places.depth = read_spawn_range(fields, "depth", places.depth, -1024, 1024);
    places.light = read_spawn_range(fields, "light", places.light, 0, 15);
    places.limit = fields.integer("limit", places.limit, 1, 256);
    members.adopt("spawns", fields.finish());
    return places;
}

/// The keys that say how it gets about. Its size has been read.
void read_way_of_life(CreatureType& type, Members& members) {
    type.medium = static_cast<Medium>(members.choice("medium", {"land", "water", "air"}));
    type.breathes = static_cast<Breathing>(members.choice("breathes", {"air", "water", "both"}));
    if (!members.any("breathes") && type.medium == Medium::water) type.breathes = Breathing::water;
    // A quarter of the width more is enough to reach past the corners of its box.
    type.reach = members.number("reach", CreatureType().reach + std::max(0.0, type.width - 1.0) / 4.0, 0.1, 16);
    type.sight = members.number("sight", type.sight, 1, 64);
    type.mind = members.string("mind", "");
    type.picks_up = members.flag("picks_up");
    type.spawns = read_spawn_places(members, type.medium);
}

}  // namespace

void ContentLoader::read_creature(const Entry& entry, Members& members) {
    CreatureType& type = content_.creatures_[raw(*content_.find_entity_kind(entry.name))];
    type.name = entry.name;
    type.width = members.number("width", type.width, 0.1, 16);
    type.height = members.number("height", type.height, 0.1, 16);
    type.speed = members.number("speed", type.speed, 0, 30);
    read_way_of_life(type, members);
    type.health = members.number("health", type.health, 1, 10'000);
    type.damage = members.number("damage", 0, 0, 1000);
    type.burns_in_daylight = members.flag("burns_in_daylight");
    type.spawn_weight = members.integer("spawn_weight", 0, 0, 1000);
    type.herd = members.integer("herd", 1, 1, 16);
    type.spawns_on = read_block_list(members, "spawns_on");
    type.likes = read_ingredient(members.any("likes"), members, "likes");
    type.drops = read_drops(members, nullptr);
    type.charge = read_charge(members);
    type.shoots = read_projectile_name(members, "shoots");
    read_body(type, members);
}

void ContentLoader::read_projectile(const Entry& entry, Members& members) {
    CreatureType& type = content_.creatures_[raw(*content_.find_entity_kind(entry.name))];
    type = {.name = entry.name, .role = EntityRole::projectile, .width = 0.1, .height = 0.1};
    const Ballistics usual;
    type.ballistics = {members.number("speed", usual.speed, 1, 200),
                       members.number("gravity", usual.gravity, 0, 100),
                       members.number("glide", usual.glide, 0.5, 1),
                       members.number("damage", usual.damage, 0, 1000),
                       members.flag("sticks", usual.sticks),
                       members.flag("returns"),
                       members.flag("burning")};
    read_body(type, members);
}

void ContentLoader::read_body(CreatureType& type, Members& members) {
    for (const Json& written : members.array("parts")) {
        Members fields(written);
        const std::vector<float> box = read_lengths(fields, "box", 6);
        BodyPart part{{{box[0], box[1], box[2]}, {box[3], box[4], box[5]}}};
        if (!glm::all(glm::lessThan(part.box.min, part.box.max))) {
            fields.reject("box", "must have its lower corner first");
        }
        part.joint = static_cast<Joint>(fields.choice("joint", {"fixed", "head", "stride", "counter_stride", "arm"}));
        if (part.joint != Joint::fixed) {
            const std::vector<float> pivot = read_lengths(fields, "pivot", 3);
            part.pivot = {pivot[0], pivot[1], pivot[2]};
        }
        part.texture = need_texture(fields, "texture");
        part.glows = fields.flag("glows");
        type.parts.push_back(part);
        if (fields.flag("paired")) type.parts.push_back(mirrored(part));
        members.adopt("parts", fields.finish());
    }
    if (!read_creature_media(type, members) && type.parts.empty()) members.reject("parts", "must have a box");
}

}  // namespace unmoor
