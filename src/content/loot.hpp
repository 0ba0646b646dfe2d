#pragma once

#include "content/definition_book.hpp"

namespace unmoor {

class Random;

/// The lists `loot` of the content files, as `docs/mod-places.md` describes them.
class LootTables {
public:
    /// No table may be able to make more draws than this, with those of the tables within it.
    static constexpr int max_draws = 4096;

    /// An error names the file, the table and the cause.
    static Result<LootTables> read(const DefinitionBook& book, const Content& content);

    /// Whole stacks, which follow from the key alone. Fails if there is no such table.
    Result<std::vector<ItemStack>> roll(std::string_view table, u64 key) const;

private:
    struct Line {
        /// A line with neither an item nor a table gives nothing.
        ItemId item = ItemId::none;
        std::optional<size_t> table;
        double weight = 1.0;
        double chance = 1.0;
        /// Of the item, or of times that the table is rolled.
        int least = 1;
        int most = 1;
        /// In uses.
        int least_wear = 0;
        int most_wear = 0;
        int max_stack = 1;
    };
    struct Table {
        std::string place;
        int least_rolls = 1;
        int most_rolls = 1;
        std::vector<Line> always;
        std::vector<Line> entries;
        /// For each of `entries`, its weight and those of all before it.
        std::vector<double> running_weights;
    };

    std::vector<Line> read_lines(Members& table, std::string_view key, const DefinitionBook& book,
                                 const Content& content) const;
    /// The most draws that a table can make. `known` has those that have been counted, by table.
    Result<double> count_draws(size_t table, int depth, std::vector<double>& known) const;
    void roll_table(const Table& table, Random& random, std::vector<ItemStack>& stacks) const;
    void give(const Line& line, Random& random, std::vector<ItemStack>& stacks) const;

    std::vector<Table> tables_;
    std::map<std::string, size_t, std::less<>> positions_;
};

}  // namespace unmoor
