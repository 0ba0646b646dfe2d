#pragma once

#include <deque>

#include "protocol/messages.hpp"
#include "world/world.hpp"

namespace unmoor {

/// Gives a client on the network the content's files that it lacks, before its player enters the world.
class FileUpload {
public:
    /// The hello is that of a client which has been admitted.
    FileUpload(World& world, protocol::Hello hello) : world_(world), hello_(std::move(hello)) {}

    const protocol::Hello& hello() const { return hello_; }
    /// The list of the files.
    protocol::Welcome welcome() const;
    Result<> take(const protocol::AskFiles& asked);
    /// Appends the next piece, if there is one. `backlog` is that of the link, and `share` the most bytes that this
    /// client may take in a tick.
    void send(size_t backlog, size_t share, ByteWriter& packet);
    bool is_done() const { return has_asked_ && unsent_.empty(); }

private:
    World& world_;
    protocol::Hello hello_;
    bool has_asked_ = false;
    /// These point into the world's content.
    std::deque<std::string_view> unsent_;
    size_t piece_bytes_ = 0;
};

}  // namespace unmoor
