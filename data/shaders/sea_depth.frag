#include "water.glsl"
#include "sea.glsl"

in vec3 v_position;

void main() {
    if (!is_sea(v_position.xz, shore_at(v_position.xz))) discard;
}
