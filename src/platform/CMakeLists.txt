# The whole platform: GNUstep's make and Base and libdispatch from Debian's sources, our additions to them, and XCTest.
find_package(PkgConfig REQUIRED)
pkg_check_modules(BASE_LIBRARIES REQUIRED libffi icu-i18n libxml-2.0 libxslt gnutls libcurl)
pkg_check_modules(PLATFORM_LIBRARIES REQUIRED IMPORTED_TARGET nettle icu-i18n libbsd)

set(scripts ${PROJECT_SOURCE_DIR}/scripts)
set(work ${PROJECT_BINARY_DIR}/platform)
set(gnustep ${PROJECT_BINARY_DIR}/${HOLDFAST_LIBDIR}/gnustep)
file(MAKE_DIRECTORY ${work})

# holdfast_add_step(NAME COMMENT text COMMAND word... [DEPENDS file...] [BYPRODUCTS file...] [USES_TERMINAL])
# Runs a script when it or the files have changed. Later steps depend on ${work}/NAME.done.
function(holdfast_add_step name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" COMMENT "COMMAND;DEPENDS;BYPRODUCTS")
    list(GET arg_COMMAND 0 script)
    add_custom_command(OUTPUT ${work}/${name}.done BYPRODUCTS ${arg_BYPRODUCTS} DEPENDS ${script} ${arg_DEPENDS}
        COMMAND ${CMAKE_COMMAND} -E env OBJC=${HOLDFAST_OBJC} LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER} ${arg_COMMAND}
        COMMAND ${CMAKE_COMMAND} -E touch ${work}/${name}.done
        COMMENT ${arg_COMMENT} ${arg_UNPARSED_ARGUMENTS} VERBATIM)
endfunction()

function(holdfast_add_source part title)
    file(GLOB patches CONFIGURE_DEPENDS patches/${part}/*.patch)
    # This file changes when a patch is removed, or the part's archive is another.
    file(STRINGS sources source REGEX "^${part} ")
    file(CONFIGURE OUTPUT ${work}/${part}.list CONTENT "${source};${patches}" @ONLY)
    holdfast_add_step(unpack_${part} ${ARGN} COMMENT "Getting and patching the source of ${title}"
        COMMAND ${scripts}/unpack-source ${part} ${work}/${part} DEPENDS ${patches} ${work}/${part}.list)
endfunction()

function(holdfast_add_build_step name)
    holdfast_add_step(${name} ${ARGN} COMMAND ${scripts}/build-gnustep ${name} ${PROJECT_BINARY_DIR})
endfunction()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sources)
holdfast_add_source(make gnustep-make)
holdfast_add_source(base "GNUstep Base")
# This download is the large one, so it shows its progress, and all that can be is built meanwhile.
holdfast_add_source(libdispatch libdispatch USES_TERMINAL)
holdfast_add_build_step(build_libdispatch COMMENT "Building libdispatch" DEPENDS ${work}/unpack_libdispatch.done)
add_custom_target(holdfast_libdispatch DEPENDS ${work}/build_libdispatch.done)

holdfast_add_build_step(build_make COMMENT "Building gnustep-make"
    DEPENDS ${work}/unpack_make.done ${scripts}/relocate-gnustep)
holdfast_add_build_step(configure_base COMMENT "Configuring GNUstep Base"
    DEPENDS ${work}/unpack_base.done ${work}/build_make.done)
add_custom_target(holdfast_gnustep_configured DEPENDS ${work}/configure_base.done)
# Only the order matters: a change inside the runtime leaves GNUstep as it is.
add_dependencies(holdfast_gnustep_configured holdfast_runtime)

file(GLOB fast_paths CONFIGURE_DEPENDS fast_paths/*)
holdfast_add_build_step(build_base USES_TERMINAL COMMENT "Building GNUstep Base, which takes a minute the first time"
    DEPENDS ${work}/configure_base.done ${work}/build_libdispatch.done dispatch/objects.m ${fast_paths}
    ${PROJECT_SOURCE_DIR}/include/objc/objc-types.h holdfast_plugin ${HOLDFAST_PLUGIN} BYPRODUCTS ${work}/base.headers)
add_custom_target(holdfast_gnustep DEPENDS ${work}/build_base.done)
add_dependencies(holdfast_gnustep holdfast_gnustep_configured holdfast_libdispatch)

# holdfast_add_platform_library(TARGET NAME FOLDERS folder... [FLAGS flag...])
# Adds a shared library that is made of the sources in the folders.
function(holdfast_add_platform_library target name)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "FOLDERS;FLAGS")
    set(sources)
    foreach(folder ${arg_FOLDERS})
        file(GLOB found CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.m)
        list(APPEND sources ${found})
    endforeach()
    holdfast_compile_objc(objects SOURCES ${sources} DEPENDS holdfast_gnustep ${work}/base.headers
        FLAGS -fobjc-weak ${HOLDFAST_PLATFORM_FLAGS} -I${CMAKE_CURRENT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/src ${arg_FLAGS}
        -isystem${PROJECT_SOURCE_DIR}/include/platform -isystem${gnustep}/include -isystem${PROJECT_SOURCE_DIR}/include)
    add_library(${target} SHARED $<TARGET_OBJECTS:holdfast_start_object> ${objects})
    add_dependencies(${target} holdfast_gnustep)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C
        INSTALL_RPATH "$ORIGIN;$ORIGIN/gnustep/lib" LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    target_link_options(${target} PRIVATE -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map -Wl,-z,defs)
    target_link_directories(${target} PRIVATE ${gnustep}/lib)
    target_link_libraries(${target} PRIVATE gnustep-base holdfast_runtime m)
    install(TARGETS ${target} DESTINATION ${HOLDFAST_LIBDIR})
endfunction()

holdfast_add_platform_library(holdfast_platform holdfast-platform FOLDERS foundation darwin corefoundation predicates)
target_link_libraries(holdfast_platform PRIVATE PkgConfig::PLATFORM_LIBRARIES)

# Libraries look these classes up by name to learn whether a program uses them, so only such a program loads them.
holdfast_add_platform_library(holdfast_frameworks holdfast-frameworks FOLDERS coredata quartzcore
    FLAGS -fobjc-arc -fobjc-arc-exceptions)
target_link_libraries(holdfast_frameworks PRIVATE holdfast_platform)

holdfast_add_platform_library(holdfast_xctest XCTest FOLDERS xctest FLAGS -fobjc-arc -fobjc-arc-exceptions)
target_link_libraries(holdfast_xctest PRIVATE holdfast_platform)
