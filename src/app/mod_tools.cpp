#include "app/mod_tools.hpp"

#include <cstdio>

#include "script/mod_install.hpp"

namespace unmoor {
namespace {

void print_for_modder(std::string_view line) {
    std::puts(printable(line).c_str());
}

/// A word as a shell needs it typed.
std::string quoted_for_shell(const std::string& word) {
    const bool is_plain = std::ranges::all_of(word, [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("/._-").find(static_cast<char>(letter)) != std::string::npos;
    });
    return is_plain ? word : text("'{}'", replace_all(word, "'", R"('\'')"));
}

}  // namespace

Result<> run(const NewModCommand& command) {
    const bool is_installed = command.parent.empty();
    UNMOOR_LET(folder, create_mod(command.name, is_installed ? mods_folder() : command.parent));
    const std::string mod = is_installed ? command.name : quoted_for_shell(folder.string());
    print_for_modder(text("Made {}", folder.string()));
    print_for_modder(text("Play it:  unmoor play try --generator flat --mod {}", mod));
    print_for_modder(text("Test it:  unmoor sim {} --mod {}", quoted_for_shell((folder / "test.lua").string()), mod));
    print_for_modder("After a change to init.lua, type /reload in the game.");
    return {};
}

Result<> run(const InstallModCommand& command) {
    std::vector<std::string> names;
    for (const std::string& zip : command.zips) {
        UNMOOR_LET(installed, install_zip(zip, mods_folder()));
        for (const InstalledMod& each : installed) {
            print_for_modder(each.describe());
            names.push_back(each.mod.name);
        }
    }
    for (const std::string& fault : plan_mods(names).faults) print_for_modder("for now, " + fault);
    return {};
}

}  // namespace unmoor
