#include "app/inspect.hpp"
#include "app/messages_command.hpp"
#include "app/mod_tools.hpp"
#include "app/serving.hpp"
#include "app/swarm.hpp"
#include "base/fatal.hpp"
#include "desktop/commands.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): only running out of memory throws, and that may end the program.
int main(int argc, char** argv) {
    using namespace unmoor;
    report_fatal_errors();
    const Command command = parse_command_line(Program::game, argc, argv);
    if (!std::holds_alternative<InspectCommand>(command) && !std::holds_alternative<BenchCommand>(command) &&
        !std::holds_alternative<VerifyCommand>(command) && !std::holds_alternative<BackupCommand>(command)) {
        catch_stop_signals();
    }
    return std::visit(Overloaded{
                          [](const Exit& exit) { return exit.status; },
                          [](const InspectCommand& inspection) { return report(inspect(inspection)); },

                          [](const auto& other) { return report(run(other)); },
                      },
                      command);
}
