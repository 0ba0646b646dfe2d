#include "base/path_filter.hpp"

#include <algorithm>

#include "base/system.hpp"

namespace unmoor {

void PathFilter::hide(const fs::path& folder) {
    if (folder.empty()) return;
    std::error_code ignored;
    for (const fs::path& form : {folder, fs::absolute(folder, ignored), fs::weakly_canonical(folder, ignored)}) {
        std::string written = form.string();
        while (written.ends_with('/')) written.pop_back();
        if (!written.empty()) folders_.push_back(std::move(written));
    }
    std::ranges::sort(folders_, std::greater(), &std::string::size);
}

std::string PathFilter::operator()(std::string_view message) const {
    constexpr std::string_view before_path = " \n\"'(";
    constexpr std::string_view after_path = "/ \n\"'):;,.";
    std::string shown;
    while (!message.empty()) {
        const auto begins_here = [&](const std::string& folder) {
            return message.starts_with(folder) &&
                   (message.size() == folder.size() || after_path.find(message[folder.size()]) != std::string::npos);
        };
        const auto folder = std::ranges::find_if(folders_, begins_here);
        if (folder != folders_.end()) {
            message.remove_prefix(folder->size());
            if (!message.starts_with('/')) shown += fs::path(*folder).filename().string();
            message.remove_prefix(std::min(message.find_first_not_of('/'), message.size()));
        }
        const size_t word = std::min(message.find_first_of(before_path), message.size() - 1) + 1;
        shown += message.substr(0, word);
        message.remove_prefix(word);
    }
    return shown;
}

}  // namespace unmoor
