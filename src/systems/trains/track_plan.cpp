#include "systems/trains/track_plan.hpp"

#include <numbers>

#include "systems/claims/claiming.hpp"
#include "systems/trains/route.hpp"
#include "systems/trains/track_curve.hpp"
#include "world/actors.hpp"
#include "world/edit.hpp"

namespace unmoor {
namespace {

/// Metres.
constexpr double longest_track_span = 96.0;
constexpr double least_track_radius = 3.0;
constexpr int deepest_track_bed = 8;
/// The steepest place of a slope rises one block in so many.
constexpr double least_run_per_rise = 3.0;
/// A branch must have turned from its main line by so many radians within so many metres, or a bogie could not tell
/// their pieces apart.
constexpr double least_branching = 0.002;
constexpr double branching_run = 0.4;
/// The shares of a slope's length that are tried as level at its top, to get over the edge of a hill.
constexpr std::array level_top_shares{0.0, 0.15, 0.3, 0.45};
/// The items with these tags can bear track.
constexpr std::array track_bed_tags{"rubble", "earth", "planks"};

struct PlannedEnd {
    CurveEnd curve;
    Cell cell;
    /// For a turnout: the piece of the main line in `cell`, from the point where the two part, and its place there.
    std::optional<std::pair<TrackPiece, size_t>> main;
};

Vec3 level_unit_of(Vec3 way) {
    const double length = std::hypot(way.x, way.z);
    return length < 1e-9 ? Vec3(0, 0, -1) : Vec3(way.x, 0.0, way.z) / length;
}

bool gives_room_to_track(const BlockState& block) {
    return block.type->replaceable && !block.collides();
}

bool is_track_bed_item(const Content& content, ItemId item) {
    const BlockId block = content[item].block;
    return block != BlockId::air && content[content[block].first_state].geometry->collision_is_cube &&
           std::ranges::any_of(track_bed_tags, [&](const char* tag) {
               const auto found = content.tagged_names().find(tag);
               return found != content.tagged_names().end() &&
                      std::ranges::count(found->second, content[item].name) > 0;
           });
}

Cell cell_for_track(const Volume& volume, const Click& click) {
    const BlockState& block = volume.content()[volume.block(click.cell)];
    return gives_room_to_track(block) || is_track(*block.type) ? click.cell : click.cell + offset_of(click.face);
}

/// At the side or the corner of a cell, so that the track runs through all of it, and rails can be put on by hand.
PlannedEnd end_on_ground(Cell cell, Vec3 way) {
    const double eighth = std::numbers::pi / 4.0;
    const double angle = std::round(std::atan2(way.x, way.z) / eighth) * eighth;
    const Vec3 step = glm::round(Vec3(std::sin(angle), 0.0, std::cos(angle)));
    return {{center_of(cell).xyz - step / 2.0 + Vec3(0.0, rail_height - 0.5, 0.0), glm::normalize(step)}, cell};
}

/// It goes on from the clicked piece's free end, and branches off it if it has none. `wish` chooses between two ways.
PlannedEnd end_on_track(const World& world, VolumeId volume, Cell cell, GridPos point, Vec3 wish) {
    const std::vector<TrackPiece> pieces = track_pieces(*world.find_volume(volume), cell);
    PlannedEnd best;
    std::tuple<bool, double, double> least(true, 1e9, 0.0);
    for (size_t index = 0; index < pieces.size(); ++index) {
        for (const bool is_reversed : {false, true}) {
            const TrackPiece piece = is_reversed ? pieces[index].reversed() : pieces[index];
            const std::optional<TrackStep> next =
                track_after(world, {volume, cell, static_cast<u8>(index), is_reversed}, std::nullopt);
            const bool is_joined = next && next->volume == volume;
            const std::tuple rank(is_joined, glm::length(pieces[index].at(0.5) - point.xyz),
                                  -glm::dot(piece.to - piece.from, wish));
            if (rank >= least) continue;
            least = rank;
            const Vec3 way = is_joined ? piece.from_way : piece.to_way;
            const double grade = way.y / std::hypot(way.x, way.z);
            // From a rail that climbs a whole block it goes on level.
            const bool is_gentle = std::abs(grade) <= 1.0 / least_run_per_rise;
            best = {{is_joined ? piece.from : piece.to, level_unit_of(way), is_gentle ? grade : 0.0}, cell};
            if (is_joined) best.main = {piece, index};
        }
    }
    return best;
}

std::array<PlannedEnd, 2> choose_track_ends(const World& world, VolumeId id, const Click& first, const Click& second) {
    const Volume& volume = *world.find_volume(id);
    const std::array cells{cell_for_track(volume, first), cell_for_track(volume, second)};
    const auto has_track = [&](Cell cell) { return is_track(*volume.content()[volume.block(cell)].type); };
    const Vec3 chord = level_unit_of(Vec3(cells[1] - cells[0]));
    // The way toward the other end decides, and the look where that is to the side.
    const Vec3 look = level_unit_of(first.direction);
    const PlannedEnd from = has_track(cells[0]) ? end_on_track(world, id, cells[0], first.point, chord + look * 0.3)
                                                : end_on_ground(cells[0], glm::dot(look, chord) < -0.5 ? -look : look);
    // This is where an arc of a circle would come from.
    const Vec3 line = level_unit_of(center_of(cells[1]).xyz - from.curve.point);
    const Vec3 back = from.curve.way - line * (2.0 * glm::dot(line, from.curve.way));
    return {from, has_track(cells[1]) ? end_on_track(world, id, cells[1], second.point, back - line)
                                      : end_on_ground(cells[1], back)};
}

/// Fits the pieces of one curve into the cells of a volume.
class TrackPlanner {
public:
    TrackPlanner(World& world, const Actor& player, VolumeId id, TrackPlan& plan)
        : world_(world),
          content_(*world.content),
          player_(player),
          id_(id),
          volume_(*world.find_volume(id)),
          plan_(plan) {}

