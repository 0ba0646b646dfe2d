#include "systems/hulls/immersion.hpp"

#include "model/stacks.hpp"
#include "systems/fluids/fluid_probe.hpp"
#include "systems/fluids/sea_chart.hpp"
#include "systems/hulls/holds.hpp"
#include "systems/hulls/hull.hpp"
#include "systems/hulls/samples.hpp"
#include "systems/hulls/soaking.hpp"
#include "systems/hulls/state.hpp"

namespace unmoor {
namespace {

/// m/s. A kind's `current_speed` is for a fluid with this one.
constexpr double standard_current = 1.5;
constexpr double splash_speed = 2.0;

/// The fluid of the larger group's compartment that a group lies in, unless that is one with the sea.
std::optional<Waters> waters_in_hold(const World& world, const Group& group) {
    const WorldPos center = group.center();
    for (const VolumeId id : world.group_index.near({center, center})) {
        const Grid& ship = world.groups.at(id).grid;
        const Pool* pool = ship.block_count() > group.grid.block_count()
                               ? ship.pool_at(cell_of(ship.pose().to_grid(center)))
                               : nullptr;
        if (!pool || pool->awash) continue;
        return *pool ? Waters{Waters::Kind::level, pool->fluid, ship.pose().to_world(pool->surface).xyz.y} : Waters();
    }
    return std::nullopt;
}

class Immerser {
public:
    Immerser(World& world, Group& group, const Swell& swell)
        : world_(world),
          group_(group),
          pose_(group.record.pose),
          turn_(glm::mat3_cast(pose_.rotation)),
          up_(up_in(group)),
          swell_(&swell),
          fluid_probe_(world.terrain) {}

    Immersion run() {
        const Grid& grid = group_.grid;
        bool wet = may_be_wet(world_.terrain, cells_of(within_waves(grid.world_bounds())));
        open_sea_ = wet ? waters_in_hold(world_, group_) : std::nullopt;
        is_in_hold_ = open_sea_.has_value();
        if (is_in_hold_) {
            wet = open_sea_->kind != Waters::Kind::dry;
            static const Swell still;
            swell_ = &still;
        }
        // A long, thin group that lies askew has far more sea within its bounds than under its bricks.
        const Vec3 half = grid.world_bounds().half_size() / double{Bricks::side};
        if (wet && !is_in_hold_ && grid.block_count() > summed_blocks &&
            half.x * half.z <= static_cast<double>(grid.brick_count())) {
            const Waters all = waters_over(grid.bounds());
            if (all.kind == Waters::Kind::level || all.kind == Waters::Kind::sunk) open_sea_ = all;
        }
        if (wet && group_.kind->drags_by_shape) {
            skins_ = &group_.get<SkinCache>();
            skins_->follow_hold(grid);
        }
        for (size_t slot = 0; wet && slot < grid.brick_count(); ++slot) add_brick(slot);
        sum_.buoyant = sum_.displaced;
        if (const double lift = lift_left_in_blocks(group_); lift < 1.0) {
            for (Moments* sums : {&sum_.displaced, &sum_.waterplane}) sums->add(std::exchange(*sums, {}), lift);
        }
        for (size_t index = 0;
             group_.get<HullState>().hull && index < group_.get<HullState>().hull->compartments.size(); ++index) {
            add_compartment(group_.get<HullState>().hull->compartments[index], grid.hold.pools[index],
                            wet && group_.kind->floats_on_air);
        }
        sum_.splashes = ring_.splashes();
        return std::move(sum_);
    }

private:
    WorldPos in_world(GridPos point) const { return pose_.origin + turn_ * point.xyz; }
    /// Taller by as much as the surface rises and falls.
    WorldBounds within_waves(const WorldBounds& box) const {
        const Vec3 reach(0.0, swell_->reach(), 0.0);
        return {box.min - reach, box.max + reach};
    }
    Waters waters_over(const CellBox& box) const {
        if (open_sea_) {
            const double lowest = pose_.origin.xyz.y + heights_of(box, up_).low - swell_->reach();
            return lowest >= open_sea_->surface ? Waters() : *open_sea_;
        }
        return world_.get<SeaChart>().over(world_.terrain, within_waves(pose_.to_world(bounds_of(box))));
    }

