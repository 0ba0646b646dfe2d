#include "ui/arrange.hpp"

#include <numeric>

namespace unmoor::layout {
namespace {

/// A longer text wraps before it widens a panel, unless it has a background of its own.
constexpr float widest_paragraph = 480.0F;
/// A longer word may be broken.
constexpr float widest_word = 240.0F;
/// What can narrow, or scroll, keeps this much.
constexpr float least_stretch = 80.0F;

/// What a child, or a table's column, asks for along one axis.
struct Demand {
    float natural = 0.0F;
    float least = 0.0F;
    bool grows = false;
};

/// Room to spare goes to those that grow. A lack is shared by how much each can give up.
std::vector<float> share_room(const std::vector<Demand>& demands, float room) {
    float natural = 0.0F;
    float least = 0.0F;
    float growers = 0.0F;
    for (const Demand& each : demands) {
        natural += each.natural;
        least += each.least;
        growers += each.grows ? 1.0F : 0.0F;
    }
    const float kept = natural > least ? std::clamp((room - least) / (natural - least), 0.0F, 1.0F) : 1.0F;
    std::vector<float> shares;
    shares.reserve(demands.size());
    for (const Demand& each : demands) {
        const float extra = each.grows && room > natural ? (room - natural) / growers : 0.0F;
        shares.push_back(std::lerp(each.least, each.natural, kept) + extra);
    }
    return shares;
}

/// A row is a table of one row, and a column a table of one column. This is the index of a child's column or row.
size_t track_of(const Element& parent, size_t child, int axis) {
    const size_t columns = parent.kind == Element::Kind::row      ? parent.children.size()
                           : parent.kind == Element::Kind::column ? 1
                                                                  : static_cast<size_t>(parent.columns);
    return axis == 0 ? child % columns : child / columns;
}

std::vector<Demand> demands_of(const Element& parent, int axis) {
    // A row's one track is as high as the row, and a column's as wide as the column.
    const bool is_across = parent.kind == (axis == 0 ? Element::Kind::column : Element::Kind::row);
    const bool can_grow = axis == 0 || parent.kind == Element::Kind::column;
    std::vector<Demand> tracks;
    for (size_t index = 0; index < parent.children.size(); ++index) {
        const Element& child = parent.children[index];
        tracks.resize(std::max(tracks.size(), track_of(parent, index, axis) + 1));
        Demand& track = tracks[track_of(parent, index, axis)];
        track = {std::max(track.natural, child.natural[axis]), std::max(track.least, child.least[axis]),
                 track.grows || is_across || (can_grow && child.grows)};
    }
    return tracks;
}

float gaps_between(const Element& parent, size_t tracks) {
    return parent.gap * static_cast<float>(std::max<size_t>(tracks, 1) - 1);
}

/// Of the children or the cells, with their gaps and the padding.
Demand content_demand(const Element& element, int axis) {
    const std::vector<Demand> tracks = demands_of(element, axis);
    float fixed = 2.0F * element.padding[axis] + gaps_between(element, tracks.size());
    if (element.kind == Element::Kind::grid) {
        const int cells = axis == 0 ? element.columns : (element.count + element.columns - 1) / element.columns;
        fixed += std::max(0.0F, static_cast<float>(cells) * (element.cell[axis] + element.gap) - element.gap);
    }
    Demand whole{fixed, fixed};
    for (const Demand& track : tracks) whole = {whole.natural + track.natural, whole.least + track.least};
    return whole;
}

void measure_widths(Element& element, const TextMeasure& measure) {
    for (Element& child : element.children) measure_widths(child, measure);
    Demand demand = content_demand(element, 0);
    if (element.kind == Element::Kind::text) {
        // A unit to spare keeps rounding from breaking a line that fits.
        const float line = measure.width(element.words, element.letters) + 1.0F;
        const float word = element.is_one_line
                               ? least_stretch
                               : measure.width(replace_all(element.words, " ", "\n"), element.letters) + 1.0F;
        const float paragraph =
            element.size.x > 0.0F ? std::max(element.size.x - demand.natural, word) : std::max(widest_paragraph, word);
        demand.natural += element.paint || element.is_one_line ? line : std::min(line, paragraph);
        demand.least += std::min({line, word, std::max(widest_word, 8.0F * element.letters)});
    }
    const bool is_fixed = element.kind == Element::Kind::leaf && element.is_rigid;
    element.natural.x = std::max(demand.natural, element.size.x);
    element.least.x = std::max(demand.least, is_fixed ? element.size.x : std::min(element.size.x, least_stretch));
}

/// Sets the widths from the root down, and on the way back the heights that follow from them.
void fit_widths(Element& element, float width, const TextMeasure& measure) {
    element.rect.size.x = width;
    const std::vector<Demand> demands = demands_of(element, 0);
    const float inner = width - 2.0F * element.padding.x;
    const float room = inner - gaps_between(element, demands.size());
    const std::vector<float> shares = share_room(demands, room);
    const float spare = std::max(0.0F, room - std::accumulate(shares.begin(), shares.end(), 0.0F));
    float x = 0.0F;
    for (size_t index = 0; index < element.children.size(); ++index) {
        Element& child = element.children[index];
        const size_t track = track_of(element, index, 0);
        if (track == 0) x = element.padding.x + spare * element.align;
        const float own = child.is_rigid ? std::min(child.natural.x, shares[track]) : shares[track];
        child.rect.corner.x = x + (shares[track] - own) * element.align;
        fit_widths(child, own, measure);
        x += shares[track] + element.gap;
    }
    Demand height = content_demand(element, 1);
    if (element.kind == Element::Kind::text) {
        element.lines =
            element.is_one_line ? std::vector{element.words} : measure.wrap(element.words, inner, element.letters);
        height.natural += line_spacing * element.letters * static_cast<float>(element.lines.size());
        height.least = height.natural;
    }
    if (element.scrolls) {
        element.natural.y = element.size.y > 0.0F ? element.size.y : height.natural;
        element.least.y = std::min(element.natural.y, least_stretch);
    } else {
        element.natural.y = std::max(height.natural, element.size.y);
        const bool gives_way = height.least < height.natural || element.size.y > 2.0F * least_stretch;
        element.least.y = gives_way && !element.children.empty() ? height.least : element.natural.y;
    }
}

void fit_heights(Element& element, float height) {
    element.rect.size.y = height;
    // What is in a scrolling element gives up height if that spares the scrolling, and otherwise keeps it.
    const Demand wanted = content_demand(element, 1);
    const float content = wanted.least <= height + 0.5F ? height : element.scrolls ? wanted.natural : wanted.least;
    element.overflow = element.scrolls && content > height + 0.5F ? content - height : 0.0F;
    const std::vector<Demand> demands = demands_of(element, 1);
    const std::vector<float> shares =
        share_room(demands, content - 2.0F * element.padding.y - gaps_between(element, demands.size()));
    float y = element.padding.y;
    for (size_t index = 0; index < element.children.size(); ++index) {
        Element& child = element.children[index];
        const size_t track = track_of(element, index, 1);
        if (index > 0 && track != track_of(element, index - 1, 1)) y += shares[track - 1] + element.gap;
        const bool stretches = element.kind == Element::Kind::column || child.kind == Element::Kind::column;
        const float own = stretches ? shares[track] : std::min(child.natural.y, shares[track]);
        child.rect.corner.y = y + (shares[track] - own) / 2.0F;
        fit_heights(child, own);
    }
}

}  // namespace

void arrange(Element& root, glm::vec2 room, const TextMeasure& measure) {
    measure_widths(root, measure);
    fit_widths(root, std::max(root.least.x, root.grows ? room.x : std::min(root.natural.x, room.x)), measure);
    fit_heights(root, std::max(root.least.y, std::min(root.natural.y, room.y)));
}

}  // namespace unmoor::layout
