#include "terrain/places.hpp"

// What must hold of every generated cell, checked against the cells themselves.
namespace unmoor::test {
namespace {

constexpr Int3 up(0, 1, 0);

/// Whole columns around a place, copied into one array.
class Block {
public:
    Block(const Generator& generator, Cell place, int low, int high) {
        const SectionPos corner = containing<Sections>(place - Int3(16));
        box = cells_of(SectionBox{{corner.x, low >> 5, corner.z}, {corner.x + 1, high >> 5, corner.z + 1}});
        cells_.resize(box.count());
        for (const ColumnPos pos : SectionBox{column_of(corner), column_of(corner) + Int3(1, 0, 1)}) {
            const auto plan = generator.plan(pos);
            columns[pos] = plan->summarize();
            for (int y = low >> 5; y <= high >> 5; ++y) {
                const Section section = plan->generate(y);
                for (int i = 0; i < Sections::cell_count; ++i) {
                    cells_[index(cell_at(SectionPos{pos.x, y, pos.z}, i))] = section.value(i);
                }
            }
        }
    }

    CellValue operator[](Cell cell) const { return cells_[index(cell)]; }
    const BlockType& type(Cell cell) const { return *content()[(*this)[cell].state].type; }
    bool solid(Cell cell) const { return content()[(*this)[cell].state].collides(); }
    CellBox lines() const { return {{box.min.x, 0, box.min.z}, {box.max.x, 0, box.max.z}}; }
    int height(Cell cell) const {
        return columns.at(column_of(containing<Sections>(cell))).height[Column::line_of(cell)];
    }
    size_t index(Cell cell) const { return cell.x - box.min.x + 64 * (cell.z - box.min.z + 64 * (cell.y - box.min.y)); }

