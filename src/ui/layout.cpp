#include "ui/layout.hpp"

#include <ranges>

#include "base/log.hpp"
#include "ui/arrange.hpp"

namespace unmoor {
namespace {

constexpr float layout_margin = 12.0F;
constexpr float wheel_stride = 48.0F;
/// Several times what a full form has.
constexpr size_t most_measured_texts = 4096;

/// Measures text, and remembers it, since every frame asks about the same texts.
layout::TextMeasure text_measure_of(Gui& gui) {
    using Key = std::tuple<std::string, float, float, float>;
    static std::map<Key, float> widths;
    static std::map<Key, std::vector<std::string>> wraps;
    if (widths.size() > most_measured_texts) widths.clear();
    if (wraps.size() > most_measured_texts) wraps.clear();
    return {[&gui](const std::string& words, float letters) {
                const auto [kept, is_new] = widths.try_emplace({words, 0.0F, letters, gui.scale()}, 0.0F);
                if (!is_new) return kept->second;
                for (const std::string_view line : split(words, '\n')) {
                    kept->second = std::max(kept->second, gui.width_of(line, letters));
                }
                return kept->second;
            },
            [&gui](const std::string& words, float width, float letters) {
                const auto [kept, is_new] = wraps.try_emplace({words, width, letters, gui.scale()});
                if (is_new) kept->second = gui.wrap(words, width, letters);
                return kept->second;
            }};
}

Rect overlap_of(const Rect& a, const Rect& b) {
    const glm::vec2 low = glm::max(a.corner, b.corner);
    return {low, glm::max(glm::min(a.corner + a.size, b.corner + b.size) - low, 0.0F)};
}

/// The way that an arrow key points, with y down; zero for any other event.
glm::ivec2 arrow_of(const Gui& gui) {
    if (gui.is(GuiEvent::Kind::up) || gui.is(GuiEvent::Kind::down)) return {0, gui.is(GuiEvent::Kind::up) ? -1 : 1};
    return {gui.is(GuiEvent::Kind::left) ? -1 : gui.is(GuiEvent::Kind::right) ? 1 : 0, 0};
}

/// What the debug log last said of where the widgets are.
std::string& logged_widgets() {
    static std::string line;
    return line;
}

}  // namespace

/// One showing of one tree.
class LayoutPass {
public:
    using Element = layout::Element;

    LayoutPass(Gui& gui, Layout& state, Element& root, const Placing& placing)
        : gui_(gui), state_(state), root_(root), scale_(gui.scale()) {
        const Rect wanted = placing.area.value_or(gui.whole().grown(-layout_margin));
        Rect area = wanted;
        // Text does not narrow in proportion, so it may take more than one step down.
        for (int attempt = 0;; ++attempt) {
            layout::arrange(root, area.size, text_measure_of(gui));
            const glm::vec2 fit = area.size / glm::max(root.rect.size, 1.0F);
            if (std::min(fit.x, fit.y) >= 0.999F || attempt == 3) break;
            gui.set_scale(gui.scale() * std::max(0.5F, 0.98F * std::min(fit.x, fit.y)));
            area = {wanted.corner * (scale_ / gui.scale()), wanted.size * (scale_ / gui.scale())};
        }
        root.rect.corner = area.corner + (area.size - root.rect.size) * placing.anchor;
        place(root, glm::vec2(0.0F), gui.whole(), {});
        if (!focused()) state_.focus_ = first_focus();
    }
    ~LayoutPass() { gui_.set_scale(scale_); }
    LayoutPass(const LayoutPass&) = delete;
    LayoutPass& operator=(const LayoutPass&) = delete;

    /// Acts on the event. If an element has used it, returns what is left to do, which may be nothing.
    std::optional<std::function<void()>> handle() {
        if (gui_.is(GuiEvent::Kind::wheel)) return turn_wheel();
        if (gui_.is(GuiEvent::Kind::click)) return click();
        if (gui_.is(GuiEvent::Kind::drag)) return drag();
        return press_key();
    }

    bool is_typing() const { return focused() && focused()->element->takes_typing; }

    void draw() {
        const Target* target = state_.keyed_at_ ? focused() : nullptr;
        // Until the mouse moves, tooltips and the carried stack go with the focus.
        if (target && !is_typing() && *state_.keyed_at_ == gui_.event().pointer) {
            gui_.point_at(focus_rect(*target).middle());
        }
        draw(root_, gui_.whole(), false);
    }

