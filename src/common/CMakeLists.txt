# What the command shares with the inspector.
find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(holdfast_common STATIC ${sources})
holdfast_conventions(holdfast_common)
set_target_properties(holdfast_common PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
    ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(holdfast_common PUBLIC ..)
target_link_libraries(holdfast_common PUBLIC PkgConfig::JANSSON)
