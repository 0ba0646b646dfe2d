#include "ui/settings.hpp"

#include <cmath>

#include "base/languages.hpp"
#include "base/text.hpp"
#include "base/user_files.hpp"
#include "content/json_repeats.hpp"

namespace unmoor {
namespace {

constexpr std::string_view key_prefix = "key_";
constexpr std::string_view pack_key = "texture_pack";
constexpr std::string_view language_key = "language";
constexpr std::array word_settings{std::pair("player_name", &Settings::player_name),
                                   std::pair("last_server", &Settings::last_server)};
constexpr size_t max_faults = 50;

Result<> take_entry(const std::string& name, const Json& value, const std::function<bool(const std::string&)>& is_key,
                    Settings& settings) {
    if (const auto row = std::ranges::find(number_settings, name, &NumberSetting::name); row != number_settings.end()) {
        const auto* number = value.as<double>();
        if (!number || *number < row->least || *number > row->most) {
            return fail("\"{}\" must be a number from {} to {}", name, row->least, row->most);
        }
        settings.*row->value = nearest_value(*row, *number);
        return {};
    }
    if (const auto row = std::ranges::find(flag_settings, name, &FlagSetting::name); row != flag_settings.end()) {
        if (!value.as<bool>()) return fail("\"{}\" must be true or false", name);
        settings.*row->value = *value.as<bool>();
        return {};
    }
    for (const auto& [key, member] : word_settings) {
        if (name != key) continue;
        if (!value.as<std::string>()) return fail("\"{}\" must be text", name);
        settings.*member = *value.as<std::string>();
        return {};
    }
    if (name == language_key) {
        const auto* code = value.as<std::string>();
        if (!code || !is_language_code(*code)) return fail(R"("{}" must be a code such as "de", or empty)", name);
        settings.language = *code;
        return {};
    }
    if (name == pack_key) {
        const auto* pack = value.as<std::string>();
        if (!pack || pack->find('/') != std::string::npos || *pack == "..") {
            return fail("\"{}\" must be the name of a folder in {}", name, texture_packs_folder().string());
        }
        settings.texture_pack = *pack;
        return {};
    }
    const std::string_view action =
        name.starts_with(key_prefix) ? std::string_view(name).substr(key_prefix.size()) : "";
    if (const auto row = std::ranges::find(action_types, action, &ActionType::name); row != action_types.end()) {
        const auto* key = value.as<std::string>();
        if (!key || !is_key(*key)) {
            return fail("\"{}\" must be the name of a key, such as \"{}\"", name, row->usual_key);
        }
        settings.keys.bind(static_cast<Action>(row - action_types.begin()), *key);
        return {};
    }
    settings.unknown[name] = value.dump();
    return fail("\"{}\" is not a known setting", printable(name.substr(0, 60)));
}

}  // namespace

Settings Settings::modest() {
    return {.render_distance = 7.0,
            .shadow_quality = 0.0,
            .water_quality = 0.0,
            .anisotropic_filtering = 0.0,
            .msaa_samples = 1.0,
            .window_width = 1280.0,
            .window_height = 720.0};
}

double nearest_value(const NumberSetting& setting, double wanted) {
    const double value = std::clamp(wanted, setting.least, setting.most);
    // By way of the inverse, so that 0.05 × 23 is 1.15.
    return setting.step == 0.0   ? std::exp2(std::round(std::log2(value)))
           : setting.step >= 1.0 ? std::round(value / setting.step) * setting.step
                                 : std::round(value / setting.step) / std::round(1.0 / setting.step);
}

Result<std::vector<std::string>> parse_settings(std::string_view json,
                                                const std::function<bool(const std::string&)>& is_key,
                                                Settings& settings) {
    std::vector<std::string> faults;
    if (trimmed(json).empty()) return faults;
    UNMOOR_LET(parsed, parse_json_with_repeats(json));
    const auto* entries = parsed.value.as<Json::Object>();
    if (!entries) return fail("the settings must stand between {{ and }}");
    for (const std::string& name : parsed.repeated_keys) {
        faults.push_back(text("\"{}\" is given twice, and the last counts", printable(name.substr(0, 60))));
    }
    for (const auto& [name, value] : *entries) {
        if (const Result<> taken = take_entry(name, value, is_key, settings); !taken) {
            faults.push_back(taken.error().message);
        }
    }
    if (faults.size() > max_faults) faults.resize(max_faults);
    return faults;
}

std::string write_settings(const Settings& settings) {
    std::string lines;
    const auto add = [&](std::string_view name, const std::string& json) {
        lines += text("{}  {}: {}", lines.empty() ? "" : ",\n", Json(std::string(name)).dump(), json);
    };
    for (const NumberSetting& row : number_settings) add(row.name, text("{}", settings.*row.value));
    for (const FlagSetting& row : flag_settings) add(row.name, settings.*row.value ? "true" : "false");
    add(language_key, Json(settings.language).dump());
    add(pack_key, Json(settings.texture_pack).dump());
    for (const auto& [key, member] : word_settings) add(key, Json(settings.*member).dump());
    for (size_t action = 0; action < action_types.size(); ++action) {
        add(text("{}{}", key_prefix, action_types[action].name),
            Json(settings.keys[static_cast<Action>(action)]).dump());
    }
    for (const auto& [name, json] : settings.unknown) add(name, json);
    return "{\n" + lines + "\n}\n";
}

SettingsFile::SettingsFile(fs::path path, Settings defaults, const std::function<bool(const std::string&)>& is_key)
    : path_(std::move(path)), saved_(std::move(defaults)) {
    if (std::error_code ignored; !fs::exists(path_, ignored)) return;
    const Result<std::string> json = read_text_file(path_);
    const Result<std::vector<std::string>> faults = json ? parse_settings(*json, is_key, saved_) : json.error();
    if (faults) {
        faults_ = *faults;
        return;
    }
    const Result<> kept = keep_old();
    faults_ = {printable(faults.error().message),
               kept ? text("the defaults are in use, and the file is kept as {}.old", path_.filename().string())
                    : kept.error().message};
}

Result<> SettingsFile::keep_old() {
    std::error_code error;
    if (is_copied_ || !fs::exists(path_, error)) return {};
    fs::copy_file(path_, path_.string() + ".old", fs::copy_options::overwrite_existing, error);
    if (error) return fail("{}: cannot be copied before it is replaced: {}", path_.string(), error.message());
    is_copied_ = true;
    return {};
}

Result<> SettingsFile::save(const Settings& settings) {
    if (settings == saved_) return {};
    if (!faults_.empty()) UNMOOR_TRY(keep_old());
    UNMOOR_TRY(replace_file(path_, write_settings(settings)));
    saved_ = settings;
    return {};
}

}  // namespace unmoor
