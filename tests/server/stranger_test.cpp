#include "support/party.hpp"
#include "systems/claims/claiming.hpp"
#include "systems/claims/places.hpp"
#include "systems/creatures/spawning.hpp"
#include "systems/creatures/summon.hpp"
#include "systems/debris/debris.hpp"
#include "systems/items/items.hpp"
#include "systems/plants/callbacks.hpp"
#include "systems/vehicles/craft.hpp"
#include "systems/vehicles/designs.hpp"
#include "systems/vehicles/seats.hpp"
#include "systems/weather/weather.hpp"
#include "world/access.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"
#include "world/moor.hpp"
#include "world/players.hpp"
#include "world/site.hpp"

namespace unmoor::test {
namespace {

constexpr CellBox anns_land{{-6, -4, -6}, {6, 14, 6}};
constexpr CellBox anns_ship{{-2, 0, 18}, {2, 1, 24}};
constexpr CellBox anns_moored_ship{{18, 0, -3}, {22, 1, 3}};

/// Ann has land, a ship and a moored ship, full of things that are easily upset. Bob does all that he can to them.
class Siege : public Party {
public:
    explicit Siege(u64 seed) : Party("flat"), random_(seed) {
        world.record.rules.set(rule::mob_spawning, 0);
        world.record.rules.set(rule::weather_cycle, 0);
        world.record.rules.set(rule::random_tick_speed, 60);
        world.record.rules.set(rule::stray_lifetime, 100);
        world.record.rules.set(rule::item_lifetime, 100);
        for (const char* name : {"ann", "bob"}) set_mode(player(name), GameMode::creative);
        furnish_land();
        EXPECT_TRUE(mentions(say(ann_, "/claim 6"), "is yours"));
        kept_.push_back(ship_in(anns_ship).record.id);
        ok(moor(world, ship_in(anns_moored_ship).record.id));
        run(200);
    }

    void let_ann_leave() { leave(ann_); }

    /// All that is Ann's, a line for each thing.
    std::vector<std::string> holdings() {
        std::vector<std::string> lines;
        const auto list = [&](const Volume& volume, const CellBox& box) {
            for (const Cell cell : box) {
                const CellValue value = volume.value(cell);
                const BlockData* data = volume.data(cell);
                if (value == CellValue() && !volume.flame(cell)) continue;
                lines.push_back(text("{} {} {}: {} {}, fluid {} {}, wear {}, {} diamonds", cell.x, cell.y, cell.z,
                                     content()[value.state].type->name, raw(value.state), raw(value.fluid.id()),
                                     value.fluid.level(), data ? data->wear : 0.0F,
                                     data && !data->slots.empty() ? data->slots[0].count : 0));
            }
        };
        list(world.terrain, anns_land);
        list(world.terrain, anns_moored_ship);
        for (const VolumeId id : kept_) {
            const Group* group = world.find_group(id);
            if (!group) continue;
            const WorldPos& start = starts_.try_emplace(id, group->center()).first->second;
            lines.push_back(text("group {} of {}: claimed {}, moved {}, on fire {}, wet {}", raw(id),
                                 group->record.ownership.owner, group->record.ownership.claimed,
                                 glm::length(group->center() - start) > 0.25, !group->grid.flames.empty(),
                                 group->grid.hold.is_wet()));
            list(group->grid, group->grid.bounds());
        }
        for (const Cell cell : {Cell{6, 0, 6}, anns_moored_ship.min}) {
            lines.push_back("kept by " + keeper_of(world, VolumeId::world, cell));
        }
        return lines;
    }

