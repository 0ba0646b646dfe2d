#include "ui/theme.hpp"

#include "base/random.hpp"

namespace unmoor::theme {
namespace {

constexpr float plank_height = 34.0F;

glm::vec4 shaded(glm::vec4 colour, float by) {
    return {glm::min(glm::vec3(colour) * by, 1.0F), colour.a};
}

/// Lines within the rectangle's edges.
void bevel(Gui& gui, const Rect& rect, float width, glm::vec4 top_left, glm::vec4 bottom_right) {
    gui.fill({rect.corner, {rect.size.x, width}}, top_left);
    gui.fill({rect.corner, {width, rect.size.y}}, top_left);
    gui.fill({rect.corner + glm::vec2(0.0F, rect.size.y - width), {rect.size.x, width}}, bottom_right);
    gui.fill({rect.corner + glm::vec2(rect.size.x - width, 0.0F), {width, rect.size.y}}, bottom_right);
}

void grain(Gui& gui, const Rect& plank, glm::vec4 colour, Random& random) {
    for (int streak = 0; streak < 3 + static_cast<int>(plank.size.x / 45.0F); ++streak) {
        const float length = std::min(random.within(18.0F, 110.0F), plank.size.x * 0.6F);
        const glm::vec2 place{random.within(0.0F, 1.0F), random.within(0.0F, 1.0F)};
        const glm::vec2 size(length, std::min(2.0F, plank.size.y));
        gui.fill({plank.corner + place * (plank.size - size), size}, shaded(colour, streak % 2 == 0 ? 0.9F : 1.09F));
    }
}

}  // namespace

void timber(Gui& gui, const Rect& rect, glm::vec4 colour) {
    const int planks = std::max(1, static_cast<int>(std::lround(rect.size.y / plank_height)));
    const glm::vec2 size(rect.size.x, rect.size.y / static_cast<float>(planks));
    for (int index = 0; index < planks; ++index) {
        Random random(static_cast<u64>(index) + 1);
        const Rect plank{rect.corner + glm::vec2(0.0F, size.y * static_cast<float>(index)), size};
        const glm::vec4 own = shaded(colour, random.within(0.93F, 1.07F));
        gui.fill(plank, own);
        grain(gui, plank, own, random);
        if (index > 0) gui.fill({plank.corner, {size.x, 1.0F}}, shaded(colour, 0.7F));
    }
}

void brass_rim(Gui& gui, const Rect& rect, float width) {
    gui.frame(rect.grown(width), 1.0F, style::tar);
    gui.frame(rect, width, style::brass);
    bevel(gui, rect.grown(width), 1.0F, shaded(style::brass, 1.35F), shaded(style::brass, 0.6F));
}

void plaque(Gui& gui, const Rect& rect) {
    timber(gui, rect, style::panel);
    brass_rim(gui, rect.grown(-1.0F), 3.0F);
    constexpr float plate = 12.0F;
    for (const glm::vec2 end : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1, 1)}) {
        const Rect corner{rect.corner - 3.0F + end * (rect.size + 6.0F - plate), glm::vec2(plate)};
        gui.fill(corner.grown(1.0F), style::tar);
        gui.fill(corner, style::brass);
        bevel(gui, corner, 1.0F, shaded(style::brass, 1.35F), shaded(style::brass, 0.6F));
        gui.fill(corner.grown(-4.0F), shaded(style::brass, 0.45F));
        gui.fill({corner.corner + 4.0F, glm::vec2(2.0F)}, shaded(style::brass, 1.4F));
    }
}

void board(Gui& gui, const Rect& rect, glm::vec4 colour) {
    gui.fill(rect.grown(2.0F), style::tar);
    gui.fill(rect, colour);
    Random random(static_cast<u64>(rect.size.x));
    grain(gui, rect, colour, random);
    bevel(gui, rect, 2.0F, shaded(colour, 1.35F), shaded(colour, 0.65F));
}

void hollow(Gui& gui, const Rect& rect, glm::vec4 colour) {
    gui.fill(rect, colour);
    bevel(gui, rect, 2.0F, {0.0F, 0.0F, 0.0F, 0.45F}, {1.0F, 0.9F, 0.7F, 0.13F});
}

}  // namespace unmoor::theme
