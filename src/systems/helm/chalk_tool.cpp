#include "systems/helm/chalk_tool.hpp"

#include "model/chalk_marks.hpp"
#include "systems/helm/chalk_boxes.hpp"
#include "systems/helm/helm.hpp"
#include "systems/menus/menus.hpp"
#include "systems/vehicles/craft.hpp"
#include "world/actors.hpp"
#include "world/effects.hpp"
#include "world/groups.hpp"
#include "world/item_behaviours.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

constexpr Behaviour chalk_behaviour{"chalk"};
constexpr MenuKind chalk_screen{"chalk"};
/// Metres around the player in which chalk is shown, and the ticks between two looks.
constexpr double chalk_view_range = 32.0;
constexpr u64 chalk_view_ticks = 4;
/// A box that is drawn from the screen reaches this many blocks to each side.
constexpr int first_chalk_reach = 3;
constexpr float chalk_screen_width = 340.0F;
/// By `Face`.
constexpr std::array<std::string_view, 6> chalk_side_titles{"West side", "East side",  "Bottom",
                                                            "Top",       "North side", "South side"};

/// A component of an actor who holds chalk.
struct ChalkHand {
    /// The box that their next click stretches, and the block that they began it at.
    CellBox box;
    Cell first;
};

std::string describe_chalk_box(const CellBox& box) {
    return text("The box is {} by {} blocks, and {} high", box.size().x, box.size().z, box.size().y);
}

Result<> toggle_chalk_mark(Site& block, Actor& player) {
    UNMOOR_TRY(check_access(block.world, block.by, block.volume, block.cell, Access::dig));
    if (block.volume == VolumeId::world && !block.world.terrain.is_built(block.cell)) {
        return fail("natural ground never assembles");
    }
    const bool marks = !block.get<Chalked>().is_set;
    block.put(Chalked{marks});
    tell(block.world, player, marks ? "Marked: it is joined only to other marked blocks" : "The mark is rubbed out");
    return {};
}

Result<> stretch_chalk_box(Site& block, Actor& player) {
    World& world = block.world;
    if (block.volume != VolumeId::world) {
        return fail("a box is for what is part of the world; sneak to mark blocks here");
    }
    auto& hand = player.get<ChalkHand>();
    if (std::ranges::count(world.get<ChalkBoxes>().all, hand.box, &ChalkBoxes::Entry::box) == 0) {
        hand = {{}, block.cell};
    }
    if (hand.box.contains(block.cell)) {
        open_chalk_screen(block, player);
        return {};
    }
    const CellBox box = hand.box.joined(CellBox::at(block.cell));
    UNMOOR_TRY(redraw_chalk_box(world, block.by, hand.box, box));
    hand.box = box;
    tell(world, player,
         box.count() == 1 ? "Right-click more blocks to stretch the box. Put the chalk away to finish it."
                          : describe_chalk_box(box));
    preview_from(block.at(hand.first), player);
    return {};
}

Result<> use_chalk_on(Site& block, Actor& player, const Click& /*click*/, bool sneaking) {
    const bool is_in_other_box = block.volume == VolumeId::world && player.get<ChalkHand>().box.empty() &&
                                 !chalk_box_at(block.world, block.cell).empty();
    if (!sneaking && is_in_other_box) {
        open_chalk_screen(block, player);
        return {};
    }
    Result<> outcome = sneaking ? toggle_chalk_mark(block, player) : stretch_chalk_box(block, player);
    if (outcome) {
        make_block_effect(block, Sound::What::hit);
        player.erase<ChalkMarks>();
    } else {
        tell(block.world, player, "You cannot: " + outcome.error().message);
    }
    return outcome;
}

Result<> finish_chalk_box(World& world, Actor& player) {
    player.erase<ChalkHand>();
    tell(world, player, "Right-click a block to begin a box. Sneak and right-click to mark a single block.");
    return {};
}

Form chalk_form() {
    using enum WidgetType;
    Form form{.title = "Choose what assembles", .is_overlay = true};
    const auto add_note = [&](const char* words) {
        form.widgets.push_back({.type = label, .text = words, .width = chalk_screen_width, .size = TextSize::small});
    };
    add_note(
        "A helm, a bearing, a slider or a hinge takes what is blue. In an orange box it takes nothing beyond that "
        "box.");
    add_note(
        "Craft chalk from a stick and sand, clay or bone meal. Right-click blocks with it to stretch a box over them. "
        "Sneak to mark single blocks red: those are joined only to each other.");
    form.widgets.push_back({.type = label, .id = "readings", .width = chalk_screen_width});
    form.widgets.push_back({.type = column, .id = "sides", .width = chalk_screen_width});
    form.widgets.push_back({.type = label, .depth = 1, .id = "compass", .size = TextSize::small});
    for (const Face face : all_faces) {
        form.widgets.push_back({.type = row, .depth = 1, .width = chalk_screen_width});
        form.widgets.push_back(
            {.type = label, .depth = 2, .text = std::string(chalk_side_titles[raw(face)]), .grows = true});
        form.widgets.push_back({.type = button,
                                .depth = 2,
                                .id = text("in_{}", name_of(face)),
                                .text = "Inward",
                                .size = TextSize::small});
        form.widgets.push_back({.type = button,
                                .depth = 2,
                                .id = text("out_{}", name_of(face)),
                                .text = "Outward",
                                .size = TextSize::small});
    }
    form.widgets.push_back({.type = button, .id = "draw", .text = "Draw a box round it"});
    form.widgets.push_back({.type = button, .id = "rub_out", .text = "Rub the box out"});
    form.widgets.push_back({.type = button, .id = "inner", .text = "Begin another box here", .closes = true});
    form.widgets.push_back({.type = button, .id = "back", .text = "Back to the helm"});
    return form;
}

