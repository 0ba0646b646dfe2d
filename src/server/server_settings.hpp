#pragma once

#include "base/system.hpp"
#include "model/view.hpp"
#include "net/web_site.hpp"

namespace unmoor {

/// What the owner of a server has chosen. `docs/servers.md` says what each does.
struct ServerSettings {
    static constexpr const char* file_name = "server.json";

    /// None for the usual one, which depends on how the world is opened.
    std::optional<std::string> bind;
    u16 port = net::default_port;
    std::string password;
    int player_limit = 128;
    int view_distance = 256;
    bool allow_list = false;
    bool everyone_is_operator = false;
    double tick_limit_seconds = 60.0;
    double backup_minutes = 60.0;
    int backups_kept = 24;
    net::WebSettings web;

    /// Those of a world's folder. A fault in the file is an error, since it might leave a door open.
    static Result<ServerSettings> read(const fs::path& folder);
    /// Writes the file with its defaults and comments, unless there is one.
    static Result<> write_defaults(const fs::path& folder);
};

}  // namespace unmoor
