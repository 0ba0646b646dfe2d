#pragma once

#include "content/content.hpp"
#include "voxel/block_data.hpp"
#include "voxel/column.hpp"
#include "voxel/light_lanes.hpp"
#include "voxel/paletted.hpp"
#include "voxel/section_bits.hpp"

namespace unmoor {

/// A value of 0-15 for each cell of a section, two to a byte. It takes no memory while all are equal.
class NibbleArray {
public:
    int get(int index) const { return uniform() ? only_ : (bytes_[index >> 1] >> (index & 1) * 4) & 15; }
    void set(int index, int value) {
        if (uniform() && !spread_for(value)) return;
        bytes_[index >> 1] ^= static_cast<u8>((get(index) ^ value) << (index & 1) * 4);
    }
    void fill(int value);
    /// The greatest value of the six neighbours of a cell that is not on the border.
    int greatest_beside(int index) const {
        if (uniform()) return only_;
        constexpr int row = Sections::side / 2;
        constexpr int layer = row * Sections::side;
        const u8* const at = &bytes_[index >> 1];
        const int mask = 15 << (index & 1) * 4;
        const int in_line = std::max({at[-row] & mask, at[row] & mask, at[-layer] & mask, at[layer] & mask});
        return std::max({in_line >> (index & 1) * 4, get(index - 1), get(index + 1)});
    }
    /// Takes one value a byte.
    void assign(std::span<const u8> values);
    bool uniform() const { return bytes_.empty(); }

    void write(ByteWriter& out) const;
    void read(ByteReader& in);

private:
    /// Takes memory unless the value is the one that all have, and says whether it did.
    bool spread_for(int value);

    u8 only_ = 0;
    std::vector<u8> bytes_;
};

/// The fluid of a section: a palette of ids, levels, and the cells in which it may have to move.
class FluidLayer {
public:
    Fluid get(int index) const { return {static_cast<FluidId>(ids.get(index)), levels.get(index)}; }
    void set(int index, Fluid fluid) {
        if (fluid && dry()) levels.fill(fluid.level());
        if (fluid) levels.set(index, fluid.level());
        if (ids.get(index) != raw(fluid.id())) ids.set(index, raw(fluid.id()));
    }
    void fill(Fluid fluid);
    void fill_run(int first, int count, Fluid fluid);
    void assign(std::span<const Fluid> fluids);
    /// Gives back the memory that it can do without.
    void compact();
    bool uniform() const { return dry() || (ids.uniform() && levels.uniform()); }
    /// True if the section is known to hold no fluid.
    bool dry() const { return ids.uniform() && ids.get(0) == 0; }

    PalettedArray ids{Sections::cell_count};
    /// That of a dry cell means nothing, so a sea and its bed need but one.
    NibbleArray levels;
    SectionBits ticking;
    /// Of the river in its top `river_depth` layers, by line; null if there is none. They are saved with the column.
    std::shared_ptr<const std::vector<Current>> currents;
    static constexpr int river_depth = 8;
};

/// The light of a section. Block light takes memory only where there is some.
class LightLayer {
public:
    Light get(int index) const { return Light{block_.empty() ? u16{0} : block_[index]}.with_sky(sky_.get(index)); }
    LightLanes lanes(int index) const {
        return block_.empty() ? LightLanes::of_sky(sky_.get(index)) : LightLanes(get(index));
    }
    void set(int index, Light light) {
        sky_.set(index, light.sky());
        const u16 block = light.with_sky(0).bits;
        if (block_.empty() && block != 0) block_.resize(Sections::cell_count);
        if (!block_.empty()) block_[index] = block;
    }
    bool has_only_sky() const { return block_.empty(); }
    const NibbleArray& sky() const { return sky_; }
    /// Of the cells from `first` on, as the bits of a `Light` without sky.
    bool has_block_light(int first, std::span<const u16> lights) const {
        return block_.empty() ? std::ranges::all_of(lights, [](u16 bits) { return bits == 0; })
                              : std::memcmp(&block_[first], lights.data(), lights.size_bytes()) == 0;
    }
    void set_block_light(int first, std::span<const u16> lights) {
        block_.resize(Sections::cell_count);
        std::ranges::copy(lights, block_.begin() + first);
    }
    void fill_sky(int level);
    void assign(std::span<const Light> lights);
    bool uniform() const { return sky_.uniform() && block_.empty(); }

    void write(ByteWriter& out) const;
    void read(ByteReader& in);

private:
    NibbleArray sky_;
    std::vector<u16> block_;
};

/// 32³ cells of the world, indexed by `index_in<Sections>`.
struct Section {
    PalettedArray blocks{Sections::cell_count};
    FluidLayer fluids;
    LightLayer light;
    BlockDataMap data;
    /// The cells whose blocks were put there, and not generated or laid by nature. The bit of an empty cell means
    /// nothing.
    SectionBits built;
    /// False for a section that an older format saved without `built`, until that has been worked out.
    bool knows_built = true;

    StateId block(int index) const { return static_cast<StateId>(blocks.get(index)); }
    CellValue value(int index) const { return {block(index), fluids.get(index)}; }
    /// A bit for each cell of the row along x from `first` that has no fluid; and for each that has no block either.
    u32 dry_in_row(int first) const { return fluids.ids.matches(first, raw(FluidId::none)); }
    u32 empty_in_row(int first) const { return dry_in_row(first) & blocks.matches(first, raw(StateId::air)); }
    /// Whether all cells are known to hold the same block and fluid.
    bool uniform() const { return blocks.uniform() && fluids.uniform(); }
};

}  // namespace unmoor
