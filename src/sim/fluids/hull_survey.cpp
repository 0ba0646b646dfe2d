#include "sim/fluids/hull_survey.hpp"

#include <map>

#include "sim/fluids/basins.hpp"

namespace unmoor {
namespace {

constexpr u8 max_gates = 16;

/// Turns basins into bays, rooms and links, a brick at a time.
class Surveyor {
public:
    explicit Surveyor(const Grid& grid) : grid_(grid), basins_(grid) {}

    Hull run() {
        if (basins_.count() == 0) return {};
        hull_.compartments.resize(basins_.count());
        shape_.compartment_count = basins_.count();
        for (const BrickPos pos : containing<Bricks>(grid_.bounds())) survey_brick(pos);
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

    void survey_brick(BrickPos pos) {
        const Brick* brick = grid_.find_brick(pos);
        const CellBox cells = cells_of(pos).clipped(grid_.bounds());
        std::map<u32, std::pair<Bay, Room>> found;
        for (const Cell foot : CellBox{cells.min, {cells.max.x, cells.min.y, cells.max.z}}) {
            for (Cell cell = foot; cell.y <= cells.max.y; ++cell.y) {
                u32 label = basins_[cell];
                if (label <= Basins::wall) continue;
                const Geometry& form =
                    *grid_.content()[brick ? brick->block(index_in<Bricks>(cell)) : StateId::air].geometry;
                if (label >= Basins::first_basin) {
                    add_openings(cell, label);
                } else if (label = lining_of(cell, label, form); label < Basins::first_basin) {
                    continue;
                }
                auto& [bay, room] = found[label - Basins::first_basin];
                room.cells.set(index_in<Bricks>(cell), true);
                add_cell(bay, cell, std::clamp(1.0F - form.volume, 0.01F, 1.0F));
            }
        }
        for (auto& [index, parts] : found) {
            auto& [bay, room] = parts;
            for (const Span& span : bay.spans) {
                const CellBox box{span.base, span.base + Int3(0, span.length - 1, 0)};
                bay.bounds = bay.bounds.joined(box);
                bay.whole.add_point(span.length * double{span.room}, bounds_of(box).center().xyz);
            }
            Compartment& compartment = hull_.compartments[index];
            compartment.bounds = compartment.bounds.joined(bay.bounds);
            compartment.capacity += bay.whole.total;
            compartment.bays.push_back(std::move(bay));
            shape_.rooms.push_back({pos, index, room.cells});
        }
    }

    static void add_cell(Bay& bay, Cell cell, float room) {
        if (Span* last = bay.spans.empty() ? nullptr : &bay.spans.back();
            last && last->room == room && last->base + Int3(0, last->length, 0) == cell) {
            ++last->length;
        } else {
            bay.spans.push_back({cell, 1, room});
        }
    }

    void add_openings(Cell cell, u32 label) {
        for (const Face face : all_faces) {
            Opening opening{cell, face};
            u32 beyond = basins_[cell + offset_of(face)];
            while (beyond == Basins::gate && opening.gates < max_gates) {
                beyond = basins_[cell + offset_of(face) * (++opening.gates + 1)];
            }
            // Between two basins, the lower number has it.
            if (beyond != Basins::outside && beyond <= label) continue;
            const u32 from = label - Basins::first_basin;
            const u32 to = beyond == Basins::outside ? Link::outside : beyond - Basins::first_basin;
            Link& link = links_.try_emplace({from, to}, Link{from, to}).first->second;
            if (link.patches.empty() ||
                containing<Bricks>(link.patches.back().bounds.min) != containing<Bricks>(cell)) {
                link.patches.emplace_back();
            }
            Link::Patch& patch = link.patches.back();
            patch.openings.push_back(opening);
            patch.bounds = patch.bounds.joined(CellBox::at(cell));
            link.bounds = link.bounds.joined(patch.bounds);
        }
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
    if (size.y < 2 || std::max(size.x, size.z) < 3 || grid.bounds().count() > max_surveyed_cells) return {};
    return Surveyor(grid).run();
}

}  // namespace unmoor
