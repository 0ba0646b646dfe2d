#include "terrain/removed_nature.hpp"

namespace unmoor {
namespace {

class NaturePruner {
public:
    NaturePruner(const DefinitionBook& book, const Content& content, Json::Object& fields)
        : book_(book), content_(content), fields_(fields) {}

    /// Whether a description, or the `block` of an object, is of a removed block.
    bool is_gone(const Json& value) const {
        if (const auto* object = value.as<Json::Object>()) {
            const auto block = object->find("block");
            return block != object->end() && block->second.as<std::string>() && is_gone(block->second);
        }
        const auto* description = value.as<std::string>();
        if (!description) return false;
        const std::string_view name = std::string_view(*description).substr(0, description->find('['));
        return book_.was_removed(name) && !content_.find_block(name);
    }

    bool names_gone(std::string_view key) const {
        const auto found = fields_.find(key);
        return found != fields_.end() && is_gone(found->second);
    }

    /// Hands the list under a key to `edit`, if there is one.
    template <class Edit>
    void edit_list(std::string_view key, Edit edit) {
        const auto found = fields_.find(key);
        if (found == fields_.end() || !found->second.as<Json::Array>()) return;
        Json::Array list = *found->second.as<Json::Array>();
        edit(list);
        found->second = std::move(list);
    }

    /// Returns whether that has emptied the list.
    bool prune_list(std::string_view key) {
        bool is_emptied = false;
        edit_list(key, [&](Json::Array& list) {
            is_emptied = std::erase_if(list, [&](const Json& each) { return is_gone(each); }) > 0 && list.empty();
        });
        return is_emptied;
    }

    bool prune_tree() {
        for (const char* key : {"vine", "nest"}) {
            if (!names_gone(key)) continue;
            fields_.erase(key);
            fields_.erase(text("{}_chance", key));
        }
        return !names_gone("log") && !names_gone("leaves");
    }

    bool prune_ore() {
        const auto found = fields_.find("replaces");
        if (found == fields_.end() || !found->second.as<Json::Object>()) return true;
        Json::Object hosts = *found->second.as<Json::Object>();
        const auto is_lost = [&](const auto& pair) { return is_gone(pair.first) || is_gone(pair.second); };
        if (std::erase_if(hosts, is_lost) > 0 && hosts.empty()) return false;
        found->second = std::move(hosts);
        return true;
    }

    void prune_biome(const std::set<std::string>& trees) {
        for (const char* key : {"snow", "ice"}) {
            if (names_gone(key)) fields_.erase(key);
        }
        for (const char* key : {"plants", "patches", "rock"}) prune_list(key);
        edit_list("plants", [&](Json::Array& plants) {
            Json::Array kept;
            for (const Json& plant : plants) {
                Json::Object own = plant.as<Json::Object>() ? *plant.as<Json::Object>() : Json::Object();
                if (!NaturePruner(book_, content_, own).prune_list("on")) kept.push_back(own.empty() ? plant : own);
            }
            plants = std::move(kept);
        });
        edit_list("trees", [&](Json::Array& stands) {
            std::erase_if(stands, [&](const Json& stand) {
                const std::string kind = Members(stand).string("kind");
                return !trees.contains(kind) && (book_.was_removed(kind) || book_.find("trees", kind));
            });
        });
    }

private:
    const DefinitionBook& book_;
    const Content& content_;
    Json::Object& fields_;
};

}  // namespace

std::optional<Json::Object> without_removed_nature(const DefinitionBook::Entry& entry, const DefinitionBook& book,
                                                   const Content& content, const std::set<std::string>& trees) {
    if (entry.is_removed) return std::nullopt;
    Json::Object fields = entry.definition();
    NaturePruner pruner(book, content, fields);
    if (entry.list->key == "trees" && !pruner.prune_tree()) return std::nullopt;
    if (entry.list->key == "ores" && !pruner.prune_ore()) return std::nullopt;
    if (entry.list->key == "biomes") pruner.prune_biome(trees);
    return fields;
}

}  // namespace unmoor
