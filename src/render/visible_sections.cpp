#include "render/visible_sections.hpp"

#include "mesh/quads.hpp"
#include "render/scene_view.hpp"

namespace unmoor {
namespace {

/// A part of the screen, within -1 to 1. The default is empty.
struct ScreenRect {
    glm::vec2 low{2.0F};
    glm::vec2 high{-2.0F};

    static ScreenRect whole() { return {glm::vec2(-1.0F), glm::vec2(1.0F)}; }
    bool empty() const { return low.x > high.x || low.y > high.y; }
    ScreenRect joined(const ScreenRect& other) const { return {glm::min(low, other.low), glm::max(high, other.high)}; }
    ScreenRect clipped(const ScreenRect& other) const { return {glm::max(low, other.low), glm::min(high, other.high)}; }
};

struct Reached {
    const Pockets* pockets = nullptr;
    std::array<ScreenRect, Pockets::most> rects{};
};

/// Where the patches of an opening are seen, on the face of a section whose corner is measured from the eye.
ScreenRect rect_of(u64 opening, Face face, glm::vec3 corner, const glm::mat4& view_projection) {
    u8 columns = 0;
    for (u64 rest = opening; rest != 0; rest >>= Pockets::patches) columns |= static_cast<u8>(rest);
    const glm::ivec2 first(std::countr_zero(columns), std::countr_zero(opening) / Pockets::patches);
    const glm::ivec2 end(std::bit_width(columns), (std::bit_width(opening) - 1) / Pockets::patches + 1);
    // Models may stick out of their cells.
    constexpr float margin = 0.5F;
    if (is_positive(face)) corner[axis_of(face)] += Sections::side;
    ScreenRect rect;
    int behind = 0;
    for (int index = 0; index < 4; ++index) {
        glm::vec3 point = corner;
        point[u_axis(face)] += (index & 1) != 0 ? static_cast<float>(end.x * Pockets::patch) + margin
                                                : static_cast<float>(first.x * Pockets::patch) - margin;
        point[v_axis(face)] += (index & 2) != 0 ? static_cast<float>(end.y * Pockets::patch) + margin
                                                : static_cast<float>(first.y * Pockets::patch) - margin;
        const glm::vec4 clip = view_projection * glm::vec4(point, 1.0F);
        behind += clip.w < 0.01F ? 1 : 0;
        const glm::vec2 seen = glm::vec2(clip) / std::max(clip.w, 0.01F);
        rect = rect.joined({seen, seen});
    }
    // An opening that reaches behind the eye may be seen anywhere.
    return behind > 0 ? ScreenRect::whole() : rect;
}

void look_through(const Reached& from, Face face, glm::vec3 corner, const glm::mat4& view_projection, Reached& to) {
    for (size_t own = 0; own < from.pockets->openings.size(); ++own) {
        if (from.rects[own].empty()) continue;
        for (size_t next = 0; next < to.pockets->openings.size(); ++next) {
            const u64 opening =
                from.pockets->openings[own][raw(face)] & to.pockets->openings[next][raw(opposite(face))];
            if (opening == 0) continue;
            const ScreenRect seen = rect_of(opening, face, corner, view_projection).clipped(from.rects[own]);
            if (!seen.empty()) to.rects[next] = to.rects[next].joined(seen);
        }
    }
}

}  // namespace

std::vector<VisibleSection> find_visible_sections(const std::function<const Pockets*(SectionPos)>& pockets_at,
                                                  WorldPos eye, bool in_wall, const glm::mat4& view_projection) {
    const SectionPos home = containing<Sections>(cell_of(eye));
    const Frustum frustum(view_projection);
    const auto corner_at = [&](SectionPos pos) { return glm::vec3(in_world(corner_of(cells_of(pos).min)) - eye); };
    const auto find = [&](SectionPos pos) {
        const Pockets* pockets = pockets_at(pos);
        return pockets && in_wall ? Pockets::uniform(true).get() : pockets;
    };
    std::vector<VisibleSection> found;
    Reached start{find(home)};
    if (!start.pockets) return found;
    for (int pocket = 0; pocket < Pockets::most; ++pocket) {
        if ((start.pockets->places[Pockets::place_of(cell_of(eye) - cells_of(home).min)] >> pocket & 1U) != 0) {
            start.rects[pocket] = ScreenRect::whole();
        }
    }

    // A line from the eye never turns back along an axis, so each section is reached only from those one step nearer.
    for (std::map<SectionPos, Reached> front{{home, start}}; !front.empty();) {
        for (const auto& [pos, reached] : std::exchange(front, {})) {
            Pockets::Set seen = 0;
            for (int pocket = 0; pocket < Pockets::most; ++pocket) {
                seen |= reached.rects[pocket].empty() ? 0U : 1U << pocket;
            }
            if (seen == 0) continue;
            found.push_back({pos, in_wall ? Pockets::all : seen});
            for (const Face face : all_faces) {
                const SectionPos next = pos + offset_of(face);
                constexpr glm::vec3 half(Sections::side / 2.0F);
                if ((pos - home)[axis_of(face)] * offset_of(face)[axis_of(face)] < 0 ||
                    !frustum.meets(corner_at(next) + half, half + 0.5F)) {
                    continue;
                }
                if (const Pockets* pockets = find(next)) {
                    look_through(reached, face, corner_at(pos), view_projection,
                                 front.try_emplace(next, Reached{pockets}).first->second);
                }
            }
        }
    }
    return found;
}

}  // namespace unmoor
