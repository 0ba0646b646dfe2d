#include "server/charting.hpp"

#include "server/event_queue.hpp"
#include "systems/exploring/exploring.hpp"
#include "systems/structure/state.hpp"
#include "world/actors.hpp"
#include "world/islands.hpp"

namespace unmoor {
namespace {

/// Up to this level, land that nobody has been to is worked out tree by tree.
constexpr int exact_chart_level = 2;
/// Terrain comes first.
constexpr int chart_priority = 1000;

/// Of its cell. A smaller block, such as a fence, is not seen from above.
constexpr float least_seen_volume = 0.3F;

/// Draws one chart on a worker. It is the sketch, with what is known better laid over it: what was in memory when it
/// was asked for, and then what is on disk. A damaged record is passed over; loading its terrain reports it.
class Cartographer {
public:
    Cartographer(World& world, ChartKey key)
        : key_(key), content_(*world.content), generator_(*world.generator), storage_(world.storage.get()) {
        for (const ColumnPos pos :
             key.level <= ChartKey::edited_level ? containing<Sections>(key.cells()) : SectionBox()) {
            const std::shared_ptr<const Column> column = world.columns.share(pos);
            if (!column) continue;
            columns_.emplace(pos, column);
            for (int y = lowest_section; y <= highest_section; ++y) {
                const SectionPos each{pos.x, y, pos.z};
                const auto section = (column->edited & section_bit(y)) != 0 ? world.terrain.share(each) : nullptr;
                if (section) sections_.emplace(each, section);
            }
        }
    }

    Chart draw() {
        Chart chart = generator_.sketch(key_);
        const u16 water = content_.colour({StateId::air, content_.sea()});
        for (int index = 0; key_.level <= ChartKey::edited_level && index < Chart::sample_count; ++index) {
            const Cell line = key_.sampled(index);
            const Column* column = column_at(containing<Sections>(line));
            if (!column) continue;
            const auto [top, colour] = top_of(*column, line);
            if (is_aloft(*column, top, chart.height[index])) {
                chart.aloft.push_back({static_cast<u16>(index), underside_of(*column, line, top), top, colour});
                continue;
            }
            chart.height[index] = top;
            chart.colour[index] = colour;
            chart.depth[index] = chart.colour[index] == water ? std::max<u8>(chart.depth[index], 1) : 0;
        }
        return chart;
    }

private:
    const Column* column_at(ColumnPos pos) {
        const auto [known, is_new] = columns_.try_emplace(pos);
        if (const auto saved = is_new && storage_ ? storage_->read_column(pos) : Error()) known->second = *saved;
        if (!known->second && key_.level <= exact_chart_level) {
            known->second = std::make_shared<const Column>(generator_.plan(pos)->summarize());
        }
        return known->second.get();
    }

    /// Whether a whole section of untouched air lies between the ground and what ends under `top`. The one height of a
    /// line would make a pillar of a sky island.
    static bool is_aloft(const Column& column, int top, int ground) {
        const int highest = (top - 1) >> Sections::shift;
        int gap = highest;
        while (gap >= lowest_section && (column.edited & section_bit(gap)) != 0) --gap;
        return gap < highest && gap * Sections::side >= ground;
    }

    const Section* section_at(SectionPos pos) {
        const auto [known, is_new] = sections_.try_emplace(pos);
        if (const auto saved = is_new && storage_ ? storage_->peek_section(pos) : Error()) known->second = *saved;
        return known->second.get();
    }

    /// The lowest block of a line in the edited sections that run down from `top`.
    i16 underside_of(const Column& column, Cell cell, int top) {
        int lowest = top - 1;
        for (cell.y = lowest; (column.edited & section_bit(cell.y >> Sections::shift)) != 0; --cell.y) {
            const Section* section = section_at(containing<Sections>(cell));
            if (section && section->block(index_in<Sections>(cell)) != StateId::air) lowest = cell.y;
        }
        return static_cast<i16>(lowest);
    }

    /// A column knows only the blocks that dim light. Slabs, stairs and glass may have been built over those.
    std::pair<i16, u16> top_of(const Column& column, Cell cell) {
        const int line = Column::line_of(cell);
        for (int y = highest_section; y >= column.height[line] >> Sections::shift; --y) {
            if ((column.edited & section_bit(y)) == 0) continue;
            cell.y = (y + 1) * Sections::side - 1;
            const Section* section = section_at(containing<Sections>(cell));
            for (; section && cell.y >= std::max<int>(y * Sections::side, column.height[line]); --cell.y) {
                const StateId state = section->block(index_in<Sections>(cell));
                if (content_[state].geometry->volume >= least_seen_volume) {
                    return {cell.y + 1, content_.colour({state})};
                }
            }
        }
        return {column.height[line], column.colour[line]};
    }

