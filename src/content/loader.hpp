#pragma once

#include "content/content.hpp"
#include "content/definition_book.hpp"

namespace unmoor {

struct BoneModel;

/// The number of array layers that OpenGL drivers offer in practice.
constexpr size_t max_textures = 2048;

/// Fills a `Content` from its files. All names are gathered before any definition is read, so one may refer to
/// another wherever that stands.
class ContentLoader {
public:
    explicit ContentLoader(Content& content) : content_(content) {}

    Result<> load();
    static Light read_light(Members& members, Light fallback = {});

private:
    /// One definition, with its family's fields filled in and what it inherits added.
    struct Entry {
        /// The file and the entry, for error messages.
        std::string place;
        std::string name;
        Json::Object definition;
    };
    /// What a behaviour needs of a block, and the part that it makes of a block that names none.
    struct BehaviourRules {
        std::vector<std::string> properties;
        std::vector<std::string> keys;
        PartKind vehicle_part;
        BehaviourFigures figures;
    };

    // loader.cpp
    void add_nothings();
    /// Reads every file's document in turn. An error gets the name of its file.
    Result<> read_documents(const std::vector<Json>& documents, Result<> (ContentLoader::*read)(Members&));
    Result<> read_tables(Members& document);
    Result<> gather(const DefinitionBook::Entry& written);
    Result<> declare(const std::string& list, const Entry& entry);
    Result<> read_all(const std::string& list, void (ContentLoader::*read)(const Entry&, Members&));
    void read_fluid(const Entry& entry, Members& members);
    void read_effect(const Entry& entry, Members& members);

    // load_references.cpp. Each rejects the member if a name in it stands for nothing, and passes over what is removed.
    std::optional<TextureId> read_texture(Members& members, std::string_view key);
    TextureId need_texture(Members& members, std::string_view key);

    bool is_removed_item(std::string_view name) const { return book_.was_removed(name) && !content_.find_item(name); }
    ItemId read_item_name(Members& members, std::string_view key) const;
    BlockId read_block_name(Members& members, std::string_view key) const;
    /// A name, a "#tag", or a list of them, as the names that they stand for.
    std::vector<std::string> names_in(const Json* value, Members& members, std::string_view key) const;
    Ingredient read_ingredient(const Json* value, Members& members, std::string_view key) const;
    std::vector<BlockId> read_block_list(Members& members, std::string_view key) const;
    /// `shape` is null for a creature.
    std::vector<Drop> read_drops(Members& members, const Shape* shape) const;
    static Tool read_tool(Members& members);
    static std::optional<Charge> read_charge(Members& members);
    std::optional<EntityKind> read_projectile_name(Members& members, std::string_view key) const;
    static Tier read_tier(Members& members, std::string_view key, Tier fallback);

    // load_behaviours.cpp
    Result<> declare_vehicle_parts(Members& document);
    Result<> declare_behaviours(Members& document);
    PartKind read_vehicle_part(Members& members) const;
    /// Rejects a block that lacks what one of its behaviours needs, and gives it the part that they imply.
    void read_item_behaviour(ItemType& type, Members& members) const;
    void apply_behaviour_rules(BlockType& type, const Entry& entry, Members& members) const;

    // load_roles.cpp
    Result<> declare_roles(Members& document);
    Result<> set_roles(Members& document);
    Result<> set_role(const std::string& name, const Json& value);

    // load_blocks.cpp and load_states.cpp
    void read_block(const Entry& entry, Members& members);
    void read_block_rules(BlockType& type, Members& members) const;
    void add_states(const BlockType& type, BlockId id, Members& members);

    // load_media.cpp
    void index_sounds();
    /// Gives every picture of a mod a texture while there is room, since particles may show any.
    void index_pictures();
    /// The picture that a new texture names, as "mod:fire.png 8fps" does; null if it names none.
    const Bitmap* read_picture(const std::string& recipe, TextureId texture, Members& members, std::string_view key);
    /// Null if the member "model" is rejected, or another has been.
    std::shared_ptr<const BoneModel> read_model(Members& members);
    void read_block_media(BlockType& type, BlockId id, Members& members);
    /// What a block with a model and no texture looks like as dust and on the map.
    std::optional<TextureId> colour_of_model(Members& members);
    /// Returns whether the creature has a model.
    bool read_creature_media(const CreatureType& type, Members& members);

    // load_items.cpp
    void read_item(const Entry& entry, Members& members);
    /// The keys that a block's own item shares with other items.
    static void read_item_basics(ItemType& type, Members& members);
    ItemStack read_product(Members& members) const;
    void read_recipe(const Entry& entry, Members& members);
    void read_smelting(const Entry& entry, Members& members);

    // recipe_clashes.cpp
    /// Fails if two recipes make different things of the same items, since only one of them could ever be used.
    Result<> settle_recipes();

    // load_creatures.cpp
    void read_creature(const Entry& entry, Members& members);
    void read_projectile(const Entry& entry, Members& members);
    void read_body(CreatureType& type, Members& members);

    Content& content_;
    DefinitionBook book_{DefinitionBook::Lists::content};
    std::vector<std::string> part_names_;
    std::map<Behaviour, BehaviourRules> behaviour_rules_;
    /// By the name of a role: "block", "fluid", "item" or "creature".
    std::map<std::string, std::string> role_kinds_;
    /// By the name of a picture that could not be read: why.
    std::map<std::string, std::string> picture_faults_;
    /// By the name of their list, such as "blocks".
    std::map<std::string, std::vector<Entry>, std::less<>> entries_;
    std::map<std::string, std::vector<std::string>, std::less<>> tags_;
    std::map<std::string, TextureId> texture_ids_;
};

}  // namespace unmoor
