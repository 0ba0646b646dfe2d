unmoor_layer(base LINKS spdlog::spdlog)
unmoor_layer(content USES base LINKS nlohmann_json::nlohmann_json Found::png)
unmoor_layer(voxel USES content)
# At -O2, GCC would leave its loops over rows of any length scalar.
target_compile_options(unmoor_voxel PRIVATE -O3)
unmoor_layer(model USES voxel)
unmoor_layer(physics USES voxel LINKS Jolt::Jolt PCH physics/jolt.hpp)
target_compile_options(unmoor_physics PRIVATE -fno-rtti)
unmoor_layer(statics USES base)
target_compile_options(unmoor_statics PRIVATE -O3 -fno-math-errno)
unmoor_layer(motion USES model)
unmoor_layer(terrain USES voxel)
unmoor_layer(builds USES content LINKS libdeflate::libdeflate_shared)
unmoor_layer(sim USES physics statics motion terrain builds)
unmoor_layer(store USES sim LINKS Found::sqlite zstd::libzstd_shared)
unmoor_layer(engine USES store)
target_include_directories(unmoor_engine PUBLIC ${PROJECT_SOURCE_DIR}/include)

# All that another project sees: the public headers, and libraries to link. The installed package declares the same.
add_library(unmoor_public INTERFACE)
add_library(unmoor::engine ALIAS unmoor_public)
target_include_directories(unmoor_public INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(unmoor_public INTERFACE cxx_std_20)
target_compile_definitions(unmoor_public INTERFACE UNMOOR_DATA_FOLDER="${PROJECT_SOURCE_DIR}/data")
target_link_libraries(unmoor_public INTERFACE $<LINK_ONLY:unmoor_engine>)

if(NOT UNMOOR_PROGRAMS)
    return()
endif()

unmoor_layer(protocol USES model)
unmoor_layer(net USES base LINKS Found::asio OpenSSL::SSL zstd::libzstd_shared)
unmoor_layer(server USES sim protocol net)
unmoor_layer(client USES motion protocol net)
unmoor_layer(script USES server store client LINKS Found::lua)
file(GLOB app_sources CONFIGURE_DEPENDS app/*.cpp app/bots/*.cpp)
list(FILTER app_sources EXCLUDE REGEX "/(cpu_check|server_main)\\.cpp$")
unmoor_layer(app USES script LINKS CLI11::CLI11 SOURCES ${app_sources})
# The parser's templates take long to optimise, and run once.
set_source_files_properties(app/cli.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON
                                                   COMPILE_DEFINITIONS UNMOOR_VERSION="${PROJECT_VERSION}")

add_library(unmoor_cpu_check OBJECT app/cpu_check.cpp)
target_compile_options(unmoor_cpu_check PRIVATE -march=x86-64)

add_executable(unmoor-server app/server_main.cpp)
target_link_libraries(unmoor-server PRIVATE unmoor_app unmoor_cpu_check)
target_precompile_headers(unmoor-server REUSE_FROM unmoor_pch)

if(NOT UNMOOR_GAME)
    return()
endif()

unmoor_layer(mesh USES voxel)
unmoor_layer(render USES mesh client LINKS Found::epoxy)
unmoor_layer(audio USES client LINKS OpenAL::OpenAL)
unmoor_layer(ui USES render LINKS Found::epoxy Found::freetype)

file(GLOB game_sources CONFIGURE_DEPENDS app/game/*.cpp)
add_executable(unmoor ${game_sources})
unmoor_unite(unmoor ${game_sources})
target_link_libraries(unmoor PRIVATE unmoor_app unmoor_audio unmoor_ui unmoor_cpu_check SDL3::SDL3)
target_precompile_headers(unmoor REUSE_FROM unmoor_pch)
