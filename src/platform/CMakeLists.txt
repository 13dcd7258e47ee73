# The whole platform: GNUstep's make and Base and libdispatch from Debian's sources, our additions to them, and XCTest.
find_package(PkgConfig REQUIRED)
pkg_check_modules(BASE_LIBRARIES REQUIRED libffi icu-i18n libxml-2.0 libxslt gnutls libcurl)
pkg_check_modules(PLATFORM_LIBRARIES REQUIRED IMPORTED_TARGET gnutls nettle libbsd)

set(scripts ${PROJECT_SOURCE_DIR}/scripts)
set(work ${PROJECT_BINARY_DIR}/platform)
set(gnustep ${PROJECT_BINARY_DIR}/${HOLDFAST_LIBDIR}/gnustep)
file(MAKE_DIRECTORY ${work})

# holdfast_add_part(PART COMMENT text COMMAND word... [DEPENDS file-or-target...] [BYPRODUCTS file...])
# Adds the target holdfast_part_PART, which runs the command whenever the part's patches have changed.
function(holdfast_add_part part)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" COMMENT "COMMAND;DEPENDS;BYPRODUCTS")
    file(GLOB patches CONFIGURE_DEPENDS patches/${part}/*.patch)
    # This file changes when a patch is removed, or the part's archive is another.
    file(STRINGS sources source REGEX "^${part} ")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sources)
    file(CONFIGURE OUTPUT ${work}/${part}.list CONTENT "${source};${patches}" @ONLY)
    list(GET arg_COMMAND 0 script)
    add_custom_command(OUTPUT ${work}/${part}.built BYPRODUCTS ${arg_BYPRODUCTS}
        DEPENDS ${script} ${patches} ${work}/${part}.list ${arg_DEPENDS}
        COMMAND ${CMAKE_COMMAND} -E env OBJC=${HOLDFAST_OBJC} LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER} ${arg_COMMAND}
        COMMAND ${CMAKE_COMMAND} -E touch ${work}/${part}.built
        COMMENT ${arg_COMMENT} USES_TERMINAL VERBATIM)
    add_custom_target(holdfast_part_${part} DEPENDS ${work}/${part}.built)
    # Only the order matters: a change inside the runtime leaves the parts as they are.
    add_dependencies(holdfast_part_${part} holdfast_runtime)
endfunction()

holdfast_add_part(make COMMENT "Building gnustep-make" COMMAND ${scripts}/build-gnustep make ${PROJECT_BINARY_DIR})
holdfast_add_part(libdispatch COMMENT "Building libdispatch"
    COMMAND ${scripts}/build-gnustep libdispatch ${PROJECT_BINARY_DIR})
holdfast_add_part(base COMMENT "Building GNUstep Base" COMMAND ${scripts}/build-gnustep base ${PROJECT_BINARY_DIR}
    DEPENDS holdfast_part_make holdfast_part_libdispatch ${work}/libdispatch.built dispatch/objects.m
    ${PROJECT_SOURCE_DIR}/include/objc/objc-types.h holdfast_plugin ${HOLDFAST_PLUGIN}
    BYPRODUCTS ${work}/base.headers)

# holdfast_add_platform_library(TARGET NAME FOLDERS folder... [FLAGS flag...])
# Adds a shared library that is made of the sources in the folders.
function(holdfast_add_platform_library target name)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "FOLDERS;FLAGS")
    set(sources)
    foreach(folder ${arg_FOLDERS})
        file(GLOB found CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.m)
        list(APPEND sources ${found})
    endforeach()
    holdfast_compile_objc(objects SOURCES ${sources} DEPENDS holdfast_part_base ${work}/base.headers
        FLAGS -fobjc-weak @${gnustep}/flags -I${CMAKE_CURRENT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/src ${arg_FLAGS}
        -isystem${PROJECT_SOURCE_DIR}/include/platform -isystem${gnustep}/include -isystem${PROJECT_SOURCE_DIR}/include)
    add_library(${target} SHARED $<TARGET_OBJECTS:holdfast_start_object> ${objects})
    add_dependencies(${target} holdfast_part_base)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C
        INSTALL_RPATH "$ORIGIN;$ORIGIN/gnustep/lib" LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    target_link_options(${target} PRIVATE -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map -Wl,-z,defs)
    target_link_directories(${target} PRIVATE ${gnustep}/lib)
    target_link_libraries(${target} PRIVATE gnustep-base holdfast_runtime m)
    install(TARGETS ${target} DESTINATION ${HOLDFAST_LIBDIR})
endfunction()

holdfast_add_platform_library(holdfast_platform holdfast-platform FOLDERS foundation darwin corefoundation)
target_link_libraries(holdfast_platform PRIVATE PkgConfig::PLATFORM_LIBRARIES)

holdfast_add_platform_library(holdfast_xctest XCTest FOLDERS xctest FLAGS -fobjc-arc -fobjc-arc-exceptions)
target_link_libraries(holdfast_xctest PRIVATE holdfast_platform)
