#include "motion/fluid_sample.hpp"
#include "script/api_rules.hpp"
#include "script/block_search.hpp"
#include "script/event_tables.hpp"
#include "voxel/raycast.hpp"
#include "world/actors.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/islands.hpp"

// Ray casts, and searches of an area.
namespace unmoor::lua {
namespace {

struct AreaSearchRules {
    /// Metres.
    double longest_ray = 512.0;
    /// A ray is cast in lengths of this, so that it loads no terrain beyond what it meets.
    double ray_stretch = 16.0;
    /// Fluid is sampled this often along a ray, and its surface then found by halving that so many times.
    double fluid_step = 0.125;
    int fluid_halvings = 12;
    double widest_radius = 1e6;
    double widest_block_radius = 64.0;
    i64 most_blocks = 100'000;
    /// What the engine's work counts as, in steps of the caller.
    i64 cells_per_step = 4;
    i64 steps_per_metre = 10;
    i64 steps_per_fluid_metre = 100;
};
constexpr AreaSearchRules area_search_rules;

/// By `BlockId`.
std::vector<bool> wanted_blocks_of(const Content& content, const Value& names) {
    std::vector<bool> wanted(content.block_count());
    const auto want = [&](const Value& name) {
        const std::optional<BlockId> block = content.find_block(name.string());
        if (!block) name.reject("the name of a block");
        wanted[raw(*block)] = true;
    };
    names.is_table() ? names.for_each_item(want) : want(names);
    return wanted;
}

int find_blocks_in_box(Call& call) {
    const CellBox box = box_of(call, 2);
    must(check_box_size(box));
    const Value limit = call.arg(5, "limit");
    const i64 most =
        limit.given() ? limit.integer(1, area_search_rules.most_blocks) : area_search_rules.most_blocks + 1;
    const Site corner = site_of_self(call, box.min, box);
    const std::vector<bool> wanted = wanted_blocks_of(corner.content(), call.arg(4, "names"));
    std::vector<Cell> found;
    const i64 read = search_blocks(corner.world, corner.volume, box, wanted, [&](Cell cell, StateId /*state*/) {
        found.push_back(cell);
        return std::ssize(found) < most;
    });
    scene_of(call).lua.spend(read / area_search_rules.cells_per_step);
    if (std::ssize(found) > area_search_rules.most_blocks) {
        throw ScriptError("there are more than 100,000: search a smaller box, or give a limit");
    }
    std::ranges::sort(found, {}, [](Cell cell) { return std::tuple(cell.y, cell.z, cell.x); });
    call.give_table();
    for (const Cell cell : found) {
        call.give(cell);
        call.append();
    }
    return 1;
}

int find_nearest_block(Call& call) {
    const GridPos point(call.arg(2, "p").vector());
    double reach = number_within(call.arg(3, "radius"), 0, area_search_rules.widest_block_radius);
    const CellBox box = cells_of(GridBounds{point, point}.grown(reach));
    const Site middle = site_of_self(call, cell_of(point), box);
    const std::vector<bool> wanted = wanted_blocks_of(middle.content(), call.arg(4, "names"));
    std::optional<Cell> nearest;
    const i64 read = search_blocks(middle.world, middle.volume, box, wanted, [&](Cell cell, StateId /*state*/) {
        const double distance = glm::length(center_of(cell) - point);
        if (nearest ? distance < reach : distance <= reach) std::tie(nearest, reach) = std::pair(cell, distance);
        return true;
    });
    scene_of(call).lua.spend(read / area_search_rules.cells_per_step);
    return nearest ? call.give(*nearest) : call.give_nil();
}

/// The second and third arguments: a point and a radius, or the corners of a box.
class SearchedArea {
public:
    explicit SearchedArea(const Call& call) {
        const WorldPos first(call.arg(2, "p").vector());
        if (const Value extent = call.arg(3, "radius or corner"); extent.is_table()) {
            const Vec3 second = extent.vector();
            bounds = {WorldPos(glm::min(first.xyz, second)), WorldPos(glm::max(first.xyz, second))};
        } else {
            radius_ = number_within(extent, 0, area_search_rules.widest_radius);
            bounds = WorldBounds{first, first}.grown(*radius_);
        }
    }

    /// How far a thing is from the middle, if any of its box is in the area.
    std::optional<double> distance_of(const WorldBounds& thing) const {
        const double distance = thing.distance_to(bounds.center());
        return (radius_ ? distance <= *radius_ : bounds.overlaps(thing)) ? std::optional(distance) : std::nullopt;
    }

