#include "systems/claims/places.hpp"

#include "systems/claims/people.hpp"
#include "world/spawn_point.hpp"

namespace unmoor {
namespace {

GridBox<Claims::Squares> squares_under(const CellBox& box) {
    return containing<Claims::Squares>(CellBox{{box.min.x, 0, box.min.z}, {box.max.x, 0, box.max.z}});
}

const Claims::Square* square_at(const World& world, Cell cell) {
    const auto& squares = world.get<Claims>().squares;
    const auto found = squares.empty() ? squares.end() : squares.find(squares_under(CellBox::at(cell)).min);
    return found == squares.end() ? nullptr : &found->second;
}

CellBox at_every_height(const CellBox& lines) {
    // Groups fly and fall a little beyond the world.
    constexpr int far = 1 << 20;
    return {{lines.min.x, -far, lines.min.z}, {lines.max.x, far, lines.max.z}};
}

}  // namespace

void index_claims(World& world) {
    auto& squares = world.get<Claims>().squares;
    squares.clear();
    for (u32 index = 0; index < world.get<Claims>().land.size(); ++index) {
        for (const auto pos : squares_under(world.get<Claims>().land[index].lines)) {
            squares[pos].claims.push_back(index);
        }
    }
    for (u32 index = 0; index < world.get<Claims>().moorings.size(); ++index) {
        for (const auto pos : squares_under(cells_of(world.get<Claims>().moorings[index]))) {
            squares[pos].moorings.push_back(index);
        }
    }
}

CellBox cells_of(const Claim& claim) {
    return at_every_height(claim.lines);
}

CellBox cells_of(const Mooring& mooring) {
    return mooring.box.grown(1);
}

CellBox protected_spawn(const World& world) {
    const i32 reach = world.get<Claims>().protects_spawn ? world.record.rules[rule::spawn_protection] : 0;
    return reach == 0 ? CellBox() : at_every_height(CellBox::at(spawn_cell(world)).grown(reach));
}

const Claim* claim_at(const World& world, Cell cell) {
    const Claims::Square* square = square_at(world, cell);
    if (!square) return nullptr;
    for (const u32 index : square->claims) {
        const Claim& claim = world.get<Claims>().land[index];
        if (claim.lines.contains(Cell{cell.x, 0, cell.z})) return &claim;
    }
    return nullptr;
}

const Mooring* mooring_at(const World& world, Cell cell) {
    const Claims::Square* square = square_at(world, cell);
    if (!square) return nullptr;
    const Mooring* touched = nullptr;
    for (const u32 index : square->moorings) {
        const Mooring& mooring = world.get<Claims>().moorings[index];
        if (mooring.box.contains(cell)) return &mooring;
        if (!touched && cells_of(mooring).contains(cell)) touched = &mooring;
    }
    return touched;
}

const std::string* keeper_at(const World& world, Cell cell) {
    if (const Claim* claim = claim_at(world, cell)) return &claim->owner;
    const Mooring* mooring = mooring_at(world, cell);
    return mooring ? &mooring->owner : nullptr;
}

bool has_claims_near(const World& world, const CellBox& box) {
    if (world.get<Claims>().squares.empty()) return false;
    for (const auto pos : squares_under(box)) {
        if (world.get<Claims>().squares.contains(pos)) return true;
    }
    return false;
}

const std::string* host_of(const World& world, const Group& group, Cell cell) {
    const auto carrier = world.groups.find(group.get<Stowage>().stowed_on);
    const bool is_aboard = carrier != world.groups.end() && carrier->second.record.ownership.claimed;
    const Claim* land = claim_at(world, cell);
    // One that only lies alongside a moored ship is not on it.
    const Mooring* mooring = mooring_at(world, cell_of(group.center()));
    const std::string* host = is_aboard ? &carrier->second.record.ownership.owner
                              : land    ? &land->owner
                              : mooring && mooring->box.contains(cell_of(group.center())) ? &mooring->owner
                                                                                          : nullptr;
    return host && !trusts(world, *host, group.record.ownership.owner) ? host : nullptr;
}

std::vector<const Group*> claimed_groups_near(const World& world, const CellBox& box) {
    std::vector<const Group*> found;
    for (const VolumeId id : world.group_index.near(in_world(bounds_of(box)).grown(1.5))) {
        const Group& group = world.groups.at(id);
        if (group.record.ownership.claimed) found.push_back(&group);
    }
    return found;
}

bool touches(const Group& group, Cell cell) {
    const Cell middle = cell_of(group.record.pose.to_grid(in_world(center_of(cell))));
    for (const Cell each : CellBox::at(middle).grown(1).clipped(group.grid.bounds())) {
        if (group.grid.block(each) != StateId::air || group.grid.pool_at(each)) return true;
    }
    return false;
}

}  // namespace unmoor
