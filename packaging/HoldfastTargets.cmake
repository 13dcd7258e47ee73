# Defines Holdfast::runtime and Holdfast::base, both for find_package and for a project that includes ours.
set(HOLDFAST_ABI_FLAGS -fobjc-runtime=gnustep-2.2 -fblocks -fno-plt)

function(holdfast_add_targets runtime_library base_library library_folder include_folder)
    foreach(language OBJC OBJCXX)
        if(CMAKE_${language}_COMPILER_ID STREQUAL "GNU")
            message(FATAL_ERROR "Holdfast needs clang, but the ${language} compiler is GCC. Configure a new build "
                "folder with OBJC=clang and OBJCXX=clang++ in the environment.")
        endif()
    endforeach()

    # A project that does not enable OBJC compiles its .m files as C, and C may use blocks too.
    set(is_clang "$<OR:$<COMPILE_LANGUAGE:OBJC,OBJCXX>,$<COMPILE_LANG_AND_ID:C,Clang>,$<COMPILE_LANG_AND_ID:CXX,Clang>>")
    add_library(holdfast_runtime_interface INTERFACE IMPORTED GLOBAL)
    target_compile_options(holdfast_runtime_interface INTERFACE
        "$<${is_clang}:${HOLDFAST_ABI_FLAGS};-fpass-plugin=${library_folder}/plugin/holdfast.so>")
    target_include_directories(holdfast_runtime_interface INTERFACE "${include_folder}")
    target_link_libraries(holdfast_runtime_interface INTERFACE ${runtime_library})
    # CMake lists an option once, while it may repeat a library.
    target_link_options(holdfast_runtime_interface INTERFACE "${library_folder}/start.o")
    # On Linux, CMake 3.25 records no library folders in what it links as Objective-C.
    target_link_options(holdfast_runtime_interface INTERFACE
        "$<$<LINK_LANGUAGE:OBJC,OBJCXX>:-Wl,-rpath,${library_folder}>")
    add_library(Holdfast::runtime ALIAS holdfast_runtime_interface)

    add_library(holdfast_base_interface INTERFACE IMPORTED GLOBAL)
    target_link_libraries(holdfast_base_interface INTERFACE ${base_library} holdfast_runtime_interface)
    # A program can need the base classes without naming any of their symbols, as a short string literal does.
    target_link_options(holdfast_base_interface INTERFACE
        "-Wl,--push-state,--no-as-needed" "$<TARGET_FILE:${base_library}>" "-Wl,--pop-state")
    add_library(Holdfast::base ALIAS holdfast_base_interface)
endfunction()
