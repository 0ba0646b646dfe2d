#include "terrain/landscape.hpp"

#include <set>

#include "terrain/section_draft.hpp"
#include "terrain/sketch.hpp"

namespace unmoor {
namespace {

Surface surface_of_line(const Line& line) {
    const Biome& biome = *line.biome;
    return {line.ground, biome.name, biome.zone, line.cover, line.flooded(), biome.hospitable, line.current};
}

class LandscapePlan final : public ColumnPlan {
public:
    LandscapePlan(const Geography& geography, const Flora& flora, ColumnPos pos, const Clearing& clearing)
        : geography_(geography), pos_(pos) {
        LineSampler sampler(geography, cells_of(pos).grown(Flora::margin));
        for (int line = 0; line < Column::line_count; ++line) {
            const Cell cell = cell_at(pos, line);
            lines_[line] = sampler.line(cell.x, cell.z);
            highest_ground_ = std::max(highest_ground_, lines_[line].ground - 1);
        }
        features_ = flora.grow(pos, sampler, lines_, clearing, cleared_);
        if (cleared_.empty()) return;
        // Where a crown is missing, plants and snow come up on the ground, however far below that is.
        for (const Line& line : lines_) cleared_.min.y = std::min(cleared_.min.y, std::max(sea_level, line.ground) - 1);
        cleared_ = cleared_.grown(1);
    }

    CellBox cleared() const override { return cleared_; }

    Column summarize() const override {
        const Content& content = geography_.nature.content;
        Column column;
        std::vector<const Biome*> biomes;
        for (int index = 0; index < Column::line_count; ++index) {
            const Line& line = lines_[index];
            column.height[index] = static_cast<i16>(line.top());
            column.colour[index] = content.colour({line.cover, line.flooded() ? geography_.nature.water : Fluid()});
            column.biome[index] = static_cast<u8>(std::ranges::find(biomes, line.biome) - biomes.begin());
            if (column.biome[index] == biomes.size()) biomes.push_back(line.biome);
            if (line.current == Current()) continue;
            column.currents.resize(Column::line_count);
            column.currents[index] = line.current;
        }
        for (const Biome* biome : biomes) column.biome_names.push_back(biome->name);
        for (const Feature& feature : features_) {
            const int index = Column::line_of(feature.cell);
            if (feature.cell.y + 1 < column.height[index] || content.optics(feature.state).opacity == 0) continue;
            column.height[index] = static_cast<i16>(feature.cell.y + 1);
            column.colour[index] = content.colour({feature.state});
        }
        column.generated_height = column.height;
        return column;
    }

    Section generate(int section_y) const override {
        const CellBox box = cells_of(SectionPos{pos_.x, section_y, pos_.z});
        const auto inside = [&](const Feature& feature) { return box.contains(feature.cell); };
        const bool has_ground = box.min.y <= highest_ground_;
        Section section;
        if (!has_ground && std::ranges::none_of(features_, inside)) {
            if (box.min.y >= sea_level) return section;
            if (std::ranges::all_of(lines_, &Line::flooded)) {
                section.fluids.fill(geography_.nature.water);
                return section;
            }
        }

        SectionDraft draft{geography_, lines_, box};
        if (has_ground || box.min.y < sea_level) {
            cut_caves(draft);
            lay_ground(draft);
            lay_ores(draft);
            furnish_caves(draft);
        }
        for (const Feature& feature : features_) {
            if (!inside(feature)) continue;
            const int index = index_in<Sections>(feature.cell);
            draft.states[index] = raw(feature.state);
            if (!draft.fluids.empty() && geography_.nature.content[feature.state].collides()) {
                draft.fluids[index] = {};
            }
        }
        section.blocks.assign(draft.states);
        if (!draft.fluids.empty()) section.fluids.assign(draft.fluids);
        return section;
    }

private:
    const Geography& geography_;
    ColumnPos pos_;
    Lines lines_;
    int highest_ground_ = world_limits.min.y;
    std::vector<Feature> features_;
    CellBox cleared_;
};

class Landscape final : public Generator {
public:
    Landscape(const std::shared_ptr<const Nature>& shared, u64 seed, Landmass landmass)
        : Generator(shared), geography_(nature(), seed, landmass) {}

    const Relief& relief() const { return geography_.relief; }

    Surface surface(int x, int z) const override {
        return surface_of_line(LineSampler(geography_, CellBox::at({x, 0, z})).line(x, z));
    }

    std::optional<int> bed(int x, int z) const override {
        return LineSampler(geography_, CellBox::at({x, 0, z})).bed(x, z);
    }

    std::vector<Surface> surfaces(ColumnPos pos) const override {
        LineSampler sampler(geography_, cells_of(pos));
        std::vector<Surface> all;
        all.reserve(Column::line_count);
        for (int line = 0; line < Column::line_count; ++line) {
            const Cell cell = cell_at(pos, line);
            all.push_back(surface_of_line(sampler.line(cell.x, cell.z)));
        }
        return all;
    }

    std::unique_ptr<const ColumnPlan> plan_cleared(ColumnPos pos, const Clearing& clearing) const override {
        return std::make_unique<LandscapePlan>(geography_, flora_, pos, clearing);
    }

    Chart sketch(ChartKey key) const override { return sketch_landscape(geography_, key); }

    std::vector<BlockId> natural_blocks() const override {
        std::set<BlockId> blocks;
        for (const StateId state : nature().states()) blocks.insert(nature().content[state].block);
        return {blocks.begin(), blocks.end()};
    }

private:
    Geography geography_;
    Flora flora_{geography_};
};

}  // namespace

Result<std::unique_ptr<const Generator>> make_landscape(const std::shared_ptr<const Nature>& nature, u64 seed,
                                                        Landmass landmass) {
    if (nature->strata.empty()) return fail("the generator terrain needs \"strata\", which no file defines");
    for (size_t zone = 0; zone < zone_names.size(); ++zone) {
        if (nature->zones[zone].empty()) {
            return fail("the generator terrain needs a biome whose zone is {}", zone_names[zone]);
        }
    }
    return std::unique_ptr<const Generator>(std::make_unique<Landscape>(nature, seed, landmass));
}

bool is_far_offshore(const Generator& generator, Cell line) {
    // The bed is 19 deep there, and its hills are at most 7 high.
    constexpr double far_offshore = -0.12;
    const auto* landscape = dynamic_cast<const Landscape*>(&generator);
    return landscape && landscape->relief().inland(line.x, line.z) < far_offshore;
}

bool has_one_ocean(const Generator& generator) {
    const auto* landscape = dynamic_cast<const Landscape*>(&generator);
    return landscape && landscape->relief().landmass() == Landmass::islands;
}

}  // namespace unmoor