    /// Drags a point toward the motion of the fluid in a cell. The swell only rocks and turns a group, or over the
    /// hours it would carry it off.
    void push(double drag, GridPos point, const FluidType& fluid, Cell cell, Vec3 swell) {
        const double pace = group_.kind->current_speed * fluid.current_speed / standard_current;
        const Vec3 current = pace > 0.0 && !is_in_hold_ ? fluid_probe_.flow(cell) * pace : Vec3(0.0);
        if (current == Vec3(0.0) && swell == Vec3(0.0)) return;
        sum_.force += (current + Vec3(0.0, swell.y, 0.0)) * drag;
        sum_.torque += glm::cross(turn_ * (point - group_.mass.center), (current + swell) * drag);
    }

    void note_splash(GridPos point, FluidId fluid, double depth) {
        const WorldPos at = in_world(point);
        const double speed = lifted_ - group_.velocity_at(at).y;
        if (speed > splash_speed) ring_.add({at + Vec3(0, depth, 0), fluid, speed});
    }

    /// Returns its drag, in N per m/s.
    double add_sample(const Sample& sample, FluidId id, double wet, double height) {
        const FluidType& fluid = (*world_.content)[id];
        const double full = fluid.density * sample.volume * sample.buoyancy;
        const double drag =
            fluid.drag * sample.drag * sample.density * group_.record.trim.density_scale * sample.volume * wet;
        sum_.displaced.add_point(full * wet, sample.center.xyz);
        sum_.drag.add_point(drag, sample.center.xyz);
        const bool at_surface = wet < 0.999;
        if (at_surface) sum_.waterplane.add_point(full / height, sample.center.xyz);
        if (at_surface || !group_.get<HullState>().afloat) note_splash(sample.center, id, (wet - 0.5) * height);
        return drag;
    }

    /// `wet_share(layer)` says how much of each layer of the brick is in the fluid.
    template <class WetShare>
    void add_skin(size_t slot, FluidId fluid, WetShare wet_share) {
        if (!skins_) return;
        sum_.fluid = fluid;
        for (const auto& [layer, skin] : skins_->of(group_.grid, slot).layers) {
            sum_.skin.add_layer(skin, wet_share(layer), up_.y);
        }
    }

    void sound_samples(size_t slot) {
        const Brick& brick = group_.grid.brick(slot);
        // The m³ of each layer, and how many of those are wet.
        std::array<double, Bricks::side> volumes{};
        std::array<double, Bricks::side> wet_volumes{};
        FluidId fluid = FluidId::none;
        for_each_sample(group_.grid, brick, brick.live, [&](const Sample& sample) {
            const int layer = std::clamp(cell_of(sample.center).y - cells_of(brick.pos).min.y, 0, Bricks::side - 1);
            volumes[layer] += sample.volume;
            const WorldPos at = in_world(sample.center);
            const double height = glm::dot(glm::abs(up_), sample.size);
            const Swell::Motion swell = swell_->at(at);
            lifted_ = swell.velocity.y * swell_->roughness();
            const FluidProbe::Sounding sounding = fluid_probe_.sound(at - Vec3(0.0, swell.rise, 0.0), height);
            if (sounding.wet <= 0.0) return;
            const double drag = add_sample(sample, sounding.fluid, sounding.wet, height);
            push(drag, sample.center, (*world_.content)[sounding.fluid], sounding.cell, swell.velocity);
            wet_volumes[layer] += sample.volume * sounding.wet;
            fluid = sounding.fluid;
        });
        if (fluid == FluidId::none) return;
        add_skin(slot, fluid, [&](int layer) { return wet_volumes[layer] / std::max(volumes[layer], 1e-9); });
    }

