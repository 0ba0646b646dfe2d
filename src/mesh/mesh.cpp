#include "mesh/mesh.hpp"

#include <bit>

#include "mesh/fluid_faces.hpp"
#include "mesh/quads.hpp"

namespace unmoor {
namespace {

constexpr int side = Sections::side;

/// A bit for each cell of a row along x, padding included.
struct Row {
    u64 cubes = 0;
    u64 hides = 0;
    u64 wet = 0;
};

/// Finds the faces that may be seen with bit masks, a row at a time, and merges those that look alike.
class Mesher {
public:
    Mesher(const Content& content, const CellBlock& cells, const SoftCells& soft, std::span<const u8> filled)
        : source_(content, cells, filled), soft_(soft), size_(cells.box.size() - 2) {
        UNMOOR_ASSERT(glm::all(glm::lessThanEqual(size_, Int3(side))));
    }

    Mesh run() {
        scan();
        for (const Face face : all_faces) {
            add_faces(
                face, [](const Row& own, const Row& next) { return own.cubes & ~next.hides; }, &Mesher::cube_style);
            if (!any_wet_) continue;
            // A fluid's surface lies below its cell's top, so a block over it does not hide it.
            add_faces(
                face,
                [face](const Row& own, const Row& next) {
                    return own.wet & ~next.wet & (face == Face::up ? ~u64{0} : ~next.hides);
                },
                &Mesher::fluid_style);
        }
        return std::move(mesh_);
    }

private:
    using Styler = std::optional<FaceStyle> (Mesher::*)(int, Face);
    /// For each line along v, a bit for each face along u.
    using Slice = std::array<u32, side>;

    Row& row(int y, int z) { return rows_[(y + 1) * (side + 2) + z + 1]; }

    void scan() {
        const CellBlock& cells = source_.cells;
        for (int y = -1; y <= size_.y; ++y) {
            for (int z = -1; z <= size_.z; ++z) {
                const int first = source_.index({-1, y, z});
                const bool meshed = y >= 0 && y < size_.y && z >= 0 && z < size_.z;
                Row masks;
                u64 others = 0;
                for (int bit = 0; bit < size_.x + 2; ++bit) {
                    masks.hides |= u64{source_.hides[first + bit]} << bit;
                    masks.wet |= u64{static_cast<bool>(cells.fluids[first + bit])} << bit;
                    others |= u64{cells.states[first + bit] != StateId::air} << bit;
                }
                masks.cubes = masks.hides;
                for (others &= meshed ? ~masks.hides & inner_bits() : 0; others != 0; others &= others - 1) {
                    const int bit = std::countr_zero(others);
                    if (source_.content[cells.states[first + bit]].geometry->model_is_cube) {
                        masks.cubes |= u64{1} << bit;
                    } else {
                        add_model(mesh_, source_, {bit - 1, y, z});
                    }
                }
                any_wet_ |= masks.wet != 0;
                row(y, z) = masks;
            }
        }
    }

    u64 inner_bits() const { return ((u64{1} << size_.x) - 1) << 1U; }

    std::optional<FaceStyle> cube_style(int at, Face face) {
        const int front = at + source_.step(face);
        // Glass and leaves show no faces between blocks of their own kind.
        const BlockState& beyond = source_.content[source_.cells.states[front]];
        const bool alike =
            beyond.block == source_.content[source_.cells.states[at]].block && beyond.geometry->model_is_cube;
        const bool both_soft = !soft_.cells.empty() && soft_.cells[at] && soft_.cells[front];
        const bool culled = both_soft ? soft_.culled && beyond.geometry->model_is_cube : alike;
        if (culled || source_.is_covered(at, face, full_face)) return std::nullopt;
        FaceStyle style = source_.style(at, front, face);
        if (style.pass == Pass::cutout && source_.content.optics(source_.cells.states[at]).opacity > 0) {
            style.flags |= Vertex::dense;
        }
        return style;
    }

    std::optional<FaceStyle> fluid_style(int at, Face face) { return fluid_face(mesh_, source_, at, face); }

