cmake_minimum_required(VERSION 3.29)
project(unmoor VERSION 0.1.0 LANGUAGES CXX)

# Within another project, only the engine's library is built unless that asks for more.
include(CMakeDependentOption)
option(UNMOOR_PROGRAMS "Build the dedicated server, and the game unless UNMOOR_GAME is off" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(UNMOOR_GAME "Build the game, which needs SDL, OpenGL and OpenAL" ON UNMOOR_PROGRAMS OFF)
cmake_dependent_option(UNMOOR_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} UNMOOR_GAME OFF)
option(UNMOOR_INSTALL "Make rules for installing" ${PROJECT_IS_TOP_LEVEL})
option(UNMOOR_BUNDLE "Install the libraries that are not the system's along with the programs" ON)
option(UNMOOR_UNITY "Compile the files of each folder as one" ON)
option(UNMOOR_TRACY "Show the zones of the tick and the frame in the Tracy profiler" OFF)
set(UNMOOR_WEB_CLIENT "" CACHE PATH "The folder in which the browser's client is, or will be once it is built")
set(UNMOOR_SANITIZE "" CACHE STRING "What to pass to Clang's -fsanitize")

# These settings hold for this folder and those in it, and so reach no project that includes this one.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -g1 -DNDEBUG")

# Fused multiply-add would make results depend on what the compiler happens to inline.
add_compile_options(-ffp-contract=off -fno-math-errno)
if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Werror)
endif()

if(UNMOOR_SANITIZE)
    # Jolt is built without run-time type information, which the check of virtual calls needs.
    set(sanitize -fsanitize=${UNMOOR_SANITIZE} -fno-sanitize=vptr -fno-sanitize-recover=all)
    add_compile_options(${sanitize} -O1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
    add_link_options(${sanitize})
endif()

if(EMSCRIPTEN)
    include(cmake/web-dependencies.cmake)
else()
    add_compile_options(-march=x86-64-v3)
    include(cmake/dependencies.cmake)
endif()
include(cmake/layers.cmake)
add_subdirectory(src)
if(EMSCRIPTEN)
    return()
endif()

# The programs look for their data in ../share/unmoor.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/unmoor)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/data ${PROJECT_BINARY_DIR}/share/unmoor/data SYMBOLIC)
if(UNMOOR_WEB_CLIENT)
    file(CREATE_LINK ${UNMOOR_WEB_CLIENT} ${PROJECT_BINARY_DIR}/share/unmoor/web SYMBOLIC)
endif()
if(UNMOOR_GAME)
    file(CREATE_LINK ${UNMOOR_FONT} ${PROJECT_BINARY_DIR}/share/unmoor/font.ttf SYMBOLIC)
endif()

if(UNMOOR_INSTALL)
    include(cmake/install.cmake)
endif()

if(UNMOOR_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
