#include "client/rigs.hpp"

#include <numbers>

#include "model/behaviours.hpp"

namespace unmoor {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;
/// A full sail's depth, as a share of its narrower side, and at most in metres.
constexpr float canvas_camber = 0.26F;
constexpr float deepest_camber = 3.5F;
/// As in the rules of sailing: a trimmed sail fills between these angles off the apparent wind.
constexpr double luffing_angle = 0.44;
constexpr double filled_angle = 0.65;

/// Takes the cells that are joined to the first of `left` out of it. Each maps to the axis that its cloth faces.
std::vector<Cell> take_joined_canvas(std::map<Cell, int>& left) {
    const int axis = left.begin()->second;
    std::vector<Cell> cells{left.extract(left.begin()).key()};
    for (size_t done = 0; done < cells.size(); ++done) {
        for (const Face face : all_faces) {
            const auto next = axis_of(face) == axis ? left.end() : left.find(cells[done] + offset_of(face));
            if (next != left.end() && next->second == axis) cells.push_back(left.extract(next).key());
        }
    }
    return cells;
}

/// By `Face`, the share of a sheet's edge on that side that lies against other blocks.
std::array<double, 6> held_shares(const Grid& grid, std::span<const Cell> cells, int axis) {
    std::array<double, 6> shares{};
    for (const Face face : all_faces) {
        if (axis_of(face) == axis) continue;
        int edge = 0;
        int held = 0;
        for (const Cell cell : cells) {
            const BlockState& next = grid.content()[grid.block(cell + offset_of(face))];
            edge += is_canvas(next) ? 0 : 1;
            held += !is_canvas(next) && next.collides() ? 1 : 0;
        }
        shares[raw(face)] = edge == 0 ? 1.0 : static_cast<double>(held) / edge;
    }
    return shares;
}

CanvasSheet sheet_of_canvas(const Grid& grid, std::span<const Cell> cells, int axis) {
    const std::array<double, 6> held = held_shares(grid, cells, axis);
    const auto is_held = [&](Vec3 way) { return held[raw(nearest_face(way))] > 0.5; };
    // It is furled up to a yard if it has one, or else down to a boom, or else in to a mast.
    Face spar = Face::up;
    for (const Face face : {Face::west, Face::east, Face::north, Face::south, Face::down, Face::up}) {
        if (held[raw(face)] > 0.5) spar = face;
    }
    CanvasSheet sheet;
    sheet.down = -Vec3(offset_of(spar));
    sheet.normal[axis] = 1.0;
    sheet.across = glm::cross(sheet.down, sheet.normal);
    sheet.is_foot_held = is_held(sheet.down);
    sheet.is_side_held = {is_held(-sheet.across), is_held(sheet.across)};

    std::vector<std::tuple<int, int, TextureId>> places;
    glm::ivec2 low(0);
    glm::ivec2 high(0);
    for (const Cell cell : cells) {
        const Vec3 off(cell - cells[0]);
        const glm::ivec2 at(glm::dot(off, sheet.across), glm::dot(off, sheet.down));
        places.emplace_back(at.x, at.y, grid.content()[grid.block(cell)].textures[raw(face_of(axis, true))]);
        low = glm::min(low, at);
        high = glm::max(high, at);
    }
    std::ranges::sort(places);
    sheet.origin = center_of(cells[0]) + sheet.across * (low.x - 0.5) + sheet.down * (low.y - 0.5);
    sheet.width = high.x - low.x + 1;
    sheet.depth = high.y - low.y + 1;
    sheet.spans.assign(sheet.width + 1, glm::vec2(sheet.depth, 0));
    for (const auto& [x, y, texture] : places) {
        const glm::ivec2 at = glm::ivec2(x, y) - low;
        if (const CanvasSheet::Strip* last = sheet.strips.empty() ? nullptr : &sheet.strips.back();
            !last || last->across != at.x || last->end != at.y || last->texture != texture) {
            sheet.strips.push_back({at.x, at.y, at.y, texture});
        }
        ++sheet.strips.back().end;
        for (glm::vec2& span : std::span(sheet.spans).subspan(at.x, 2)) {
            span = {std::min(span.x, static_cast<float>(at.y)), std::max(span.y, static_cast<float>(at.y + 1))};
        }
    }
    return sheet;
}

}  // namespace

