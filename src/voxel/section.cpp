#include "voxel/section.hpp"

namespace unmoor {
namespace {

constexpr int section_cells = Sections::cell_count;

/// Written in place of the one value of a uniform nibble array.
constexpr u8 varied = 0xff;

/// Inlined, it would lose the promise that lets it use vector instructions.
[[gnu::noinline]] void pack_nibbles(const u8* __restrict values, u8* __restrict bytes) {
    for (size_t i = 0; i < section_cells / 2; ++i) bytes[i] = static_cast<u8>(values[2 * i] | values[2 * i + 1] << 4);
}

}  // namespace

bool NibbleArray::spread_for(int value) {
    if (value != only_) bytes_.assign(section_cells / 2, static_cast<u8>(only_ * 17));
    return !uniform();
}

void NibbleArray::fill(int value) {
    only_ = static_cast<u8>(value);
    bytes_ = std::vector<u8>();
}

void NibbleArray::assign(std::span<const u8> values) {
    fill(values[0]);
    if (std::memcmp(values.data(), values.data() + 1, values.size() - 1) == 0) return;
    bytes_.resize(section_cells / 2);
    pack_nibbles(values.data(), bytes_.data());
}

void NibbleArray::write(ByteWriter& out) const {
    out.put(uniform() ? only_ : varied);
    out.put_array(ByteSpan(bytes_));
}

void NibbleArray::read(ByteReader& in) {
    const u8 first = in.get<u8>();
    fill(first & 15);
    if (first == varied) {
        bytes_.resize(section_cells / 2);
        in.get_array(std::span<u8>(bytes_));
    } else if (first > 15) {
        in.fail();
    }
}

void FluidLayer::fill(Fluid fluid) {
    ids.fill(raw(fluid.id()));
    levels.fill(fluid.level());
}

void FluidLayer::fill_run(int first, int count, Fluid fluid) {
    if (fluid && dry()) levels.fill(fluid.level());
    if (fluid && !(levels.uniform() && levels.get(0) == fluid.level())) {
        for (int index = first; index < first + count; ++index) levels.set(index, fluid.level());
    }
    ids.fill_run(first, count, raw(fluid.id()));
}

void FluidLayer::assign(std::span<const Fluid> fluids) {
    std::vector<u16> all_ids(section_cells);
    std::vector<u8> all_levels(section_cells);
    const auto wet = std::ranges::find_if(fluids, &Fluid::level);
    const int usual = wet == fluids.end() ? 0 : wet->level();
    for (int i = 0; i < section_cells; ++i) {
        all_ids[i] = raw(fluids[i].id());
        all_levels[i] = static_cast<u8>(fluids[i] ? fluids[i].level() : usual);
    }
    ids.assign(all_ids);
    levels.assign(all_levels);
}

void FluidLayer::compact() {
    if (ids.holds_only(raw(FluidId::none))) return fill({});
    int only = 0;
    for (int i = 0; i < section_cells; ++i) {
        const int level = get(i).level();
        if (level == 0) continue;
        if (levels.uniform() || (only != 0 && level != only)) return;
        only = level;
    }
    if (only == 0) ids.fill(raw(FluidId::none));
    levels.fill(only);
}

void LightLayer::fill_sky(int level) {
    sky_.fill(level);
    block_ = std::vector<u16>();
}

void LightLayer::assign(std::span<const Light> lights) {
    std::vector<u8> sky(section_cells);
    u16 any_block = 0;
    for (int i = 0; i < section_cells; ++i) {
        sky[i] = static_cast<u8>(lights[i].sky());
        any_block |= lights[i].with_sky(0).bits;
    }
    sky_.assign(sky);
    block_ = std::vector<u16>(any_block != 0 ? section_cells : 0);
    for (size_t i = 0; i < block_.size(); ++i) block_[i] = lights[i].with_sky(0).bits;
}

void LightLayer::write(ByteWriter& out) const {
    sky_.write(out);
    // Block light goes as runs of a length and a value, ended by a length of 0.
    for (size_t start = 0, end = 0; start < block_.size(); start = end) {
        while (end < block_.size() && block_[end] == block_[start]) ++end;
        out.put_varint(end - start);
        out.put(block_[start]);
    }
    out.put_varint(0);
}

void LightLayer::read(ByteReader& in) {
    sky_.read(in);
    block_.clear();
    for (u64 length = in.get_varint(); length != 0; length = in.get_varint()) {
        if (length > section_cells - block_.size()) {
            in.fail();
            break;
        }
        block_.reserve(section_cells);
        block_.insert(block_.end(), length, in.get<u16>());
    }
    if (!block_.empty()) block_.resize(section_cells);
}

}  // namespace unmoor
