#include "client/build_placer.hpp"

#include "voxel/raycast.hpp"

namespace unmoor {
namespace {

/// Metres: how far off the ghost finds ground or water, and where it hangs if there is none.
constexpr double ghost_reach = 96.0;
constexpr double ghost_distance = 12.0;
/// The most pieces of a file that are sent in one tick.
constexpr int pieces_per_tick = 8;

/// Returns the point that the player aims at: just in front of the ground, or just over the water.
WorldPos aimed_point(const BuildPlacer::Situation& now) {
    constexpr double step = 0.25;
    const std::optional<RayHit> hit =
        cast_in({VolumeId::world, &now.world}, GridPos(now.eye.xyz), now.direction, ghost_reach, &Geometry::collision);
    const double reach = hit ? hit->distance : ghost_reach;
    for (int steps = 0; steps * step < reach && !now.world.fluid(cell_of(now.eye)); ++steps) {
        const WorldPos point = now.eye + now.direction * (steps * step);
        if (now.world.fluid(cell_of(point))) return {point.xyz.x, std::floor(point.xyz.y) + 1.5, point.xyz.z};
    }
    if (!hit) return now.eye + now.direction * ghost_distance;
    return in_world(hit->point) + Vec3(offset_of(hit->face)) * 0.01;
}

}  // namespace

void BuildPlacer::offer(std::string name, Bytes file) {
    put_away();
    name_ = std::move(name);
    file_ = std::move(file);
    stage_ = Stage::offered;
    unsent_.emplace_back(protocol::OfferBuild{++serial_, name_, file_.size()});
}

void BuildPlacer::put_away() {
    if (is_active()) unsent_.emplace_back(protocol::WithdrawBuild{serial_});
    stage_ = Stage::none;
    file_ = Bytes();
    sent_ = acknowledged_ = 0;
    ghost_.reset();
    turn_ = {};
    lift_ = 0;
    box_ = {};
}

void BuildPlacer::mirror(Vec3 direction) {
    // A mirror after a turn is that mirror before the opposite turn. North for south is half a turn more.
    const int across = std::abs(direction.x) > std::abs(direction.z) ? 2 : 0;
    turn_ = {static_cast<u8>((across - turn_.quarters) & 3), !turn_.mirrored};
}

void BuildPlacer::ask_for_export(const protocol::ExportBuild& order, std::string name) {
    if (awaited_) return;
    awaited_ = std::move(name);
    unsent_.emplace_back(order);
}

/// Positions the ghost so that it stands on what is aimed at, and reaches away from the player.
void BuildPlacer::aim(const Situation& now) {
    const Int3 size = turn_.size_for(ghost_->size);
    const Vec3 half = Vec3(size - 1) * Vec3(0.5, 0.0, 0.5);
    const Vec3 level = now.direction * Vec3(1, 0, 1);
    const Vec3 away = level / std::max({std::abs(level.x), std::abs(level.z), 1e-9});
    const Cell corner = cell_of(aimed_point(now) + away * half - half) + one_up * lift_;
    box_ = {corner, corner + size - Int3(1)};
}

bool BuildPlacer::tick(const Situation& now, ByteWriter& packet) {
    for (const protocol::ToServer& message : std::exchange(unsent_, {})) protocol::write(packet, message);
    if (stage_ == Stage::aiming) aim(now);
    const bool pressed = now.attack || now.use;
    if (stage_ == Stage::aiming && pressed && !was_pressed_) {
        protocol::write(packet, protocol::PlaceBuild{serial_, box_.min, turn_, now.attack, !now.sneak});
        stage_ = Stage::placing;
    }
    was_pressed_ = pressed;
    holds_buttons_ = is_active() || (holds_buttons_ && pressed);
    return holds_buttons_;
}

std::vector<Bytes> BuildPlacer::take_pieces() {
    const protocol::BuildTraffic& traffic = protocol::build_traffic;
    std::vector<Bytes> packets;
    while (stage_ == Stage::sending && sent_ < file_.size() && std::ssize(packets) < pieces_per_tick) {
        const ByteSpan piece = ByteSpan(file_).subspan(sent_, std::min(traffic.piece, file_.size() - sent_));
        if (sent_ + piece.size() > acknowledged_ + traffic.window) break;
        ByteWriter packet;
        protocol::write(packet, protocol::BuildPiece{serial_, {piece.begin(), piece.end()}});
        packets.push_back(packet.take());
        sent_ += piece.size();
    }
    return packets;
}

Result<> BuildPlacer::handle_message(const protocol::BuildStatus& status) {
    using enum protocol::BuildStatus::Stage;
    if (status.stage > over) return fail("the server sent a malformed status of a build");
    if (status.serial != serial_ || !is_active()) return {};
    if (status.stage == over) {
        stage_ = Stage::none;
        put_away();
    } else if (status.stage == ready && ghost_) {
        stage_ = Stage::aiming;
    } else if (status.stage == receiving && !ghost_) {
        stage_ = Stage::sending;
        acknowledged_ = std::min<size_t>(status.received, sent_);
    }
    return {};
}

Result<> BuildPlacer::handle_message(const protocol::BuildGhost& message, const Content& content) {
    Error malformed = fail("the server sent a malformed ghost");
    const auto is_within = [](Int3 size, int most) {
        return glm::all(glm::greaterThan(size, Int3(0))) && glm::all(glm::lessThanEqual(size, Int3(most)));
    };
    if (message.scale < 1 || !is_within(message.size, 100'000'000) ||
        !is_within(message.box().size(), protocol::BuildGhost::max_side) ||
        message.box().count() > protocol::BuildGhost::max_cells) {
        return malformed;
    }
    if (message.serial != serial_ || stage_ != Stage::sending) return {};
    Ghost ghost{message.size, message.scale, CellBlock(message.box(), CellBlock::Layers::blocks)};
    std::span<StateId> rest = ghost.cells.states;
    for (const auto& [state, count] : message.runs) {
        if (raw(state) >= content.state_count() || count > rest.size()) return malformed;
        std::ranges::fill(rest.first(count), state);
        rest = rest.subspan(count);
    }
    ghost_ = std::make_shared<const Ghost>(std::move(ghost));
    file_ = Bytes();
    stage_ = Stage::aiming;
    return {};
}

Result<> BuildPlacer::handle_message(const protocol::BuildProgress& progress) {
    progress_ = {printable(progress.doing), std::clamp(progress.share, 0.0F, 1.0F)};
    return {};
}

Result<> BuildPlacer::handle_message(const protocol::ExportedBuild& exported) {
    // Only what was asked for is kept, so a server cannot have files written here.
    std::optional<std::string> name = std::exchange(awaited_, std::nullopt);
    if (name && !exported.file.empty()) exports_.push_back({*std::move(name), exported.file});
    return {};
}

protocol::BuildProgress BuildPlacer::progress() const {
    if (!progress_.doing.empty() || file_.empty()) return progress_;
    return {"Sending " + name_, static_cast<float>(acknowledged_) / static_cast<float>(file_.size())};
}

}  // namespace unmoor
