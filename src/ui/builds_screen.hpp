#pragma once

#include "base/system.hpp"
#include "client/client.hpp"
#include "ui/bindings.hpp"
#include "ui/layout.hpp"

namespace unmoor {

/// Where the player's build files are listed from, and saved to.
fs::path builds_folder();

/// Offers a file to the server, or tells the player why not.
void pick_up_build(Client& client, const fs::path& file);
/// Writes the exports that have come into the builds folder, never over a file that is there.
void save_exports(Client& client);

/// The screen that lists build files, and saves new ones.
class BuildsScreen {
public:
    /// Lists the folder again.
    void begin();
    /// Returns false once the player has chosen something.
    bool show(Gui& gui, Client& client);

private:
    layout::Element file_list(Client& client);
    layout::Element saving(Client& client);

    std::vector<std::pair<fs::path, uintmax_t>> files_;
    std::string search_;
    std::string name_;
    bool is_done_ = false;
    Layout layout_;
};

/// What the keys do while a ghost is held. Empty if there is none.
std::vector<std::string> ghost_hints(const BuildPlacer& placer, const KeyLabels& keys);

}  // namespace unmoor
