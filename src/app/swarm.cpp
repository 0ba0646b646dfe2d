#include "app/swarm.hpp"

#include <cstdio>
#include <numbers>
#include <thread>

#include "app/bot.hpp"
#include "base/log.hpp"
#include "base/process.hpp"
#include "content/json.hpp"
#include "net/tls.hpp"

namespace unmoor {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto bot_tick = std::chrono::milliseconds(1000 / ticks_per_second);
/// The radius (m) of the ring of clusters around the spawn grows by this much for each cluster, so that none sees
/// another.
constexpr double ring_per_cluster = 40.0;
constexpr int joins_per_tick = 2;
constexpr int most_closing_ticks = 10 * ticks_per_second;

/// Equal only for the same files.
std::string text_of_files(const std::vector<ContentFile>& files) {
    std::string whole;
    for (const ContentFile& file : files) whole.append(text("{} {}\n", file.name, file.data.size())).append(file.data);
    return whole;
}

class Swarm {
public:
    Swarm(const BotsCommand& command, net::Address address) : command_(command), address_(std::move(address)) {}

    Result<> join_all() {
        // They share a key, and their names are new each time, so no earlier run can have taken them.
        UNMOOR_LET(identity, net::Identity::generate());
        UNMOOR_LET(network, net::Network::create(identity));
        for (int index = 0; index < command_.count && !stop_requested(); ++index) {
            UNMOOR_LET(link, network->connect(address_));
            Client client(std::move(link), text("bot-{}-{}", identity.fingerprint().substr(0, 4), index + 1),
                          command_.view_distance, command_.password);
            client.load_content = [this](std::vector<ContentFile> files) {
                // After a reload, the server has other files.
                if (std::string written = text_of_files(files); !content_ || written != files_) {
                    files_ = std::move(written);
                    content_ = Content::load(std::move(files));
                }
                return content_;
            };
            const double angle = 2.0 * std::numbers::pi * (index % command_.clusters) / command_.clusters;
            const Vec3 camp =
                Vec3(std::cos(angle), 0.0, std::sin(angle)) * (ring_per_cluster * (command_.clusters - 1));
            bots_.push_back(std::make_unique<Bot>(std::move(client), index, camp, index < command_.clusters));
            if (index % joins_per_tick == 0) tick();
        }
        for (int left = most_closing_ticks;
             left > 0 && !all([](Client& client) { return client.replica() && client.replica()->server_tick() > 0; });
             --left) {
            tick();
        }
        return {};
    }

    Result<Json::Object> play() {
        const Clock::time_point start = Clock::now();
        std::map<const Bot*, std::pair<u64, u64>> before;
        for (const auto& bot : bots_) before[bot.get()] = progress_of(*bot);
        const auto seconds = [&] { return std::chrono::duration<double>(Clock::now() - start).count(); };
        int ticks = 0;
        for (; seconds() < command_.seconds && !stop_requested() && !bots_.empty(); ++ticks) tick();
        if (bots_.empty()) return fail("no bot is connected: {}", first_fault_);

        const double per_bot_second = 1.0 / (seconds() * static_cast<double>(bots_.size()));
        std::map<std::string, double> figures{{"seconds", seconds()}, {"bot_ticks_per_second", ticks / seconds()}};
        for (const auto& bot : bots_) {
            const auto [server_tick, bytes] = progress_of(*bot);
            figures["ticks_per_second"] += static_cast<double>(server_tick - before[bot.get()].first) * per_bot_second;
            figures["bytes_per_second_each"] += static_cast<double>(bytes - before[bot.get()].second) * per_bot_second;
            figures["blocks_dug"] += bot->activity().dug;
            figures["blocks_placed"] += bot->activity().placed;
            figures["seconds_riding"] += bot->activity().riding * tick_seconds;
            figures["seconds_played"] += bot->activity().played * tick_seconds;
        }
        figures["connected"] = static_cast<double>(bots_.size());
        for (const auto& bot : bots_) bot->client().send(protocol::Alive{true});
        for (int left = most_closing_ticks;
             left > 0 && !all([](Client& client) { return client.server_load().has_value(); }); --left) {
            tick();
        }
        if (const auto load = bots_.empty() ? std::nullopt : bots_.front()->client().server_load()) {
            figures.insert({{"server_mean_tick_ms", load->mean_ms},
                            {"server_p99_tick_ms", load->percentile_99_ms},
                            {"server_mb", load->megabytes}});
        }
        return Json::Object(figures.begin(), figures.end());
    }

private:
    /// The server's tick, and the bytes that have come.
    static std::pair<u64, u64> progress_of(Bot& bot) {
        const Replica* replica = bot.client().replica();
        return {replica ? replica->server_tick() : 0, bot.client().link().bytes_received()};
    }

    bool all(const std::function<bool(Client&)>& holds) {
        return stop_requested() || std::ranges::all_of(bots_, [&](const auto& bot) { return holds(bot->client()); });
    }

    void tick() {
        std::this_thread::sleep_until(due_);
        due_ = std::max(due_ + bot_tick, Clock::now() - 4 * bot_tick);
        std::erase_if(bots_, [&](const auto& bot) {
            const Result<> played = bot->tick();
            if (!played) log::warning("a bot is out: {}", played.error().message);
            if (!played && first_fault_.empty()) first_fault_ = played.error().message;
            return !played;
        });
    }

    const BotsCommand& command_;
    net::Address address_;
    Result<std::shared_ptr<const Content>> content_ = Error();
    /// Those that `content_` was loaded from.
    std::string files_;
    std::vector<std::unique_ptr<Bot>> bots_;
    std::string first_fault_;
    Clock::time_point due_ = Clock::now();
};

}  // namespace

Result<> run(const BotsCommand& command) {
    UNMOOR_LET(address, net::Address::parse(command.address));
    lower_priority();
    Swarm swarm(command, address);
    UNMOOR_TRY(swarm.join_all());
    UNMOOR_LET(figures, swarm.play());
    if (command.json) std::puts(Json(figures).dump().c_str());
    for (const auto& [label, value] : command.json ? Json::Object() : figures) {
        std::puts(text("{:<24} {:>12.1f}", label, *value.as<double>()).c_str());
    }
    return {};
}

}  // namespace unmoor
