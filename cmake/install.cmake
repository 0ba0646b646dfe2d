# What `cmake --install` and CPack lay out. No part of it names the prefix, so it can be moved as a whole.
# The component `runtime` is what a player needs, and `engine` is the CMake package.

# The programs find share/unmoor from bin, so those two names are fixed.
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "The folder for libraries, within the prefix")
if(IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR})
    message(FATAL_ERROR "CMAKE_INSTALL_LIBDIR must be relative to the prefix, and is ${CMAKE_INSTALL_LIBDIR}")
endif()
set(private_libraries ${CMAKE_INSTALL_LIBDIR}/unmoor)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME runtime)
install(DIRECTORY data examples DESTINATION share/unmoor)
install(DIRECTORY docs packaging/licences DESTINATION share/doc/unmoor)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/unmoor)

set(programs "")
if(UNMOOR_PROGRAMS)
    list(APPEND programs unmoor-server)
    if(UNMOOR_WEB_CLIENT)
        install(DIRECTORY ${UNMOOR_WEB_CLIENT}/ DESTINATION share/unmoor/web OPTIONAL)
    endif()
endif()
if(UNMOOR_GAME)
    list(APPEND programs unmoor)
    file(REAL_PATH ${UNMOOR_FONT} font)
    install(FILES ${font} DESTINATION share/unmoor RENAME font.ttf)
    install(FILES packaging/unmoor.desktop DESTINATION share/applications)
    install(FILES packaging/unmoor.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()

if(programs AND UNMOOR_BUNDLE)
    # Left to itself, CMake would pad the built programs' search path with empty entries, which mean the current
    # folder. So they are linked with the whole path, and finish-bundle.cmake cuts it down.
    set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/../${private_libraries}"
                                                 INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
    install(TARGETS ${programs} RUNTIME_DEPENDENCY_SET unmoor_libraries DESTINATION bin)
    install(CODE "if(POLICY CMP0207)\n  cmake_policy(SET CMP0207 NEW)\nendif()")
    # The C library, OpenGL and the window system must be those of the machine that runs the game.
    install(RUNTIME_DEPENDENCY_SET unmoor_libraries DESTINATION ${private_libraries}
            PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|util)\\.so"
                                "^lib(GL|EGL|OpenGL|X|xcb|xkb|wayland|drm|gbm)"
            POST_EXCLUDE_REGEXES "^(/usr)?/lib")
    configure_file(cmake/finish-bundle.cmake.in finish-bundle.cmake @ONLY)
    install(SCRIPT ${PROJECT_BINARY_DIR}/finish-bundle.cmake)
elseif(programs)
    install(TARGETS ${programs} DESTINATION bin)
endif()

include(cmake/package.cmake)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME unmoor-${PROJECT_VERSION}-linux-x86_64)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_SOURCE_GENERATOR "")
    include(CPack)
endif()
