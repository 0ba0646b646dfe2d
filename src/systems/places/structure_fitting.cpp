#include "systems/places/structure_fitting.hpp"

#include <ranges>

#include "voxel/flood_light.hpp"

namespace unmoor {
namespace {

/// No plant is taller, and no foundation goes further down.
constexpr int tallest_plant = 33;
constexpr int deepest_foundation = 96;

CellBox whole_column(ColumnPos pos) {
    return cells_of(SectionBox{{pos.x, lowest_section, pos.z}, {pos.x, highest_section, pos.z}});
}

class StructureFitter {
public:
    StructureFitter(const Generator& generator, const StructureDraft& draft, FittedColumn& column)
        : content_(generator.content()),
          draft_(draft),
          kind_(*draft.site.kind),
          column_(column),
          surfaces_(generator.surfaces(column.pos())),
          level_(draft.site.origin.y + kind_.sink) {}

    void fit() {
        const CellBox whole = whole_column(column_.pos());
        std::vector<Range> spans(Column::line_count, Range{any_height.high + 1, any_height.low - 1});
        draft_.blocks.for_each_in(whole, [&](Cell cell, const DraftCell& drafted) {
            Range& span = spans[Column::line_of(cell)];
            if (drafted.is_drawn()) span = {std::min(span.low, cell.y), std::max(span.high, cell.y)};
        });
        for (int line = 0; line < Column::line_count; ++line) {
            if (spans[line].low > spans[line].high) continue;
            const Cell cell = cell_at(column_.pos(), line);
            clear_line(cell, spans[line]);
            lay_foundation({cell.x, spans[line].low, cell.z});
        }
        draft_.blocks.for_each_in(whole, [&](Cell cell, const DraftCell& drafted) { write(cell, drafted); });
        for (const auto& [cell, data] : draft_.blocks.data) {
            if (whole.contains(cell)) store_data(column_.section_at(cell.y).data, index_in<Sections>(cell), data);
        }
        draft_.blocks.for_each_in(whole, [&](Cell cell, const DraftCell& drafted) { stir(cell, drafted); });
    }

private:
    const Surface& surface_at(Cell cell) const { return surfaces_[Column::line_of(cell)]; }
    CellValue value_at(Cell cell) { return column_.section_at(cell.y).value(index_in<Sections>(cell)); }
    bool has_room(StateId state) const { return content_[state].geometry->passage != Passage{}; }
    bool is_under_sea(Cell cell) const { return cell.y < sea_level && surface_at(cell).flooded; }

    /// Takes away what grows where the structure stands, and the ground that would bury it.
    void clear_line(Cell cell, Range span) {
        const int ground = surface_at(cell).ground;
        const int lowest = std::max(span.low, level_);
        const bool cuts = kind_.clears_ground && span.high >= level_ && lowest < ground;
        if (!cuts && (span.high < ground - 1 || span.low > ground + tallest_plant)) return;
        const auto is_growth = [&](int y) {
            const Cell at{cell.x, y, cell.z};
            const BlockState& block = content_[value_at(at).state];
            // A tree that is not cleared whole is left whole.
            return block.block != BlockId::air && !block.geometry->collision_is_cube &&
                   !column_.section_at(y).built.test(index_in<Sections>(at));
        };
        int top = ground;
        while (top < ground + tallest_plant && is_growth(top)) ++top;
        if (!cuts && span.low >= top) return;
        for (cell.y = cuts ? lowest : ground; cell.y < top; ++cell.y) {
            column_.set(cell, {StateId::air, is_under_sea(cell) ? content_.sea() : Fluid()}, false);
        }
    }

    void lay_foundation(Cell foot) {
        const Surface& surface = surface_at(foot);
        StateId state = draft_.blocks.block(foot);
        if (kind_.foundation == Foundation::none || foot.y > level_ || foot.y <= surface.ground ||
            foot.y - surface.ground > deepest_foundation || !content_[state].collides()) {
            return;
        }
        if (kind_.foundation == Foundation::block) state = draft_.foundation;
        if (kind_.foundation == Foundation::ground) {
            const StateId soil = value_at({foot.x, std::max(surface.ground - 2, any_height.low), foot.z}).state;
            state = content_[soil].geometry->collision_is_cube ? soil : surface.cover;
        }
        for (Cell cell = foot - one_up; cell.y >= surface.ground; --cell.y) {
            write(cell, {.state = state, .is_natural = kind_.foundation == Foundation::ground});
        }
    }

    void write(Cell cell, const DraftCell& drafted) {
        if (!drafted.is_drawn()) return;
        const SiteGround on = kind_.where.on;
        const bool is_at_sea = on == SiteGround::shore || on == SiteGround::seabed || on == SiteGround::water;
        const bool is_wet = (is_at_sea && is_under_sea(cell)) || value_at(cell).fluid == content_.sea();
        const Fluid fluid = drafted.fluid ? drafted.fluid : is_wet && !drafted.is_dry ? content_.sea() : Fluid();
        column_.set(cell, {drafted.state, has_room(drafted.state) ? fluid : Fluid()},
                    !drafted.is_natural && drafted.state != StateId::air);
    }