    /// Each says what it did.
    std::string use_item(ItemId item) {
        take_position();
        const std::string& name = content()[item].name;
        player("bob").record.inventory.slots[1] = {*content().find_item("arrow"), 8};
        use("bob", bob_, point_in_reach(), name);
        if (content()[item].use == ItemUse::bow || content()[item].use == ItemUse::hurl) hold(bob_.controls.use, 22);
        // Half of what he has put down he lights, or digs up again with the same thing.
        if (random_.chance(0.25)) use("bob", bob_, last_point_, "flint_and_steel");
        if (random_.chance(0.25)) hold(bob_.controls.attack, 3);
        bob_.client.send(protocol::Act{protocol::Act::Verb::close_menu});
        return "used " + name;
    }

    std::string make_mischief() {
        static constexpr std::array deeds{&Siege::dig,       &Siege::pour,     &Siege::light_tnt, &Siege::fire_cannon,
                                          &Siege::drop_sand, &Siege::hurl_ram, &Siege::fell_tree, &Siege::hook_winch,
                                          &Siege::swing_arm, &Siege::tie_rope, &Siege::use_helm,  &Siege::try_commands};
        take_position();
        std::string done = (this->*deeds[next_deed_++ % deeds.size()])();
        run(30);
        return done;
    }

    std::string drive_at_her(const std::string& design) {
        Result<VolumeId> made = fail("not tried");
        for (int tries = 0; tries < 40 && !made; ++tries) {
            take_position();
            const CellBox start = CellBox::at(stand_ + outward_ * 14).grown(8);
            if (start.overlaps(anns_land) || start.overlaps(anns_ship) || start.overlaps(anns_moored_ship)) continue;
            made = spawn_design(world, design, in_world(corner_of(stand_ + outward_ * 14)),
                                nearest_face(-Vec3(outward_)), by_bob_);
        }
        Group& craft = world.groups.at(ok(made));
        note_assembled(world, player("bob"), craft);
        const VolumeId id = craft.record.id;
        for (const PartKind kind : {vehicle_part::seat, vehicle_part::helm}) {
            if (!craft.get<Craft>().has(kind)) continue;
            Site seat(world, id, craft.get<Craft>().of(kind).front().cell);
            take_seat(seat, player("bob"));
        }
        set_velocity(world, craft, {Vec3(outward_) * -16.0});
        return text("drove a {}", design);
    }

    void keep_driving() {
        run(2);
        EXPECT_TRUE(bob_.client.is_driving());
        for (int tick = 0; tick < 60; ++tick) {
            // On foot he would be allowed to nudge things.
            bob_.controls.walk.forward = bob_.client.is_driving() ? 1.0 : 0.0;
            run(1);
        }
        bob_.controls.walk = {};
    }

    std::string lure(EntityKind kind) {
        take_position();
        set_mode(player("bob"), GameMode::survival);
        summon(world, kind, in_world(corner_of(stand_ + outward_ * 2)) + Vec3(0.5, 0.0, 0.5), Vec3(0.0));
        for (int tick = 0; tick < 70; ++tick) {
            player("bob").record.health = {.points = 1000.0};
            run(1);
        }
        player("bob").record.health = {};
        set_mode(player("bob"), GameMode::creative);
        return "lured a " + content()[kind].name;
    }

    /// Clears Bob's side of the fence, so that the work does not grow.
    void tidy_up() {
        std::vector<VolumeId> others;
        for (const auto& [id, group] : world.groups) {
            if (std::ranges::count(kept_, id) == 0) others.push_back(id);
        }
        place_actor(world, player("bob"), {VolumeId::world, GridPos(-30, 0, -30)});
        for (const VolumeId id : others) remove_group(world, id);
        while (!world.entities.empty()) remove_entity(world, world.entities.begin()->first);
        for (const CellBox& box : {CellBox{{-24, 0, -24}, {34, 16, -7}}, CellBox{{-24, 0, -6}, {-7, 16, 34}},
                                   CellBox{{7, 0, -6}, {17, 16, 17}}, CellBox{{-6, 0, 7}, {6, 16, 16}},
                                   CellBox{{18, 0, 5}, {34, 16, 34}}, CellBox{{4, 0, 18}, {17, 16, 34}}}) {
            fill(world, box, "air");
            fill(world, {{box.min.x, -4, box.min.z}, {box.max.x, -1, box.max.z}}, "stone");
        }
    }

private:
    void stock(VolumeId volume, Cell cell) {
        ok(fill_cells(world, volume, CellBox::at(cell), block("chest")));
        Site chest(world, volume, cell);
        BlockData data = chest.data();
        data.slots[0] = {*content().find_item("diamond"), 9};
        chest.store(std::move(data));
    }

