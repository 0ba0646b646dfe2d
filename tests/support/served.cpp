#include "support/served.hpp"

#include <thread>

#include "net/known_servers.hpp"

namespace unmoor::test {

Served::Served(const fs::path& world)
    : Process({server_program(), "serve", world.string(), "--port", "0", "--generator", "flat"}) {
    eventually([&] { return !running() || mentions(err(), " with the key"); });
    const std::string log = err();
    const size_t start = log.find("127.0.0.1:");
    if (start == std::string::npos) throw std::runtime_error("the server did not start: " + log);
    address = log.substr(start, log.find(' ', start) - start);
}

std::string Served::ask(const std::string& line) {
    const size_t seen = out().size();
    type(line);
    eventually([&] { return !running() || out().size() > seen; });
    return std::string(trimmed(out().substr(seen)));
}

Visitor::Visitor(const Served& server, const fs::path& home, const std::string& name, const std::string& password)
    : client(ok(net::visit(ok(net::Address::parse(server.address)), home)), name, 32, password) {
    while (!client.can_move()) ok(tick());
}

Result<> Visitor::tick(const Controls& controls) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    UNMOOR_TRY(client.receive());
    client.tick(controls);
    return {};
}

}  // namespace unmoor::test
