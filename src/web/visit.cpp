#include "web/visit.hpp"

#include "base/languages.hpp"
#include "base/log.hpp"
#include "base/profile.hpp"
#include "base/translation.hpp"
#include "base/user_files.hpp"
#include "ui/backdrop.hpp"
#include "web/socket_link.hpp"

namespace unmoor {
namespace {

/// The pauses between tries double from the first to the longest, in seconds. Together they last some five minutes.
constexpr double first_pause = 0.5;
constexpr double longest_pause = 8.0;
constexpr int max_tries = 40;
/// Bytes. The browser holds all that it keeps for the page in memory.
constexpr u64 cached_files_room = u64{64} << 20U;

}  // namespace

Visit::Visit(WindowSettings window_settings, const std::string& name, const std::string& password)
    : window_settings_(std::move(window_settings)) {
    welcome_.name = name.empty() ? window_settings_.settings().player_name : name;
    welcome_.password = password;
    welcome_.faults = window_settings_.faults();
    if (!name.empty()) join();
}

void Visit::join() {
    welcome_.name = std::string(trimmed(welcome_.name));
    welcome_.faults.clear();
    if (welcome_.name.empty()) return welcome_.faults.push_back(tr("Type a name to play under"));
    connect();
}

void Visit::connect() {
    next_try_.reset();
    client_ = std::make_unique<Client>(std::make_unique<SocketLink>(), welcome_.name,
                                       window_settings_.settings().view_distance(), welcome_.password);
    client_->file_cache.emplace(cache_folder(), cached_files_room);
}

void Visit::stop_playing() {
    if (play_) lasting_ = play_->lasting();
    play_.reset();
}

void Visit::leave() {
    play_.reset();
    client_.reset();
    lasting_.reset();
    failed_tries_.reset();
    next_try_.reset();
    set_mod_catalogues({});
    page("session").call<void>("forgetName");
    log::debug("welcome: shown");
}

void Visit::lose_connection(const Error& error) {
    log::info("{}", error.message);
    if (!failed_tries_ || *failed_tries_ == max_tries || client_->is_refused() || !client_->link().closed()) {
        const bool is_unreached = client_->link().closed() && client_->link().bytes_received() == 0;
        welcome_.faults = {is_unreached ? tr("The server cannot be reached, or does not take players from this address")
                                        : printable(error.message)};
        return leave();
    }
    next_try_ = steady_seconds() + std::min(longest_pause, first_pause * std::exp2((*failed_tries_)++));
    stop_playing();
    client_.reset();
}

void Visit::forget_graphics() {
    stop_playing();
    front_.reset();
}

Result<> Visit::run_frame(bool is_seen) {
    if (next_try_ && steady_seconds() >= *next_try_) connect();
    if (client_) {
        if (const Result<> ran = run_client(is_seen); !ran) lose_connection(ran.error());
    }
    return is_seen && !play_ ? show_front() : Result<>();
}

Result<> Visit::run_client(bool is_seen) {
    if (client_->is_outdated()) stop_playing();
    if (play_) return play(is_seen);
    UNMOOR_TRY(client_->receive());
    if (!client_->replica() || client_->is_outdated()) return {};
    if (std::exchange(failed_tries_, 0) != 0) {
        window_settings_.settings().player_name = welcome_.name;
        page("session").call<void>("remember", welcome_.name, welcome_.password);
    }
    if (!is_seen) {
        if (const double now = steady_seconds(); now - unshown_tick_ >= tick_seconds) {
            unshown_tick_ = now;
            client_->tick({});
        }
        return {};
    }
    UNMOOR_LET(made, Play::create(window_settings_, *client_));
    play_ = std::move(made);
    if (lasting_) play_->carry_on(*lasting_);
    return play(true);
}

Result<> Visit::play(bool is_seen) {
    UNMOOR_TRY(play_->advance(steady_seconds()));
    const bool was_loading = play_->is_loading();
    is_seen ? play_->show() : play_->stay_unseen();
    if (was_loading && !play_->is_loading()) log::info("playing as {}", welcome_.name);
    if (play_->screens().wants_to_leave()) leave();
    return {};
}

Result<> Visit::show_front() {
    if (!front_) {
        UNMOOR_LET(canvas, Canvas::create());
        front_ = std::make_unique<Front>(window_settings_, std::move(canvas));
    }
    // The keys that were held may go up here, unseen by play.
    if (lasting_) lasting_->input.held.reset();
    front_->run_frame([this](Gui& gui, double seconds) {
        if (client_ || next_try_) return show_waiting(gui, seconds);
        welcome_.show(gui, window_settings_.settings(), key_label, seconds);
    });
    front_->take_dropped_files();
    follow_welcome();
    return {};
}

void Visit::show_waiting(Gui& gui, double seconds) {
    const FileDownload* download = client_ ? client_->download() : nullptr;
    const std::optional<float> share =
        download ? std::optional(static_cast<float>(download->received()) / static_cast<float>(download->wanted()))
                 : std::nullopt;
    const bool is_lost = failed_tries_.value_or(0) > 0;
    show_loading(gui, is_lost ? tr("The connection is lost. Trying again; Escape gives up") : "Joining", share,
                 seconds);
    if (gui.is(GuiEvent::Kind::escape)) leave();
}

void Visit::follow_welcome() {
    if (const Result<> saved = window_settings_.follow_settings(welcome_.is_in_settings()); !saved) {
        welcome_.faults.push_back(saved.error().message);
    }
    const PageValue identity = page("identity");
    const std::optional<WelcomeScreen::Request> request = welcome_.take_request();
    if (request == WelcomeScreen::Request::join) join();
    if (request == WelcomeScreen::Request::save_key) identity.call<void>("saveKey");
    if (request == WelcomeScreen::Request::load_key) identity.call<void>("chooseKey");
    const auto outcome = identity.call<std::string>("takeOutcome");
    if (outcome == "loaded") welcome_.news = tr("That key is now in use. The one before it is among your downloads.");
    if (outcome == "refused") welcome_.faults = {tr("That file holds no key of Unmoor")};
}

}  // namespace unmoor