    WorldBounds bounds;

private:
    std::optional<double> radius_;
};

int find_groups_in_area(Call& call) {
    const Handle& handle = self_of(call, world_type);
    const World& world = stage_of(call, handle).world();
    const SearchedArea area(call);
    std::vector<std::pair<double, VolumeId>> found;
    const auto consider = [&](VolumeId id, const WorldBounds& bounds) {
        scene_of(call).lua.spend(1);
        if (const std::optional<double> distance = area.distance_of(bounds)) found.emplace_back(*distance, id);
    };
    for (const VolumeId id : world.group_index.near(area.bounds)) consider(id, world.groups.at(id).grid.world_bounds());
    for (const VolumeId id : stored_groups_over(world, area.bounds)) {
        consider(id, world.stored.groups.at(id).world_bounds());
    }
    std::ranges::sort(found);
    call.give_table();
    for (const auto& [distance, id] : found) {
        give_group(call, handle, id);
        call.append();
    }
    return 1;
}

int give_actors_in_area(Call& call, const std::function<bool(const Actor&)>& is_wanted) {
    const Handle& handle = self_of(call, world_type);
    World& world = stage_of(call, handle).world();
    const SearchedArea area(call);
    std::vector<std::pair<double, const Actor*>> found;
    for (const Actor* actor : actors_near(world, area.bounds)) {
        scene_of(call).lua.spend(1);
        if (!actor->record.health.alive() || !is_wanted(*actor)) continue;
        if (const auto distance = area.distance_of(bounds_of(world, *actor))) found.emplace_back(*distance, actor);
    }
    std::ranges::stable_sort(found, {}, [](const auto& each) { return each.first; });
    call.give_table();
    for (const auto& [distance, actor] : found) {
        give_actor(call, handle.stage, *actor);
        call.append();
    }
    return 1;
}

int find_players_in_area(Call& call) {
    return give_actors_in_area(call, &Actor::is_player);
}

int find_entities_in_area(Call& call) {
    const Content& content = *stage_of(call, self_of(call, world_type)).world().content;
    const Value name = call.arg(4, "kind");
    const std::optional<EntityKind> kind = name.given() ? content.find_entity_kind(name.string()) : std::nullopt;
    if (name.given() && !kind) name.reject(R"(the name of a creature or a projectile, "tnt" or "item")");
    return give_actors_in_area(call, [&](const Actor& actor) {
        return !actor.is_player() && kind.value_or(actor.record.kind) == actor.record.kind;
    });
}

/// One cast, which keeps the nearest thing that it has met so far.
class ScriptRay {
public:
    explicit ScriptRay(Call& call)
        : call_(call),
          stage_(self_of(call, world_type).stage),
          world_(stage_of(call, {stage_}).world()),
          from_(call.arg(2, "from").vector()) {
        const Vec3 span = call.arg(3, "to").vector() - from_.xyz;
        reach_ = glm::length(span);
        if (reach_ > area_search_rules.longest_ray + 1e-6) {
            throw ScriptError(text("a ray is at most {} m long", area_search_rules.longest_ray));
        }
        if (reach_ > 0.0) direction_ = span / reach_;
        read_options(call.arg(4, "options").options({"blocks", "actors", "fluids", "ignore"}));
    }

    int cast() {
        const AreaSearchRules& rules = area_search_rules;
        for (int stretch = 0; stretch * rules.ray_stretch < reach_; ++stretch) {
            const double start = stretch * rules.ray_stretch;
            // Stretches overlap a little, so that a face at the very end of one is met.
            const double length = std::min(rules.ray_stretch + 0.01, reach_ - start);
            const WorldBounds box = WorldBounds{at(start), at(start)}.swept(direction_ * length).grown(1.0);
            must(readable(world_, VolumeId::world, cells_of(box)));
            std::vector<NamedVolume> volumes = volumes_near(world_, box);
            std::erase_if(volumes, [&](const NamedVolume& each) { return ignored_groups_.contains(each.id); });
            if (stops_) meet_blocks(volumes, start, length);
            if (meets_actors_) meet_actors(box);
            if (meets_fluids_) meet_fluids(volumes, start, std::min(start + length, reach_));
            const i64 per_metre = meets_fluids_ ? rules.steps_per_fluid_metre : rules.steps_per_metre;
            scene_of(call_).lua.spend(std::lround(length) * per_metre * std::ssize(volumes));
        }
        return give_hit();
    }

private:
    WorldPos at(double distance) const { return from_ + direction_ * distance; }

    void read_options(const Value& options) {
        const Value blocks = options["blocks"];
        if (blocks.is_string() && blocks.string() != "solid") blocks.reject(R"(true, false or "solid")");
        stops_ = blocks.is_string() ? &Geometry::collision : blocks.boolean(true) ? &Geometry::picking : nullptr;
        const Value actors = options["actors"];
        if (actors.is_string() && actors.string() != "all") actors.reject(R"(true, false or "all")");
        meets_lifeless_ = actors.is_string();
        meets_actors_ = meets_lifeless_ || actors.boolean(true);
        meets_fluids_ = options["fluids"].boolean();
        if (!options["ignore"].given()) return;
        options["ignore"].for_each_item([&](const Value& thing) {
            if (const auto* group = static_cast<const Handle*>(thing.userdata(group_type))) {
                ignored_groups_.insert(static_cast<VolumeId>(group->id));
            } else if (const auto* entity = static_cast<const Handle*>(thing.userdata(entity_type))) {
                ignored_actors_.insert(static_cast<ActorId>(entity->id));
            } else if (const auto* player = static_cast<const Handle*>(thing.userdata(player_type))) {
                if (const Actor* actor = world_.find_player(player->name.data())) {
                    ignored_actors_.insert(actor->record.id);
                }
            } else {
                thing.reject("a group, an entity or a player");
            }
        });
    }