    SunkSums sum_up(const Brick& brick, const BrickMask& among) const {
        SunkSums sums;
        for_each_sample(group_.grid, brick, among, [&](const Sample& sample) {
            sums.volume.add_point(sample.volume * sample.buoyancy, sample.center.xyz);
            sums.drag.add_point(sample.volume * sample.density * sample.drag, sample.center.xyz);
        });
        return sums;
    }

    BrickSums& sums_of(size_t slot) {
        group_.get<HullState>().brick_sums.resize(group_.grid.brick_count());
        std::optional<BrickSums>& sums = group_.get<HullState>().brick_sums[slot];
        const Brick& brick = group_.grid.brick(slot);
        return sums ? *sums : sums.emplace(sum_up(brick, brick.live));
    }

    void add_sunk(const SunkSums& sums, const FluidType& fluid) {
        sum_.displaced.add(sums.volume, fluid.density);
        sum_.drag.add(sums.drag, fluid.drag * group_.record.trim.density_scale);
    }

    /// For a brick that a flat surface runs through. Only the layers that it cuts are taken block by block.
    void add_layers(size_t slot, const CellBox& cells, FluidId fluid, const WaterPlane& plane) {
        const auto& [up, level] = plane;
        const Brick& brick = group_.grid.brick(slot);
        BrickMask cut;
        std::array<double, Bricks::side> wet_shares{};
        for (int y = cells.min.y; y <= cells.max.y; ++y) {
            const int layer = y - cells_of(brick.pos).min.y;
            const HeightRange heights = heights_of({{cells.min.x, y, cells.min.z}, {cells.max.x, y, cells.max.z}}, up);
            wet_shares[layer] = std::clamp((level - heights.low) / (heights.high - heights.low), 0.0, 1.0);
            if (level >= heights.high) {
                std::vector<SunkSums>& layers = sums_of(slot).layers;
                while (std::ssize(layers) <= layer) {
                    layers.push_back(sum_up(brick, brick.live.layer(static_cast<int>(layers.size()))));
                }
                add_sunk(layers[layer], (*world_.content)[fluid]);
            } else if (level > heights.low) {
                cut = cut | brick.live.layer(layer);
            }
        }
        for_each_sample(group_.grid, brick, cut, [&](const Sample& sample) {
            const double height = glm::dot(glm::abs(plane.up), sample.size);
            const double wet = plane.depth_of(sample.center) / height + 0.5;
            if (wet > 0.0) add_sample(sample, fluid, std::min(wet, 1.0), height);
        });
        if (wet_shares == decltype(wet_shares){}) return;
        add_skin(slot, fluid, [&](int layer) { return wet_shares[layer]; });
    }

    void add_brick(size_t slot) {
        const Brick& brick = group_.grid.brick(slot);
        if (group_.grid.block_count() <= summed_blocks && !is_in_hold_) return sound_samples(slot);
        const CellBox cells = cells_of(brick.pos).clipped(group_.grid.bounds());
        const Waters waters = cells.empty() ? Waters() : waters_over(cells);
        if (waters.kind == Waters::Kind::dry) return;
        if (waters.kind == Waters::Kind::mixed) return sound_samples(slot);

        const FluidType& fluid = (*world_.content)[waters.fluid];
        WorldPos middle = in_world(bounds_of(cells).center());
        const Swell::Motion swell = swell_->at(middle);
        lifted_ = swell.velocity.y * swell_->roughness();
        const bool is_tilted = swell_->roughness() > 0.0 && waters.kind == Waters::Kind::level &&
                               pose_.origin.xyz.y + heights_of(cells, up_).high > waters.surface - swell_->reach();
        const WaterPlane plane = is_tilted ? swell_->over(pose_, cells, waters.surface)
                                           : WaterPlane{up_, waters.surface + swell.rise - pose_.origin.xyz.y};
        const Moments before = sum_.drag;
        if (waters.kind == Waters::Kind::sunk || plane.level >= heights_of(cells, plane.up).high) {
            add_sunk(sums_of(slot).whole, fluid);
            if (skins_) {
                sum_.fluid = waters.fluid;
                if (const BrickSkin& skin = skins_->of(group_.grid, slot); skin.whole) sum_.skin.add(*skin.whole);
            }
        } else {
            add_layers(slot, cells, waters.fluid, plane);
        }
        const double drag = sum_.drag.total - before.total;
        middle.xyz.y = std::min(middle.xyz.y, waters.surface - 0.1);
        if (drag > 1e-6) {
            push(drag, GridPos((sum_.drag.first - before.first) / drag), fluid, cell_of(middle), swell.velocity);
        }
    }

