#include "net/connection.hpp"

#include <zstd.h>
#include <zstd_errors.h>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>

#include "base/assert.hpp"
#include "base/fatal.hpp"
#include "base/process.hpp"
#include "net/openssl.hpp"

namespace unmoor::net {
namespace {

constexpr u32 packed_bit = 1U << 31U;
/// The most unsent bytes that the kernel holds, so that a slow line shows in the backlog.
constexpr int most_unsent = 16 << 10;
/// The answer to a browser that has left out the "s", which is all that is ever sent in the clear.
constexpr std::string_view plain_http_answer =
    "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    "This server speaks only HTTPS. Put https:// before its address.\n";

void append_frame(Bytes& out, const Bytes& packet, bool packs) {
    thread_local const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(allocated(ZSTD_createCCtx()),
                                                                                  ZSTD_freeCCtx);
    const size_t start = out.size() + sizeof(u32);
    size_t size = packet.size();
    packs &= size >= Channel::least_packed;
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

}  // namespace

void Connection::dial(const asio::ip::tcp::endpoint& place, std::function<void(std::string)> done) {
    end_after(handshake_time, "it does not answer");
    socket().async_connect(place, [self = shared(this), done = std::move(done)](ErrorCode error) {
        if (!error) return self->shake_hands(done);
        self->end(error == asio::error::connection_refused ? "no server is listening there" : error.message());
        done(self->fault());
    });
}

void Connection::shake_hands(std::function<void(std::string)> done) {
    ErrorCode ignored;
    std::ignore = socket().set_option(asio::ip::tcp::no_delay(true), ignored);
    limit_unsent_bytes(socket().native_handle(), most_unsent);
    // A socket that is bound to "::" sees an IPv4 address in the form of an IPv6 one.
    const asio::ip::address peer = socket().remote_endpoint(ignored).address();
    const bool is_mapped = peer.is_v6() && peer.to_v6().is_v4_mapped();
    peer_address = is_mapped ? make_address_v4(asio::ip::v4_mapped, peer.to_v6()).to_string() : peer.to_string();
    if (serves()) end_after(handshake_time, "its handshake took too long");
    const auto role = serves() ? asio::ssl::stream_base::server : asio::ssl::stream_base::client;
    stream_.async_handshake(
        role, [self = shared(this), done = std::move(done)](ErrorCode error) { self->finish_handshake(error, done); });
}

void Connection::finish_handshake(ErrorCode error, const std::function<void(std::string)>& done) {
    if (!error) peer_key = fingerprint_of(SSL_get0_peer_certificate(stream_.native_handle()));
    if (!error && (serves() || !peer_key.empty())) {
        if (!peer_key.empty()) read_length();
        return done("");
    }
    if (error.category() == asio::error::get_ssl_category() &&
        ERR_GET_REASON(static_cast<unsigned long>(error.value())) == SSL_R_HTTP_REQUEST) {
        // A new socket has room for it, so this does not wait.
        ErrorCode ignored;
        socket().write_some(asio::buffer(plain_http_answer), ignored);
    }
    end(text("it does not speak Unmoor's TLS ({})", error.message()));
    done(fault());
}

TlsStream Connection::hand_over() {
    TlsStream taken = std::move(stream_);
    end("");
    return taken;
}

void Connection::read_length() {
    expect_packet();
    asio::async_read(
        stream_, asio::buffer(&length_, sizeof length_),
        [self = shared(this)](ErrorCode error, size_t /*size*/) { error ? self->end_by(error) : self->read_packet(); });
}

void Connection::read_packet() {
    const size_t size = serves() ? length_ : length_ & ~packed_bit;
    const size_t most = serves() ? wire_limits.client_packet : wire_limits.server_packet;
    if (size > most) return end(text("a packet has at most {} bytes", most));
    reading_.resize(size);
    asio::async_read(stream_, asio::buffer(reading_), [self = shared(this)](ErrorCode error, size_t /*size*/) {
        error ? self->end_by(error) : self->unpack();
    });
}

void Connection::unpack() {
    bytes_received += sizeof length_ + reading_.size();
    std::optional<Bytes> packet = (length_ & packed_bit) != 0 ? unpacked(reading_) : std::exchange(reading_, {});
    if (!packet) return end("a packet is damaged");
    if (deliver(*std::move(packet))) read_length();
}

void Connection::write_next() {
    if (is_writing_) return;
    const std::vector<Bytes> packets = take_outbox();
    if (packets.empty()) {
        // Reading goes on until the other end has closed too, or a reset might overtake the last words.
        if (ErrorCode ignored; is_closing()) {
            std::ignore = socket().shutdown(asio::socket_base::shutdown_send, ignored);
        }
        return;
    }
    size_t size = 0;
    writing_ = {};
    for (const Bytes& packet : packets) {
        append_frame(writing_, packet, serves());
        size += packet.size();
    }
    is_writing_ = true;
    asio::async_write(stream_, asio::buffer(writing_), [self = shared(this), size](ErrorCode error, size_t /*sent*/) {
        self->backlog -= size;
        self->is_writing_ = false;
        // What the other end said before it left is still to be read, and that will end it.
        if (!error) self->write_next();
    });
}

}  // namespace unmoor::net
