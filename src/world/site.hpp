#pragma once

#include "base/random.hpp"
#include "model/behaviours.hpp"
#include "world/access.hpp"
#include "world/world.hpp"

namespace unmoor {

/// A saved component of a block. One that is absent reads as its default.
template <SavedComponentType T>
T component_of(const Volume& volume, Cell cell) {
    const BlockData* data = volume.data(cell);
    if (!data) return {};
    const auto found = std::ranges::find(data->components, T::component_name, &SavedComponent::name);
    return found == data->components.end() ? T() : read_component<T>(found->bytes).value_or(T());
}

/// One cell of one volume, as a block's rules see it. It reads as air once its group is gone.
class Site {
public:
    Site(World& owner, VolumeId id, Cell at, Agent agent = {})
        : world(owner), volume(id), cell(at), by(std::move(agent)) {}

    const Content& content() const { return *world.content; }
    const Volume* find_volume() const { return world.find_volume(volume); }
    /// Another cell of the same volume, with the same agent.
    Site at(Cell other) const { return {world, volume, other, by}; }
    Site beside(Face face) const { return at(cell + offset_of(face)); }
    /// Whether the agent may do that here.
    bool allows(Access access) const { return may_change(world, by, volume, cell, access); }
    /// Whether a claim's border keeps what happens here from another cell of this volume, and the other way round.
    bool is_kept_from(Cell other) const;
    bool is_shielded_from(Cell other) const;
    /// Whether all within that many cells is loaded.
    bool knows(int reach) const;

    CellValue value() const;
    StateId state() const { return value().state; }
    const BlockType& type() const { return *content()[state()].type; }
    std::string_view property(std::string_view name) const { return content().property(state(), name); }
    int number(std::string_view name) const { return number_of(content(), state(), name); }
    std::optional<Flame> flame() const;
    /// The face that points most nearly upward in the world.
    Face up() const;
    /// As of the last tick. On a group this floods the light around the cell, so ask last.
    Light light() const;
    /// World position of the cell's middle. The volume must exist.
    WorldPos center() const { return find_volume()->pose().to_world(center_of(cell)); }

    /// Changes the block as play does. The cell's fluid stays if there is room. False if nothing changed.
    bool set(StateId state);
    bool set(std::string_view name, std::string_view value) { return set(changed(content(), state(), name, value)); }
    bool set(std::string_view name, int value) { return set(name, text("{}", value)); }
    /// Turns it into what its data says for that change, if anything.
    bool become(Change change);

    /// With as many slots as the block has.
    BlockData data() const;
    void store(BlockData data);
    /// A saved component of the block, which goes wherever the block does. One that is absent reads as its default.
    template <SavedComponentType T>
    T get() const {
        const Volume* cells = find_volume();
        return cells ? component_of<T>(*cells, cell) : T();
    }
    template <SavedComponentType T>
    void put(const T& component) {
        store_component(T::component_name, tagged_bytes(component));
    }
    /// Asks for a scheduled tick, unless one is due already.
    void schedule(int delay);

    /// Keyed by the seed, the tick and the place.
    Random& random();

    World& world;
    VolumeId volume;
    Cell cell;
    /// Whose doing the changes are that are made through it.
    Agent by;

private:
    void store_component(std::string_view name, Bytes bytes);
    std::optional<Random> random_;
};

/// The part of a block's data that anyone near can see.
BlockData shown_part(const World& world, const BlockType& type, const BlockData& data);

}  // namespace unmoor
