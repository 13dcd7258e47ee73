# Settings that every part shares. The build tree has the shape of an installation, so that the command finds its
# libraries and headers by the same relative paths in both.
set(HOLDFAST_BINDIR bin)
set(HOLDFAST_LIBDIR lib/holdfast)
set(HOLDFAST_INCLUDEDIR include/holdfast)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${HOLDFAST_BINDIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${HOLDFAST_LIBDIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${HOLDFAST_LIBDIR})
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH $ORIGIN)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/${HOLDFAST_INCLUDEDIR} SYMBOLIC)
install(DIRECTORY include/ DESTINATION ${HOLDFAST_INCLUDEDIR})

set(HOLDFAST_WARNINGS -Wall -Wextra -Wconversion -Wshadow -Wundef -Wvla -Wformat=2 -Wmissing-prototypes
    -Wstrict-prototypes $<$<BOOL:${HOLDFAST_WERROR}>:-Werror>)

# Gives a target the project's language level and warnings.
function(holdfast_conventions target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS ON)
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
    target_compile_options(${target} PRIVATE ${HOLDFAST_WARNINGS})
    # Debian 12's Valgrind stops at clang's DWARF 5.
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:Clang>:-fdebug-default-version=4>)
endfunction()

# For the libraries that are loaded into users' programs.
function(holdfast_sanitize target)
    if(HOLDFAST_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${HOLDFAST_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        # Methods and the compiler's helpers are called through pointers whose exact types the runtime cannot know.
        target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:Clang>:-fno-sanitize=function>)
    endif()
endfunction()
