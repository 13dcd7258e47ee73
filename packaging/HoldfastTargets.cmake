# Defines the Holdfast:: targets, both for find_package and for a project that includes ours.
set(HOLDFAST_ABI_FLAGS -fobjc-runtime=gnustep-2.2 -fblocks -fno-plt)
# An exception releases what ARC code holds. In other code the option has no use, and clang would warn of that.
set(HOLDFAST_EXCEPTION_FLAGS --start-no-unused-arguments -fobjc-arc-exceptions --end-no-unused-arguments)
# What GNUstep Base's headers expect to be compiled with. The last flag, which is the default for a Mac, puts the classes
# of a block's arguments in its signature.
set(HOLDFAST_PLATFORM_FLAGS -DGNUSTEP -DGNUSTEP_BASE_LIBRARY=1 -DGNUSTEP_RUNTIME=1 -D_NONFRAGILE_ABI=1
    -D_NATIVE_OBJC_EXCEPTIONS -fexceptions -fconstant-string-class=NSConstantString -Wp,-fencode-extended-block-signature)

# A project that does not enable OBJC compiles its .m files as C, and C may use blocks too.
set(HOLDFAST_IS_CLANG
    "$<OR:$<COMPILE_LANGUAGE:OBJC,OBJCXX>,$<COMPILE_LANG_AND_ID:C,Clang>,$<COMPILE_LANG_AND_ID:CXX,Clang>>")

# A program can need a library without naming any of its symbols, as a short string literal needs its class.
function(holdfast_always_link target file)
    target_link_options(${target} INTERFACE "SHELL:-Wl,--push-state,--no-as-needed \"${file}\" -Wl,--pop-state")
endfunction()

function(holdfast_add_targets runtime_library base_library library_folder include_folder)
    foreach(language OBJC OBJCXX)
        if(CMAKE_${language}_COMPILER_ID STREQUAL "GNU")
            message(FATAL_ERROR "Holdfast needs clang, but the ${language} compiler is GCC. Configure a new build "
                "folder with OBJC=clang and OBJCXX=clang++ in the environment.")
        endif()
    endforeach()

    add_library(holdfast_runtime_interface INTERFACE IMPORTED GLOBAL)
    list(JOIN HOLDFAST_EXCEPTION_FLAGS " " exception_flags)
    set(flags ${HOLDFAST_ABI_FLAGS} "SHELL:${exception_flags}" "-fpass-plugin=${library_folder}/plugin/holdfast.so")
    target_compile_options(holdfast_runtime_interface INTERFACE "$<${HOLDFAST_IS_CLANG}:${flags}>")
    # The platform's headers must come before the small base's, in whatever order a project names the targets.
    set(platform_folders "${include_folder}/platform;${library_folder}/gnustep/include")
    target_include_directories(holdfast_runtime_interface INTERFACE
        "$<$<BOOL:$<TARGET_PROPERTY:HOLDFAST_USES_PLATFORM>>:${platform_folders}>" "${include_folder}")
    target_link_libraries(holdfast_runtime_interface INTERFACE ${runtime_library})
    # CMake lists an option once, while it may repeat a library.
    target_link_options(holdfast_runtime_interface INTERFACE "${library_folder}/start.o")
    # This stands before the linker, and under -flto has the optimiser work across files. Other links pass through.
    set(clang_links "$<LINK_LANGUAGE:OBJC,OBJCXX>,$<LINK_LANG_AND_ID:C,Clang>,$<LINK_LANG_AND_ID:CXX,Clang>")
    target_link_options(holdfast_runtime_interface INTERFACE
        "$<$<OR:${clang_links}>:--ld-path=${library_folder}/plugin/link-whole-program>")
    # On Linux, CMake 3.25 records no library folders in what it links as Objective-C.
    target_link_options(holdfast_runtime_interface INTERFACE
        "$<$<LINK_LANGUAGE:OBJC,OBJCXX>:-Wl,-rpath,${library_folder}>")
    add_library(Holdfast::runtime ALIAS holdfast_runtime_interface)

    add_library(holdfast_base_interface INTERFACE IMPORTED GLOBAL)
    target_link_libraries(holdfast_base_interface INTERFACE ${base_library} holdfast_runtime_interface)
    holdfast_always_link(holdfast_base_interface "$<TARGET_FILE:${base_library}>")
    add_library(Holdfast::base ALIAS holdfast_base_interface)
endfunction()

function(holdfast_add_platform_targets platform_library xctest_library library_folder)
    add_library(holdfast_foundation_interface INTERFACE IMPORTED GLOBAL)
    set_target_properties(holdfast_foundation_interface PROPERTIES
        INTERFACE_HOLDFAST_USES_PLATFORM ON COMPATIBLE_INTERFACE_BOOL HOLDFAST_USES_PLATFORM)
    target_compile_options(holdfast_foundation_interface INTERFACE "$<${HOLDFAST_IS_CLANG}:${HOLDFAST_PLATFORM_FLAGS}>")
    target_link_directories(holdfast_foundation_interface INTERFACE "${library_folder}/gnustep/lib")
    target_link_libraries(holdfast_foundation_interface INTERFACE
        ${platform_library} gnustep-base holdfast_runtime_interface -l:libbsd.so.0 m
        -Wl,--push-state,--as-needed "${library_folder}/libholdfast-frameworks.so" -Wl,--pop-state)
    holdfast_always_link(holdfast_foundation_interface "$<TARGET_FILE:${platform_library}>")
    target_link_options(holdfast_foundation_interface INTERFACE "-Wl,-rpath,${library_folder}/gnustep/lib")
    add_library(Holdfast::foundation ALIAS holdfast_foundation_interface)

    add_library(holdfast_xctest_interface INTERFACE IMPORTED GLOBAL)
    target_link_libraries(holdfast_xctest_interface INTERFACE ${xctest_library} holdfast_foundation_interface)
    add_library(Holdfast::XCTest ALIAS holdfast_xctest_interface)
endfunction()
