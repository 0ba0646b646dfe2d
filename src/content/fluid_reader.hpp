#pragma once

#include <functional>
#include <span>

#include "content/content.hpp"
#include "content/json.hpp"

// Definitions of fluids and their effects, from a content file or while a world runs.
namespace unmoor {

/// The lookups that resolve the names in a definition. A name that is not found makes its member fail.
struct FluidNames {
    const Content& content;
    std::function<std::optional<FluidId>(std::string_view)> fluid;
    std::function<std::optional<FluidEffectId>(std::string_view)> effect;
    std::function<TextureId(Members&, std::string_view key)> texture;
};

FluidType read_fluid_type(const std::string& name, Members& members, const FluidNames& names);
FluidEffect read_fluid_effect(const std::string& name, Members& members);

}  // namespace unmoor
