#include "systems/hulls/flooding.hpp"

#include <numeric>
#include "motion/sea.hpp"
#include "systems/fluids/fluid_probe.hpp"
#include "systems/fluids/sea_chart.hpp"
#include "systems/hulls/holds.hpp"
#include "systems/hulls/hull.hpp"
#include "systems/hulls/spilling.hpp"
#include "systems/hulls/state.hpp"
#include "terrain/nature.hpp"

namespace unmoor {
namespace {

struct FloodRules {
    /// An opening passes this share of its area times the speed of a fall from the head.
    double discharge = 0.6;
    /// Metres: levels that differ by less are even, and a pool that is this near to the sea is awash.
    double least_head = 1e-3;
    double awash_head = 0.2;
    /// m³ in a tick: more keeps the group awake, and more is seen as a jet.
    double restless_flow = 1e-3;
    double jet_flow = 0.02;
    u64 jet_ticks = 4;
    /// A crest climbs a side by this share of its height.
    double run_up = 0.4;
};
constexpr FloodRules flooding_rules;
constexpr double nothing = -std::numeric_limits<double>::infinity();
constexpr double endless = std::numeric_limits<double>::infinity();

/// One end of a link: a compartment, or the world outside that link.
struct Side {
    u32 compartment = Link::outside;
    FluidId fluid{};
    double level = nothing;
    double volume = endless;
    bool full = false;
    bool changed = false;
    /// The level differs from one opening to the next.
    bool has_waves = false;

    bool is_outside() const { return compartment == Link::outside; }
};

struct Rate {
    /// m³/s.
    double flow = 0.0;
    /// The lowest point of the openings that pass any, and the one that it belongs to.
    double sill = endless;
    Opening lowest;
};

class Flooder {
public:
    Flooder(World& world, Group& group, const Swell& swell)
        : world_(world),
          group_(group),
          hull_(*group.get<HullState>().hull),
          up_(up_in(group)),
          swell_(swell),
          is_rough_(swell.roughness() > 0.0),
          ships_seas_(is_rough_ && is_attended(world, group)),
          fluid_probe_(world.terrain) {}

    bool run() {
        if (!sound_outside() && !group_.grid.hold.is_wet()) return false;
        const std::vector<Pool> before = group_.grid.hold.pools;
        level_pools();
        find_exits();
        for (size_t link = 0; link < hull_.links.size(); ++link) pass(link);
        for (const Side& side : insides_) {
            if (side.changed) set_pool(group_, side.compartment, side.fluid, side.volume);
        }
        mark_awash();
        if (before != group_.grid.hold.pools) pools_changed(world_, group_);
        return moved_ > flooding_rules.restless_flow;
    }

private:
    double origin() const { return group_.record.pose.origin.xyz.y; }
    WorldBounds in_world(const CellBox& box) const { return group_.record.pose.to_world(bounds_of(box)); }
    Side& far_side(size_t link) {
        return hull_.links[link].to == Link::outside ? outsides_[link] : insides_[hull_.links[link].to];
    }

    std::optional<Waterline> surface_at(const Link::Patch& patch) {
        const WorldBounds bounds = in_world(patch.bounds);
        const Waters waters = world_.get<SeaChart>().over(world_.terrain, bounds);
        if (waters.kind == Waters::Kind::dry) return std::nullopt;
        if (waters.kind == Waters::Kind::level) return Waterline{waters.fluid, waters.surface};
        for (const Opening& opening : patch.openings) {
            const WorldPos middle = group_.record.pose.to_world(opening.center());
            const double half = opening.extent(up_) / 2.0;
            if (const auto found = fluid_probe_.surface(middle + Vec3(0, half, 0), middle.xyz.y - half)) return found;
        }
        return std::nullopt;
    }

    /// The level of the sea at an opening, among waves. With nobody near they are averaged out, so that only what would
    /// leak in a calm lets them in.
    double wave_level_at(const Opening& opening) const {
        const GridPos at = opening.center();
        if (!ships_seas_) return glm::dot(at.xyz, up_) + std::as_const(group_).get<Seaway>().mean.depth_of(at);
        const double rise = swell_.at(group_.record.pose.to_world(at)).rise;
        return still_sea_height + rise + flooding_rules.run_up * std::max(0.0, rise) - origin();
    }

    double sill_of(const Opening& opening) const {
        return glm::dot(opening.center().xyz, up_) - std::max(opening.extent(up_), flooding_rules.least_head) / 2.0;
    }

