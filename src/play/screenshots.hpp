#pragma once

#include <future>
#include <glm/glm.hpp>
#include <optional>

#include "base/bytes.hpp"
#include "base/system.hpp"

namespace unmoor {

/// Writes RGB rows, from the top, as a PNG file.
Result<> write_png(const fs::path& file, Bytes pixels, glm::ivec2 size);

/// Saves pictures of the window among the player's files. They are encoded on another thread, one at a time.
class Screenshots {
public:
    /// Reads the frame that has just been drawn. Does nothing while the last one is being written.
    void take(glm::ivec2 size);
    /// Once a picture is written or has failed, what to tell the player.
    std::optional<std::string> take_notice();

private:
    std::future<Result<fs::path>> written_;
};

}  // namespace unmoor
