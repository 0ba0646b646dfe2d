# Clang with its sanitizers and libFuzzer, and Tracy's client. The commands that need it install it into the cache folder.
name: unmoor-debug
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22.1.0
  - compiler-rt=22.1.0
  - llvm-tools=22.1.0
  - tracy-profiler-client=0.13.1
