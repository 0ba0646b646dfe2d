#pragma once

#include "client/client.hpp"
#include "support/process.hpp"

namespace unmoor::test {

/// The dedicated server as a process, on a free port of this machine.
class Served : public Process {
public:
    explicit Served(const fs::path& world);

    /// Types a command at its console, and returns the reply.
    std::string ask(const std::string& line);

    std::string address;
};

/// A client over TLS, ticked in real time.
class Visitor {
public:
    /// Its key is kept in `home`. It returns once it can move.
    Visitor(const Served& server, const fs::path& home, const std::string& name, const std::string& password = "");

    /// An error says why the connection has ended.
    Result<> tick(const Controls& controls = {});

    Client client;
};

}  // namespace unmoor::test