    ChartKey key_;
    const Content& content_;
    const Generator& generator_;
    Storage* storage_;
    std::map<ColumnPos, std::shared_ptr<const Column>> columns_;
    std::map<SectionPos, std::shared_ptr<const Section>> sections_;
};

protocol::Ships::Ship map_outline(const GroupSummary& group) {
    const Pose& pose = group.pose;
    const double heading = heading_of(pose.rotation);
    const GridBounds bounds = bounds_of(group.outline.bounds);
    const Vec3 half = Pose{{}, glm::angleAxis(-heading, Vec3(0, 1, 0)) * pose.rotation}.to_world(bounds).half_size();
    return {pose.to_world(bounds.center()), static_cast<float>(heading), static_cast<float>(2.0 * half.x),
            static_cast<float>(2.0 * half.z)};
}

protocol::Ships list_ships(const World& world, const Actor& player, WorldPos around) {
    using protocol::Ships;
    using Ranking = std::vector<std::pair<double, VolumeId>>;
    Ranking vehicles;
    Ranking others;
    const bool sees_all = sees_whole_map(world, player);
    const WorldPos feet = position_of(world, player);
    for_each_group(world, [&](const GroupSummary& group) {
        if (!group.outline.takes_crew && (group.outline.blocks < Ships::least_blocks || group.kind == tree_kind)) {
            return;
        }
        const WorldPos middle = group.pose.to_world(bounds_of(group.outline.bounds).center());
        if (!sees_all && group.ownership.owner != player.record.name && glm::length(middle - feet) > charting_sight) {
            return;
        }
        (group.outline.takes_crew ? vehicles : others).emplace_back(glm::length(middle - around), group.id);
    });
    Ships list;
    const auto add_nearest = [&](Ranking& ships, size_t most) {
        const auto end = ships.begin() + static_cast<i64>(std::min(ships.size(), most));
        std::ranges::partial_sort(ships, end);
        for (const auto& [distance, id] : std::span(ships.begin(), end)) {
            if (const std::optional<GroupSummary> group = summary_of(world, id)) {
                list.ships.push_back(map_outline(*group));
            }
        }
    };
    // The map draws them in order, so no wreck hides a vehicle.
    add_nearest(others, Ships::max_others);
    add_nearest(vehicles, Ships::max_count - list.ships.size());
    return list;
}

/// The first call of a visit sends all that the player has charted.
void send_explored(Actor& player, ByteWriter& packet) {
    auto* news = player.find<NewlyExplored>();
    if (!news) {
        news = &player.get<NewlyExplored>();
        news->tiles = std::as_const(player).get<Explored>().area.tiles;
    }
    if (!news->tiles.empty()) protocol::write(packet, protocol::Charted{std::exchange(news->tiles, {})});
}

}  // namespace

Result<> Charting::ask(World& world, ChartKey key) {
    if (!key.is_in_world()) return fail("there is no chart {}, {} of level {}", key.x, key.z, key.level);
    if (jobs_.size() >= protocol::AskChart::max_open) {
        return fail("at most {} charts may be asked for at a time", protocol::AskChart::max_open);
    }
    has_charts_ = true;
    jobs_.emplace_back(key, Job<Bytes>(world.workers, chart_priority,
                                       [maker = Cartographer(world, key)]() mutable { return encoded(maker.draw()); }));
    return {};
}

void Charting::update(const World& world, Actor& player, ByteWriter& packet) {
    send_explored(player, packet);
    std::erase_if(jobs_, [&](auto& job) {
        if (!world.options.lockstep && !job.second.ready()) return false;
        protocol::write(packet, protocol::ChartData{job.first, job.second.take()});
        return true;
    });
    if (has_charts_) send_changes(world, packet);
    ships_wait_ = std::max(0, ships_wait_ - 1);
    if (ships_around_ && (ships_wait_ == 0 || world.options.lockstep)) {
        protocol::write(packet, list_ships(world, player, *std::exchange(ships_around_, std::nullopt)));
        ships_wait_ = ticks_per_second / 2;
    }
}

void Charting::send_changes(const World& world, ByteWriter& packet) {
    for (const Event& event : queued_events(world)) {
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
