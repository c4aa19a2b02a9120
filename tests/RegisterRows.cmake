# CTest reads this each time it starts, so a new file in tests/cases needs no new build.

# OrderTest fills every core on purpose, which would upset the timing of a live run beside it. The
# others show a herd and its far worker, which needs each near worker to get a core within a few ms.
set(run_alone "^live/OrderTest/|^cli/CasesTest/.*far-worker|TheFarWorkerLoses|/orderedAgainstUnordered")

# register_classes(FOLDER PROGRAM UNDER)
function(register_classes folder program under)
  execute_process(COMMAND env ASAN_OPTIONS=detect_leaks=0 ${program}
                  OUTPUT_VARIABLE classes ERROR_QUIET)
  string(REGEX MATCHALL "[^\n]+" classes "${classes}")
  if(NOT classes)
    # It fails, and shows why the program could not list them.
    add_test(${folder}/all ${program} all)
  endif()
  foreach(class IN LISTS classes)
    register_rows(${folder}/${class} "${program};${class}" "${under}")
  endforeach()
endfunction()

# register_rows(NAME PROGRAM UNDER)
# Adds a test for each function of a Qt Test class, or for each row where it has a table.
function(register_rows name program under)
  execute_process(COMMAND env QT_QPA_PLATFORM=offscreen ASAN_OPTIONS=detect_leaks=0 ${program} -datatags
                  OUTPUT_VARIABLE listing RESULT_VARIABLE failed ERROR_QUIET)
  if(failed OR listing STREQUAL "")
    # The whole class then stands for its rows, and shows why it could not list them.
    add_test(${name}/all ${under} ${program})
    return()
  endif()

  # A line is "CLASS FUNCTION [ROW] [__global__ ROW]". Rows may hold semicolons, so no list is made.
  while(listing MATCHES "^[^ ]+ ([^ \n]+) ?([^\n]*)\n(.*)")
    set(listing "${CMAKE_MATCH_3}")
    set(test "${CMAKE_MATCH_1}")
    string(REGEX REPLACE "^__global__ " "" row "${CMAKE_MATCH_2}")
    if(NOT row STREQUAL "")
      string(APPEND test ":${row}")
    endif()
    add_test("${name}/${test}" ${under} ${program} "${test}")
    if("${name}/${test}" MATCHES "${run_alone}")
      set_tests_properties("${name}/${test}" PROPERTIES RUN_SERIAL ON)
    endif()
  endwhile()
endfunction()
