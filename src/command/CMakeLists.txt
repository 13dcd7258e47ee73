find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBELF REQUIRED IMPORTED_TARGET libelf)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB analysis_sources CONFIGURE_DEPENDS explain/analysis/*.c)
list(REMOVE_ITEM sources ${analysis_sources})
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

# explain's analysis runs inside clang. LLVM's functions stay undefined: they are those of the clang that loads it.
holdfast_inspect_clang(${HOLDFAST_OBJC})
add_library(holdfast_explain MODULE ${analysis_sources})
holdfast_conventions(holdfast_explain)
set_target_properties(holdfast_explain PROPERTIES OUTPUT_NAME holdfast-explain C_VISIBILITY_PRESET hidden INSTALL_RPATH "")
target_include_directories(holdfast_explain PRIVATE . ..)
target_include_directories(holdfast_explain SYSTEM PRIVATE ${llvm}/include)
target_link_libraries(holdfast_explain PRIVATE holdfast_common)
install(TARGETS holdfast_explain DESTINATION ${HOLDFAST_LIBDIR})
