#pragma once

#include "base/system.hpp"

namespace unmoor {

/// A folder of files that servers have sent, each named by its SHA-256. Nothing here fails: a file that is damaged or
/// cannot be read counts as absent, and one that cannot be written is not kept. Several programs may share the folder.
class FileCache {
public:
    static constexpr u64 usual_room = u64{512} << 20U;

    explicit FileCache(fs::path folder, u64 room = usual_room) : folder_(std::move(folder)), room_(room) {}

    /// Whether a text is 64 lower-case hexadecimal digits, as the digests given here must be.
    static bool is_digest(std::string_view digest);

    std::optional<std::string> find(const std::string& digest, u64 size) const;
    void keep(const std::string& digest, std::string_view data) const;
    /// Removes the files that were used longest ago, until the rest fit the room.
    void trim() const;

private:
    fs::path folder_;
    u64 room_;
};

}  // namespace unmoor