void fill_in_chalk_form(const World& world, const Actor& player, Form& form) {
    const auto& menu = player.get<OpenMenu>();
    const CellBox box = chalk_box_at(world, menu.cell);
    const std::shared_ptr<const Preview>& preview = player.get<HelmWork>().preview;
    const std::string summary = preview ? preview->summary.substr(0, preview->summary.find('\n')) : "";
    form.find("readings")->text = box.empty() ? summary : summary + "\n" + describe_chalk_box(box);
    form.find("sides")->hidden = form.find("rub_out")->hidden = box.empty();
    const Face ahead = nearest_face(Look{player.record.look.yaw}.direction());
    form.find("compass")->text = text("Ahead of you: {}", chalk_side_titles[raw(ahead)]);
    form.find("draw")->hidden = !box.empty();
    form.find("inner")->hidden = (*world.content)[player.record.inventory.held().item].behaviour != chalk_behaviour;
    form.find("back")->hidden = !(*world.content)[menu.block].has(behaviour::helm);
    // With all three buttons the screen would be higher than a small window.
    if (!form.find("back")->hidden) form.find("inner")->hidden = true;
}

/// The box after a press of the screen's button. None if that is not one which changes the box.
std::optional<CellBox> chalk_box_after(std::string_view button, CellBox box, Cell cell) {
    if (button == "rub_out") return CellBox();
    if (button == "draw") return CellBox::at(cell).grown(first_chalk_reach).clipped(world_limits);
    const std::optional<Face> face = face_named(button.substr(button.find('_') + 1));
    if (!face || box.empty()) return std::nullopt;
    Cell& corner = is_positive(*face) ? box.max : box.min;
    corner = corner + offset_of(button.starts_with("out_") ? *face : opposite(*face));
    return box.joined(CellBox::at(cell));
}

void answer_chalk_screen(World& world, FormAnswered& event) {
    Actor& player = event.player;
    const auto& menu = player.get<OpenMenu>();
    if (menu.kind != chalk_screen || menu.volume != VolumeId::world) return;
    Site block(world, menu.volume, menu.cell, player.agent());
    if (event.widget.id == "back") {
        take_helm(block, player);
        return;
    }
    const CellBox before = chalk_box_at(world, block.cell);
    Result<> outcome;
    if (event.widget.id == "inner") {
        player.erase<ChalkHand>();
        outcome = stretch_chalk_box(block, player);
    } else if (const std::optional<CellBox> after = chalk_box_after(event.widget.id, before, block.cell)) {
        outcome = redraw_chalk_box(world, block.by, before, *after);
        if (outcome && player.get<ChalkHand>().box == before) player.get<ChalkHand>() = {*after, block.cell};
        preview_from(block, player);
    }
    if (!outcome) tell(world, player, "You cannot: " + outcome.error().message);
    player.erase<ChalkMarks>();
}

ChalkMarks chalk_near(const World& world, WorldPos eye) {
    ChalkMarks marks;
    for (const ChalkBoxes::Entry& entry : world.get<ChalkBoxes>().all | std::views::reverse) {
        if (marks.boxes.size() < ChalkMarks::most_boxes &&
            in_world(bounds_of(entry.box)).distance_to(eye) < chalk_view_range) {
            marks.boxes.push_back(entry.box);
        }
    }
    for (const auto& [id, volume] : volumes_near(world, WorldBounds{eye, eye}.grown(chalk_view_range))) {
        const GridPos middle = volume->pose().to_grid(eye);
        for (const Cell cell : volume->cells_with_data(cells_of(GridBounds{middle, middle}.grown(chalk_view_range)))) {
            if (marks.blocks.size() < ChalkMarks::most_blocks && is_chalked(volume->data(cell))) {
                marks.blocks.push_back({id, cell});
            }
        }
    }
    return marks;
}

void show_chalk(World& world) {
    for (Actor& player : world.online_players()) {
        const auto& menu = std::as_const(player).get<OpenMenu>();
        const bool holds_chalk = (*world.content)[player.record.inventory.held().item].behaviour == chalk_behaviour;
        const bool is_choosing =
            menu.volume == VolumeId::world && (menu.kind == chalk_screen || menu.kind == screen::helm);
        if (!holds_chalk) player.erase<ChalkHand>();
        if (!player.active() || (!holds_chalk && !is_choosing)) {
            player.erase<ChalkMarks>();
        } else if (!player.find<ChalkMarks>() || world.record.tick % chalk_view_ticks == 0) {
            player.get<ChalkMarks>() = chalk_near(world, position_of(world, player));
        }
    }
}

}  // namespace

void open_chalk_screen(const Site& block, Actor& player) {
    open_form(block.world, player, nullptr, &block, chalk_screen);
    preview_from(block, player);
}

void install_chalk(Registry& registry) {
    install_chalk_boxes(registry);
    registry.add_component<ChalkMarks>();
    registry.get<ItemBehaviours>().all[chalk_behaviour] = {use_chalk_on, finish_chalk_box};
    registry.get<ScreenRegistry>().all[chalk_screen] = Screen(chalk_form(), fill_in_chalk_form);
    registry.listen<FormAnswered>(answer_chalk_screen);
    registry.every_tick(Phase::players, "show_chalk", show_chalk);
    registry.listen<PlayerLeaving>([](World&, PlayerLeaving& event) {
        event.player.erase<ChalkMarks>();
        event.player.erase<ChalkHand>();
    });
}

}  // namespace unmoor