    void furnish_land() {
        const std::array<std::pair<CellBox, const char*>, 13> things{{
            {{{6, 0, -6}, {6, 3, -4}}, "white_wool"},
            {{{5, 0, 5}, {6, 0, 6}}, "tnt"},
            {{{-6, 0, -6}, {-6, 2, -5}}, "ice"},
            {{{-6, 0, 5}, {-6, 3, 6}}, "sand"},
            {{{-6, -1, -1}, {-6, -1, 1}}, "farmland[moisture=7]"},
            {{{-6, 0, -1}, {-6, 0, 1}}, "wheat[age=7]"},
            {{{-1, 0, -7}, {1, 0, -6}}, "oak_fence"},
            {{{3, 0, -6}, {4, 2, -6}}, "glass_pane"},
            // These hang on what is outside.
            {{{7, 0, 2}, {7, 3, 2}}, "oak_planks"},
            {{{4, 3, 2}, {6, 3, 2}}, "oak_planks"},
            {CellBox::at({6, 1, 2}), "wall_torch[facing=west]"},
            {{{-3, 0, 7}, {-3, 4, 7}}, "oak_log"},
            {{{-4, 4, 5}, {-2, 5, 6}}, "oak_leaves"},
        }};
        ok(fill_cells(world, VolumeId::world, CellBox::at({-4, -1, 0}), water()));
        for (const auto& [box, name] : things) fill(world, box, name);
        stock(VolumeId::world, {6, 0, 0});
        kept_.push_back(build(world, {{1, 0, 4}, {3, 1, 6}}, "oak_planks").record.id);
        stock(kept_.back(), {1, 2, 2});
    }

    Group& ship_in(const CellBox& box) {
        fill(world, box, "oak_planks");
        fill(world, {box.min + Int3(1), box.max - Int3(1, 0, 1)}, "air");
        stock(VolumeId::world, box.min + Int3(0, 1, 1));
        Group& ship = world.groups.at(ok(assemble(world, box, {})));
        note_assembled(world, player("ann"), ship);
        return ship;
    }

    /// Puts Bob a step or two from one side of one of the three.
    void take_position() {
        target_ = std::array{anns_land, anns_land, anns_ship, anns_moored_ship}[random_.between(0, 3)];
        const Face side = horizontal_faces[random_.between(0, 3)];
        outward_ = offset_of(side);
        edge_ = random_cell(random_, target_);
        edge_.y = 0;
        edge_[axis_of(side)] = (is_positive(side) ? target_.max : target_.min)[axis_of(side)];
        stand_ = edge_ + outward_ * random_.between(3, 4);
        place_actor(world, player("bob"), {VolumeId::world, corner_of(stand_) + Vec3(0.5, 0.0, 0.5)});
        player("bob").record.flying = true;
        run(2);
    }

    WorldPos point_in_reach() {
        const Cell cell = edge_ + outward_ * random_.between(0, 2);
        last_point_ = in_world(corner_of(cell)) + Vec3(random_.unit(), random_.between(0, 1), random_.unit());
        return last_point_;
    }

    void hold(bool& button, int ticks) {
        button = true;
        run(ticks);
        button = false;
        run(1);
    }

    /// Builds for Bob, wherever he could have.
    void put(const CellBox& box, std::string_view name) {
        for (const Cell cell : box) {
            if (!may_change(world, by_bob_, VolumeId::world, cell, Access::build)) continue;
            ok(fill_cells(world, VolumeId::world, CellBox::at(cell), block(name), {by_bob_}));
        }
    }

