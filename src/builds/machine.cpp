#include <numbers>
#include <tuple>

#include "builds/formats.hpp"

// Reads the groups and joints that `export.cpp` writes.

namespace unmoor {
namespace {

/// The limit on a point's distance (m) from the corner of the build or of a part.
constexpr double furthest_point = 65536.0;
/// The limit on the palette entries of all parts together.
constexpr size_t max_part_entries = 250'000;

/// Reads the numbers of one compound. It remembers the first that is missing or out of range.
class CheckedReals {
public:
    explicit CheckedReals(const Nbt& owner) : owner_(owner) {}

    double number(const char* key, double low, double high) { return checked(owner_[key], key, low, high); }

    bool has(const char* key) const { return static_cast<bool>(owner_[key]); }

    template <int Size>
    glm::vec<Size, double> vector(const char* key, double reach) {
        glm::vec<Size, double> values(0.0);
        int count = 0;
        std::ignore = owner_[key].for_each([&](std::string_view /*unnamed*/, const Nbt& item) -> Result<> {
            if (count < Size) values[count] = checked(item, key, -reach, reach);
            return ++count <= Size ? Result<>() : Error();
        });
        if (count != Size) reject(key);
        return values;
    }

    template <int Size>
    glm::vec<Size, double> unit(const char* key) {
        const auto values = vector<Size>(key, 2.0);
        if (std::abs(glm::length(values) - 1.0) < 1e-3) return glm::normalize(values);
        reject(key);
        return values;
    }

    void reject(const char* key) {
        if (outcome) outcome = fail("its {} is missing or out of range", key);
    }

    Result<> outcome;

private:
    double checked(const Nbt& value, const char* key, double low, double high) {
        const std::optional<double> real = value.real();
        if (real && *real >= low && *real <= high) return *real;
        reject(key);
        return low;
    }

