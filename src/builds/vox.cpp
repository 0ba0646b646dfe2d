#include <charconv>
#include <map>

#include "builds/formats.hpp"

namespace unmoor {
namespace {

/// Models may be shared, and so may whole branches, so a small file can ask for any amount of work.
constexpr size_t max_vox_visits = 1'000'000;
constexpr i64 max_vox_shift = 1'000'000;

struct VoxModel {
    Int3 size{0};
    /// x, y, z and a colour for each.
    ByteSpan voxels;
};

/// In the file's axes.
struct VoxPlace {
    Mat3 turn{1.0};
    Vec3 shift{0.0};

    /// In our axes.
    Cell cell_for(const VoxModel& model, Int3 voxel) const {
        const Int3 at(glm::floor(turn * (Vec3(voxel - model.size / 2) + 0.5) + shift));
        return {at.x, at.z, -at.y};
    }
};

struct VoxNode {
    VoxPlace place;
    std::vector<i32> children;
    std::optional<u32> model;
};

struct VoxScene {
    std::vector<VoxModel> models;
    std::map<i32, VoxNode> nodes;
    /// Red, green, blue and alpha, from colour 1 on. Empty for the usual palette.
    ByteSpan colours;
    std::vector<std::pair<u32, VoxPlace>> instances;
    size_t visits = 0;
};

std::map<std::string_view, std::string_view> read_attributes(ByteReader& in) {
    std::map<std::string_view, std::string_view> attributes;
    for (u32 left = in.get<u32>(); left > 0 && in.ok(); --left) {
        const std::string_view key = as_text(in.take(in.get<u32>()));
        attributes[key] = as_text(in.take(in.get<u32>()));
    }
    return attributes;
}

std::optional<i64> whole_number(std::string_view written) {
    i64 value = 0;
    const auto [end, error] = std::from_chars(written.data(), written.data() + written.size(), value);
    return error == std::errc() && end == written.data() + written.size() ? std::optional(value) : std::nullopt;
}

Result<VoxPlace> read_frame(ByteReader& in) {
    std::map<std::string_view, std::string_view> frame = read_attributes(in);
    VoxPlace place;
    if (frame.contains("_t")) {
        const std::vector<std::string_view> numbers = split(frame["_t"], ' ');
        for (int axis = 0; axis < 3; ++axis) {
            const std::optional<i64> shift = numbers.size() == 3 ? whole_number(numbers[axis]) : std::nullopt;
            if (!shift || *shift < -max_vox_shift || *shift > max_vox_shift) {
                return fail("a translation is not three whole numbers within ±{}", max_vox_shift);
            }
            place.shift[axis] = static_cast<double>(*shift);
        }
    }
    if (frame.contains("_r")) {
        // Which column of each of the first two rows is not 0, and then a sign for each row.
        const auto bits = static_cast<int>(whole_number(frame["_r"]).value_or(0) & 127);
        const Int3 columns(bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3));
        if (columns.x == 3 || columns.y == 3 || columns.x == columns.y) return fail("a rotation is damaged");
        place.turn = Mat3(0.0);
        for (int row = 0; row < 3; ++row) place.turn[columns[row]][row] = (bits >> (4 + row) & 1) != 0 ? -1.0 : 1.0;
    }
    return place;
}

/// Reads a node of the scene graph. Of an animation, only the first frame is read.
Result<> read_node(std::string_view kind, ByteReader& in, VoxScene& scene) {
    VoxNode& node = scene.nodes[in.get<i32>()];
    read_attributes(in);
    if (kind == "nGRP") {
        for (u32 left = in.get<u32>(); left > 0 && in.ok(); --left) node.children.push_back(in.get<i32>());
    } else if (kind == "nSHP") {
        if (in.get<u32>() > 0) node.model = in.get<u32>();
    } else {
        node.children.push_back(in.get<i32>());
        in.take(8);
        if (in.get<u32>() == 0) return {};
        UNMOOR_LET(place, read_frame(in));
        node.place = place;
    }
    return {};
}

Result<> read_chunk(std::string_view kind, ByteReader& in, VoxScene& scene) {
    if (kind == "SIZE") {
        Int3& size = scene.models.emplace_back().size;
        for (int axis = 0; axis < 3; ++axis) size[axis] = in.get<i32>();
        if (in.ok()) UNMOOR_TRY(check_build_size(size.x, size.z, size.y));
    } else if (kind == "XYZI") {
        if (scene.models.empty()) return fail("it has voxels with no size before them");
        scene.models.back().voxels = in.take(size_t{in.get<u32>()} * 4);
    } else if (kind == "RGBA") {
        scene.colours = in.take(size_t{255} * 4);
    } else if (kind == "nTRN" || kind == "nGRP" || kind == "nSHP") {
        UNMOOR_TRY(read_node(kind, in, scene));
    }
    return in.ok() ? Result<>() : fail("its chunk {} is cut off", printable(kind));
}

Result<> place_node(VoxScene& scene, i32 id, const VoxPlace& above, int depth) {
    if (depth > build_limits.max_depth) return fail("its scene is nested too deeply");
    if (++scene.visits > max_vox_visits) return fail("its scene has more than {} nodes", max_vox_visits);
    const auto found = scene.nodes.find(id);
    if (found == scene.nodes.end()) return fail("its scene names the node {}, which it lacks", id);
    const VoxNode& node = found->second;
    const VoxPlace place{above.turn * node.place.turn, above.turn * node.place.shift + above.shift};
    if (node.model) {
        if (*node.model >= scene.models.size()) {
            return fail("its scene names the model {}, which it lacks", *node.model);
        }
        scene.instances.emplace_back(*node.model, place);
    }
    for (const i32 child : node.children) UNMOOR_TRY(place_node(scene, child, place, depth + 1));
    return {};
}

/// The default palette: a cube of six levels without its black, and then ten each of red, green, blue and grey.
Int3 usual_colour(int index) {
    const int at = index - 1;
    if (at < 215) return 255 - Int3(at / 36, at / 6 % 6, at % 6) * 51;
    constexpr std::array levels{14, 13, 11, 10, 8, 7, 5, 4, 2, 1};
    const int ramp = (at - 215) / 10;
    return Int3(ramp == 0 || ramp == 3, ramp == 1 || ramp == 3, ramp >= 2) * levels[(at - 215) % 10] * 17;
}

Result<Build> place_models(const VoxScene& scene) {
    CellBox all;
    i64 voxels = 0;
    for (const auto& [index, place] : scene.instances) {
        const VoxModel& model = scene.models[index];
        all = all.joined(CellBox::between(place.cell_for(model, Int3(0)), place.cell_for(model, model.size - 1)));
        voxels += std::ssize(model.voxels) / 4;
    }
    if (all.empty()) return fail("it has no model");
    if (voxels > build_limits.max_cells) {
        return fail("its voxels are over the limit of {} million cells", build_limits.max_cells / 1'000'000);
    }
    UNMOOR_LET(build, blank_build("vox", all.size().x, all.size().y, all.size().z));
    for (int index = 1; index <= 255; ++index) {
        const ByteSpan given = scene.colours.empty() ? ByteSpan() : scene.colours.subspan((index - 1) * 4);
        const Int3 colour = given.empty() ? usual_colour(index) : Int3(given[0], given[1], given[2]);
        build.palette.push_back(text("{}[colour={:02x}{:02x}{:02x}]", index, colour.x, colour.y, colour.z));
    }
    for (const auto& [index, place] : scene.instances) {
        const VoxModel& model = scene.models[index];
        for (ByteSpan rest = model.voxels; !rest.empty(); rest = rest.subspan(4)) {
            const Int3 voxel(rest[0], rest[1], rest[2]);
            if (glm::any(glm::greaterThanEqual(voxel, model.size))) {
                return fail("its voxel at {}, {}, {} lies outside its model's size", voxel.x, voxel.y, voxel.z);
            }
            if (rest[3] != 0) build.cells[build.index(Cell{} + (place.cell_for(model, voxel) - all.min))] = rest[3] - 1;
        }
    }
    return std::move(build);
}

}  // namespace

