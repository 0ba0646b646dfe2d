# Each script is given the build folder, and takes CMake and the compiler from its cache.
function(unmoor_package_test name script)
    add_test(NAME Package.${name} ${ARGN} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR})
    set_tests_properties(Package.${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
endfunction()

unmoor_package_test(AnInstalledEngineIsFoundAndFloatsACrate find_package_test.sh)

if(UNMOOR_BUNDLE AND PROJECT_IS_TOP_LEVEL)
    add_test(NAME Package.TheTarballIsMade WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
             COMMAND ${CMAKE_CPACK_COMMAND} -B ${CMAKE_CURRENT_BINARY_DIR} -D CPACK_PACKAGE_FILE_NAME=unmoor)
    unmoor_package_test(TheTarballIsWholeAndServes tarball_serve_test.sh)
    unmoor_package_test(TheTarballLaunches tarball_launch_test.sh)
    set_tests_properties(Package.TheTarballIsMade PROPERTIES FIXTURES_SETUP tarball)
    set_tests_properties(Package.TheTarballIsWholeAndServes Package.TheTarballLaunches
                         PROPERTIES FIXTURES_REQUIRED tarball)
endif()

# These build the last commit from nothing, so only `./check --package` runs them.
unmoor_package_test(AFetchedEngineFloatsACrate fetch_content_test.sh CONFIGURATIONS from-git)
unmoor_package_test(ACloneLaunchesAndServes clone_test.sh CONFIGURATIONS from-git)
set_tests_properties(Package.AFetchedEngineFloatsACrate Package.ACloneLaunchesAndServes
                     PROPERTIES TIMEOUT 3600 RUN_SERIAL ON)