    Result<> fit(const std::vector<TrackPiece>& pieces, const std::array<PlannedEnd, 2>& ends) {
        UNMOOR_LET(plain, content_.role_block("plain_rail"));
        UNMOOR_LET(laid, content_.role_block("laid_track"));
        UNMOOR_LET(turnout, content_.role_block("turnout"));
        std::tie(plain_, laid_, turnout_) = std::tuple(plain.state, laid.state, turnout.state);
        if (const auto& main = ends[0].main) UNMOOR_TRY(add_turnout(ends[0].cell, *main, pieces.front()));
        if (const auto& main = ends[1].main) UNMOOR_TRY(add_turnout(ends[1].cell, *main, pieces.back().reversed()));
        for (size_t index = ends[0].main ? 1 : 0; index + (ends[1].main ? 1 : 0) < pieces.size(); ++index) {
            UNMOOR_TRY(add_piece(pieces[index]));
        }
        for (auto& [cell, planned] : plan_.cells) {
            plan_.culprit = cell;
            choose_state(cell, planned);
            if (!laid_track_for(content_, planned.state, cell, planned.pieces).is_plausible()) {
                return fail("too many lines meet at {}, {}, {}", cell.x, cell.y, cell.z);
            }
            UNMOOR_TRY(add_bed(cell));
        }
        plan_.culprit.reset();
        return check_means();
    }

private:
    const BlockState& block_at(Cell cell) const { return content_[volume_.block(cell)]; }

    Result<> in_the_way(Cell cell) {
        plan_.culprit = cell;
        return fail("{} is in the way at {}, {}, {}", block_at(cell).type->title, cell.x, cell.y, cell.z);
    }

    Result<> check_cell(Cell cell) {
        plan_.culprit = cell;
        if (!(id_ == VolumeId::world ? world_limits : Grid::limits).contains(cell) ||
            !volume_.loaded(CellBox::at(cell))) {
            return fail("part of it is too far away");
        }
        return check_access(world_, player_.agent(), id_, cell, Access::build);
    }

    Result<PlannedTrackCell*> open_cell(Cell cell) {
        if (const auto known = plan_.cells.find(cell); known != plan_.cells.end()) return &known->second;
        UNMOOR_TRY(check_cell(cell));
        const BlockState& there = block_at(cell);
        const bool has_track = there.block == content_[plain_].block || there.type->has(behaviour::laid_track);
        if (!has_track && !gives_room_to_track(there)) return in_the_way(cell).error();
        if (!has_track && block_at(cell + one_up).collides()) return in_the_way(cell + one_up).error();
        if (!has_track) ++plan_.rails;
        const bool is_turnout = there.type->has(behaviour::rail_switch);
        return &(plan_.cells[cell] = {is_turnout ? volume_.block(cell) : laid_, track_pieces(volume_, cell)});
    }

