#pragma once

#include "content/content.hpp"

namespace unmoor {

/// Logs what is wrong with a mod's sound or model. A sound that cannot be played is emptied, so that it keeps its name,
/// is silent and costs clients nothing. A bad model is an error for the content that names it.
void check_media_file(ContentFile& file);

}  // namespace unmoor