Result<Build> read_vox(ByteSpan bytes) {
    ByteReader file(bytes);
    file.take(8);
    const bool has_main = as_text(file.take(4)) == "MAIN";
    const u32 own_size = file.get<u32>();
    const u32 children_size = file.get<u32>();
    file.take(own_size);
    ByteReader in(file.take(children_size));
    if (!file.ok()) return fail("it is a MagicaVoxel model that is cut off");
    if (!has_main) return fail("it is a MagicaVoxel model with no main chunk");

    VoxScene scene;
    while (in.remaining() > 0) {
        const std::string_view kind = as_text(in.take(4));
        const u32 size = in.get<u32>();
        const u32 skipped = in.get<u32>();
        ByteReader chunk(in.take(size));
        in.take(skipped);
        if (!in.ok()) return fail("its chunk {} is cut off", printable(kind));
        UNMOOR_TRY(read_chunk(kind, chunk, scene));
        if (scene.models.size() + scene.nodes.size() > max_vox_visits) {
            return fail("its scene has more than {} nodes", max_vox_visits);
        }
    }
    if (scene.nodes.empty()) {
        // Further models are the frames of an animation.
        if (!scene.models.empty()) scene.instances.emplace_back(0, VoxPlace());
    } else {
        UNMOOR_TRY(place_node(scene, 0, {}, 1));
    }
    return place_models(scene);
}

}  // namespace unmoor
