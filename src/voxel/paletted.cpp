#include "voxel/paletted.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace unmoor {
namespace {

unsigned bits_for(size_t palette_size) {
    return palette_size <= 1 ? 0 : std::bit_ceil(static_cast<unsigned>(std::bit_width(palette_size - 1)));
}

/// Values are examined this many at a time. Most such stretches are of one value.
constexpr size_t even_stretch = 16;

bool is_even(const u16* values) {
    u16 differences = 0;
    for (size_t i = 0; i < even_stretch; ++i) differences |= values[i] ^ values[0];
    return differences == 0;
}

}  // namespace

void PalettedArray::set(int index, u16 value) {
    const auto found = static_cast<size_t>(std::ranges::find(palette_, value) - palette_.begin());
    if (found == palette_.size()) {
        const bool full = found == size_t{1} << bits_;
        if (found == static_cast<size_t>(size_) || (full && !uses_every_slot())) {
            // Repacking drops the entries that are no longer used, so the indices widen only if they must.
            std::vector<u16> values = unpacked();
            values[index] = value;
            assign(values);
            return;
        }
        if (full) widen();
        palette_.push_back(value);
    }
    if (uniform()) return;
    const unsigned bit = static_cast<unsigned>(index) * bits_;
    words_[bit >> 6U] ^= static_cast<u64>(packed_slot(index) ^ found) << (bit & 63U);
}

void PalettedArray::fill_run(int first, int count, u16 value) {
    set(first, value);
    if (uniform()) return;
    const u64 repeated = ~u64{0} / ((1U << bits_) - 1) * packed_slot(first);
    const unsigned end = static_cast<unsigned>(first + count) * bits_;
    for (unsigned bit = static_cast<unsigned>(first) * bits_; bit < end;) {
        const unsigned length = std::min(64 - (bit & 63U), end - bit);
        const u64 mask = ~u64{0} >> (64 - length) << (bit & 63U);
        words_[bit >> 6U] ^= (words_[bit >> 6U] ^ repeated) & mask;
        bit += length;
    }
}

u32 PalettedArray::matches(int first, u16 value) const {
    if (uniform()) return palette_[0] == value ? ~0U : 0U;
    if (bits_ == 1) {
        const auto ones = static_cast<u32>(words_[first >> 6] >> (first & 63));
        return (palette_[0] == value ? ~ones : 0U) | (palette_.back() == value ? ones : 0U);
    }
    const unsigned slot = packed_slot(first);
    const u64 repeated = ~u64{0} / ((1U << bits_) - 1) * slot;
    const std::span row = std::span(words_).subspan(static_cast<size_t>(first) * bits_ / 64, bits_ / 2);
    if (std::ranges::all_of(row, [repeated](u64 word) { return word == repeated; })) {
        return palette_[slot] == value ? ~0U : 0U;
    }
    u32 found = 0;
    visit_run(first, 32, [&](int i, u16 each) { found |= (each == value ? 1U : 0U) << i; });
    return found;
}

bool PalettedArray::holds_only(u16 value) const {
    if (get(0) != value) return false;
    if (uniform()) return true;
    const u64 repeated = ~u64{0} / ((1U << bits_) - 1) * packed_slot(0);
    return std::ranges::all_of(words_, [repeated](u64 word) { return word == repeated; });
}

bool PalettedArray::uses_every_slot() const {
    std::vector<bool> used(palette_.size());
    size_t unseen = uniform() ? 0 : palette_.size();
    for (size_t at = 0; at < words_.size() && unseen > 0; ++at) {
        if (at > 0 && words_[at] == words_[at - 1]) continue;
        for (unsigned shift = 0; shift < 64; shift += bits_) {
            const size_t slot = (words_[at] >> shift) & ((1U << bits_) - 1);
            unseen -= used[slot] ? 0 : 1;
            used[slot] = true;
        }
    }
    return unseen == 0;
}

void PalettedArray::widen() {
    const unsigned narrow = std::exchange(bits_, std::max(1U, 2 * bits_));
    const std::vector<u64> old = std::exchange(words_, std::vector<u64>(static_cast<size_t>(size_) * bits_ / 64));
    // The low half of each stretch of twice 16, 8, 4, 2 and 1 bits.
    constexpr std::array<u64, 5> halves{0x0000ffff0000ffff, 0x00ff00ff00ff00ff, 0x0f0f0f0f0f0f0f0f, 0x3333333333333333,
                                        0x5555555555555555};
    for (size_t at = 0; at < 2 * old.size(); ++at) {
        u64 word = (old[at / 2] >> (at % 2 * 32)) & 0xffffffffU;
        for (unsigned step = 0; 16U >> step >= narrow; ++step) word = (word | word << (16U >> step)) & halves[step];
        words_[at] = word;
    }
}

void PalettedArray::fill(u16 value) {
    *this = PalettedArray(size_, value);
}

void PalettedArray::assign(std::span<const u16> values) {
    // For each value, its slot plus one. All zero between calls.
    thread_local std::vector<u16> slot_table(size_t{1} << 16U);
    u16* const slots = slot_table.data();

    palette_.clear();
    for (size_t first = 0; first < values.size(); first += even_stretch) {
        for (const u16 value : values.subspan(first, is_even(&values[first]) ? 1 : even_stretch)) {
            if (slots[value] != 0) continue;
            palette_.push_back(value);
            slots[value] = static_cast<u16>(palette_.size());
        }
    }
    const unsigned bits = bits_ = bits_for(palette_.size());
    words_ = std::vector<u64>(values.size() * bits / 64);
    if (!uniform()) {
        // A stretch fills a part of a word, or several.
        const size_t piece = std::min<size_t>(even_stretch, 64 / bits);
        const u64 ones = (~u64{0} >> (64 - piece * bits)) / ((1U << bits) - 1);
        for (size_t first = 0; first < values.size(); first += even_stretch) {
            const bool even = is_even(&values[first]);
            for (size_t at = first; at < first + even_stretch; at += piece) {
                u64 packed = even ? ones * (slots[values[at]] - 1U) : 0;
                for (size_t i = 0; !even && i < piece; ++i) packed |= u64{slots[values[at + i]] - 1U} << (i * bits);
                words_[at * bits / 64] |= packed << (at * bits % 64);
            }
        }
    }
    for (const u16 value : palette_) slots[value] = 0;
}

std::vector<u16> PalettedArray::unpacked() const {
    std::vector<u16> values(size_);
    visit_run(0, size_, [&](int i, u16 value) { values[i] = value; });
    return values;
}

void PalettedArray::write(ByteWriter& out, const std::function<u16(u16)>& translate) const {
    out.put_varint(palette_.size());
    for (const u16 value : palette_) out.put(translate(value));
    out.put_array(std::span<const u64>(words_));
}

void PalettedArray::read(ByteReader& in, const std::function<int(u16)>& translate) {
    const size_t count = in.get_count();
    if (count == 0 || count > static_cast<size_t>(size_)) in.fail();
    palette_.clear();
    while (in.ok() && palette_.size() < count) {
        const int value = translate(in.get<u16>());
        if (value < 0) in.fail();
        palette_.push_back(static_cast<u16>(value));
    }
    bits_ = bits_for(palette_.size());
    words_.assign(static_cast<size_t>(size_) * bits_ / 64, 0);
    in.get_array(std::span<u64>(words_));
    if (in.ok() && count < size_t{1} << bits_) {
        unsigned highest = 0;
        for (int i = 0; i < size_; ++i) highest = std::max(highest, packed_slot(i));
        if (highest >= count) in.fail();
    }
    if (!in.ok()) fill(0);
}

}  // namespace unmoor
