#include "desktop/lobby.hpp"

#include <future>
#include <thread>

#include "base/languages.hpp"
#include "base/log.hpp"
#include "desktop/world_list.hpp"
#include "script/mod_install.hpp"
#include "ui/backdrop.hpp"

namespace unmoor {
namespace {

constexpr auto lobby_frame_time = std::chrono::milliseconds(16);

}  // namespace

Result<std::unique_ptr<Lobby>> Lobby::create(WindowSettings& window_settings) {
    UNMOOR_LET(canvas, Canvas::create());
    return std::make_unique<Lobby>(window_settings, std::move(canvas));
}

Lobby::Lobby(WindowSettings& window_settings, Canvas canvas)
    : window_settings_(window_settings), front_(window_settings, std::move(canvas)) {
    title_.faults = window_settings.faults();
}

TitleRequest Lobby::ask() {
    set_mod_catalogues({});
    title_.worlds = list_worlds();
    mods_watch_.follow(title_.mods);
    log::debug("title: shown");
    std::optional<TitleRequest> request;
    while (!request && !wants_to_quit()) {
        title_.has_showcase = std::ranges::count(title_.worlds, showcase_folder(), &ListedWorld::folder) > 0;
        mods_watch_.follow(title_.mods);
        run_frame([&](Gui& gui, double seconds) {
            title_.show(gui, window_settings_.settings(), key_label, seconds);
            title_.mods.show_news(gui);
        });
        if (const Result<> saved = window_settings_.follow_settings(title_.is_in_settings() && !wants_to_quit());
            !saved) {
            title_.faults.push_back(saved.error().message);
        }
        request = title_.take_request();
        if (!request ||
            (request->what != TitleRequest::What::erase && request->what != TitleRequest::What::choose_mods)) {
            continue;
        }
        const Result<> done = request->what == TitleRequest::What::erase ? erase_world(request->folder)
                                                                         : choose_mods(request->folder, request->mods);
        if (!done) show_error(done.error());
        title_.worlds = list_worlds();
        request.reset();
    }
    return request.value_or(TitleRequest{TitleRequest::What::quit});
}

void Lobby::show_error(const Error& error) {
    log::error("{}", error.message);
    title_.faults.push_back(printable(error.message));
}

void Lobby::take_dropped_file(const fs::path& file) {
    if (!is_zip_name(file)) return;
    const Result<std::string> news = install_dropped_zip(file);
    news ? void(title_.mods.news = *news) : show_error(news.error());
}

void Lobby::wait_for(std::string_view doing, const std::function<void()>& work,
                     const std::function<std::optional<float>()>& share_done) {
    std::future<void> done = std::async(std::launch::async, work);
    while (done.wait_for(lobby_frame_time) != std::future_status::ready) {
        const std::optional<float> share = share_done ? share_done() : std::nullopt;
        run_frame([&](Gui& gui, double seconds) { show_loading(gui, doing, share, seconds); });
    }
    done.get();
}

void Lobby::run_frame(const Front::Screen& screen) {
    const auto now = std::chrono::steady_clock::now();
    front_.run_frame(screen);
    for (const fs::path& file : front_.take_dropped_files()) take_dropped_file(file);
    std::this_thread::sleep_until(now + lobby_frame_time);
}

}  // namespace unmoor
