#include "systems/blueprints/blueprint.hpp"

#include "base/log.hpp"
#include "base/unicode.hpp"
#include "builds/translate.hpp"
#include "model/menu.hpp"
#include "systems/blueprints/completing.hpp"
#include "systems/devices/copying.hpp"
#include "systems/menus/menus.hpp"
#include "voxel/track.hpp"
#include "world/behaviours.hpp"

namespace unmoor {
namespace {

/// As much as fits, without what a sign cannot show.
std::string sign_text(const std::vector<std::string>& lines) {
    std::string whole;
    for (size_t index = 0; index < std::min(lines.size(), max_sign_lines); ++index) {
        std::string line;
        for (std::string_view rest = lines[index]; !rest.empty();) {
            const auto [code, bytes] = take_character(rest);
            if (code && !is_control(*code) && fits_sign(line + std::string(bytes))) line += bytes;
        }
        whole += (index == 0 ? "" : "\n") + line;
    }
    return whole;
}

/// Each stack keeps its slot if it can.
void stock(BlockData& data, int slots, const BuildBlockEntity& keeper, const Build& build, const ImportNames& names,
           const Content& content, std::set<std::string>& lost) {
    data.slots.resize(slots);
    std::vector<std::pair<const BuildItem*, ItemStack>> homeless;
    for (const BuildItem& item : keeper.items) {
        const std::optional<ItemStack> stack = names.translate(item, build, content);
        if (!stack) {
            lost.insert(item.name);
        } else if (item.slot >= 0 && item.slot < slots && !data.slots[item.slot]) {
            data.slots[item.slot] = *stack;
        } else {
            homeless.emplace_back(&item, *stack);
        }
    }
    for (const auto& [item, stack] : homeless) {
        if (const auto room = std::ranges::find(data.slots, ItemStack()); room != data.slots.end()) {
            *room = stack;
        } else {
            lost.insert(item->name);
        }
    }
    if (std::ranges::none_of(data.slots, &ItemStack::count)) data.slots.clear();
}

Layer layer_of(const Build& build, const ImportNames& names, const Content& content, const Registry& registry,
               Blueprint& whole) {
    const Translation translation = names.translate(build, content);
    whole.stand_ins.insert(translation.stand_ins.begin(), translation.stand_ins.end());
    const bool is_left_handed = build.format == "mts";
    Layer layer(build.size);
    size_t at = 0;
    for (Cell cell : build.box()) {
        const std::optional<CellValue> value = translation[build.cells[at++]];
        if (is_left_handed) cell.z = build.size.z - 1 - cell.z;
        if (value) layer.set(layer.index(cell), *value);
    }
    if (is_left_handed || build.old_names || build.format == "mcedit") complete_states(layer, content, !is_left_handed);

    const Result<CellValue> barrel = content.role_block("spare_container");
    for (const BuildBlockEntity& keeper : build.block_entities) {
        if (layer.block(keeper.cell) == StateId::air) continue;
        StateId& state = layer.states[layer.index(keeper.cell)];
        const std::string source(source_name(build.palette[build.cells[build.index(keeper.cell)]]));
        const bool lacks_room = !keeper.items.empty() && slot_count(registry, *content[state].type) == 0;
        if (lacks_room && barrel && translation.stand_ins.contains(source)) state = barrel->state;
        BlockData data;
        stock(data, slot_count(registry, *content[state].type), keeper, build, names, content, whole.lost_items);
        if (content[state].type->has(behaviour::sign)) data.text = sign_text(keeper.lines);
        add_device_plan(data, keeper.device);
        if (content[state].type->has(behaviour::laid_track)) add_track_plan(data, keeper.track);
        if (data != BlockData()) layer.data[keeper.cell] = std::move(data);
    }
    return layer;
}

std::string listed(const char* title, const std::vector<std::string>& entries, size_t most) {
    std::string list;
    for (size_t index = 0; index < std::min(most, entries.size()); ++index) {
        list += (index == 0 ? title : ", ") + printable(utf8_prefix(entries[index], 120));
    }
    return entries.size() > most ? text("{} and {} more", list, entries.size() - most) : list;
}

PartTraits turned(PartTraits traits, Int3 own_size, Int3 whole_size, BuildTurn turn) {
    const Mat3 map = turn.linear();
    const Quat rotation =
        glm::normalize(glm::quat_cast(map * glm::mat3_cast(traits.pose.rotation) * glm::transpose(map)));
    const Vec3 corner = turn.apply(traits.pose.origin.xyz, whole_size);
    traits.pose = {WorldPos(corner - rotation * turn.apply(Vec3(0.0), own_size)), rotation};
    const Vec3 low = turn.apply(traits.ballast.min.xyz, own_size);
    const Vec3 high = turn.apply(traits.ballast.max.xyz, own_size);
    traits.ballast = {GridPos(glm::min(low, high)), GridPos(glm::max(low, high))};
    return traits;
}

}  // namespace

Result<Blueprint> make_blueprint(const Build& build, const Content& content, const Registry& registry) {
    UNMOOR_LET(names, ImportNames::load());
    Blueprint blueprint{.joints = build.joints};
    blueprint.cells = std::make_shared<const Layer>(layer_of(build, names, content, registry, blueprint));
    for (const BuildPart& part : build.parts) {
        auto cells = std::make_shared<const Layer>(layer_of(part.blocks, names, content, registry, blueprint));
        blueprint.parts.push_back({std::move(cells), part.traits});
    }
    return blueprint;
}

Result<Blueprint> read_blueprint(const fs::path& file, const Content& content, const Registry& registry) {
    UNMOOR_LET(build, read_build_file(file));
    UNMOOR_LET(blueprint, make_blueprint(build, content, registry));
    if (const std::string changes = describe_changes(blueprint, 200); !changes.empty()) {
        log::info("{} {}", file.filename().string(), changes);
    }
    return std::move(blueprint);
}

std::string describe_changes(const Blueprint& blueprint, size_t most) {
    std::vector<std::string> pairs;
    pairs.reserve(blueprint.stand_ins.size());
    for (const auto& [source, ours] : blueprint.stand_ins) pairs.push_back(text("{} as {}", source, ours));
    const std::string blocks = listed("uses stand-ins: ", pairs, most);
    const std::string items =
        listed("leaves out items: ", {blueprint.lost_items.begin(), blueprint.lost_items.end()}, most);
    return blocks + (blocks.empty() || items.empty() ? "" : "; and ") + items;
}

Blueprint turned(const Blueprint& blueprint, BuildTurn turn, const Content& content) {
    Blueprint result = blueprint;
    if (turn == BuildTurn()) return result;
    const Int3 size = blueprint.cells->size;
    result.cells = std::make_shared<const Layer>(turned(*blueprint.cells, turn, content));
    for (Blueprint::Part& part : result.parts) {
        part.traits = turned(part.traits, part.cells->size, size, turn);
        part.cells = std::make_shared<const Layer>(turned(*part.cells, turn, content));
    }
    for (BuildJoint& joint : result.joints) {
        for (BuildJointEnd& end : joint.ends) {
            const Int3 own_size = end.part ? blueprint.parts[*end.part].cells->size : size;
            if (end.block) end.block = turn.apply(*end.block, own_size);
            end.point.xyz = turn.apply(end.point.xyz, own_size);
            end.normal = turn.linear() * end.normal;
            // With its axis reversed, a hinge's mirror image has the same angles, limits and speed.
            end.axis = turn.linear() * end.axis * (turn.mirrored && joint.kind != "slider" ? -1.0 : 1.0);
        }
    }
    return result;
}

}  // namespace unmoor