    void meet_blocks(std::span<const NamedVolume> volumes, double start, double length) {
        const std::optional<RayHit> hit = cast_ray(volumes, at(start), direction_, length, stops_);
        if (!hit || start + hit->distance > reach_) return;
        reach_ = start + hit->distance;
        met_ = *hit;
    }

    void meet_actors(const WorldBounds& box) {
        for (const Actor* actor : meets_lifeless_ ? actors_near(world_, box) : living_near(world_, box)) {
            const WorldBounds body = bounds_of(world_, *actor);
            if (body.contains(from_) || ignored_actors_.contains(actor->record.id)) continue;
            if (const auto distance = distance_into(body, from_, direction_); distance && *distance < reach_) {
                reach_ = *distance;
                met_ = actor->record.id;
            }
        }
    }

    void meet_fluids(std::span<const NamedVolume> volumes, double start, double end) {
        const auto sample = [&](double distance) { return sample_fluid_at(volumes, at(distance)); };
        bool was_wet = sample(start).fluid != nullptr;
        for (double dry = start; dry < end;) {
            double wet = std::min(end, dry + area_search_rules.fluid_step);
            const FluidSample found = sample(wet);
            if (std::exchange(was_wet, found.fluid != nullptr) || !found.fluid) {
                dry = wet;
                continue;
            }
            for (int halving = 0; halving < area_search_rules.fluid_halvings; ++halving) {
                const double middle = (dry + wet) / 2.0;
                (sample(middle).fluid ? wet : dry) = middle;
            }
            reach_ = wet;
            met_ = found;
            return;
        }
    }

    void set_cell(VolumeId volume, Cell cell) {
        give_volume(call_, stage_, volume);
        call_.set_field("volume");
        call_.set("cell", cell);
    }

    int give_hit() {
        if (std::holds_alternative<std::monostate>(met_)) return call_.give_nil();
        const WorldPos point = at(reach_);
        call_.give_table();
        call_.set("position", point.xyz);
        call_.set("distance", reach_);
        if (const auto* hit = std::get_if<RayHit>(&met_)) {
            const Volume& volume = *world_.find_volume(hit->volume);
            set_cell(hit->volume, hit->cell);
            call_.set("before", hit->cell + offset_of(hit->face));
            call_.set("normal", volume.pose().rotation * Vec3(offset_of(hit->face)));
            call_.set("block", (*world_.content)[volume.block(hit->cell)].type->name);
        } else if (const auto* fluid = std::get_if<FluidSample>(&met_)) {
            set_cell(fluid->holder, cell_of(world_.pose_of(fluid->holder).to_grid(point)));
            call_.set("fluid", fluid->fluid->name);
        } else {
            const Actor& actor = *world_.find_actor(std::get<ActorId>(met_));
            const WorldBounds body = bounds_of(world_, actor);
            call_.set("normal", Vec3(offset_of(nearest_face((point - body.center()) / (body.half_size() + 1e-9)))));
            give_actor(call_, stage_, actor);
            call_.set_field(actor.is_player() ? "player" : "entity");
        }
        return 1;
    }

    Call& call_;
    size_t stage_;
    World& world_;
    WorldPos from_;
    Vec3 direction_{0.0};
    /// To what has been met, or to the ray's end.
    double reach_ = 0.0;
    /// Null if it passes through blocks.
    RayStops stops_ = nullptr;
    bool meets_actors_ = false;
    bool meets_lifeless_ = false;
    bool meets_fluids_ = false;
    std::set<VolumeId> ignored_groups_;
    std::set<ActorId> ignored_actors_;
    std::variant<std::monostate, RayHit, FluidSample, ActorId> met_;
};

}  // namespace

std::span<const Function> block_search_methods() {
    static constexpr Function functions[]{{"find_blocks", find_blocks_in_box}, {"nearest_block", find_nearest_block}};
    return functions;
}

std::span<const Function> world_search_methods() {
    static constexpr Function functions[]{{"raycast", [](Call& call) { return ScriptRay(call).cast(); }},
                                          {"find_groups", find_groups_in_area},
                                          {"find_players", find_players_in_area},
                                          {"find_entities", find_entities_in_area}};
    return functions;
}

}  // namespace unmoor::lua
