#include "content/fluid_inheritance.hpp"

namespace unmoor {
namespace {

/// Returns a function that copies the fields which a key stands for, unless that key is written.
template <class Type>
auto copier(Type& child, const Type& parent, const Json::Object& written) {
    return [&](std::string_view key, auto... fields) {
        if (!written.contains(key)) ((child.*fields = parent.*fields), ...);
    };
}

}  // namespace

void inherit(FluidType& child, FluidId id, const FluidType& parent, const Json::Object& written) {
    const auto copy = copier(child, parent, written);
    copy("density", &FluidType::density);
    copy("drag", &FluidType::drag);
    copy("current_speed", &FluidType::current_speed);
    copy("swells", &FluidType::swells);
    copy("max_level", &FluidType::max_level);
    copy("damage", &FluidType::damage);
    copy("ticker", &FluidType::ticker);
    copy("interactions", &FluidType::touch, &FluidType::meetings);
    copy("shaders", &FluidType::shaders);
    copy("translucent", &FluidType::translucent);
    copy("effect", &FluidType::effect);
    copy("particles", &FluidType::particles);
    copy("sounds", &FluidType::sounds);
    if (parent.flowing_texture != parent.texture) copy("flowing_texture", &FluidType::flowing_texture);
    if (!written.contains("light")) child.optics.emission = parent.optics.emission;
    if (!written.contains("opacity")) child.optics.opacity = parent.optics.opacity;
    if (child.ticker.can_demote) child.ticker.spreads = id;
}

void inherit(FluidEffect& child, FluidEffectId /*id*/, const FluidEffect& parent, const Json::Object& written) {
    const auto copy = copier(child, parent, written);
    copy("fog", &FluidEffect::fog, &FluidEffect::fog_colour, &FluidEffect::fog_start, &FluidEffect::fog_end);
    copy("colour_filter", &FluidEffect::colour_filter);
    copy("saturation", &FluidEffect::saturation);
    copy("distortion", &FluidEffect::distortion_amplitude, &FluidEffect::distortion_frequency);
    copy("particles", &FluidEffect::particles);
    copy("movement", &FluidEffect::movement);
}

}  // namespace unmoor
