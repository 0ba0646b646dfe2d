
#include "base/decimal.hpp"
#include "content/bbmodel.hpp"
#include "content/loader.hpp"
#include "content/media_index.hpp"
#include "content/shape_loader.hpp"
#include "content/shape_parts.hpp"

// The keys that give blocks and creatures a mod's models, sounds and animated pictures.
namespace unmoor {
namespace {

/// A block's faces are copied into the mesh for each cell that holds it, and into the content for each of its states.
constexpr size_t max_block_model_faces = 2048;
constexpr size_t max_faces_of_all_states = size_t{1} << 17U;
/// Metres from the middle of the cell. Further out, a model would vanish with a tile that is out of view.
constexpr float max_block_model_reach = 4.0F;

OccasionSounds read_occasion_sounds(Members& members, const MediaIndex& index,
                                    std::initializer_list<std::string_view> occasions) {
    OccasionSounds sounds;
    if (!members.any("sounds")) return sounds;
    const Json written = members.object("sounds");
    Members fields(written);
    for (const std::string_view occasion : occasions) {
        if (!fields.any(occasion)) continue;
        const std::string name = fields.string(occasion);
        if (!index.sounds.contains(name)) {
            fields.reject(occasion,
                          text(R"(is "{}", which no mod has; "demo:a" would be sounds/a.ogg in the mod demo)", name));
        }
        sounds.emplace(occasion, name);
    }
    members.adopt("sounds", fields.finish());
    return sounds;
}

/// The quads of a model in a cell. `map` leads from the model's frame to the cell's.
std::vector<ModelQuad> quads_in_cell(const BoneModel& model, const glm::mat4& map) {
    const std::vector<glm::mat4> bones = model.transforms();
    std::vector<ModelQuad> quads;
    quads.reserve(model.faces.size());
    for (const ModelFace& face : model.faces) {
        ModelQuad quad{.glows = face.glows, .own_texture = model.textures[face.tile]};
        const glm::mat4 whole = map * bones[face.bone];
        BlockBox bounds{glm::vec3(1e9F), glm::vec3(-1e9F)};
        for (size_t corner = 0; corner < 4; ++corner) {
            // A mesh has 256 steps to a cell. Rounding to those puts a face that is turned exactly on the cell's side.
            quad.corners[corner] =
                glm::round(glm::vec3(whole * glm::vec4(face.corners[corner], 1.0F)) * 256.0F) / 256.0F;
            quad.uv[corner] = face.uv[corner];
            bounds = {glm::min(bounds.min, quad.corners[corner]), glm::max(bounds.max, quad.corners[corner])};
        }
        const glm::vec3 normal = glm::cross(quad.corners[1] - quad.corners[0], quad.corners[2] - quad.corners[0]);
        if (normal == glm::vec3(0.0F)) continue;
        quad.face = nearest_face(Vec3(normal));
        const int axis = axis_of(quad.face);
        const bool is_inside = glm::max(bounds.min, 0.0F) == bounds.min && glm::min(bounds.max, 1.0F) == bounds.max;
        if (is_inside && bounds.min[axis] == bounds.max[axis]) quad.mask = face_mask(bounds, quad.face, false);
        quads.push_back(quad);
    }
    return quads;
}

bool reaches_too_far(const ModelQuad& quad) {
    return std::ranges::any_of(quad.corners, [](glm::vec3 corner) {
        return glm::any(glm::greaterThan(glm::abs(corner - 0.5F), glm::vec3(max_block_model_reach)));
    });
}

}  // namespace

void ContentLoader::index_sounds() {
    content_.media_index_ = std::make_shared<MediaIndex>();
    for (size_t index = 0; index < content_.media_.size(); ++index) {
        const std::vector<std::string_view> path = split(content_.media_[index].name, '/');
        if (path.size() != 3 || path[1] != "sounds" || !path[2].ends_with(".ogg")) continue;
        const std::string_view stem = path[2].substr(0, path[2].rfind('.'));
        content_.media_index_->sounds[text("{}:{}", path[0], stem)].push_back(index);
        // "hiss.1.ogg" and "hiss.2.ogg" are also variants of "hiss".
        const size_t dot = stem.find_last_not_of("0123456789");
        if (dot != std::string_view::npos && dot + 1 < stem.size() && stem[dot] == '.') {
            content_.media_index_->sounds[text("{}:{}", path[0], stem.substr(0, dot))].push_back(index);
        }
    }
}

void ContentLoader::index_pictures() {
    for (const auto& [name, picture] : content_.pictures_) {
        if (!name.ends_with(".png")) continue;
        if (!texture_ids_.contains(name) && content_.textures_.size() >= max_textures) continue;
        const Json written = Json::Object{{"texture", name}};
        Members members(written);
        content_.media_index_->pictures[name] = need_texture(members, "texture");
    }
}

const Bitmap* ContentLoader::read_picture(const std::string& recipe, TextureId texture, Members& members,
                                          std::string_view key) {
    const size_t suffix = recipe.rfind(".png ");
    const size_t end = suffix == std::string::npos ? recipe.size() : suffix + 4;
    const auto found = content_.pictures_.find(std::string_view(recipe).substr(0, end));
    if (found == content_.pictures_.end()) return nullptr;
    AnimatedTexture animation{texture, &found->second};
    for (const std::string_view word : split(std::string_view(recipe).substr(end), ' ')) {
        float& rate = animation.frames_per_second;
        if (word == "blend") {
            animation.blends = true;
        } else if (!word.empty()) {
            const std::optional<double> read =
                word.ends_with("fps") ? read_decimal(word.substr(0, word.size() - 3)) : std::nullopt;
            rate = static_cast<float>(read.value_or(0.0));
            if (rate >= 0.01F && rate <= 60.0F) continue;
            members.reject(key, text(R"(has "{}", where only "blend" and a rate from 0.01fps to 60fps may be)", word));
        }
    }
    content_.media_index_->bitmaps[texture] = &found->second;
    if (found->second.frames() > 1) content_.media_index_->animated.push_back(animation);
    return &found->second;
}

std::shared_ptr<const BoneModel> ContentLoader::read_model(Members& members) {
    const std::string name = members.string("model");
    if (const auto known = content_.media_index_->models.find(name); known != content_.media_index_->models.end()) {
        return known->second;
    }
    const std::string path = replace_all(name, ":", "/models/") + (name.ends_with(".bbmodel") ? "" : ".bbmodel");
    const auto file = std::ranges::find(content_.media_, path, &ContentFile::name);
    if (file == content_.media_.end()) {
        members.reject("model",
                       text(R"(is "{}", which no mod has; "demo:a" would be models/a.bbmodel in the mod demo)", name));
        return nullptr;
    }
    // After a fault the content is refused anyway, and a model takes long to read.
    if (!members.fault()) return nullptr;
    Result<BoneModel> model = read_bbmodel(file->data);
    if (!model) {
        members.reject("model", text("is wrong: {}: {}", path, model.error().message));
        return nullptr;
    }
    for (ModelTile& tile : std::exchange(model->tiles, {})) {
        const std::string picture = text("{}#{}", name, model->textures.size());
        content_.pictures_.emplace(picture, std::move(tile.picture));
        const Json written = Json::Object{{"model", picture}};
        Members fields(written);
        model->textures.push_back(need_texture(fields, "model"));
        members.adopt("model", fields.fault());
        std::vector<AnimatedTexture>& animated = content_.media_index_->animated;
        if (!animated.empty() && animated.back().texture == model->textures.back()) {
            animated.back().frames_per_second = tile.frames_per_second;
        }
    }
    return content_.media_index_->models[name] = std::make_shared<const BoneModel>(*std::move(model));
}

void ContentLoader::read_block_media(BlockType& type, BlockId id, Members& members) {
    OccasionSounds sounds =
        read_occasion_sounds(members, *content_.media_index_, {"placed", "broken", "hit", "step", "thud"});
    if (!sounds.empty()) content_.media_index_->block_sounds[id] = std::move(sounds);
    if (!members.any("model")) return;

    std::vector models(type.shape->states.size(), read_model(members));
    for (const Json& variant : members.array("variants")) {
        Members fields(variant);
        if (!fields.any("model")) continue;
        const std::shared_ptr<const BoneModel> other = read_model(fields);
        const std::vector<bool> chosen = read_states(fields, "when", *type.shape);
        for (size_t state = 0; state < models.size(); ++state) {
            if (chosen[state]) models[state] = other;
        }
        members.adopt("variants", fields.fault());
    }
    const auto scale = static_cast<float>(members.number("model_scale", 1, 0.01, 16));
    if (!members.fault()) return;

    // The block gets a shape of its own, which keeps the properties and the solid form of the one that it names.
    Shape shape = *type.shape;
    if (!members.any("parts")) shape.part_textures.clear();
    const glm::mat4 into_cell{{scale, 0, 0, 0}, {0, scale, 0, 0}, {0, 0, scale, 0}, {0.5F, 0, 0.5F, 1}};
    size_t faces = 0;
    for (int state = 0; state < std::ssize(models); ++state) {
        faces += models[state]->faces.size();
        if (models[state]->faces.size() > max_block_model_faces || faces > max_faces_of_all_states) {
            return members.reject("model",
                                  text("has {} faces; a block may have {}, and {} in all its states",
                                       models[state]->faces.size(), max_block_model_faces, max_faces_of_all_states));
        }
        Geometry& geometry = shape.states[state];
        geometry.quads = quads_in_cell(*models[state], turn_of_state(shape, state) * into_cell);
        geometry.model.clear();
        geometry.covered = {};
        geometry.cross = geometry.model_is_cube = false;
        if (std::ranges::any_of(geometry.quads, reaches_too_far)) {
            return members.reject("model", text("reaches more than {} blocks from its cell", max_block_model_reach));
        }
    }
    type.shape = &content_.shapes_.emplace("the model of " + type.name, std::move(shape)).first->second;
    if (type.layer == RenderLayer::opaque) type.layer = RenderLayer::cutout;
}

std::optional<TextureId> ContentLoader::colour_of_model(Members& members) {
    const std::shared_ptr<const BoneModel> model = members.any("model") ? read_model(members) : nullptr;
    if (!model) return std::nullopt;
    glm::vec3 sum(0.0F);
    for (const TextureId texture : model->textures) sum += content_.media_index_->bitmaps.at(texture)->mean_colour();
    const glm::uvec3 mean(sum * 255.0F / static_cast<float>(model->textures.size()));
    const Json written = Json::Object{{"model", text("grain #{:02x}{:02x}{:02x}", mean.r, mean.g, mean.b)}};
    Members fields(written);
    const TextureId texture = need_texture(fields, "model");
    members.adopt("model", fields.fault());
    return texture;
}

bool ContentLoader::read_creature_media(const CreatureType& type, Members& members) {
    CreatureMedia media{
        .sounds = read_occasion_sounds(members, *content_.media_index_, {"idle", "step", "attack", "hurt", "death"})};
    if (members.any("model")) {
        media.model = read_model(members);
        media.scale = static_cast<float>(members.number("model_scale", 1, 0.01, 16));
        const Json written = members.object("animations");
        Members chosen(written);
        for (size_t activity = 0; media.model && activity < activity_names.size(); ++activity) {
            const std::string_view usual = activity_names[activity];
            const std::string name = chosen.string(usual, std::string(usual));
            media.animations[activity] = media.model->find_animation(name);
            if (!media.animations[activity] && chosen.any(usual)) {
                chosen.reject(usual, text("is \"{}\", an animation that the model lacks", name));
            }
        }
        members.adopt("animations", chosen.finish());
    }
    if (const std::optional<EntityKind> kind = content_.find_entity_kind(type.name);
        kind && (media.model || !media.sounds.empty())) {
        content_.media_index_->creatures[*kind] = std::move(media);
    }
    return members.any("model") != nullptr;
}

}  // namespace unmoor
