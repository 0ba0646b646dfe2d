#pragma once

#include <atomic>
#include "systems/blueprints/blueprint.hpp"
#include "systems/blueprints/layer.hpp"
#include "terrain/nature.hpp"
#include "world/world.hpp"

// Laying a box of cells over the world, whole and within one tick.
namespace unmoor {

/// A layer and its place, and the sections as they will be once it lies there.
struct Overlay {
    struct Patch {
        /// What it was made from, which `basis` keeps alive.
        const Section* before = nullptr;
        std::shared_ptr<Section> after;
    };

    std::shared_ptr<const Layer> layer;
    Cell corner;
    std::shared_ptr<const WorldVolume> basis;
    std::map<SectionPos, Patch> patches;

    CellBox box() const { return {corner, corner + layer->size - Int3(1)}; }
};

/// The loaded sections that a box touches, for any thread to read.
std::shared_ptr<const WorldVolume> share_terrain(const World& world, const CellBox& box);

/// Makes the patches, on any thread, and counts `progress` up to 1. `basis` has all of the box.
void prepare_overlay(Overlay& overlay, std::shared_ptr<const WorldVolume> basis, std::atomic<float>& progress);

/// Swaps the sections in, without asking. One that has no patch, or has changed since, is patched now. The box has been
/// checked, and is loaded with one cell around it.
void apply_overlay(World& world, Overlay overlay);

/// Lets the blocks in a box that work on items, such as furnaces, start on what they have come with.
void start_cooking(World& world, VolumeId volume, const CellBox& box);

/// Writes a build into the world with its lowest corner at `corner`.
Result<> paste(World& world, const Blueprint& blueprint, Cell corner, const Agent& by = {});

}  // namespace unmoor
