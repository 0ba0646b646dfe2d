#include "voxel/light_spreader.hpp"

#include "base/shared.hpp"
#include "voxel/light_screens.hpp"

namespace unmoor {

[[gnu::noinline]] LightSpreader::Tile& LightSpreader::tile_at(SectionPos pos) {
    const auto [entry, is_new] = tiles_.try_emplace(pos, Tile{pos});
    if (std::shared_ptr<Section>* slot = is_new ? world_.light_slot(pos) : nullptr) {
        entry->second.section = slot->get();
        entry->second.column = columns_.find(column_of(pos));
        entry->second.clear = (*slot)->uniform() && content_.optics((*slot)->value(0)).opacity <= 1;
        entry->second.may_have_screens = may_hold_screens(content_, (*slot)->blocks);
    }
    return entry->second;
}

[[gnu::noinline]] void LightSpreader::claim(Tile& tile) {
    tile.section = &unshared(*world_.light_slot(tile.pos));
}

[[gnu::noinline]] bool LightSpreader::crosses(Site from, Face side, Site to) const {
    return light_crosses(content_, from.tile->section->value(from.index).state, side,
                         to.tile->section->value(to.index).state);
}

template <class Visit>
void LightSpreader::around(Site from, Visit visit) {
    if (!is_on_border(from.index) && !from.tile->may_have_screens) {
#pragma GCC unroll 6
        for (const Face face : all_faces) visit(Site{from.tile, from.index + index_step(face)});
        return;
    }
    for (const Face face : all_faces) {
        Tile* tile = from.tile;
        if (leaves_section(from.index, face)) {
            Tile*& next = tile->beside[raw(face)];
            if (!next) next = &tile_at(tile->pos + offset_of(face));
            if (!next->section) continue;
            tile = next;
        }
        const Site to{tile, index_beside(from.index, face)};
        if ((!from.tile->may_have_screens && !tile->may_have_screens) || crosses(from, face, to)) visit(to);
    }
}

LightLanes LightSpreader::brightest_around(Site site) {
    if (const LightLayer& light = site.tile->section->light;
        light.has_only_sky() && !is_on_border(site.index) && !site.tile->may_have_screens) {
        return LightLanes::of_sky(light.sky().greatest_beside(site.index));
    }
    LightLanes brightest;
    around(site, [&](Site next) { brightest = brightest.brightest(next.light()); });
    return brightest;
}

void LightSpreader::store(Site site, LightLanes lanes) {
    Tile& tile = *site.tile;
    if (tile.changed.empty()) claim(tile);
    tile.section->light.set(site.index, lanes.light());
    tile.changed.add(site.index);
}

LightLanes LightSpreader::own_light(Site site, Optics optics) {
    const int y = site.tile->pos.y * Sections::side + (site.index >> (2 * Sections::shift));
    const bool sees_sky = y >= site.tile->column->height[site.index & (Column::line_count - 1)];
    return LightLanes(optics.emission.with_sky(sees_sky ? Light::max_level : 0));
}

void LightSpreader::reconsider(const CellBox& box) {
    Tile& tile = tile_at(containing<Sections>(box.min));
    for (const Cell cell : box) review_changed({&tile, index_in<Sections>(cell)});
}

void LightSpreader::reconsider(SectionPos pos, std::span<const u16> cells) {
    Tile& tile = tile_at(pos);
    for (const u16 index : cells) review_changed({&tile, index});
}

[[gnu::flatten]] void LightSpreader::stitch(SectionPos pos, Face face) {
    const Section* inner = world_.find(pos);
    const Section* outer = world_.find(pos + offset_of(face));
    if (!inner || !outer) return;
    if (inner->light.uniform() && outer->light.uniform() && inner->light.get(0) == outer->light.get(0)) return;

    const auto would_raise = [&](LightLanes from, LightLanes to, const Section& section, int index) {
        return !to.covers(from.entering(1)) && !to.covers(from.entering(content_.optics(section.value(index)).opacity));
    };
    Tile* const near_tile = &tile_at(pos);
    Tile* const far_tile = &tile_at(pos + offset_of(face));
    for_each_on_face(face, [&](int near, int far) {
        const LightLanes here = inner->light.lanes(near);
        const LightLanes there = outer->light.lanes(far);
        if (here == there) return;
        if (would_raise(here, there, *outer, far)) spreading_.push_back({near_tile, near});
        if (would_raise(there, here, *inner, near)) spreading_.push_back({far_tile, far});
    });
}

/// A screen that comes or goes may shut light off or let it out, and yet leave that of its own cell as it was.
void LightSpreader::review_changed(Site site) {
    const LightLanes held = site.light();
    review(site);
    if (held.dark()) return;
    if (site.light().entering(1) != LightLanes() &&
        (spreading_.empty() || spreading_.back().index != site.index || spreading_.back().tile != site.tile)) {
        spreading_.push_back(site);
    }
    if (!site.tile->may_have_screens || !is_screen(content_, site.tile->section->value(site.index).state)) return;
    for (const Face face : all_faces) {
        Tile& tile = leaves_section(site.index, face) ? tile_at(site.tile->pos + offset_of(face)) : *site.tile;
        if (tile.section) doubtful_.push_back({&tile, index_beside(site.index, face)});
    }
}

[[gnu::flatten]] void LightSpreader::review(Site site) {
    const LightLanes held = site.light();
    const Optics optics = content_.optics(site.tile->section->value(site.index));
    const LightLanes own = own_light(site, optics);
    const LightLanes brightest = brightest_around(site);
    const LightLanes due = own.brightest(brightest.entering(optics.opacity));
    if (due == held) return;

    // A dimmer neighbour may have its light from this cell, so it does not count until all are dimmed.
    const LightLanes sure = own.brightest(brightest.without(brightest.dimmer_than(held)).entering(optics.opacity));
    const LightLanes kept = held.dimmest(sure).brightest(own);
    if (kept != due) wanting_.push_back(site);
    if (kept == held) return;
    store(site, kept);
    if (!held.covers(kept)) spreading_.push_back(site);
    const LightLanes lost = held.where_brighter_than(kept);
    if (lost.dark()) return;
    around(site, [&](Site next) {
        if (!next.light().dimmer_than(lost).dark()) doubtful_.push_back(next);
    });
}

[[gnu::flatten]] bool LightSpreader::is_lit_from_above(Site site) const {
    if (leaves_section(site.index, Face::up) || site.tile->may_have_screens) return false;
    const LightLanes above = Site{site.tile, site.index + index_step(Face::up)}.light();
    const LightLanes given = above.entering(content_.optics(site.tile->section->value(site.index)).opacity);
    return given.covers(site.light());
}

[[gnu::flatten]] void LightSpreader::refill(Site site) {
    const Optics optics = content_.optics(site.tile->section->value(site.index));
    const LightLanes brightest = brightest_around(site);
    const LightLanes held = site.light();
    const LightLanes due = held.brightest(own_light(site, optics)).brightest(brightest.entering(optics.opacity));
    if (due == held) return;
    store(site, due);
    spreading_.push_back(site);
}

[[gnu::flatten]] void LightSpreader::spread_from(Site from) {
    const LightLanes source = from.light();
    const LightLanes most = source.entering(1);
    around(from, [&](Site next) {
        const LightLanes held = next.light();
        if (held.covers(most)) return;
        const LightLanes given =
            next.tile->clear ? most : source.entering(content_.optics(next.tile->section->value(next.index)).opacity);
        if (held.covers(given)) return;
        store(next, held.brightest(given));
        spreading_.push_back(next);
    });
}

void LightSpreader::finish(std::map<SectionPos, CellBox>& changes) {
    std::vector<Site> front;
    for (; !doubtful_.empty(); front.clear()) {
        front.swap(doubtful_);
        for (const Site site : front) {
            if (!is_lit_from_above(site)) review(site);
        }
    }
    for (const Site site : wanting_) refill(site);
    for (; !spreading_.empty(); front.clear()) {
        front.swap(spreading_);
        for (const Site site : front) spread_from(site);
    }
    for (const auto& [pos, tile] : tiles_) {
        if (!tile.changed.empty()) changes[pos] = changes[pos].joined(tile.changed.box(pos));
    }
}

}  // namespace unmoor