    /// Among waves each opening has a level of its own. The link's is that of the one which takes in most, or if none
    /// takes any in, the lowest. Returns whether the sea is over any of them.
    bool sound_waves(size_t index) {
        const Link& link = hull_.links[index];
        const Pool& pool = group_.grid.hold.pools[link.from];
        const double inside = pool ? glm::dot(pool.surface.xyz, up_) : nothing;
        const double highest = still_sea_height + (1.0 + flooding_rules.run_up) * swell_.reach() - origin();
        double most_head = 0.0;
        double inward = nothing;
        double lowest = endless;
        bool any = false;
        for (const Link::Patch& patch : link.patches) {
            if (heights_of(patch.bounds, up_).low >= highest) continue;
            for (const Opening& opening : patch.openings) {
                if (!opening.is_open(group_.grid)) continue;
                const double level = wave_level_at(opening);
                const double sill = sill_of(opening);
                any |= level > sill;
                lowest = std::min(lowest, level);
                const double head = level - std::max(sill, inside);
                if (head > most_head) std::tie(most_head, inward) = std::pair(head, level);
            }
        }
        if (!any) return false;
        Cell top = cell_of(in_world(link.bounds).center());
        top.y = sea_top_cell;
        outsides_[index] = {
            .fluid = world_.terrain.fluid(top).id(), .level = most_head > 0.0 ? inward : lowest, .has_waves = true};
        return true;
    }

    /// Whether the world's fluid is at any opening.
    bool sound_outside() {
        bool any = false;
        outsides_.resize(hull_.links.size());
        for (size_t index = 0; index < hull_.links.size(); ++index) {
            const Link& link = hull_.links[index];
            if (link.to != Link::outside) continue;
            const WorldBounds bounds = in_world(link.bounds);
            if (is_rough_ && has_sea_surface(world_.terrain, bounds.center())) {
                any |= sound_waves(index);
                continue;
            }
            if (!may_be_wet(world_.terrain, cells_of(bounds))) continue;
            for (const Link::Patch& patch : link.patches) {
                const std::optional<Waterline> sea = surface_at(patch);
                if (!sea || sea->height - origin() <= outsides_[index].level) continue;
                outsides_[index] = {.fluid = sea->fluid, .level = sea->height - origin()};
                any = true;
            }
        }
        return any;
    }

    void level_pools() {
        for (u32 index = 0; index < hull_.compartments.size(); ++index) {
            const Pool& pool = group_.grid.hold.pools[index];
            if (pool) set_pool(group_, index, pool.fluid, pool.volume);
            insides_.push_back({index, pool.fluid, pool ? glm::dot(pool.surface.xyz, up_) : nothing, pool.volume,
                                pool.volume > hull_.compartments[index].capacity - least_pool});
        }
    }

    u32 pipe_of(u32 compartment) {
        while (pipes_[compartment] != compartment) compartment = pipes_[compartment] = pipes_[pipes_[compartment]];
        return compartment;
    }

    /// Full compartments that open on each other are one pipe: what is pressed into it leaves by one of its exits.
    void find_exits() {
        pipes_.resize(insides_.size());
        std::iota(pipes_.begin(), pipes_.end(), 0U);
        for (size_t link = 0; link < hull_.links.size(); ++link) {
            const Side& near = insides_[hull_.links[link].from];
            const Side& far = far_side(link);
            if (near.full && far.full && is_open(hull_.links[link])) {
                pipes_[pipe_of(near.compartment)] = pipe_of(far.compartment);
            }
        }
        for (size_t link = 0; link < hull_.links.size(); ++link) {
            Side& near = insides_[hull_.links[link].from];
            Side& far = far_side(link);
            if (near.full != far.full) {
                exits_[pipe_of((near.full ? near : far).compartment)].emplace_back(link, near.full ? &far : &near);
            }
        }
    }

    bool is_open(const Link& link) const {
        return std::ranges::any_of(link.patches, [&](const Link::Patch& patch) {
            return std::ranges::any_of(patch.openings,
                                       [&](const Opening& opening) { return opening.is_open(group_.grid); });
        });
    }

    /// The ground stops a hole that it lies against.
    bool is_stopped(const Link& link, const Opening& opening) const {
        if (link.to != Link::outside) return false;
        const GridPos beyond = opening.center() + Vec3(offset_of(opening.face)) * (opening.gates + 0.1);
        return is_solid_at(world_.terrain, GridPos(group_.record.pose.to_world(beyond).xyz));
    }

