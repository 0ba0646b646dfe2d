#include "water.glsl"
#include "sea.glsl"

in vec3 v_position;

void main() {
    if (!is_sea(shore_at(v_position.xz))) discard;
}
