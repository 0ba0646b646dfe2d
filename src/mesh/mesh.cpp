#include "mesh/mesh.hpp"

#include <bit>

#include "base/simd.hpp"
#include "mesh/fluid_faces.hpp"
#include "mesh/quads.hpp"

namespace unmoor {
namespace {

constexpr int max_side = Sections::side;

/// A bit for each cell of a row along x, padding included.
struct Row {
    u64 cubes = 0;
    u64 hides = 0;
    u64 wet = 0;
};

/// A bit for each of up to 34 values of one or two bytes, set where it is not 0.
template <class T>
u64 bits_where_set(const T* values, int count) {
    u64 bits = 0;
    int done = 0;
    if (count >= 32) {
        bits = simd::nonzero_of_32(values);
        done = 32;
    }
#pragma GCC unroll 2
    for (; done < count; ++done) bits |= u64{values[done] != T()} << done;
    return bits;
}

/// Gives all corners their mean light, in steps of three levels, and the mean occlusion of a landscape.
void flatten(FaceShade& shade) {
    constexpr int step = 51;
    CornerShade mean{.openness = 215};
    for (size_t channel = 0; channel < mean.light.size(); ++channel) {
        int sum = 0;
        for (const CornerShade& corner : shade) sum += corner.light[channel];
        mean.light[channel] = static_cast<u8>((sum / 4 + step / 2) / step * step);
    }
    shade.fill(mean);
}

/// Finds the faces that may be seen with bit masks, a row at a time, and merges those that look alike.
class Mesher {
public:
    Mesher(const Content& content, const CellBlock& cells, const SoftCells& soft, std::span<const u8> filled,
           Shading shading, Mesh& mesh)
        : source_(content, cells, filled), soft_(soft), shading_(shading), size_(cells.box.size() - 2), mesh_(mesh) {
        UNMOOR_ASSERT(glm::all(glm::lessThanEqual(size_, Int3(max_side))));
    }

    /// Appends to the mesh.
    void run() {
        scan();
        find_bare_rows();
        [&]<size_t... Faces>(std::index_sequence<Faces...> /*all*/) {
            (add_side<all_faces[Faces]>(), ...);
        }(std::make_index_sequence<all_faces.size()>());
    }

private:
    /// For each line along v, a bit for each face along u.
    using Slice = std::array<u32, max_side>;

    Row& row(int y, int z) { return rows_[(y + 1) * (max_side + 2) + z + 1]; }

    void scan() {
        const CellBlock& cells = source_.cells;
        for (int y = -1; y <= size_.y; ++y) {
            for (int z = -1; z <= size_.z; ++z) {
                const int first = source_.index({-1, y, z});
                const bool meshed = y >= 0 && y < size_.y && z >= 0 && z < size_.z;
                const u64 hides = bits_where_set(&source_.hides[first], size_.x + 2);
                Row masks{hides, hides, bits_where_set(&cells.fluids[first], size_.x + 2)};
                u64 others = bits_where_set(&cells.states[first], size_.x + 2);
                for (others &= meshed ? ~masks.hides & inner_bits() : 0; others != 0; others &= others - 1) {
                    const int bit = std::countr_zero(others);
                    if (source_.content[cells.states[first + bit]].geometry->model_is_cube) {
                        masks.cubes |= u64{1} << bit;
                    } else {
                        add_model(mesh_, source_, {bit - 1, y, z});
                    }
                }
                row(y, z) = masks;
            }
        }
    }

    /// Most rows are empty or buried, and need not be looked at from each side.
    void find_bare_rows() {
        for (int y = 0; y < size_.y; ++y) {
            for (int z = 0; z < size_.z; ++z) {
                const auto all_around = [&](u64 Row::* part) {
                    const u64 own = row(y, z).*part;
                    return own << 1U & own >> 1U & row(y - 1, z).*part & row(y + 1, z).*part & row(y, z - 1).*part &
                           row(y, z + 1).*part;
                };
                if ((row(y, z).cubes & ~all_around(&Row::hides) & inner_bits()) != 0) bare_cubes_[y] |= 1U << z;
                if ((row(y, z).wet & ~all_around(&Row::wet) & inner_bits()) != 0) bare_fluid_[y] |= 1U << z;
            }
        }
    }

    u64 inner_bits() const { return ((u64{1} << size_.x) - 1) << 1U; }

    bool is_hidden(int at, int front, Face face) const {
        // Glass and leaves show no faces between blocks of their own kind. Those would show as lines in a window, and
        // multiply the cost of a forest.
        const BlockState& beyond = source_.content[source_.cells.states[front]];
        const bool alike = beyond.block == source_.content[source_.cells.states[at]].block;
        const bool both_soft = !soft_.cells.empty() && soft_.cells[at] && soft_.cells[front];
        return ((both_soft ? soft_.culled : alike) && beyond.geometry->model_is_cube) ||
               source_.is_covered(at, face, full_face);
    }

    /// False if the face is not seen.
    bool cube_style(int at, Face face, FaceStyle& style) const {
        const int front = at + source_.step(face);
        if (source_.cells.states[front] != StateId::air && is_hidden(at, front, face)) return false;
        source_.style(at, front, face, style);
        if (shading_ == Shading::flat) flatten(style.shade);
        if (style.pass == Pass::cutout && source_.content.optics(source_.cells.states[at]).opacity > 0) {
            style.flags |= Vertex::dense;
        }
        return true;
    }

