#include "desktop/hosting.hpp"

#include "app/serving.hpp"
#include "base/log.hpp"
#include "base/user_files.hpp"
#include "net/known_servers.hpp"
#include "systems/hulls/hull.hpp"
#include "world/relocation.hpp"

namespace unmoor {
namespace {

std::unique_ptr<Server> serve_to(std::unique_ptr<World> world, std::unique_ptr<net::Link> link) {
    auto server = std::make_unique<Server>(std::move(world));
    server->accept(std::move(link), true);
    return server;
}

/// A player's own world keeps fewer backups than a server's, unless it has settings that say otherwise.
ServerSettings backup_settings(const fs::path& folder) {
    std::error_code ignored;
    const Result<ServerSettings> settings = ServerSettings::read(folder);
    if (!settings) log::warning("{}; backups are made as usual", settings.error().message);
    if (!fs::exists(folder / ServerSettings::file_name, ignored)) return {.backups_kept = 6};
    return settings ? *settings : ServerSettings();
}

}  // namespace

Hosting::Hosting(std::unique_ptr<World> world, fs::path folder, std::string host, std::unique_ptr<net::Link> link)
    : folder_(std::move(folder)),
      host_(std::move(host)),
      thread_(serve_to(std::move(world), std::move(link))),
      backups_(folder_, backup_settings(folder_), thread_) {}

void Hosting::follow(Invitation& invitation, bool wants_pause) {
    invitation.is_possible = true;
    if (std::exchange(invitation.is_wanted, false)) {
        const Result<> opened = open(invitation);
        if (!opened) log::error("{}", invitation.fault = printable(opened.error().message));
    }
    if (invitation.is_open() &&
        std::exchange(guests_beside_, invitation.start_beside_host) != invitation.start_beside_host) {
        // If the server has stopped, the client is about to say so.
        std::ignore = thread_.call([&](Server& server) -> Result<> {
            server.admission.host = guests_beside_ ? host_ : "";
            return {};
        });
    }
    thread_.set_paused(wants_pause && !invitation.is_open());
}

Result<> Hosting::open(Invitation& invitation) {
    UNMOOR_LET(settings, ServerSettings::read(folder_));
    UNMOOR_LET(player_list, PlayerList::read(folder_));
    UNMOOR_LET(password, settings.password.empty() ? net::random_password() : settings.password);
    settings.password = password;
    // The host's own key, so that guests find the same one at this address whatever world is played.
    UNMOOR_LET(identity, net::Identity::load(net::identity_file(settings_folder())));
    UNMOOR_LET(site, load_web_site(settings, settings_folder()));
    UNMOOR_LET(network, net::Network::create(identity, site));
    const std::string host = settings.bind.value_or("0.0.0.0");
    Result<u16> port = network->listen({host, settings.port});
    if (!port) port = network->listen({host, 0});
    UNMOOR_TRY(port);
    UNMOOR_TRY(thread_.call([&](Server& server) -> Result<> {
        server.admission.settings = settings;
        server.admission.player_list = std::move(player_list);
        server.private_paths.hide(folder_);
        server.listen_to(std::move(network));
        return {};
    }));

    invitation.addresses = reachable_addresses(host);
    invitation.lacks_web_client = site && !site->has_client();
    for (const std::string& address : site && site->has_client() ? invitation.addresses : std::vector<std::string>()) {
        const std::string link = site->link({address, *port}, password);
        if (std::ranges::count(invitation.links, link) == 0) invitation.links.push_back(link);
    }
    invitation.port = *port;
    invitation.password = password;
    log::info("listening on {}", net::Address{host, *port}.describe());
    return {};
}

}  // namespace unmoor
