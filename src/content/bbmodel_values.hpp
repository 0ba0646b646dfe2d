#pragma once

#include "content/bone_model.hpp"
#include "content/json.hpp"

// What the readers of a Blockbench project share. Its versions and plug-ins differ in many details, so a member that is
// unknown is passed over, and one that is absent or of another type has its default.
namespace unmoor::bbmodel {

/// Blockbench has 16 units to a block.
constexpr float metres_per_unit = 1.0F / 16.0F;

const Json& member(const Json& object, std::string_view key);
const Json::Array& items_of(const Json& list);
const Json::Object& members_of(const Json& object);
std::string_view text_of(const Json& value);
bool flag_of(const Json& value, bool fallback);
/// A number, also if it is written as text, held within ±1,000,000. Blank text is 0.
std::optional<float> number_of(const Json& value);
/// The item of a list of numbers.
float number_at(const Json& list, size_t index, float fallback = 0.0F);
glm::vec3 vector_of(const Json& list, float fallback = 0.0F);

/// Notes that something is ignored, unless that has been said or many such things have.
void note_ignored(BoneModel& model, std::string words);

/// Adds a project's animations to a model. `bones` has the number of each group by its UUID.
Result<> read_animations(const Json& project, const std::map<std::string_view, u16>& bones, BoneModel& model);

}  // namespace unmoor::bbmodel
