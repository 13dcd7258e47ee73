find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(INSPECTOR_LIBRARIES REQUIRED IMPORTED_TARGET libdw)

# The heap's graph and its rules, which the command uses too.
file(GLOB graph_sources CONFIGURE_DEPENDS graph/*.c)
add_library(holdfast_graph STATIC ${graph_sources})
holdfast_conventions(holdfast_graph)
set_target_properties(holdfast_graph PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
    ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(holdfast_graph PUBLIC holdfast_common)

# Fills the graph from another process or a core file, for the command. The C++ library demangles its symbols.
file(GLOB outside_sources CONFIGURE_DEPENDS outside/*.c)
add_library(holdfast_outside STATIC ${outside_sources})
holdfast_conventions(holdfast_outside)
set_target_properties(holdfast_outside PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(holdfast_outside PRIVATE ../runtime)
target_link_libraries(holdfast_outside PUBLIC holdfast_graph PkgConfig::INSPECTOR_LIBRARIES
    -Wl,--push-state,--no-as-needed stdc++ -Wl,--pop-state)

# It does not link the runtime: it uses whichever copy the program has, which may be inside the executable.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${graph_sources} ${outside_sources})
add_library(holdfast_inspector MODULE ${sources})
holdfast_conventions(holdfast_inspector)
set_target_properties(holdfast_inspector PROPERTIES OUTPUT_NAME holdfast-inspector C_VISIBILITY_PRESET hidden)
target_include_directories(holdfast_inspector PRIVATE .. ../runtime ${PROJECT_SOURCE_DIR}/include)
target_compile_options(holdfast_inspector PRIVATE -fno-plt -fasynchronous-unwind-tables)
target_link_libraries(holdfast_inspector PRIVATE holdfast_graph PkgConfig::INSPECTOR_LIBRARIES Threads::Threads ${CMAKE_DL_LIBS})
install(TARGETS holdfast_inspector DESTINATION ${HOLDFAST_LIBDIR})
