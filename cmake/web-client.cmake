# Links the browser's client, and lays it out with its page in the folder `site`, each file beside a compressed copy.
unmoor_layer(web USES play)

set(site ${PROJECT_BINARY_DIR}/site)
add_executable(unmoor-web ${PROJECT_BINARY_DIR}/pch.cpp)
set_target_properties(unmoor-web PROPERTIES OUTPUT_NAME unmoor)
target_link_libraries(unmoor-web PRIVATE -Wl,--whole-archive unmoor_web -Wl,--no-whole-archive embind idbfs.js openal)
# The optimiser that higher levels run after linking is too old in conda-forge's package. The code is compiled at -O2.
target_link_options(unmoor-web PRIVATE -O1 -Wno-version-check --no-entry -pthread -sASSERTIONS=0 -sDYNAMIC_EXECUTION=0
    -sEXPORT_ES6 -sENVIRONMENT=web,worker -sEXPORTED_RUNTIME_METHODS=FS,IDBFS,ENV
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS=0
    -sALLOW_MEMORY_GROWTH -Wno-pthreads-mem-growth -sINITIAL_MEMORY=64MB -sSTACK_SIZE=2MB -sDEFAULT_PTHREAD_STACK_SIZE=1MB
    -sPTHREAD_POOL_SIZE=Module.threads -sPTHREAD_POOL_SIZE_STRICT=0
    "SHELL:--embed-file \"${UNMOOR_TOOLCHAIN}/fonts/DejaVuSans.ttf@/share/font.ttf\"")
foreach(folder IN ITEMS blueprints locale shaders)
    file(GLOB embedded CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/${folder}/*)
    set_property(TARGET unmoor-web APPEND PROPERTY LINK_DEPENDS ${embedded})
    target_link_options(unmoor-web PRIVATE
        "SHELL:--embed-file \"${PROJECT_SOURCE_DIR}/data/${folder}@/share/data/${folder}\"" "SHELL:--exclude-file *.pot")
endforeach()

file(GLOB page CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/*.html ${PROJECT_SOURCE_DIR}/web/*.css ${PROJECT_SOURCE_DIR}/web/*.js)
list(APPEND page ${PROJECT_SOURCE_DIR}/packaging/unmoor.svg)
# Whoever is sent the client is owed the notices of what it holds.
set(notices ${PROJECT_BINARY_DIR}/licences.txt)
file(READ ${PROJECT_SOURCE_DIR}/LICENSE all_notices)
foreach(name IN ITEMS dejavu emscripten glm libcxx musl nlohmann-json)
    file(READ ${PROJECT_SOURCE_DIR}/packaging/licences/${name}.txt notice)
    string(APPEND all_notices "\n\n==== ${name} ====\n\n${notice}")
endforeach()
file(WRITE ${notices} "${all_notices}")
set(linked ${PROJECT_BINARY_DIR}/bin/unmoor.js ${PROJECT_BINARY_DIR}/bin/unmoor.wasm)
add_custom_command(OUTPUT ${site}/index.html DEPENDS unmoor-web ${page} COMMENT "Laying out the page" VERBATIM
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${site}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${site}
    COMMAND ${CMAKE_COMMAND} -E copy ${page} ${notices} ${linked} ${site}
    COMMAND gzip --best --keep --no-name --recursive ${site})
add_custom_target(unmoor-site ALL DEPENDS ${site}/index.html)
