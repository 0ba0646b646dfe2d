#pragma once

#include "ui/layout.hpp"

namespace unmoor {

struct OfferedMod {
    /// As a world's list has it. For one that has a fault, the name of its folder or its zip.
    std::string name;
    std::string version;
    std::string description;
    std::vector<std::string> depends;
    /// Why it cannot be chosen, if it cannot.
    std::string fault;
};

/// The names, and all that they depend on however indirectly, whether that is offered or not.
std::vector<std::string> with_dependencies(std::span<const OfferedMod> offered, std::vector<std::string> names);
/// Turns a mod on with all that it depends on, or off with all that depend on it.
void switch_mod(std::span<const OfferedMod> offered, std::vector<std::string>& chosen, const std::string& name);

/// The page on which the mods of a world are chosen.
class ModsScreen {
public:
    /// Returns false once the player is done.
    bool show(Gui& gui, std::vector<std::string>& chosen);
    /// Draws `news` over whatever page is shown, until the next click.
    void show_news(Gui& gui);
    /// Replaces the list. A mod that is new to it goes to the top, and into view.
    void offer(std::vector<OfferedMod> mods);

    /// The folder in which more can be put.
    std::string folder;
    /// What has just been installed.
    std::string news;

private:
    layout::Element row_of(const OfferedMod& mod, std::vector<std::string>& chosen) const;

    std::vector<OfferedMod> offered_;
    Layout layout_;
};

}  // namespace unmoor
