#include "world/components.hpp"

#include "base/log.hpp"

namespace unmoor {

size_t next_type_number() noexcept {
    static std::atomic<size_t> count = 0;
    return count++;
}

void Components::load(std::span<const ComponentType* const> types, std::vector<SavedComponent>& saved) {
    std::erase_if(saved, [&](const SavedComponent& component) {
        const auto type = std::ranges::find(types, component.name, &ComponentType::name);
        if (type == types.end()) return false;
        void* const value = (*type)->read(component.bytes);
        if (value) {
            held_.emplace_back(value, Deleter{*type});
        } else {
            log::error("a saved \"{}\" component cannot be read, and is kept as it is", component.name);
        }
        return value != nullptr;
    });
}

void Components::save(std::vector<SavedComponent>& saved) const {
    for (const Held& each : held_) {
        const ComponentType& type = *each.get_deleter().type;
        if (type.name.empty() || std::ranges::count(saved, type.name, &SavedComponent::name) > 0) continue;
        if (Bytes bytes = type.write(each.get()); !bytes.empty()) {
            saved.push_back({std::string(type.name), std::move(bytes)});
        }
    }
    std::ranges::sort(saved, {}, &SavedComponent::name);
}

std::vector<SavedComponent> Components::shown() const {
    std::vector<SavedComponent> all;
    for (const Held& each : held_) {
        const ComponentType& type = *each.get_deleter().type;
        if (Bytes bytes = type.is_shown ? type.write(each.get()) : Bytes(); !bytes.empty()) {
            all.push_back({std::string(type.name), std::move(bytes)});
        }
    }
    std::ranges::sort(all, {}, &SavedComponent::name);
    return all;
}

bool are_readable(std::span<const ComponentType* const> types, std::span<const SavedComponent> saved) {
    return std::ranges::all_of(saved, [&](const SavedComponent& component) {
        const auto type = std::ranges::find(types, component.name, &ComponentType::name);
        if (type == types.end()) return true;
        void* const value = (*type)->read(component.bytes);
        const bool is_readable = value != nullptr;
        (*type)->destroy(value);
        return is_readable;
    });
}

}  // namespace unmoor
