#pragma once

#include <array>
#include <deque>
#include <set>

#include "content/content.hpp"
#include "content/families.hpp"

namespace unmoor {

/// One of the lists of definitions that a content file may have.
struct DefinitionList {
    std::string_view key;
    /// What one entry is called.
    std::string_view noun;
    bool is_removable = false;
    /// The generator reads it, and not `Content`.
    bool is_terrain = false;

    bool has_names() const { return key != "recipes" && key != "smelting"; }
};

inline constexpr auto definition_lists = std::to_array<DefinitionList>({
    {"blocks", "block", true},
    {"fluids", "fluid"},
    {"fluid_effects", "fluid effect"},
    {"items", "item", true},
    {"recipes", "recipe for", true},
    {"smelting", "smelting of", true},
    {"creatures", "creature", true},
    {"projectiles", "projectile"},
    {"loot", "loot table"},
    {"trees", "tree", true, true},
    {"biomes", "biome", true, true},
    {"ores", "ore", true, true},
});

/// The error lists those that there are.
Result<const DefinitionList*> find_definition_list(std::string_view key);

/// The definitions of some content files as JSON, once families, `like`, materials, overrides and removals are worked
/// out. It does not know what any other key means, and does not check it.
class DefinitionBook {
public:
    struct Entry {
        const DefinitionList* list = nullptr;
        /// The file that last defined or changed it, and the entry, for error messages.
        std::string place;
        /// Of a recipe, what it makes.
        std::string name;
        /// Without its name. A null stands for a key that was taken back.
        Json::Object written;
        bool is_removed = false;

        /// `written` without the nulls.
        Json::Object definition() const;
    };
    enum class Lists : u8 { content, terrain, all };

    explicit DefinitionBook(Lists kept) : kept_(kept) {}
    static Result<DefinitionBook> read(std::span<const ContentFile> files, Lists kept);

    /// Takes a file's families and materials. Those of all files come before any entries.
    Result<> add_tables(Members& document);
    /// Takes a file's removals, then its definitions, then its overrides.
    Result<> add_entries(const std::string& file, const Json& document);

    /// In the order in which they were defined, with the removed ones.
    const std::deque<Entry>& entries() const { return entries_; }
    /// Null if it is removed or was never defined. A block's own item is defined by its block.
    const Entry* find(std::string_view list, std::string_view name) const;
    /// Whether any file has removed something of that name, from whichever list.
    bool was_removed(std::string_view name) const { return removed_names_.contains(name); }

    /// The positions in `entries` that a name or a "#tag" stands for, removed ones included. Fails if there are none.
    Result<std::vector<size_t>> named(const DefinitionList& list, const std::string& name) const;
    /// The same for the recipes that match the `makes` and `takes` of a filter.
    Result<std::vector<size_t>> recipes_like(const DefinitionList& list, Members& filter) const;
    /// Whether an entry is a recipe that makes a removed item, or cannot do without one.
    bool is_impossible(const Entry& entry) const;

private:
    // definition_book.cpp
    bool keeps(const DefinitionList& list) const;
    Result<> define(const std::string& file, const DefinitionList& list, const Json::Array& definitions);
    Result<> define_one(Entry entry);
    /// The position of the latest entry of that name, removed or not.
    std::optional<size_t> position_of(std::string_view list, std::string_view name) const;
    Result<Json::Object> material_of(const Json::Object& definition) const;

    // overrides.cpp
    Result<> remove_all(const Json::Object& lists);
    Result<> remove_one(const DefinitionList& list, const Json& what);
    Result<> override_all(const std::string& file, const Json::Object& lists);
    Result<> override_one(const std::string& file, const DefinitionList& list, Json::Object fields);
    Result<> change(Entry& entry, const Json::Object& fields) const;
    void index_tags(const Entry& entry, bool is_added);
    /// Whether an ingredient, as it is written, accepts an item or is that very tag.
    bool accepts(const Json& ingredient, const std::string& wanted) const;

    Lists kept_;
    Families families_;
    std::map<std::string, Json::Object, std::less<>> materials_;
    std::deque<Entry> entries_;
    /// By list, then name.
    std::map<std::string_view, std::map<std::string, size_t, std::less<>>> positions_;
    std::set<std::string, std::less<>> removed_names_;
    /// By tag, the names that have it, removed or not.
    std::map<std::string, std::set<std::string>, std::less<>> tagged_;
};

bool is_content_name(std::string_view name);

}  // namespace unmoor
