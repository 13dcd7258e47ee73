find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBELF REQUIRED IMPORTED_TARGET libelf)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(holdfast_command ${sources})
holdfast_conventions(holdfast_command)
set_target_properties(holdfast_command PROPERTIES OUTPUT_NAME holdfast INSTALL_RPATH "")
target_include_directories(holdfast_command PRIVATE . ..)
list(JOIN HOLDFAST_PLATFORM_FLAGS "\",\"" platform_flags)
target_compile_definitions(holdfast_command PRIVATE
    HOLDFAST_PLATFORM_FLAGS="${platform_flags}"
    HOLDFAST_VERSION="${PROJECT_VERSION}"
    HOLDFAST_LIBDIR="${HOLDFAST_LIBDIR}"
    HOLDFAST_INCLUDEDIR="${HOLDFAST_INCLUDEDIR}")
target_link_libraries(holdfast_command PRIVATE holdfast_common holdfast_outside PkgConfig::LIBELF)
install(TARGETS holdfast_command DESTINATION ${HOLDFAST_BINDIR})