    /// From a side to a level that is lower. `beyond` is the side that has that level, if there is one.
    Rate rate_of(const Link& link, const Side& source, double low, const Side* beyond = nullptr) const {
        const Side* sea = &outsides_[static_cast<size_t>(&link - hull_.links.data())];
        const bool from_waves = sea->has_waves && &source == sea;
        const bool into_waves = sea->has_waves && beyond == sea;
        const double highest = from_waves ? endless : source.level;
        Rate rate;
        if (source.level - low < flooding_rules.least_head || highest <= heights_of(link.bounds, up_).low) return rate;
        for (const Link::Patch& patch : link.patches) {
            if (highest <= heights_of(patch.bounds, up_).low) continue;
            for (const Opening& opening : patch.openings) {
                const double extent = std::max(opening.extent(up_), flooding_rules.least_head);
                const double sill = sill_of(opening);
                const double high = from_waves ? wave_level_at(opening) : source.level;
                if (high <= sill + flooding_rules.least_head || !opening.is_open(group_.grid) ||
                    is_stopped(link, opening)) {
                    continue;
                }
                const double wet = std::min(1.0, (high - sill) / extent);
                const double head =
                    high - std::max(into_waves ? wave_level_at(opening) : low, sill + wet * extent / 2.0);
                if (head <= 0.0) continue;
                rate.flow += wet * std::sqrt(head);
                if (sill < rate.sill) rate = {rate.flow, sill, opening};
            }
        }
        rate.flow *= flooding_rules.discharge * std::sqrt(2.0 * world_.gravity());
        return rate;
    }

    double volume_under(const Side& side, double level) const {
        return wetted(hull_.compartments[side.compartment], up_, level).volume.total;
    }

    void pass(size_t link) {
        Side* source = &insides_[hull_.links[link].from];
        Side* sink = &far_side(link);
        if (sink->level > source->level) std::swap(source, sink);
        if (source->level == nothing) return;
        if (!sink->full) return transfer(*source, *sink, rate_of(hull_.links[link], *source, sink->level, sink));

        const auto exits = exits_.find(pipe_of(sink->compartment));
        if (exits == exits_.end() || source->full) return;
        Rate best;
        for (const auto& [exit, beyond] : exits->second) {
            const Rate out = beyond == source ? Rate() : rate_of(hull_.links[exit], *source, beyond->level, beyond);
            if (out.flow > best.flow) std::tie(best, sink) = std::pair(out, beyond);
        }
        if (best.flow == 0.0) return;
        const Rate in = rate_of(hull_.links[link], *source, std::max(sink->level, best.sill));
        transfer(*source, *sink, {std::min(in.flow, best.flow), std::max(in.sill, best.sill), best.lowest});
    }

    FluidId source_of(FluidId fluid) const { return source_for(*world_.content, fluid); }
    WorldPos mouth_of(const Opening& opening) const {
        return group_.record.pose.to_world(center_of(opening.cell) +
                                           Vec3(offset_of(opening.face)) * (opening.gates + 1.0));
    }

    /// Whether a whole source passes in this tick, at that rate. The group stays awake meanwhile.
    bool is_due(const Rate& rate) {
        moved_ += 1.0;
        return world_.record.tick % static_cast<u64>(std::clamp(1.0 / (rate.flow * tick_seconds), 1.0, 200.0)) == 0;
    }

    /// Each of these two moves a limited fluid between the world and a compartment, and returns how many m³.
    double draw_in(const Side& outside, const Rate& rate, double room) {
        if (room < 1.0) return 0.0;
        const double moved = moved_;
        if (!is_due(rate)) return 0.0;
        if (drain_source(world_, group_, mouth_of(rate.lowest), source_of(outside.fluid))) return 1.0;
        moved_ = moved;
        return 0.0;
    }

    double spill_out(const Side& inside, const Rate& rate, double spare, double trickle) {
        double aboard = 0.0;
        for (const Side& side : insides_) aboard += side.fluid == inside.fluid ? side.volume : 0.0;
        // What there is over the whole buckets just runs away.
        const double rest = aboard - std::floor(aboard + least_pool);
        if (rest > least_pool) return std::min(rest, trickle);
        if (spare < 1.0 - least_pool) return 0.0;
        const std::optional<Cell> place = spill_place(world_, group_, mouth_of(rate.lowest), inside.fluid);
        // One that would stand high enough to run back in stays aboard.
        const double level = place ? place->y + 1.0 - origin() : nothing;
        if (level > rate.sill + 0.05 && volume_under(inside, level) > inside.volume - 1.0 + least_pool) return 0.0;
        if (!is_due(rate)) return 0.0;
        if (place) spill_source(world_, *place, inside.fluid);
        return 1.0;
    }

