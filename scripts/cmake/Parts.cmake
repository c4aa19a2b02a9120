# locklab_library(NAME [HOT|COLD] [PUBLIC library...] [PRIVATE library...])
#
# Begins a library, which the parts that follow belong to. It is compiled as one source, since the
# standard headers and Qt's take longer to compile than most parts do. Qt and other libraries are
# out of reach unless they are linked here. A HOT library is on the path of every simulated
# command, and is worth a longer build. A COLD one leaves its work to others, and is built in haste.
function(locklab_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library "HOT;COLD" "" "PUBLIC;PRIVATE")
  add_library(${name} STATIC)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${LOCKLAB_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  if(name MATCHES "^ui_")
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
  endif()
  if(library_HOT AND CMAKE_BUILD_TYPE STREQUAL Release)
    target_compile_options(${name} PRIVATE --param=max-inline-insns-auto=80
                                           --param=inline-unit-growth=100)
  elseif(library_COLD AND CMAKE_BUILD_TYPE STREQUAL Release)
    target_compile_options(${name} PRIVATE -O1)
  endif()
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${library_PUBLIC} PRIVATE ${library_PRIVATE})
  set(LOCKLAB_LIBRARY ${name} PARENT_SCOPE)
endfunction()

# locklab_part(FOLDER [USES folder...])
#
# Adds the sources under FOLDER to the library that was begun last. The build fails if they include
# a header of a part that USES does not lead to.
function(locklab_part folder)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "USES")
  set(library ${LOCKLAB_LIBRARY})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS
       ${PROJECT_SOURCE_DIR}/${folder}/*.cpp ${PROJECT_SOURCE_DIR}/${folder}/*.h)
  list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
  target_sources(${library} PRIVATE ${sources})

  set(allowed ${folder})
  foreach(used IN LISTS part_USES)
    get_property(used_library GLOBAL PROPERTY LOCKLAB_LIBRARY_OF_${used})
    if(NOT used_library STREQUAL library)
      target_link_libraries(${library} PUBLIC ${used_library})
    endif()
    get_property(inherited GLOBAL PROPERTY LOCKLAB_FOLDERS_OF_${used})
    list(APPEND allowed ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_property(GLOBAL PROPERTY LOCKLAB_LIBRARY_OF_${folder} ${library})
  set_property(GLOBAL PROPERTY LOCKLAB_FOLDERS_OF_${folder} ${allowed})

  string(REPLACE / _ name ${folder})
  list(JOIN allowed , allowed)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${name}.includes)
  set(checker ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CheckIncludes.cmake)
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/${folder} -DALLOWED=${allowed}
            -P ${checker}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${sources} ${checker}
    COMMENT "Checking the includes of ${folder}"
    VERBATIM)
  target_sources(${library} PRIVATE ${stamp})
endfunction()
