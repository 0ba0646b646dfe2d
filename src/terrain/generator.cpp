#include "terrain/generator.hpp"

#include "terrain/landscape.hpp"
#include "terrain/trees.hpp"

namespace unmoor {
namespace {

constexpr int ocean_floor = -32;
static_assert(ocean_floor % Sections::side == 0 && sea_level % Sections::side == 0, "level sections are uniform");

class LevelPlan final : public ColumnPlan {
public:
    LevelPlan(const Nature& nature, const Surface& surface) : nature_(nature), surface_(surface) {}

    Column summarize() const override {
        Column column{.biome_names = {std::string(surface_.biome)}};
        column.height.fill(static_cast<i16>(surface_.flooded ? sea_level : surface_.ground));
        column.generated_height = column.height;
        column.colour.fill(nature_.content.colour({surface_.cover, surface_.flooded ? nature_.water : Fluid()}));
        return column;
    }

    Section generate(int section_y) const override {
        const int y = section_y * Sections::side;
        Section section;
        if (y < surface_.ground) {
            section.blocks.fill(raw(surface_.cover));
        } else if (y < sea_level && surface_.flooded) {
            section.fluids.fill(nature_.water);
        }
        return section;
    }

private:
    const Nature& nature_;
    Surface surface_;
};

/// The same line of cells everywhere.
class LevelGenerator final : public Generator {
public:
    LevelGenerator(std::shared_ptr<const Nature> shared, const Surface& everywhere)
        : Generator(std::move(shared)), surface_(everywhere) {}

    Surface surface(int /*x*/, int /*z*/) const override { return surface_; }

    std::vector<Surface> surfaces(ColumnPos /*pos*/) const override {
        return std::vector<Surface>(Column::line_count, surface_);
    }

    std::unique_ptr<const ColumnPlan> plan_cleared(ColumnPos /*pos*/, const Clearing& /*clearing*/) const override {
        return std::make_unique<LevelPlan>(nature(), surface_);
    }

    Chart sketch(ChartKey /*key*/) const override {
        const Column column = plan({})->summarize();
        Chart chart{column.height, column.colour};
        chart.depth.fill(static_cast<u8>(surface_.flooded ? sea_level - surface_.ground : 0));
        return chart;
    }

    std::vector<BlockId> natural_blocks() const override {
        if (surface_.cover == StateId::air) return {};
        return {nature().content[surface_.cover].block};
    }

private:
    Surface surface_;
};

}  // namespace

Result<std::unique_ptr<const Generator>> Generator::create(std::string_view name, u64 seed, const Content& content,
                                                           u32 version) {
    if (version == 0) return fail("there is no generator version 0: the first is 1");
    if (version > generator_version) {
        return fail("the world needs generator version {}, and this program has none newer than {}: update Unmoor",
                    version, generator_version);
    }
    UNMOOR_LET(ground, content.role_block("level_ground"));
    if (!content.sea()) return fail("no fluid fills the role {}", sea_role);
    UNMOOR_LET(loaded, load_nature(content));

    const auto level = [&](const Surface& everywhere) -> std::unique_ptr<const Generator> {
        return std::make_unique<LevelGenerator>(loaded, everywhere);
    };
    if (name == "terrain") return make_landscape(loaded, seed, Landmass::continents);
    if (name == "islands") return make_landscape(loaded, seed, Landmass::islands);
    if (name == "flat") return level({0, "meadow", Zone::land, ground.state});
    if (name == "ocean") return level({ocean_floor, "sea", Zone::sea, ground.state, true});
    if (name == "void") return level({});
    return fail("there is no generator \"{}\": choose islands, terrain, flat, ocean or void", name);
}

const Content& Generator::content() const {
    return nature_->content;
}

BiomeWeather Generator::skies_of(std::string_view biome) const {
    const auto found = std::ranges::find(nature_->biomes, biome, &Biome::name);
    return found == nature_->biomes.end() ? BiomeWeather() : found->skies;
}

std::vector<Feature> Generator::grow_tree(std::string_view kind, u64 key) const {
    const auto found = std::ranges::find(nature_->trees, kind, &TreeKind::name);
    if (found == nature_->trees.end()) return {};
    std::vector<Feature> features;
    for (const TreePart& part : shape_tree(*found, key)) features.push_back({part.cell, part.state});
    return features;
}

}  // namespace unmoor
