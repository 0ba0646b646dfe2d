#include "script/api.hpp"
#include "script/event_tables.hpp"
#include "script/happening.hpp"
#include "systems/fire/burning.hpp"
#include "systems/hulls/pouring.hpp"
#include "systems/menus/menus.hpp"
#include "systems/plants/callbacks.hpp"
#include "world/behaviours.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/islands.hpp"
#include "world/site.hpp"

namespace unmoor::lua {
namespace {

/// `self`, which is a world or a group.
struct Target {
    explicit Target(const Call& call)
        : handle(self_of(call, call.arg(1, "self").userdata(group_type) ? group_type : world_type)),
          world(stage_of(call, handle).world()),
          content(*world.content),
          id(static_cast<VolumeId>(handle.id)),
          by(agent_of(call)) {
        must(load_group(world, id));
    }

    const Volume& read(const CellBox& box) const { return *must(readable(world, id, box)); }

    /// Also loads the terrain there, whose fluid a group's blocks may lie in.
    const Volume& read_with_terrain(const CellBox& box) const {
        const Volume& volume = read(box);
        if (const CellBox near = box.clipped(volume.bounds().grown(1)); id != VolumeId::world && !near.empty()) {
            must(readable(world, VolumeId::world, cells_of(volume.pose().to_world(bounds_of(near)))));
        }
        return volume;
    }

    /// The number of cells in a box that `wanted` takes.
    template <class Wanted>
    i64 count(const CellBox& box, Wanted wanted) const {
        must(check_box_size(box));
        const Volume& volume = read(box);
        const CellBox inside = box.clipped(volume.bounds());
        i64 total = wanted(CellValue()) ? box.count() - inside.count() : 0;
        for (const SectionPos pos : containing<Sections>(inside)) {
            const CellBlock cells = volume.copy(inside.clipped(cells_of(pos)), CellBlock::Layers::blocks_and_fluids);
            for (size_t i = 0; i < cells.states.size(); ++i) {
                total += wanted(CellValue{cells.states[i], cells.fluids[i]}) ? 1 : 0;
            }
        }
        return total;
    }

