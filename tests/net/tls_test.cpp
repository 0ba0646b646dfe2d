#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "net/known_servers.hpp"
#include "net/tls.hpp"
#include "support/basics.hpp"
#include "support/process.hpp"
#include "systems/hulls/hull.hpp"

namespace unmoor::test {
namespace {

/// A listener on this machine, at a port of its own.
class Listening {
public:
    explicit Listening(u16 wanted = 0) : address{"127.0.0.1", ok(network->listen({"127.0.0.1", wanted}))} {}

    std::unique_ptr<net::Link> next() const {
        std::vector<std::unique_ptr<net::Link>> links;
        if (!eventually([&] { return !(links = network->take_arrivals()).empty(); })) {
            throw std::runtime_error("nobody came");
        }
        return std::move(links[0]);
    }

    net::Identity identity = ok(net::Identity::generate());
    std::unique_ptr<net::Network> network = ok(net::Network::create(identity));
    net::Address address;
};

/// A port of this machine at which nobody ever answers. Once its queue is full, it does not even accept.
class DeadPort {
public:
    DeadPort() {
        sockaddr_in place{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof place;
        auto* const any = reinterpret_cast<sockaddr*>(&place);
        if (bind(socket_, any, size) != 0 || listen(socket_, 0) != 0 || getsockname(socket_, any, &size) != 0) {
            throw std::runtime_error("cannot listen");
        }
        address = {"127.0.0.1", ntohs(place.sin_port)};
    }
    ~DeadPort() { close(socket_); }
    DeadPort(const DeadPort&) = delete;
    DeadPort& operator=(const DeadPort&) = delete;

    net::Address address;

private:
    int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
};

Bytes await_packet(net::Link& link) {
    std::optional<Bytes> packet;
    eventually([&] { return (packet = link.receive()) || link.closed(); });
    if (!packet) throw std::runtime_error("nothing came: " + link.fault());
    return *packet;
}

}  // namespace

TEST(Address, EveryFormIsReadAndNonsenseIsRefused) {
    EXPECT_EQ(ok(net::Address::parse(" example.org ")).describe(), "example.org:27460");
    EXPECT_EQ(ok(net::Address::parse("192.0.2.7:80")).port, 80);
    EXPECT_EQ(ok(net::Address::parse("::1")).describe(), "[::1]:27460");
    EXPECT_EQ(ok(net::Address::parse("[::1]:9")).host, "::1");
    for (const char* bad : {"", ":80", "a:b", "a:70000", "a:", "[::1", "a b"}) {
        EXPECT_FALSE(net::Address::parse(bad)) << bad;
    }
}

TEST(Tls, PacketsGoBothWaysWholeAndEachSideKnowsTheOthersKey) {
    const Listening server;
    const Scratch folder;
    auto client = ok(net::visit(server.address, folder.path()));
    auto served = server.next();
    EXPECT_EQ(client->peer_key(), server.identity.fingerprint());
    EXPECT_EQ(served->peer_key(), ok(net::Identity::load(folder / "identity.pem")).fingerprint());
    EXPECT_EQ(fs::status(folder / "identity.pem").permissions(), fs::perms::owner_read | fs::perms::owner_write);
    Random random(1);
    Bytes noise(3'000'000);
    std::ranges::generate(noise, [&] { return static_cast<u8>(random.next()); });
    client->send({1, 2, 3});
    EXPECT_EQ(await_packet(*served), (Bytes{1, 2, 3}));
    for (const Bytes& packet : {Bytes(1'000'000, 7), Bytes(), noise}) served->send(packet);
    served.reset();
    EXPECT_TRUE(await_packet(*client) == Bytes(1'000'000, 7));
    EXPECT_TRUE(await_packet(*client).empty());
    EXPECT_TRUE(await_packet(*client) == noise);
    EXPECT_LT(client->bytes_received(), 3'010'000U);
    EXPECT_TRUE(eventually([&] { return client->closed(); }));
    EXPECT_EQ(client->fault(), "");
}

TEST(Tls, AServersKeyIsPinnedAtTheFirstVisit) {
    const Scratch folder;
    std::optional<Listening> server(std::in_place);
    const net::Address address = server->address;
    ok(net::visit(address, folder.path()));
    ok(net::visit(address, folder.path()));
    server.reset();
    EXPECT_TRUE(fails_with(net::visit(address, folder.path()), "no server is listening there"));
    server.emplace(address.port);
    EXPECT_TRUE(fails_with(net::visit(address, folder.path()), "has another key"));
    fs::remove(folder / "known-servers.txt");
    EXPECT_EQ(ok(net::visit(address, folder.path()))->peer_key(), server->identity.fingerprint());
}

TEST(Tls, DeadAddressesDoNotKeepAHostFromBeingReachedAtALiveOne) {
    const Listening server;
    const DeadPort dead;
    const net::Address closed = Listening().address;
    const auto network = ok(net::Network::create(ok(net::Identity::generate())));
    // The first is accepted and never answered, and the second is not accepted.
    const auto client = ok(network->connect_to_any(std::array{dead.address, dead.address, closed, server.address}));
    EXPECT_EQ(client->peer_key(), server.identity.fingerprint());
    client->send({7});
    EXPECT_EQ(await_packet(*server.next()), Bytes{7});
    EXPECT_TRUE(fails_with(network->connect_to_any(std::array{closed, closed}), "no server is listening there"));
}

TEST(Tls, ADamagedKeyFileIsNamedAndLeft) {
    const Scratch folder;
    EXPECT_TRUE(fails_with(net::Identity::load(folder.write("identity.pem", "half a key")), "identity.pem"));
    EXPECT_EQ(contents_of(folder / "identity.pem"), "half a key");
}

TEST(Tls, TooLargeAPacketOrTooManyEndTheConnection) {
    const Listening server;
    const Scratch folder;
    for (const auto& [size, count, cause] :
         {std::tuple(65'537, 1, "at most 65536 bytes"), {60'000, 20, "faster than"}}) {
        const auto client = ok(net::visit(server.address, folder.path()));
        const auto served = server.next();
        for (int left = count; left > 0; --left) client->send(Bytes(size));
        ASSERT_TRUE(eventually([&] { return client->closed(); }));
        EXPECT_TRUE(mentions(served->fault(), cause));
    }
}

TEST(Tls, WhatIsNotTlsIsTurnedAwayAndOneWhoSaysNothingHoldsNobodyUp) {
    const Listening server;
    const auto dial = [&] {
        const int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
        const sockaddr_in place{AF_INET, htons(server.address.port), {htonl(INADDR_LOOPBACK)}};
        EXPECT_EQ(connect(descriptor, reinterpret_cast<const sockaddr*>(&place), sizeof place), 0);
        return descriptor;
    };
    const int silent = dial();
    const int browser = dial();
    constexpr std::string_view request = "GET / HTTP/1.0\r\n\r\n";
    EXPECT_EQ(write(browser, request.data(), request.size()), std::ssize(request));
    std::array<char, 64> reply{};
    while (read(browser, reply.data(), reply.size()) > 0) continue;
    EXPECT_TRUE(server.network->take_arrivals().empty());
    const Scratch folder;
    ok(net::visit(server.address, folder.path()))->send({9});
    EXPECT_EQ(await_packet(*server.next()), Bytes{9});
    close(silent);
    close(browser);
}

}  // namespace unmoor::test
