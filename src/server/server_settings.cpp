#include "server/server_settings.hpp"

#include "base/process.hpp"
#include "content/json.hpp"

namespace unmoor {
namespace {

net::WebSettings read_web_settings(Members& members, const fs::path& folder) {
    const auto file = [&](std::string_view key) {
        const std::string written = members.string(key, "");
        return written.empty() ? fs::path() : folder / written;
    };
    net::WebSettings web{!members.any("web") || members.flag("web"), file("web_certificate"), file("web_key")};
    if (web.certificate.empty() && !web.key.empty()) members.reject("web_key", "needs \"web_certificate\" too");
    if (const std::string address = members.string("web_address", ""); !address.empty()) {
        const Result<std::string> origin = net::read_origin(address);
        origin ? void(web.origin = *origin) : members.reject("web_address", "is wrong: " + origin.error().message);
    }
    if (const std::string proxy = members.string("web_proxy", ""); !proxy.empty()) {
        web.proxy = net::read_ip_address(proxy).value_or("");
        if (web.proxy.empty()) members.reject("web_proxy", "must be an IP address, such as 127.0.0.1");
    }
    return web;
}

}  // namespace

Result<ServerSettings> ServerSettings::read(const fs::path& folder) {
    const fs::path file = folder / file_name;
    ServerSettings settings;
    if (std::error_code error; !fs::exists(file, error)) return settings;
    UNMOOR_LET(written, read_text_file(file));
    const Result<Json> json = Json::parse(written);
    if (!json) return fail("{}: {}", file.string(), json.error().message);

    Members members(*json);
    if (members.any("bind")) settings.bind = members.string("bind");
    settings.port = static_cast<u16>(members.integer("port", settings.port, 0, 65'535));
    settings.password = members.string("password", "");
    settings.player_limit = members.integer("player_limit", settings.player_limit, 0, 4096);
    settings.view_distance =
        members.integer("view_distance", settings.view_distance, min_view_distance, max_view_distance);
    settings.allow_list = members.flag("allow_list");
    settings.everyone_is_operator = members.flag("everyone_is_operator");
    settings.tick_limit_seconds = members.number("tick_limit_seconds", settings.tick_limit_seconds, 0.0, 86'400.0);
    if (settings.tick_limit_seconds > 0.0 && settings.tick_limit_seconds < 1.0) {
        members.reject("tick_limit_seconds", "must be 0, or 1 or more");
    }
    settings.backup_minutes = members.number("backup_minutes", settings.backup_minutes, 0.0, 1e6);
    settings.backups_kept = members.integer("backups_kept", settings.backups_kept, 1, 10'000);
    settings.web = read_web_settings(members, folder);
    if (const Result<> sound = members.finish(); !sound) return fail("{}: {}", file.string(), sound.error().message);
    return settings;
}

Result<> ServerSettings::write_defaults(const fs::path& folder) {
    if (std::error_code error; fs::exists(folder / file_name, error)) return {};
    const ServerSettings usual;
    return create_private_file(folder / file_name,
                               text(R"({{
  // Only this machine can join a dedicated server, until you bind it to "0.0.0.0" or another of its addresses.
  // "bind": "0.0.0.0",
  "port": {},
  // Empty for none.
  "password": "",
  // Whether browsers may join, on the same port. The manual's page on the browser tells of certificates and proxies.
  "web": true,
  "player_limit": {},
  // The furthest that a player may see, in blocks.
  "view_distance": {},
  // Whether only operators, and those named by /allow, may join.
  "allow_list": false,
  // Whether all who join may use every command.
  "everyone_is_operator": false,
  // The server exits if a tick has not ended after so long, so that it can be restarted. With 0 it waits for ever.
  "tick_limit_seconds": {},
  // Copies go into the folder "backups". With 0 minutes there are none.
  "backup_minutes": {},
  "backups_kept": {}
}}
)",
                                    usual.port, usual.player_limit, usual.view_distance, usual.tick_limit_seconds,
                                    usual.backup_minutes, usual.backups_kept));
}

}  // namespace unmoor