    template <Face Side>
    void add_side() {
        add_faces<Side>(
            bare_cubes_, [](const Row& own, const Row& next) { return own.cubes & ~next.hides; },
            [&](int at, FaceStyle& style) { return cube_style(at, Side, style); });
        if (bare_fluid_ == Slice()) return;
        // A fluid's surface lies below its cell's top, so a block over it does not hide it.
        add_faces<Side>(
            bare_fluid_,
            [](const Row& own, const Row& next) {
                return own.wet & ~next.wet & (Side == Face::up ? ~u64{0} : ~next.hides);
            },
            [&](int at, FaceStyle& style) { return fluid_face(mesh_, source_, at, Side, style); });
    }

    template <Face Side, class Exposed, class Styler>
    [[gnu::flatten]] void add_faces(const Slice& bare, Exposed exposed, Styler styler) {
        constexpr int axis = axis_of(Side);
        const Int3 ahead = offset_of(Side);
        std::array<Slice, max_side> slices{};
        // For each slice, a bit for each line that has a face.
        std::array<u32, max_side> lines{};
        for (int y = 0; y < size_.y; ++y) {
            for (u32 rows = bare[y]; rows != 0; rows &= rows - 1) {
                const int z = std::countr_zero(rows);
                Row next = row(y + ahead.y, z + ahead.z);
                if (axis == 0) next = {0, std::rotr(next.hides, ahead.x), std::rotr(next.wet, ahead.x)};
                for (u64 bits = exposed(row(y, z), next) & inner_bits(); bits != 0; bits &= bits - 1) {
                    const Int3 cell(std::countr_zero(bits) - 1, y, z);
                    slices[cell[axis]][cell[v_axis(Side)]] |= 1U << cell[u_axis(Side)];
                    lines[cell[axis]] |= 1U << cell[v_axis(Side)];
                }
            }
        }
        for (int depth = 0; depth < size_[axis]; ++depth) {
            style_slice(Side, depth, slices[depth], lines[depth], styler);
            merge_slice(Side, depth, slices[depth], lines[depth]);
        }
    }

    static Int3 cell_in(Face face, int depth, int u, int v) {
        Int3 cell(depth);
        cell[u_axis(face)] = u;
        cell[v_axis(face)] = v;
        return cell;
    }

    template <class Styler>
    void style_slice(Face face, int depth, Slice& slice, u32 lines, Styler styler) {
        for (; lines != 0; lines &= lines - 1) {
            const int v = std::countr_zero(lines);
            for (u32 bits = slice[v]; bits != 0; bits &= bits - 1) {
                const int u = std::countr_zero(bits);
                if (!styler(source_.index(cell_in(face, depth, u, v)), slice_styles[v][u])) slice[v] &= ~(1U << u);
            }
        }
    }

    /// Faces merge along an axis only if their shade does not vary along it.
    void merge_slice(Face face, int depth, Slice& slice, u32 lines) {
        for (; lines != 0; lines &= lines - 1) {
            const int v = std::countr_zero(lines);
            while (slice[v] != 0) {
                const int u = std::countr_zero(slice[v]);
                const FaceStyle& style = slice_styles[v][u];
                const FaceShade& shade = style.shade;
                const auto matches = [&](int at_u, int at_v) {
                    return ((slice[at_v] >> at_u) & 1U) != 0 && slice_styles[at_v][at_u] == style;
                };

                int end_u = u + 1;
                if (shade[0] == shade[1] && shade[2] == shade[3]) {
                    while (end_u < max_side && matches(end_u, v)) ++end_u;
                }
                const auto line_matches = [&](int at_v) {
                    for (int at_u = u; at_u < end_u; ++at_u) {
                        if (!matches(at_u, at_v)) return false;
                    }
                    return true;
                };
                int end_v = v + 1;
                if (shade[0] == shade[2] && shade[1] == shade[3]) {
                    while (end_v < max_side && line_matches(end_v)) ++end_v;
                }
                const auto taken = static_cast<u32>((u64{1} << end_u) - (u64{1} << u));
                for (int line = v; line < end_v; ++line) slice[line] &= ~taken;

                Int3 high = cell_in(face, (depth + 1) * Vertex::scale, end_u * Vertex::scale, end_v * Vertex::scale);
                high.y -= Vertex::scale - static_cast<int>(style.height);
                add_quad(mesh_, face, cell_in(face, depth * Vertex::scale, u * Vertex::scale, v * Vertex::scale), high,
                         style);
            }
        }
    }

    MeshSource source_;
    const SoftCells& soft_;
    Shading shading_;
    Int3 size_;
    Mesh& mesh_;
    /// By y, a bit for each row that may show a face.
    Slice bare_cubes_{};
    Slice bare_fluid_{};
    std::array<Row, (max_side + 2) * (max_side + 2)> rows_{};
    /// Only those of the faces in a slice are read, so it is never cleared.
    static inline thread_local std::array<std::array<FaceStyle, max_side>, max_side> slice_styles{};
};

}  // namespace

Mesh mesh_cells(const Content& content, const CellBlock& cells, const SoftCells& soft, std::span<const u8> filled,
                Shading shading) {
    // The scratch mesh keeps its capacity, so that only the returned copy allocates.
    thread_local Mesh scratch;
    for (std::vector<Vertex>& pass : scratch.passes) pass.clear();
    Mesher(content, cells, soft, filled, shading, scratch).run();
    return scratch;
}

SoftCells soft_cells(const Volume& grid, const CellBlock& cells, GroupTraits traits) {
    const CellBlock solids = grid.copy(cells.box, CellBlock::Layers::solids);
    SoftCells soft{std::vector<bool>(cells.states.size()), traits.cull_soft_faces};
    for (size_t i = 0; i < cells.states.size(); ++i) soft.cells[i] = cells.states[i] != solids.states[i];
    return soft;
}

}  // namespace unmoor
