#include "render/shader_dump.hpp"

#include <algorithm>

#include "base/process.hpp"
#include "base/system.hpp"
#include "base/user_files.hpp"
#include "render/programs.hpp"

namespace unmoor {
namespace {

fs::path shader_dump_folder() {
    return environment_value("UNMOOR_SHADER_DUMP");
}

/// Stands for a member of `ShaderFeatures`, whether that is a flag or a level.
struct FeatureLevel {
    static constexpr int most = 3;
    int value = 0;

    template <class Member>
    operator Member() const {
        return static_cast<Member>(value);
    }
};

/// Appends each `ShaderFeatures` whose first members are `levels`. It finds the members by counting them, so a new one
/// needs no entry here.
template <class... Levels>
void list_shader_variants(std::vector<ShaderFeatures>& variants, Levels... levels) {
    if constexpr (requires { ShaderFeatures{levels..., FeatureLevel()}; }) {
        for (int value = 0; value <= FeatureLevel::most; ++value) {
            list_shader_variants(variants, levels..., FeatureLevel{value});
        }
    } else if (const ShaderFeatures features{levels...}; std::ranges::count(variants, features) == 0) {
        variants.push_back(features);
    }
}

}  // namespace

Result<> dump_shader(const std::string& program, bool is_fragment, const std::string& source) {
    const fs::path folder = shader_dump_folder();
    if (folder.empty()) return {};
    const std::string name = program + (is_fragment ? ".frag" : ".vert");
    UNMOOR_TRY(replace_file(folder / "web" / name, text("{}{}", gl::web_preamble, source)));
    return replace_file(folder / name, text("{}{}", gl::desktop_preamble, source));
}

Result<> dump_shader_variants() {
    std::vector<ShaderFeatures> variants;
    if (!shader_dump_folder().empty()) list_shader_variants(variants);
    for (const ShaderFeatures& features : variants) UNMOOR_TRY(Programs::load(features));
    return {};
}

}  // namespace unmoor
