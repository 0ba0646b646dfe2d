#include "terrain/built_cells.hpp"

#include "support/basics.hpp"
#include "voxel/same_ground.hpp"

namespace unmoor::test {
namespace {

std::set<int> indices_in(const SectionBits& bits) {
    std::set<int> indices;
    bits.for_each([&](int index) { indices.insert(index); });
    return indices;
}

}  // namespace

TEST(BuiltCells, AreThoseThatWerePlacedInGeneratedLand) {
    const auto generator = ok(Generator::create("terrain", 7, content()));
    Random random(3);
    for (int round = 0; round < 6; ++round) {
        const SectionPos pos{random.between(-50, 50), random.between(-2, 1), random.between(-50, 50)};
        const auto plan = generator->plan(column_of(pos));
        Section section = plan->generate(pos.y);
        EXPECT_TRUE(find_built_cells(*generator, pos, section).empty());

        std::set<int> placed;
        for (int edit = 0; edit < 500; ++edit) {
            const int index = random.between(0, Sections::cell_count - 1);
            const bool places = random.chance(0.5);
            section.blocks.set(index, raw(places ? block("oak_planks").state : StateId::air));
            placed.erase(index);
            if (places) placed.insert(index);
        }
        EXPECT_EQ(indices_in(find_built_cells(*generator, pos, section)), placed);
        EXPECT_EQ(indices_in(find_built_cells(*generator, *plan, pos.y, section)), placed);
    }
}

TEST(BuiltCells, LeaveOutWhatWeatherMakesAndWhatCannotBeBroken) {
    const auto is_built = [](const char* name, int section_y, const char* placed) {
        const auto generator = ok(Generator::create(name, 1, content()));
        Section section = generator->plan({})->generate(section_y);
        section.blocks.set(77, raw(block(placed).state));
        return find_built_cells(*generator, {0, section_y, 0}, section).test(77);
    };
    EXPECT_FALSE(is_built("flat", -1, "stone"));
    EXPECT_TRUE(is_built("flat", 0, "stone"));
    EXPECT_FALSE(is_built("flat", 0, "bedrock"));
    EXPECT_FALSE(is_built("flat", 0, "snow"));
    EXPECT_FALSE(is_built("ocean", -1, "ice"));
    EXPECT_TRUE(is_built("ocean", 0, "ice"));
}

TEST(BuiltCells, GrassThatHasDiedOrBeenTilledIsTheSameGround) {
    const auto is_same = [](const char* was, const char* is) {
        return is_same_ground(content()[block(was).state], content()[block(is).state]);
    };
    EXPECT_TRUE(is_same("grass_block", "dirt"));
    EXPECT_TRUE(is_same("dirt", "grass_block"));
    EXPECT_TRUE(is_same("grass_block", "farmland"));
    EXPECT_TRUE(is_same("oak_log[axis=y]", "oak_log[axis=x]"));
    EXPECT_FALSE(is_same("grass_block", "stone"));
    EXPECT_FALSE(is_same("air", "stone"));
    EXPECT_FALSE(is_same("stone", "air"));
}

}  // namespace unmoor::test
