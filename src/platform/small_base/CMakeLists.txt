# The base classes. Only clang compiles Objective-C for this runtime, whatever the C compiler is. It is run by custom
# commands because enabling CMake's OBJC language here would impose this choice on a project that includes ours.
if(CMAKE_C_COMPILER_ID STREQUAL Clang)
    set(HOLDFAST_OBJC ${CMAKE_C_COMPILER} CACHE FILEPATH "The clang that compiles the base classes")
endif()
find_program(HOLDFAST_OBJC NAMES clang clang-22 clang-21 clang-20 clang-19 clang-18 clang-17 clang-16 clang-15 clang-14
    DOC "The clang that compiles the base classes" NO_CMAKE_FIND_ROOT_PATH)
if(NOT HOLDFAST_OBJC)
    message(FATAL_ERROR "The base classes need clang 14 or later: install it (apt install clang), or set HOLDFAST_OBJC.")
endif()

file(GLOB c_sources CONFIGURE_DEPENDS *.c)
add_library(holdfast_base_c OBJECT ${c_sources})
holdfast_conventions(holdfast_base_c)
holdfast_sanitize(holdfast_base_c)
set_target_properties(holdfast_base_c PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
# An object's -description may throw through the formatter.
target_compile_options(holdfast_base_c PRIVATE -fexceptions)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
separate_arguments(objc_flags NATIVE_COMMAND "${CMAKE_C_FLAGS_${build_type}} ${CMAKE_OBJC_FLAGS}")
list(APPEND objc_flags -fobjc-runtime=gnustep-2.2 -fno-objc-legacy-dispatch -fblocks -fexceptions -fPIC -fno-plt
    -fvisibility=hidden -D_GNU_SOURCE -I${PROJECT_SOURCE_DIR}/include
    $<TARGET_PROPERTY:holdfast_base_c,COMPILE_OPTIONS> -Wno-unused-parameter)
# Debian 12's Valgrind gives up on any program that loads a library with clang's DWARF 5.
list(APPEND objc_flags -fdebug-default-version=4)
if(CMAKE_CROSSCOMPILING)
    set(triple ${CMAKE_C_COMPILER_TARGET})
    if(NOT triple)
        execute_process(COMMAND ${CMAKE_C_COMPILER} -dumpmachine OUTPUT_VARIABLE triple OUTPUT_STRIP_TRAILING_WHITESPACE)
    endif()
    list(APPEND objc_flags --target=${triple})
endif()
if(CMAKE_SYSROOT)
    list(APPEND objc_flags --sysroot=${CMAKE_SYSROOT})
endif()

file(GLOB objc_sources CONFIGURE_DEPENDS *.m)
foreach(source ${objc_sources})
    cmake_path(GET source FILENAME name)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
    add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d COMMENT "Compiling ${name}"
        COMMAND ${HOLDFAST_OBJC} "${objc_flags}" -MD -MF ${object}.d -c ${source} -o ${object}
        COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objc_objects ${object})
endforeach()
# Both libraries wait for this, so that they do not race to make the same objects.
add_custom_target(holdfast_base_objc DEPENDS ${objc_objects})

add_library(holdfast_base SHARED ${objc_objects} $<TARGET_OBJECTS:holdfast_base_c>)
add_library(holdfast_base_static STATIC ${objc_objects} $<TARGET_OBJECTS:holdfast_base_c>)
foreach(library holdfast_base holdfast_base_static)
    add_dependencies(${library} holdfast_base_objc)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME holdfast-base LINKER_LANGUAGE C)
endforeach()
set_target_properties(holdfast_base PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(holdfast_base PRIVATE "-Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_link_libraries(holdfast_base PUBLIC holdfast_runtime)
target_link_libraries(holdfast_base_static PUBLIC holdfast_runtime_static)
install(TARGETS holdfast_base holdfast_base_static DESTINATION ${HOLDFAST_LIBDIR})
