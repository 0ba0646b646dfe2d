#pragma once

#include "base/random.hpp"
#include "terrain/generator.hpp"

namespace unmoor::test {

/// A hash of what a generator makes. It goes by names, so that new blocks and new properties leave it alone.
class Fingerprint {
public:
    explicit Fingerprint(const Content& content) : content_(content), state_keys_(content.state_count()) {}

    u64 value() const { return hash_; }

    /// Adds every block and fluid of a column, from the bottom of the world to the top, and its summary.
    void add_column(const Generator& generator, ColumnPos pos) {
        const std::unique_ptr<const ColumnPlan> plan = generator.plan(pos);
        const Column column = plan->summarize();
        for (int line = 0; line < Column::line_count; ++line) {
            add(static_cast<u64>(column.height[line]));
            add(fnv1a(column.biome_at(line)));
            add_current(column.currents.empty() ? Current() : column.currents[line]);
        }
        for (int y = lowest_section; y <= highest_section; ++y) add_section(plan->generate(y), y);
    }

    /// Adds the top of 1,024 lines that are spread over 16 km each way.
    void add_surfaces(const Generator& generator) {
        for (const Cell sample : CellBox{{-16, 0, -16}, {15, 0, 15}}) {
            const Surface surface = generator.surface(sample.x * 501, sample.z * 501);
            add(static_cast<u64>(surface.ground));
            add(fnv1a(surface.biome));
            add(key_of(surface.cover));
            add_current(surface.current);
        }
    }

private:
    void add(u64 number) {
        hash_ = (hash_ ^ number) * 0x9e3779b97f4a7c15U + 1;
        hash_ ^= hash_ >> 32U;
    }

    void add_current(Current current) {
        add(static_cast<u8>(current.x));
        add(static_cast<u8>(current.z));
    }

    /// Adds each run of equal cells, so that the way in which a section is packed makes no difference.
    void add_section(const Section& section, int y) {
        add(static_cast<u64>(y));
        const int end = section.uniform() ? 1 : Sections::cell_count;
        CellValue last;
        for (int index = 0; index < end; ++index) {
            const CellValue cell = section.value(index);
            if (cell == last) continue;
            last = cell;
            add(static_cast<u64>(index));
            add(key_of(cell.state));
            if (cell.fluid) add(fnv1a(content_[cell.fluid.id()].name) + static_cast<u64>(cell.fluid.level()));
        }
    }

    /// The hash of a block's name, and of those of its properties that do not have their default.
    u64 key_of(StateId state) {
        u64& key = state_keys_[raw(state)];
        if (key != 0) return key;
        const std::string description = content_.describe(state);
        const BlockText block = *split_block_text(description);
        const StateId plain = content_.parse(block.name)->state;
        key = fnv1a(block.name);
        for (const auto& [name, value] : block.properties) {
            if (content_.property(plain, name) != value) key += fnv1a(text("{}={}", name, value));
        }
        return key;
    }

    const Content& content_;
    std::vector<u64> state_keys_;
    u64 hash_ = 0;
};

}  // namespace unmoor::test
