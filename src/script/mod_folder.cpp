#include "script/mod_folder.hpp"

#include "base/log.hpp"
#include "base/user_files.hpp"
#include "content/json.hpp"
#include "script/media_check.hpp"

namespace unmoor {
namespace {

constexpr const char* choice_name = "mods.json";
constexpr size_t max_mod_entries = 10'000;

bool is_mod_name(std::string_view name) {
    return !name.empty() && name.size() <= 32 && name != "missing" &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

/// Has `read` take the members of a text that is one JSON object.
Result<> read_members(std::string_view written, const std::string& origin, const std::function<void(Members&)>& read) {
    const Result<Json> json = Json::parse(written);
    if (!json) return fail("{}: {}", origin, json.error().message);
    Members members(*json);
    read(members);
    if (const Result<> sound = members.finish(); !sound) return fail("{}: {}", origin, sound.error().message);
    return {};
}

class ModOrder {
public:
    ModPlan plan;

    explicit ModOrder(std::span<const std::string> wanted) {
        for (const std::string& word : wanted) {
            const Result<ModFolder> mod = find_mod(word);
            if (!mod) {
                plan.faults.push_back(mod.error().message);
            } else if (const auto [known, added] = chosen_.emplace(mod->name, *mod);
                       !added && word.find('/') != std::string::npos) {
                known->second = *mod;
            }
        }
        for (std::vector<std::string> unvisited = names(); !unvisited.empty();) {
            const ModFolder mod = chosen_.at(unvisited.back());
            unvisited.pop_back();
            for (const std::string& name : mod.depends) {
                if (chosen_.contains(name) || !is_mod_name(name)) continue;
                const Result<ModFolder> needed = find_mod(name);
                if (needed && chosen_.emplace(name, *needed).second) unvisited.push_back(name);
            }
        }
        if (chosen_.contains(game_mod_name)) add(game_mod_name);
        for (const std::string& name : names()) add(name);
    }

private:
    std::vector<std::string> names() const {
        std::vector<std::string> all;
        all.reserve(chosen_.size());
        for (const auto& [name, mod] : chosen_) all.push_back(name);
        return all;
    }

    /// Whether it is in the plan.
    bool add(const std::string& name) {
        if (const auto known = verdicts_.find(name); known != verdicts_.end()) return known->second;
        const ModFolder& mod = chosen_.at(name);
        path_.push_back(name);
        std::string fault;
        for (const std::string& needed : mod.depends) {
            if (!chosen_.contains(needed)) {
                fault = text("it depends on {}, which is not installed", needed);
            } else if (std::ranges::count(path_, needed) > 0) {
                fault = text("it and {} depend on each other", needed);
            } else if (!add(needed)) {
                fault = text("it depends on {}, which is left out", needed);
            }
        }
        for (const std::string& other : mod.after) {
            if (chosen_.contains(other) && !leads_back(other)) add(other);
        }
        path_.pop_back();
        fault.empty() ? plan.mods.push_back(mod)
                      : plan.faults.push_back(text("the mod {} is left out: {}", name, fault));
        return verdicts_[name] = fault.empty();
    }

    /// Whether a mod needs one of those that are being added, however indirectly.
    bool leads_back(const std::string& name) const {
        std::vector<std::string> reached{name};
        for (size_t next = 0; next < reached.size(); ++next) {
            if (std::ranges::count(path_, reached[next]) > 0) return true;
            for (const std::string& needed : chosen_.at(reached[next]).depends) {
                if (chosen_.contains(needed) && std::ranges::count(reached, needed) == 0) reached.push_back(needed);
            }
        }
        return false;
    }

    std::map<std::string, ModFolder> chosen_;
    std::map<std::string, bool> verdicts_;
    std::vector<std::string> path_;
};

bool is_media(const fs::path& path) {
    const fs::path folder = path.parent_path();
    return (folder == "sounds" && path.extension() == ".ogg") || (folder == "pictures" && path.extension() == ".png") ||
           (folder == "models" && path.extension() == ".bbmodel") || (folder == "locale" && path.extension() == ".po");
}

/// The error has no path, since clients are sent it with the content.
Result<Bitmap> read_picture(const fs::path& file) {
    const Result<Bytes> png = read_file(file, max_mod_bytes);
    return png ? Bitmap::from_png(*png) : Error{replace_all(png.error().message, file.string() + ": ", "")};
}

}  // namespace

Result<ModFolder> read_mod_folder(const fs::path& path) {
    const fs::path file = path / mod_manifest_name;
    UNMOOR_LET(written, read_text_file(file));
    UNMOOR_LET(mod, parse_mod_manifest(written, file.string()));
    mod.path = path;
    return mod;
}

Result<ModFolder> parse_mod_manifest(std::string_view written, const std::string& origin) {
    if (written.starts_with("\xef\xbb\xbf")) written.remove_prefix(3);
    ModFolder mod;
    UNMOOR_TRY(read_members(written, origin, [&](Members& members) {
        mod.name = members.string("name");
        mod.version = members.string("version", "");
        mod.description = members.string("description", "");
        mod.depends = members.strings("depends");
        mod.after = members.strings("after");
        for (const char* key : {"authors", "licence", "license", "homepage"}) members.any(key);
        if (!is_mod_name(mod.name)) {
            members.reject("name", mod.name == "missing"
                                       ? "is reserved"
                                       : text("must be up to 32 of a-z, 0-9 and _, and is \"{}\"", mod.name));
        }
    }));
    return mod;
}

Result<std::vector<fs::path>> list_mod_files(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    size_t seen = 0;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        if (++seen > max_mod_entries) return fail("{}: has more than {} files", folder.string(), max_mod_entries);
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (fs::is_regular_file(entry->symlink_status(error))) {
            files.push_back(entry->path().lexically_relative(folder));
        }
    }
    if (error) return fail("{}: {}", folder.string(), error.message());
    std::ranges::sort(files);
    return files;
}

fs::path with_lower_case_extension(fs::path path) {
    std::string extension = path.extension().string();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return path.replace_extension(extension);
}

fs::path mods_folder() {
    return worlds_folder().parent_path() / "mods";
}

ModPlan installed_mods() {
    ModPlan found;
    for (const fs::path& parent : {mods_folder(), data_folder() / "mods"}) {
        for (const fs::path& folder : entries_of(parent)) {
            if (std::error_code error;
                !fs::is_directory(folder, error) || folder.filename().string().starts_with('.')) {
                continue;
            }
            if (const Result<ModFolder> mod = read_mod_folder(folder); !mod) {
                found.faults.push_back(mod.error().message);
            } else if (std::ranges::count(found.mods, mod->name, &ModFolder::name) == 0) {
                found.mods.push_back(*mod);
            }
        }
    }
    return found;
}

Result<ModFolder> find_mod(const std::string& word) {
    if (word.find('/') != std::string::npos) return read_mod_folder(word);
    if (word == game_mod_name) return read_mod_folder(data_folder() / "game");
    for (const ModFolder& mod : installed_mods().mods) {
        if (mod.name == word) return mod;
    }
    if (std::error_code error; is_mod_name(word) && fs::exists(mods_folder() / word, error)) {
        UNMOOR_LET(other, read_mod_folder(mods_folder() / word));
        return fail(R"(there is no mod "{}": {} calls it "{}")", word, (other.path / mod_manifest_name).string(),
                    other.name);
    }
    return fail("there is no mod \"{}\" in {}", word, mods_folder().string());
}

std::vector<std::string> with_game_mod(std::vector<std::string> wanted) {
    wanted.emplace_back(game_mod_name);
    return wanted;
}

ModPlan plan_mods(std::span<const std::string> wanted) {
    return wanted.empty() ? ModPlan() : ModOrder(wanted).plan;
}

Result<ModFiles> read_mod_files(const ModFolder& mod) {
    UNMOOR_LET(paths, list_mod_files(mod.path));
    ModFiles files;
    Json::Object pictures;
    Json::Object picture_faults;
    size_t bytes = 0;
    for (const fs::path& spelt : paths) {
        const fs::path path = with_lower_case_extension(spelt);
        if (path != spelt && std::ranges::binary_search(paths, path)) {
            log::warning("{}/{} is passed over for {}", mod.name, spelt.string(), path.string());
            continue;
        }
        const std::string name = text("{}/{}", mod.name, path.generic_string());
        if (path.parent_path() == "textures" && path.extension() == ".png") {
            const std::string texture = text("{}:{}.png", mod.name, path.stem().string());
            if (const Result<Bitmap> picture = read_picture(mod.path / spelt)) {
                pictures[texture] = picture->as_text();
                bytes += 8 * picture->pixels.size();
            } else {
                // It is an error only for the content that names it.
                picture_faults[texture] = text("{}: {}", name, picture.error().message);
                log::warning("{} cannot be a texture: {}", name, picture.error().message);
            }
        } else if (path.extension() == ".lua" || (path.parent_path() == "content" && path.extension() == ".json")) {
            UNMOOR_LET(source, read_text_file(mod.path / spelt));
            bytes += source.size();
            if (path.extension() == ".lua") {
                files.lua[path.generic_string()] = std::move(source);
            } else {
                files.content.push_back({name, std::move(source)});
            }
        } else if (*path.begin() == "builds" || is_media(path)) {
            UNMOOR_LET(data, read_file(mod.path / spelt, max_mod_bytes));
            bytes += data.size();
            if (is_media(path)) {
                files.content.push_back({name, std::string(data.begin(), data.end()), true});
                check_media_file(files.content.back());
            } else {
                files.builds[spelt.generic_string()] = std::move(data);
            }
        }
        if (bytes > max_mod_bytes) {
            return fail("{}: its files come to more than {} MB", mod.path.string(), max_mod_bytes >> 20U);
        }
    }
    if (!pictures.empty() || !picture_faults.empty()) {
        const Json document = Json::Object{{"pictures", pictures}, {"picture_faults", picture_faults}};
        files.content.push_back({mod.name + "/textures", document.dump()});
    }
    return files;
}

Result<std::vector<std::string>> read_mod_choice(const fs::path& world) {
    std::vector<std::string> wanted;
    if (std::error_code error; !fs::exists(world / choice_name, error)) return wanted;
    const fs::path file = world / choice_name;
    UNMOOR_LET(written, read_text_file(file));
    UNMOOR_TRY(read_members(written, file.string(), [&](Members& members) { wanted = members.strings("mods"); }));
    return wanted;
}

Result<> write_mod_choice(const fs::path& world, const std::vector<std::string>& wanted) {
    return replace_file(world / choice_name,
                        Json(Json::Object{{"mods", Json::Array(wanted.begin(), wanted.end())}}).dump() + '\n');
}

}  // namespace unmoor
