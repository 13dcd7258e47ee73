# What other projects and users' systems need to find Holdfast: CMake targets, pkg-config files, manuals and packages.
holdfast_add_targets(holdfast_runtime holdfast_base ${PROJECT_BINARY_DIR}/${HOLDFAST_LIBDIR}
    ${PROJECT_SOURCE_DIR}/include)
add_dependencies(holdfast_runtime_interface holdfast_start holdfast_plugin)

# Fills in a template. The result goes to the same place in the build tree and in an installation.
function(holdfast_provide template path)
    configure_file(${template} ${PROJECT_BINARY_DIR}/${path} @ONLY)
    cmake_path(GET path PARENT_PATH folder)
    install(FILES ${PROJECT_BINARY_DIR}/${path} DESTINATION ${folder})
endfunction()

include(CMakePackageConfigHelpers)
# Each version has the targets of the earlier ones, so a project that asks for 0.1 accepts it.
write_basic_package_version_file(HoldfastConfigVersion.cmake COMPATIBILITY SameMajorVersion)
holdfast_provide(${CMAKE_CURRENT_BINARY_DIR}/HoldfastConfigVersion.cmake lib/cmake/Holdfast/HoldfastConfigVersion.cmake)
holdfast_provide(HoldfastConfig.cmake.in lib/cmake/Holdfast/HoldfastConfig.cmake)
holdfast_provide(HoldfastTargets.cmake lib/cmake/Holdfast/HoldfastTargets.cmake)
holdfast_provide(HoldfastTests.cmake lib/cmake/Holdfast/HoldfastTests.cmake)

list(JOIN HOLDFAST_ABI_FLAGS " " abi_flags)
list(JOIN HOLDFAST_EXCEPTION_FLAGS " " exception_flags)
list(JOIN HOLDFAST_PLATFORM_FLAGS " " platform_flags)
holdfast_provide(holdfast.pc.in lib/pkgconfig/holdfast.pc)
holdfast_provide(holdfast-runtime.pc.in lib/pkgconfig/holdfast-runtime.pc)

set(doc_folder share/doc/holdfast)
install(FILES ../LICENSE DESTINATION ${doc_folder} RENAME copyright)
if(HOLDFAST_PLATFORM)
    include(Platform.cmake)
endif()
if(NOT HOLDFAST_TOOLS)
    return()
endif()

add_executable(Holdfast::holdfast ALIAS holdfast_command)
holdfast_provide(holdfast.1.in share/man/man1/holdfast.1)
holdfast_provide(completion.bash share/bash-completion/completions/holdfast)
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${doc_folder})
install(DIRECTORY ../docs ../examples DESTINATION ${doc_folder})

if(PROJECT_IS_TOP_LEVEL)
    include(Packages.cmake)
endif()
