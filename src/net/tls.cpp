#include "net/tls.hpp"

#include <boost/asio/post.hpp>
#include <future>
#include <list>
#include <thread>

#include "base/fatal.hpp"
#include "base/log.hpp"
#include "net/dialer.hpp"
#include "net/web_connection.hpp"

namespace unmoor::net {
namespace {

/// The most handshakes that may be under way, and the most connections of browsers that have not proved a key.
constexpr size_t max_handshakes = 256;
constexpr std::chrono::milliseconds accept_pause(200);

class TlsLink final : public Link {
public:
    TlsLink(std::shared_ptr<Network::Core> core, std::shared_ptr<Channel> connection)
        : core_(std::move(core)), connection_(std::move(connection)) {}
    // NOLINTNEXTLINE(bugprone-exception-escape): only running out of memory throws.
    ~TlsLink() override { connection_->close(); }
    TlsLink(const TlsLink&) = delete;
    TlsLink& operator=(const TlsLink&) = delete;

    void send(Bytes packet) override { connection_->send(std::move(packet)); }
    std::optional<Bytes> receive() override { return connection_->receive(); }
    bool closed() const override { return connection_->closed(); }
    std::string peer_key() const override { return connection_->peer_key; }
    std::string peer_address() const override { return connection_->peer_address; }
    size_t backlog() const override { return connection_->backlog; }
    u64 bytes_received() const override { return connection_->bytes_received; }
    std::string fault() const override { return connection_->fault(); }

private:
    std::shared_ptr<Network::Core> core_;
    std::shared_ptr<Channel> connection_;
};

using Strangers = std::list<std::shared_ptr<Channel>>;

/// A full list loses the oldest connection of the address that has the most, so one flood shuts nobody else out.
void add_stranger(Strangers& strangers, std::shared_ptr<Channel> newcomer) {
    if (strangers.size() >= max_handshakes) {
        std::map<std::string_view, int> counts;
        for (const auto& each : strangers) ++counts[each->peer_address];
        const auto oldest =
            std::ranges::max_element(strangers, {}, [&](const auto& each) { return counts[each->peer_address]; });
        (*oldest)->end("too many others are waiting");
        strangers.erase(oldest);
    }
    strangers.push_back(std::move(newcomer));
}

Result<> use_key(asio::ssl::context& tls, const std::string& chain, const std::string& key) {
    ErrorCode error;
    std::ignore = tls.use_certificate_chain(asio::buffer(chain), error);
    if (!error) std::ignore = tls.use_private_key(asio::buffer(key), asio::ssl::context::pem, error);
    return error ? fail("the key cannot be used: {}", error.message()) : Result<>();
}

/// A browser can neither use an Ed25519 certificate nor show one, so its handshake goes by the context for the web.
int choose_context(SSL* connection, int* /*alert*/, void* web) {
    const u8* offered = nullptr;
    size_t size = 0;
    SSL_client_hello_get0_ext(connection, TLSEXT_TYPE_application_layer_protocol_negotiation, &offered, &size);
    if (!as_text({offered, size}).ends_with(game_protocols)) {
        SSL_set_SSL_CTX(connection, static_cast<SSL_CTX*>(web));
        SSL_set_verify(connection, SSL_VERIFY_NONE, nullptr);
    }
    return SSL_CLIENT_HELLO_SUCCESS;
}

}  // namespace

/// The network's thread and its state. No handler holds a reference to it, so it is never destroyed on its own thread.
struct Network::Core {
    Core() = default;
    Core(const Core&) = delete;
    Core& operator=(const Core&) = delete;
    // NOLINTNEXTLINE(bugprone-exception-escape): only running out of memory throws.
    ~Core() {
        asio::post(io, [this] {
            ErrorCode ignored;
            std::ignore = acceptor.close(ignored);
            pause.cancel();
            for (const auto& connection : shaking) connection->end("");
            for (const auto& connection : browsing) connection->end("");
            for (const auto& connection : arrivals) connection->end("");
            work.reset();
        });
        thread.join();
    }

    void accept_next() {
        acceptor.async_accept([this](ErrorCode error, asio::ip::tcp::socket socket) {
            if (!acceptor.is_open()) return;
            if (!error) {
                greet(std::make_shared<Connection>(std::move(socket), tls, true));
                return accept_next();
            }
            log::warning("a connection cannot be accepted: {}", error.message());
            pause.expires_after(accept_pause);
            pause.async_wait([this](ErrorCode /*cancelled*/) { accept_next(); });
        });
    }

    void greet(const std::shared_ptr<Connection>& connection) {
        connection->shake_hands([this, connection](const std::string& fault) {
            shaking.remove(connection);
            if (fault.empty() && connection->peer_key.empty() && web && acceptor.is_open()) {
                return add_stranger(browsing, serve_browser(connection->hand_over(), connection->peer_address, *web));
            }
            settle(connection);
        });
        add_stranger(shaking, connection);
    }