    const Handle& handle;
    World& world;
    const Content& content;
    VolumeId id;
    Agent by;
};

int get(Call& call) {
    const Target target(call);
    const Cell cell = call.arg(2, "p").cell();
    const StateId state = target.read(CellBox::at(cell)).block(cell);
    call.give(target.content[state].type->name);
    give_properties(call, target.content[state]);
    return 2;
}

int fill_with(const Target& target, const CellBox& box, const Value& block) {
    must(fill_cells(target.world, target.id, box, must(target.content.parse(block.string())), {target.by}));
    return 0;
}

int set(Call& call) {
    const Target target(call);
    return fill_with(target, CellBox::at(call.arg(2, "p").cell()), call.arg(3, "block"));
}

int fill(Call& call) {
    const Target target(call);
    return fill_with(target, box_of(call, 2), call.arg(4, "block"));
}

int count(Call& call) {
    const Target target(call);
    const CellBox box = box_of(call, 2);
    const Value name = call.arg(4, "name");
    const std::optional<BlockId> block = target.content.find_block(name.string());
    if (!block) name.reject("the name of a block");
    return call.give(target.count(box, [&](CellValue cell) { return target.content[cell.state].block == *block; }));
}

int fluid(Call& call) {
    const Target target(call);
    const Cell cell = call.arg(2, "p").cell();
    const Fluid found = target.read(CellBox::at(cell)).fluid(cell);
    const int name = found ? call.give(target.content[found.id()].name) : call.give_nil();
    return name + call.give(found.level());
}

int set_fluid(Call& call) {
    const Target target(call);
    const Cell cell = call.arg(2, "p").cell();
    const Value name = call.arg(3, "name");
    const std::optional<FluidId> id = target.content.find_fluid(name.string());
    if (!id) name.reject("the name of a fluid");
    const Fluid wanted(*id, static_cast<int>(call.arg(4, "level").integer(0, target.content[*id].max_level)));
    if (must(unmoor::set_fluid(target.world, target.id, CellBox::at(cell), wanted, target.by)) == 0 && wanted) {
        throw ScriptError(target.id == VolumeId::world ? "a full block leaves no room for fluid"
                                                       : "that cell is not inside the hull");
    }
    return 0;
}

int count_fluid(Call& call) {
    const Target target(call);
    return call.give(target.count(box_of(call, 2), [](CellValue cell) { return static_cast<bool>(cell.fluid); }));
}

int inventory(Call& call) {
    const Target target(call);
    Handle handle = target.handle;
    handle.cell = container_at(target.world, target.id, call.arg(2, "p").cell()).cell;
    return give_handle(call, inventory_type, handle);
}

Site sign_at(const Call& call) {
    const Target target(call);
    const Cell cell = call.arg(2, "p").cell();
    const BlockType& type = *target.content[target.read(CellBox::at(cell)).block(cell)].type;
    if (!type.has(behaviour::sign)) throw ScriptError(text("{} is not a sign", type.name));
    return {target.world, target.id, cell, target.by};
}

int sign_text(Call& call) {
    return call.give(sign_at(call).data().text);
}

int set_sign_text(Call& call) {
    Site sign = sign_at(call);
    BlockData data = sign.data();
    data.text = sign_text_of(call.arg(3, "words"));
    sign.store(std::move(data));
    return 0;
}

int ignite_block(Call& call) {
    const Target target(call);
    const Cell cell = call.arg(2, "p").cell();
    const Value options = call.arg(3, "options").options({"toward", "again"});
    const std::optional<Face> toward =
        options["toward"].given() ? std::optional(nearest_face(options["toward"].vector())) : std::nullopt;
    const bool again = options["again"].boolean();
    target.read_with_terrain(CellBox::at(cell).grown(behaviour_reach));
    return call.give(ignite({target.world, target.id, cell, target.by}, toward, again));
}

int ignite_around(Call& call) {
    const Target target(call);
    const GridPos point(call.arg(2, "p").vector());
    const Value radius = call.arg(3, "radius");
    if (radius.number() < 0.0 || radius.number() > Charge::max_radius) {
        radius.reject(text("from 0 to {}", Charge::max_radius));
    }
    const Volume& volume =
        target.read_with_terrain(cells_of(GridBounds{point, point}.grown(radius.number() + behaviour_reach)));
    return call.give(ignite_near(target.world, target.id, volume.pose().to_world(point), radius.number(), target.by));
}

int fire_count(Call& call) {
    const Target target(call);
    if (target.id != VolumeId::world) {
        return call.give(static_cast<i64>(target.read({}).flames_in(Grid::limits).size()));
    }
    i64 count = 0;
    for (const SectionPos pos : target.world.terrain.positions()) {
        count += std::ssize(target.world.terrain.flames_in(cells_of(pos)));
    }
    return call.give(count);
}

int fire(Call& call) {
    const Target target(call);
    const Cell cell = call.arg(2, "p").cell();
    const std::optional<Flame> flame = target.read(CellBox::at(cell)).flame(cell);
    return flame ? call.give(int{flame->age}) : call.give_nil();
}

int wear(Call& call) {
    const Target target(call);
    const Cell cell = call.arg(2, "p").cell();
    const BlockData* data = target.read(CellBox::at(cell)).data(cell);
    return call.give(data ? double{data->wear} : 0.0);
}

/// The second argument, with the cells around it loaded.
Site site_in(const Call& call) {
    const Target target(call);
    const Cell cell = call.arg(2, "p").cell();
    target.read(CellBox::at(cell).grown(behaviour_reach));
    return {target.world, target.id, cell};
}

int schedule(Call& call) {
    Site site = site_in(call);
    if (!site.type().has(behaviour::scripted_change)) throw ScriptError(text("{} has no on_tick", site.type().name));
    site.schedule(static_cast<int>(call.arg(3, "ticks").integer(1, INT32_MAX)));
    return 0;
}

int plant_tree(Call& call) {
    Site site = site_in(call);
    const Value kind = call.arg(3, "kind");
    if (site.world.generator->grow_tree(kind.string(), 0).empty()) kind.reject("the name of a tree");
    return call.give(grow_tree(site, kind.string()));
}

int knock_out(Call& call) {
    Site site = site_in(call);
    const bool breaks = site.state() != StateId::air && site.type().digging.hardness >= 0.0F;
    if (breaks) must(destroy_block(site, {.reason = Reason::mining}));
    return call.give(breaks);
}

int light(Call& call) {
    const Target target(call);
    const Light found = must(light_at(target.world, target.id, call.arg(2, "p").cell()));
    call.give(found.sky());
    call.give(found.block());
    return 2;
}

}  // namespace

std::span<const Function> volume_methods() {
    static constexpr Function functions[]{
        {"get", get},
        {"set", set},
        {"fill", fill},
        {"count", count},
        {"fluid", fluid},
        {"light", light},
        {"set_fluid", set_fluid},
        {"count_fluid", count_fluid},
        {"inventory", inventory},
        {"sign_text", sign_text},
        {"set_sign_text", set_sign_text},
        {"ignite", ignite_block},
        {"ignite_near", ignite_around},
        {"fire_count", fire_count},
        {"fire", fire},
        {"wear", wear},
        {"schedule", schedule},
        {"grow_tree", plant_tree},
        {"break_block", knock_out},
    };
    return functions;
}

}  // namespace unmoor::lua
