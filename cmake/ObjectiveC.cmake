# Compiles our Objective-C. Only clang can do that for this runtime, whatever the C compiler is. It is run by custom
# commands because enabling CMake's OBJC language here would impose this choice on a project that includes ours.
if(CMAKE_C_COMPILER_ID STREQUAL Clang)
    set(HOLDFAST_OBJC ${CMAKE_C_COMPILER} CACHE FILEPATH "The clang that compiles Objective-C")
endif()
find_program(HOLDFAST_OBJC NAMES clang clang-22 clang-21 clang-20 clang-19 clang-18 clang-17 clang-16 clang-15 clang-14
    DOC "The clang that compiles Objective-C" NO_CMAKE_FIND_ROOT_PATH)
if(NOT HOLDFAST_OBJC)
    message(FATAL_ERROR "Holdfast needs clang 14 or later: install it (apt install clang), or set HOLDFAST_OBJC.")
endif()

# holdfast_compile_objc(RESULT SOURCES file... [FLAGS flag...] [DEPENDS file-or-target...])
# Compiles C and Objective-C with blocks and without ARC, and sets RESULT to the list of objects.
function(holdfast_compile_objc result)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS;DEPENDS")
    string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
    separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_FLAGS_${build_type}} ${CMAKE_OBJC_FLAGS}")
    list(APPEND flags -fobjc-runtime=gnustep-2.2 -fno-objc-legacy-dispatch -fblocks -fexceptions -fPIC -fno-plt
        -fpass-plugin=${HOLDFAST_PLUGIN} -D_GNU_SOURCE ${HOLDFAST_WARNINGS} ${arg_FLAGS} -Wno-unused-parameter)
    # Some of the flags have no use in C.
    list(APPEND flags -Qunused-arguments)
    # Debian 12's Valgrind gives up on any program that loads a library with clang's DWARF 5.
    list(APPEND flags -fdebug-default-version=4)
    if(CMAKE_CROSSCOMPILING)
        set(triple ${CMAKE_C_COMPILER_TARGET})
        if(NOT triple)
            execute_process(COMMAND ${CMAKE_C_COMPILER} -dumpmachine
                OUTPUT_VARIABLE triple OUTPUT_STRIP_TRAILING_WHITESPACE)
        endif()
        list(APPEND flags --target=${triple})
    endif()
    if(CMAKE_SYSROOT)
        list(APPEND flags --sysroot=${CMAKE_SYSROOT})
    endif()

    set(objects)
    foreach(source ${arg_SOURCES})
        cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
        string(REPLACE / - object ${name}.o)
        set(object ${CMAKE_CURRENT_BINARY_DIR}/${object})
        add_custom_command(OUTPUT ${object} DEPFILE ${object}.d
            DEPENDS ${source} ${arg_DEPENDS} holdfast_plugin ${HOLDFAST_PLUGIN}
            COMMAND ${CMAKE_COMMAND} -E env CCACHE_EXTRAFILES=${HOLDFAST_PLUGIN}
                ${CMAKE_C_COMPILER_LAUNCHER} ${HOLDFAST_OBJC} "${flags}" -MD -MF ${object}.d -c ${source} -o ${object}
            COMMENT "Compiling ${name}" COMMAND_EXPAND_LISTS VERBATIM)
        list(APPEND objects ${object})
    endforeach()
    set(${result} ${objects} PARENT_SCOPE)
endfunction()