    /// A connection that has proved a key arrives, and any other ends.
    void settle(const std::shared_ptr<Channel>& connection) {
        browsing.remove(connection);
        if (const std::string fault = connection->fault(); !fault.empty()) {
            log::debug("{} did not get in: {}", connection->peer_address, fault);
        }
        if (connection->peer_key.empty() || !acceptor.is_open()) return connection->end("");
        const std::scoped_lock lock(mutex);
        arrivals.push_back(connection);
    }

    asio::ssl::context tls{asio::ssl::context::tlsv13};
    asio::ssl::context web_tls{asio::ssl::context::tlsv13};
    std::optional<WebHost> web;
    asio::io_context io{1};
    asio::executor_work_guard<asio::io_context::executor_type> work = asio::make_work_guard(io);
    asio::ip::tcp::acceptor acceptor{io};
    asio::steady_timer pause{io};
    Strangers shaking;
    Strangers browsing;
    std::mutex mutex;
    std::vector<std::shared_ptr<Channel>> arrivals;
    std::thread thread = start_thread([this] { io.run(); });
};

Result<std::unique_ptr<Network>> Network::create(const Identity& identity, std::optional<WebSite> site) {
    auto core = std::make_shared<Core>();
    UNMOOR_TRY(use_key(core->tls, identity.pem(), identity.pem()));
    SSL_CTX* const context = core->tls.native_handle();
    // No authority signs for anyone. The handshake still proves that the peer holds the key of its certificate, and
    // that key is then compared with the one on record.
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT,
                       [](int /*trusted*/, X509_STORE_CTX* /*chain*/) { return 1; });
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_num_tickets(context, 0);
    SSL_CTX_set_alpn_protos(context, reinterpret_cast<const u8*>(game_protocols.data()), game_protocols.size());
    if (site) {
        UNMOOR_TRY(use_key(core->web_tls, site->certificate(), site->key()));
        SSL_CTX_set_client_hello_cb(context, choose_context, core->web_tls.native_handle());
        const auto settle = [owner = core.get()](const std::shared_ptr<Channel>& settled) { owner->settle(settled); };
        core->web = {*std::move(site), identity.fingerprint(), settle};
    }
    return std::make_unique<Network>(std::move(core));
}

Result<u16> Network::listen(const Address& address) {
    ErrorCode error;
    const auto places = asio::ip::tcp::resolver(core_->io).resolve(address.host, text("{}", address.port),
                                                                   asio::ip::resolver_base::numeric_service, error);
    asio::ip::tcp::acceptor acceptor(core_->io);
    if (!error) std::ignore = acceptor.open(places.begin()->endpoint().protocol(), error);
    if (!error) std::ignore = acceptor.set_option(asio::socket_base::reuse_address(true), error);
    if (!error) std::ignore = acceptor.bind(places.begin()->endpoint(), error);
    if (!error) std::ignore = acceptor.listen(asio::socket_base::max_listen_connections, error);
    const u16 port = error ? u16{0} : acceptor.local_endpoint(error).port();
    if (error) return fail("cannot listen on {}: {}", address.describe(), error.message());
    asio::post(core_->io, [core = core_.get(), opened = std::move(acceptor)]() mutable {
        core->acceptor = std::move(opened);
        core->accept_next();
    });
    return port;
}

std::vector<std::unique_ptr<Link>> Network::take_arrivals() {
    std::vector<std::unique_ptr<Link>> links;
    const std::scoped_lock lock(core_->mutex);
    for (auto& connection : std::exchange(core_->arrivals, {})) {
        links.push_back(std::make_unique<TlsLink>(core_, std::move(connection)));
    }
    return links;
}

Result<std::unique_ptr<Link>> Network::connect_to_any(std::span<const Address> addresses) {
    ErrorCode error;
    std::vector<asio::ip::tcp::endpoint> places;
    for (const Address& address : addresses) {
        const auto found = asio::ip::tcp::resolver(core_->io).resolve(address.host, text("{}", address.port),
                                                                      asio::ip::resolver_base::numeric_service, error);
        places.insert(places.end(), found.begin(), found.end());
    }
    if (places.empty()) return fail("cannot find {}: {}", addresses.back().host, error.message());
    using Outcome = Result<std::shared_ptr<Connection>>;
    const auto outcome = std::make_shared<std::promise<Outcome>>();
    std::future<Outcome> awaited = outcome->get_future();
    asio::post(core_->io, [core = core_.get(), places = std::move(places), outcome] {
        const auto done = [outcome](Outcome reached) { outcome->set_value(std::move(reached)); };
        std::make_shared<Dialer>(core->io, core->tls, places, done)->dial_next();
    });
    Outcome connection = awaited.get();
    if (!connection) return fail("cannot reach {}: {}", addresses.front().describe(), connection.error().message);
    return std::unique_ptr<Link>(std::make_unique<TlsLink>(core_, *std::move(connection)));
}

}  // namespace unmoor::net
