#include "model/charted_area.hpp"

#include <algorithm>

namespace unmoor {
namespace {

constexpr int squares_along_tile = 1 << ChartedArea::tile_shift;

std::pair<i32, i32> place_of_tile(const ChartedArea::Tile& tile) {
    return {tile.x, tile.z};
}

u64 bit_of_square(i32 x, i32 z) {
    constexpr i32 mask = squares_along_tile - 1;
    return u64{1} << ((z & mask) * squares_along_tile + (x & mask));
}

u64 squares_of_tile(const std::vector<ChartedArea::Tile>& tiles, std::pair<i32, i32> place) {
    const auto found = std::ranges::lower_bound(tiles, place, {}, place_of_tile);
    return found != tiles.end() && place_of_tile(*found) == place ? found->squares : 0;
}

}  // namespace

bool ChartedArea::has_square(i32 x, i32 z) const {
    return (squares_of_tile(tiles, {x >> tile_shift, z >> tile_shift}) & bit_of_square(x, z)) != 0;
}

bool ChartedArea::has(WorldPos place) const {
    const Cell cell = cell_of(place);
    return has_square(cell.x >> square_shift, cell.z >> square_shift);
}

std::vector<ChartedArea::Tile> ChartedArea::missing_around(WorldPos centre, double radius) const {
    constexpr int shift = square_shift + tile_shift;
    constexpr double side = 1 << square_shift;
    const Cell low = cell_of(centre - Vec3(radius));
    const Cell high = cell_of(centre + Vec3(radius));
    const Cell own = cell_of(centre);
    std::vector<Tile> missing;
    for (const Cell at : CellBox{{low.x >> shift, 0, low.z >> shift}, {high.x >> shift, 0, high.z >> shift}}) {
        u64 squares = 0;
        for (int index = 0; index < squares_along_tile * squares_along_tile; ++index) {
            const i32 x = at.x * squares_along_tile + index % squares_along_tile;
            const i32 z = at.z * squares_along_tile + index / squares_along_tile;
            const glm::dvec2 offset((x + 0.5) * side - centre.xyz.x, (z + 0.5) * side - centre.xyz.z);
            const bool is_own = x == own.x >> square_shift && z == own.z >> square_shift;
            if (is_own || glm::dot(offset, offset) <= radius * radius) squares |= bit_of_square(x, z);
        }
        squares &= ~squares_of_tile(tiles, {at.x, at.z});
        if (squares != 0) missing.push_back({at.x, at.z, squares});
    }
    return missing;
}

void ChartedArea::add(std::span<const Tile> more) {
    for (const Tile& tile : more) {
        const auto found = std::ranges::lower_bound(tiles, place_of_tile(tile), {}, place_of_tile);
        if (found != tiles.end() && place_of_tile(*found) == place_of_tile(tile)) {
            found->squares |= tile.squares;
        } else if (tiles.size() < max_tiles) {
            tiles.insert(found, tile);
        }
    }
}

bool ChartedArea::is_plausible() const {
    return tiles.size() <= max_tiles && std::ranges::is_sorted(tiles, {}, place_of_tile);
}

}  // namespace unmoor
