#include "content/content.hpp"

namespace unmoor {
namespace {

template <class Map>
std::optional<typename Map::mapped_type> find_in(const Map& index, std::string_view name) {
    const auto found = index.find(name);
    return found == index.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

std::optional<BlockId> Content::find_block(std::string_view name) const {
    return find_in(block_ids_, name);
}

std::optional<FluidId> Content::find_fluid(std::string_view name) const {
    return fluids_->find(name);
}

std::optional<ItemId> Content::find_item(std::string_view name) const {
    return find_in(item_ids_, name);
}

std::optional<EntityKind> Content::find_entity_kind(std::string_view name) const {
    return find_in(creature_ids_, name);
}

std::string_view Content::name_of(Behaviour behaviour) const {
    const auto found = behaviour_names_.find(behaviour);
    return found == behaviour_names_.end() ? std::string_view() : found->second;
}

std::string_view Content::role(std::string_view role) const {
    const auto found = roles_.find(role);
    return found == roles_.end() ? std::string_view() : found->second;
}

Result<CellValue> Content::role_block(std::string_view role) const {
    const std::string_view description = this->role(role);
    if (description.empty()) return fail("no block fills the role {}", role);
    return parse(description);
}

Fluid Content::full_fluid(std::string_view name) const {
    const FluidId id = find_fluid(name).value_or(FluidId::none);
    return {id, (*this)[id].max_level};
}

u16 Content::colour(CellValue cell) const {
    if (cell.fluid) return texture_colours_[raw((*this)[cell.fluid.id()].texture)];
    if (const std::optional<u16> tint = (*this)[cell.state].tint) {
        return (*tint >> 8U) * 31 / 15 << 11U | (*tint >> 4U & 15U) * 63 / 15 << 5U | (*tint & 15U) * 31 / 15;
    }
    return cell.state == StateId::air ? 0 : texture_colours_[raw((*this)[cell.state].textures[raw(Face::up)])];
}

Result<CellValue> Content::parse(std::string_view description) const {
    UNMOOR_LET(parts, split_block_text(description));
    const auto block = find_block(parts.name);
    if (!block) return fail("there is no block \"{}\"", parts.name);

    CellValue value{(*this)[*block].first_state};
    for (const auto& [key, wanted] : parts.properties) {
        if (key == "waterlogged" && (wanted == "true" || wanted == "false")) {
            value.fluid = wanted == "true" ? sea() : Fluid();
        } else if (const auto changed = with(value.state, key, wanted)) {
            value.state = *changed;
        } else if (property(value.state, key).empty()) {
            return fail("{} has no property \"{}\"", parts.name, key);
        } else {
            std::string allowed;
            for (const std::string& each : (*this)[*block].shape->property(key)->values) {
                allowed += (allowed.empty() ? "" : ", ") + each;
            }
            return fail("the {} of {} cannot be \"{}\": choose one of {}", key, parts.name, wanted, allowed);
        }
    }
    return value;
}

std::string Content::describe(StateId id) const {
    const BlockType& type = *(*this)[id].type;
    std::string description = type.name;
    char separator = '[';
    for (const Property& each : type.shape->properties) {
        description += text("{}{}={}", std::exchange(separator, ','), each.name, property(id, each.name));
    }
    if (separator == ',') description += ']';
    return description;
}

std::string_view Content::property(StateId id, std::string_view name) const {
    const BlockType& type = *(*this)[id].type;
    return type.shape->value(raw(id) - raw(type.first_state), name);
}

std::optional<StateId> Content::with(StateId id, std::string_view name, std::string_view value) const {
    const Property* found = (*this)[id].type->shape->property(name);
    if (!found) return std::nullopt;
    const auto wanted = std::ranges::find(found->values, value);
    if (wanted == found->values.end()) return std::nullopt;
    const auto current = std::ranges::find(found->values, property(id, name));
    return static_cast<StateId>(raw(id) + (wanted - current) * found->stride);
}

StateId Content::as_block(StateId id, BlockId block) const {
    StateId state = (*this)[block].first_state;
    for (const Property& each : (*this)[block].shape->properties) {
        state = with(state, each.name, property(id, each.name)).value_or(state);
    }
    return state;
}

Result<BlockText> split_block_text(std::string_view description) {
    const size_t open = description.find('[');
    BlockText parts{trimmed(description.substr(0, open))};
    if (open == std::string_view::npos) return parts;

    std::string_view list = trimmed(description.substr(open + 1));
    if (!list.ends_with(']')) return fail("\"{}\" lacks its closing ]", description);
    list.remove_suffix(1);
    if (trimmed(list).empty()) return parts;
    for (const std::string_view pair : split(list, ',')) {
        const size_t equals = pair.find('=');
        if (equals == std::string_view::npos) return fail("\"{}\" in \"{}\" is not key=value", pair, description);
        parts.properties.emplace_back(trimmed(pair.substr(0, equals)), trimmed(pair.substr(equals + 1)));
    }
    return parts;
}

std::vector<ContentFile> Content::all_files() const {
    std::vector<ContentFile> all = files_;
    all.insert(all.end(), media_.begin(), media_.end());
    return all;
}

Result<std::vector<ContentFile>> read_content_files(const fs::path& folder) {
    std::error_code error;
    std::vector<fs::path> paths;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (entry.path().extension() == ".json") paths.push_back(entry.path());
    }
    if (error) return fail("{}: {}", folder.string(), error.message());
    std::ranges::sort(paths);

    std::vector<ContentFile> files;
    for (const fs::path& path : paths) {
        UNMOOR_LET(json, read_text_file(path));
        files.push_back({path.filename().string(), std::move(json)});
    }
    return files;
}

Result<std::shared_ptr<const Content>> load_base_content(const std::vector<ContentFile>& extra) {
    UNMOOR_LET(files, read_content_files(data_folder() / "content"));
    files.insert(files.end(), extra.begin(), extra.end());
    return Content::load(std::move(files));
}

}  // namespace unmoor
