#include "ui/debug_overlay.hpp"

#include "base/system.hpp"
#include "base/translation.hpp"
#include "model/daytime.hpp"
#include "ui/layout.hpp"

namespace unmoor {
namespace {

std::vector<std::string> debug_lines(Client& client, const Renderer& renderer) {
    const Replica& replica = *client.replica();
    const Walker& walker = client.walker();
    // Feet on the ground may be a rounding error under it.
    const Vec3 feet = walker.feet.xyz + 1e-6;
    const SectionPos section = containing<Sections>(cell_of(WorldPos(feet)));
    const Light light = renderer.tiles().light_on(client.frame(), walker.feet + Vec3(0, 0.5, 0));
    const double time = time_of_day(replica.day_tick());
    const auto minutes = static_cast<int>(time * 24 * 60);
    const DrawCounts& drawn = renderer.counts();
    std::vector<std::string> lines{
        tr("x {:.2f}  y {:.2f}  z {:.2f}  in section {} {} {}", feet.x, feet.y, feet.z, section.x, section.y,
           section.z),
        tr("Facing {}, at {:.1f} m/s", tr(name_of(nearest_face(Look{walker.look.yaw}.direction()))),
           glm::length(walker.velocity)),
        tr("{}; sky light {}, block light {}", tr(title_of(printable(replica.biome()))), light.sky(), light.block()),
        text("{:02}:{:02}, {}", minutes / 60, minutes % 60, tr(period_of(time))),
        tr("{} sections, {} builds, {} entities, {} particles", replica.world().section_count(),
           replica.groups().size(), replica.entities().size(), client.effects().particles().count()),
        tr("{} tiles seen, {} to mesh; {} quads in {} calls", drawn.tiles, renderer.tiles().waiting(), drawn.quads,
           drawn.calls),
        text("{:.0f} MB; {}", resident_megabytes(), gl::renderer_name()),
    };
    if (const std::optional<RayHit> hit = client.target()) {
        lines.push_back(tr("{} at {} {} {}",
                           replica.content().describe(replica.find_volume(hit->volume)->block(hit->cell)), hit->cell.x,
                           hit->cell.y, hit->cell.z));
        if (hit->volume != VolumeId::world) {
            lines.back() += " " + tr("of build {} ({} blocks)", raw(hit->volume),
                                     replica.groups().at(hit->volume).grid.block_count());
        }
    }
    return lines;
}

}  // namespace

void show_debug_overlay(Gui& gui, Client& client, const Renderer& renderer, float top) {
    layout::Element lines = layout::column().spaced(0.0F);
    for (std::string& line : debug_lines(client, renderer)) {
        lines.add(layout::label(std::move(line), style::white, 14.0F).padded(6.0F, 0.0F).rigid().tinted(style::veil));
    }
    const Rect whole = gui.whole().grown(-4.0F);
    draw_elements(gui, std::move(lines),
                  {{0.0F, 0.0F}, Rect{{whole.corner.x, top}, {whole.size.x, -whole.corner.y - top}}});
}

}  // namespace unmoor
