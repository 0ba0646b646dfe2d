#include "net/connection.hpp"

#include <netinet/tcp.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/assert.hpp"
#include "base/fatal.hpp"
#include "net/openssl.hpp"

namespace unmoor::net {
namespace {

constexpr std::chrono::seconds handshake_time(10);
constexpr std::chrono::seconds longest_silence(60);
constexpr std::chrono::seconds parting_time(2);
constexpr u32 packed_bit = 1U << 31U;
/// Bytes. A smaller packet is not worth compressing.
constexpr size_t least_packed = 160;
/// The most unsent bytes that the kernel holds, so that a slow line shows in the backlog.
constexpr int most_unsent = 16 << 10;
/// What a packet counts for beside its bytes, so that empty ones cannot pile up.
constexpr size_t packet_overhead = 32;

void append_frame(Bytes& out, const Bytes& packet, bool packs) {
    thread_local const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(allocated(ZSTD_createCCtx()),
                                                                                  ZSTD_freeCCtx);
    const size_t start = out.size() + sizeof(u32);
    size_t size = packet.size();
    packs &= size >= least_packed;
    out.resize(start + (packs ? ZSTD_compressBound(size) : size));
    if (packs) {
        size = ZSTD_compressCCtx(context.get(), &out[start], out.size() - start, packet.data(), size, 1);
        if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation) allocation_failed();
        UNMOOR_ASSERT(ZSTD_isError(size) == 0);
        out.resize(start + size);
    } else {
        std::ranges::copy(packet, out.begin() + static_cast<ptrdiff_t>(start));
    }
    const u32 length = static_cast<u32>(size) | (packs ? packed_bit : 0);
    std::memcpy(&out[start - sizeof length], &length, sizeof length);
}

std::optional<Bytes> unpacked(const Bytes& frame) {
    thread_local const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context(allocated(ZSTD_createDCtx()),
                                                                                  ZSTD_freeDCtx);
    const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size > wire_limits.server_packet) return std::nullopt;
    Bytes packet(size);
    const bool whole = ZSTD_decompressDCtx(context.get(), packet.data(), size, frame.data(), frame.size()) == size;
    return whole ? std::optional(std::move(packet)) : std::nullopt;
}

/// Returns an error's message, or an empty string if the other end just left.
std::string fault_of(std::error_code error) {
    return error == asio::error::eof || error == asio::ssl::error::stream_truncated ? "" : error.message();
}

}  // namespace

void Connection::end_after(std::chrono::seconds time, const char* fault) {
    deadline_.expires_after(time);
    deadline_.async_wait([self = shared_from_this(), fault](std::error_code cancelled) {
        if (!cancelled) self->end(fault);
    });
}

void Connection::end(const std::string& fault) {
    // Record the cause here before the other end can see the effect.
    const std::scoped_lock lock(mutex_);
    if (!ended_) ended_ = fault;
    outbox_.clear();
    std::error_code ignored;
    std::ignore = stream_.lowest_layer().close(ignored);
    deadline_.cancel();
}

void Connection::dial(const asio::ip::tcp::endpoint& place, std::function<void(std::string)> done) {
    end_after(handshake_time, "it does not answer");
    stream_.lowest_layer().async_connect(
        place, [self = shared_from_this(), done = std::move(done)](std::error_code error) {
            if (!error) return self->shake_hands(done);
            self->end(error == asio::error::connection_refused ? "no server is listening there" : error.message());
            done(self->fault());
        });
}

void Connection::shake_hands(std::function<void(std::string)> done) {
    auto& socket = stream_.lowest_layer();
    std::error_code ignored;
    std::ignore = socket.set_option(asio::ip::tcp::no_delay(true), ignored);
    setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &most_unsent, sizeof most_unsent);
    peer_address = socket.remote_endpoint(ignored).address().to_string();
    if (serves_) end_after(handshake_time, "its handshake took too long");
    const auto role = serves_ ? asio::ssl::stream_base::server : asio::ssl::stream_base::client;
    stream_.async_handshake(role, [self = shared_from_this(), done = std::move(done)](std::error_code error) {
        if (!error) self->peer_key = fingerprint_of(SSL_get0_peer_certificate(self->stream_.native_handle()));
        if (self->peer_key.empty()) {
            self->end(text("it does not speak Unmoor's TLS ({})", error.message()));
            return done(self->fault());
        }
        self->read_length();
        done("");
    });
}