    /// Has the flow look at a cell wherever fluid meets an open, dry one.
    void stir(Cell cell, const DraftCell& drafted) {
        const CellValue own = value_at(cell);
        if (!has_room(own.state)) return;
        bool stirs = drafted.stirs;
        for (const Face face : all_faces) {
            const Cell beside = cell + offset_of(face);
            Section* section = column_.find(beside);
            if (!section) {
                // Generated fluid lies under the sea's level, so there may be some that this column cannot see.
                stirs = stirs || (!own.fluid && cell.y < sea_level && face != Face::down);
                continue;
            }
            const CellValue other = section->value(index_in<Sections>(beside));
            stirs = stirs || (!own.fluid && other.fluid && face != Face::down);
            if (own.fluid && !other.fluid && face != Face::up && has_room(other.state)) {
                section->fluids.ticking.set(index_in<Sections>(beside));
            }
        }
        if (stirs) column_.section_at(cell.y).fluids.ticking.set(index_in<Sections>(cell));
    }

    const Content& content_;
    const StructureDraft& draft_;
    const StructureKind& kind_;
    FittedColumn& column_;
    std::vector<Surface> surfaces_;
    /// The height of the place that was found, before the structure was sunk.
    int level_;
};

}  // namespace

Section& FittedColumn::section_at(int y) {
    std::shared_ptr<Section>& section = sections[y >> Sections::shift];
    if (!section) section = std::make_shared<Section>(source_(y >> Sections::shift));
    return *section;
}

Section* FittedColumn::find(Cell cell) {
    const SectionPos pos = containing<Sections>(cell);
    const auto found = sections.find(pos.y);
    return found == sections.end() || column_of(pos) != pos_ ? nullptr : found->second.get();
}

void FittedColumn::set(Cell cell, CellValue value, bool is_built) {
    Section& section = section_at(cell.y);
    const int index = index_in<Sections>(cell);
    section.blocks.set(index, raw(value.state));
    section.fluids.set(index, value.fluid);
    section.built.set(index, is_built);
    section.data.erase(static_cast<u16>(index));
    changed = changed.joined(CellBox::at(cell));
}

std::unique_ptr<const ColumnPlan> plan_around(const Generator& generator, const StructureDraft& draft, ColumnPos pos) {
    const StructureKind& kind = *draft.site.kind;
    if (!kind.where.clears_trees) return generator.plan(pos);
    return generator.plan_cleared(pos, [&](CellBox tree) {
        // The ground that it stands on may be cut away.
        if (kind.clears_ground) tree.min.y = std::min(tree.min.y, draft.site.origin.y + kind.sink);
        return draft.blocks.touches(tree);
    });
}

void fit_structure(const Generator& generator, const StructureDraft& draft, FittedColumn& column) {
    if (!draft.blocks.touches(whole_column(column.pos()))) return;
    StructureFitter(generator, draft, column).fit();
    for (const auto& [y, section] : column.sections) section->fluids.compact();
}

LoadedColumn generate_with_structure(const Generator& generator, const StructureDraft& draft, ColumnPos pos) {
    const Content& content = generator.content();
    LoadedColumn loaded{.pos = pos, .column_generated = true};
    // Most of a site's reach has neither a block of it, nor a tree that it clears.
    const SiteRules& where = draft.site.kind->where;
    const CellBox near = whole_column(pos).grown(where.reach() - where.radius).clipped(draft.blocks.bounds());
    if (near.empty() || !draft.blocks.touches(near)) return loaded;
    const std::unique_ptr<const ColumnPlan> plan = plan_around(generator, draft, pos);
    FittedColumn fitted(pos, [&](int section_y) { return plan->generate(section_y); });
    const CellBox cleared = plan->cleared().clipped(whole_column(pos));
    for (const SectionPos section : containing<Sections>(cleared)) fitted.section_at(cells_of(section).min.y);
    fit_structure(generator, draft, fitted);
    if (fitted.sections.empty()) return loaded;

    Columns summary;
    summary.insert(pos, std::make_shared<Column>(plan->summarize()));
    {
        WorldVolume cells(content);
        for (const auto& [y, section] : fitted.sections) {
            cells.insert({pos.x, y, pos.z}, section);
            summary.mark_edited({pos.x, y, pos.z});
        }
        std::vector<CellBox> shifted;
        for (const auto& [y, section] : fitted.sections) {
            summary.update(cells, cells_of(SectionPos{pos.x, y, pos.z}), shifted);
        }
    }
    loaded.new_column = std::make_shared<Column>(*summary.find(pos));
    loaded.lit_from = loaded.new_column;
    loaded.parts.reserve(fitted.sections.size());
    for (auto& [y, section] : std::views::reverse(fitted.sections)) {
        light_section(content, *loaded.lit_from, {pos.x, y, pos.z}, *section);
        loaded.parts.push_back({y, std::move(section), true});
    }
    return loaded;
}

}  // namespace unmoor
