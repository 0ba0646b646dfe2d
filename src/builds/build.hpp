#pragma once

#include "base/pose.hpp"
#include "base/system.hpp"

namespace unmoor {

/// A file that exceeds one of these is refused before anything large is allocated.
struct BuildLimits {
    i64 max_cells = 64'000'000;
    size_t max_bytes = size_t{512} << 20U;
    int max_depth = 64;
    size_t max_parts = 1024;
    size_t max_joints = 4096;
    /// Limits the blocks that hold items or words.
    size_t max_block_entities = 1'000'000;
};

constexpr BuildLimits build_limits;

struct BuildItem {
    int slot = 0;
    /// A name, or in the oldest files a number.
    std::string name;
    int count = 1;
    /// The item's wear, or in old files its variety.
    int damage = 0;
};

/// A block that holds items or words, or is a device.
struct BuildBlockEntity {
    Cell cell;
    std::vector<BuildItem> items;
    std::vector<std::string> lines;
    /// Only in our own exports: its settings and wires, as tagged fields.
    Bytes device;
    /// The same for the pieces of laid track.
    Bytes track;
};

struct BuildJointEnd {
    /// An index into `Build::parts`. Empty for an end that is fixed to the world, in the frame of the whole build.
    std::optional<size_t> part;
    std::optional<Cell> block;
    GridPos point;
    Vec3 axis{0.0, 1.0, 0.0};
    Vec3 normal{1.0, 0.0, 0.0};
};

/// What a slider, gears and a hinge with a target have besides. The fields are named as in the world's joints.
struct BuildGuide {
    double least_travel = 0.0;
    double most_travel = 0.0;
    double rest = 0.0;
    double stiffness = 0.0;
    double ratio = 1.0;
    double target = 0.0;
    double top_speed = 0.0;
    double acceleration = 0.0;
    bool locks = false;
    bool clears_frame = false;
    bool has_rail = false;
};

/// In metres, radians, seconds and N·m.
struct BuildJoint {
    std::array<BuildJointEnd, 2> ends;
    std::string kind;
    std::string role;
    double length = 0.0;
    double frequency = 0.0;
    double damping = 0.0;
    double least_angle = 0.0;
    double most_angle = 0.0;
    double speed = 0.0;
    double torque = 0.0;
    bool collides = false;
    double clearance = 0.0;
    double strength = 0.0;
    std::optional<BuildGuide> guide;
};

/// How a part of a machine lies and what it is, apart from its blocks.
struct PartTraits {
    /// The kind of the part's group. Empty for blocks of the world, which lie as the whole build does.
    std::string kind;
    /// In the frame of the whole build.
    Pose pose;
    bool collision = false;
    bool floats = false;
    double density_scale = 1.0;
    double ballast_mass = 0.0;
    GridBounds ballast;
};

struct BuildPart;

/// A box of blocks from another program's file, still under that program's names.
struct Build {
    /// A cell that the file leaves alone.
    static constexpr u16 unlisted = 0xffff;

    /// "sponge", "mcedit", "litematic", "structure", "mts" or "vox".
    std::string format;
    Int3 size{0};
    /// True for a file from before block names were flattened, when "grass" was the grass block.
    bool old_names = false;
    /// Each is "name" or "name[key=value,...]".
    std::vector<std::string> palette;
    /// Indices into the palette. x varies fastest, then z, then y.
    std::vector<u16> cells;
    std::vector<BuildBlockEntity> block_entities;
    /// Filled only for one of our own exports that has groups in it. `cells` then holds all the parts, merged into one
    /// grid.
    std::vector<BuildPart> parts;
    std::vector<BuildJoint> joints;

    CellBox box() const { return {Cell{}, Cell{} + size - Int3(1)}; }
    size_t index(Cell c) const { return (static_cast<size_t>(c.y) * size.z + c.z) * size.x + c.x; }
};

struct BuildPart {
    Build blocks;
    PartTraits traits;
};

/// A build with every cell unlisted, if the size is within the limits.
Result<Build> blank_build(std::string format, i64 x, i64 y, i64 z);

/// Reads a build in any supported format, which it detects from the content.
Result<Build> read_build(ByteSpan bytes);

/// Reads a build file. An error message begins with the path.
Result<Build> read_build_file(const fs::path& path);

}  // namespace unmoor
