# `cmake --install`, and the Debian package. The folders are fixed, since the programs look in ../share/planstep.

set(programs planstep-cli)
if(PLANSTEP_WINDOW)
    list(APPEND programs planstep)
    install(DIRECTORY ../lessons DESTINATION share/planstep)
    install(FILES planstep.desktop DESTINATION share/applications)
    install(FILES planstep.xml DESTINATION share/mime/packages)
    install(FILES ../planstep.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()

foreach(program IN LISTS programs)
    # Graphviz's layout plugin, and all of a conda environment, lie outside the loader's path.
    set_target_properties(${program} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${program} DESTINATION bin)
    configure_file(${program}.1.in ${program}.1 @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${program}.1 DESTINATION share/man/man1)
endforeach()

install(DIRECTORY ${PROJECT_SOURCE_DIR}/sample_data DESTINATION share/planstep)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/planstep)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/planstep)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian_layout.cmake)
set(CPACK_PACKAGE_CONTACT "planstep" CACHE STRING "The package's Maintainer field: whoever hands it out")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "debugger for SQL query plans")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION [[
planstep opens CSV, JSON and SQLite files, steps through every optimizer rule
that fires on a query, and runs the plan. Its optimizer behaves like Apache
Flink's batch planner.

This package has the desktop program, the command line, samples and lessons.]])
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(PLANSTEP_WINDOW)
    # What is loaded while running, and so hidden from dpkg-shlibdeps. Graphviz's plugin is linked, and it finds that.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libqt6svg6, fonts-dejavu-core")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, fonts-wqy-microhei, qt6-translations-l10n, qt6-wayland")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless, libxerial-sqlite-jdbc-java")
include(CPack)
