#include "systems/machines/wire_marking.hpp"

#include <numeric>

#include "model/wire_marks.hpp"
#include "systems/devices/wires.hpp"
#include "systems/machines/link_tool.hpp"
#include "world/actors.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

/// Metres around the player.
constexpr double wire_view_range = 32.0;
constexpr size_t most_wire_marks = 256;
constexpr u64 wire_mark_ticks = 4;

std::vector<WireMark> wires_near(World& world, WorldPos eye) {
    const WorldBounds around = WorldBounds{eye, eye}.grown(wire_view_range);
    std::vector<std::pair<double, Device>> near;
    for (const auto& [id, volume] : volumes_near(world, around)) {
        const GridPos middle = volume->pose().to_grid(eye);
        for (const Device& device :
             wired_devices_in(world, id, cells_of(GridBounds{middle, middle}.grown(wire_view_range)))) {
            near.emplace_back(glm::length(center_of(device.cell()) - middle), device);
        }
    }
    std::vector<size_t> order(near.size());
    std::iota(order.begin(), order.end(), size_t{0});
    std::ranges::stable_sort(order, {}, [&](size_t index) { return near[index].first; });
    std::vector<WireMark> marks;
    std::set<std::pair<VolumeId, Cell>> done;
    for (const size_t index : order) {
        if (marks.size() >= most_wire_marks) break;
        const Device& device = near[index].second;
        for (const WireInfo& wire : wires_of(device)) {
            if (!wire.other || done.contains({wire.other->volume(), wire.other->cell()})) continue;
            const Device& source = wire.is_incoming ? *wire.other : device;
            const Device& target = wire.is_incoming ? device : *wire.other;
            const std::string& port = wire.is_incoming ? wire.other_port : wire.own_port;
            const double value = place_of_name(source.kind().outputs, port) ? source.output(port) : 0.0;
            marks.push_back({{source.volume(), source.cell()},
                             {target.volume(), target.cell()},
                             static_cast<i8>(glm::sign(value))});
        }
        done.emplace(device.volume(), device.cell());
    }
    return marks;
}

void mark_wires(World& world) {
    for (Actor& player : world.online_players()) {
        const auto& link = std::as_const(player).get<LinkState>();
        if (!player.active() ||
            (!link.on && (*world.content)[player.record.inventory.held().item].use != ItemUse::link)) {
            player.erase<WireMarks>();
            continue;
        }
        const bool is_new = !player.find<WireMarks>();
        auto& marks = player.get<WireMarks>();
        marks.picked.reset();
        if (link.picked) marks.picked = {std::get<VolumeId>(*link.picked), std::get<Cell>(*link.picked)};
        if (is_new || world.record.tick % wire_mark_ticks == 0) {
            marks.wires = wires_near(world, position_of(world, player));
        }
    }
}

}  // namespace

void install_wire_marking(Registry& registry) {
    registry.add_component<WireMarks>();
    registry.every_tick(Phase::players, "mark_wires", mark_wires);
    registry.listen<PlayerLeaving>([](World&, PlayerLeaving& event) { event.player.erase<WireMarks>(); });
}

}  // namespace unmoor
