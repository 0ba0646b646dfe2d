# The CMake package `unmoor`. It is written by hand: an exported one would have its users find the headers and the
# packages of every library that the engine keeps to itself.

# Adds what `item` links, however indirectly, to `layers` (our targets) and `libraries` (others', as in -lNAME).
function(unmoor_gather item)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" item "${item}")
    set(file ${item})
    if(TARGET ${item} AND NOT item IN_LIST layers)
        get_target_property(imported ${item} IMPORTED)
        get_target_property(type ${item} TYPE)
        if(NOT imported)
            list(APPEND layers ${item})
        elseif(NOT type STREQUAL INTERFACE_LIBRARY)
            get_target_property(file ${item} LOCATION)
        endif()
        get_property(links TARGET ${item} PROPERTY INTERFACE_LINK_LIBRARIES)
        foreach(link IN LISTS links)
            unmoor_gather(${link})
        endforeach()
    endif()
    if(file MATCHES "/lib([^/]+)\\.(a|so[.0-9]*)$")
        list(APPEND libraries ${CMAKE_MATCH_1})
        list(REMOVE_DUPLICATES libraries)
    endif()
    return(PROPAGATE layers libraries)
endfunction()

set(layers "")
set(libraries "")
unmoor_gather(unmoor_engine)

install(DIRECTORY include/unmoor DESTINATION include COMPONENT engine)
install(TARGETS ${layers} DESTINATION ${private_libraries} COMPONENT engine)
install(CODE "
    foreach(layer IN ITEMS ${layers})
        set(archive \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${private_libraries}/lib\${layer}.a\")
        if(CMAKE_INSTALL_DO_STRIP)
            execute_process(COMMAND \"${CMAKE_STRIP}\" --strip-debug \"\${archive}\" COMMAND_ERROR_IS_FATAL ANY)
        endif()
    endforeach()" COMPONENT engine)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/unmoor)
configure_package_config_file(cmake/unmoor-config.cmake.in ${PROJECT_BINARY_DIR}/package/unmoor-config.cmake
                              INSTALL_DESTINATION ${package_folder} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/package/unmoor-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder} COMPONENT engine)
