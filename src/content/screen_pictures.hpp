#pragma once

#include "content/content.hpp"

namespace unmoor {

/// The PNG file that "demo:pictures/a.png" names, or null. Only screens show it, and they decode it when they do.
inline const ContentFile* find_screen_picture(const Content& content, const std::string& name) {
    if (!name.ends_with(".png")) return nullptr;
    const auto file = std::ranges::find(content.media(), replace_all(name, ":", "/"), &ContentFile::name);
    return file == content.media().end() ? nullptr : &*file;
}

}  // namespace unmoor
