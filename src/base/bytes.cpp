#include "base/bytes.hpp"

namespace unmoor {

void ByteWriter::put_varint(u64 value) {
    for (; value >= 0x80; value >>= 7U) bytes_.push_back(static_cast<u8>(value | 0x80U));
    bytes_.push_back(static_cast<u8>(value));
}

void ByteWriter::put_text(std::string_view value) {
    put_varint(value.size());
    put_array(std::span<const char>(value));
}

u64 ByteReader::get_varint() {
    u64 value = 0;
    for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
        const u8 byte = rest_.front();
        rest_ = rest_.subspan(1);
        value |= u64{byte & 0x7fU} << shift;
        if (byte < 0x80) return value;
    }
    fail();
    return 0;
}

size_t ByteReader::get_count() {
    const u64 count = get_varint();
    if (count <= remaining()) return count;
    fail();
    return 0;
}

std::string ByteReader::get_text() {
    return std::string(as_text(take(get_count())));
}

ByteSpan ByteReader::take(size_t size) {
    if (size > rest_.size()) {
        fail();
        return {};
    }
    const ByteSpan taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
}

void ByteReader::fail() {
    ok_ = false;
    rest_ = {};
}

}  // namespace unmoor
