#include "ui/backdrop.hpp"

#include "base/random.hpp"
#include "base/translation.hpp"
#include "ui/layout.hpp"
#include "ui/theme.hpp"

namespace unmoor {
namespace {

constexpr float horizon_line = 190.0F;

constexpr std::array<std::string_view, 22> backdrop_sails{"............................",
                                                          "............................",
                                                          "......+++++++##.............",
                                                          "......+++++++##.............",
                                                          ".....++++++++##....+++++#...",
                                                          ".....++++++++##....+++++#...",
                                                          "..................++++++#...",
                                                          "....++++++++++##..++++++#...",
                                                          "....++++++++++##............",
                                                          "...+++++++++++##.+++++++##..",
                                                          "...+++++++++++##.+++++++##..",
                                                          "...+++++++++++##++++++++##..",
                                                          "...+++++++++++##++++++++##..",
                                                          "....++++++++++##.+++++++##..",
                                                          "....++++++++++##.+++++++##..",
                                                          "",
                                                          "",
                                                          "",
                                                          "",
                                                          "",
                                                          "",
                                                          ""};
constexpr std::array<std::string_view, 22> backdrop_hull{".......+++#",
                                                         "..........#",
                                                         "",
                                                         "",
                                                         "",
                                                         "",
                                                         "..........#",
                                                         "",
                                                         "..........#..........#",
                                                         "",
                                                         "",
                                                         "",
                                                         "",
                                                         "",
                                                         "",
                                                         "..........#..........#",
                                                         "+++++.....#..........#......++++",
                                                         "#o#o#++++++++++++++++++++++###",
                                                         "############################",
                                                         ".##o###o###o###o###o#######",
                                                         "..########################",
                                                         "...######################"};

/// Steps of a hill that falls away to one side.
void show_headland(Gui& gui, float foot, float height, glm::vec4 colour, u64 key) {
    Random random(key);
    float rise = 0.0F;
    for (int step = 0; foot - 16.0F * static_cast<float>(step) > gui.whole().corner.x; ++step) {
        rise = std::clamp(rise + 8.0F * static_cast<float>(random.between(-1, 2)), 8.0F, height);
        gui.fill({{foot - 16.0F * static_cast<float>(step + 1), horizon_line - rise}, {16.0F, rise}}, colour);
    }
}

}  // namespace

void show_backdrop(Gui& gui, double seconds) {
    const Rect whole = gui.whole();
    const auto time = static_cast<float>(std::fmod(seconds, 3600.0));
    const float sky = horizon_line - whole.corner.y;
    gui.fade({whole.corner, {whole.size.x, sky * 0.6F}}, {0.04F, 0.16F, 0.25F, 1.0F}, {0.24F, 0.48F, 0.56F, 1.0F});
    gui.fade({whole.corner + glm::vec2(0.0F, sky * 0.6F), {whole.size.x, sky * 0.4F}}, {0.24F, 0.48F, 0.56F, 1.0F},
             {1.0F, 0.72F, 0.46F, 1.0F});
    for (const float halo : {22.0F, 10.0F, 0.0F}) {
        gui.fill(Rect{{470.0F, horizon_line - 62.0F}, {56.0F, 56.0F}}.grown(halo),
                 {1.0F, 0.95F, 0.78F, halo == 0.0F ? 1.0F : 0.2F});
    }
    Random random(7);
    for (int cloud = 0; cloud < 9; ++cloud) {
        const glm::vec2 size{random.within(90, 220), 14.0F};
        const float drift = std::fmod(random.within(0, 2400) + time * random.within(3, 8), 2400.0F) - 1300.0F;
        const glm::vec2 corner{drift, random.within(-320, 90)};
        gui.fill({corner, size}, {1.0F, 0.9F, 0.85F, 0.2F});
        gui.fill({corner + glm::vec2(24.0F, -14.0F), size * glm::vec2(0.55F, 1.0F)}, {1.0F, 0.9F, 0.85F, 0.2F});
    }
    show_headland(gui, -200.0F, 150.0F, {0.3F, 0.41F, 0.45F, 1.0F}, 3);
    show_headland(gui, -340.0F, 96.0F, {0.15F, 0.24F, 0.3F, 1.0F}, 5);
    gui.fade({{whole.corner.x, horizon_line}, {whole.size.x, whole.size.y - sky}}, {0.2F, 0.5F, 0.53F, 1.0F},
             {0.03F, 0.17F, 0.23F, 1.0F});

    const glm::vec2 ship(230.0F, horizon_line - 96.0F + 2.0F * std::sin(time * 0.9F));
    gui.glyph(backdrop_sails, ship, 6.0F, {0.8F, 0.7F, 0.62F, 1.0F});
    gui.glyph(backdrop_hull, ship, 6.0F, {0.3F, 0.18F, 0.11F, 1.0F});
    gui.fill({{216.0F, horizon_line + 27.0F}, {200.0F, 14.0F}}, {0.17F, 0.44F, 0.47F, 0.85F});
    for (int glint = 0; glint < 70; ++glint) {
        const float depth = random.within(0, 1);
        const float phase = time * random.within(0.5F, 1.2F) + random.within(0, 6);
        const glm::vec2 corner{random.within(-800, 800) + 8.0F * std::cos(phase),
                               horizon_line + 4.0F + 200.0F * depth * depth};
        gui.fill({corner, {14.0F + 50.0F * depth, 2.0F + 2.0F * depth}},
                 {1.0F, 0.9F, 0.75F, 0.12F + 0.1F * std::sin(phase)});
    }
}

void show_loading(Gui& gui, std::string_view doing, std::optional<float> share, double seconds) {
    show_backdrop(gui, seconds);
    const Rect bar{{-220.0F, -10.0F}, {440.0F, 12.0F}};
    gui.label(tr(doing), {0.0F, -32.0F}, 0.5F, style::white, 22.0F);
    gui.fill(bar.grown(3.0F), style::well);
    theme::brass_rim(gui, bar.grown(3.0F), 3.0F);
    const float start = share ? 0.0F : 0.4F + 0.4F * static_cast<float>(std::sin(seconds * 2.5));
    gui.fill({bar.corner + glm::vec2(bar.size.x * start, 0.0F), bar.size * glm::vec2(share.value_or(0.2F), 1.0F)},
             style::gold);
}

void show_faults(Gui& gui, std::span<const std::string> faults) {
    constexpr size_t faults_in_view = 4;
    if (faults.empty()) return;
    const size_t shown = std::min(faults.size(), faults_in_view);
    layout::Element lines =
        layout::column().growing().padded(10.0F, 2.0F).spaced(2.0F).tinted({0.45F, 0.08F, 0.06F, 0.92F});
    for (size_t index = 0; index < shown; ++index) {
        const bool sums_up = index + 1 == shown && faults.size() > shown;
        lines.add(
            layout::label(sums_up ? tr("The log has {} more", faults.size() - index) : tr(faults[index])).centred());
    }
    draw_elements(gui, std::move(lines), {{0.5F, 1.0F}, gui.whole()});
}

}  // namespace unmoor
