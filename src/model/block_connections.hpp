#pragma once

#include "model/behaviours.hpp"

namespace unmoor {

// How blocks connect to their neighbours. These are callbacks that `behaviours.cpp` lists in its table.

/// Fences, walls and panes reach out to each other, to gates and to full faces.
StateId connect(const Volume& volume, Cell cell, StateId state, Face side);
/// Stairs turn a corner where other stairs stand across their back or their front.
StateId turn_corner(const Volume& volume, Cell cell, StateId state, Face side);
/// A door hangs opposite the door beside it, or else on the side that was clicked.
bool choose_hinge(const Volume& volume, const Click& click, CellEdits& edits);
/// Joins a rail to up to two neighbouring rails that have a free end, and turns or tilts them to meet it.
bool lay_rail(const Volume& volume, const Click& click, CellEdits& edits);

// These three are for blocks of two cells: doors, tall plants and beds.
bool place_both_halves(const Volume& volume, const Click& click, CellEdits& edits);
StateId need_other_half(const Volume& volume, Cell cell, StateId state, Face side);
void use_both_halves(const Volume& volume, Cell cell, CellEdits& edits);

}  // namespace unmoor
