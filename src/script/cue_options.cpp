#include "script/cue_options.hpp"

#include <charconv>

#include "script/api.hpp"

namespace unmoor::lua {
namespace {

constexpr std::string_view cue_place_keys = "at block on to name";
constexpr std::string_view sound_cue_keys = "offset seconds gain pitch range";
constexpr std::string_view particle_cue_keys =
    "offset seconds rate texture colour end_colour size growth life velocity spread area gravity drag wind opacity "
    "glow collide carried";
/// A year, in seconds.
constexpr double longest_cue = 3.2e7;

void read_cue_number(const Value& value, float low, float high, float& number) {
    if (!value.given()) return;
    // The bounds are compared as floats, or the 0.01 of a script would be under the 0.01 of a limit.
    const auto given = static_cast<float>(std::clamp(value.number(), -1e30, 1e30));
    if (given < low || given > high) value.reject(text("a number from {} to {}", low, high));
    number = given;
}

/// A number stands for itself on every axis if none may be negative.
void read_cue_vector(const Value& value, float low, float high, glm::vec3& vector) {
    if (!value.given()) return;
    const Vec3 given = low == 0.0F && value.is_number() ? Vec3(value.number()) : value.vector();
    if (glm::clamp(given, double{low}, double{high}) != given) {
        value.reject(text("from {} to {} on each axis", low, high));
    }
    vector = given;
}

void read_cue_range(const Value& value, float low, float high, std::array<float, 2>& range) {
    if (!value.given()) return;
    if (value.is_table() && (!value.item(2).given() || value.item(3).given())) {
        value.reject("a number, or {least, most}");
    }
    read_cue_number(value.is_table() ? value.item(1) : value, low, high, range[0]);
    read_cue_number(value.is_table() ? value.item(2) : value, range[0], high, range[1]);
}

glm::vec3 cue_colour_of(const Value& value) {
    const std::string word = value.string();
    const char* const end = word.data() + word.size();
    u32 rgb = 0;
    if (word.size() != 7 || word[0] != '#' || std::from_chars(word.data() + 1, end, rgb, 16).ptr != end) {
        value.reject("a colour such as \"#80a0ff\"");
    }
    return glm::vec3(rgb >> 16U, rgb >> 8U & 255U, rgb & 255U) / 255.0F;
}

void read_particle_options(const Value& options, const Content& content, ParticleCue& cue) {
    constexpr float most = ParticleCue::max_amount;
    if (const Value texture = options["texture"]; texture.given()) {
        cue.texture = cue_name_of(texture);
        if (!particle_texture_named(content, cue.texture)) {
            texture.reject(R"(a mod's picture such as "demo:spark.png", an item or a block)");
        }
    }
    if (const Value count = options["count"]; count.given()) {
        cue.count = static_cast<u32>(count.integer(0, ParticleCue::max_count));
    }
    if (const Value colour = options["colour"]; colour.given()) {
        cue.colour = cue_colour_of(colour);
        cue.end_colour.reset();
    }
    if (const Value colour = options["end_colour"]; colour.given()) cue.end_colour = cue_colour_of(colour);
    read_cue_number(options["rate"], 0.0F, ParticleCue::max_rate, cue.rate);
    read_cue_range(options["size"], ParticleCue::min_size, ParticleCue::max_size, cue.size);
    read_cue_range(options["life"], 0.0F, ParticleCue::max_life, cue.life);
    read_cue_number(options["growth"], 0.0F, ParticleCue::max_size, cue.growth);
    read_cue_vector(options["velocity"], -most, most, cue.velocity);
    read_cue_vector(options["spread"], 0.0F, most, cue.spread);
    read_cue_vector(options["area"], 0.0F, most, cue.area);
    read_cue_number(options["gravity"], -most, most, cue.gravity);
    read_cue_number(options["drag"], 0.0F, most, cue.drag);
    read_cue_number(options["wind"], 0.0F, 1.0F, cue.wind);
    read_cue_number(options["opacity"], 0.0F, 1.0F, cue.opacity);
    cue.glows = options["glow"].boolean(cue.glows);
    cue.collides = options["collide"].boolean(cue.collides);
    cue.is_carried = options["carried"].boolean(cue.is_carried);
}

}  // namespace

void check_cue_options(const Value& options, CueKind kind, bool starts) {
    if (!options.given()) return;
    const bool is_sound = kind == CueKind::sound;
    std::string keys(is_sound ? sound_cue_keys : particle_cue_keys);
    if (starts) keys += text(" {} {}", cue_place_keys, is_sound ? "loop" : "like count");
    const std::vector<std::string_view> known = split(keys, ' ');
    options.for_each_field([&](const std::string& key, const Value& /*value*/) {
        if (std::ranges::count(known, key) == 0) {
            throw ScriptError(text("there is no option \"{}\"; there are {}", key, replace_all(keys, " ", ", ")));
        }
    });
}

void read_cue_options(const Value& options, const Content& content, u64 tick, Cue& cue) {
    read_cue_vector(options["offset"], -Cue::max_offset, Cue::max_offset, cue.offset);
    if (const Value seconds = options["seconds"]; seconds.given()) {
        cue.until = tick + std::max<u64>(1, std::llround(number_within(seconds, 0, longest_cue) * ticks_per_second));
    }
    if (cue.particles) read_particle_options(options, content, *cue.particles);
    if (!cue.sound) return;
    read_cue_number(options["gain"], 0.0F, SoundCue::max_gain, cue.sound->gain);
    read_cue_number(options["pitch"], SoundCue::min_pitch, SoundCue::max_pitch, cue.sound->pitch);
    read_cue_number(options["range"], 1.0F, SoundCue::max_range, cue.sound->range);
}

ParticleCue particles_like(const Value& like) {
    enum class Preset : u8 { smoke, steam, fire, sparks, bubbles };
    static constexpr std::array<std::string_view, 5> names{"smoke", "steam", "fire", "sparks", "bubbles"};
    if (!like.given()) return {};
    switch (choice_of<Preset>(like, names)) {
    case Preset::smoke:
        return {.colour = glm::vec3(0.2F),
                .end_colour = glm::vec3(0.7F),
                .size = {0.3F, 0.45F},
                .life = {3.0F, 4.5F},
                .growth = 5.5F,
                .velocity = {0.0F, 2.0F, 0.0F},
                .spread = {0.25F, 0.3F, 0.25F},
                .area = glm::vec3(0.04F),
                .gravity = -0.6F,
                .drag = 0.7F,
                .wind = 0.15F,
                .opacity = 0.7F};
    case Preset::steam:
        return {.size = {0.15F, 0.25F},
                .life = {0.8F, 1.4F},
                .growth = 5.0F,
                .velocity = {0.0F, 3.0F, 0.0F},
                .spread = {0.5F, 0.8F, 0.5F},
                .gravity = -1.0F,
                .drag = 2.0F,
                .wind = 0.15F,
                .opacity = 0.6F};
    case Preset::fire:
        return {.colour = {1.0F, 0.85F, 0.3F},
                .end_colour = glm::vec3(0.9F, 0.15F, 0.03F),
                .size = {0.25F, 0.4F},
                .life = {0.4F, 0.8F},
                .growth = 0.6F,
                .velocity = {0.0F, 0.8F, 0.0F},
                .spread = glm::vec3(0.25F),
                .area = glm::vec3(0.12F),
                .gravity = -2.0F,
                .wind = 0.05F,
                .opacity = 1.0F,
                .glows = true};
    case Preset::sparks:
        return {.colour = {1.0F, 0.9F, 0.45F},
                .end_colour = glm::vec3(1.0F, 0.3F, 0.05F),
                .size = {0.05F, 0.09F},
                .life = {0.5F, 1.2F},
                .velocity = {0.0F, 3.0F, 0.0F},
                .spread = glm::vec3(2.5F),
                .gravity = 10.0F,
                .drag = 0.5F,
                .opacity = 1.0F,
                .glows = true};
    case Preset::bubbles:
        return {.colour = {0.8F, 0.93F, 1.0F},
                .size = {0.06F, 0.14F},
                .life = {0.8F, 1.6F},
                .growth = 1.4F,
                .spread = glm::vec3(0.5F),
                .area = glm::vec3(0.15F),
                .gravity = -2.5F,
                .drag = 2.5F,
                .opacity = 0.6F};
    }
    return {};
}

std::string cue_name_of(const Value& name) {
    if (name.string().size() > Cue::max_name_bytes) name.reject(text("at most {} bytes", Cue::max_name_bytes));
    return name.string();
}

}  // namespace unmoor::lua
