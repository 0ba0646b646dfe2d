#include "terrain/definition.hpp"
#include "terrain/removed_nature.hpp"

namespace unmoor {
namespace {

/// A column stores a biome's index in a byte.
constexpr size_t max_biomes = 256;

/// The block as it hangs on each side of something.
std::array<StateId, 4> on_each_side(const Content& content, StateId state) {
    std::array<StateId, 4> states{};
    for (size_t side = 0; side < states.size(); ++side) {
        states[side] = content.with(state, "facing", name_of(horizontal_faces[side])).value_or(state);
    }
    return states;
}

void read_tree(Nature& nature, const std::string& name, Definition& in) {
    TreeKind& tree = nature.trees.emplace_back(name);
    const StateId log = in.block("log");
    for (const int axis : {0, 1, 2}) {
        tree.logs[axis] = nature.content.with(log, "axis", std::array{"x", "y", "z"}[axis]).value_or(log);
    }
    tree.leaves = in.block("leaves");
    tree.height = in.range("height", {5, 7}, {1, 36});
    tree.width = in.integer("width", 1, 1, 2);
    tree.lean = in.range("lean", {}, {0, 4});
    tree.crown = static_cast<Crown>(in.choice("crown", {"ball", "cone", "spire", "fronds"}));
    tree.radius = in.number("radius", tree.radius, 1, 6);
    tree.depth = tree.tapers() ? in.number("depth", 0.8, 0.2, 1) : in.number("depth", tree.depth, 1, 6);
    tree.branches = in.range("branches", {}, {0, 8});
    tree.branch_length = in.range("branch_length", {2, 3}, {1, 6});
    tree.branch_from = in.number("branch_from", tree.branch_from, 0.1, 1);
    tree.branch_rise = in.number("branch_rise", tree.branch_rise, 0, 1.5);
    tree.branch_crown = in.number("branch_crown", tree.branch_crown, 0.3, 1);
    if (in.any("vine")) {
        tree.vines = on_each_side(nature.content, in.block("vine"));
        tree.vine_chance = in.number("vine_chance", 0.1, 0, 1);
    }
    if (in.any("nest")) {
        tree.nests = on_each_side(nature.content, in.block("nest"));
        tree.nest_chance = in.number("nest_chance", 0.05, 0, 1);
    }
}

Plant read_plant(const Content& content, Zone zone, Definition& in) {
    Plant plant{in.block("block")};
    const BlockType& type = *content[plant.state].type;
    if (const auto upper = content.with(plant.state, "half", "upper")) plant.upper = *upper;
    plant.habitat = static_cast<Habitat>(in.choice("place", {"ground", "bank", "bed", "afloat", "ceiling"}));
    const bool hangs = plant.habitat == Habitat::ceiling;
    if (zone == Zone::cave ? !hangs && plant.habitat != Habitat::ground : hangs) {
        in.reject("place",
                  zone == Zone::cave ? "must be ground or ceiling in a cave" : "can be ceiling only in a cave");
    }
    if (plant.habitat == Habitat::bed && content[plant.state].collides()) {
        in.reject("block", "must leave room for the water around it");
    }
    plant.chance = in.number("chance", 0.01, 0, 1);
    plant.share = in.number("share", 1, 0, 1);
    plant.height = in.range("height", plant.height, {1, hangs ? Plant::max_hanging : zone == Zone::cave ? 1 : 32});
    if (plant.upper != StateId::air) {
        if (zone == Zone::cave) in.reject("block", "cannot have two halves in a cave");
        plant.height = {2, 2};
    }
    for (const std::string& soil : in.strings("on")) plant.soil.push_back(content[in.block_from("on", soil)].block);
    if (plant.soil.empty() && !hangs && plant.habitat != Habitat::afloat) plant.soil = type.soil;
    plant.alone = in.flag("alone");
    plant.key = fnv1a(type.name);
    return plant;
}

void read_ground(const Nature& nature, Biome& biome, Definition& in) {
    biome.cover = biome.zone == Zone::cave ? in.ground("cover", StateId::air) : in.ground("cover");
    in.each("patches", [&](Definition& patch) {
        const StateId state = patch.ground("block");
        biome.patches.push_back({state, patch.number("share", 0.2, 0, 1), patch.number("size", 16, 2, 256),
                                 fnv1a(nature.content[state].type->name)});
    });
    if (biome.zone == Zone::cave) {
        biome.pools = in.fluid("pools");
        return;
    }
    biome.soil = in.ground("soil", biome.cover);
    biome.bed = in.ground("bed", biome.soil);
    for (const std::string& rock : in.strings("rock")) {
        biome.rock.push_back(in.ground_from("rock", rock));
        if (nature.falls(biome.rock.back())) in.reject("rock", text("cannot hold {}, which falls", rock));
    }
    biome.rock_depth = in.integer("rock_depth", 8, 0, 128);
    biome.snow = in.block("snow", StateId::air);
    biome.ice = in.ground("ice", StateId::air);
}

void read_biome(Nature& nature, const std::string& name, Definition& in) {
    if (nature.biomes.size() == max_biomes) in.reject("name", text("is one more than the {} allowed", max_biomes));
    Biome& biome = nature.biomes.emplace_back(name);
    biome.zone = static_cast<Zone>(in.choice("zone", {"land", "sea", "river", "shore", "mountain", "cave"}));
    nature.zones[raw(biome.zone)].push_back(nature.biomes.size() - 1);
    biome.climate = {static_cast<float>(in.number("temperature", 0, -2, 2)),
                     static_cast<float>(in.number("humidity", 0, -2, 2))};
    biome.heights = in.range("heights", any_height, any_height);
    biome.hospitable = in.flag("spawn");
    biome.skies = {static_cast<Precipitation>(in.choice("precipitation", {"rain", "snow", "none"})), in.flag("humid")};
    if (biome.zone == Zone::land) {
        biome.form = {in.number("rise", 1, 0, 2),   in.number("lift", 0, -8, 24), in.number("hills", 10, 0, 40),
                      in.number("dunes", 0, 0, 24), in.number("mesas", 0, 0, 64), in.number("terraces", 0, 0, 1)};
    }
    read_ground(nature, biome, in);
    in.each("plants",
            [&](Definition& plant) { biome.plants.push_back(read_plant(nature.content, biome.zone, plant)); });
    if (biome.zone == Zone::cave) return;

    double total = 0.0;
    in.each("trees", [&](Definition& stand) {
        const std::string kind = stand.string("kind");
        const auto found = std::ranges::find(nature.trees, kind, &TreeKind::name);
        if (found == nature.trees.end()) stand.reject("kind", text("is wrong: there is no tree \"{}\"", kind));
        biome.trees.push_back({static_cast<size_t>(found - nature.trees.begin()), stand.number("chance", 0.1, 0, 1)});
        total += biome.trees.back().chance;
    });
    if (total > 1.0 + 1e-9) in.reject("trees", "has chances that add up to more than 1");
}

/// A biome's shade also falls on its neighbours' plants, so this comes once they are all known.
void read_shade(const Content& content, std::span<const StateId> states, Biome& biome, Definition& in) {
    const std::string shade = in.string("shade", "");
    if (shade.empty()) return;
    for (const StateId state : states) {
        if (content.property(state, "shade").empty()) continue;
        const std::optional<StateId> shaded = content.with(state, "shade", shade);
        if (!shaded) {
            return in.reject("shade", text("is wrong: {} has no shade \"{}\"", content[state].type->name, shade));
        }
        biome.shades.emplace_back(state, *shaded);
    }
}

void read_ore(Nature& nature, const std::string& name, Definition& in) {
    Ore& ore = nature.ores.emplace_back();
    for (const auto& [host, block] : in.object("replaces")) {
        if (!block.as<std::string>()) return in.reject("replaces", "must give a block for each rock");
        const StateId rock = in.ground_from("replaces", host);
        ore.hosts.emplace_back(rock, in.ground_from("replaces", *block.as<std::string>()));
    }
    if (ore.hosts.empty()) in.reject("replaces", "is missing");
    ore.heights = in.range("heights", any_height, any_height);
    if (in.any("peak")) ore.peak = in.integer("peak", ore.heights.low, ore.heights.low, ore.heights.high);
    ore.veins = in.number("veins", 1, 0, 256);
    ore.radius = in.number("radius", 1.5, 0.5, Ore::max_radius);
    ore.key = fnv1a(name);
}

void read_terrain(Nature& nature, Definition& in) {
    if (in.any("lava")) nature.lava = in.fluid("lava");
    if (in.any("strata")) nature.strata.clear();
    in.each("strata", [&](Definition& layer) {
        const StateId state = layer.ground("block");
        if (nature.falls(state)) layer.reject("block", "cannot be one that falls");
        const int highest = nature.strata.empty() ? any_height.high + 1 : nature.strata.back().below - 1;
        const int below = nature.strata.empty() ? highest : layer.integer("below", highest, any_height.low, highest);
        nature.strata.push_back({state, below});
    });
}

/// One definition, with what it inherits.
struct Entry {
    std::string place;
    std::string name;
    Json json;
};

/// Those of one list that remain. The trees come first, and are added to `trees`.
std::vector<Entry> gather(const DefinitionBook& book, std::string_view list, const Content& content,
                          std::set<std::string>& trees) {
    std::vector<Entry> entries;
    for (const DefinitionBook::Entry& written : book.entries()) {
        if (written.list->key != list) continue;
        std::optional<Json::Object> fields = without_removed_nature(written, book, content, trees);
        if (!fields) continue;
        if (list == "trees") trees.insert(written.name);
        entries.push_back({written.place, written.name, *std::move(fields)});
    }
    return entries;
}

Result<> within(const Entry& entry, const Result<>& result) {
    if (result) return {};
    return fail("{}: {}", entry.place, result.error().message);
}

template <class Read>
Result<> read_all(const Content& content, const std::vector<Entry>& entries, Read read) {
    for (const Entry& entry : entries) {
        Definition in(entry.json, content);
        read(entry.name, in);
        UNMOOR_TRY(within(entry, in.finish()));
    }
    return {};
}

}  // namespace

Result<std::shared_ptr<const Nature>> load_nature(const Content& content) {
    DefinitionBook book(DefinitionBook::Lists::terrain);
    std::vector<Json> documents;
    documents.reserve(content.files().size());
    std::vector<Entry> settings;
    for (const ContentFile& file : content.files()) {
        UNMOOR_LET(root, Json::parse(file.data));
        Members document(documents.emplace_back(std::move(root)));
        UNMOOR_TRY(book.add_tables(document));
        if (const Json* terrain = document.any("terrain")) settings.push_back({file.name + ": terrain", "", *terrain});
    }
    for (size_t i = 0; i < documents.size(); ++i) UNMOOR_TRY(book.add_entries(content.files()[i].name, documents[i]));
    std::set<std::string> tree_names;
    const std::vector<Entry> trees = gather(book, "trees", content, tree_names);
    const std::vector<Entry> biomes = gather(book, "biomes", content, tree_names);
    const std::vector<Entry> ores = gather(book, "ores", content, tree_names);

    Nature nature{.content = content, .water = content.sea()};
    UNMOOR_TRY(read_all(content, settings, [&](const std::string&, Definition& in) { read_terrain(nature, in); }));
    UNMOOR_TRY(read_all(content, trees, [&](const std::string& name, Definition& in) { read_tree(nature, name, in); }));
    UNMOOR_TRY(read_all(content, ores, [&](const std::string& name, Definition& in) { read_ore(nature, name, in); }));
    UNMOOR_TRY(read_all(content, biomes, [&](const std::string& name, Definition& in) {
        read_biome(nature, name, in);
        in.any("shade");
    }));
    const std::vector<StateId> states = nature.states();
    for (size_t i = 0; i < biomes.size(); ++i) {
        Definition in(biomes[i].json, content);
        read_shade(content, states, nature.biomes[i], in);
        UNMOOR_TRY(within(biomes[i], in.fault()));
    }
    return std::make_shared<const Nature>(std::move(nature));
}

}  // namespace unmoor
