#pragma once

#include <memory>
#include <vector>

#include "content/content.hpp"
#include "voxel/block_data.hpp"
#include "voxel/paletted.hpp"

namespace unmoor {

struct Pool;

/// A dense copy of a box of cells, for loops that cannot afford a call per cell. x varies fastest, then z, then y.
struct CellBlock {
    /// What a copy holds. `solids` and `obstacles` hold only blocks, with air in place of a group's blocks that do not
    /// stop bodies or entities, respectively.
    enum class Layers : u8 { solids, obstacles, blocks, blocks_and_fluids, all };

    CellBox box;
    std::vector<StateId> states;
    /// `fluids` and `lights` are empty unless their layers were asked for.
    std::vector<Fluid> fluids;
    std::vector<Light> lights;

    /// Makes a box of dry air under open sky.
    CellBlock(const CellBox& cells, Layers layers)
        : box(cells),
          states(cells.count()),
          fluids(layers <= Layers::blocks ? 0 : states.size()),
          lights(layers == Layers::all ? states.size() : 0, open_sky) {}

    /// How far an index moves for a step along each axis.
    Int3 strides() const { return {1, box.size().x * box.size().z, box.size().x}; }
    int index(Cell c) const {
        const Int3 steps = (c - box.min) * strides();
        return steps.x + steps.y + steps.z;
    }
};

/// Cells, fluid and light on an integer grid that has a pose. The world is one and so is each group; block
/// rules are written against this and never know which they have. Const calls are safe from several threads.
class Volume {
public:
    explicit Volume(const Content& content) : content_(&content) {}
    virtual ~Volume() = default;

    const Content& content() const { return *content_; }
    const Pose& pose() const { return pose_; }
    /// The grid's axis that is nearest to the world's up.
    Face up() const { return nearest_face(glm::conjugate(pose_.rotation) * Vec3(0, 1, 0)); }

    /// A box that contains every cell that is not empty.
    virtual CellBox bounds() const = 0;
    /// Whether all cells of a box are loaded. A cell that is not loaded reads as air, and cannot be written.
    virtual bool loaded(const CellBox& box) const = 0;

    virtual StateId block(Cell cell) const = 0;
    virtual Fluid fluid(Cell cell) const = 0;
    virtual Light light(Cell cell) const = 0;
    CellValue value(Cell cell) const { return {block(cell), fluid(cell)}; }
    /// Whether the block there stops nothing, whatever its shape, as a felled tree's leaves do.
    virtual bool gives_way(Cell /*cell*/) const { return false; }
    /// Whether entities collide with this volume. If they do not, it is no roof against rain either.
    virtual bool stops_entities() const { return true; }
    /// How a river runs in a cell, as a share of its full speed.
    virtual Vec3 river(Cell /*cell*/) const { return Vec3(0.0); }
    /// The fluid of the compartment that a cell is in; null outside a hull.
    virtual const Pool* pool_at(Cell /*cell*/) const { return nullptr; }
    /// The flame in a cell: a block of fire, or an entry of a group's `Grid::flames`.
    virtual std::optional<Flame> flame(Cell cell) const;
    /// Returns the burning cells of a box, in a fixed order.
    virtual std::vector<Cell> flames_in(const CellBox& box) const = 0;

    /// Returns null if the block has no data. The pointer is valid until the volume changes.
    virtual const BlockData* data(Cell cell) const = 0;
    /// Returns the cells of a box that have data, in a fixed order.
    virtual std::vector<Cell> cells_with_data(const CellBox& box) const = 0;

    virtual CellBlock copy(const CellBox& box, CellBlock::Layers layers) const = 0;
    /// A cheap, unchanging view for a worker. It gives the same answers as this volume does now, inside `box`.
    virtual std::shared_ptr<const Volume> snapshot(const CellBox& box) const = 0;

    /// `set` and `fill` only store. Relighting, reshaping and telling clients are up to the caller.
    virtual void set(Cell cell, CellValue value) = 0;
    virtual void fill(const CellBox& box, CellValue value) = 0;
    /// Sets a block's data. Air keeps none.
    virtual void set_data(Cell cell, BlockData data) = 0;

protected:
    Volume(const Volume&) = default;
    Volume(Volume&&) = default;
    Volume& operator=(const Volume&) = default;
    Volume& operator=(Volume&&) = default;

    void place(const Pose& pose) { pose_ = pose; }

private:
    const Content* content_;
    Pose pose_;
};

/// A volume, and the id by which messages and handles name it.
struct NamedVolume {
    VolumeId id{};
    const Volume* volume = nullptr;
};

/// Whether a point of a volume's grid lies in a collision box of a block that does not give way.
bool is_solid_at(const Volume& volume, GridPos point);

/// Whether any state in the palette of a section or a brick satisfies `wanted`. The palette may list states that are
/// gone.
template <class Wanted>
bool may_hold(const Content& content, const PalettedArray& states, Wanted wanted) {
    return std::ranges::any_of(states.palette(),
                               [&](u16 state) { return wanted(content[static_cast<StateId>(state)]); });
}

inline bool is_fire(const BlockState& state) {
    return state.type->has(behaviour::fire);
}

}  // namespace unmoor
