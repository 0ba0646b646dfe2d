#include "app/serving.hpp"

#include <cstdio>

#include "app/backup_schedule.hpp"
#include "base/log.hpp"
#include "base/process.hpp"
#include "base/random.hpp"
#include "script/mod_install.hpp"
#include "script/mod_loader.hpp"
#include "script/server_files.hpp"
#include "server/commands.hpp"
#include "server/server_thread.hpp"
#include "store/upkeep.hpp"
#include "store/world_file.hpp"
#include "systems/claims/state.hpp"
#include "systems/exploring/exploring.hpp"
#include "systems/power/power.hpp"
#include "systems/structure/world_load.hpp"
#include "world/saving.hpp"

namespace unmoor {
namespace {

constexpr std::chrono::milliseconds console_wait(100);

/// Runs a console command. Replies go to standard output.
void obey(ServerThread& thread, const std::string& line) {
    if (trimmed(line).empty()) return;
    std::string reply;
    const Result<> done = thread.call([&](Server& server) -> Result<> {
        UNMOOR_LET(answer, run_command({server.world(), nullptr, true, &server}, printable(trimmed(line))));
        reply = answer;
        return {};
    });
    const std::string lines = replace_all(done ? reply : done.error().message, "\n\t", "\n  ");
    for (const std::string_view each : split(lines, '\n')) {
        std::puts(printable(each).c_str());
    }
    std::fflush(stdout);
}

/// A world's list of mods, as the command wants it. A mod that cannot be found is not added.
Result<std::vector<std::string>> changed_choice(std::vector<std::string> chosen, const PlayCommand& command) {
    for (const std::string& mod : command.dropped_mods) {
        const auto is_meant = [&](const std::string& listed) {
            return listed == mod || fs::path(listed).filename() == mod;
        };
        if (std::erase_if(chosen, is_meant) == 0) log::warning("{} is not among the mods of this world", mod);
    }
    UNMOOR_LET(added, install_named_zips(command.mods));
    for (const std::string& mod : added) {
        UNMOOR_TRY(find_mod(mod));
        if (std::ranges::count(chosen, mod) == 0) chosen.push_back(mod);
    }
    return chosen;
}

/// Loads the mods in a world's list, in which folders are relative to the world's.
LoadedMods load_listed_mods(const fs::path& folder, const std::vector<std::string>& listed,
                            const std::shared_ptr<const Content>& content) {
    std::vector<std::string> wanted;
    wanted.reserve(listed.size());
    for (const std::string& mod : listed) {
        wanted.push_back(mod.find('/') == std::string::npos ? mod : (folder / mod).string());
    }
    if (!wanted.empty()) install_waiting_zips(mods_folder());
    return load_mods(with_game_mod(wanted), content);
}

WorldOpener opener_with(const fs::path& folder, const LoadedMods& mods) {
    return {mods.names, [folder, mods]() -> Result<std::unique_ptr<World>> {
                if (!holds_world(folder)) return fail("{}: is gone", folder.string());
                mods.forget_world();
                return open_reloadable_world(folder, {}, mods);
            }};
}

Result<WorldOpener> load_mods_afresh(const fs::path& folder) {
    if (!holds_world(folder)) return fail("{}: has been moved or deleted", folder.string());
    UNMOOR_LET(listed, read_mod_choice(folder));
    UNMOOR_LET(content, load_base_content());
    const LoadedMods mods = load_listed_mods(folder, listed, content);
    if (!mods.faults.empty()) return Error{mods.faults.front()};
    return opener_with(folder, mods);
}

/// Prints what has been found in a world's folder, and fails if anything is still damaged.
Result<> report_checkup(const fs::path& folder, const Checkup& found, bool is_repaired) {
    for (const std::string& line : is_repaired ? found.findings : found.damaged) {
        std::puts(printable(is_repaired ? line : line + " is damaged").c_str());
    }
    bool has_damaged_file = false;
    for (const std::string_view name : server_file_names) {
        const Result<> sound = check_server_file(folder, name);
        if (sound) continue;
        std::puts(printable(sound.error().message).c_str());
        has_damaged_file = true;
    }
    std::puts(text("{} of {} records are sound", found.records - std::ssize(found.damaged), found.records).c_str());
    if (!found.damaged.empty() && !is_repaired) {
        return fail("{}: has damaged records; `verify --repair` restores them from its backups, or sets them aside",
                    folder.string());
    }
    if (has_damaged_file) return fail("{}: has a damaged file; mend it, or copy it from a backup", folder.string());
    return {};
}

}  // namespace

Result<std::shared_ptr<const Content>> load_game_content() {
    const LoadedMods game = load_mods(with_game_mod({}), nullptr);
    if (!game.faults.empty()) return Error{game.faults.front()};
    return game.content;
}

Result<std::unique_ptr<World>> open_reloadable_world(const fs::path& folder, const WorldSettings& settings,
                                                     const LoadedMods& mods) {
    RunOptions options = live_options();
    options.kinds = mods.kinds;
    options.mods = mods.mods;
    UNMOOR_LET(world, open_world_folder(folder, mods.content, settings, options));
    world->get<Reloadable>() = {[folder] { return load_mods_afresh(folder); }, opener_with(folder, mods)};
    return std::move(world);
}

Result<std::unique_ptr<World>> open_live_world(const PlayCommand& command,
                                               const std::shared_ptr<const Content>& content, FailedMods failed_mods) {
    const WorldSettings settings{command.generator, seed_from_text(command.seed),
                                 command.mode == "survival" ? GameMode::survival : GameMode::creative};
    const bool is_new = !holds_world(command.world);
    if (!is_new && (!command.seed.empty() || command.cheats || command.difficulty)) {
        log::warning("{} is there already, and keeps its seed, generator, mode, difficulty and cheats",
                     command.world.string());
    }
    UNMOOR_LET(listed, read_mod_choice(command.world));
    UNMOOR_LET(chosen, changed_choice(listed, command));
    const LoadedMods mods = load_listed_mods(command.world, chosen, content);
    if (failed_mods == FailedMods::refuse && !mods.faults.empty()) {
        return fail("{}: is not opened without all its mods; mend them, or take them out with --no-mod: {}",
                    command.world.string(), mods.faults.front());
    }
    // A world cannot even be opened on a disk that its backups have filled.
    if (const auto server = ServerSettings::read(command.world); server && server->backup_minutes > 0.0) {
        Backups(command.world, mods.content, server->backups_kept, check_server_file).free_room_for_world();
    }
    UNMOOR_LET(world, open_reloadable_world(command.world, settings, mods));
    if (is_new) {
        if (!command.cheats.value_or(settings.mode == GameMode::creative)) world->record.rules.set(rule::cheats, 0);
        if (settings.mode == GameMode::survival) {
            for (const Rule& each : {rule::world_load, rule::fuel, rule::map_fog, rule::raids, rule::guidance}) {
                world->record.rules.set(each, 1);
            }
        }
        if (command.difficulty) world->record.rules.set(rule::difficulty, raw(*command.difficulty));
        UNMOOR_TRY(save_now(*world));
    }
    if (chosen != listed) UNMOOR_TRY(write_mod_choice(command.world, chosen));
    log::info("opened {} ({}, seed {})", command.world.string(), world->record.settings.generator,
              world->record.settings.seed);
    return std::move(world);
}

Result<std::optional<net::WebSite>> load_web_site(const ServerSettings& settings, const fs::path& folder) {
    if (!settings.web.is_on) return std::optional<net::WebSite>();
    UNMOOR_LET(site, net::WebSite::load(share_folder() / "web", settings.web, folder / "web-certificate.pem"));
    if (site.has_client()) {
        log::info("browsers are shown a certificate whose SHA-256 is {}",
                  net::digest_of_certificate(site.certificate()));
    }
    return std::optional(std::move(site));
}

std::vector<std::string> reachable_addresses(const std::string& bound) {
    const std::vector<std::string> addresses =
        bound == "0.0.0.0" || bound == "::" ? own_addresses() : std::vector{bound};
    return addresses.empty() ? std::vector<std::string>{"127.0.0.1"} : addresses;
}

Result<> run(const ServeCommand& command) {
    const fs::path& folder = command.world.world;
    UNMOOR_LET(settings, ServerSettings::read(folder));
    UNMOOR_LET(content, load_base_content());
    UNMOOR_LET(world, open_live_world(command.world, content, FailedMods::refuse));
    UNMOOR_TRY(ServerSettings::write_defaults(folder));
    UNMOOR_LET(player_list, PlayerList::read(folder));
    UNMOOR_LET(identity, net::Identity::load(folder / server_key_name));
    UNMOOR_LET(site, load_web_site(settings, folder));
    UNMOOR_LET(network, net::Network::create(identity, site));
    const std::string host = command.bind.value_or(settings.bind.value_or("127.0.0.1"));
    UNMOOR_LET(port, network->listen({host, static_cast<u16>(command.port.value_or(settings.port))}));

    world->get<Claims>().protects_spawn = true;
    auto server = std::make_unique<Server>(std::move(world));
    server->admission.settings = settings;
    server->admission.player_list = std::move(player_list);
    server->private_paths.hide(folder);
    if (!server->admission.has_operator()) {
        UNMOOR_LET(code, server->admission.make_first_code());
        log::info("nobody is an operator yet; to become one, join within an hour and give this as the password: {}",
                  code);
    }
    server->listen_to(std::move(network));
    ServerThread thread(std::move(server), {settings.tick_limit_seconds, true});
    log::info("listening on {} with the key {}", net::Address{host, port}.describe(), identity.fingerprint());
    if (!command.bind && !settings.bind) log::info("only this machine can join; --bind 0.0.0.0 lets others in");
    if (site && site->has_client()) {
        log::info("a browser joins at {}", site->link({reachable_addresses(host).front(), port}, ""));
    } else if (site) {
        log::info("browsers cannot join, since their client has not been built; ./run --web builds it");
    }
    // The network has its own copy.
    site.reset();

    log::info("{}{}", settings.password.empty() ? "there is no password" : "there is a password",
              settings.allow_list ? ", and the allow list is in use" : "");
    Console console;
    BackupSchedule backups(folder, settings, thread);
    while (!stop_requested() && !thread.has_ended()) {
        for (const std::string& line : console.read(console_wait)) obey(thread, line);
    }
    UNMOOR_TRY(thread.stop());
    log::info("saved");
    return {};
}

Result<> run(const VerifyCommand& command) {
    UNMOOR_LET(content, load_game_content());
    UNMOOR_LET(found, command.repair ? repair_world(command.world, content) : verify_world(command.world, content));
    return report_checkup(command.world, found, command.repair);
}

Result<> run(const BackupCommand& command) {
    UNMOOR_TRY(back_up_world(command.world, command.to));
    log::info("copied {} to {}", command.world.string(), command.to.string());
    UNMOOR_LET(content, load_game_content());
    UNMOOR_LET(found, verify_backup(command.to, content));
    return report_checkup(command.to, found, false);
}

}  // namespace unmoor
