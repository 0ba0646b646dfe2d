# The browser's client uses no compiled library, only these headers. They are taken from the programs' own toolchain,
# whose other headers must stay out of reach.
set(UNMOOR_TOOLCHAIN "" CACHE PATH "The prefix that has GLM, JSON for Modern C++, Boost and DejaVu Sans")
set(libraries ${PROJECT_BINARY_DIR}/include/libraries)
file(MAKE_DIRECTORY ${libraries})
foreach(name IN ITEMS boost glm nlohmann)
    file(CREATE_LINK ${UNMOOR_TOOLCHAIN}/include/${name} ${libraries}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ${EMSCRIPTEN_ROOT_PATH}/third_party/stb_image.h ${libraries}/stb_image.h SYMBOLIC)
include_directories(SYSTEM ${libraries})
add_library(Found::glm INTERFACE IMPORTED)
add_library(Threads::Threads INTERFACE IMPORTED)

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# Without the last, ccache could not keep what uses a precompiled header.
add_compile_options(-pthread -msimd128 -mavx2 "SHELL:-Xclang -fno-pch-timestamp")
