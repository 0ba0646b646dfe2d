#pragma once

#include "base/path_filter.hpp"
#include "base/random.hpp"
#include "script/before_events.hpp"
#include "script/happening.hpp"
#include "script/mailbox.hpp"
#include "world/mods.hpp"

namespace unmoor::lua {

struct SceneState;

/// Keeps the scripts' callbacks, and calls them for what the simulation tells it.
class Dispatcher final : public Mods {
public:
    template <class What>
    using Listeners = std::map<What, std::vector<Callback>>;

    explicit Dispatcher(SceneState& scripts) : scripts_(scripts) {}

    bool hears(GroupEvent::What what) const override { return group_listeners.contains(what); }
    void install(Registry& registry) override;
    void act(World& world) override;
    void finish(World& world) override;
    void store(World& world, bool is_exact) override;
    std::vector<const ModCommand*> commands() const override;
    Result<std::string> obey(World& world, std::string_view command, const Actor* player,
                             std::span<const std::string_view> words) override;

    /// None for a world that is being closed.
    std::optional<size_t> stage_of_world(World& world);
    /// For the end of this tick.
    void post(World& world, Mailbox::Delivery delivery);
    /// Calls a hook that may only compute. Whether it answered; if not, that has been reported.
    bool ask(const Callback& hook, const std::function<void(Call&)>& give,
             const std::function<void(const Call&)>& take);
    /// A scene's fault ends its step, and a mod's is announced.
    void report(const Callback& callback, const Error& error);
    /// To the log and to operators, once.
    void announce(const std::string& fault);
    /// Those that have been announced.
    const std::vector<std::string>& faults() const { return faults_; }

    Listeners<Happening::What> listeners;
    Listeners<GroupEvent::What> group_listeners;
    Listeners<Before> before_listeners;
    /// By the name of the saved timer.
    std::map<std::string, Callback, std::less<>> timer_callbacks;
    /// By the name of the block or the item.
    std::map<std::pair<Happening::What, std::string>, Callback> own_callbacks;
    std::map<std::string, std::pair<ModCommand, Callback>, std::less<>> added_commands;
    /// The player whose command is being obeyed. What the script does meanwhile is their doing.
    Agent caller;
    /// Behind a mod's `math.random`.
    Random random{0};
    /// Faults pass through it on their way to operators.
    PathFilter private_paths;

private:
    void hear(World& world, const GroupEvent& event);
    void hear(World& world, const Happening& happening);
    void watch_players(World& world, Mailbox& mailbox);
    void deliver(World& world, size_t stage, Mailbox::Delivery& delivery);
    void work_off(World& world, size_t stage, Mailbox::Queue& queue);

    SceneState& scripts_;
    std::vector<std::string> faults_;
};

}  // namespace unmoor::lua
