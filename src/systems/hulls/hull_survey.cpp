#include "systems/hulls/hull_survey.hpp"

#include <map>
#include "systems/hulls/basins.hpp"
#include "systems/hulls/facing_into.hpp"

namespace unmoor {
namespace {

constexpr u8 max_gates = 16;

/// The cells of a brick into which no opening of that basin leads: its own, and the walls.
BrickMask closed_to(const Basins::Plot* plot, u32 label) {
    if (!plot) return {};
    const auto own = std::ranges::find(plot->basins, label, &std::pair<u32, BrickMask>::first);
    return own == plot->basins.end() ? plot->walls : plot->walls | own->second;
}

/// The cells of a brick that are not outside.
BrickMask labelled_in(const Basins::Plot* plot) {
    if (!plot) return {};
    BrickMask cells = plot->walls | plot->gates;
    for (const auto& [label, own] : plot->basins) cells = cells | own;
    return cells;
}

/// Turns basins into bays, rooms and links, a brick at a time.
class Surveyor {
public:
    explicit Surveyor(const Grid& grid) : grid_(grid), basins_(grid, max_enclosed_cells) {}

    Hull run() {
        if (basins_.count() == 0) return {};
        hull_.compartments.resize(basins_.count());
        shape_.compartment_count = basins_.count();
        for (const Basins::Plot& plot : basins_.plots()) survey_brick(plot);
        for (auto& [ends, link] : links_) hull_.links.push_back(std::move(link));
        std::ranges::stable_sort(shape_.rooms, {}, &Room::pos);
        hull_.shape = std::make_shared<const HoldShape>(std::move(shape_));
        return std::move(hull_);
    }

private:
    /// The free part of a stair or a doorway belongs to the basin that it opens on.
    u32 lining_of(Cell cell, u32 label, const Geometry& form) const {
        for (const Face face : {Face::up, Face::north, Face::east, Face::south, Face::west, Face::down}) {
            const u32 beyond = basins_[cell + offset_of(face)];
            if (beyond >= Basins::first_basin && (label == Basins::gate || form.covered[raw(face)] != full_face)) {
                return beyond;
            }
        }
        return label;
    }

    void survey_brick(const Basins::Plot& plot) {
        const Brick* brick = grid_.find_brick(plot.pos);
        std::map<u32, BrickMask> rooms(plot.basins.begin(), plot.basins.end());
        for (const auto& [label, cells] : plot.basins) add_openings(plot, label, cells);
        (plot.thin_walls | plot.gates).for_each([&](int spot) {
            const u32 label =
                lining_of(cell_at(plot.pos, spot), plot.label_at(spot), *grid_.content()[brick->block(spot)].geometry);
            if (label >= Basins::first_basin) rooms[label].set(spot, true);
        });
        for (const auto& [label, cells] : rooms) {
            Bay bay = bay_of({plot.pos, cells}, brick);
            Compartment& compartment = hull_.compartments[label - Basins::first_basin];
            compartment.bounds = compartment.bounds.joined(bay.bounds);
            compartment.capacity += bay.whole.total;
            compartment.bays.push_back(std::move(bay));
            shape_.rooms.push_back({plot.pos, label - Basins::first_basin, cells});
        }
    }

    Bay bay_of(const BrickPatch& room, const Brick* brick) const {
        Bay bay{box_of(room)};
        u64 lines = 0;
        for (const u64 layer : room.cells.words) lines |= layer;
        bay.spans.reserve(std::popcount(lines));
        const bool is_empty = !brick || !(brick->live & room.cells).any();
        const bool is_box = is_empty && room.cells.count() == bay.bounds.count();
        for (; lines != 0; lines &= lines - 1) {
            const int line = std::countr_zero(lines);
            if (is_box) {
                const Cell foot = cell_at(room.pos, line);
                bay.spans.push_back({{foot.x, bay.bounds.min.y, foot.z}, static_cast<u8>(bay.bounds.size().y)});
                continue;
            }
            for (int spot = line; spot < Bricks::cell_count; spot += 64) {
                if (!room.cells.test(spot)) continue;
                const float taken = is_empty ? 0.0F : grid_.content()[brick->block(spot)].geometry->volume;
                add_cell(bay, cell_at(room.pos, spot), std::clamp(1.0F - taken, 0.01F, 1.0F));
            }
        }
        if (is_box) bay.whole.add_point(static_cast<double>(bay.bounds.count()), bounds_of(bay.bounds).center().xyz);
        for (const Span& span : is_box ? std::span<const Span>() : bay.spans) {
            bay.whole.add_point(span.length * double{span.room},
                                corner_of(span.base).xyz + Vec3(0.5, span.length / 2.0, 0.5));
        }
        return bay;
    }

