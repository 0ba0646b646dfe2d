#include "render/programs.hpp"

namespace unmoor {

Result<Programs> Programs::load(ShaderFeatures features) {
    struct ShaderRecipe {
        const char* vertex;
        const char* fragment;
        std::string_view options;
    };
    // By `Shader`. Only those that are SEAMLESS may be filtered across the edge of a texture.
    constexpr auto recipes = std::to_array<ShaderRecipe>({
        {"block.vert", "block.frag", "SEAMLESS"},
        {"block.vert", "block.frag", "CUTOUT"},
        {"block.vert", "block.frag", "HAZE SEAMLESS"},
        {"block.vert", "block.frag", "HAZE CUTOUT"},
        {"block.vert", "block.frag", "BATCH SEAMLESS"},
        {"block.vert", "block.frag", "BATCH CUTOUT"},
        {"block.vert", "fluid.frag", "FLUID SEAMLESS"},
        {"block.vert", "fluid.frag", "FLUID CALM"},
        {"figure.vert", "fluid.frag", "FLUID SEAMLESS"},
        {"figure.vert", "block.frag", "CUTOUT"},
        {"figure.vert", "block.frag", ""},
        {"figure.vert", "flame.frag", ""},
        {"figure.vert", "veil.frag", ""},
        {"smoke.vert", "smoke.frag", ""},
        {"figure.vert", "glow.frag", ""},
        {"sky.vert", "sky.frag", ""},
        {"heavens.vert", "heavens.frag", ""},
        {"cloud.vert", "cloud.frag", ""},
        {"far.vert", "far.frag", ""},
        {"block.vert", "ghost.frag", ""},
        {"sea.vert", "sea.frag", ""},
        {"sea.vert", "sea.frag", "SHORE"},
        {"sea.vert", "sea.frag", "WAKE"},
        {"sea.vert", "sea.frag", "SHORE WAKE"},
        {"sea.vert", "sea_depth.frag", "DEPTH"},
        {"dry_box.vert", "dry_box.frag", ""},
        {"screen.vert", "ripples.frag", ""},
        {"wake.vert", "wake.frag", ""},
        {"spray.vert", "spray.frag", ""},
        {"screen.vert", "shafts.frag", ""},
        {"block.vert", "caster.frag", ""},
        {"block.vert", "caster.frag", "CUTOUT"},
        {"block.vert", "caster.frag", "BATCH CUTOUT"},
        {"figure.vert", "caster.frag", "CUTOUT"},
    });
    Programs programs;
    programs.features_ = features;
    const size_t count = features.shadows ? recipes.size() : raw(Shader::opaque_caster);
    for (const ShaderRecipe& recipe : std::span(recipes).first(count)) {
        // Above the lowest quality, only the fullest of the sea's programs is used.
        if (features.water > 0 && recipe.fragment == std::string_view("sea.frag") && recipe.options != "SHORE WAKE") {
            programs.all_.emplace_back();
            continue;
        }
        std::string defines = features.shadows ? "#define SHADOWS\n" : "";
        if (features.water > 0) defines += "#define REFRACTION\n";
        if (features.water > 1) defines += "#define REFLECTION\n";
        if (features.anisotropic) defines += "#define ANISOTROPIC\n";
        if (features.multisampled && recipe.fragment != std::string_view("caster.frag")) {
            defines += "#define MULTISAMPLED\n";
        }
        for (const std::string_view option : split(recipe.options, ' ')) {
            if (!option.empty()) defines += text("#define {}\n", option);
        }
        UNMOOR_LET(program, gl::Program::load(recipe.vertex, recipe.fragment, defines));
        programs.all_.push_back(std::move(program));
    }
    return programs;
}

}  // namespace unmoor
