# The small base: NSObject, strings and NSLog, for programs that do without the whole platform.
file(GLOB c_sources CONFIGURE_DEPENDS *.c)
add_library(holdfast_base_c OBJECT ${c_sources})
holdfast_conventions(holdfast_base_c)
holdfast_sanitize(holdfast_base_c)
set_target_properties(holdfast_base_c PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
# An object's -description may throw through the formatter.
target_compile_options(holdfast_base_c PRIVATE -fexceptions)

file(GLOB objc_sources CONFIGURE_DEPENDS *.m)
holdfast_compile_objc(objc_objects SOURCES ${objc_sources}
    FLAGS -fvisibility=hidden -I${PROJECT_SOURCE_DIR}/include $<TARGET_PROPERTY:holdfast_base_c,COMPILE_OPTIONS>)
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
