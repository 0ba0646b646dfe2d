#include "terrain/section_draft.hpp"

namespace unmoor {
namespace {

/// Veins are dealt out in cubes that lie half a section off the sections, so only eight of them can reach into one.
constexpr int half_side = Sections::side / 2;
/// Each axis of a vein is its ore's radius times a factor between these.
constexpr float least_stretch = 0.7F;
constexpr float most_stretch = 1.35F;
static_assert(Ore::max_radius * most_stretch < half_side);

double abundance(const Ore& ore, int y) {
    if (!ore.heights.contains(y)) return 0.0;
    if (!ore.peak) return 1.0;
    const int furthest = std::max({*ore.peak - ore.heights.low, ore.heights.high - *ore.peak, 1});
    return 1.0 - 0.75 * std::abs(y - *ore.peak) / furthest;
}

void lay_vein(SectionDraft& draft, const Ore& ore, Cell center, u64 key) {
    Random random(key);
    glm::vec3 radii;
    glm::vec3 shift;
    for (int axis = 0; axis < 3; ++axis) {
        radii[axis] = float(ore.radius) * glm::mix(least_stretch, most_stretch, float(random.unit()));
        shift[axis] = float(random.unit()) - 0.5F;
    }
    const CellBox bounds{center + Int3(glm::ceil(shift - radii)), center + Int3(glm::floor(shift + radii))};
    const CellBox box = bounds.clipped(draft.box);
    const glm::vec3 scale = 1.0F / radii;
    for (const Cell cell : box) {
        const glm::vec3 offset = (glm::vec3(cell - center) - shift) * scale;
        const float outward = glm::dot(offset, offset);
        if (outward > 1.0F) continue;
        const int line = Column::line_of(cell);
        const auto host = std::ranges::find(ore.hosts, draft.block(line, cell.y), &std::pair<StateId, StateId>::first);
        if (host == ore.hosts.end() || cell.y >= draft.lines[line].ground - 1) continue;
        // The rim is ragged.
        if (outward > 0.7F && keyed(key, cell) % 3 == 0) continue;
        if (!draft.is_solid(line, cell.y - 1) && draft.geography.nature.falls(host->second)) continue;
        draft.set(line, cell.y, host->second);
    }
}

}  // namespace

void lay_ores(SectionDraft& draft) {
    for (const Ore& ore : draft.geography.nature.ores) {
        const CellBox reach = draft.box.grown(static_cast<int>(ore.radius * most_stretch) + 1);
        if (reach.max.y < ore.heights.low || reach.min.y > ore.heights.high) continue;
        for (const Cell cube : CellBox{{0, 0, 0}, {1, 1, 1}}) {
            const Cell corner = draft.box.min + (cube - Cell{}) * Sections::side - Int3(half_side);
            Random random(keyed(draft.geography.streams[Stream::ores] + ore.key, corner));
            for (int left = static_cast<int>(ore.veins + random.unit()); left > 0; --left) {
                const u64 key = random.next();
                const Cell center =
                    corner + (cell_at(SectionPos{}, static_cast<int>(key % Sections::cell_count)) - Cell{});
                if (reach.contains(center) && Random(~key).chance(abundance(ore, center.y))) {
                    lay_vein(draft, ore, center, key);
                }
            }
        }
    }
}

}  // namespace unmoor