    Result<> add_turnout(Cell cell, const std::pair<TrackPiece, size_t>& main, const TrackPiece& branch) {
        UNMOOR_LET(planned, open_cell(cell));
        if (content_[planned->state].type->has(behaviour::rail_switch)) return fail("there is a switch there already");
        const auto way_of = [](const TrackPiece& piece) {
            return level_unit_of(piece.way_at(std::min(1.0, branching_run / glm::length(piece.to - piece.from))));
        };
        const double leftward = glm::cross(way_of(main.first), way_of(branch)).y;
        if (std::abs(leftward) < least_branching) return fail("a branch must curve away from the line that it leaves");
        const StateId state = changed(content_, turnout_, "hand", leftward > 0.0 ? "left" : "right");
        planned->state = changed(content_, state, "facing", name_of(nearest_face(level_unit_of(branch.from_way))));
        std::swap(planned->pieces.front(), planned->pieces[main.second]);
        planned->pieces.insert(planned->pieces.begin() + 1, branch);
        return {};
    }

    Result<> add_piece(const TrackPiece& piece) {
        const Vec3 middle = piece.at(0.5);
        Cell cell = cell_of(GridPos(middle.x, std::min(piece.from.y, piece.to.y) - 0.01, middle.z));
        // Just over another line it shares that one's cell, since rails bear nothing.
        if (is_track(*block_at(cell - one_up).type) && std::max(piece.from.y, piece.to.y) < cell.y + 0.9) --cell.y;
        UNMOOR_LET(planned, open_cell(cell));
        const auto is_same = [&](const TrackPiece& other) {
            return glm::length(other.at(0.5) - middle) < 1e-4 &&
                   std::abs(glm::dot(other.from_way, piece.from_way)) > 0.5;
        };
        plan_.culprit = cell;
        if (std::ranges::any_of(planned->pieces, is_same)) return fail("track lies there already");
        planned->pieces.push_back(piece);
        return {};
    }

    /// A piece that an ordinary rail has too is laid as one.
    void choose_state(Cell cell, PlannedTrackCell& planned) const {
        const TrackPiece& piece = planned.pieces.front();
        const Face way = nearest_face(level_unit_of(piece.to - piece.from));
        const Vec3 floor = center_of(cell).xyz + Vec3(0.0, rail_height - 0.5, 0.0);
        const Vec3 half = Vec3(offset_of(way)) / 2.0;
        if (planned.pieces.size() == 1 && piece.is_straight() &&
            glm::length(piece.from - floor + half) + glm::length(piece.to - floor - half) < 1e-6) {
            planned.state = changed(content_, plain_, "shape", axis_of(way) == 0 ? "east_west" : "north_south");
            return;
        }
        const int quarters = std::clamp(static_cast<int>((piece.at(0.5).y - cell.y) * 4.0), 0, 3);
        planned.state = changed(content_, planned.state, "height", text("{}", quarters));
    }

    Result<> add_bed(Cell track) {
        for (Cell cell = track - one_up; !is_solid_at(volume_, center_of(cell) + Vec3(0.0, 0.365, 0.0)); --cell.y) {
            if (track.y - cell.y > deepest_track_bed || (id_ != VolumeId::world && cell.y < volume_.bounds().min.y)) {
                plan_.culprit = track;
                return fail("nothing bears it at {}, {}, {}: build a bridge there first", track.x, track.y, track.z);
            }
            UNMOOR_TRY(check_cell(cell));
            if (plan_.cells.contains(cell)) return fail("it would run over itself");
            if (!gives_room_to_track(block_at(cell))) return in_the_way(cell);
            const WorldBounds room = volume_.pose().to_world(bounds_of(CellBox::at(cell)).grown(-0.05));
            if (!living_near(world_, room).empty()) return fail("someone stands where its bed must go");
            plan_.bed.insert(cell);
        }
        return {};
    }

    Result<> check_means() const {
        if (player_.record.mode == GameMode::creative) return {};
        const Inventory& inventory = player_.record.inventory;
        const int rails = inventory.count(content_[plain_].type->item);
        if (rails < plan_.rails) return fail("it takes {} rails, and you have {}", plan_.rails, rails);
        size_t blocks = 0;
        for (const ItemStack& stack : inventory.slots) {
            if (stack && is_track_bed_item(content_, stack.item)) blocks += stack.count;
        }
        if (blocks >= plan_.bed.size()) return {};
        return fail("its bed takes {} blocks of cobblestone, dirt or planks, and you have {}", plan_.bed.size(),
                    blocks);
    }