    /// The space of a bay that lies under the surface outside, by kg.
    void add_air(const Bay& bay, Wetted& air) {
        const Waters waters = waters_over(bay.bounds);
        if (waters.kind == Waters::Kind::dry) return;
        const auto take = [&](const auto& space, FluidId fluid, const WaterPlane& plane) {
            Wetted under;
            under.add(space, plane.up, plane.level);
            air.volume.add(under.volume, (*world_.content)[fluid].density);
            air.surface.add(under.surface, (*world_.content)[fluid].density);
        };
        // The plane of the waves over a still surface at 0.
        const WaterPlane waves = swell_->over(pose_, bay.bounds, 0.0);
        if (waters.kind != Waters::Kind::mixed) {
            return take(bay, waters.fluid, {waves.up, waves.level + waters.surface});
        }
        for (const Span& span : bay.spans) {
            const WorldBounds bounds = pose_.to_world(bounds_of({span.base, span.base + Int3(0, span.length - 1, 0)}));
            const double rise = swell_->roughness() > 0.0 ? swell_->at(bounds.center()).rise : 0.0;
            const WorldPos top(bounds.center().xyz.x, bounds.max.xyz.y - rise, bounds.center().xyz.z);
            if (const auto sea = fluid_probe_.surface(top, bounds.min.xyz.y - rise)) {
                take(span, sea->fluid, {waves.up, waves.level + sea->height});
            }
        }
    }

    /// All of its space lifts as if it were dry, and what is in it weighs.
    void add_compartment(const Compartment& compartment, const Pool& pool, bool lifts) {
        Wetted air;
        for (size_t bay = 0; lifts && bay < compartment.bays.size(); ++bay) add_air(compartment.bays[bay], air);
        sum_.displaced.add(air.volume, 1.0);
        sum_.waterplane.add(air.surface, 1.0);
        const double density = (*world_.content)[pool.fluid].density;
        if (air.volume.total > 0.0) {
            sum_.buoyant.add(air.volume, std::max(0.0, 1.0 - pool.volume * density / air.volume.total));
        }
        if (!pool || (pool.awash && !group_.kind->floats_on_air)) return;
        const Wetted inside = wetted(compartment, up_, glm::dot(pool.surface.xyz, up_));
        sum_.carried.add(inside.volume, density);
        if (pool.awash) {
            sum_.awash.add(inside.surface, density);
        } else {
            sum_.free_surface += inside.surface.spread() * density;
        }
    }

    World& world_;
    Group& group_;
    const Pose& pose_;
    Mat3 turn_;
    Vec3 up_;
    const Swell* swell_;
    FluidProbe fluid_probe_;
    /// Of one still fluid that lies all around the group, which spares each brick a look at the chart.
    std::optional<Waters> open_sea_;
    /// That fluid is another group's, and the world's does not reach it.
    bool is_in_hold_ = false;
    /// Null unless it drags by its shape.
    SkinCache* skins_ = nullptr;
    /// m/s at which the wind's waves raise the water at the samples in hand.
    double lifted_ = 0.0;
    Immersion sum_;
    SplashRing ring_{group_.center()};
};

}  // namespace

Immersion immerse(World& world, Group& group, const Swell& swell) {
    return Immerser(world, group, swell).run();
}

}  // namespace unmoor
