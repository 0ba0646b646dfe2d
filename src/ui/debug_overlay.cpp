#include "ui/debug_overlay.hpp"

#include "base/system.hpp"
#include "model/daytime.hpp"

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
        text("x {:.2f}  y {:.2f}  z {:.2f}  in section {} {} {}", feet.x, feet.y, feet.z, section.x, section.y,
             section.z),
        text("Facing {}, at {:.1f} m/s", name_of(nearest_face(Look{walker.look.yaw}.direction())),
             glm::length(walker.velocity)),
        text("{}; sky light {}, block light {}", title_of(printable(replica.biome())), light.sky(), light.block()),
        text("{:02}:{:02}, {}", minutes / 60, minutes % 60, period_of(time)),
        text("{} sections, {} groups, {} entities, {} particles", replica.world().section_count(),
             replica.groups().size(), replica.entities().size(), client.effects().particles().count()),
        text("{} tiles seen, {} to mesh; {} quads in {} calls", drawn.tiles, renderer.tiles().waiting(), drawn.quads,
             drawn.calls),
        text("{:.0f} MB; {}", resident_megabytes(), gl::renderer_name()),
    };
    if (const std::optional<RayHit> hit = client.target()) {
        lines.push_back(text("{} at {} {} {}",
                             replica.content().describe(replica.find_volume(hit->volume)->block(hit->cell)),
                             hit->cell.x, hit->cell.y, hit->cell.z));
        if (hit->volume != VolumeId::world) {
            lines.back() +=
                text(" of group {} ({} blocks)", raw(hit->volume), replica.groups().at(hit->volume).grid.block_count());
        }
    }
    return lines;
}

}  // namespace

void show_debug_overlay(Gui& gui, Client& client, const Renderer& renderer, float top) {
    constexpr float size = 14.0F;
    Rect row{{gui.whole().corner.x + 4.0F, top}, {0.0F, 20.0F}};
    for (const std::string& line : debug_lines(client, renderer)) {
        row.size.x = gui.width_of(line, size) + 12.0F;
        gui.fill(row, style::veil);
        gui.label(line, row.corner + glm::vec2(6.0F, 15.0F), 0.0F, style::white, size);
        row.corner.y += row.size.y;
    }
}

}  // namespace unmoor