    /// Tells a test of the window where to click.
    void log_widgets() const {
        if (!log::enabled(log::Level::debug) || !gui_.is(GuiEvent::Kind::none)) return;
        std::string line;
        for (const Target& target : targets_) {
            const Element& element = *target.element;
            const Rect seen = overlap_of(element.press_cell ? element.cell_rect(0) : element.rect, target.view);
            const glm::vec2 at = gui_.to_pixels(seen.middle());
            if (seen.size.y > 0.0F) line += text("|{}@{} {}", element.key, at.x, at.y);
        }
        if (std::exchange(logged_widgets(), line) != line) log::debug("widgets: {}|", line);
    }

private:
    using Deed = std::optional<std::function<void()>>;

    /// An element that takes the focus, or one that scrolls.
    struct Target {
        Element* element;
        /// What the elements that it is in leave in view, and those of them that scroll, the innermost last.
        Rect view;
        std::vector<Element*> scrollers;
    };

    static Deed nothing_more() { return std::function<void()>(); }

    void place(Element& element, glm::vec2 origin, Rect view, std::vector<Element*> scrollers) {
        element.rect.corner += origin + element.shift;
        const bool is_control =
            element.press || element.step || element.takes_typing || (element.press_cell && element.count > 0);
        if (is_control || element.scrolls) {
            if (const int uses = ++key_uses_[element.key]; uses > 1 || element.key.empty()) {
                element.key += text("#{}", uses);
            }
        }
        if (element.overflow > 0.0F) {
            float& scroll = state_.scrolls_[element.key];
            element.scroll = scroll = std::clamp(scroll, 0.0F, element.overflow);
            element.is_inner_scroller = !scrollers.empty();
            scrollers_.push_back({&element, view, {}});
            scrollers.push_back(&element);
            view = overlap_of(view, window_of(element));
        }
        if (is_control && !element.is_disabled) targets_.push_back({&element, view, scrollers});
        for (Element& child : element.children) {
            child.is_disabled |= element.is_disabled;
            place(child, element.rect.corner - glm::vec2(0.0F, element.scroll), view, scrollers);
        }
    }

    /// What a scrolling element lets through. It is wide enough for the scroll bar of one within it.
    static Rect window_of(const Element& scroller) {
        const glm::vec2 rim(layout_margin, 2.0F);
        return {scroller.rect.corner - rim, scroller.rect.size + 2.0F * rim};
    }

    /// A scroll bar lies just outside its element, in the gap or the padding there, or else just inside.
    static Rect track_of(const Element& scroller) {
        return {
            scroller.rect.corner + glm::vec2(scroller.rect.size.x + (scroller.is_inner_scroller ? -7.0F : 3.0F), 0.0F),
            {6.0F, scroller.rect.size.y}};
    }

    static Rect grip_of(const Element& scroller) {
        const Rect track = track_of(scroller);
        const float height = std::max(20.0F, track.size.y * track.size.y / (track.size.y + scroller.overflow));
        return {track.corner + glm::vec2(0.0F, (track.size.y - height) * scroller.scroll / scroller.overflow),
                {track.size.x, height}};
    }

    static const Target* find(const std::vector<Target>& targets, const std::string& key) {
        const auto found = std::ranges::find_if(targets, [&](const Target& each) { return each.element->key == key; });
        return found == targets.end() ? nullptr : &*found;
    }

    const Target* focused() const { return find(targets_, state_.focus_); }

    std::string first_focus() const {
        const auto found =
            std::ranges::find_if(targets_, [](const Target& each) { return each.element->is_first_focus; });
        return found == targets_.end() ? std::string() : found->element->key;
    }

    int cursor_of(const Element& grid) const {
        const auto cursor = state_.cursors_.find(grid.key);
        return cursor == state_.cursors_.end() ? 0 : std::min(cursor->second, grid.count - 1);
    }

    Rect focus_rect(const Target& target) const {
        const Element& element = *target.element;
        return element.press_cell ? element.cell_rect(cursor_of(element)) : element.rect;
    }

    Deed turn_wheel() {
        for (const Target& each : targets_) {
            if (each.element->takes_wheel && gui_.hovers(each.element->rect)) return std::nullopt;
        }
        const Target* turned = scrollers_.empty() ? nullptr : &scrollers_.front();
        for (const Target& each : scrollers_) {
            if (gui_.hovers(overlap_of(window_of(*each.element), each.view))) turned = &each;
        }
        if (!turned) return std::nullopt;
        state_.scrolls_[turned->element->key] += wheel_stride * static_cast<float>(gui_.event().steps);
        return nothing_more();
    }

