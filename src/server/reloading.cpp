#include "server/reloading.hpp"

#include "base/log.hpp"
#include "server/chat_outbox.hpp"
#include "server/server.hpp"
#include "systems/claims/state.hpp"
#include "world/mods.hpp"
#include "world/saving.hpp"

namespace unmoor {
namespace {

/// The world stands still for at most this many rounds while its players come back, so that a ship keeps its crew and
/// a client that hangs holds up nobody for long.
constexpr u64 rejoining_rounds = u64{5} * ticks_per_second;

std::string news_of_reload(const WorldOpener& opener) {
    std::string news = opener.mods.empty() ? "Reloaded, with no mods" : "Reloaded";
    const char* separator = " ";
    for (const std::string& name : opener.mods) news += std::exchange(separator, ", ") + name;
    return news;
}

std::string news_of_failed_reload(const Error& error) {
    return "The reload has failed, and the old mods go on: " + error.message;
}

}  // namespace

Result<> PendingReload::begin(const World& world) {
    const auto& load_mods = world.get<Reloadable>().load_mods;
    if (!load_mods) return fail("only a world that is played or served can be reloaded");
    if (loading_.valid()) return fail("a reload is under way");
    loading_ = std::async(std::launch::async, load_mods);
    return {};
}

bool PendingReload::is_due() const {
    return holds == 0 && loading_.valid() && loading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

std::vector<Handover> Server::hand_over_sessions() {
    receive();
    std::vector<Handover> clients;
    clients.reserve(sessions_.size());
    for (const auto& session : sessions_) clients.push_back(session->hand_over());
    end_sessions();
    return clients;
}

void Server::take_over_sessions(std::vector<Handover> clients, const protocol::Reloaded& news) {
    news.is_failure ? log::error("{}", news.words) : log::info("{}", news.words);
    for (Handover& client : clients) {
        if (client.has_greeted) {
            ByteWriter packet;
            protocol::write(packet, protocol::Reloaded{private_paths(news.words), news.is_failure});
            client.link->send(packet.take());
        }
        accept(std::move(client.link), client.is_owner);
        if (!client.name.empty()) sessions_.back()->expect_back(client.name, client.has_place);
    }
    awaits_players_until_ = rounds_ + rejoining_rounds;
}

bool Server::awaits_players() const {
    return rounds_ < awaits_players_until_ &&
           std::ranges::any_of(sessions_, [](const auto& session) { return session && session->is_rejoining(); });
}

Result<> Server::finish_reload(std::unique_ptr<Server>& server) {
    World& world = server->world();
    const Result<WorldOpener> fresh = server->reload.take();
    // A disk that is full is found out before anyone is disturbed.
    if (const Result<> ready = fresh ? save_now(world) : fresh.error(); !ready) {
        const std::string news = news_of_failed_reload(ready.error());
        log::error("{}", news.substr(0, news.find('\n')));
        for (const Actor& player : world.online_players()) {
            if (player.is_operator) post_error(world, player.record.name, server->private_paths(news));
        }
        return {};
    }

    std::vector<Handover> clients = server->hand_over_sessions();
    if (world.options.mods) world.options.mods->finish(world);
    if (const Result<> saved = save_now(world); !saved) {
        server->take_over_sessions(std::move(clients), {news_of_failed_reload(saved.error()), true});
        return {};
    }

    // The rest of a server refers to its world, so a new one is made.
    const WorldOpener as_it_was = world.get<Reloadable>().as_it_is;
    const bool protects_spawn = world.get<Claims>().protects_spawn;
    auto lasting = std::tuple(std::move(server->admission), std::move(server->private_paths), server->wants_to_stop,
                              std::move(server->network_), server->rounds_, server->visits_);
    server.reset();
    Result<std::unique_ptr<World>> opened = fresh->open();
    const protocol::Reloaded news{opened ? news_of_reload(*fresh) : news_of_failed_reload(opened.error()), !opened};
    if (!opened) opened = as_it_was.open();
    if (!opened) return fail("the world has been saved, and cannot be opened again: {}", opened.error().message);

    (*opened)->get<Claims>().protects_spawn = protects_spawn;
    server = std::make_unique<Server>(*std::move(opened));
    std::tie(server->admission, server->private_paths, server->wants_to_stop, server->network_, server->rounds_,
             server->visits_) = std::move(lasting);
    server->take_over_sessions(std::move(clients), news);
    return {};
}

Handover Session::hand_over() {
    if (!outgoing_.empty()) link_->send(outgoing_.take());
    // Without it, nobody is told that they have left.
    rate_limiter_.reset();
    return {std::move(link_), owner_, name_, !name_.empty() && rejoining_ != Rejoining::awaits_hello, has_place_};
}

void Session::expect_back(const std::string& name, bool has_place) {
    name_ = name;
    has_place_ = has_place;
    rejoining_ = Rejoining::awaits_hello;
}

Result<> Session::admit(const protocol::Hello& hello) {
    if (rejoining_ == Rejoining::awaits_hello) {
        rejoining_ = Rejoining::loads;
        if (hello.name != name_) return fail("a client comes back under the name that it had");
    }
    using Standing = Admission::Standing;
    const Standing standing = has_place_      ? Standing::has_place
                              : name_.empty() ? Standing::stranger
                                              : Standing::admitted;
    if (rate_limiter_) UNMOOR_TRY(server_.admission.admit(world_, hello, *link_, server_.rounds(), standing));
    name_ = hello.name;
    return {};
}

}  // namespace unmoor
