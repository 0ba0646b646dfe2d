#include "builds/deflate_size.hpp"

#include <algorithm>
#include <array>

namespace unmoor {
namespace {

/// Reads bits, low bit first. Past the end it gives zeros.
class BitStream {
public:
    explicit BitStream(ByteSpan bytes) : bytes_(bytes) {}

    unsigned take(unsigned count) {
        unsigned value = 0;
        for (unsigned bit = 0; bit < count; ++bit, ++at_) {
            if (at_ / 8 < bytes_.size()) value |= (bytes_[at_ / 8] >> at_ % 8 & 1U) << bit;
        }
        return value;
    }
    void skip_bytes(size_t count) { at_ = (at_ + 7) / 8 * 8 + count * 8; }
    bool ran_out() const { return at_ > bytes_.size() * 8; }

private:
    ByteSpan bytes_;
    size_t at_ = 0;
};

/// A canonical prefix code.
class PrefixCode {
public:
    static constexpr unsigned invalid = 999;

    explicit PrefixCode(ByteSpan lengths) {
        for (size_t symbol = 0; symbol < lengths.size(); ++symbol) by_length_[lengths[symbol]].push_back(symbol);
    }

    unsigned read(BitStream& in) const {
        size_t rank = 0;
        for (size_t length = 1; length < by_length_.size(); ++length) {
            rank = rank * 2 + in.take(1);
            if (rank < by_length_[length].size()) return by_length_[length][rank];
            rank -= by_length_[length].size();
        }
        return invalid;
    }

private:
    std::array<std::vector<u16>, 16> by_length_;
};

struct BlockCodes {
    PrefixCode symbols;
    PrefixCode distances;
};

BlockCodes fixed_codes() {
    Bytes lengths(288, 8);
    std::fill(&lengths[144], &lengths[256], 9);
    std::fill(&lengths[256], &lengths[280], 7);
    return {PrefixCode(lengths), PrefixCode(Bytes(30, 5))};
}

std::optional<BlockCodes> read_codes(BitStream& in) {
    constexpr std::array order{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    const size_t symbols = 257 + in.take(5);
    const size_t distances = 1 + in.take(5);
    std::array<u8, order.size()> first_lengths{};
    for (const int index : std::span(order).first(4 + in.take(4))) first_lengths[index] = in.take(3);
    const PrefixCode of_lengths(first_lengths);
    Bytes lengths;
    while (lengths.size() < symbols + distances) {
        const unsigned symbol = of_lengths.read(in);
        if (symbol == PrefixCode::invalid || (symbol == 16 && lengths.empty())) return std::nullopt;
        const u8 length = symbol < 16 ? symbol : symbol == 16 ? lengths.back() : 0;
        const unsigned run = symbol < 16 ? 1 : symbol < 18 ? 3 + in.take(symbol - 14) : 11 + in.take(7);
        lengths.resize(lengths.size() + run, length);
    }
    const ByteSpan all = lengths;
    return BlockCodes{PrefixCode(all.first(symbols)), PrefixCode(all.subspan(symbols, distances))};
}

/// Adds one block to `size`. False if it is damaged.
bool count_block(BitStream& in, const BlockCodes& codes, size_t most, size_t& size) {
    while (size <= most) {
        const unsigned symbol = codes.symbols.read(in);
        if (symbol > 285 || in.ran_out()) return false;
        if (symbol == 256) break;
        if (symbol < 256) {
            ++size;
            continue;
        }
        const unsigned step = symbol - 257;
        const unsigned extra = step < 8 ? 0 : step / 4 - 1;
        size += step == 28 ? 258 : step < 8 ? 3 + step : 3 + ((4 + step % 4) << extra) + in.take(extra);
        const unsigned distance = codes.distances.read(in);
        if (distance > 29) return false;
        in.take(distance < 4 ? 0 : distance / 2 - 1);
    }
    return true;
}

}  // namespace

std::optional<size_t> inflated_size(ByteSpan stream, size_t most) {
    const BlockCodes fixed = fixed_codes();
    BitStream in(stream);
    size_t size = 0;
    for (bool is_last = false; !is_last && size <= most;) {
        is_last = in.take(1) != 0;
        const unsigned type = in.take(2);
        if (type == 0) {
            in.skip_bytes(0);
            const unsigned stored = in.take(16);
            in.skip_bytes(2 + stored);
            size += stored;
        } else if (type == 1) {
            if (!count_block(in, fixed, most, size)) return std::nullopt;
        } else if (const auto codes = type == 2 ? read_codes(in) : std::nullopt;
                   !codes || !count_block(in, *codes, most, size)) {
            return std::nullopt;
        }
        if (in.ran_out()) return std::nullopt;
    }
    return size;
}

}  // namespace unmoor
