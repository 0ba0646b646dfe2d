#include "engine/simulation.hpp"
#include "systems/fire/burning.hpp"
#include "world/behaviours.hpp"
#include "world/edit.hpp"

namespace unmoor::engine {
namespace {

const unmoor::Volume& volume_to_read(const Simulation& simulation, VolumeId id, unmoor::Cell cell) {
    if (id != VolumeId::world) return simulation.group(raw(id)).grid;
    // Reading the world may load terrain.
    return *must(readable(simulation.editable(), id, CellBox::at(cell)));
}

}  // namespace

std::string Volume::get(Cell cell) const {
    const unmoor::Volume& volume = volume_to_read(Simulation::of(*this), VolumeId{id_}, inward(cell));
    return volume.content().describe(volume.block(inward(cell)));
}

std::string Volume::fluid(Cell cell) const {
    const unmoor::Volume& volume = volume_to_read(Simulation::of(*this), VolumeId{id_}, inward(cell));
    const Fluid found = volume.fluid(inward(cell));
    return found ? volume.content()[found.id()].name : "";
}

void Volume::set(Cell cell, std::string_view block) {
    fill(cell, cell, block);
}

void Volume::fill(Cell a, Cell b, std::string_view block) {
    Simulation& simulation = Simulation::of(*this);
    unmoor::World& world = simulation.editable();
    must(fill_cells(world, VolumeId{id_}, CellBox::between(inward(a), inward(b)), must(world.content->parse(block))));
    simulation.throw_fault();
}

bool Volume::ignite(Cell cell) {
    Simulation& simulation = Simulation::of(*this);
    unmoor::World& world = simulation.editable();
    must(readable(world, VolumeId{id_}, CellBox::at(inward(cell)).grown(behaviour_reach)));
    const bool caught = unmoor::ignite({world, VolumeId{id_}, inward(cell)}, std::nullopt, false);
    simulation.throw_fault();
    return caught;
}

}  // namespace unmoor::engine
