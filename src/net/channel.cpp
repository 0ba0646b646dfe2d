#include "net/channel.hpp"

#include <boost/asio/post.hpp>

namespace unmoor::net {
namespace {

constexpr std::chrono::seconds longest_silence(60);
constexpr std::chrono::seconds parting_time(2);
/// What a packet counts for beside its bytes, so that empty ones cannot pile up.
constexpr size_t packet_overhead = 32;

}  // namespace

void Channel::end_after(std::chrono::seconds time, const char* fault) {
    if (!socket().is_open()) return;
    deadline_.expires_after(time);
    deadline_.async_wait([self = shared_from_this(), fault](ErrorCode cancelled) {
        if (!cancelled) self->end(fault);
    });
}

void Channel::end(const std::string& fault) {
    // Record the cause here before the other end can see the effect.
    const std::scoped_lock lock(mutex_);
    if (!ended_) ended_ = fault;
    outbox_.clear();
    ErrorCode ignored;
    std::ignore = socket().close(ignored);
    deadline_.cancel();
}

void Channel::expect_packet() {
    if (!is_closing_) end_after(longest_silence, "nothing has come for a minute");
}

void Channel::end_by(ErrorCode error) {
    end(error == asio::error::eof || error == asio::ssl::error::stream_truncated ? "" : error.message());
}

bool Channel::deliver(Bytes packet) {
    std::unique_lock lock(mutex_);
    unread_ += packet.size() + packet_overhead;
    inbox_.push_back(std::move(packet));
    const bool floods = unread_ > (serves_ ? wire_limits.client_unread : 4 * wire_limits.server_packet);
    lock.unlock();
    if (floods) end("it sends faster than it can be read");
    return !floods;
}

std::vector<Bytes> Channel::take_outbox() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(outbox_, {});
}

void Channel::send(Bytes packet) {
    const std::scoped_lock lock(mutex_);
    if (ended_) return;
    backlog += packet.size();
    outbox_.push_back(std::move(packet));
    if (outbox_.size() == 1) asio::post(deadline_.get_executor(), [self = shared_from_this()] { self->write_next(); });
}

std::optional<Bytes> Channel::receive() {
    const std::scoped_lock lock(mutex_);
    if (inbox_.empty()) return std::nullopt;
    Bytes packet = std::move(inbox_.front());
    inbox_.pop_front();
    unread_ -= packet.size() + packet_overhead;
    return packet;
}

bool Channel::closed() const {
    const std::scoped_lock lock(mutex_);
    return ended_ && inbox_.empty();
}

std::string Channel::fault() const {
    const std::scoped_lock lock(mutex_);
    return ended_.value_or("");
}

void Channel::close() {
    asio::post(deadline_.get_executor(), [self = shared_from_this()] {
        if (!self->socket().is_open()) return;
        self->is_closing_ = true;
        self->end_after(parting_time, "");
        self->write_next();
    });
}

}  // namespace unmoor::net
