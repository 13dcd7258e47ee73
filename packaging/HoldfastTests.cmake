# holdfast_add_tests(TARGET [PREFIX text] [OPTIONS option...] [WORKING_DIRECTORY folder] [RESOURCES file...])
# Registers each test of an executable that links Holdfast::XCTest with CTest, as PREFIXClass/method. The options are
# those of `holdfast test`. The tests are listed when CTest starts, so those that are made at run time are included.
function(holdfast_add_tests target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PREFIX;WORKING_DIRECTORY" "OPTIONS;RESOURCES")
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "holdfast_add_tests does not know these arguments: ${arg_UNPARSED_ARGUMENTS}")
    endif()
    if(NOT arg_WORKING_DIRECTORY)
        set(arg_WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    endif()

    # The bundle of an executable is the folder that holds it, provided that it has Resources/Info.plist.
    if(arg_RESOURCES AND NOT "${arg_RESOURCES};" MATCHES "(^|[/;])Info\\.plist;")
        file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/${target}-tests/Info.plist" "{}\n")
        list(APPEND arg_RESOURCES "${CMAKE_CURRENT_BINARY_DIR}/${target}-tests/Info.plist")
    endif()
    foreach(resource IN LISTS arg_RESOURCES)
        get_filename_component(resource "${resource}" ABSOLUTE)
        get_filename_component(name "${resource}" NAME)
        set(folder "$<TARGET_FILE_DIR:${target}>/Resources")
        add_custom_command(TARGET ${target} POST_BUILD VERBATIM
            COMMAND ${CMAKE_COMMAND} -E make_directory "${folder}"
            COMMAND ${CMAKE_COMMAND} -E create_symlink "${resource}" "${folder}/${name}")
    endforeach()

    string(MD5 key "${ARGV}")
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/${target}-tests-${key}")
    file(GENERATE OUTPUT "${stem}-$<CONFIG>.cmake" CONTENT "include([==[${CMAKE_CURRENT_FUNCTION_LIST_FILE}]==])
holdfast_list_tests([==[$<TARGET_FILE:Holdfast::holdfast>]==] [==[$<TARGET_FILE:${target}>]==]
    [==[${arg_PREFIX}]==] [==[${arg_WORKING_DIRECTORY}]==] [==[${arg_OPTIONS}]==])\n")
    get_property(has_several_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    set(configuration "${CMAKE_BUILD_TYPE}")
    if(has_several_configurations)
        set(configuration "\${CTEST_CONFIGURATION_TYPE}")
    endif()
    file(WRITE "${stem}.cmake" "set(stem [==[${stem}]==])\ninclude(\"\${stem}-${configuration}.cmake\")\n")
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${stem}.cmake")
endfunction()

# Runs inside CTest.
function(holdfast_list_tests holdfast executable prefix folder options)
    execute_process(COMMAND "${holdfast}" test "${executable}" ${options} --list WORKING_DIRECTORY "${folder}"
        OUTPUT_VARIABLE listing RESULT_VARIABLE status ERROR_QUIET)
    if(NOT status EQUAL 0)
        # This test fails in the same way, and shows why.
        get_filename_component(name "${executable}" NAME)
        add_test("${prefix}${name}" "${holdfast}" test "${executable}" ${options})
        return()
    endif()
    # A name is taken from the text itself, since a list of CMake's would misread brackets and semicolons.
    while(listing MATCHES "^([^\n]*)\n")
        set(name "${CMAKE_MATCH_1}")
        string(LENGTH "${name}\n" length)
        string(SUBSTRING "${listing}" ${length} -1 listing)
        string(MD5 key "${name}")
        if(NOT is_known_${key})
            set(is_known_${key} TRUE)
            add_test("${prefix}${name}" "${holdfast}" test "${executable}" ${options} "--filter=${name}")
            set_tests_properties("${prefix}${name}" PROPERTIES WORKING_DIRECTORY "${folder}"
                SKIP_REGULAR_EXPRESSION "Executed 1 test, with 1 test skipped and 0 failures")
        endif()
    endwhile()
endfunction()
