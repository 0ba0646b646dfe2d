#include "script/mod_zip.hpp"

#include <zip.h>

#include <set>

namespace unmoor {
namespace {

using ZipArchive = std::unique_ptr<zip_t, void (*)(zip_t*)>;

struct ZipEntry {
    zip_uint64_t index = 0;
    zip_uint64_t size = 0;
    /// Why it cannot be unpacked, which matters only if it is part of a mod.
    const char* fault = nullptr;
};
/// By their cleaned paths.
using ZipEntries = std::map<std::string, ZipEntry>;

Result<ZipArchive> open_zip_archive(ByteSpan bytes) {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
    ZipArchive archive(source ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr, zip_discard);
    if (archive) return archive;
    zip_source_free(source);
    const Error why = fail("it is no zip file, or not all of one ({})", zip_error_strerror(&error));
    zip_error_fini(&error);
    return why;
}

/// The path with forward slashes, and no empty or "." parts. It is empty for an entry that is passed over.
Result<std::string> clean_zip_path(std::string_view written) {
    if (written.size() > zip_limits.path_length) {
        return fail("a path in it has more than {} bytes", zip_limits.path_length);
    }
    const std::string whole = replace_all(std::string(written), "\\", "/");
    const std::vector<std::string_view> parts = split(whole, '/');
    const bool has_drive = whole.size() > 1 && whole[1] == ':';
    if (whole.starts_with('/') || has_drive || std::ranges::count(parts, "..") > 0) {
        return fail("the path \"{}\" leads out of its folder", printable(written));
    }
    if (whole.ends_with('/')) return std::string();
    std::string path;
    for (const std::string_view part : parts) {
        if (part.empty() || part == ".") continue;
        // Finder keeps the picture of a folder in "Icon\r".
        if (part.starts_with('.') || part == "__MACOSX" || part == "Icon\r" || part == "Thumbs.db") {
            return std::string();
        }
        if (printable(part) != part || part.size() > zip_limits.name_length) {
            return fail("\"{}\" cannot be the name of a file", printable(part));
        }
        if (!path.empty()) path += '/';
        path += part;
    }
    if (parts.size() > zip_limits.path_depth) {
        return fail("\"{}\" is more than {} folders deep", path, zip_limits.path_depth);
    }
    return path;
}

const char* zip_entry_fault(zip_t* archive, const zip_stat_t& facts) {
    // The upper half of the attributes is a Unix mode, whose upper bits are the type of the file.
    constexpr u32 type_bits = 0170000;
    constexpr u32 plain_file = 0100000;
    zip_uint8_t system = 0;
    zip_uint32_t attributes = 0;
    zip_file_get_external_attributes(archive, facts.index, 0, &system, &attributes);
    const u32 type = system == ZIP_OPSYS_UNIX || system == ZIP_OPSYS_OS_X ? (attributes >> 16U) & type_bits : 0;
    if (type != 0 && type != plain_file) return "is a link or a device, and a mod has only plain files";
    if (facts.encryption_method != ZIP_EM_NONE) return "needs a password";
    // Other methods can ask for gigabytes of memory, whatever the size of the file.
    if (facts.comp_method != ZIP_CM_STORE && facts.comp_method != ZIP_CM_DEFLATE) {
        return "is compressed by another method than Deflate";
    }
    return nullptr;
}

Result<ZipEntries> list_zip_files(zip_t* archive) {
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive, 0));
    if (count > zip_limits.entries) return fail("it has more than {} files", zip_limits.entries);
    ZipEntries entries;
    for (zip_uint64_t index = 0; index < count; ++index) {
        zip_stat_t facts;
        if (zip_stat_index(archive, index, 0, &facts) != 0) return fail("it is damaged: {}", zip_strerror(archive));
        UNMOOR_LET(path, clean_zip_path(facts.name));
        if (!path.empty() && !entries.try_emplace(path, index, facts.size, zip_entry_fault(archive, facts)).second) {
            return fail("it has \"{}\" twice", path);
        }
    }
    for (const auto& [path, entry] : entries) {
        const auto inner = entries.lower_bound(path + '/');
        if (inner != entries.end() && inner->first.starts_with(path + '/')) {
            return fail("\"{}\" is both a file and a folder in it", path);
        }
    }
    return entries;
}

/// The outermost folder around a file that has a manifest: empty for the top, or else with a slash at its end.
std::optional<std::string> mod_root_in_zip(const ZipEntries& entries, const std::string& path) {
    size_t end = 0;
    do {
        if (std::string root = path.substr(0, end); entries.contains(root + mod_manifest_name)) return root;
        end = path.find('/', end) + 1;
    } while (end != 0);
    return std::nullopt;
}

Result<std::string> unpack_zip_entry(zip_t* archive, const std::string& path, const ZipEntry& entry) {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive, entry.index, 0), zip_fclose);
    if (!file) return fail("\"{}\" in it is damaged: {}", path, zip_strerror(archive));
    // Reading on to the end has the checksum compared, and shows a file that is longer than it says.
    std::string contents(entry.size + 1, '\0');
    size_t filled = 0;
    for (zip_int64_t got = 1; got > 0 && filled < contents.size(); filled += static_cast<size_t>(got)) {
        got = zip_fread(file.get(), &contents[filled], contents.size() - filled);
        if (got < 0) return fail("\"{}\" in it is damaged: {}", path, zip_file_strerror(file.get()));
    }
    if (filled != entry.size) return fail("\"{}\" in it is damaged: it has not the size that it says", path);
    contents.pop_back();
    return contents;
}

}  // namespace

Result<std::vector<PackedMod>> read_mod_zip(ByteSpan zip) {
    if (zip.empty()) return fail("it is empty");
    UNMOOR_LET(archive, open_zip_archive(zip));
    UNMOOR_LET(entries, list_zip_files(archive.get()));
    std::map<std::string, ZipEntries> by_root;
    size_t room = zip_limits.bytes;
    for (const auto& [path, entry] : entries) {
        const std::optional<std::string> root = mod_root_in_zip(entries, path);
        if (!root) continue;
        if (entry.fault) return fail("\"{}\" in it {}", path, entry.fault);
        if (entry.size > room) return fail("it unpacks to more than {} MB", zip_limits.bytes >> 20U);
        room -= entry.size;
        by_root[*root].emplace(path, entry);
    }
    if (by_root.empty()) return fail("it has no {}, so it holds no mod", mod_manifest_name);
    if (by_root.size() > zip_limits.mods) return fail("it has more than {} mods", zip_limits.mods);

    std::vector<PackedMod> mods;
    mods.reserve(by_root.size());
    std::set<std::string> names;
    for (const auto& [root, files] : by_root) {
        PackedMod& mod = mods.emplace_back();
        for (const auto& [path, entry] : files) {
            UNMOOR_LET(contents, unpack_zip_entry(archive.get(), path, entry));
            mod.files.emplace(path.substr(root.size()), std::move(contents));
        }
        UNMOOR_LET(manifest, parse_mod_manifest(mod.files.at(mod_manifest_name), root + mod_manifest_name));
        if (!names.insert(manifest.name).second) return fail("it has two mods named {}", manifest.name);
        mod.manifest = std::move(manifest);
    }
    return mods;
}

}  // namespace unmoor
