#include "support/basics.hpp"

namespace unmoor::test {
namespace {

const BlockState& state(std::string_view description) {
    return content()[block(description).state];
}

Result<std::shared_ptr<const Content>> with_file(const std::string& json) {
    return load_base_content({{"extra.json", json}});
}

Result<std::shared_ptr<const Content>> with_block(const std::string& fields) {
    return with_file(R"({"blocks": [{)" + fields + "}]}");
}

}  // namespace

TEST(Content, MassIsDensityTimesTheCollisionVolume) {
    const std::map<std::string, double> kg{
        {"white_wool", 150},
        {"oak_leaves", 200},
        {"oak_planks", 600},
        {"oak_log", 700},
        {"dirt", 1500},
        {"stone", 2400},
        {"glass", 2500},
        {"iron_block", 7800},
        {"oak_slab", 300},
        {"oak_slab[type=double]", 600},
        {"oak_stairs", 450},
        {"torch", 0},
        {"air", 0},
        {"oak_stairs[shape=inner_left]", 525},
        {"oak_stairs[shape=outer_right]", 375},
    };
    for (const auto& [name, mass] : kg) EXPECT_NEAR(state(name).mass(), mass, 1e-3) << name;
}

TEST(Content, StairsAreHighOnTheSideThatTheyFace) {
    EXPECT_EQ(state("oak_stairs[facing=east]").geometry->collision[1], (BlockBox{{0.5F, 0.5F, 0}, {1, 1, 1}}));
    EXPECT_EQ(state("oak_stairs[facing=south,half=top]").geometry->collision[1],
              (BlockBox{{0, 0, 0.5F}, {1, 0.5F, 1}}));
    const auto& covered = state("oak_stairs[facing=west]").geometry->covered;
    EXPECT_EQ(covered[raw(Face::west)], full_face);
    EXPECT_EQ(std::popcount(covered[raw(Face::east)]), 32);
    EXPECT_EQ(std::popcount(covered[raw(Face::north)]), 48);
}

TEST(Content, NoStateHasCollisionBoxesThatOverlap) {
    for (size_t id = 0; id < content().state_count(); ++id) {
        const auto& boxes = content()[static_cast<StateId>(id)].geometry->collision;
        for (size_t a = 0; a < boxes.size(); ++a) {
            for (size_t b = 0; b < a; ++b) {
                const glm::vec3 shared = glm::min(boxes[a].max, boxes[b].max) - glm::max(boxes[a].min, boxes[b].min);
                ASSERT_LE(std::min({shared.x, shared.y, shared.z}), 0.0F)
                    << content().describe(static_cast<StateId>(id));
            }
        }
    }
}

TEST(Content, EveryStateReadsBackFromItsDescription) {
    EXPECT_EQ(content().describe(block(" oak_stairs[ half=top , facing=east ]").state),
              "oak_stairs[facing=east,half=top,shape=straight]");
    for (size_t id = 0; id < content().state_count(); ++id) {
        ASSERT_EQ(block(content().describe(static_cast<StateId>(id))).state, static_cast<StateId>(id));
    }
    EXPECT_EQ(block("oak_slab[waterlogged=true]").fluid, water().fluid);
}

TEST(Content, ABadDescriptionNamesItsFault) {
    EXPECT_TRUE(fails_with(content().parse("marble"), "no block \"marble\""));
    EXPECT_TRUE(fails_with(content().parse("stone[facing=east]"), "no property \"facing\""));
    EXPECT_TRUE(fails_with(content().parse("oak_stairs[facing=up]"), "cannot be \"up\""));
    EXPECT_TRUE(fails_with(content().parse("oak_stairs[facing=east"), "closing ]"));
}

TEST(Content, ABlockLikeAnotherTakesItsFields) {
    const auto extended = ok(with_block(R"("name": "demo:lamp", "like": "oak_slab", "light": [1, 12, 3])"));
    const StateId lamp = ok(extended->parse("demo:lamp[type=top]")).state;
    EXPECT_EQ(extended->optics(lamp).emission, Light::of(0, 1, 12, 3));
    EXPECT_EQ((*extended)[lamp].mass(), 300);
    EXPECT_TRUE(extended->find_item("demo:lamp"));
}

TEST(Content, BadDataNamesTheFileTheBlockAndTheKey) {
    EXPECT_TRUE(fails_with(with_file(R"({"blocks": [], "items": [], "blocks": []})"), R"("blocks" is given twice)"));
    EXPECT_TRUE(fails_with(with_file("{\n\"blocks\": [}"), "extra.json: not JSON: parse error at line 2"));
    EXPECT_TRUE(fails_with(with_file(R"({"block": []})"), R"("block" is not a known key)"));
    EXPECT_TRUE(
        fails_with(with_file(std::string(100'000, '[') + std::string(100'000, ']')), "nested more than 64 deep"));
    EXPECT_TRUE(fails_with(with_block(R"("name": "a", "like": "stone", "density": "heavy")"),
                           R"(extra.json: block "a": "density" must be a number)"));
    EXPECT_TRUE(fails_with(with_block(R"("name": "a", "like": "stone", "light": 16)"), R"("light" must be a level)"));
    EXPECT_TRUE(
        fails_with(with_block(R"("name": "a", "like": "nothing")"), R"("like" is "nothing", which is not defined)"));
    EXPECT_TRUE(fails_with(with_block(R"("name": "a", "texture": "plaid #ffffff")"), R"(no texture pattern "plaid")"));
    EXPECT_TRUE(fails_with(with_block(R"("name": "a", "like": "stone", "behaviours": ["flies"])"),
                           R"("flies", which is no behaviour)"));
    EXPECT_TRUE(fails_with(with_block(R"("name": "stone", "like": "dirt")"), "is defined twice"));
    EXPECT_TRUE(
        fails_with(with_file(R"({"shapes": {"s": {"model": [{"box": [0, 0, 0, 0, 8, 8]}]}}})"), R"(shape s: "box")"));
}

TEST(Content, AFileDeclaresBehavioursAndPartsThatNoCodeKnows) {
    const auto loaded = ok(load_base_content({
        {"uses.json", R"({"shapes": {"m:blade": {"behaviours": ["m:rows"], "model": [[0, 0, 0, 8, 8, 8]]}},
                          "blocks": [{"name": "m:oar", "like": "stone", "shape": "m:blade"}]})"},
        {"declares.json", R"({"behaviours": {"m:rows": {"vehicle_part": "m:oar"}}, "vehicle_parts": ["m:oar"]})"},
    }));
    const BlockType& oar = *(*loaded)[ok(loaded->parse("m:oar")).state].type;
    EXPECT_EQ(oar.behaviours, std::vector{Behaviour("m:rows")});
    EXPECT_EQ(oar.vehicle_part, PartKind("m:oar"));
    EXPECT_EQ(loaded->name_of(Behaviour("m:rows")), "m:rows");
    EXPECT_EQ(content().name_of(Behaviour("m:rows")), "");
    EXPECT_EQ(state("helm").type->vehicle_part, PartKind("helm"));
    EXPECT_EQ(state("stone").type->vehicle_part, PartKind());
}

TEST(Content, TheLastFileToSetARoleDecidesIt) {
    EXPECT_EQ(content().sea(), water().fluid);
    EXPECT_EQ(content().role("rope_link"), "rope[axis=z]");
    EXPECT_EQ(content().role("m:coin"), "");

    const auto loaded = ok(load_base_content({
        {"a.json", R"({"roles": {"sea_fluid": "lava_source", "settled_snow": "sand", "m:coin": {"item": "coal"}}})"},
        {"b.json", R"({"roles": {"settled_snow": "gravel", "helm": null}})"},
    }));
    EXPECT_EQ(loaded->sea(), loaded->full_fluid("lava_source"));
    EXPECT_EQ(ok(loaded->role_block("settled_snow")), block("gravel"));
    EXPECT_EQ(loaded->role("m:coin"), "coal");
    EXPECT_TRUE(fails_with(loaded->role_block("helm"), "no block fills the role helm"));
    EXPECT_EQ(ok(with_file(R"({"roles": {"sea_fluid": null}})"))->sea(), Fluid());
}

TEST(Content, FilesSavedOnWindowsGiveTheSameContent) {
    const Scratch folder;
    for (const ContentFile& file : content().files()) {
        folder.write(file.name, "\xef\xbb\xbf" + replace_all(file.data, "\n", "\r\n"));
    }
    EXPECT_EQ(ok(Content::load(ok(read_content_files(folder.path()))))->state_count(), content().state_count());
}

TEST(Fluid, NoFluidAndLevelZeroAreTheSame) {
    EXPECT_EQ(Fluid(FluidId{1}, 0), Fluid());
    EXPECT_EQ(Fluid(FluidId::none, 5), Fluid());
    EXPECT_DOUBLE_EQ(surface_height(water().fluid, {}), 8.0 / 9.0);
    EXPECT_DOUBLE_EQ(surface_height(water().fluid, water().fluid), 1.0);
}

}  // namespace unmoor::test
