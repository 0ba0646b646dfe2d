#include "builds/export.hpp"

#include "builds/formats.hpp"
#include "builds/gzip.hpp"
#include "builds/nbt_out.hpp"
#include "builds/portable.hpp"
#include "builds/translate.hpp"

namespace unmoor {
namespace {

/// The data version of release 1.21.1, whose block names the exports use.
constexpr i64 export_data_version = 3955;
constexpr int longest_export_side = 0xffff;

/// A palette in which no name comes twice, and the cells as varints.
struct PackedCells {
    std::map<std::string, int> palette;
    Bytes data;
};

/// `names` take the place of the build's palette.
PackedCells pack_cells(const Build& build, const std::vector<std::string>& names, const std::string& for_unlisted) {
    PackedCells packed;
    std::vector<int> indices(names.size() + 1, -1);
    ByteWriter data;
    for (const u16 entry : build.cells) {
        int& index = indices[entry == Build::unlisted ? names.size() : entry];
        if (index < 0) {
            const std::string& name = entry == Build::unlisted ? for_unlisted : names[entry];
            index = packed.palette.try_emplace(name, packed.palette.size()).first->second;
        }
        data.put_varint(index);
    }
    packed.data = data.take();
    return packed;
}

PackedCells pack_exactly(const Build& build) {
    return pack_cells(build, build.palette, "minecraft:structure_void");
}

void write_cells(NbtOut& out, const PackedCells& cells, const char* data_key = "Data") {
    out.compound("Palette", [&] {
        for (const auto& [name, index] : cells.palette) out.integer(name, index);
    });
    out.bytes(data_key, cells.data);
}

void write_sides(NbtOut& out, Int3 size) {
    out.integer("Width", size.x, Nbt::Type::int16);
    out.integer("Height", size.y, Nbt::Type::int16);
    out.integer("Length", size.z, Nbt::Type::int16);
}

void write_kept(NbtOut& out, const BuildBlockEntity& keeper) {
    if (!keeper.lines.empty()) {
        std::vector<std::string> lines = keeper.lines;
        lines.resize(4);
        for (std::string& line : lines) line = Json(line).dump();
        out.compound("front_text", [&] { out.strings("messages", lines); });
    }
    if (!keeper.device.empty()) out.bytes("unmoor:device", keeper.device);
    if (!keeper.track.empty()) out.bytes("unmoor:track", keeper.track);
    if (keeper.items.empty()) return;
    out.compounds("Items", keeper.items.size(), [&](size_t index) {
        const BuildItem& item = keeper.items[index];
        out.integer("Slot", item.slot, Nbt::Type::byte);
        out.string("id", item.name);
        out.integer("count", item.count);
        if (item.damage > 0) out.compound("components", [&] { out.integer("minecraft:damage", item.damage); });
    });
}

/// Version 3 has what a block keeps under `Data`, and version 2 beside its place.
void write_block_entities(NbtOut& out, const Build& build, const std::vector<std::string>& names, bool nested) {
    out.compounds("BlockEntities", build.block_entities.size(), [&](size_t index) {
        const BuildBlockEntity& keeper = build.block_entities[index];
        out.triple("Pos", keeper.cell.x, keeper.cell.y, keeper.cell.z);
        out.string("Id",
                   keeper.lines.empty() ? source_name(names[build.cells[build.index(keeper.cell)]]) : "minecraft:sign");
        nested ? out.compound("Data", [&] { write_kept(out, keeper); }) : write_kept(out, keeper);
    });
}

void write_vector(NbtOut& out, const char* key, Vec3 value) {
    out.reals(key, {value.x, value.y, value.z});
}

void write_part(NbtOut& out, const BuildPart& part) {
    const PartTraits& traits = part.traits;
    const Quat& turn = traits.pose.rotation;
    out.string("Kind", traits.kind);
    write_vector(out, "Origin", traits.pose.origin.xyz);
    out.reals("Rotation", {turn.x, turn.y, turn.z, turn.w});
    out.integer("Collision", traits.collision ? 1 : 0, Nbt::Type::byte);
    out.integer("Floats", traits.floats ? 1 : 0, Nbt::Type::byte);
    out.real("DensityScale", traits.density_scale);
    out.real("BallastMass", traits.ballast_mass);
    write_vector(out, "BallastMin", traits.ballast.min.xyz);
    write_vector(out, "BallastMax", traits.ballast.max.xyz);
    write_sides(out, part.blocks.size);
    out.compound("Blocks", [&] {
        write_cells(out, pack_exactly(part.blocks));
        write_block_entities(out, part.blocks, part.blocks.palette, true);
    });
}

void write_joint(NbtOut& out, const BuildJoint& joint) {
    out.string("Kind", joint.kind);
    out.string("Role", joint.role);
    for (size_t side = 0; side < 2; ++side) {
        const BuildJointEnd& end = joint.ends[side];
        out.compound(side == 0 ? "First" : "Second", [&] {
            if (end.part) out.integer("Part", static_cast<i64>(*end.part));
            if (end.block) out.triple("Block", end.block->x, end.block->y, end.block->z);
            write_vector(out, "Point", end.point.xyz);
            write_vector(out, "Axis", end.axis);
            write_vector(out, "Normal", end.normal);
        });
    }
    out.real("Length", joint.length);
    out.real("Frequency", joint.frequency);
    out.real("Damping", joint.damping);
    out.real("LeastAngle", joint.least_angle);
    out.real("MostAngle", joint.most_angle);
    out.real("Speed", joint.speed);
    out.real("Torque", joint.torque);
    if (joint.collides) out.real("Clearance", joint.clearance);
    if (joint.strength > 0.0) out.real("Strength", joint.strength);
    if (!joint.guide) return;
    const BuildGuide& guide = *joint.guide;
    out.compound("Guide", [&] {
        out.real("LeastTravel", guide.least_travel);
        out.real("MostTravel", guide.most_travel);
        out.real("Rest", guide.rest);
        out.real("Stiffness", guide.stiffness);
        out.real("Ratio", guide.ratio);
        out.real("Target", guide.target);
        out.real("TopSpeed", guide.top_speed);
        out.real("Acceleration", guide.acceleration);
        if (guide.locks) out.integer("Locks", 1);
        if (guide.clears_frame) out.integer("Leaf", 1);
        if (guide.has_rail) out.integer("Rail", 1);
    });
}

void write_extras(NbtOut& out, const Build& build, const PackedCells& portable) {
    out.integer("Version", extras_version);
    out.integer("Checksum", checksum_of(portable.data));
    out.compound("Exact", [&] { write_cells(out, pack_exactly(build)); });
    out.compounds("Parts", build.parts.size(), [&](size_t index) { write_part(out, build.parts[index]); });
    out.compounds("Joints", build.joints.size(), [&](size_t index) { write_joint(out, build.joints[index]); });
}

std::string with_prefix(const std::string& name) {
    return source_name(name).find(':') == std::string_view::npos ? "minecraft:" + name : name;
}

}  // namespace

std::string exact_name(CellValue value, const Content& content) {
    if (value.state == StateId::air && value.fluid) {
        const FluidType& fluid = content[value.fluid.id()];
        constexpr std::string_view source = "_source";
        if (fluid.name.ends_with(source)) {
            return with_prefix(fluid.name.substr(0, fluid.name.size() - source.size())) + "[level=0]";
        }
        const int drop = fluid.max_level - value.fluid.level();
        return text("{}[level={}]", with_prefix(fluid.name), drop == 0 ? fluid.max_level : drop);
    }
    std::string name = with_prefix(content.describe(value.state));
    if (!value.fluid || value.fluid != content.sea()) return name;
    if (!name.ends_with(']')) return name + "[waterlogged=true]";
    return name.insert(name.size() - 1, ",waterlogged=true");
}

std::string exact_name(ItemId item, const Content& content) {
    return with_prefix(content[item].name);
}

Result<Bytes> write_sponge(const Build& build, const Content& content) {
    if (std::max({build.size.x, build.size.y, build.size.z}) > longest_export_side) {
        return fail("a schematic is at most {} blocks long", longest_export_side);
    }
    if (build.parts.size() > build_limits.max_parts || build.joints.size() > build_limits.max_joints) {
        return fail("a schematic holds at most {} parts and {} joints", build_limits.max_parts,
                    build_limits.max_joints);
    }
    UNMOOR_LET(names, portable_names(build.palette, content));
    const PackedCells cells = pack_cells(build, names, "minecraft:air");
    const Bytes plain = NbtOut::file([&](NbtOut& out) {
        out.compound("Schematic", [&] {
            out.integer("Version", 3);
            out.integer("DataVersion", export_data_version);
            out.compound("Metadata", [&] { out.compound("Unmoor", [&] { write_extras(out, build, cells); }); });
            write_sides(out, build.size);
            out.triple("Offset", 0, 0, 0);
            out.compound("Blocks", [&] {
                write_cells(out, cells);
                write_block_entities(out, build, names, true);
            });
        });
        // Readers that know only version 2 look here, and those of version 3 do not.
        out.integer("DataVersion", export_data_version);
        write_sides(out, build.size);
        write_cells(out, cells, "BlockData");
        write_block_entities(out, build, names, false);
    });
    if (plain.size() > build_limits.max_bytes) {
        return fail("it would unpack to more than the limit of {} MB", build_limits.max_bytes >> 20U);
    }
    return gzip(plain);
}

}  // namespace unmoor
