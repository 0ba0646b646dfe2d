#pragma once

#include "base/languages.hpp"
#include "content/content.hpp"

namespace unmoor {

/// The translations that a world's mods have brought.
inline std::vector<ModCatalogue> catalogues_of(const Content& content) {
    std::vector<ModCatalogue> catalogues;
    for (const ContentFile& file : content.media()) {
        if (file.name.ends_with(".po")) catalogues.push_back({file.name, file.data});
    }
    return catalogues;
}

}  // namespace unmoor
