# Checks that the build refuses every way in which two folders could include each other.
# usage: cmake -D SOURCE=PROJECT -D SCRATCH=FOLDER -D COMPILER=CXX -D GENERATOR=NAME -D MAKE=PROGRAM -P check.cmake

# Builds a project of the layers `low` and `high` with the real rules, and fails unless that prints `expected`. With
# nothing expected, it must build.
function(try_layers expected layers)
    file(REMOVE_RECURSE ${SCRATCH})
    file(WRITE ${SCRATCH}/CMakeLists.txt "cmake_minimum_required(VERSION 3.29)
        project(trial CXX)
        set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
        set(UNMOOR_UNITY ON)
        add_library(Found::glm INTERFACE IMPORTED)
        add_library(Threads::Threads INTERFACE IMPORTED)
        include(\"${SOURCE}/cmake/layers.cmake\")
        ${layers}")
    file(WRITE ${SCRATCH}/low/low.hpp "")
    file(WRITE ${SCRATCH}/low/low.cpp "")
    file(WRITE ${SCRATCH}/high/high.hpp "")
    file(WRITE ${SCRATCH}/high/high.cpp "#include \"low/low.hpp\"\n")
    if(ARGC GREATER 2)
        file(WRITE ${SCRATCH}/${ARGV2} "${ARGV3}")
    endif()
    execute_process(COMMAND ${CMAKE_COMMAND} -S ${SCRATCH} -B ${SCRATCH}/build -G ${GENERATOR} -D CMAKE_MAKE_PROGRAM=${MAKE}
                            -D CMAKE_CXX_COMPILER=${COMPILER} RESULT_VARIABLE failed OUTPUT_VARIABLE said ERROR_VARIABLE said)
    if(NOT failed)
        execute_process(COMMAND ${CMAKE_COMMAND} --build ${SCRATCH}/build
                        RESULT_VARIABLE failed OUTPUT_VARIABLE said ERROR_VARIABLE said)
    endif()
    string(REGEX REPLACE "[ \n]+" " " said "${said}")
    if((expected STREQUAL "" AND failed) OR (expected AND (NOT failed OR NOT said MATCHES "${expected}")))
        message(FATAL_ERROR "expected \"${expected}\", and got: ${said}")
    endif()
endfunction()

set(sound "unmoor_layer(low)\nunmoor_layer(high USES low)")
try_layers("" "${sound}")
try_layers("high/high.hpp" "${sound}" low/low.cpp "#include \"high/high.hpp\"\n")
try_layers("not a layer below it" "unmoor_layer(low USES high)\nunmoor_layer(high USES low)")
try_layers("has a folder in it" "${sound}" low/inner/inner.hpp "")
try_layers("by a relative path" "${sound}" low/low.cpp "#include \"../high/high.hpp\"\n")
file(REMOVE_RECURSE ${SCRATCH})
