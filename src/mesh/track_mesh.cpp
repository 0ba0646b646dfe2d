#include "mesh/track_mesh.hpp"

#include "mesh/quads.hpp"
#include "voxel/track.hpp"

namespace unmoor {
namespace {

/// A rail's texture has so many sleepers.
constexpr double sleepers_per_texture = 4.0;
/// Metres from the middle line to the foot of the ballast, which is this much below the rails.
constexpr double ballast_half_width = 0.72;
constexpr double ballast_depth = 0.045;

class TrackMesher {
public:
    TrackMesher(Mesh& mesh, const MeshSource& source, Cell cell)
        : mesh_(mesh),
          state_(source.content[source.cells.states[source.cells.index(cell)]]),
          origin_(corner_of(source.cells.box.min + Int3(1)).xyz),
          floor_(cell.y) {
        source.style(source.cells.index(cell), source.cells.index(cell), Face::up, style_);
    }

    void add(const TrackPiece& piece) {
        const double bend = glm::cross(piece.from_way, piece.to_way).y;
        const int parts = piece.is_straight() ? 1 : std::abs(bend) > 0.3 ? 6 : 2;
        const double repeats =
            std::max(1.0, std::round(glm::length(piece.to - piece.from) * sleepers_per_texture)) / sleepers_per_texture;
        // Where two lines part, the one that bends lies a hair over the other, so that they do not flicker.
        const Vec3 lift(0.0, (std::abs(bend) < 1e-4 ? 0.0 : bend > 0.0 ? 1.0 : 2.0) / Vertex::scale, 0.0);
        const bool is_raised = std::max(piece.from.y, piece.to.y) > floor_ + rail_height + 0.01;
        for (int part = 0; part < parts; ++part) {
            const std::array shares{static_cast<double>(part) / parts, static_cast<double>(part + 1) / parts};
            const auto beside = [&](size_t end, double right) {
                return piece.at(shares[end]) +
                       glm::normalize(glm::cross(piece.way_at(shares[end]), Vec3(0, 1, 0))) * right;
            };
            const glm::dvec2 run(shares[0] * repeats, shares[1] * repeats);
            const auto add_top = [&](Vec3 shift, Face look) {
                add_strip(
                    {beside(0, -0.5) + shift, beside(0, 0.5) + shift, beside(1, 0.5) + shift, beside(1, -0.5) + shift},
                    run, look);
            };
            add_top(lift, Face::up);
            if (!is_raised) continue;
            const Vec3 sunk(0.0, -ballast_depth, 0.0);
            add_top(sunk, Face::north);
            const auto foot = [&](size_t end, double side) {
                const Vec3 point = beside(end, side * ballast_half_width);
                return Vec3(point.x, floor_ - ballast_depth, point.z);
            };
            add_strip({foot(0, -1.0), beside(0, -0.5) + sunk, beside(1, -0.5) + sunk, foot(1, -1.0)}, run, Face::north);
            add_strip({beside(0, 0.5) + sunk, foot(0, 1.0), foot(1, 1.0), beside(1, 0.5) + sunk}, run, Face::north);
            add_strip({foot(0, -1.0), foot(0, 1.0), beside(0, 0.5) + sunk, beside(0, -0.5) + sunk}, run, Face::north);
            add_strip({beside(1, -0.5) + sunk, beside(1, 0.5) + sunk, foot(1, 1.0), foot(1, -1.0)}, run, Face::north);
        }
    }

private:
    /// The corners are left and right where it begins, and right and left where it ends. The texture is that of one of
    /// the block's faces, and `run` says how far along it is at the two ends.
    void add_strip(const std::array<Vec3, 4>& corners, glm::dvec2 run, Face look) {
        const Face normal = nearest_face(glm::cross(corners[2] - corners[0], corners[3] - corners[1]));
        for (size_t corner = 0; corner < corners.size(); ++corner) {
            const Int3 at(glm::round((corners[corner] - origin_) * double{Vertex::scale}));
            const int across = corner == 1 || corner == 2 ? Vertex::scale - 1 : 1;
            mesh_.passes[raw(style_.pass)].push_back({
                .position = {static_cast<i16>(at.x), static_cast<i16>(at.y), static_cast<i16>(at.z)},
                .texture = state_.textures[raw(look)],
                .uv = {static_cast<i16>(across),
                       static_cast<i16>(std::lround(run[corner < 2 ? 0 : 1] * Vertex::scale))},
                .light = std::ranges::max(style_.shade, {}, &CornerShade::openness).light,
                .normal = raw(normal),
                .openness = 255,
                .flags = style_.flags,
                // It is stretched along no axis.
                .outward = 0b01'01'01,
            });
        }
    }

    Mesh& mesh_;
    const BlockState& state_;
    Vec3 origin_;
    double floor_;
    FaceStyle style_;
};

}  // namespace

void add_laid_track(Mesh& mesh, const Volume& volume, const CellBlock& cells) {
    std::optional<MeshSource> source;
    for (const Cell cell : volume.cells_with_data(cells.box.grown(-1))) {
        if (!volume.content()[volume.block(cell)].type->has(behaviour::laid_track)) continue;
        if (!source) source.emplace(volume.content(), cells, std::span<const u8>());
        TrackMesher mesher(mesh, *source, cell);
        for (const TrackPiece& piece : track_pieces(volume, cell)) mesher.add(piece);
    }
}

}  // namespace unmoor