    template <class Exposed>
    void add_faces(Face face, Exposed exposed, Styler styler) {
        const Int3 ahead = offset_of(face);
        const int axis = axis_of(face);
        std::array<Slice, side> slices{};
        for (int y = 0; y < size_.y; ++y) {
            for (int z = 0; z < size_.z; ++z) {
                Row next = row(y + ahead.y, z + ahead.z);
                if (axis == 0) next = {0, std::rotr(next.hides, ahead.x), std::rotr(next.wet, ahead.x)};
                for (u64 bits = exposed(row(y, z), next) & inner_bits(); bits != 0; bits &= bits - 1) {
                    const Int3 cell(std::countr_zero(bits) - 1, y, z);
                    slices[cell[axis]][cell[v_axis(face)]] |= 1U << cell[u_axis(face)];
                }
            }
        }
        for (int depth = 0; depth < size_[axis]; ++depth) {
            style_slice(face, depth, slices[depth], styler);
            merge_slice(face, depth, slices[depth]);
        }
    }

    static Int3 cell_in(Face face, int depth, int u, int v) {
        Int3 cell(depth);
        cell[u_axis(face)] = u;
        cell[v_axis(face)] = v;
        return cell;
    }

    void style_slice(Face face, int depth, Slice& slice, Styler styler) {
        for (int v = 0; v < side; ++v) {
            for (u32 bits = slice[v]; bits != 0; bits &= bits - 1) {
                const int u = std::countr_zero(bits);
                if (const auto style = (this->*styler)(source_.index(cell_in(face, depth, u, v)), face)) {
                    styles_[v][u] = *style;
                } else {
                    slice[v] &= ~(1U << u);
                }
            }
        }
    }

    /// Faces merge along an axis only if their shade does not vary along it.
    void merge_slice(Face face, int depth, Slice& slice) {
        for (int v = 0; v < side; ++v) {
            while (slice[v] != 0) {
                const int u = std::countr_zero(slice[v]);
                const FaceStyle& style = styles_[v][u];
                const FaceShade& shade = style.shade;
                const auto matches = [&](int at_u, int at_v) {
                    return ((slice[at_v] >> at_u) & 1U) != 0 && styles_[at_v][at_u] == style;
                };

                int end_u = u + 1;
                if (shade[0] == shade[1] && shade[2] == shade[3]) {
                    while (end_u < side && matches(end_u, v)) ++end_u;
                }
                const auto line_matches = [&](int at_v) {
                    for (int at_u = u; at_u < end_u; ++at_u) {
                        if (!matches(at_u, at_v)) return false;
                    }
                    return true;
                };
                int end_v = v + 1;
                if (shade[0] == shade[2] && shade[1] == shade[3]) {
                    while (end_v < side && line_matches(end_v)) ++end_v;
                }
                const auto taken = static_cast<u32>((u64{1} << end_u) - (u64{1} << u));
                for (int line = v; line < end_v; ++line) slice[line] &= ~taken;

                Int3 high = cell_in(face, depth + 1, end_u, end_v) * Vertex::scale;
                high.y -= Vertex::scale - style.height;
                add_quad(mesh_, face, cell_in(face, depth, u, v) * Vertex::scale, high, style);
            }
        }
    }

    MeshSource source_;
    const SoftCells& soft_;
    Int3 size_;
    Mesh mesh_;
    bool any_wet_ = false;
    std::array<Row, (side + 2) * (side + 2)> rows_{};
    std::array<std::array<FaceStyle, side>, side> styles_{};
};

}  // namespace

Mesh mesh_cells(const Content& content, const CellBlock& cells, const SoftCells& soft, std::span<const u8> filled) {
    return Mesher(content, cells, soft, filled).run();
}

SoftCells soft_cells(const Volume& grid, const CellBlock& cells, GroupTraits traits) {
    const CellBlock solids = grid.copy(cells.box, CellBlock::Layers::solids);
    SoftCells soft{std::vector<bool>(cells.states.size()), traits.cull_soft_faces};
    for (size_t i = 0; i < cells.states.size(); ++i) soft.cells[i] = cells.states[i] != solids.states[i];
    return soft;
}

}  // namespace unmoor
