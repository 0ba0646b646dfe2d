#include "systems/places/structure_builder.hpp"

#include "model/block_connections.hpp"
#include "systems/menus/menus.hpp"
#include "systems/places/loot_filling.hpp"
#include "world/behaviours.hpp"

namespace unmoor {
namespace {

struct DraftLimits {
    /// Four million cells, in 32 MB.
    size_t bricks = 8192;
    i64 cells = i64{8192} * Bricks::cell_count;
    size_t groups = 16;
    size_t marks = 4096;
    size_t mark_name_bytes = 64;
    /// Sampling one line of land is about as much work as drawing this many cells.
    i64 work_of_a_line = 16;
};
constexpr DraftLimits draft_limits;

Layer layer_of_draft(const CellDraft& sheet, const CellBox& bounds) {
    Layer layer(bounds.size());
    const Int3 corner = bounds.min - Cell{};
    sheet.for_each_in(bounds, [&](Cell cell, const DraftCell& drafted) {
        if (drafted.is_drawn()) layer.set(layer.index(cell - corner), {drafted.state});
    });
    for (const auto& [cell, data] : sheet.data) layer.data[cell - corner] = data;
    return layer;
}

}  // namespace

Cell StructureBuilder::to_world(Cell cell) const {
    Int3 offset(site().turn.mirrored ? -cell.x : cell.x, cell.y, cell.z);
    for (int turns = site().turn.quarters & 3; turns > 0; --turns) offset = {-offset.z, offset.y, offset.x};
    return site().origin + offset;
}

Result<CellBox> StructureBuilder::to_world(const CellBox& box) const {
    const int radius = site().kind->where.radius;
    const int furthest = std::max({-box.min.x, -box.min.z, box.max.x, box.max.z});
    if (furthest > radius) {
        return fail("that reaches {} blocks from the origin, and the structure's radius is {}", furthest, radius);
    }
    return CellBox::between(to_world(box.min), to_world(box.max));
}

Result<Surface> StructureBuilder::surface(int x, int z) {
    UNMOOR_LET(line, to_world(CellBox::at({x, 0, z})));
    const ColumnPos pos = column_of(containing<Sections>(line.min));
    std::vector<Surface>& lines = surfaces_[pos];
    if (lines.empty()) {
        lines = world_.generator->surfaces(pos);
        work_ += Column::line_count * draft_limits.work_of_a_line;
    }
    return lines[Column::line_of(line.min)];
}

Result<DraftCell> StructureBuilder::brush(const std::string& description) {
    if (const auto known = brushes_.find(description); known != brushes_.end()) return known->second;
    const Content& content = *world_.content;
    const Fluid fluid = content.find_block(description) ? Fluid() : content.full_fluid(description);
    UNMOOR_LET(value, fluid ? Result<CellValue>(CellValue{StateId::air, fluid}) : content.parse(description));
    Layer one(Int3(1));
    one.set(0, value);
    const BlockType& type = *content[value.state].type;
    const bool joins = type.has(behaviour::connects)
                           ? description.find('[') == std::string::npos
                           : type.has(behaviour::corners) && description.find("shape") == std::string::npos;
    const DraftCell drawn{.state = turned(one, site().turn, content).states[0], .fluid = value.fluid, .joins = joins};
    work_ += Bricks::cell_count;
    // A script can spell one block in endless ways.
    if (brushes_.size() == draft_limits.marks) brushes_.clear();
    brushes_[description] = drawn;
    return drawn;
}

std::optional<StateId> StructureBuilder::block(size_t sheet, Cell cell) const {
    const DraftCell* drafted = (sheet == 0 ? draft_.blocks : group_sheets_[sheet - 1].first).find(to_world(cell));
    return drafted ? std::optional(drafted->state) : std::nullopt;
}

Result<> StructureBuilder::put(CellDraft& sheet, Cell cell, const DraftCell& drawn) {
    ++work_;
    if (!world_limits.contains(cell)) return {};
    const size_t bricks_before = sheet.bricks().size();
    sheet.at(cell) = drawn;
    if (!sheet.data.empty()) sheet.data.erase(cell);
    brick_count_ += sheet.bricks().size() - bricks_before;
    if (brick_count_ <= draft_limits.bricks) return {};
    return fail("a structure may reach into at most {} cubes of 8 x 8 x 8 cells", draft_limits.bricks);
}

Result<> StructureBuilder::fill(size_t sheet, const CellBox& box, const DraftCell& drawn) {
    UNMOOR_LET(cells, to_world(box));
    const CellBox inside = cells.clipped(world_limits);
    if (inside.count() > draft_limits.cells) return fail("a structure may have at most {} cells", draft_limits.cells);
    for (const Cell cell : inside) UNMOOR_TRY(put(sheet_at(sheet), cell, drawn));
    return {};
}

Result<> StructureBuilder::put_layer(CellDraft& sheet, const Layer& layer, Cell corner, const PasteOptions& options) {
    size_t at = 0;
    for (const Cell cell : layer.box()) {
        const CellValue value = layer.value(at++);
        if (value.state == Layer::left_alone || (value == CellValue() && !options.keeps_air)) continue;
        UNMOOR_TRY(
            put(sheet, corner + (cell - Cell{}), {value.state, value.fluid, options.is_dry, options.is_natural}));
    }
    for (const auto& [cell, data] : layer.data) {
        if (const Cell place = corner + (cell - Cell{}); sheet.find(place)) sheet.data[place] = data;
    }
    return {};
}

Result<> StructureBuilder::stock(Blueprint& blueprint, Cell corner, std::string_view table) {
    if (table.empty()) return {};
    std::vector<std::shared_ptr<const Layer>*> layers{&blueprint.cells};
    layers.reserve(1 + blueprint.parts.size());
    for (Blueprint::Part& part : blueprint.parts) layers.push_back(&part.cells);
    for (size_t number = 0; number < layers.size(); ++number) {
        Layer layer = **layers[number];
        for (const Cell cell : layer.box()) {
            const BlockType& type = *(*world_.content)[layer.block(cell)].type;
            if (type.slots == 0 || !layer.data[cell].slots.empty()) continue;
            const u64 key = keyed(loot_key(world_, corner + (cell - Cell{})), number);
            UNMOOR_TRY(add_loot(world_, layer.data[cell].slots, type, table, key));
        }
        *layers[number] = std::make_shared<const Layer>(std::move(layer));
    }
    return {};
}

Result<> StructureBuilder::paste(size_t sheet, const Blueprint& blueprint, Cell corner, const PasteOptions& options) {
    const Content& content = *world_.content;
    UNMOOR_LET(box, to_world(CellBox{corner, corner + options.turn.size_for(blueprint.cells->size) - Int3(1)}));
    if (box.count() > draft_limits.cells) return fail("a structure may have at most {} cells", draft_limits.cells);
    work_ += box.count();
    Blueprint laid = turned(turned(blueprint, options.turn, content), site().turn, content);
    UNMOOR_TRY(stock(laid, box.min, options.loot));
    if (options.group) {
        UNMOOR_TRY(check_group(*options.group));
        draft_.groups.push_back({std::move(laid), box.min, *options.group});
        return {};
    }
    const bool has_machines = sheet == 0 && laid.parts.size() > 1 && laid.parts.front().traits.kind.empty();
    UNMOOR_TRY(put_layer(sheet_at(sheet), has_machines ? *laid.parts.front().cells : *laid.cells, box.min, options));
    if (!has_machines) return {};
    UNMOOR_TRY(check_group({}));
    draft_.groups.push_back({std::move(laid), box.min, {}, true});
    return {};
}

Result<> StructureBuilder::grow_tree(size_t sheet, Cell root, std::string_view kind) {
    const std::vector<Feature> parts = world_.generator->grow_tree(kind, random_.next());
    if (parts.empty()) return fail("there is no tree \"{}\"", kind);
    UNMOOR_LET(foot, to_world(CellBox::at(root)));
    const int radius = site().kind->where.radius;
    for (const Feature& part : parts) {
        const Cell cell = foot.min + (part.cell - Cell{});
        const Int3 distance = glm::abs(cell - site().origin);
        if (std::max(distance.x, distance.z) > radius || sheet_at(sheet).block(cell) != StateId::air) continue;
        UNMOOR_TRY(put(sheet_at(sheet), cell, {.state = part.state, .is_natural = true}));
    }
    return {};
}

Result<> StructureBuilder::put_loot(size_t sheet, Cell cell, std::string_view table) {
    const Cell place = to_world(cell);
    CellDraft& cells = sheet_at(sheet);
    const auto known = cells.data.find(place);
    BlockData data = known == cells.data.end() ? BlockData() : known->second;
    UNMOOR_TRY(
        add_loot(world_, data.slots, *(*world_.content)[cells.block(place)].type, table, loot_key(world_, place)));
    cells.data[place] = std::move(data);
    work_ += Bricks::cell_count;
    return {};
}

Result<> StructureBuilder::write_sign(size_t sheet, Cell cell, std::string words) {
    const BlockType& type = *(*world_.content)[sheet_at(sheet).block(to_world(cell))].type;
    if (!type.has(behaviour::sign)) return fail("{} is no sign", type.name);
    sheet_at(sheet).data[to_world(cell)].text = std::move(words);
    return {};
}

Result<> StructureBuilder::mark(const std::string& name, Cell cell) {
    UNMOOR_LET(place, to_world(CellBox::at(cell)));
    if (name.size() > draft_limits.mark_name_bytes) {
        return fail("the name of a mark may have at most {} bytes", draft_limits.mark_name_bytes);
    }
    if (++mark_count_ > draft_limits.marks) return fail("a structure may have at most {} marks", draft_limits.marks);
    draft_.marks[name].push_back(place.min);
    return {};
}

Result<> StructureBuilder::check_group(const DraftGroupOptions& options) const {
    if (draft_.groups.size() == draft_limits.groups) {
        return fail("a structure may have at most {} groups and machines", draft_limits.groups);
    }
    if (!options.kind.empty()) UNMOOR_TRY(world_.kinds.find(options.kind));
    return {};
}

Result<size_t> StructureBuilder::add_group(DraftGroupOptions options) {
    UNMOOR_TRY(check_group(options));
    group_sheets_.emplace_back(CellDraft(), draft_.groups.size());
    draft_.groups.push_back({.options = std::move(options)});
    return group_sheets_.size();
}

void StructureBuilder::join_blocks(CellDraft& sheet) const {
    const Content& content = *world_.content;
    // The rules read a volume, so each block is shown to them in one, with its four neighbours.
    WorldVolume around(content);
    around.insert({}, std::make_shared<Section>());
    constexpr Cell middle{1, 1, 1};
    sheet.for_each_in(world_limits, [&](Cell cell, const DraftCell& drafted) {
        if (!drafted.joins) return;
        for (const Face side : horizontal_faces) {
            around.set(middle + offset_of(side), {sheet.block(cell + offset_of(side))});
        }
        const auto rule = content[drafted.state].type->has(behaviour::connects) ? connect : turn_corner;
        sheet.at(cell).state = rule(around, middle, drafted.state, Face::up);
    });
}

Result<> StructureBuilder::finish_sheet(CellDraft& sheet) {
    join_blocks(sheet);
    const std::string& table = site().kind->loot;
    if (table.empty()) return {};
    std::vector<Cell> containers;
    sheet.for_each_in(world_limits, [&](Cell cell, const DraftCell& drafted) {
        if (drafted.is_drawn() && (*world_.content)[drafted.state].type->slots > 0) containers.push_back(cell);
    });
    for (const Cell cell : containers) {
        std::vector<ItemStack>& slots = sheet.data[cell].slots;
        if (!slots.empty()) continue;
        UNMOOR_TRY(add_loot(world_, slots, *(*world_.content)[sheet.block(cell)].type, table, loot_key(world_, cell)));
    }
    return {};
}

Result<> StructureBuilder::finish_groups() {
    for (auto& [sheet, number] : group_sheets_) {
        join_blocks(sheet);
        const CellBox bounds = sheet.bounds();
        if (bounds.empty()) return fail("nothing is drawn in one of its groups");
        if (bounds.count() > draft_limits.cells) {
            return fail("a group's box may have at most {} cells", draft_limits.cells);
        }
        draft_.groups[number].blueprint.cells = std::make_shared<const Layer>(layer_of_draft(sheet, bounds));
        draft_.groups[number].corner = bounds.min;
    }
    for (DraftedGroup& group : draft_.groups) {
        UNMOOR_TRY(stock(group.blueprint, group.corner, site().kind->loot));
        // Ice, plants, trees and ground make room for it.
        const Layer& layer = *group.blueprint.cells;
        for (const Cell cell : layer.box()) {
            const Cell place = group.corner + (cell - Cell{});
            if (layer.block(cell) == StateId::air || draft_.blocks.find(place)) continue;
            UNMOOR_TRY(put(draft_.blocks, place, {StateId::air}));
        }
    }
    return {};
}

Result<StructureDraft> StructureBuilder::finish() {
    UNMOOR_TRY(finish_sheet(draft_.blocks));
    UNMOOR_TRY(finish_groups());
    std::vector<Cell> springs;
    draft_.blocks.for_each_in(world_limits, [&](Cell cell, const DraftCell& drafted) {
        if (drafted.fluid) springs.push_back(cell);
    });
    for (const Cell spring : springs) {
        for (const Face face : all_faces) {
            const Cell beside = spring + offset_of(face);
            const DraftCell* drafted = draft_.blocks.find(beside);
            if (face == Face::up || (drafted && drafted->fluid) || !world_limits.contains(beside)) continue;
            draft_.blocks.at(beside).stirs = true;
        }
    }
    if (site().kind->foundation == Foundation::block) {
        UNMOOR_LET(block, brush(site().kind->foundation_block));
        draft_.foundation = block.state;
    }
    return std::move(draft_);
}

Result<StructureDraft> draft_structure(World& world, const StructureSite& site) {
    StructureBuilder builder(world, site);
    UNMOOR_TRY(site.kind->layouts[site.layout].draw(builder));
    return builder.finish();
}

}  // namespace unmoor
