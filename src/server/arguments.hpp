#pragma once

#include "server/commands.hpp"
#include "voxel/raycast.hpp"

namespace unmoor {

/// Metres: how far off a command finds what the player looks at.
constexpr double aim_reach = 64.0;

/// The words of a command, taken from the front.
class Arguments {
public:
    Arguments(const Caller& who, std::vector<std::string_view> words) : caller(who), words_(std::move(words)) {}

    bool empty() const { return next_ == words_.size(); }
    /// How many of the next words are numbers or begin with `~`.
    size_t numbers_ahead() const;
    /// Takes the next word if it is that one.
    bool take(std::string_view wanted);
    Result<std::string_view> word(std::string_view name);
    /// All that is left, as it was written.
    std::string rest();
    Result<double> number(std::string_view name, double low, double high);
    /// Three numbers. `~` and `~2` count from the player's feet.
    Result<WorldPos> position();
    /// Three numbers if they come next, and otherwise where the player looks, at most that far.
    Result<WorldPos> position_or_aim(double reach);
    /// By its id if that comes next, and otherwise the one that the player looks at or stands on.
    Result<Group*> group();
    /// Fails if a word is left over. Call it before changing anything.
    Result<> finish() const;

    Result<Actor*> player() const;
    Result<Server*> server() const;
    /// What the player looks at.
    std::optional<RayHit> aim(double reach) const;

    const Caller& caller;

private:
    std::vector<std::string_view> words_;
    size_t next_ = 0;
};

/// When a privileged command is a cheat, which a world may forbid.
enum class Cheating : u8 { never, with_arguments, always };

struct Command {
    std::string_view name;
    /// Completion reads this: `<block>`, `<fluid>`, `<item>`, `<rule>`, `<group>` and `<command>` stand for their
    /// names, and plain words between bars for themselves.
    std::string_view usage;
    std::string_view help;
    Result<std::string> (*run)(Arguments&);
    bool privileged = true;
    Cheating cheating = Cheating::always;
    bool failure_shows_usage = true;
};

std::span<const Command> group_commands();
/// These three are for administration, and none of theirs is a cheat.
std::span<const Command> server_commands();
std::span<const Command> account_commands();
std::span<const Command> claim_commands();
std::span<const Command> recovery_commands();

std::span<const Command> craft_commands();
std::span<const Command> fluid_commands();
std::span<const Command> havoc_commands();
std::span<const Command> place_commands();
std::span<const Command> world_commands();

/// Fails if the world's rule `cheats` holds the caller back. It never holds back a console or a script.
Result<> check_cheats(const Caller& caller);

/// As in "12 64 -3".
std::string describe_place(WorldPos at);

}  // namespace unmoor
