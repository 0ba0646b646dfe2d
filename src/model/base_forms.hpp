#pragma once

#include "model/form.hpp"

// The game's own screens. A mod can describe each of them.
namespace unmoor {

Form inventory_form();
Form workbench_form();
Form storage_form();
/// Its bars are "fuel" and "progress".
Form furnace_form();
/// Its field is "text".
Form sign_form();
/// Its label is "readings", and it has a hidden button for each of `helm_order_names`.
Form helm_form();

/// By `HelmOrder`.
constexpr std::array<std::string_view, 6> helm_order_names{"assemble", "assemble_as_built", "moor", "trim", "undo",
                                                           "launch"};

}  // namespace unmoor