    World& world_;
    const Content& content_;
    const Actor& player_;
    VolumeId id_;
    const Volume& volume_;
    TrackPlan& plan_;
    StateId plain_{};
    StateId laid_{};
    StateId turnout_{};
};

Result<> check_track_form(const TrackCurve& curve, const std::vector<TrackPiece>& pieces, double rise) {
    if (curve.least_radius() < least_track_radius) {
        return fail("it would bend too sharply, with a radius of under {:.0f} blocks", least_track_radius);
    }
    const auto is_steep = [](const TrackPiece& piece) {
        return std::abs(piece.to_way.y) * least_run_per_rise > std::hypot(piece.to_way.x, piece.to_way.z) + 1e-6;
    };
    if (std::ranges::none_of(pieces, is_steep)) return {};
    // A slope that begins and ends level is half as steep again in its middle.
    return fail("it would be too steep: that height takes {:.0f} blocks of track",
                std::max(std::ceil(1.5 * least_run_per_rise * std::abs(rise)), std::ceil(curve.length()) + 1.0));
}

}  // namespace

TrackPlan plan_track(World& world, const Actor& player, VolumeId volume, const Click& first, const Click& second) {
    const std::array<PlannedEnd, 2> ends = choose_track_ends(world, volume, first, second);
    const Vec3 span = ends[1].curve.point - ends[0].curve.point;
    if (glm::length(span) > longest_track_span) {
        return {text("its ends are more than {:.0f} blocks apart", longest_track_span)};
    }
    if (std::hypot(span.x, span.z) < 0.9 || ends[0].cell == ends[1].cell) return {"its ends are too close"};
    const TrackCurve curve(ends[0].curve, ends[1].curve);
    TrackPlan refused;
    for (const double level_share : level_top_shares) {
        const std::vector<TrackPiece> pieces = curve.pieces(level_share);
        TrackPlan plan{.line = {pieces.front().from}, .length = curve.length(), .least_radius = curve.least_radius()};
        for (const TrackPiece& piece : pieces) plan.line.insert(plan.line.end(), {piece.at(0.5), piece.to});
        Result<> fitted = check_track_form(curve, pieces, span.y);
        if (fitted && pieces.size() < 2 && ends[0].main && ends[1].main) fitted = fail("its ends are too close");
        if (fitted) fitted = TrackPlanner(world, player, volume, plan).fit(pieces, ends);
        if (fitted) return plan;
        plan.refusal = fitted.error().message;
        // Without a culprit the reason is not the lie of the land.
        const bool is_last = !plan.culprit || std::abs(span.y) < 0.01;
        if (level_share == 0.0 || (is_last && !plan.cells.empty())) refused = std::move(plan);
        if (is_last) break;
    }
    return refused;
}

Result<> lay_track(World& world, Actor& player, VolumeId volume, const TrackPlan& plan) {
    const Content& content = *world.content;
    UNMOOR_LET(plain, content.role_block("plain_rail"));
    UNMOOR_LET(ballast, content.role_block("track_bed"));
    UNMOOR_TRY(adopt_stray(world, player, volume));
    const bool is_free = player.record.mode == GameMode::creative;
    auto slots = player.record.inventory.slots;
    // The plan has made sure that there is one.
    const auto take_one = [&](const auto& is_wanted) {
        ItemStack& stack =
            *std::ranges::find_if(slots, [&](const ItemStack& each) { return each && is_wanted(each.item); });
        const ItemId item = stack.item;
        if (--stack.count == 0) stack = {};
        return item;
    };
    CellEdits edits;
    for (const Cell cell : plan.bed) {
        const auto is_bed = [&](ItemId item) { return is_track_bed_item(content, item); };
        edits.push_back({cell, {is_free ? ballast.state : content[content[take_one(is_bed)].block].first_state}});
    }
    for (int rail = 0; rail < plan.rails && !is_free; ++rail) {
        take_one([&](ItemId item) { return item == content[plain.state].type->item; });
    }
    for (const auto& [cell, planned] : plan.cells) {
        edits.push_back({cell, {planned.state, world.find_volume(volume)->fluid(cell)}});
    }
    const Cause cause{player.agent(), Reason::edit, Access::build};
    UNMOOR_TRY(write_edits(world, volume, edits, cause.by));
    player.record.inventory.slots = slots;
    for (const auto& [cell, planned] : plan.cells) {
        if (!content[planned.state].type->has(behaviour::laid_track)) continue;
        Site(world, volume, cell).put(laid_track_for(content, planned.state, cell, planned.pieces));
    }
    return follow_edits(world, volume, edits, cause);
}

}  // namespace unmoor
