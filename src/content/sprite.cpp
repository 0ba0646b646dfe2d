#include "content/sprite.hpp"

#include <algorithm>

#include "content/json.hpp"

namespace unmoor {

Result<Sprite> Sprite::read(const Json& rows) {
    const auto* list = rows.as<Json::Array>();
    if (!list || list->size() > side) return fail("must be a list of at most {} rows", side);
    Sprite sprite;
    sprite.pixels.fill('.');
    for (size_t y = 0; y < list->size(); ++y) {
        const auto* written = (*list)[y].as<std::string>();
        if (!written) return fail("row {} must be text", y + 1);
        std::string_view row = *written;
        const bool mirrored = row.ends_with('|');
        if (mirrored) row.remove_suffix(1);
        if (const size_t most = mirrored ? side / 2 : side; row.size() > most) {
            return fail("row {} has more than {} pixels", y + 1, most);
        }
        for (size_t x = 0; x < row.size(); ++x) {
            const auto has_it = [&](std::string_view letters) {
                return letters.find(row[x]) != std::string_view::npos;
            };
            if (row[x] != hole && !has_it(glazes) && std::ranges::none_of(ramps, has_it)) {
                return fail("row {} holds \"{}\", which is no shade", y + 1, printable(row.substr(x, 1)));
            }
            sprite.pixels[y * side + x] = row[x];
            if (mirrored) sprite.pixels[y * side + side - 1 - x] = row[x];
        }
    }
    return sprite;
}

}  // namespace unmoor
