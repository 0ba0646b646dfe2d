#include "base/translation.hpp"

namespace unmoor {

std::string tr(std::string_view message) {
    return std::string(message);
}

}  // namespace unmoor