std::vector<CanvasSheet> find_canvas_sheets(const Grid& grid) {
    const Content& content = grid.content();
    std::map<Cell, int> left;
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const Brick& brick = grid.brick(slot);
        if (!may_hold(content, brick.states, is_canvas)) continue;
        brick.live.for_each([&](int spot) {
            if (!is_canvas(content[brick.block(spot)])) return;
            left[cell_at(brick.pos, spot)] = axis_of(facing_of(content, brick.block(spot)));
        });
    }
    std::vector<CanvasSheet> sheets;
    while (!left.empty()) {
        const int axis = left.begin()->second;
        sheets.push_back(sheet_of_canvas(grid, take_joined_canvas(left), axis));
    }
    return sheets;
}

std::optional<GridPos> middle_of_canvas(const Grid& grid) {
    CellBox box;
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        const Brick& brick = grid.brick(slot);
        if (may_hold(grid.content(), brick.states, is_canvas)) box = box.joined(cells_of(brick.pos));
    }
    if (box.empty()) return std::nullopt;
    return bounds_of(box.clipped(grid.bounds())).center();
}

SailFill sail_fill(const SailView& view, Vec3 flow) {
    flow.y = 0.0;
    const double speed = glm::length(flow);
    if (speed < 1e-3) return {};
    flow /= speed;
    if (!view.ahead || raw(*view.ahead) >= all_faces.size()) return {0.6, flow};
    const Vec3 ahead(offset_of(*view.ahead));
    const double off_the_bow = std::acos(std::clamp(-glm::dot(flow, ahead), -1.0, 1.0));
    const double share = glm::smoothstep(luffing_angle, filled_angle, off_the_bow);
    // The crew trims a sail so that it pulls ahead and to leeward.
    const Vec3 leeward = flow - ahead * glm::dot(flow, ahead);
    return {share, glm::mix(flow * 0.06, ahead + leeward * 2.0, share)};
}

Vec3 velocity_of(const GroupCopy& group) {
    return (group.grid.pose().to_world(group.pivot()) - group.earlier.to_world(group.pivot())) / tick_seconds;
}

glm::vec3 canvas_point(const CanvasSheet& sheet, const CanvasPose& pose, glm::vec2 at) {
    const int line = std::clamp(static_cast<int>(at.x), 0, sheet.width - 1);
    const glm::vec2 span = glm::mix(sheet.spans[line], sheet.spans[line + 1], at.x - static_cast<float>(line));
    const float length = span.y - span.x;
    // From 0 to 1 across the sheet, and from the spar to the foot.
    const float side = at.x / static_cast<float>(sheet.width);
    const float drop = std::clamp((at.y - span.x) / length, 0.0F, 1.0F);
    const float size = std::min(length, static_cast<float>(sheet.width));

    // A free edge bellies less than the middle does, and the corners of a free foot stay where their sheets hold them.
    const float arch = 4.0F * side * (1.0F - side);
    const float across = sheet.is_side_held[side < 0.5F ? 0 : 1] ? arch : 0.4F + 0.6F * arch;
    const float foot = sheet.is_foot_held ? 0.0F : arch * drop * drop;
    const float freedom = across * std::sin(half_turn * drop) * (1.0F - 0.25F * drop) + 0.6F * foot;
    const float camber = std::min(canvas_camber * size, deepest_camber) * pose.belly * pose.spread;
    const float ripple = std::sin(1.5F * at.x + 0.7F * at.y - pose.phase) +
                         0.6F * std::sin(1.9F * at.y - 0.9F * at.x - 2.0F * pose.phase);
    const float shaken = ripple * pose.flutter * std::min(0.2F, 0.06F * size) * std::min(1.0F, 2.0F * freedom);
    // Cloth does not stretch, so a belly lifts the foot and draws the sides in.
    const float waist = sheet.is_side_held[side < 0.5F ? 0 : 1] ? 0.0F : (0.5F - side) * std::sin(half_turn * drop);
    const glm::vec3 set(at.x + 0.35F * std::abs(camber) * waist,
                        span.x + (length * drop - 0.5F * std::abs(camber) * foot) * std::max(pose.spread, 0.1F),
                        camber * freedom + shaken);

    // Furled, it is a roll along the spar, which a tie pinches at every second block.
    const float girth =
        std::min(0.16F + 0.025F * length, 0.45F) * (0.62F + 0.38F * std::abs(std::sin(half_turn * at.x / 2.0F)));
    const float around = 2.0F * half_turn * drop;
    const glm::vec3 rolled(at.x, span.x + girth * 1.3F * (1.0F - std::cos(around)), girth * std::sin(around));
    return glm::mix(rolled, set, glm::smoothstep(0.0F, 0.25F, pose.spread));
}

}  // namespace unmoor
