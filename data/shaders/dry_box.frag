// A dry box changes only the stencil.
void main() {}
