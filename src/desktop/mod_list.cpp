#include "desktop/mod_list.hpp"

#include "base/log.hpp"
#include "base/translation.hpp"
#include "base/user_files.hpp"
#include "script/mod_install.hpp"

namespace unmoor {
namespace {

constexpr std::chrono::milliseconds mods_folder_poll(250);

/// Text that changes whenever a mod or a zip comes, goes or grows, or a manifest is saved.
std::string state_of_mods_folder() {
    std::string state;
    std::error_code ignored;
    for (const fs::path& entry : entries_of(mods_folder())) {
        const fs::path file = is_zip_name(entry) ? entry : entry / mod_manifest_name;
        state += text("{} {} {}\n", file.string(), fs::last_write_time(file, ignored).time_since_epoch().count(),
                      fs::file_size(file, ignored));
    }
    return state;
}

/// The row for a fault, which as a rule begins with the path of a folder or a zip among the mods.
OfferedMod row_for_mod_fault(const std::string& fault) {
    const std::string within = replace_all(fault, mods_folder().string() + "/", "");
    const size_t end = std::min(within.find_first_of("/:"), within.size());
    return {.name = within.substr(0, end),
            .fault = std::string(trimmed(within.substr(std::min(end + 1, within.size()))))};
}

}  // namespace

void ModsFolderWatch::follow(ModsScreen& screen) {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) return;
    next_look_ = now + mods_folder_poll;
    if (const std::string state = state_of_mods_folder(); std::exchange(seen_, state) == state) return;

    const std::vector<std::string> zip_faults = install_waiting_zips(mods_folder());
    const ModPlan installed = installed_mods();
    std::vector<OfferedMod> rows;
    rows.reserve(installed.mods.size() + installed.faults.size() + zip_faults.size());
    for (const ModFolder& mod : installed.mods) rows.push_back({mod.name, mod.version, mod.description, mod.depends});
    for (const std::string& fault : installed.faults) {
        log::warning("{}", fault);
        rows.push_back(row_for_mod_fault(fault));
    }
    for (const std::string& fault : zip_faults) rows.push_back(row_for_mod_fault(fault));
    log::debug("mods: {} offered, and {} with faults", installed.mods.size(), rows.size() - installed.mods.size());
    screen.folder = mods_folder().string();
    screen.offer(std::move(rows));
}

Result<std::string> install_dropped_zip(const fs::path& zip) {
    UNMOOR_LET(installed, install_zip(zip, mods_folder()));
    std::string names;
    for (const InstalledMod& each : installed) {
        log::info("{}", each.describe());
        names += (names.empty() ? "" : ", ") + each.mod.name;
    }
    return tr("Installed {}. Turn mods on under Mods, beside a world.", names);
}

}  // namespace unmoor
