#include "server/charting.hpp"

namespace unmoor {
namespace {

/// Up to this level, land that nobody has been to is worked out tree by tree.
constexpr int exact_chart_level = 2;
/// Terrain comes first.
constexpr int chart_priority = 1000;

using SharedColumns = std::map<ColumnPos, std::shared_ptr<const Column>>;

/// The sketch, with what is known better laid over it: the columns in memory, then those on disk.
Chart draw_chart(ChartKey key, const Generator& generator, Storage* storage, SharedColumns columns, u16 water) {
    Chart chart = generator.sketch(key);
    for (int index = 0; key.level <= ChartKey::edited_level && index < Chart::sample_count; ++index) {
        const Cell cell = key.sampled(index);
        const auto [known, is_new] = columns.try_emplace(containing<Sections>(cell));
        std::shared_ptr<const Column>& column = known->second;
        // A damaged column is reported when its terrain is loaded.
        if (const auto saved = is_new && storage ? storage->read_column(known->first) : Error()) column = *saved;
        if (!column && key.level <= exact_chart_level) {
            column = std::make_shared<const Column>(generator.plan(known->first)->summarize());
        }
        if (!column) continue;
        chart.height[index] = column->height[Column::line_of(cell)];
        chart.colour[index] = column->colour[Column::line_of(cell)];
        chart.depth[index] = chart.colour[index] == water ? std::max<u8>(chart.depth[index], 1) : 0;
    }
    return chart;
}

protocol::Ships list_ships(const World& world, WorldPos around) {
    protocol::Ships message;
    for (const auto& [id, group] : world.groups) {
        if (group.grid.block_count() < protocol::Ships::least_blocks) continue;
        const Pose& pose = group.record.pose;
        const double heading = heading_of(pose.rotation);
        const GridBounds bounds = bounds_of(group.grid.bounds());
        const Vec3 half =
            Pose{{}, glm::angleAxis(-heading, Vec3(0, 1, 0)) * pose.rotation}.to_world(bounds).half_size();
        message.ships.push_back({pose.to_world(bounds.center()), static_cast<float>(heading),
                                 static_cast<float>(2.0 * half.x), static_cast<float>(2.0 * half.z)});
    }
    std::ranges::stable_sort(message.ships, {}, [&](const auto& ship) { return glm::length(ship.middle - around); });
    message.ships.resize(std::min(message.ships.size(), protocol::Ships::max_count));
    return message;
}

}  // namespace

Result<> Charting::ask(World& world, ChartKey key) {
    if (!key.is_in_world()) return fail("there is no chart {}, {} of level {}", key.x, key.z, key.level);
    if (jobs_.size() >= protocol::AskChart::max_open) {
        return fail("at most {} charts may be asked for at a time", protocol::AskChart::max_open);
    }
    has_charts_ = true;
    SharedColumns columns;
    for (const ColumnPos pos : key.level <= ChartKey::edited_level ? containing<Sections>(key.cells()) : SectionBox()) {
        if (auto column = world.columns.share(pos)) columns.emplace(pos, std::move(column));
    }
    const u16 water = world.content->colour({StateId::air, world.content->full_fluid("water_source")});
    jobs_.emplace_back(key, Job<Bytes>(world.workers, chart_priority,
                                       [key, generator = world.generator.get(), storage = world.storage.get(),
                                        columns = std::move(columns), water] {
                                           return encoded(draw_chart(key, *generator, storage, columns, water));
                                       }));
    return {};
}

void Charting::update(const World& world, ByteWriter& packet) {
    std::erase_if(jobs_, [&](auto& job) {
        if (!world.options.lockstep && !job.second.ready()) return false;
        protocol::write(packet, protocol::ChartData{job.first, job.second.take()});
        return true;
    });
    if (has_charts_) send_changes(world, packet);
    ships_wait_ = std::max(0, ships_wait_ - 1);
    if (ships_around_ && (ships_wait_ == 0 || world.options.lockstep)) {
        protocol::write(packet, list_ships(world, *std::exchange(ships_around_, std::nullopt)));
        ships_wait_ = ticks_per_second / 2;
    }
}

void Charting::send_changes(const World& world, ByteWriter& packet) {
    for (const Event& event : world.events) {
        if (const auto* flow = std::get_if<FluidsChanged>(&event)) {
            changed_.insert({0, flow->section.x, flow->section.z});
        }
        const auto* edit = std::get_if<CellsChanged>(&event);
        if (!edit || edit->volume != VolumeId::world) continue;
        const SectionBox touched = containing<Sections>(edit->box);
        for (const ColumnPos pos : SectionBox{column_of(touched.min), column_of(touched.max)}) {
            changed_.insert({0, pos.x, pos.z});
        }
    }
    changes_wait_ = std::max(0, changes_wait_ - 1);
    if (changed_.empty() || (changes_wait_ > 0 && !world.options.lockstep)) return;
    protocol::write(packet, protocol::LandChanged{{changed_.begin(), changed_.end()}});
    changed_.clear();
    changes_wait_ = 2 * ticks_per_second;
}

}  // namespace unmoor