    /// No more moves than would make the two levels even.
    void transfer(Side& source, Side& sink, const Rate& rate) {
        if (rate.flow == 0.0 || (source.is_outside() && sink.is_outside())) return;
        const double floor = std::max(sink.level, rate.sill);
        const double spare = source.is_outside() ? endless : source.volume - volume_under(source, floor);
        const double room = sink.is_outside() ? endless : volume_under(sink, source.level) - sink.volume;
        if (spare <= 0.0 || room <= 0.0) return;
        double amount = std::min(rate.flow * tick_seconds, 1.0 / (1.0 / spare + 1.0 / room));
        if (amount < least_pool && sink.volume == 0.0) return;
        const Content& content = *world_.content;
        const bool is_limited = !renews(content, source.fluid);
        if (!sink.is_outside() && sink.volume > 0.0 && source_of(sink.fluid) != source_of(source.fluid)) {
            // A limited fluid does not get in with another, and is quenched by one that renews.
            if (is_limited) return;
            if (!renews(content, sink.fluid)) sink = {sink.compartment, source.fluid, nothing, 0.0};
        }
        if (is_limited && (source.is_outside() || sink.is_outside())) {
            amount = source.is_outside() ? draw_in(source, rate, room) : spill_out(source, rate, spare, amount);
            if (amount == 0.0) return;
        }
        moved_ += amount;
        if (!sink.is_outside()) {
            if (amount > flooding_rules.jet_flow && sink.level < rate.sill + 1.0) {
                show_jet(source.fluid, rate.lowest, amount);
            }
            if (amount > sink.volume) sink.fluid = source.fluid;
            const double from = std::max(sink.level, heights_of(hull_.compartments[sink.compartment].bounds, up_).low);
            const double top =
                std::min(source.level, heights_of(hull_.compartments[sink.compartment].bounds, up_).high);
            sink.level = std::lerp(from, top, amount / room);
            sink.volume += amount;
            sink.changed = true;
        }
        if (!source.is_outside()) {
            source.level = std::lerp(source.level, floor, amount / spare);
            source.volume -= amount;
            source.changed = true;
        }
    }

    void show_jet(FluidId fluid, const Opening& opening, double amount) {
        if (world_.record.tick % flooding_rules.jet_ticks != 0 || jets_++ >= 4) return;
        const GridPos at = center_of(opening.cell);
        const Effect jet = splash_effect(*world_.content, fluid, group_.record.id, at, std::min(0.5, 0.2 + amount));
        world_.emit(EffectMade{jet, group_.record.pose.to_world(at)});
    }

    /// From the outside in, through the openings that are under the sea.
    void mark_awash() {
        std::vector<Pool>& pools = group_.grid.hold.pools;
        std::vector seas(pools.size(), nothing);
        const auto reaches = [&](const Link& link, double sea, u32 into) {
            const Side& side = insides_[into];
            if (sea == nothing || seas[into] != nothing || !pools[into] || sea <= heights_of(link.bounds, up_).low) {
                return false;
            }
            const double leeway =
                flooding_rules.awash_head + (pools[into].awash ? std::as_const(group_).get<Seaway>().reach / 2.0 : 0.0);
            const bool even = std::abs(side.level - sea) < leeway || (side.full && side.level < sea);
            if (even && is_open(link) && rate_of(link, {.level = sea}, nothing).flow > 0.0) seas[into] = sea;
            return seas[into] != nothing;
        };
        for (bool spreading = true; std::exchange(spreading, false);) {
            for (size_t index = 0; index < hull_.links.size(); ++index) {
                const Link& link = hull_.links[index];
                const bool inner = link.to != Link::outside;
                spreading |= reaches(link, inner ? seas[link.to] : outsides_[index].level, link.from);
                spreading |= inner && reaches(link, seas[link.from], link.to);
            }
        }
        for (size_t index = 0; index < pools.size(); ++index) pools[index].awash = seas[index] != nothing;
    }

    World& world_;
    Group& group_;
    const Hull& hull_;
    Vec3 up_;
    const Swell& swell_;
    bool is_rough_;
    bool ships_seas_;
    FluidProbe fluid_probe_;
    /// By compartment, and by link.
    std::vector<Side> insides_;
    std::vector<Side> outsides_;
    std::vector<u32> pipes_;
    std::map<u32, std::vector<std::pair<size_t, Side*>>> exits_;
    double moved_ = 0.0;
    int jets_ = 0;
};

}  // namespace

bool flood_group(World& world, Group& group, const Swell& swell) {
    return group.get<HullState>().hull && group.get<HullState>().hull->shape && Flooder(world, group, swell).run();
}

}  // namespace unmoor