    CellBox box;
    std::map<ColumnPos, Column> columns;

private:
    std::vector<CellValue> cells_;
};

void check_summaries(const Generator& generator, const Block& made) {
    for (const Cell line : made.lines()) {
        Cell top{line.x, made.box.max.y, line.z};
        while (content().optics(made[top]).opacity == 0) --top.y;
        const Column& column = made.columns.at(containing<Sections>(line));
        ASSERT_EQ(column.height[Column::line_of(line)], top.y + 1) << line.x << " " << line.z;
        ASSERT_EQ(column.colour[Column::line_of(line)], content().colour(made[top])) << line.x << " " << line.z;
        if ((line.x + 2 * line.z) % 7 != 0) continue;

        const Surface surface = generator.surface(line.x, line.z);
        const Cell above{line.x, surface.ground, line.z};
        ASSERT_EQ(column.biome_at(Column::line_of(line)), surface.biome);
        ASSERT_TRUE(made[above - up].state == surface.cover || made.solid(above)) << "only a trunk bares the soil";
        ASSERT_EQ(made[above].fluid == water().fluid || made.type(above).name == "ice", surface.flooded);
    }
}

void check_cells(const Block& made) {
    std::set<Cell> logs;
    std::set<Cell> leaves;
    for (const Cell cell : made.box.grown(-1)) {
        const CellValue value = made[cell];
        const auto place = [&] { return text("{} at {} {} {}", made.type(cell).name, cell.x, cell.y, cell.z); };
        for (const Face face : all_faces) {
            if (!value.fluid || face == Face::up) continue;
            const Cell next = cell + offset_of(face);
            ASSERT_TRUE(made.solid(next) || made[next].fluid == value.fluid) << "a leak from " << place();
        }
        if (value.state == StateId::air) continue;
        const BlockType& type = made.type(cell);
        ASSERT_TRUE(!type.has(behaviour::falls) || made.solid(cell - up)) << "nothing under " << place();
        if (type.has(behaviour::leaves)) leaves.insert(cell);
        if (type.has(Behaviour("trunk"))) logs.insert(cell);
        if (type.soil.empty()) continue;
        const std::string_view half = content().property(value.state, "half");
        const BlockId under = content()[made[cell - up].state].block;
        ASSERT_TRUE(half == "upper" ? &content()[under] == &type : std::ranges::count(type.soil, under) > 0) << place();
        ASSERT_TRUE(half != "lower" || &made.type(cell + up) == &type) << place();
    }
    const std::map<Cell, int> steps = steps_to_a_log(logs, leaves);
    for (const Cell leaf : leaves) {
        if (!made.box.grown(-7).contains(leaf)) continue;
        ASSERT_TRUE(steps.contains(leaf) && steps.at(leaf) <= 6) << leaf.x << " " << leaf.y << " " << leaf.z;
    }
}

}  // namespace

TEST(Landscape, IsSoundInEveryKindOfPlace) {
    const auto generator = landscape(1);
    for (const char* biome : {"forest", "dark_forest", "jungle", "swamp", "desert", "badlands", "snowy_taiga", "river",
                              "beach", "reef", "frozen_sea", "highlands", "snowy_peaks"}) {
        SCOPED_TRACE(biome);
        const Cell place = find_biome(*generator, biome);
        const Block made(*generator, place, -64, place.y + 96);
        check_summaries(*generator, made);
        check_cells(made);
    }
}

TEST(Landscape, TheDepthsHoldCavesLavaAndEveryOreOverBedrock) {
    const auto generator = landscape(4);
    const std::vector<BlockId> natural = generator->natural_blocks();
    std::vector<int> counts(content().block_count());
    int lava = 0;
    for (const Cell place : {Cell{0, 0, 0}, Cell{-300, 0, 200}, Cell{700, 0, 100}}) {
        const Block made(*generator, place, -256, -1);
        check_cells(made);
        for (const Cell cell : made.box) {
            ++counts[raw(content()[made[cell].state].block)];
            lava += made[cell].fluid == content().full_fluid("lava_source") ? 1 : 0;
        }
        for (const Cell line : made.lines()) ASSERT_EQ(made.type({line.x, -256, line.z}).name, "bedrock");
    }
    const auto count = [&](const std::string& name) { return counts[raw(content().find_block(name).value())]; };
    for (const std::string ore : {"coal", "copper", "iron", "gold", "redstone", "lapis", "diamond"}) {
        EXPECT_GT(count(ore + "_ore"), 0) << ore;
        EXPECT_GT(count("deepslate_" + ore + "_ore"), 0) << ore;
    }
    for (const char* name : {"granite", "diorite", "andesite", "tuff", "netherrack", "soul_sand", "glowstone",
                             "nether_quartz_ore", "obsidian"}) {
        EXPECT_GT(count(name), 0) << name;
    }
    EXPECT_GT(count("coal_ore"), 10 * count("diamond_ore"));
    EXPECT_GT(lava, 1000);
    EXPECT_GT(count("air"), 100'000);
    for (size_t id = 1; id < counts.size(); ++id) {
        EXPECT_TRUE(counts[id] == 0 || std::ranges::binary_search(natural, static_cast<BlockId>(id))) << id;
    }
}

TEST(Landscape, CragsStayJoinedToTheirMountain) {
    const auto generator = landscape(2);
    size_t adrift = 0;
    for (const Cell place : find_places(*generator, 96, 12, [](const Surface& at) { return at.ground > 70; })) {
        const Block made(*generator, place, 0, 223);
        // Rock that nothing solid joins to a side of the box, and that is under the open sky.
        std::vector<bool> joined(made.box.count());
        std::vector<Cell> front;
        const auto reach = [&](Cell cell) {
            if (!made.box.contains(cell) || !made.solid(cell) || joined[made.index(cell)]) return;
            joined[made.index(cell)] = true;
            front.push_back(cell);
        };
        for (const Cell cell : made.box) {
            if (!made.box.grown(-1).contains(cell)) reach(cell);
        }
        while (!front.empty()) {
            const Cell cell = front.back();
            front.pop_back();
            for (const Face face : all_faces) reach(cell + offset_of(face));
        }
        for (const Cell line : made.lines()) {
            const Cell top{line.x, made.height(line) - 1, line.z};
            adrift += top.y >= 0 && !joined[made.index(top)] ? 1 : 0;
        }
    }
    EXPECT_LT(adrift, 10U) << "of 49,152 lines";
}

TEST(Landscape, MountainsOverhangAndCavesOpenToTheSky) {
    const auto generator = landscape(1);
    int overhangs = 0;
    int mouths = 0;
    for (const Cell place : find_places(*generator, 96, 10, [](const Surface& at) { return at.ground > 70; })) {
        const Block made(*generator, place, 0, 223);
        const auto is_rock = [&](Cell at) { return made.type(at).material == "stone"; };
        for (const Cell cell : made.box.grown(-4)) {
            // Room to stand, under rock, a step from the open sky.
            if (made[cell].state != StateId::air || made.solid(cell + up) || !is_rock(cell + up * 2)) continue;
            for (const Face side : horizontal_faces) {
                const Cell out = cell + offset_of(side);
                if (made.height(out) > cell.y) continue;
                ++overhangs;
                const Cell deep = cell - offset_of(side) * 4;
                mouths += !made.solid(deep) && made.height(deep) > cell.y + 4 ? 1 : 0;
            }
        }
    }
    EXPECT_GT(overhangs, 300);
    EXPECT_GT(mouths, 10);
}

}  // namespace unmoor::test
