# The compiler and every library. ./run and ./check install it into the cache folder.
name: unmoor
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_linux-64=15.3.0
  - sysroot_linux-64=2.28
  - cmake=4.4.3
  - ninja=1.13.2
  - pkg-config=0.29.2
  - ccache=4.14
  - mold=2.40.4
  - jolt-physics=5.5.0
  - sdl3=3.4.18
  - epoxy=1.5.10
  - glm=1.0.3
  - lua=5.4.8
  # This build links no ICU, which would add 35 MB to the package, and may be installed beside HarfBuzz, which brings it.
  - libsqlite=3.53.4=h0737f62_102
  - zstd=1.5.7
  - libdeflate=1.26
  - libzip=1.12.1
  - libutf8proc=2.11.3
  - libpng=1.6.59
  - cli11=2.7.2
  - spdlog=1.17.0
  - nlohmann_json=3.12.0
  - freetype=2.14.3
  - libharfbuzz-devel=14.6.0
  - fribidi=1.0.17
  - font-ttf-dejavu-sans-mono=2.37
  - gtest=1.17.0
  - openal-soft=1.25.2
  - libvorbis=1.3.7
  - openssl=3.6.5
  - libboost-headers=1.91.0
