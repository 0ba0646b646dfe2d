#include "script/server_files.hpp"

#include "net/identity.hpp"
#include "script/mod_folder.hpp"
#include "server/player_list.hpp"
#include "server/server_settings.hpp"
#include "store/world_file.hpp"

namespace unmoor {

Result<> check_server_file(const fs::path& folder, std::string_view name) {
    const auto verdict = [](const auto& outcome) { return outcome ? Result<>() : outcome.error(); };
    if (std::error_code error; !fs::exists(folder / name, error)) return {};
    if (name == ServerSettings::file_name) return verdict(ServerSettings::read(folder));
    if (name == PlayerList::file_name) return verdict(PlayerList::read(folder));
    if (name == server_key_name) return verdict(net::Identity::load(folder / name));
    return verdict(read_mod_choice(folder));
}

}  // namespace unmoor
