# The compiler of the browser client. ./run --web installs it into the cache folder.
name: unmoor-web
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
