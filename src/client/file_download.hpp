#pragma once

#include <deque>

#include "client/file_cache.hpp"
#include "protocol/media_messages.hpp"

namespace unmoor {

/// Gathers the files that a `Welcome` lists: from the cache if there is one, and the rest from the server.
class FileDownload {
public:
    /// Fails if the list is malformed or past the limits.
    static Result<FileDownload> begin(const std::vector<protocol::FileEntry>& listed, std::optional<FileCache> cache);

    const protocol::AskFiles& request() const { return request_; }
    /// Fails if more comes than was asked for, or a file is not what its entry says.
    Result<> take(const protocol::FilePiece& piece);
    bool is_done() const { return awaited_.empty(); }
    /// The bytes that have come, and that were asked for.
    u64 received() const { return received_; }
    u64 wanted() const { return wanted_; }
    std::vector<ContentFile> take_files() { return std::move(files_); }

private:
    struct Awaited {
        size_t index = 0;
        u64 size = 0;
        std::string digest;
    };

    std::optional<FileCache> cache_;
    std::vector<ContentFile> files_;
    std::deque<Awaited> awaited_;
    protocol::AskFiles request_;
    u64 received_ = 0;
    u64 wanted_ = 0;
};

}  // namespace unmoor
