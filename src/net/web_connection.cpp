#include "net/web_connection.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <boost/beast/websocket/ssl.hpp>

#include "net/challenge.hpp"

namespace unmoor::net {
namespace {

namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;

/// The whole client comes through a line of 100 kbit/s in this time.
constexpr std::chrono::seconds download_time(300);
/// A connection is closed after this many, so that none stays a stranger for ever.
constexpr int max_requests = 100;

class WebConnection final : public Channel {
public:
    WebConnection(TlsStream stream, const WebHost& host)
        : Channel(stream.get_executor(), true), stream_(std::move(stream)), host_(host) {}

    void read_request() {
        end_after(handshake_time, "its request took too long");
        request_.emplace();
        request_->header_limit(wire_limits.web_request);
        http::async_read(stream_.next_layer(), buffer_, *request_,
                         [self = shared(this)](ErrorCode error, size_t /*size*/) { self->take_request(error); });
    }

private:
    using Response = http::response<http::span_body<const char>>;

    asio::ip::tcp::socket& socket() override { return stream_.next_layer().next_layer(); }

    void give_up(const std::string& fault) {
        end(fault);
        host_.on_settled(shared_from_this());
    }

    void take_request(ErrorCode error) {
        if (error == http::error::end_of_stream) return give_up("");
        if (error && error.category() != make_error_code(http::error::bad_method).category()) {
            return give_up(error.message());
        }
        if (error) {
            const unsigned status = error == http::error::header_limit ? 431 : 400;
            return respond({status, {{"Content-Type", "text/plain"}}, "The request is malformed or too large.\n"},
                           false);
        }
        const auto& request = request_->get();
        // A proxy may add a line of its own after those that the client has sent.
        std::string_view forwarded_for;
        for (auto [field, end] = request.equal_range("X-Forwarded-For"); field != end; ++field) {
            forwarded_for = field->value();
        }
        const WebRequest asked{request.method_string(),
                               request.target(),
                               request[http::field::host],
                               request[http::field::origin],
                               request[http::field::accept_encoding],
                               request[http::field::if_none_match],
                               forwarded_for,
                               websocket::is_upgrade(request)};
        const WebAnswer answer = host_.site.answer(asked);
        if (answer.status != 101) return respond(answer, request.keep_alive() && ++requests_ < max_requests);
        peer_address = host_.site.client_address(asked, peer_address);
        Result<Challenge> challenge = Challenge::make(host_.server_key, asked.origin);
        challenge ? open_socket(*std::move(challenge)) : give_up(challenge.error().message);
    }

    void respond(const WebAnswer& answer, bool stays_open) {
        response_ = {};
        response_.result(answer.status);
        for (const auto& [name, value] : answer.headers) response_.set(name, value);
        response_.keep_alive(stays_open);
        if (answer.status != 304) response_.content_length(answer.body.size());
        if (request_->get().method() != http::verb::head) response_.body() = {answer.body.data(), answer.body.size()};
        end_after(download_time, "its download took too long");
        http::async_write(stream_.next_layer(), response_,
                          [self = shared(this), stays_open](ErrorCode error, size_t /*size*/) {
                              !error&& stays_open ? self->read_request() : self->give_up(error ? error.message() : "");
                          });
    }

    void open_socket(Challenge challenge) {
        challenge_ = std::move(challenge);
        end_after(handshake_time, "its proof took too long");
        // A browser inflates this by itself.
        stream_.set_option(websocket::permessage_deflate{.server_enable = true,
                                                         .client_no_context_takeover = true,
                                                         .compLevel = 1,
                                                         .memLevel = 6,
                                                         .msg_size_threshold = least_packed});
        stream_.set_option(websocket::stream_base::decorator(
            [](websocket::response_type& response) { response.set(http::field::server, "Unmoor"); }));
        stream_.binary(true);
        stream_.auto_fragment(false);
        stream_.read_message_max(Challenge::answer_bytes);
        buffer_.clear();
        stream_.async_accept(request_->get(), [self = shared(this)](ErrorCode error) {
            error ? self->give_up(error.message()) : self->ask_for_proof();
        });
    }

    void ask_for_proof() {
        stream_.async_write(asio::buffer(challenge_.question()),
                            [self = shared(this)](ErrorCode error, size_t /*size*/) {
                                if (error) return self->give_up(error.message());
                                self->stream_.async_read(self->buffer_, [self](ErrorCode unread, size_t /*size*/) {
                                    unread ? self->give_up(unread.message()) : self->check_proof();
                                });
                            });
    }

    Bytes take_message() {
        const auto* first = static_cast<const u8*>(buffer_.cdata().data());
        Bytes message(first, first + buffer_.size());
        buffer_.clear();
        return message;
    }

    void check_proof() {
        const Result<std::string> key = challenge_.check(take_message());
        if (!key) return give_up(key.error().message);
        peer_key = *key;
        stream_.read_message_max(wire_limits.client_packet);
        read_packet();
        host_.on_settled(shared_from_this());
    }

    void read_packet() {
        expect_packet();
        stream_.async_read(buffer_, [self = shared(this)](ErrorCode error, size_t size) {
            if (error == websocket::error::closed) return self->end("");
            if (error == websocket::error::message_too_big) {
                return self->end(text("a packet has at most {} bytes", wire_limits.client_packet));
            }
            if (error) return self->end_by(error);
            self->bytes_received += size;
            if (self->deliver(self->take_message())) self->read_packet();
        });
    }

    void write_next() override {
        if (is_writing_) return;
        if (writing_.empty()) std::ranges::move(take_outbox(), std::back_inserter(writing_));
        if (writing_.empty()) {
            is_writing_ = is_closing();
            if (is_closing()) stream_.async_close(websocket::close_code::normal, [self = shared(this)](ErrorCode) {});
            return;
        }
        is_writing_ = true;
        stream_.async_write(asio::buffer(writing_.front()), [self = shared(this)](ErrorCode error, size_t /*sent*/) {
            self->backlog -= self->writing_.front().size();
            self->writing_.pop_front();
            self->is_writing_ = false;
            // What the other end said before it left is still to be read, and that will end it.
            if (!error) self->write_next();
        });
    }

    websocket::stream<TlsStream> stream_;
    const WebHost& host_;
    /// No frame or line is taken in beyond this, whatever length it claims.
    boost::beast::flat_buffer buffer_{2 * wire_limits.client_packet};
    /// It refuses a body.
    std::optional<http::request_parser<http::empty_body>> request_;
    Response response_;
    int requests_ = 0;
    Challenge challenge_;
    std::deque<Bytes> writing_;
    bool is_writing_ = false;
};

}  // namespace

std::shared_ptr<Channel> serve_browser(TlsStream stream, std::string address, const WebHost& host) {
    auto connection = std::make_shared<WebConnection>(std::move(stream), host);
    connection->peer_address = std::move(address);
    connection->read_request();
    return connection;
}

}  // namespace unmoor::net
