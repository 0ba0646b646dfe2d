# The formatter and linters. ./check --lint installs it into the cache folder.
name: unmoor-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1.0
  - clangxx=22.1.0
  - glslang=16.6
  - shellcheck
  - lua-language-server
  - biome=2.4.10
  - typescript=5.9.3
