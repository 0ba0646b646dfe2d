#include "ui/gauges.hpp"

#include "base/translation.hpp"
#include "client/shown.hpp"
#include "model/helm_marks.hpp"
#include "ui/layout.hpp"

namespace unmoor {

void show_gauges(Gui& gui, const Client& client) {
    const Gauges& gauges = client.gauges();
    const auto dial = [](std::string reading, std::string unit) {
        return layout::Element(layout::column(layout::label(std::move(reading), style::white, 32.0F).centred(),
                                              layout::label(std::move(unit), style::gold, 14.0F).centred())
                                   .spaced(-6.0F)
                                   .sized(90.0F)
                                   .growing());
    };
    layout::Element panel =
        layout::panel(layout::column(layout::row(dial(text("{:.1f}", gauges.speed), tr("m/s")),
                                                 dial(text("{:.0f}", gauges.height + 0.0F), tr("m high")))))
            .spaced(4.0F)
            .padded(14.0F, 8.0F);
    if (!gauges.readings.empty()) panel.add(layout::label(tr(gauges.readings)).centred());

    layout::Element whole = layout::column().spaced(8.0F);
    if (const auto marks = own_component<HelmMarks>(client); marks.volume != VolumeId::world) {
        layout::Element& legend = whole.add(layout::row().padded(8.0F, 2.0F).tinted(style::veil));
        legend.add(layout::label(tr("Mass"), mass_mark_colour).centred().growing());
        if (marks.lift) legend.add(layout::label(tr("Lift"), lift_mark_colour).centred().growing());
        if (marks.thrust) legend.add(layout::label(tr("Thrust"), thrust_mark_colour).centred().growing());
    }
    whole.add(std::move(panel));
    draw_elements(gui, std::move(whole), {{1.0F, 1.0F}});
}

std::string seat_hint(const Client& client, const KeyLabels& keys) {
    using enum Action;
    std::string hint = client.is_driving() ? tr(client.gauges().keys) + "; " : "";
    for (const auto& [name, action] : {std::pair("{forward}", forward),
                                       {"{back}", back},
                                       {"{left}", left},
                                       {"{right}", right},
                                       {"{jump}", jump},
                                       {"{sprint}", sprint},
                                       {"{hold}", hold_helm}}) {
        hint = replace_all(hint, name, keys[action]);
    }
    const bool is_at_helm = !client.seating().value_or(Seating{true}).sits;
    return hint + (is_at_helm ? tr("{} gets up; {} for more", keys[sneak], keys[use]) : tr("{} gets up", keys[sneak]));
}

}  // namespace unmoor
