# locklab_part(FOLDER [HOT] [USES folder...] [PUBLIC library...] [PRIVATE library...])
#
# Makes one library of the sources under FOLDER: core/history becomes core_history. The build
# fails if they include a header of a part that USES does not lead to. Qt and other
# libraries are out of reach unless they are linked here. A HOT part is on the path of every
# simulated command, and is worth a longer build.
function(locklab_part folder)
  cmake_parse_arguments(PARSE_ARGV 1 part "HOT" "" "USES;PUBLIC;PRIVATE")
  string(REPLACE / _ target ${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS
       ${PROJECT_SOURCE_DIR}/${folder}/*.cpp ${PROJECT_SOURCE_DIR}/${folder}/*.h)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")

  add_library(${target} STATIC ${sources})
  # In a unity build each folder is one source, so adding a file never regroups the others.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    get_filename_component(group ${source} DIRECTORY)
    get_filename_component(group ${group} NAME)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  if(LOCKLAB_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  endif()
  if(folder MATCHES "^ui/")
    # As one batch, the folder's source takes in what moc writes.
    set_target_properties(${target} PROPERTIES AUTOMOC ON UNITY_BUILD_MODE BATCH
                                               UNITY_BUILD_BATCH_SIZE 0)
  endif()
  if(part_HOT AND CMAKE_BUILD_TYPE STREQUAL Release)
    target_compile_options(${target} PRIVATE -O3 --param=max-inline-insns-auto=80
                                             --param=inline-unit-growth=100)
  endif()
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PUBLIC ${part_PUBLIC} PRIVATE ${part_PRIVATE})

  set(allowed ${folder})
  foreach(used IN LISTS part_USES)
    string(REPLACE / _ used_target ${used})
    target_link_libraries(${target} PUBLIC ${used_target})
    get_target_property(inherited ${used_target} LOCKLAB_FOLDERS)
    list(APPEND allowed ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_target_properties(${target} PROPERTIES LOCKLAB_FOLDERS "${allowed}")

  list(JOIN allowed , allowed)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.includes)
  set(checker ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CheckIncludes.cmake)
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/${folder} -DALLOWED=${allowed}
            -P ${checker}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${sources} ${checker}
    COMMENT "Checking the includes of ${folder}"
    VERBATIM)
  target_sources(${target} PRIVATE ${stamp})
endfunction()
