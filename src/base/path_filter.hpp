#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace unmoor {

/// Takes the folders of this machine out of messages that go to someone on another.
class PathFilter {
public:
    /// Hides a folder. From now on, paths inside it are written relative to it, and the folder itself by its name
    /// alone.
    void hide(const std::filesystem::path& folder);
    std::string operator()(std::string_view message) const;

private:
    /// Each way to write each folder, the longest first, with no separator at the end.
    std::vector<std::string> folders_;
};

}  // namespace unmoor