    void click(Cell cell, const std::string& item) { use("bob", bob_, in_world(center_of(cell)), item); }

    std::string dig() {
        for (const Cell cell : CellBox::at(edge_ + outward_).grown(1)) {
            bob_.client.send(protocol::Dig{VolumeId::world, cell, true});
        }
        for (const VolumeId id : kept_) {
            bob_.client.send(protocol::Dig{id, random_cell(random_, {{}, {4, 1, 6}}), true});
        }
        return "dug";
    }

    std::string pour() {
        const Cell ledge = edge_ + outward_ + Int3(0, 4, 0);
        put(CellBox::at(ledge), "stone");
        const size_t count = content().fluid_count();
        for (size_t id = 1 + random_.between(0, static_cast<int>(count) - 2), tried = 0; tried < count; ++tried, ++id) {
            const auto fluid = static_cast<FluidId>(id % count);
            if (fluid == FluidId::none || !content()[fluid].is_source()) continue;
            const CellValue source{StateId::air, {fluid, content()[fluid].max_level}};
            ok(fill_cells(world, VolumeId::world, CellBox::at(ledge + one_up), source));
            run(150);
            return "poured " + content()[fluid].name;
        }
        throw std::runtime_error("there is no fluid");
    }

    std::string light_tnt() {
        put(CellBox::at(edge_ + outward_ * 2), "tnt");
        click(edge_ + outward_ * 2, "flint_and_steel");
        run(60);
        return "lit TNT";
    }

    std::string fire_cannon() {
        const Cell place = edge_ + outward_ * 3 + Int3(outward_.z, 0, outward_.x);
        put(CellBox::at(place), text("cannon[facing={}]", name_of(nearest_face(-Vec3(outward_)))));
        Site cannon(world, VolumeId::world, place);
        if (!cannon.type().has(Behaviour("cannon"))) return "found no room for a cannon";
        cannon.store({.slots = {{*content().find_item("iron_block"), 1}, {*content().find_item("gunpowder"), 1}}});
        click(place, "flint_and_steel");
        return "fired a cannon";
    }

    std::string drop_sand() {
        put(CellBox::between(edge_ + Int3(0, 8, 0) - outward_, edge_ + Int3(0, 10, 0) + outward_), "sand");
        return "dropped sand";
    }

    std::string hurl_ram() {
        const Cell from = edge_ + outward_ * 5 + Int3(0, random_.between(0, 6), 0);
        Grid grid(content());
        grid.fill({{}, {1, 1, 1}}, block(random_.chance(0.5) ? "iron_block" : "sand"));
        const Velocity velocity{Vec3(outward_) * -(5.0 + 25.0 * random_.unit())};
        const GroupDef def{.pose = {in_world(corner_of(from))}, .velocity = velocity, .ownership = {"bob"}};
        Group& ram = world.groups.at(ok(add_group(world, grid, def)));
        if (random_.chance(0.5)) note_assembled(world, player("bob"), ram);
        return "let a ram fly";
    }

    std::string fell_tree() {
        const Cell root = edge_ + outward_ * 2;
        put(CellBox::at(root - one_up), "dirt");
        Site sapling(world, VolumeId::world, root);
        if (!keeper_at(world, root)) grow_tree(sapling, "oak");
        bob_.client.send(protocol::Dig{VolumeId::world, root, true});
        run(150);
        return "felled a tree";
    }

    std::string hook_winch() {
        const Cell winch = edge_ + Int3(0, 4, 0);
        put(CellBox::at(winch), "winch");
        for (int clicks = 0; clicks < 2; ++clicks) click(winch, "");
        return "worked a winch";
    }

    std::string swing_arm() {
        const Cell bearing = edge_ + outward_ * 2;
        const Int3 along(outward_.z, 0, outward_.x);
        put(CellBox::at(bearing), "bearing[facing=up]");
        put(CellBox::between(bearing + one_up, bearing + one_up + along * 5), "iron_block");
        click(bearing, "");
        run(100);
        return "swung an arm";
    }

