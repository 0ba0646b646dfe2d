#include "systems/vehicles/airframe.hpp"

#include "systems/vehicles/allocation.hpp"

namespace unmoor {
namespace {

/// Wings are gathered in so many rows from nose to tail, and balloons in so many each way.
constexpr int panel_rows = 8;
constexpr int bag_rows = 6;
/// A wing this near (m) to the centre line is on neither side.
constexpr double centre_line = 0.05;
/// The least share of a blunt envelope's drag that a long one has.
constexpr double least_bluntness = 0.35;

CellBox bounds_of_parts(std::span<const VehiclePart> parts) {
    CellBox box = CellBox::at(parts.front().cell);
    for (const VehiclePart& part : parts) box = box.joined(CellBox::at(part.cell));
    return box;
}

/// The panels, and last the pitching of all flaps, set to give a share of the wings' strength as lift.
std::vector<Actuator> trim_wings(const Airframe& frame, double total, double share, Vec3 weights) {
    std::vector<Actuator> flaps;
    for (const Airframe::Panel& panel : frame.panels) {
        const double most = panel.wings.total / total;
        flaps.push_back({{1.0, -panel.right, panel.ahead}, -most, most});
    }
    flaps.push_back({{0.0, 0.0, wing_rules.half_chord}, -1.0, 1.0});
    allocate_controls(flaps, {share, 0.0, 0.0}, weights);
    return flaps;
}

Airframe build_airframe(const Group& group, const Craft& craft) {
    Airframe frame;
    const std::span<const VehiclePart> wings = craft.of(vehicle_part::wing);
    const double total = craft.sum(vehicle_part::wing).total;
    if (total <= 0.0) return frame;
    const Vec3 ahead(offset_of(craft.ahead));
    const Vec3 right = glm::cross(ahead, Vec3(0, 1, 0));
    const CellBox box = bounds_of_parts(wings);
    const int along = axis_of(craft.ahead);
    std::map<std::pair<int, int>, u8> places;
    for (const VehiclePart& wing : wings) {
        const double out = glm::dot(center_of(wing.cell) - group.mass.center, right);
        const int side = (out > centre_line ? 1 : 0) - (out < -centre_line ? 1 : 0);
        const int row = (wing.cell - box.min)[along] * panel_rows / box.size()[along];
        const auto [place, is_new] = places.try_emplace({side, row}, static_cast<u8>(places.size()));
        if (is_new) frame.panels.emplace_back();
        frame.panels[place->second].wings.add_point(std::max(wing.strength, 1e-6F), center_of(wing.cell).xyz);
        frame.panel_of.push_back(place->second);
    }
    for (Airframe::Panel& panel : frame.panels) {
        panel.right = glm::dot(panel.wings.center() - group.mass.center.xyz, right);
        panel.ahead = glm::dot(panel.wings.center() - group.mass.center.xyz, ahead);
    }
    const auto most_lift = [&](double pitch_weight) {
        double lift = 0.0;
        for (const Actuator& flap : trim_wings(frame, total, 1.0, {1e3, 1e6, pitch_weight})) {
            lift += flap.effect.x * flap.setting;
        }
        return lift;
    };
    frame.share_without_roll = most_lift(1e-3);
    frame.trimmed_share = most_lift(1e6);
    // It is rigged to fly level at any speed at which its wings have begun to spill.
    const std::vector<Actuator> rigged = trim_wings(frame, total, 1.0 / wing_rules.most_load, {1e3, 1e5, 1e5});
    for (size_t index = 0; index < frame.panels.size(); ++index) {
        frame.panels[index].rigging = rigged[index].setting / rigged[index].most;
    }
    frame.pitch_rigging = rigged.back().setting;
    return frame;
}

/// Four patches that have the area, the middle and the spread of the outline along an axis.
void add_patches(Envelope& envelope, std::span<const VehiclePart> balloons, const CellBox& box, int axis) {
    const std::array across{(axis + 1) % 3, (axis + 2) % 3};
    const auto width = static_cast<size_t>(box.size()[across[0]]);
    std::vector<bool> covered(width * static_cast<size_t>(box.size()[across[1]]));
    Moments outline;
    for (const VehiclePart& balloon : balloons) {
        const Int3 at = balloon.cell - box.min;
        const size_t index = static_cast<size_t>(at[across[1]]) * width + static_cast<size_t>(at[across[0]]);
        if (!covered[index]) outline.add_point(1.0, center_of(balloon.cell).xyz);
        covered[index] = true;
    }
    const double depth = static_cast<double>(balloons.size()) / outline.total;
    const double area = outline.total * std::clamp(std::sqrt(outline.total) / depth, least_bluntness, 1.0);
    for (const int way : across) {
        Vec3 out(0.0);
        // A block's own width adds 1/12 m² to the variance.
        out[way] = std::sqrt(2.0 * (std::max(0.0, outline.spread()[way][way]) / outline.total + 1.0 / 12.0));
        envelope.patches.push_back({GridPos(outline.center() + out), axis, area / 4.0});
        envelope.patches.push_back({GridPos(outline.center() - out), axis, area / 4.0});
    }
}

Envelope build_envelope(std::span<const VehiclePart> balloons) {
    Envelope envelope;
    if (balloons.empty()) return envelope;
    const CellBox box = bounds_of_parts(balloons);
    envelope.bags.resize(size_t{bag_rows} * bag_rows);
    for (const VehiclePart& balloon : balloons) {
        const Int3 row = (balloon.cell - box.min) * bag_rows / box.size();
        const int bag = row.x * bag_rows + row.z;
        envelope.bags[static_cast<size_t>(bag)].add_point(balloon.strength, center_of(balloon.cell).xyz);
    }
    std::erase_if(envelope.bags, [](const Moments& bag) { return bag.total <= 0.0; });
    for (int axis = 0; axis < 3; ++axis) add_patches(envelope, balloons, box, axis);
    return envelope;
}

}  // namespace

const Airframe& airframe_of(const Group& group, const Craft& craft) {
    if (!craft.airframe) craft.airframe = std::make_shared<Airframe>(build_airframe(group, craft));
    return *craft.airframe;
}

const Envelope& envelope_of(const Craft& craft) {
    if (!craft.envelope) craft.envelope = std::make_shared<Envelope>(build_envelope(craft.of(vehicle_part::balloon)));
    return *craft.envelope;
}

}  // namespace unmoor
