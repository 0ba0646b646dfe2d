#include "desktop/frames_bench.hpp"

#include <numbers>
#include <numeric>

#include "base/random.hpp"
#include "desktop/game.hpp"
#include "store/world_file.hpp"

namespace unmoor {
namespace {

/// The player looks level in so many directions, for so many seconds each.
constexpr int bench_headings = 8;
constexpr double heading_seconds = 1.5;
/// Loading is over once nothing has come for this long.
constexpr double quiet_seconds = 1.0;

/// Waits until all is loaded and meshed, and then counts frames as it turns the player round.
class FrameCounter {
public:
    bool look_on(Client& client, const Renderer& renderer) {
        const double now = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
        if (!playable_) playable_ = now;
        if (!turning_) {
            const size_t sections = client.replica()->world().section_count();
            if (std::exchange(sections_, sections) != sections) loaded_ = now;
            turning_ = renderer.tiles().idle() && now - loaded_ > quiet_seconds;
            since_ = now;
            return true;
        }
        ++frames_;
        if (now - since_ < heading_seconds) return true;
        rates_.push_back(std::exchange(frames_, 0) / (now - std::exchange(since_, now)));
        quads_ += renderer.counts().quads;
        megabytes_ = std::max(megabytes_, resident_megabytes());
        client.set_look({2.0 * std::numbers::pi * static_cast<double>(rates_.size()) / bench_headings, 0.0});
        return rates_.size() < bench_headings;
    }

    Result<BenchFigures> figures() const {
        if (rates_.size() < bench_headings) return fail("the benchmark was stopped");
        return BenchFigures{{"playable_s", *playable_},
                            {"all_loaded_s", loaded_},
                            {"mean_fps", std::reduce(rates_.begin(), rates_.end()) / bench_headings},
                            {"least_fps", std::ranges::min(rates_)},
                            {"mean_quads", quads_ / bench_headings},
                            {"resident_mb", megabytes_}};
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::optional<double> playable_;
    size_t sections_ = 0;
    double loaded_ = 0.0;
    bool turning_ = false;
    double since_ = 0.0;
    int frames_ = 0;
    std::vector<double> rates_;
    double quads_ = 0.0;
    double megabytes_ = 0.0;
};

Result<BenchFigures> play_in(const fs::path& folder) {
    FrameCounter counter;
    Settings settings = Settings::modest();
    settings.render_distance = 8.0;
    settings.volume = 0.0;
    settings.vsync = false;
    UNMOOR_LET(content, load_base_content());
    UNMOOR_LET(window_settings, WindowSettings::open_with(settings));
    UNMOOR_LET(world, open_world_folder(folder, content, {"terrain", 1, GameMode::creative}, live_options()));
    UNMOOR_TRY(play_world(window_settings, std::move(world), folder, "player",
                          [&](Client& client, const Renderer& renderer) { return counter.look_on(client, renderer); }));
    return counter.figures();
}

}  // namespace

Result<BenchFigures> bench_frames() {
    std::error_code error;
    const fs::path folder = fs::temp_directory_path(error) / text("unmoor-bench-{:x}", seed_from_text(""));
    if (error || !fs::create_directory(folder, error)) {
        return fail("{}: cannot be made: {}", folder.string(), error.message());
    }
    Result<BenchFigures> figures = play_in(folder);
    fs::remove_all(folder, error);
    return figures;
}

}  // namespace unmoor
