#include "ui/logo.hpp"

#include <numbers>

namespace unmoor {
namespace {

/// A convex polygon whose corners run clockwise on the screen.
struct LogoShape {
    std::vector<glm::vec2> corners;
    glm::vec4 colour;
};

using LogoLetter = std::array<std::string_view, 7>;

constexpr LogoLetter logo_u{"##..##", "##..##", "##..##", "##..##", "##..##", "######", ".####."};
constexpr LogoLetter logo_n{"##...##", "###..##", "####.##", "#######", "##.####", "##..###", "##...##"};
constexpr LogoLetter logo_m{"##.....##", "###...###", "####.####", "#########", "##.###.##", "##..#..##", "##.....##"};
constexpr LogoLetter logo_o{".####.", "######", "##..##", "##..##", "##..##", "######", ".####."};
constexpr LogoLetter logo_r{"#####.", "##..##", "##..##", "#####.", "##.##.", "##..##", "##..##"};
/// GUI units to a block of a letter.
constexpr float logo_block = 13.0F;
constexpr float full_turn = 2.0F * std::numbers::pi_v<float>;

glm::vec2 turned_by(glm::vec2 point, float angle) {
    return {point.x * std::cos(angle) - point.y * std::sin(angle),
            point.x * std::sin(angle) + point.y * std::cos(angle)};
}

LogoShape turned_shape(LogoShape shape, float angle) {
    for (glm::vec2& corner : shape.corners) corner = turned_by(corner, angle);
    return shape;
}

LogoShape logo_box(glm::vec2 low, glm::vec2 high, glm::vec4 colour) {
    return {{low, {high.x, low.y}, high, {low.x, high.y}}, colour};
}

/// The part of a circle about the origin that lies between two angles, closed by its chord.
LogoShape logo_arc(float radius, glm::vec4 colour, float from = 0.0F, float to = full_turn * 39.0F / 40.0F) {
    LogoShape shape{{}, colour};
    for (int step = 0; step < 40; ++step) {
        shape.corners.push_back(turned_by({radius, 0.0F}, std::lerp(from, to, static_cast<float>(step) / 39.0F)));
    }
    return shape;
}

/// From back to front, within a radius of 1. `packaging/unmoor.svg` has the same shapes.
std::vector<LogoShape> emblem_shapes() {
    std::vector<LogoShape> shapes;
    for (int spoke = 0; spoke < 8; ++spoke) {
        const float angle = full_turn * static_cast<float>(spoke) / 8.0F;
        shapes.push_back(turned_shape(logo_box({0.7F, -0.105F}, {0.99F, 0.105F}, style::tar), angle));
        shapes.push_back(turned_shape(logo_box({0.7F, -0.07F}, {0.955F, 0.07F}, style::gold), angle));
    }
    shapes.push_back(logo_arc(0.8F, style::tar));
    shapes.push_back(logo_arc(0.765F, style::gold));
    shapes.push_back(logo_arc(0.7F, style::brass));
    shapes.push_back(logo_arc(0.645F, style::tar));
    shapes.push_back(logo_arc(0.615F, {0.06F, 0.25F, 0.33F, 1.0F}));
    const std::array boat{
        logo_box({-0.02F, -0.54F}, {0.02F, 0.05F}, style::gold),
        LogoShape{{{0.05F, -0.52F}, {0.3F, -0.3F}, {0.41F, -0.09F}, {0.05F, -0.09F}}, style::white},
        LogoShape{{{-0.05F, -0.44F}, {-0.05F, -0.09F}, {-0.33F, -0.09F}}, style::parchment},
        LogoShape{{{0.0F, -0.05F}, {0.29F, 0.06F}, {0.0F, 0.17F}, {-0.29F, 0.06F}}, {0.93F, 0.7F, 0.4F, 1.0F}},
        LogoShape{{{-0.29F, 0.06F}, {0.0F, 0.17F}, {0.0F, 0.5F}, {-0.29F, 0.39F}}, {0.74F, 0.47F, 0.23F, 1.0F}},
        LogoShape{{{0.0F, 0.17F}, {0.29F, 0.06F}, {0.29F, 0.39F}, {0.0F, 0.5F}}, {0.52F, 0.3F, 0.14F, 1.0F}}};
    for (const LogoShape& part : boat) shapes.push_back(turned_shape(part, -0.14F));
    shapes.push_back(logo_arc(0.615F, {0.6F, 0.9F, 0.88F, 1.0F}, 0.47F, 2.42F));
    shapes.push_back(logo_arc(0.615F, {0.13F, 0.6F, 0.63F, 1.0F}, 0.68F, 2.47F));
    return shapes;
}

bool shape_covers(const LogoShape& shape, glm::vec2 point) {
    glm::vec2 from = shape.corners.back();
    for (const glm::vec2 to : shape.corners) {
        if ((to.x - from.x) * (point.y - from.y) < (to.y - from.y) * (point.x - from.x)) return false;
        from = to;
    }
    return true;
}

void show_logo_shape(Gui& gui, LogoShape shape, glm::vec2 middle, float scale, float angle) {
    for (glm::vec2& corner : shape.corners) corner = middle + turned_by(corner, angle) * scale;
    gui.smooth_polygon(shape.corners, shape.colour);
}

void show_logo_letter(Gui& gui, const LogoLetter& letter, glm::vec2 middle, float angle) {
    const glm::vec2 half = glm::vec2(letter[0].size(), letter.size()) / 2.0F;
    const auto each_block = [&](const auto& shape_at) {
        for (size_t y = 0; y < letter.size(); ++y) {
            for (size_t x = 0; x < letter[y].size(); ++x) {
                if (letter[y][x] != '#') continue;
                const float shade =
                    1.0F - 0.045F * static_cast<float>(y) + 0.035F * static_cast<float>((x * 3 + y * y) % 4);
                show_logo_shape(gui, shape_at(glm::vec2(x, y) - half, shade), middle, logo_block, angle);
            }
        }
    };
    each_block(
        [](glm::vec2 at, float /*shade*/) { return logo_box(at - 0.25F, at + glm::vec2(1.45F, 1.65F), style::tar); });
    each_block([](glm::vec2 at, float /*shade*/) {
        return logo_box(at, at + glm::vec2(1.2F, 1.4F), {0.42F, 0.24F, 0.11F, 1.0F});
    });
    each_block([](glm::vec2 at, float shade) {
        return logo_box(at, at + 0.94F, {glm::vec3(0.9F, 0.68F, 0.39F) * shade, 1.0F});
    });
}

}  // namespace

layout::Element logo(double seconds) {
    const auto swell = static_cast<float>(std::sin(std::fmod(seconds * 0.9, 2.0 * std::numbers::pi)));
    return layout::drawing(glm::vec2(54.0F, 12.0F) * logo_block, [swell](Gui& gui, const Rect& rect) {
        const auto at = [&](float x, float y = 0.0F) { return rect.middle() + glm::vec2(x, y) * logo_block; };
        show_logo_letter(gui, logo_u, at(-23.5F), 0.0F);
        show_logo_letter(gui, logo_n, at(-15.8F), 0.0F);
        show_logo_letter(gui, logo_m, at(-6.6F), 0.0F);
        show_logo_letter(gui, logo_o, at(13.6F), 0.0F);
        show_logo_letter(gui, logo_r, at(22.8F, -1.1F + 0.3F * swell), 0.2F + 0.04F * swell);
        for (const LogoShape& shape : emblem_shapes()) {
            show_logo_shape(gui, shape, at(4.4F, 0.2F), 5.8F * logo_block, 0.0F);
        }
    });
}

Bytes paint_emblem(int side) {
    // Each pixel is the mean of a square of samples.
    constexpr int samples = 3;
    const std::vector<LogoShape> shapes = emblem_shapes();
    Bytes pixels;
    for (int pixel = 0; pixel < side * side; ++pixel) {
        glm::vec4 sum(0.0F);
        for (int sample = 0; sample < samples * samples; ++sample) {
            const glm::ivec2 cell =
                glm::ivec2(pixel % side, pixel / side) * samples + glm::ivec2(sample % samples, sample / samples);
            const glm::vec2 point = (glm::vec2(cell) + 0.5F) * (2.0F / static_cast<float>(side * samples)) - 1.0F;
            const auto top = std::find_if(shapes.rbegin(), shapes.rend(),
                                          [&](const LogoShape& shape) { return shape_covers(shape, point); });
            if (top != shapes.rend()) sum += top->colour;
        }
        const glm::vec4 colour(glm::vec3(sum) / std::max(sum.a, 1.0F), sum.a / (samples * samples));
        for (int channel = 0; channel < 4; ++channel) {
            pixels.push_back(static_cast<u8>(std::lround(colour[channel] * 255.0F)));
        }
    }
    return pixels;
}

}  // namespace unmoor
