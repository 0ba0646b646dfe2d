#include "systems/devices/arrivals.hpp"
#include "systems/devices/panel.hpp"
#include "systems/instruments/airwaves.hpp"
#include "systems/instruments/instruments.hpp"
#include "systems/instruments/readings.hpp"
#include "world/events.hpp"

// Senders and receivers. A sender's numbers go on the air after the step of signals, so they take one tick to arrive.
namespace unmoor {
namespace {

constexpr Behaviour radio_sender_behaviour{"radio_sender"};
constexpr Behaviour radio_receiver_behaviour{"radio_receiver"};
constexpr std::array<Port, radio_number_count> radio_ports{{{"1", "Number 1"},
                                                            {"2", "Number 2"},
                                                            {"3", "Number 3"},
                                                            {"4", "Number 4"},
                                                            {"5", "Number 5"},
                                                            {"6", "Number 6"},
                                                            {"7", "Number 7"},
                                                            {"8", "Number 8"}}};
constexpr size_t most_trusted_players = 8;
/// Nominal microseconds: for an update, and for each sender that a receiver considers.
constexpr double radio_cost = 3.0;
constexpr double radio_sender_cost = 0.2;

/// A component of the world: the cells where a sender may have changed, come or gone.
struct SendersToReview {
    std::set<RadioPlace> places;
};

u32 channel_of_radio(const Device& radio) {
    return static_cast<u32>(std::lround(radio.setting("channel")));
}

Transmission transmission_of(const Device& sender) {
    const Site site = sender.site();
    Transmission made{site.volume,   site.cell, site.center(), sender.figure("range"), channel_of_radio(sender),
                      site.by.player};
    for (size_t port = 0; port < radio_ports.size(); ++port) made.numbers[port] = sender.input(radio_ports[port].name);
    return made;
}

void update_radio_sender(Device& sender) {
    sender.world.get<SendersToReview>().places.emplace(sender.volume(), sender.cell());
    sender.spend(radio_cost);
    sender.wake_on_motion();
}

void review_radio_senders(World& world) {
    if (world.get<SendersToReview>().places.empty()) return;
    const DeviceKind* kind = &world.registry.get<DeviceKinds>().all.at(radio_sender_behaviour);
    std::vector<Transmission> sent;
    // Those that are gone end first, so that a sender that has moved finds room.
    for (const RadioPlace& place : std::exchange(world.get<SendersToReview>().places, {})) {
        const Site block(world, place.first, place.second);
        if (world.has_volume(place.first) && !block.knows(0)) continue;
        const std::optional<Device> sender = Device::find(block);
        if (sender && &sender->kind() == kind && sender->value("on") > 0.0) {
            sent.push_back(transmission_of(*sender));
        } else {
            end_transmission(world, place);
        }
    }
    for (const Transmission& each : sent) transmit(world, each);
}

void review_senders_in(World& world, VolumeId volume, const CellBox& box) {
    const std::vector<Transmission>& all = world.get<Airwaves>().all;
    for (auto each = std::ranges::lower_bound(all, RadioPlace(volume, box.min), {}, &Transmission::place);
         each != all.end() && each->place() <= RadioPlace(volume, box.max); ++each) {
        if (box.contains(each->cell)) world.get<SendersToReview>().places.insert(each->place());
    }
}

/// A receiver hears the player who answers for it, and those whom it names.
std::vector<RadioBand> bands_of_receiver(const Device& receiver) {
    const u32 channel = channel_of_radio(receiver);
    std::vector<RadioBand> bands{{channel, receiver.site().by.player}};
    for (const std::string_view written : split(receiver.words("trusts"), ',')) {
        const std::string_view name = trimmed(written);
        if (name == any_radio_player) return {RadioBand(channel, name)};
        if (!name.empty() && bands.size() <= most_trusted_players) bands.emplace_back(channel, name);
    }
    return bands;
}

/// Several senders combine as several wires do. Adds those that it has considered to `senders`.
Readings read_radio_receiver(const Device& receiver, size_t& senders) {
    const Site site = receiver.site();
    const WorldPos at = site.center();
    Readings highest(radio_number_count + 1);
    std::array<double, radio_number_count> lowest{};
    for (const RadioBand& band : bands_of_receiver(receiver)) {
        listen_on(site.world, band, {site.volume, site.cell});
        for (const Transmission* each : transmissions_on(site.world, band)) {
            ++senders;
            if (glm::length(each->at - at) > each->range) continue;
            highest.back() = 1.0;
            for (size_t port = 0; port < radio_number_count; ++port) {
                highest[port] = std::max(highest[port], each->numbers[port]);
                lowest[port] = std::min(lowest[port], each->numbers[port]);
            }
        }
    }
    for (size_t port = 0; port < radio_number_count; ++port) highest[port] += lowest[port];
    return highest;
}

void update_radio_receiver(Device& receiver) {
    size_t senders = 0;
    give_readings(receiver, read_radio_receiver(receiver, senders));
    receiver.spend(radio_cost + radio_sender_cost * static_cast<double>(senders));
    receiver.wake_on_motion();
}

void add_radio_status(Form& form, std::string line) {
    form.widgets.push_back({.type = WidgetType::label, .id = "status", .text = std::move(line), .width = panel_width});
}

void describe_radio_sender(const Device& sender, Form& form) {
    const Transmission* sent = transmission_from(sender.world, {sender.volume(), sender.cell()});
    if (sender.value("on") <= 0.0) return add_radio_status(form, "It is switched off");
    if (!sent) {
        return add_radio_status(form, text("It is silent: a player may have {} senders on", max_senders_per_player));
    }
    add_radio_status(form, sent->player.empty()
                               ? text("It reaches {:.0f} m", sent->range)
                               : text("It reaches {:.0f} m, and sends as {}", sent->range, sent->player));
}

void describe_radio_receiver(const Device& receiver, Form& form) {
    if (receiver.output("heard") > 0.0) return add_radio_status(form, "It hears a sender");
    const Site site = receiver.site();
    const u32 channel = channel_of_radio(receiver);
    const auto all = transmissions_on(site.world, RadioBand(channel, any_radio_player));
    const auto near = std::ranges::find_if(
        all, [&](const Transmission* each) { return glm::length(each->at - site.center()) <= each->range; });
    add_radio_status(form, near == all.end()
                               ? text("No sender on channel {} is in range", channel)
                               : text("It does not trust the sender on channel {}. Name its player above.", channel));
}

}  // namespace

void install_radios(Registry& registry) {
    using Type = DeviceSetting::Type;
    const DeviceSetting channel{
        .name = "channel", .title = "Channel", .standard = 1.0, .least = 1.0, .most = 999'999.0};
    DeviceKind sender{
        .inputs = {radio_ports.begin(), radio_ports.end()},
        .settings = {channel, {.name = "on", .title = "On, unless it is wired", .type = Type::toggle, .standard = 1.0}},
        .update = update_radio_sender,
        .describe = describe_radio_sender};
    sender.inputs.push_back({"on", "On"});
    DeviceKind receiver{.outputs = {radio_ports.begin(), radio_ports.end()},
                        .settings = {channel,
                                     {.name = "trusts",
                                      .title = "Other players whom it hears",
                                      .type = Type::words,
                                      .most = 512.0,
                                      .tooltip = "Names with commas between them, or * for anyone"}},
                        .update = update_radio_receiver,
                        .describe = describe_radio_receiver};
    receiver.outputs.push_back({"heard", "A sender is in range"});
    add_device_kind(registry, radio_sender_behaviour, std::move(sender));
    add_device_kind(registry, radio_receiver_behaviour, std::move(receiver));
    on_device_arrival(registry, radio_sender_behaviour, [](Device& radio) {
        radio.world.get<SendersToReview>().places.emplace(radio.volume(), radio.cell());
    });
    on_device_arrival(registry, radio_receiver_behaviour, [](Device& radio) {
        size_t senders = 0;
        if (!has_time_to_check(radio, radio_cost + radio_sender_cost * max_senders_per_player)) return;
        wake_unless_it_gives(radio, read_radio_receiver(radio, senders));
    });

    registry.add_component<Airwaves>();
    registry.every_tick(Phase::control, "review_radio_senders", review_radio_senders);
    registry.listen<CellsChanged>(
        [](World& world, CellsChanged& event) { review_senders_in(world, event.volume, event.box); });
    // A sender may have been broken between the last tick and a save.
    registry.listen<SectionLoaded>(
        [](World& world, SectionLoaded& event) { review_senders_in(world, VolumeId::world, cells_of(event.pos)); });
    registry.listen<GroupAdded>(
        [](World& world, GroupAdded& event) { review_senders_in(world, event.group, Grid::limits); });
    registry.listen<GroupRemoved>(
        [](World& world, GroupRemoved& event) { review_senders_in(world, event.group, Grid::limits); });
}

}  // namespace unmoor
