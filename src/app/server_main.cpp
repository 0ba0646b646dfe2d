#include "app/bench.hpp"
#include "app/inspect.hpp"
#include "app/messages_command.hpp"
#include "app/mod_tools.hpp"
#include "app/serving.hpp"
#include "app/swarm.hpp"
#include "base/fatal.hpp"
#include "script/scene.hpp"

int main(int argc, char** argv) {
    using namespace unmoor;
    report_fatal_errors();
    const Command command = parse_command_line(Program::server, argc, argv);
    if (const auto* sim = std::get_if<SimCommand>(&command)) {
        catch_stop_signals();
        return report(run_scene(sim->scene, {sim->threads, sim->args, {}, sim->mods}));
    }
    if (const auto* inspection = std::get_if<InspectCommand>(&command)) return report(inspect(*inspection));
    if (const auto* benchmark = std::get_if<BenchCommand>(&command)) return report(bench(*benchmark));
    if (const auto* check = std::get_if<VerifyCommand>(&command)) return report(run(*check));
    if (const auto* backup = std::get_if<BackupCommand>(&command)) return report(run(*backup));
    if (const auto* messages = std::get_if<MessagesCommand>(&command)) return report(run(*messages));
    if (const auto* new_mod = std::get_if<NewModCommand>(&command)) return report(run(*new_mod));
    catch_stop_signals();
    if (const auto* install = std::get_if<InstallModCommand>(&command)) return report(run(*install));
    if (const auto* serve = std::get_if<ServeCommand>(&command)) return report(run(*serve));
    if (const auto* bots = std::get_if<BotsCommand>(&command)) return report(run(*bots));
    const auto* exit = std::get_if<Exit>(&command);
    UNMOOR_ASSERT(exit);
    return exit->status;
}