    Deed click() {
        state_.keyed_at_.reset();
        state_.dragged_.clear();
        state_.grip_.reset();
        for (const Target& each : scrollers_) {
            if (!gui_.hovers(overlap_of(track_of(*each.element).grown(3.0F), each.view))) continue;
            const Rect grip = grip_of(*each.element);
            state_.dragged_ = each.element->key;
            state_.grip_ = gui_.hovers(grip.grown(3.0F)) ? gui_.pointer().y - grip.corner.y : grip.size.y / 2.0F;
            return drag();
        }
        // On a screen that begins in a field, typing goes on after a click on anything else.
        if (first_focus().empty() || !is_typing()) state_.focus_ = first_focus();
        for (const Target& target : targets_) {
            Element& element = *target.element;
            if (!gui_.hovers(overlap_of(element.rect.grown(element.press_cell ? 2.0F : 0.0F), target.view))) continue;
            logged_widgets().clear();
            log::debug("clicked: {}", element.key);
            if (element.takes_typing || !is_typing()) state_.focus_ = element.key;
            if (element.takes_typing) return std::nullopt;
            if (element.slide) {
                state_.dragged_ = element.key;
                return drag();
            }
            for (int index = 0; element.press_cell && index < element.count; ++index) {
                if (!gui_.hovers(element.cell_rect(index).grown(element.gap / 2.0F))) continue;
                state_.cursors_[element.key] = index;
                return [&element, index] { element.press_cell(index); };
            }
            return element.press;
        }
        return std::nullopt;
    }

    Deed drag() {
        const Target* target = find(state_.grip_ ? scrollers_ : targets_, state_.dragged_);
        if (!target) return std::nullopt;
        const Element& element = *target->element;
        const glm::vec2 at = gui_.pointer() - element.rect.corner;
        if (state_.grip_) {
            const float travel = std::max(1.0F, element.rect.size.y - grip_of(element).size.y);
            state_.scrolls_[element.key] = element.overflow * (at.y - *state_.grip_) / travel;
            return nothing_more();
        }
        if (!element.slide) return std::nullopt;
        const float share = std::clamp((at.x - 4.0F) / std::max(1.0F, element.rect.size.x - 8.0F), 0.0F, 1.0F);
        return [&element, share] { element.slide(share); };
    }

    Deed press_key() {
        const Target* target = focused();
        const Element* element = target ? target->element : nullptr;
        const glm::ivec2 arrow = arrow_of(gui_);
        if (gui_.is(GuiEvent::Kind::tab) && !targets_.empty()) {
            const auto count = std::ssize(targets_);
            const auto from = target ? target - targets_.data() : gui_.event().shift ? 0 : count - 1;
            return focus_on(targets_[(from + count + (gui_.event().shift ? -1 : 1)) % count]);
        }
        if (element && element->takes_typing && (element->has_lines || arrow.x != 0)) return std::nullopt;
        if (arrow.x != 0 && element && element->step) return [element, arrow] { element->step(arrow.x); };
        if (arrow != glm::ivec2(0)) return move_focus(arrow);
        const bool presses = gui_.is(GuiEvent::Kind::enter) || (gui_.event().key.place == "Space" && !is_typing());
        // After a click the focus is not marked, and Enter is left to the screen.
        if (!presses || !element || (!state_.keyed_at_ && !element->takes_typing)) return std::nullopt;
        if (element->press_cell) return [element, index = cursor_of(*element)] { element->press_cell(index); };
        return element->press ? Deed(element->press) : std::nullopt;
    }

    Deed move_focus(glm::ivec2 arrow) {
        const Target* from = focused();
        if (!from && !targets_.empty()) return focus_on(targets_.front());
        if (!from) {
            if (scrollers_.empty()) return std::nullopt;
            state_.scrolls_[scrollers_.front().element->key] += wheel_stride * static_cast<float>(arrow.y);
            return nothing_more();
        }
        if (const Element& grid = *from->element; grid.press_cell) {
            const int column = cursor_of(grid) % grid.columns + arrow.x;
            const int next = cursor_of(grid) + arrow.x + arrow.y * grid.columns;
            if (column >= 0 && column < grid.columns && next >= 0 && next < grid.count) {
                state_.cursors_[grid.key] = next;
                return focus_on(*from);
            }
        }
        const Rect start = focus_rect(*from);
        const int along = arrow.x != 0 ? 0 : 1;
        const Target* best = from;
        float best_cost = std::numeric_limits<float>::max();
        for (const Target& each : targets_) {
            const Rect& rect = each.element->rect;
            const glm::vec2 offset = rect.middle() - start.middle();
            const glm::vec2 gaps = glm::abs(offset) - (rect.size + start.size) / 2.0F;
            if (&each == from || offset[along] * static_cast<float>(arrow[along]) <= 0.0F || gaps[along] < -1.0F) {
                continue;
            }
            // What lies straight ahead goes before what is nearer but off to the side.
            const float cost =
                gaps[along] + 3.0F * std::max(0.0F, gaps[1 - along]) + 0.01F * std::abs(offset[1 - along]);
            if (cost < best_cost) std::tie(best, best_cost) = std::pair(&each, cost);
        }
        if (best != from && best->element->press_cell) enter_grid(*best->element, start.middle());
        return focus_on(*best);
    }

