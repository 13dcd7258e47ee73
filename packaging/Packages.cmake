# The .deb and the tarball, which `make package` builds with CPack.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME holdfast)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME holdfast-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Holdfast authors <holdfast@holdfast.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Objective-C runtime with ARC, and tools that show what ARC does")
set(CPACK_PACKAGE_DESCRIPTION "Holdfast runs Objective-C programs that clang compiles with automatic
reference counting, with Foundation, libdispatch and XCTest. The holdfast
command builds, runs and tests them, explains the calls that ARC inserts, and
finds retain cycles and uses of dead objects.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Stage.cmake)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang (>= 1:14)")
if(HOLDFAST_PLATFORM)
    # dpkg-shlibdeps cannot see these: programs link with the first, and Base loads the others when it needs them.
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libbsd0, libcurl3-gnutls, libgnutls30")
endif()
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, make, tzdata, ca-certificates")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gdb | lldb-19")
include(CPack)
