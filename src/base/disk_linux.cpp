#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.hpp"

namespace unmoor {

bool can_write(const fs::path& path) {
    return faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0;
}

bool is_on_same_disk(const fs::path& a, const fs::path& b) {
    struct stat first = {};
    struct stat second = {};
    return stat(a.c_str(), &first) == 0 && stat(b.c_str(), &second) == 0 && first.st_dev == second.st_dev;
}

}  // namespace unmoor
