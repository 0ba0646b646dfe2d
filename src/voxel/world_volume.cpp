#include "voxel/world_volume.hpp"

#include "base/shared.hpp"

namespace unmoor {
namespace {

/// Below this many cells, setting each is cheaper than unpacking and repacking the section.
constexpr i64 repack_threshold = 2048;

/// Calls `visit` with the first cell of each row along x.
template <class Visit>
void for_each_row(const CellBox& box, Visit visit) {
    for (const Cell start : CellBox{box.min, {box.min.x, box.max.y, box.max.z}}) visit(start);
}

void fill_part(Section& section, const CellBox& part, CellValue value) {
    if (part.count() == Sections::cell_count) {
        section.blocks.fill(raw(value.state));
        section.fluids.fill(value.fluid);
        return;
    }
    if (part.count() < repack_threshold) {
        for (const Cell cell : part) section.blocks.set(index_in<Sections>(cell), raw(value.state));
    } else {
        std::vector<u16> states = section.blocks.unpacked();
        for_each_row(part, [&](Cell start) {
            std::fill_n(&states[index_in<Sections>(start)], part.size().x, raw(value.state));
        });
        section.blocks.assign(states);
    }
    if (section.fluids.dry() && !value.fluid) return;
    for (const Cell cell : part) section.fluids.set(index_in<Sections>(cell), value.fluid);
}

void put_block(const Content& content, Section& section, int index, StateId state) {
    if (!section.data.empty() && content[section.block(index)].block != content[state].block) {
        section.data.erase(static_cast<u16>(index));
    }
    section.blocks.set(index, raw(state));
}

}  // namespace

bool WorldVolume::loaded(const CellBox& box) const {
    for (const SectionPos pos : sections_touching(box)) {
        if (!sections_.contains(pos)) return false;
    }
    return true;
}

StateId WorldVolume::block(Cell cell) const {
    const Section* section = find(containing<Sections>(cell));
    return section ? section->block(index_in<Sections>(cell)) : StateId::air;
}

Fluid WorldVolume::fluid(Cell cell) const {
    const Section* section = find(containing<Sections>(cell));
    return section ? section->fluids.get(index_in<Sections>(cell)) : Fluid();
}

Light WorldVolume::light(Cell cell) const {
    const Section* section = find(containing<Sections>(cell));
    return section ? section->light.get(index_in<Sections>(cell)) : open_sky;
}

Vec3 WorldVolume::river(Cell cell) const {
    const Section* section = find(containing<Sections>(cell));
    const bool deep = (cell.y & (Sections::side - 1)) < Sections::side - FluidLayer::river_depth;
    if (!section || !section->fluids.currents || deep) return Vec3(0.0);
    const Current current = (*section->fluids.currents)[Column::line_of(cell)];
    return Vec3(current.x, 0.0, current.z) / double{Current::full};
}

std::vector<Cell> WorldVolume::flames_in(const CellBox& box) const {
    std::vector<Cell> cells;
    for (const SectionPos pos : sections_touching(box)) {
        const Section* section = find(pos);
        if (!section || !may_hold(content(), section->blocks, is_fire)) continue;
        const CellBox part = box.clipped(cells_of(pos));
        StateId last = StateId::air;
        bool burns = false;
        for_each_row(part, [&](Cell start) {
            section->blocks.visit_run(index_in<Sections>(start), part.size().x, [&](int x, u16 id) {
                if (const auto state = static_cast<StateId>(id); std::exchange(last, state) != state) {
                    burns = is_fire(content()[state]);
                }
                if (burns) cells.push_back(start + Int3(x, 0, 0));
            });
        });
    }
    return cells;
}

const BlockData* WorldVolume::data(Cell cell) const {
    const Section* section = find(containing<Sections>(cell));
    return section ? find_data(section->data, index_in<Sections>(cell)) : nullptr;
}

std::vector<Cell> WorldVolume::cells_with_data(const CellBox& box) const {
    std::vector<Cell> cells;
    for (const SectionPos pos : sections_touching(box)) {
        const Section* section = find(pos);
        if (!section) continue;
        for (const auto& [index, kept] : section->data) {
            if (const Cell cell = cell_at(pos, index); box.contains(cell)) cells.push_back(cell);
        }
    }
    return cells;
}

void WorldVolume::set_data(Cell cell, BlockData data) {
    if (block(cell) == StateId::air) return;
    store_data(edit(containing<Sections>(cell))->data, index_in<Sections>(cell), std::move(data));
}

CellBlock WorldVolume::copy(const CellBox& box, CellBlock::Layers layers) const {
    CellBlock out(box, layers);
    for (const SectionPos pos : sections_touching(box)) {
        if (const Section* section = find(pos)) copy_section(*section, pos, out);
    }
    return out;
}

std::shared_ptr<const Volume> WorldVolume::snapshot(const CellBox& box) const {
    auto view = std::make_shared<WorldVolume>(content());
    for (const SectionPos pos : sections_touching(box)) {
        if (const auto found = sections_.find(pos); found != sections_.end()) view->insert(pos, found->second.section);
    }
    return view;
}

void WorldVolume::set(Cell cell, CellValue value) {
    Section* section = edit(containing<Sections>(cell));
    if (!section) return;
    put_block(content(), *section, index_in<Sections>(cell), value.state);
    section->fluids.set(index_in<Sections>(cell), value.fluid);
}

void WorldVolume::set_block(Cell cell, StateId state) {
    if (Section* section = edit(containing<Sections>(cell))) {
        put_block(content(), *section, index_in<Sections>(cell), state);
    }
}

bool WorldVolume::is_built(Cell cell) const {
    const Section* section = find(containing<Sections>(cell));
    const int index = index_in<Sections>(cell);
    return section && section->block(index) != StateId::air && section->built.test(index);
}

void WorldVolume::fill(const CellBox& box, CellValue value) {
    for (const SectionPos pos : sections_touching(box)) {
        if (!find(pos)) continue;
        Section& section = *edit(pos);
        section.data.erase_if([&](const auto& entry) {
            return box.contains(cell_at(pos, entry.first)) &&
                   content()[section.block(entry.first)].block != content()[value.state].block;
        });
        fill_part(section, box.clipped(cells_of(pos)), value);
    }
}

const Section* WorldVolume::find(SectionPos pos) const {
    const auto found = sections_.find(pos);
    return found == sections_.end() ? nullptr : found->second.section.get();
}

std::shared_ptr<const Section> WorldVolume::share(SectionPos pos) const {
    const auto found = sections_.find(pos);
    return found == sections_.end() ? nullptr : found->second.section;
}

Section* WorldVolume::edit(SectionPos pos) {
    const auto found = sections_.find(pos);
    if (found == sections_.end()) return nullptr;
    if (!std::exchange(found->second.is_changed, true)) changed_.insert(pos);
    return &unshared(found->second.section);
}

std::shared_ptr<Section>* WorldVolume::light_slot(SectionPos pos) {
    const auto found = sections_.find(pos);
    return found == sections_.end() ? nullptr : &found->second.section;
}

void WorldVolume::insert(SectionPos pos, std::shared_ptr<Section> section, bool is_changed) {
    Entry& entry = sections_[pos];
    entry.section = std::move(section);
    if (is_changed && !std::exchange(entry.is_changed, true)) changed_.insert(pos);
}

void WorldVolume::erase(SectionPos pos) {
    sections_.erase(pos);
    changed_.erase(pos);
}

std::set<SectionPos> WorldVolume::take_changed() {
    for (const SectionPos pos : changed_) sections_.at(pos).is_changed = false;
    return std::exchange(changed_, {});
}

std::vector<SectionPos> WorldVolume::positions() const {
    std::vector<SectionPos> all;
    all.reserve(sections_.size());
    for (const auto& [pos, section] : sections_) all.push_back(pos);
    std::ranges::sort(all);
    return all;
}

void copy_section(const Section& section, SectionPos pos, CellBlock& out) {
    const CellBox part = out.box.clipped(cells_of(pos));
    if (part.empty()) return;
    const int length = part.size().x;
    const bool with_fluids = !out.fluids.empty() && !section.fluids.dry();
    for_each_row(part, [&](Cell start) {
        const int from = index_in<Sections>(start);
        const int to = out.index(start);
        StateId* const states = &out.states[to];
        section.blocks.visit_run(from, length, [states](int i, u16 state) { states[i] = static_cast<StateId>(state); });
        if (with_fluids) {
            for (int i = 0; i < length; ++i) out.fluids[to + i] = section.fluids.get(from + i);
        }
        if (out.lights.empty()) return;
        if (section.light.uniform()) {
            std::fill_n(&out.lights[to], length, section.light.get(0));
        } else {
            for (int i = 0; i < length; ++i) out.lights[to + i] = section.light.get(from + i);
        }
    });
}

}  // namespace unmoor
