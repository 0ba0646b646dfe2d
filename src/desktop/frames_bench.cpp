#include "desktop/frames_bench.hpp"

#include <numbers>
#include <numeric>

#include "app/serving.hpp"
#include "base/random.hpp"
#include "desktop/game.hpp"
#include "model/deep_view.hpp"
#include "ui/presets.hpp"

namespace unmoor {
namespace {

/// The player looks level in so many directions, for so many seconds each.
constexpr int bench_headings = 8;
constexpr double heading_seconds = 1.5;
/// Loading is over once nothing has come for this long.
constexpr double quiet_seconds = 1.0;

/// The mean and the greatest of a figure over the frames.
struct FrameTally {
    double sum = 0.0;
    double most = 0.0;
    int count = 0;

    void add(double value) {
        sum += value;
        most = std::max(most, value);
        ++count;
    }
};

bool has_whole_view(Client& client) {
    return client.charts().idle() && std::ranges::all_of(streamed_offsets(client.view_distance()), [&](Int3 offset) {
               const SectionPos pos = client.view_center() + offset;
               return !is_streamed_to(client.view_center(), pos, client.view_distance()) ||
                      client.replica()->world().find(pos);
           });
}

/// Waits until all is loaded and meshed, and then counts frames as it turns the player round.
class FrameCounter {
public:
    bool look_on(Client& client, const Renderer& renderer) {
        const double now = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
        const gl::Counts work = gl::counts_so_far() - std::exchange(counted_, gl::counts_so_far());
        const double seconds = now - std::exchange(last_frame_, now);
        // The first count includes the loading screens.
        if (playable_ && !turning_) most_calls_loading_ = std::max(most_calls_loading_, work.calls);
        if (!playable_) playable_ = now;
        if (!turning_) {
            const size_t sections = client.replica()->world().section_count();
            if (std::exchange(sections_, sections) != sections) loaded_ = now;
            if (!client.charts().idle()) loaded_ = now;
            turning_ = renderer.tiles().idle() && now - loaded_ > quiet_seconds && has_whole_view(client);
            // With only the sky to draw, a software renderer leaves more of the processor to the terrain.
            client.set_look({0.0, turning_ ? 0.0 : 1.5});
            since_ = now;
            return true;
        }
        ++frames_;
        tallies_["frame_ms"].add(seconds * 1000.0);
        tallies_["calls"].add(static_cast<double>(work.calls));
        tallies_["runs"].add(static_cast<double>(work.runs));
        tallies_["quads"].add(static_cast<double>(work.quads));
        tallies_["uploaded_bytes"].add(static_cast<double>(work.uploaded_bytes));
        if (now - since_ < heading_seconds) return true;
        rates_.push_back(std::exchange(frames_, 0) / (now - std::exchange(since_, now)));
        megabytes_ = std::max(megabytes_, resident_megabytes());
        client.set_look({2.0 * std::numbers::pi * static_cast<double>(rates_.size()) / bench_headings, 0.0});
        return rates_.size() < bench_headings;
    }

    Result<BenchFigures> figures() const {
        if (rates_.size() < bench_headings) return fail("the benchmark was stopped");
        BenchFigures all{{"playable_s", *playable_},
                         {"all_loaded_s", loaded_},
                         {"mean_fps", std::reduce(rates_.begin(), rates_.end()) / bench_headings},
                         {"least_fps", std::ranges::min(rates_)}};
        for (const auto& [name, tally] : tallies_) {
            all.emplace_back("mean_" + name, tally.sum / tally.count);
            all.emplace_back("most_" + name, tally.most);
        }
        all.emplace_back("most_calls_loading", most_calls_loading_);
        all.emplace_back("resident_mb", megabytes_);
        return all;
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::optional<double> playable_;
    size_t sections_ = 0;
    double loaded_ = 0.0;
    bool turning_ = false;
    double since_ = 0.0;
    double last_frame_ = 0.0;
    int frames_ = 0;
    std::vector<double> rates_;
    gl::Counts counted_;
    std::map<std::string, FrameTally> tallies_;
    i64 most_calls_loading_ = 0;
    double megabytes_ = 0.0;
};

Settings bench_settings(const BenchCommand& command) {
    const auto* named = std::ranges::find(preset_names, command.preset);
    Settings settings = settings_of(
        named == preset_names.end() ? GraphicsPreset::low : static_cast<GraphicsPreset>(named - preset_names.begin()));
    // Minetest is compared at this distance.
    if (command.preset.empty()) settings.render_distance = 8.0;
    if (command.view != 0) settings.render_distance = command.view;
    if (command.height != 0) {
        settings.window_width = std::round(command.height * 16.0 / 9.0);
        settings.window_height = command.height;
    }
    settings.volume = 0.0;
    settings.vsync = false;
    return settings;
}

Result<BenchFigures> play_in(const fs::path& folder, const Settings& settings) {
    FrameCounter counter;
    const LoadedMods mods = load_mods(with_game_mod({}), nullptr);
    if (!mods.faults.empty()) return Error{mods.faults.front()};
    UNMOOR_LET(window_settings, WindowSettings::open_with(settings));
    UNMOOR_LET(world, open_reloadable_world(folder, {"terrain", 1, GameMode::creative}, mods));
    UNMOOR_TRY(play_world(window_settings, std::move(world), folder, "player",
                          [&](Client& client, const Renderer& renderer) { return counter.look_on(client, renderer); }));
    return counter.figures();
}

}  // namespace

Result<BenchFigures> bench_frames(const BenchCommand& command) {
    std::error_code error;
    const fs::path folder = fs::temp_directory_path(error) / text("unmoor-bench-{:x}", seed_from_text(""));
    if (error || !fs::create_directory(folder, error)) {
        return fail("{}: cannot be made: {}", folder.string(), error.message());
    }
    Result<BenchFigures> figures = play_in(folder, bench_settings(command));
    fs::remove_all(folder, error);
    return figures;
}

}  // namespace unmoor
