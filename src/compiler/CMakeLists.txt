# The clang plug-in: holdfast.so, which serves every clang, and an entry point llvm-N.so for each one that is installed.
# It runs inside the compiler, so custom commands build it for this machine even when the rest is cross-compiled.
set(folder ${HOLDFAST_LIBDIR}/plugin)
set(plugin ${PROJECT_BINARY_DIR}/${folder}/holdfast.so)
set(HOLDFAST_PLUGIN ${plugin} PARENT_SCOPE)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})

# Sets `version` to a clang's major version, and `llvm` to the folder of its LLVM, or to nothing without the headers.
function(holdfast_inspect_clang clang)
    execute_process(COMMAND ${clang} -dumpversion OUTPUT_VARIABLE full_version)
    string(REGEX MATCH "^[0-9]+" major "${full_version}")
    execute_process(COMMAND ${clang} -print-resource-dir OUTPUT_VARIABLE resources OUTPUT_STRIP_TRAILING_WHITESPACE)
    file(REAL_PATH "${resources}" resources)
    cmake_path(SET root NORMALIZE "${resources}/../../..")
    if(NOT EXISTS ${root}/include/llvm/Passes/PassBuilder.h)
        set(root "")
    endif()
    set(version ${major} PARENT_SCOPE)
    set(llvm ${root} PARENT_SCOPE)
endfunction()

holdfast_inspect_clang(${HOLDFAST_OBJC})
if(NOT llvm)
    message(FATAL_ERROR "The plug-in for ${HOLDFAST_OBJC} needs LLVM's headers: apt install llvm-${version}-dev")
endif()
file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
list(FILTER sources EXCLUDE REGEX /entry/)
foreach(source ${sources})
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
    string(REPLACE / - object ${name}.o)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${object})
    add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d
        COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${llvm}/bin/clang -O2 -fPIC -fvisibility=hidden -D_GNU_SOURCE
            "${HOLDFAST_WARNINGS}" -I${CMAKE_CURRENT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/src/runtime
            -isystem${llvm}/include -MD -MF ${object}.d -c ${source} -o ${object}
        COMMENT "Compiling the plug-in's ${name}" COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects ${object})
endforeach()
# LLVM's functions stay undefined: they are those of the clang that loads it.
add_custom_command(OUTPUT ${plugin} DEPENDS ${objects} COMMENT "Linking the plug-in"
    COMMAND ${llvm}/bin/clang -shared -Wl,-soname,holdfast.so ${objects} -o ${plugin} VERBATIM)
add_custom_target(holdfast_plugin_body DEPENDS ${plugin})

# An installation builds the entry point for a later clang from these.
set(entry_sources)
foreach(name entry/build-plugin entry/entry.cpp entry/pipeline.h entry/fast_paths.c link-whole-program)
    cmake_path(GET name FILENAME copy)
    configure_file(${name} ${PROJECT_BINARY_DIR}/${folder}/${copy} COPYONLY)
    list(APPEND entry_sources ${PROJECT_BINARY_DIR}/${folder}/${copy})
endforeach()
foreach(name base/optimiser_abi.h base/single_thread.h)
    configure_file(../runtime/${name} ${PROJECT_BINARY_DIR}/${folder}/${name} COPYONLY)
    list(APPEND entry_sources ${PROJECT_BINARY_DIR}/${folder}/${name})
endforeach()

set(clangs ${HOLDFAST_OBJC})
foreach(major RANGE 14 40)
    unset(clang)
    find_program(clang clang-${major} NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
    if(clang)
        list(APPEND clangs ${clang})
    endif()
endforeach()
set(entry_points)
foreach(clang ${clangs})
    holdfast_inspect_clang(${clang})
    set(entry_point ${PROJECT_BINARY_DIR}/${folder}/llvm-${version}.so)
    file(GLOB finished ${HOLDFAST_ENTRY_POINTS}/llvm-${version}[.-]*)
    if(NOT llvm)
        message(STATUS "No plug-in for ${clang}, which needs llvm-${version}-dev")
    elseif(HOLDFAST_ENTRY_POINTS AND finished AND NOT entry_point IN_LIST entry_points)
        add_custom_command(OUTPUT ${entry_point} DEPENDS ${finished} COMMENT "Copying the entry point for clang ${version}"
            COMMAND ${CMAKE_COMMAND} -E copy ${finished} ${PROJECT_BINARY_DIR}/${folder} VERBATIM)
        list(APPEND entry_points ${entry_point})
    elseif(NOT entry_point IN_LIST entry_points)
        add_custom_command(OUTPUT ${entry_point} DEPENDS ${entry_sources} holdfast_plugin_body
            COMMAND ${CMAKE_COMMAND} -E env LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}
                ${PROJECT_BINARY_DIR}/${folder}/build-plugin ${clang}
            COMMENT "Building the plug-in's entry point for clang ${version}" VERBATIM)
        list(APPEND entry_points ${entry_point})
    endif()
endforeach()
add_custom_target(holdfast_plugin ALL DEPENDS ${entry_points})
add_dependencies(holdfast_plugin holdfast_plugin_body)

install(DIRECTORY ${PROJECT_BINARY_DIR}/${folder}/ DESTINATION ${folder} USE_SOURCE_PERMISSIONS)
