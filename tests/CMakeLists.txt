find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

locklab_library(tests_support COLD PUBLIC Qt6::Test rapidcheck PRIVATE PkgConfig::mariadb)
locklab_part(tests/support USES backends/live backends/sim)
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.8)
  # Its QTRY macros narrow their own timeout.
  target_compile_options(tests_support INTERFACE -Wno-conversion)
endif()
target_compile_definitions(tests_support PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

# locklab_tests(FOLDER [NEEDS program] [LINK library...] [UNDER command...])
# Makes one program of FOLDER/*_test.cpp, since parsing the headers takes most of a test's build,
# and a CTest test of each of its rows.
function(locklab_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "NEEDS" "LINK;UNDER")
  if(NOT test_NEEDS)
    set(test_NEEDS locklab)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  set(name ${folder}_tests)
  add_executable(${name} ${sources} main.cpp)
  set_target_properties(${name} PROPERTIES AUTOMOC ON UNITY_BUILD ${LOCKLAB_UNITY}
                                           UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${name} PRIVATE tests_support ${test_LINK})
  add_dependencies(${name} ${test_NEEDS})
  # A test's own code runs for less time than it would take to optimise.
  target_compile_options(${name} PRIVATE -O0)
  set(script "include([[${CMAKE_CURRENT_SOURCE_DIR}/RegisterRows.cmake]])
register_classes(${folder} [[$<TARGET_FILE:${name}>]] [[${test_UNDER}]])\n")
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${folder}_rows.cmake)
  file(GENERATE OUTPUT ${file} CONTENT "${script}")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${file})
endfunction()

locklab_tests(core)
locklab_tests(live NEEDS locklab-worker)
locklab_tests(sim)
locklab_tests(cli LINK Qt6::Gui)
locklab_tests(lessons LINK ui_pages)
locklab_tests(ui LINK app UNDER env LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/ui/leaks.supp
              xvfb-run --auto-servernum "--server-args=-screen 0 1600x920x24")
target_compile_definitions(ui_tests PRIVATE LOCKLAB_TESTS_OPEN_WINDOWS)
locklab_tests(formats)
add_subdirectory(formats)

# For scripts/bench.
foreach(name measure_sizes measure_window)
  add_executable(${name} bench/${name}.cpp)
  target_link_libraries(${name} PRIVATE tests_support app)
endforeach()
