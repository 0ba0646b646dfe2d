#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/types.hpp"

// Writes zip files for tests, straight from the format's description.
namespace unmoor::test {

struct ZipFile {
    std::string path;
    /// Under 64 kB.
    std::string contents;
    /// As Unix has it. With 0, the file is from Windows.
    u32 mode = 0100644;
    /// What the headers say, if not the truth.
    std::optional<u32> claimed_size;
    /// With the first bit, it is encrypted.
    u32 flags = 0;
};

inline std::string zip_number(size_t value, int bytes) {
    std::string digits;
    for (int byte = 0; byte < bytes; ++byte, value >>= 8U) digits += static_cast<char>(value & 0xffU);
    return digits;
}

inline u32 zip_checksum(const std::string& contents) {
    u32 sum = ~0U;
    for (const char letter : contents) {
        sum ^= static_cast<u8>(letter);
        for (int bit = 0; bit < 8; ++bit) sum = (sum >> 1U) ^ ((sum & 1U) != 0 ? 0xedb88320U : 0U);
    }
    return ~sum;
}

/// Each file is deflated, as one block that is not compressed.
inline std::string zip_of(const std::vector<ZipFile>& files) {
    std::string body;
    std::string directory;
    const auto add = [](std::string& to, std::initializer_list<std::string> parts) {
        for (const std::string& part : parts) to += part;
    };
    for (const ZipFile& file : files) {
        const size_t size = file.contents.size();
        std::string packed;
        add(packed, {"\x01", zip_number(size, 2), zip_number(~size, 2), file.contents});
        // The version needed, the flags, the method, the time, the date, the checksum, and four lengths.
        std::string facts;
        add(facts,
            {zip_number(20, 2), zip_number(file.flags, 2), zip_number(8, 2), zip_number(0, 2), zip_number(33, 2),
             zip_number(zip_checksum(file.contents), 4), zip_number(packed.size(), 4),
             zip_number(file.claimed_size.value_or(size), 4), zip_number(file.path.size(), 2), zip_number(0, 2)});
        add(directory, {"PK\x01\x02", zip_number(file.mode == 0 ? 20 : 0x314, 2), facts, zip_number(0, 6),
                        zip_number(file.mode << 16U, 4), zip_number(body.size(), 4), file.path});
        add(body, {"PK\x03\x04", facts, file.path, packed});
    }
    add(body, {directory, "PK\x05\x06", zip_number(0, 4), zip_number(files.size(), 2), zip_number(files.size(), 2),
               zip_number(directory.size(), 4), zip_number(body.size(), 4), zip_number(0, 2)});
    return body;
}

}  // namespace unmoor::test
