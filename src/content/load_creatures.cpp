#include "content/loader.hpp"

namespace unmoor {
namespace {

/// No part of a model is further than this from the feet, in sixteenths.
constexpr double max_extent = 128.0;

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

}  // namespace

void ContentLoader::read_creature(const Entry& entry, Members& members) {
    CreatureType& type = content_.creatures_[raw(*content_.find_entity_kind(entry.name))];
    type.name = entry.name;
    type.width = members.number("width", type.width, 0.1, 0.98);
    type.height = members.number("height", type.height, 0.1, 4);
    type.speed = members.number("speed", type.speed, 0, 10);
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
