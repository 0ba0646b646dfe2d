#include <set>

#include "mesh/mesh.hpp"
#include "support/basics.hpp"

namespace unmoor::test {
namespace {

struct Corner {
    /// In sixteenths of a block and in pixels, from the block's lowest corner.
    Vec3 at;
    glm::dvec2 uv;
    Face normal;
    std::string texture;
};

/// The corners of a block at `cell`, meshed in a box that begins at `first`, beside `east`.
std::vector<Corner> corners_of(StateId state, Cell cell = {}, Cell first = {}, StateId east = StateId::air) {
    CellBlock cells(CellBox{first, cell}.grown(1), CellBlock::Layers::all);
    cells.states[cells.index(cell)] = state;
    cells.states[cells.index(cell + offset_of(Face::east))] = east;
    std::vector<Corner> corners;
    for (const std::vector<Vertex>& pass : mesh_cells(content(), cells).passes) {
        for (const Vertex& v : pass) {
            corners.push_back({Vec3(v.position[0], v.position[1], v.position[2]) / 16.0 - Vec3(cell - first) * 16.0,
                               glm::dvec2(v.uv[0], v.uv[1]) / 16.0, static_cast<Face>(v.normal),
                               raw(v.texture) < Vertex::first_tint ? content().textures().at(raw(v.texture)) : "tint"});
        }
    }
    return corners;
}

std::vector<Corner> corners_of(std::string_view description) {
    return corners_of(block(description).state);
}

std::vector<Vec3> positions(const std::vector<Corner>& corners) {
    std::vector<Vec3> points;
    points.reserve(corners.size());
    for (const Corner& corner : corners) points.push_back(corner.at);
    return points;
}

Vec3 normal_of(const std::vector<Corner>& corners, size_t first) {
    return glm::cross(corners[first + 1].at - corners[first].at, corners[first + 3].at - corners[first].at);
}

}  // namespace

TEST(Models, EveryStateIsDrawnCanBePickedAndFacesTheWayItIsLit) {
    for (size_t id = 1; id < content().state_count(); ++id) {
        const auto state = static_cast<StateId>(id);
        const std::vector<Corner> corners = corners_of(state);
        // Fire is drawn apart from the blocks.
        ASSERT_EQ(corners.empty(), state == content().fire()) << content().describe(state);
        ASSERT_FALSE(content()[state].geometry->picking.empty()) << content().describe(state);
        for (size_t first = 0; first < corners.size(); first += 4) {
            const Vec3 normal = normal_of(corners, first);
            ASSERT_GT(glm::length(normal), 0.0) << content().describe(state);
            // The underside of a sheet is lit as its top is.
            if (raw(corners[first].normal) == Vertex::no_normal || corners[first].normal == Face::up) continue;
            ASSERT_GT(glm::dot(normal, Vec3(offset_of(corners[first].normal))), 0.0) << content().describe(state);
        }
    }
}

TEST(Models, ARailIsOneSheetSeenFromBothSidesAndClimbsOneBlock) {
    const std::vector<Corner> slope = corners_of("rail[shape=ascending_east]");
    ASSERT_EQ(slope.size(), 8U);
    EXPECT_EQ(normal_of(slope, 0), -normal_of(slope, 4));
    for (const Corner& corner : slope) EXPECT_EQ(corner.at.y, corner.at.x + 1);
}

TEST(Models, ACurveIsTurnedAboutTheCornerThatItsNameGives) {
    const std::map<std::string, Vec3> hubs{
        {"south_east", {16, 1, 16}}, {"south_west", {0, 1, 16}}, {"north_west", {0, 1, 0}}, {"north_east", {16, 1, 0}}};
    for (const auto& [shape, hub] : hubs) {
        for (const Corner& corner : corners_of(text("rail[shape={}]", shape))) {
            EXPECT_TRUE(corner.texture.starts_with("rail_curve"));
            // The drawing bends about its lower right corner.
            EXPECT_EQ(corner.uv.x > 15 && corner.uv.y > 15, corner.at == hub) << shape;
        }
    }
}

TEST(Models, ADoorKeepsItsHingesInPlaceAsItOpens) {
    for (const auto& [hinge, x] : {std::pair("left", 1.5), std::pair("right", 14.5)}) {
        for (const char* open : {"false", "true"}) {
            int at_hinge = 0;
            for (const Corner& corner : corners_of(text("oak_door[facing=north,hinge={},open={}]", hinge, open))) {
                if (corner.texture.find("door_lower") == std::string::npos || corner.uv.x > 1) continue;
                EXPECT_EQ(std::abs(corner.at.x - x), 1.5) << hinge << open;
                EXPECT_GE(corner.at.z, 13) << hinge << open;
                ++at_hinge;
            }
            EXPECT_EQ(at_hinge, 4);
        }
    }
}

TEST(Models, ABlockThatFacesSixWaysTurnsItsEndsAndItsSides) {
    for (const Face facing : all_faces) {
        const Vec3 ahead(offset_of(facing));
        const std::vector<Corner> corners = corners_of(text("observer[facing={}]", name_of(facing)));
        for (size_t first = 0; first < corners.size(); first += 4) {
            const Corner& corner = corners[first];
            EXPECT_EQ(corner.texture.find("lens") != std::string::npos, corner.normal == facing);
            if (axis_of(corner.normal) == axis_of(facing)) continue;
            // Down the texture is away from the face, so the arrow on it points ahead.
            const Corner& across = corners[first + 2];
            EXPECT_EQ(across.uv.y - corner.uv.y, -glm::dot(across.at - corner.at, ahead)) << name_of(facing);
        }
        const BlockBox plate =
            content()[block(text("piston_head[facing={}]", name_of(facing))).state].geometry->model[0];
        EXPECT_EQ(Vec3(plate.min + plate.max) / 2.0, 0.5 + ahead * 0.375);
    }
}

TEST(Models, PartsHaveTheirOwnTexturesByState) {
    const auto textures = [](std::string_view description) {
        std::set<std::string> patterns;
        for (const Corner& corner : corners_of(description)) patterns.emplace(split(corner.texture, ' ').front());
        return patterns;
    };
    EXPECT_EQ(textures("campfire[lit=true]"), (std::set<std::string>{"bark", "embers", "flames", "rings"}));
    EXPECT_EQ(textures("campfire[lit=false]"), (std::set<std::string>{"bark", "pebbles", "rings"}));
    EXPECT_FALSE(textures("cauldron[level=0]").contains("ripples"));
    EXPECT_TRUE(textures("cauldron[level=1]").contains("ripples"));
}

TEST(Models, ANeighbourHidesOnlyTheSideOfAPartThatLiesAgainstIt) {
    const StateId trapdoor = block("oak_trapdoor").state;
    EXPECT_EQ(corners_of(trapdoor).size(), 6U * 4);
    EXPECT_EQ(corners_of(trapdoor, {}, {}, block("stone_slab").state).size(), 5U * 4);
    EXPECT_EQ(corners_of(trapdoor, {}, {}, block("stone_slab[type=top]").state).size(), 6U * 4);
}

TEST(Models, ADoubleSidedCubeIsSeenFromInside) {
    EXPECT_EQ(corners_of("glass").size(), 6U * 4);
    EXPECT_EQ(corners_of("slime_block").size(), 12U * 4);
    EXPECT_EQ(corners_of(block("oak_leaves").state, {}, {}, block("oak_leaves[persistent=true]").state).size(), 5U * 4);
}

TEST(Models, ACrossIsOffsetByItsColumnWhateverBoxItIsMeshedIn) {
    const StateId poppy = block("poppy").state;
    const std::vector<Vec3> here = positions(corners_of(poppy, {5, 3, -7}, {5, 3, -7}));
    EXPECT_EQ(positions(corners_of(poppy, {5, 3, -7}, {0, 0, -9})), here);
    EXPECT_EQ(positions(corners_of(poppy, {5, 4, -7}, {5, 4, -7})), here);
    EXPECT_NE(positions(corners_of(poppy, {6, 3, -7}, {6, 3, -7})), here);
    for (const Vec3 point : here) EXPECT_EQ(glm::clamp(point, 0.0, 16.0), point);
}

}  // namespace unmoor::test
