#pragma once

#include "model/cues.hpp"

// The messages that bring a client the content's files, and those about mods' sounds, particles and animations.
namespace unmoor::protocol {

/// A `ContentFile`, less its data.
struct FileEntry {
    /// The most that one file and all of them may have.
    static constexpr u64 max_bytes = u64{64} << 20U;
    static constexpr u64 max_total_bytes = u64{512} << 20U;
    /// `AskFiles` for this many still fits a client's packet.
    static constexpr size_t max_count = 400'000;

    std::string name;
    /// SHA-256, in hexadecimal.
    std::string digest;
    u64 size = 0;
    bool is_media = false;

    UNMOOR_FIELDS(name, digest, size, is_media)
};

/// The answer to a `Welcome` that lists files, also if none is wanted. The player enters the world once all that are
/// wanted have been sent.
struct AskFiles {
    /// A bit for each entry, from the lowest bit of the first byte.
    Bytes wanted;

    bool wants(size_t index) const { return (wanted[index / 8] >> (index % 8) & 1U) != 0; }

    UNMOOR_FIELDS(wanted)
};

/// The next bytes of the files that were asked for, which follow one another in the order of their entries.
struct FilePiece {
    std::string bytes;

    UNMOOR_FIELDS(bytes)
};

/// The cues of one tick, but for those that last on blocks, which come in `BlockShown`.
struct Cues {
    static constexpr size_t max_once = 64;

    struct Started {
        Cue cue;
        CuePlace place;
        /// Where one that plays once is, for a client that does not know what it follows.
        WorldPos at;

        UNMOOR_FIELDS(cue, place, at)
    };

    std::vector<u64> ended;
    /// Those that are new or have changed.
    std::vector<Started> lasting;
    std::vector<Started> once;

    UNMOOR_FIELDS(ended, lasting, once)
};

/// The wind that particles drift in, in m/s. It is sent when it has changed by much.
struct WindData {
    glm::vec3 velocity{0.0F};

    UNMOOR_FIELDS(velocity)
};

}  // namespace unmoor::protocol
