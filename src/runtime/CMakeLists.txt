# Each folder is a layer; docs/architecture.md lists them in order.
file(GLOB sources CONFIGURE_DEPENDS */*.c */*_${CMAKE_SYSTEM_PROCESSOR}.S)
list(FILTER sources EXCLUDE REGEX /start/start\\.c$)
if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/dispatch/send_${CMAKE_SYSTEM_PROCESSOR}.S)
    message(FATAL_ERROR "Holdfast runs on x86_64 and aarch64, not on ${CMAKE_SYSTEM_PROCESSOR}")
endif()

function(holdfast_runtime_objects target)
    add_library(${target} OBJECT ${ARGN})
    holdfast_conventions(${target})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_include_directories(${target} PRIVATE . ${PROJECT_SOURCE_DIR}/include)
    target_compile_definitions(${target} PRIVATE HOLDFAST_BUILDING_RUNTIME HF_CHECKED=$<BOOL:${HOLDFAST_CHECKED}>)
    # Exceptions pass through the runtime's frames, and run its clean-ups.
    set(flags -fexceptions -fno-plt -fno-semantic-interposition -fno-strict-aliasing -fdata-sections)
    # lldb 19 cannot unwind a function that gcc has split into a hot and a cold part.
    if(CMAKE_C_COMPILER_ID STREQUAL GNU)
        list(APPEND flags -fno-reorder-blocks-and-partition)
    endif()
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
        list(APPEND flags -fcf-protection)
    else()
        list(APPEND flags -mbranch-protection=bti)
    endif()
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C>:${flags}>")
endfunction()

holdfast_runtime_objects(holdfast_runtime_objects ${sources})
holdfast_sanitize(holdfast_runtime_objects)

add_library(holdfast_runtime SHARED $<TARGET_OBJECTS:holdfast_runtime_objects>)
add_library(holdfast_runtime_static STATIC $<TARGET_OBJECTS:holdfast_runtime_objects>)
set_target_properties(holdfast_runtime holdfast_runtime_static PROPERTIES OUTPUT_NAME objc LINKER_LANGUAGE C)
# The soname is libobjc2's. Classes and threads outlive any dlclose, so the library must too.
set_target_properties(holdfast_runtime PROPERTIES SOVERSION 4.6)
target_link_options(holdfast_runtime PRIVATE LINKER:-z,nodelete LINKER:-z,noexecstack LINKER:-z,text)
# This packs the thread-local variables; see HF_THREAD_LOCAL.
target_link_options(holdfast_runtime PRIVATE LINKER:--sort-section=alignment)

holdfast_runtime_objects(holdfast_start_object start/start.c)
set(start_object ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/start.o)
add_custom_command(OUTPUT ${start_object} DEPENDS $<TARGET_OBJECTS:holdfast_start_object>
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:holdfast_start_object> ${start_object})
add_custom_target(holdfast_start ALL DEPENDS ${start_object})
add_dependencies(holdfast_start holdfast_start_object)

install(TARGETS holdfast_runtime holdfast_runtime_static DESTINATION ${HOLDFAST_LIBDIR})
install(FILES ${start_object} DESTINATION ${HOLDFAST_LIBDIR})