void Connection::read_length() {
    if (!is_closing_) end_after(longest_silence, "nothing has come for a minute");
    asio::async_read(stream_, asio::buffer(&length_, sizeof length_),
                     [self = shared_from_this()](std::error_code error, size_t /*size*/) {
                         error ? self->end(fault_of(error)) : self->read_packet();
                     });
}

void Connection::read_packet() {
    const size_t size = serves_ ? length_ : length_ & ~packed_bit;
    const size_t most = serves_ ? wire_limits.client_packet : wire_limits.server_packet;
    if (size > most) return end(text("a packet has at most {} bytes", most));
    reading_.resize(size);
    asio::async_read(stream_, asio::buffer(reading_),
                     [self = shared_from_this()](std::error_code error, size_t /*size*/) {
                         error ? self->end(fault_of(error)) : self->deliver();
                     });
}

void Connection::deliver() {
    bytes_received += sizeof length_ + reading_.size();
    std::optional<Bytes> packet = (length_ & packed_bit) != 0 ? unpacked(reading_) : std::exchange(reading_, {});
    if (!packet) return end("a packet is damaged");
    std::unique_lock lock(mutex_);
    unread_ += packet->size() + packet_overhead;
    inbox_.push_back(*std::move(packet));
    const bool floods = unread_ > (serves_ ? wire_limits.client_unread : 4 * wire_limits.server_packet);
    lock.unlock();
    floods ? end("it sends faster than it can be read") : read_length();
}

void Connection::write_next() {
    if (is_writing_) return;
    std::unique_lock lock(mutex_);
    const std::vector<Bytes> packets = std::exchange(outbox_, {});
    lock.unlock();
    if (packets.empty()) {
        // Reading goes on until the other end has closed too, or a reset might overtake the last words.
        if (std::error_code ignored; is_closing_) {
            std::ignore = stream_.lowest_layer().shutdown(asio::socket_base::shutdown_send, ignored);
        }
        return;
    }
    size_t size = 0;
    writing_ = {};
    for (const Bytes& packet : packets) {
        append_frame(writing_, packet, serves_);
        size += packet.size();
    }
    is_writing_ = true;
    asio::async_write(stream_, asio::buffer(writing_),
                      [self = shared_from_this(), size](std::error_code error, size_t /*sent*/) {
                          self->backlog -= size;
                          self->is_writing_ = false;
                          // What the other end said before it left is still to be read, and that will end it.
                          if (!error) self->write_next();
                      });
}

void Connection::send(Bytes packet) {
    const std::scoped_lock lock(mutex_);
    if (ended_) return;
    backlog += packet.size();
    outbox_.push_back(std::move(packet));
    if (outbox_.size() == 1) asio::post(deadline_.get_executor(), [self = shared_from_this()] { self->write_next(); });
}

std::optional<Bytes> Connection::receive() {
    const std::scoped_lock lock(mutex_);
    if (inbox_.empty()) return std::nullopt;
    Bytes packet = std::move(inbox_.front());
    inbox_.pop_front();
    unread_ -= packet.size() + packet_overhead;
    return packet;
}

bool Connection::closed() const {
    const std::scoped_lock lock(mutex_);
    return ended_ && inbox_.empty();
}

std::string Connection::fault() const {
    const std::scoped_lock lock(mutex_);
    return ended_.value_or("");
}

void Connection::close() {
    asio::post(deadline_.get_executor(), [self = shared_from_this()] {
        if (!self->stream_.lowest_layer().is_open()) return;
        self->is_closing_ = true;
        self->end_after(parting_time, "");
        self->write_next();
    });
}

}  // namespace unmoor::net
