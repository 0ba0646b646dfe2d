#include "content/fluid_reader.hpp"

#include "content/loader.hpp"
#include "content/texture_recipe.hpp"

namespace unmoor {
namespace {

float single(Members& members, std::string_view key, float fallback, double low, double high) {
    return static_cast<float>(members.number(key, fallback, low, high));
}

/// Reads the object under `key`, or an empty one, with `read(fields)`.
template <class Read>
void read_part(Members& members, std::string_view key, Read read) {
    const Json part = members.object(key);
    Members fields(part);
    read(fields);
    members.adopt(key, fields.finish());
}

glm::vec3 read_colour(Members& members, std::string_view key, glm::vec3 fallback) {
    if (!members.any(key)) return fallback;
    const std::string written = members.string(key);
    const auto recipe = TextureRecipe::parse("plain " + written, {});
    if (recipe && written.find(' ') == std::string::npos) return recipe->colours[0];
    members.reject(key, "must be a colour such as \"#1f6f9c\"");
    return fallback;
}

FluidId read_fluid_name(Members& members, std::string_view key, const FluidNames& names, FluidId fallback = {}) {
    if (!members.any(key)) return fallback;
    const std::string name = members.string(key);
    const std::optional<FluidId> id = names.fluid(name);
    if (!id) members.reject(key, text("is \"{}\", which is no fluid", name));
    return id.value_or(fallback);
}

FluidParticles read_particles(Members& members) {
    FluidParticles particles;
    read_part(members, "particles", [&](Members& fields) {
        particles = {
            static_cast<FluidParticles::System>(fields.choice("system", {"none", "spray", "bubbles", "embers"})),
            read_colour(fields, "colour", particles.colour), single(fields, "scale", 1.0F, 0.1, 10)};
    });
    return particles;
}

void read_ticker(Members& fields, FluidId self, const FluidNames& names, FluidTicker& ticker) {
    ticker.flow_ticks =
        static_cast<u16>(std::lround(fields.number("flow_rate", 0.25, tick_seconds, 60) * ticks_per_second));
    ticker.can_demote = fields.flag("can_demote", true);
    ticker.supported_by = read_fluid_name(fields, "supported_by", names);
    ticker.spreads = ticker.can_demote ? self : read_fluid_name(fields, "spreads", names);
    ticker.level_drop = static_cast<u8>(fields.integer("level_drop", 1, 1, 15));
    ticker.renews = fields.flag("renews");
    if (ticker.renews && ticker.supported_by == FluidId::none) fields.reject("renews", "needs \"supported_by\"");
}

void read_interactions(Members& fields, const FluidNames& names, FluidType& type) {
    type.touch = static_cast<FluidTouch>(fields.choice("touch", {"none", "quench", "ignite"}));
    for (const Json& written : fields.array("meet")) {
        Members line(written);
        if (!line.any("fluid")) line.reject("fluid", "is missing");
        const Result<CellValue> block = names.content.parse(line.string("becomes"));
        if (!block) line.reject("becomes", "is wrong: " + block.error().message);
        type.meetings.push_back({read_fluid_name(line, "fluid", names), line.choice("from", {"around", "above"}) == 1,
                                 block ? block->state : StateId::air});
        fields.adopt("meet", line.finish());
    }
}

void read_look(Members& members, const FluidNames& names, FluidType& type) {
    type.optics = {ContentLoader::read_light(members),
                   static_cast<u8>(members.integer("opacity", 1, 0, Light::max_level))};
    type.texture = names.texture(members, "texture");
    type.flowing_texture = members.any("flowing_texture") ? names.texture(members, "flowing_texture") : type.texture;
    for (const std::string& shader : members.strings("shaders")) {
        if (shader != "ripples" && shader != "churns") members.reject("shaders", R"(may hold "ripples" and "churns")");
        type.shaders |= shader == "ripples" ? FluidType::ripples : FluidType::churns;
    }
    type.translucent = members.flag("translucent");
    if (members.any("effect")) {
        const std::string name = members.string("effect");
        type.effect = names.effect(name).value_or(FluidEffectId::none);
        if (type.effect == FluidEffectId::none) {
            members.reject("effect", text("is \"{}\", which is no fluid effect", name));
        }
    }
    type.particles = read_particles(members);
    type.sounds = members.string("sounds", "water");
}

}  // namespace

FluidType read_fluid_type(const std::string& name, Members& members, const FluidNames& names) {
    FluidType type{name};
    type.density = single(members, "density", type.density, 1, 100'000);
    type.drag = single(members, "drag", type.drag, 0, 100);
    type.current_speed = single(members, "current_speed", type.current_speed, 0, 10);
    type.swells = members.flag("swells");
    type.max_level = static_cast<u8>(members.integer("max_level", type.max_level, 1, 15));
    type.damage = static_cast<u8>(members.integer("damage", 0, 0, 255));
    read_part(members, "ticker", [&](Members& fields) {
        read_ticker(fields, names.fluid(name).value_or(FluidId::none), names, type.ticker);
    });
    read_part(members, "interactions", [&](Members& fields) { read_interactions(fields, names, type); });
    read_look(members, names, type);
    return type;
}

FluidEffect read_fluid_effect(const std::string& name, Members& members) {
    FluidEffect effect{name};
    read_part(members, "fog", [&](Members& fields) {
        effect.fog = static_cast<FluidEffect::Fog>(fields.choice("mode", {"colour", "lit", "sky"}));
        effect.fog_colour = read_colour(fields, "colour", effect.fog_colour);
        effect.fog_start = single(fields, "start", effect.fog_start, -100, 1000);
        effect.fog_end = single(fields, "end", effect.fog_end, 0.1, 1000);
        if (effect.fog_end <= effect.fog_start) fields.reject("end", "must lie beyond \"start\"");
    });
    effect.colour_filter = read_colour(members, "colour_filter", effect.colour_filter);
    effect.saturation = single(members, "saturation", effect.saturation, 0, 4);
    read_part(members, "distortion", [&](Members& fields) {
        effect.distortion_amplitude = single(fields, "amplitude", 0.0F, 0, 0.1);
        effect.distortion_frequency = single(fields, "frequency", 0.0F, 0, 100);
    });
    effect.particles = read_particles(members);
    read_part(members, "movement", [&](Members& fields) {
        const auto share = [&](std::string_view key) { return single(fields, key, 1.0F, 0, FluidMovement::most); };
        effect.movement = {share("rise"), share("dive"), share("sink"), share("swim"),
                           single(fields, "wade", 1.0F, 0, 1)};
    });
    return effect;
}

}  // namespace unmoor
