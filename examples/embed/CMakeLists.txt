cmake_minimum_required(VERSION 3.24)
project(floating_crate LANGUAGES CXX)

set(UNMOOR_GIT "" CACHE STRING "A git URL to build Unmoor from, in place of an installed one")
set(UNMOOR_GIT_TAG main CACHE STRING "The commit, tag or branch to take from there")

if(UNMOOR_GIT)
    include(FetchContent)
    FetchContent_Declare(unmoor GIT_REPOSITORY ${UNMOOR_GIT} GIT_TAG ${UNMOOR_GIT_TAG})
    FetchContent_MakeAvailable(unmoor)
else()
    find_package(unmoor 0.1 REQUIRED)
endif()

add_executable(floating-crate floating_crate.cpp)
target_link_libraries(floating-crate PRIVATE unmoor::engine)