    static void add_cell(Bay& bay, Cell cell, float room) {
        if (Span* last = bay.spans.empty() ? nullptr : &bay.spans.back();
            last && last->room == room && last->base + Int3(0, last->length, 0) == cell) {
            ++last->length;
        } else {
            bay.spans.push_back({cell, 1, room});
        }
    }

    void add_openings(const Basins::Plot& plot, u32 label, const BrickMask& cells) {
        const BrickMask closed = closed_to(&plot, label);
        const BrickMask labelled = labelled_in(&plot);
        // Most openings lead straight outside, and are found a brick at a time.
        std::array<BrickMask, all_faces.size()> outward;
        BrickPatch exposed{plot.pos};
        for (const Face face : all_faces) {
            const Basins::Plot* next = basins_.find(plot.pos + offset_of(face));
            const BrickMask open = cells.without(facing_into(closed, closed_to(next, label), face));
            if (!open.any()) continue;
            outward[raw(face)] = open.without(facing_into(labelled, labelled_in(next), face));
            exposed.cells = exposed.cells | outward[raw(face)];
            open.without(outward[raw(face)]).for_each([&](int spot) {
                add_opening({cell_at(plot.pos, spot), face}, label);
            });
        }
        if (!exposed.cells.any()) return;
        std::vector<Opening>& openings = patch_for(label, Basins::outside, box_of(exposed)).openings;
        size_t count = openings.size();
        for (const BrickMask& some : outward) count += some.count();
        openings.reserve(count);
        for (const Face face : all_faces) {
            outward[raw(face)].for_each([&](int spot) { openings.push_back({cell_at(plot.pos, spot), face}); });
        }
    }

    void add_opening(Opening opening, u32 label) {
        u32 beyond = basins_[opening.cell + offset_of(opening.face)];
        while (beyond == Basins::gate && opening.gates < max_gates) {
            beyond = basins_[opening.cell + offset_of(opening.face) * (++opening.gates + 1)];
        }
        // Between two basins, the lower number has it.
        if (beyond != Basins::outside && beyond <= label) return;
        patch_for(label, beyond, CellBox::at(opening.cell)).openings.push_back(opening);
    }

    /// The patch of the link between two labels for openings from some cells of one brick, made to hold those.
    Link::Patch& patch_for(u32 label, u32 beyond, const CellBox& cells) {
        const u32 from = label - Basins::first_basin;
        const u32 to = beyond == Basins::outside ? Link::outside : beyond - Basins::first_basin;
        Link& link = links_.try_emplace({from, to}, Link{from, to}).first->second;
        if (link.patches.empty() ||
            containing<Bricks>(link.patches.back().bounds.min) != containing<Bricks>(cells.min)) {
            link.patches.emplace_back();
        }
        Link::Patch& patch = link.patches.back();
        patch.bounds = patch.bounds.joined(cells);
        link.bounds = link.bounds.joined(cells);
        return patch;
    }

    const Grid& grid_;
    Basins basins_;
    Hull hull_;
    HoldShape shape_;
    std::map<std::pair<u32, u32>, Link> links_;
};

}  // namespace

Hull survey_hull(const Grid& grid) {
    const Int3 size = grid.bounds().size();
    if (size.y < 2 || std::max(size.x, size.z) < 3) return {};
    return Surveyor(grid).run();
}

}  // namespace unmoor