    Nbt owner_;
};

Result<BuildPart> read_part(const Nbt& part) {
    CheckedReals figures(part);
    const glm::dvec4 turn = figures.unit<4>("Rotation");
    const PartTraits traits{
        std::string(part["Kind"].string()),
        {WorldPos(figures.vector<3>("Origin", furthest_point)), Quat(turn.w, turn.x, turn.y, turn.z)},
        part["Collision"].integer().value_or(0) != 0,
        part["Floats"].integer().value_or(0) != 0,
        figures.number("DensityScale", 1e-6, 1e6),
        figures.number("BallastMass", 0.0, 1e13),
        {GridPos(figures.vector<3>("BallastMin", furthest_point)),
         GridPos(figures.vector<3>("BallastMax", furthest_point))}};
    UNMOOR_TRY(figures.outcome);
    UNMOOR_LET(blocks, read_sponge_blocks(part, part["Blocks"]));
    return BuildPart{std::move(blocks), traits};
}

Result<BuildJointEnd> read_end(const Nbt& written, const Build& build) {
    CheckedReals figures(written);
    BuildJointEnd end{.point = GridPos(figures.vector<3>("Point", furthest_point)),
                      .axis = figures.unit<3>("Axis"),
                      .normal = figures.unit<3>("Normal")};
    if (std::abs(glm::dot(end.axis, end.normal)) > 1e-3) figures.reject("Normal");
    UNMOOR_TRY(figures.outcome);
    const std::optional<i64> part = written["Part"].integer();
    if (!part) return end;
    if (*part < 0 || *part >= std::ssize(build.parts)) return fail("it names the part {}, which the file lacks", *part);
    end.part = *part;
    const std::array<i64, 3> block = written["Block"].triple().value_or(std::array<i64, 3>{-1, -1, -1});
    for (int axis = 0; axis < 3; ++axis) {
        if (block[axis] < 0 || block[axis] >= build.parts[*part].blocks.size[axis]) {
            return fail("its Block is missing or outside its part");
        }
    }
    end.block = Cell{} + Int3(block[0], block[1], block[2]);
    return end;
}

Result<BuildGuide> read_guide(const Nbt& written) {
    CheckedReals figures(written);
    const BuildGuide guide{figures.number("LeastTravel", -1e3, 0.0),
                           figures.number("MostTravel", 0.0, 1e3),
                           figures.number("Rest", -1e3, 1e3),
                           figures.number("Stiffness", 0.0, 1e9),
                           figures.number("Ratio", -100.0, 100.0),
                           figures.number("Target", -1e3, 1e3),
                           figures.number("TopSpeed", 0.0, 100.0),
                           figures.number("Acceleration", 0.0, 1e3),
                           figures.has("Locks"),
                           figures.has("Leaf"),
                           figures.has("Rail")};
    UNMOOR_TRY(figures.outcome);
    return guide;
}

Result<BuildJoint> read_joint(const Nbt& written, const Build& build) {
    UNMOOR_LET(first, read_end(written["First"], build));
    UNMOOR_LET(second, read_end(written["Second"], build));
    CheckedReals figures(written);
    BuildJoint joint{{first, second},
                     std::string(written["Kind"].string()),
                     std::string(written["Role"].string()),
                     figures.number("Length", 0.0, furthest_point),
                     figures.number("Frequency", 0.01, 20.0),
                     figures.number("Damping", 0.0, 10.0),
                     figures.number("LeastAngle", -std::numbers::pi, 0.0),
                     figures.number("MostAngle", 0.0, std::numbers::pi),
                     figures.number("Speed", -1e3, 1e3),
                     figures.number("Torque", 0.0, 1e15),
                     figures.has("Clearance"),
                     figures.has("Clearance") ? figures.number("Clearance", 0.0, furthest_point) : 0.0,
                     figures.has("Strength") ? figures.number("Strength", 0.0, 1e15) : 0.0};
    UNMOOR_TRY(figures.outcome);
    if (figures.has("Guide")) {
        UNMOOR_LET(guide, read_guide(written["Guide"]));
        joint.guide = guide;
    }
    return joint;
}

}  // namespace

Result<> read_machine(const Nbt& extras, Build& build) {
    i64 cells = 0;
    size_t entries = 0;
    size_t block_entities = 0;
    UNMOOR_TRY(extras["Parts"].for_each([&](std::string_view /*unnamed*/, const Nbt& written) -> Result<> {
        if (build.parts.size() == build_limits.max_parts) return fail("it has more than {} parts", build.parts.size());
        const Result<Int3> size = read_sides(written);
        if (size) cells += i64{size->x} * size->y * size->z;
        if (cells > build_limits.max_cells) {
            return fail("its parts are over the limit of {} million cells", build_limits.max_cells / 1'000'000);
        }
        Result<BuildPart> part = read_part(written);
        if (!part) return fail("part {}: {}", build.parts.size(), part.error().message);
        if (part->traits.kind.empty() && (!build.parts.empty() || part->blocks.size != build.size)) {
            return fail("part {}: it has no Kind, and is not the first and of the whole size", build.parts.size());
        }
        entries += part->blocks.palette.size();
        block_entities += part->blocks.block_entities.size();
        if (entries > max_part_entries || block_entities > build_limits.max_block_entities) {
            return fail("its parts have more than {} palette entries, or {} blocks with items or words",
                        max_part_entries, build_limits.max_block_entities);
        }
        build.parts.push_back(*std::move(part));
        return {};
    }));
    return extras["Joints"].for_each([&](std::string_view /*unnamed*/, const Nbt& written) -> Result<> {
        if (build.joints.size() == build_limits.max_joints) {
            return fail("it has more than {} joints", build.joints.size());
        }
        Result<BuildJoint> joint = read_joint(written, build);
        if (!joint) return fail("joint {}: {}", build.joints.size(), joint.error().message);
        build.joints.push_back(*std::move(joint));
        return {};
    });
}

}  // namespace unmoor
