#include "builds/numbers.hpp"

#include <ranges>

#include "builds/rewrites.hpp"

namespace unmoor {
namespace {

constexpr int first_item_number = 256;

}  // namespace

Result<OldNumbers> OldNumbers::load() {
    OldNumbers numbers;
    UNMOOR_TRY(read_import_table("numbers.json", [&](Members& members) {
        const Json written = members.object("layouts");
        Members layouts(written);
        for (const Json& each : members.array("ids")) {
            const Json::Array* row = each.as<Json::Array>();
            const auto is_text = [](const Json& field) { return field.as<std::string>() != nullptr; };
            if (!row || row->size() < 3 || !row->front().as<double>() ||
                !std::all_of(row->begin() + 1, row->end(), is_text)) {
                return members.reject("ids", text("holds {}, which is not a number and names", each.dump()));
            }
            Entry& entry = numbers.entries_[static_cast<int>(std::clamp(*row->front().as<double>(), 0.0, 65535.0))];
            entry.old_name = *(*row)[1].as<std::string>();
            for (const std::string_view name : split(*(*row)[2].as<std::string>(), ' ')) entry.names.emplace_back(name);
            if (row->size() > 3) entry.properties = layouts.strings(*(*row)[3].as<std::string>());
        }
        members.adopt("layouts", layouts.finish());
    }));
    return numbers;
}

std::optional<std::string> OldNumbers::block(int number, int data) const {
    const auto found = entries_.find(number);
    if (found == entries_.end() || number >= first_item_number) return std::nullopt;
    const Entry& entry = found->second;
    const std::string& name = entry.names[data % entry.names.size()];
    if (entry.properties.empty() || entry.properties[data % entry.properties.size()].empty()) return name;
    return text("{}[{}]", name, entry.properties[data % entry.properties.size()]);
}

std::optional<int> OldNumbers::block_named(std::string_view old_name) const {
    for (const auto& [number, entry] : entries_) {
        if (number < first_item_number && entry.old_name == old_name) return number;
    }
    return std::nullopt;
}

std::optional<std::string> OldNumbers::item(std::string_view old_name, int variety) const {
    // Where a block and an item had one name, the item is meant.
    for (const auto& [number, entry] : std::views::reverse(entries_)) {
        if (entry.old_name != old_name && std::to_string(number) != old_name) continue;
        return entry.names[variety >= 0 && variety < std::ssize(entry.names) ? variety : 0];
    }
    return std::nullopt;
}

}  // namespace unmoor
