find_package(GTest REQUIRED)
include(GoogleTest)

set(UNMOOR_SHARED ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "Acceptance scenes and real build files, if there are any")

set(patience 300)
set(optimisation -O1)
if(UNMOOR_SANITIZE)
    set(patience 3000)
    set(optimisation -O0)
endif()

file(GLOB test_sources CONFIGURE_DEPENDS */*.cpp)
file(GLOB engine_test_sources CONFIGURE_DEPENDS engine/*.cpp)
list(REMOVE_ITEM test_sources ${engine_test_sources} ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/libfuzzer.cpp)
add_executable(unmoor-tests ${test_sources})
unmoor_unite(unmoor-tests ${test_sources})
target_include_directories(unmoor-tests PRIVATE .)
target_link_libraries(unmoor-tests PRIVATE unmoor_script unmoor_window unmoor_audio
                      libdeflate::libdeflate_shared SDL3::SDL3 GTest::gtest_main)
target_precompile_headers(unmoor-tests PRIVATE ${UNMOOR_PCH_HEADERS} <gtest/gtest.h>)
# GCC takes the files that are compiled as one for headers, and would warn of their local fixtures.
target_compile_options(unmoor-tests PRIVATE ${optimisation} $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/share/unmoor/tests SYMBOLIC)
add_dependencies(unmoor-tests unmoor unmoor-server)
gtest_discover_tests(unmoor-tests DISCOVERY_MODE PRE_TEST
                     PROPERTIES TIMEOUT ${patience} ENVIRONMENT UNMOOR_SHARED=${UNMOOR_SHARED})

file(GLOB scenes CONFIGURE_DEPENDS script/*_test.lua)
foreach(scene IN LISTS scenes)
    get_filename_component(name ${scene} NAME_WE)
    add_test(NAME Scene.${name} COMMAND unmoor-server sim ${scene})
    set_tests_properties(Scene.${name} PROPERTIES TIMEOUT ${patience} ENVIRONMENT UNMOOR_SHARED=${UNMOOR_SHARED}
                         SKIP_REGULAR_EXPRESSION "Skipped: ")
endforeach()

# Each of these has a browser, a server and perhaps a window, which want all of a small machine.
file(GLOB browser_tests CONFIGURE_DEPENDS browser/*_test.js)
foreach(test IN LISTS browser_tests)
    get_filename_component(name ${test} NAME_WE)
    add_test(NAME Browser.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/browser/run.sh ${test} ${PROJECT_BINARY_DIR}/bin)
    set_tests_properties(Browser.${name} PROPERTIES TIMEOUT 600 PROCESSORS 2 SKIP_REGULAR_EXPRESSION "Skipped: ")
endforeach()

file(GLOB definitions CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/lua/*.lua)
add_test(NAME Reference.TheDefinitionsAgreeWithTheEngine
         COMMAND unmoor-server sim ${CMAKE_CURRENT_SOURCE_DIR}/script/definitions.lua --
                 ${PROJECT_SOURCE_DIR}/scripts/definitions.lua ${definitions})
add_test(NAME Reference.ThePageIsUpToDate
         COMMAND unmoor-server sim ${PROJECT_SOURCE_DIR}/scripts/reference.lua --
                 check ${PROJECT_SOURCE_DIR}/docs/reference.md ${definitions})

add_test(NAME Layers.TheBuildRefusesACycle
         COMMAND ${CMAKE_COMMAND} -D SOURCE=${PROJECT_SOURCE_DIR} -D SCRATCH=${CMAKE_CURRENT_BINARY_DIR}/layers
                 -D COMPILER=${CMAKE_CXX_COMPILER} -D GENERATOR=${CMAKE_GENERATOR} -D MAKE=${CMAKE_MAKE_PROGRAM}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/layers/check.cmake)

# These benchmarks also assert that all comes to rest, or that memory does not grow.
foreach(name IN ITEMS plough demolition harbour)
    add_test(NAME Endurance.${name} COMMAND unmoor-server sim ${PROJECT_SOURCE_DIR}/data/bench/${name}.lua -- small)
    set_tests_properties(Endurance.${name} PROPERTIES TIMEOUT ${patience})
endforeach()

# A program apart, which sees only what another project would.
add_executable(unmoor-engine-tests ${engine_test_sources})
unmoor_unite(unmoor-engine-tests ${engine_test_sources})
target_include_directories(unmoor-engine-tests PRIVATE .)
target_link_libraries(unmoor-engine-tests PRIVATE unmoor::engine GTest::gtest_main)
target_compile_options(unmoor-engine-tests PRIVATE -O0 $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
add_dependencies(unmoor-engine-tests unmoor-server)
gtest_discover_tests(unmoor-engine-tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT ${patience})

if(UNMOOR_SANITIZE MATCHES fuzzer)
    file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp support/basics.cpp support/worlds.cpp)
    list(FILTER fuzz_sources EXCLUDE REGEX "_test\\.cpp$")
    add_executable(unmoor-fuzz ${fuzz_sources})
    unmoor_unite(unmoor-fuzz ${fuzz_sources})
    target_include_directories(unmoor-fuzz PRIVATE .)
    target_link_libraries(unmoor-fuzz PRIVATE unmoor_script unmoor_ui GTest::gtest)
    target_link_options(unmoor-fuzz PRIVATE -fsanitize=fuzzer)
else()
    # Compiled, so that the linters see it.
    add_library(unmoor_libfuzzer OBJECT fuzz/libfuzzer.cpp)
    target_include_directories(unmoor_libfuzzer PRIVATE .)
    target_link_libraries(unmoor_libfuzzer PRIVATE unmoor_base)
endif()

if(UNMOOR_INSTALL)
    add_subdirectory(package)
endif()