    /// Puts a grid's cursor on the cell in view that is nearest to a point.
    void enter_grid(const Element& grid, glm::vec2 from) {
        const glm::vec2 aim = glm::clamp(from, grid.rect.corner, grid.rect.corner + grid.rect.size);
        const auto distance = [&](int index) { return glm::distance(grid.cell_rect(index).middle(), aim); };
        int nearest = 0;
        for (int index = 1; index < grid.count; ++index) {
            nearest = distance(index) < distance(nearest) ? index : nearest;
        }
        state_.cursors_[grid.key] = nearest;
    }

    /// Also scrolls it into view.
    Deed focus_on(const Target& target) {
        state_.focus_ = target.element->key;
        state_.keyed_at_ = gui_.event().pointer;
        Rect rect = focus_rect(target);
        for (const auto* each : std::views::reverse(target.scrollers)) {
            const Rect& view = each->rect;
            const float below = std::max(0.0F, rect.corner.y + rect.size.y - view.corner.y - view.size.y);
            const float by = std::min(below, rect.corner.y - view.corner.y);
            state_.scrolls_[each->key] += by;
            rect.corner.y -= by;
        }
        return nothing_more();
    }

    void draw(const Element& element, const Rect& view, bool is_in_disabled) {
        const bool is_focused = !element.key.empty() && focused() && focused()->element == &element;
        // A field that has been scrolled out of view still takes typing.
        const bool is_seen = overlap_of(element.rect.grown(2.0F), view).size.y > 0.0F;
        if (!is_seen && !is_focused && element.children.empty()) return;
        if (!element.tip.empty() && gui_.hovers(element.rect)) gui_.tooltip({element.tip});
        if (element.paint) element.paint(gui_, element, is_focused);
        if (element.overflow > 0.0F) {
            const Rect window = overlap_of(view, window_of(element));
            gui_.clip(window, [&] { draw_content(element, window, is_focused); });
            gui_.fill(track_of(element), style::well);
            gui_.fill(grip_of(element), style::brass);
        } else {
            draw_content(element, view, is_focused);
        }
        if (element.is_disabled && !is_in_disabled) gui_.fill(element.rect, {glm::vec3(style::panel), 0.62F});
    }

    void draw_content(const Element& element, const Rect& view, bool is_focused) {
        for (const Element& child : element.children) draw(child, view, element.is_disabled);
        const float pitch = layout::line_spacing * element.letters;
        const float width = element.rect.size.x - 2.0F * element.padding.x;
        glm::vec2 pen(element.rect.corner.x + element.padding.x + width * element.align,
                      element.rect.middle().y + element.letters / 3.0F -
                          pitch * (static_cast<float>(element.lines.size()) - 1.0F) / 2.0F);
        for (const std::string& line : element.lines) {
            const bool is_cut = element.is_one_line && gui_.width_of(line, element.letters) > width;
            gui_.label(is_cut ? gui_.end_that_fits(line, width - element.letters, element.letters) : line, pen,
                       element.align, element.colour, element.letters);
            pen.y += pitch;
        }
        for (int index = 0; element.paint_cell && index < element.count; ++index) {
            const Rect cell = element.cell_rect(index);
            if (overlap_of(cell, view).size.y > 0.0F) element.paint_cell(gui_, index, cell);
        }
        if (is_focused && state_.keyed_at_ && !element.takes_typing) {
            gui_.frame(focus_rect(*focused()).grown(-1.0F), 3.0F, style::white);
        }
    }

    Gui& gui_;
    Layout& state_;
    Element& root_;
    /// The `Gui`'s own, which it gets back.
    float scale_;
    std::map<std::string, int> key_uses_;
    /// Both in the order of the tree.
    std::vector<Target> targets_;
    std::vector<Target> scrollers_;
};

bool Layout::show(Gui& gui, layout::Element root, const Placing& placing) {
    LayoutPass pass(gui, *this, root, placing);
    const std::optional<std::function<void()>> deed = pass.handle();
    is_typing_ = pass.is_typing();
    if (deed) {
        if (*deed) (*deed)();
        return true;
    }
    pass.draw();
    pass.log_widgets();
    return false;
}

void Layout::scroll_to_top(const std::string& key) {
    scrolls_.erase(key);
    cursors_.erase(key);
}

Rect draw_elements(Gui& gui, layout::Element root, const Placing& placing) {
    Layout state;
    const float scale = gui.scale();
    LayoutPass pass(gui, state, root, placing);
    pass.draw();
    return {root.rect.corner * (gui.scale() / scale), root.rect.size * (gui.scale() / scale)};
}

}  // namespace unmoor
