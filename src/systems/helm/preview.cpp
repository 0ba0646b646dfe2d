#include "systems/helm/preview.hpp"

#include "systems/vehicles/craft_power.hpp"
#include "systems/vehicles/parts.hpp"
#include "world/assemble.hpp"
#include "world/build_search.hpp"
#include "world/cell_boxes.hpp"
#include "world/terrain_cursor.hpp"

namespace unmoor {
namespace {

/// A preview stays this many ticks, so that the player can walk round it.
constexpr u64 preview_ticks = 600;
constexpr size_t max_preview_boxes = 8192;
/// So few blocks are surveyed on the spot. More take a worker this many ticks in lockstep.
constexpr size_t quick_forecast_blocks = 2048;
constexpr u64 forecast_ticks = 10;

/// A boat that a preview does not yet say anything about.
struct ForecastRequest {
    std::shared_ptr<const Preview> preview;
    std::vector<std::pair<Cell, StateId>> blocks;
    CellBox bounds;
    TrimRules rules;
};

struct Forecast {
    /// It is still to be started, after the one that is running.
    std::shared_ptr<const ForecastRequest> waiting;
    /// The preview that `job` adds to.
    std::shared_ptr<const Preview> preview;
    std::optional<Job<Preview>> job;
    u64 due = 0;
};

/// A component of the world.
struct Forecasts {
    std::map<ActorId, Forecast> by_actor;
};

std::string describe_plan(const TrimPlan& plan) {
    if (plan.sinks) return "\n" + in_lines(plan.trouble);
    std::string lines = text("\nIt will draw {:.1f} m", plan.waterline - plan.keel);
    if (plan.is_submarine) {
        lines += ", and can dive";
    } else if (plan.deck > plan.waterline) {
        lines += text("\nDeck {:.1f} m over the water", plan.deck - plan.waterline);
    }
    if (plan.trim.density_scale < 0.995) {
        lines += text("\nBlocks lightened to {:.0f}%", plan.trim.density_scale * 100.0);
    }
    if (plan.trim.ballast_mass >= 50.0) lines += text("\nBallast {:.1f} t", plan.trim.ballast_mass / 1000.0);
    return plan.trouble.empty() ? lines : lines + "\n" + in_lines(plan.trouble);
}

/// Any thread may call it.
Preview with_forecast(const Content& content, const ForecastRequest& request) {
    Preview preview = *request.preview;
    Grid grid(content);
    const Int3 origin = request.bounds.min - Cell{};
    for (const auto& [cell, state] : request.blocks) grid.put(cell - origin, state, grid.traits_of(state).kind);
    if (!grid.has_body() || grid.brick_count() > max_helm_bricks) return preview;
    const TrimPlan plan = plan_trim(grid, request.rules);
    preview.summary += describe_plan(plan);
    if (plan.sinks) return preview;
    // What will lie under water is marked twice, which shows as a deeper blue.
    const int top = origin.y + static_cast<int>(std::lround(plan.waterline)) - 1;
    for (CellBox box : request.preview->boxes) {
        box.max.y = std::min(box.max.y, top);
        if (!box.empty()) preview.boxes.push_back(box);
    }
    return preview;
}

}  // namespace

TrimRules trim_rules_for(const Actor& actor, double density_scale) {
    TrimRules rules;
    if (actor.record.mode == GameMode::survival) rules.density_scale = std::min(density_scale, 1.0);
    return rules;
}

void preview_build(World& world, Actor& player, std::span<const Cell> cells, const std::string& note) {
    ForecastRequest request{.rules = trim_rules_for(player)};
    request.blocks.reserve(cells.size());
    double mass = 0.0;
    bool is_boat = true;
    PartKind last_part;
    TerrainCursor terrain(world.terrain);
    for (const Cell cell : cells) {
        const BlockState& block = (*world.content)[request.blocks.emplace_back(cell, terrain.block(cell)).second];
        mass += block.mass();
        if (const PartKind part = block.type->vehicle_part; part && std::exchange(last_part, part) != part) {
            is_boat &= !bears_vehicle(world, part);
        }
    }
    request.preview = std::make_shared<const Preview>(
        Preview{boxes_around(cells, max_preview_boxes),
                describe_size(std::ssize(cells), mass) + note + missing_power(world, cells),
                world.record.tick + preview_ticks});
    player.get<HelmWork>().preview = request.preview;
    if (!is_boat) return;
    for (const CellBox& box : request.preview->boxes) request.bounds = request.bounds.joined(box);
    if (cells.size() <= quick_forecast_blocks) {
        player.get<HelmWork>().preview = std::make_shared<const Preview>(with_forecast(*world.content, request));
    } else {
        world.get<Forecasts>().by_actor[player.record.id].waiting =
            std::make_shared<const ForecastRequest>(std::move(request));
    }
}

void finish_previews(World& world) {
    if (std::as_const(world).get<Forecasts>().by_actor.empty()) return;
    std::map<ActorId, Forecast>& forecasts = world.get<Forecasts>().by_actor;
    for (auto& [id, forecast] : forecasts) {
        if (forecast.job) {
            if (world.options.lockstep ? world.record.tick < forecast.due : !forecast.job->ready()) continue;
            if (Actor* actor = world.find_actor(id); actor && actor->get<HelmWork>().preview == forecast.preview) {
                actor->get<HelmWork>().preview = std::make_shared<const Preview>(forecast.job->take());
            }
            forecast.job.reset();
        }
        if (const std::shared_ptr<const ForecastRequest> request = std::exchange(forecast.waiting, nullptr)) {
            forecast.preview = request->preview;
            forecast.due = world.record.tick + forecast_ticks;
            forecast.job.emplace(world.workers, 0,
                                 [content = world.content, request] { return with_forecast(*content, *request); });
        }
    }
    std::erase_if(forecasts, [](const auto& each) { return !each.second.job; });
}

std::string in_lines(std::string_view sentences) {
    return replace_all(replace_all(std::string(sentences), ": ", ":\n"), ". ", ".\n");
}

}  // namespace unmoor