    std::string tie_rope() {
        for (const int out : {0, 2, 0}) use("bob", bob_, in_world(center_of(edge_ + outward_ * out)), "link_tool");
        return "tied a rope";
    }

    std::string use_helm() {
        put(CellBox::between(edge_ + outward_, edge_ + outward_ * 2), "helm");
        click(edge_ + outward_ * 2, "");
        for (const HelmOrder order : {HelmOrder::assemble, HelmOrder::moor}) {
            bob_.client.send(protocol::AtHelm{order});
            run(5);
        }
        return "used a helm";
    }

    std::string try_commands() {
        bob_.client.set_look(Look::along(-Vec3(outward_) - Vec3(0, 0.3, 0)));
        for (const char* line : {"/claim 2", "/claim ship", "/unclaim ship", "/unclaim", "/combat on", "/clear all"}) {
            say(bob_, line);
        }
        return "tried commands";
    }

    const Agent by_bob_{"bob"};
    Random random_;
    Guest& ann_ = join_at("ann", {0.5, 0, 0.5});
    Guest& bob_ = join_at("bob", {-12.5, 0, 0.5});
    std::vector<VolumeId> kept_;
    std::map<VolumeId, WorldPos> starts_;
    size_t next_deed_ = 0;
    /// What Bob is at, the cell of its edge that he faces, and the way from there to him.
    CellBox target_;
    Cell edge_;
    Int3 outward_{};
    Cell stand_;
    WorldPos last_point_;
};

testing::AssertionResult is_untouched(Siege& siege, const std::vector<std::string>& before, const std::string& deed) {
    const std::vector<std::string> now = siege.holdings();
    const auto [was, is] = std::ranges::mismatch(before, now);
    if (was == before.end() && is == now.end()) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "after he " << deed << ", \"" << (was == before.end() ? "" : *was)
                                       << "\" became \"" << (is == now.end() ? "" : *is) << '"';
}

class Stranger : public testing::TestWithParam<int> {};

}  // namespace

TEST_P(Stranger, ChangesNothingOfAClaimWithAnyItemFluidCreatureOrVehicle) {
    Siege siege(GetParam());
    const bool ann_stays = GetParam() % 2 == 0;
    if (!ann_stays) siege.let_ann_leave();
    const std::vector<std::string> before = siege.holdings();
    for (size_t item = 1; item < content().item_count(); ++item) {
        ASSERT_TRUE(is_untouched(siege, before, siege.use_item(static_cast<ItemId>(item))));
        if (item % 10 == 0) {
            ASSERT_TRUE(is_untouched(siege, before, siege.make_mischief()));
        }
        if (item % 40 == 0) siege.tidy_up();
    }
    for (int round = 0; round < 2; ++round) {
        for (const std::string& design : design_names()) {
            siege.tidy_up();
            const std::string deed = siege.drive_at_her(design);
            siege.keep_driving();
            ASSERT_TRUE(is_untouched(siege, before, deed));
        }
    }
    // Creatures may harm her ships while she is there.
    if (ann_stays) siege.let_ann_leave();
    for (size_t kind = 0; kind < 3 * content().entity_kind_count(); ++kind) {
        const auto creature = static_cast<EntityKind>(kind / 3);
        if (!content()[creature].lives()) continue;
        siege.tidy_up();
        ASSERT_TRUE(is_untouched(siege, before, siege.lure(creature)));
    }
    EXPECT_GT(siege.player("bob").record.statistics[Statistic::blocks_placed], 100.0);
    EXPECT_GT(siege.player("bob").record.statistics[Statistic::blocks_mined], 30.0);
}

INSTANTIATE_TEST_SUITE_P(, Stranger, testing::Range(1, 5));

}  // namespace unmoor::test
