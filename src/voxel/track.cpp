#include "voxel/track.hpp"

namespace unmoor {
namespace {

/// The length of the derivative at both ends. It makes the cubic all but a circle's arc.
double track_handle_of(const TrackPiece& piece) {
    const double half_cosine = std::sqrt(std::max(0.0, (1.0 + glm::dot(piece.from_way, piece.to_way)) / 2.0));
    return 2.0 * glm::length(piece.to - piece.from) / (1.0 + half_cosine);
}

/// From the frame of a `LaidTrack` to the grid's axes.
Mat3 track_frame_of(const Content& content, StateId state) {
    const Face facing = face_named(content.property(state, "facing")).value_or(Face::north);
    const double hand = content.property(state, "hand") == "left" ? -1.0 : 1.0;
    return {Vec3(offset_of(turned(facing, 1))) * hand, Vec3(0, 1, 0), -Vec3(offset_of(facing))};
}

/// From the middle of one side of a cell to that of another, measured from the middle of the cell.
TrackPiece track_between(Face from, Face to, bool climbs = false) {
    const Vec3 floor(0.0, rail_height - 0.5, 0.0);
    const Vec3 rise(0.0, climbs ? 1.0 : 0.0, 0.0);
    const Vec3 in(offset_of(from));
    const Vec3 out(offset_of(to));
    return {floor + in / 2.0, floor + out / 2.0 + rise, glm::normalize(rise - in), glm::normalize(rise + out)};
}

TrackPiece track_of_shape(std::string_view shape) {
    const size_t bar = shape.find('_');
    const std::optional<Face> from = face_named(shape.substr(0, bar));
    const Face to = face_named(shape.substr(bar + 1)).value_or(Face::north);
    if (axis_of(to) == 1 || from == to || axis_of(from.value_or(to)) == 1) {
        return track_between(Face::south, Face::north);
    }
    return track_between(from.value_or(opposite(to)), to, shape.starts_with("ascending"));
}

std::optional<LaidTrack> read_laid_track(ByteSpan bytes) {
    ByteReader in(bytes);
    LaidTrack track;
    read_tagged(in, track);
    return in.finished() && track.is_plausible() ? std::optional(std::move(track)) : std::nullopt;
}

const Bytes* laid_track_bytes(const BlockData& data) {
    const auto found = std::ranges::find(data.components, LaidTrack::component_name, &SavedComponent::name);
    return found == data.components.end() ? nullptr : &found->bytes;
}

}  // namespace

Vec3 TrackPiece::at(double share) const {
    const double rest = 1.0 - share;
    return from + (to - from) * (share * share * (3.0 - 2.0 * share)) +
           (from_way * rest - to_way * share) * (track_handle_of(*this) * share * rest);
}

Vec3 TrackPiece::way_at(double share) const {
    const double rest = 1.0 - share;
    return glm::normalize((to - from) * (6.0 * share * rest) +
                          (from_way * (rest * (1.0 - 3.0 * share)) + to_way * (share * (3.0 * share - 2.0))) *
                              track_handle_of(*this));
}

bool TrackPiece::is_straight() const {
    return glm::dot(from_way, to_way) > 1.0 - 1e-9;
}

bool LaidTrack::is_plausible() const {
    const auto is_sound = [](const TrackPiece& piece) {
        const Vec3 chord = piece.to - piece.from;
        const auto is_near = [](Vec3 point) { return glm::all(glm::lessThan(glm::abs(point), Vec3(2.0))); };
        // No end turns more than 60 degrees from the chord, and none is much steeper than a rail that climbs.
        const auto is_way = [&](Vec3 way) {
            return std::abs(glm::length(way) - 1.0) < 1e-3 && std::abs(way.y) < 0.75 &&
                   glm::dot(way, chord) > 0.5 * glm::length(chord);
        };
        return is_near(piece.from) && is_near(piece.to) && std::hypot(chord.x, chord.z) > 0.2 &&
               is_way(piece.from_way) && is_way(piece.to_way);
    };
    return !pieces.empty() && pieces.size() <= max_track_pieces && std::ranges::all_of(pieces, is_sound);
}

std::vector<TrackPiece> track_pieces(const Volume& volume, Cell cell) {
    const Content& content = volume.content();
    const StateId state = volume.block(cell);
    const BlockType& type = *content[state].type;
    if (!is_track(type)) return {};
    const Vec3 middle = center_of(cell).xyz;
    if (type.has(behaviour::rails)) return {track_of_shape(content.property(state, "shape")).mapped(Mat3(1.0), middle)};
    std::vector<TrackPiece> pieces{track_between(Face::south, Face::north)};
    if (!type.has(behaviour::laid_track)) {
        pieces.push_back(track_between(Face::south, Face::east));
    } else if (const BlockData* data = volume.data(cell)) {
        const Bytes* bytes = laid_track_bytes(*data);
        if (auto laid = bytes ? read_laid_track(*bytes) : std::nullopt) pieces = std::move(laid->pieces);
    }
    const Mat3 frame = track_frame_of(content, state);
    for (TrackPiece& piece : pieces) piece = piece.mapped(frame, middle);
    return pieces;
}

LaidTrack laid_track_for(const Content& content, StateId state, Cell cell, std::span<const TrackPiece> pieces) {
    const Mat3 back = glm::transpose(track_frame_of(content, state));
    LaidTrack track;
    track.pieces.reserve(pieces.size());
    for (const TrackPiece& piece : pieces) track.pieces.push_back(piece.mapped(back, back * -center_of(cell).xyz));
    return track;
}

Bytes track_plan_of(const BlockData& data) {
    const Bytes* bytes = laid_track_bytes(data);
    return bytes ? *bytes : Bytes();
}

void add_track_plan(BlockData& data, ByteSpan plan) {
    if (const std::optional<LaidTrack> track = read_laid_track(plan)) {
        data.components.push_back({std::string(LaidTrack::component_name), tagged_bytes(*track)});
        std::ranges::sort(data.components, {}, &SavedComponent::name);
    }
}

}  // namespace unmoor
