# Builds each recipe's source into the program: zk_ordered.cpp is the recipe "zk-ordered".
file(GLOB recipe_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
set(request_file ${PROJECT_SOURCE_DIR}/core/runtime/sale.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recipe_files} ${request_file})

set(RECIPE_CASES "")
foreach(file IN LISTS recipe_files)
  file(READ ${file} source)
  # The code pane has no use for the recipe's description, which comes last.
  string(FIND "${source}" "\nRecipeInfo " end)
  if(end GREATER 0)
    string(SUBSTRING "${source}" 0 ${end} source)
    get_filename_component(name ${file} NAME_WE)
    string(REPLACE _ - name ${name})
    string(APPEND RECIPE_CASES "  if (name == \"${name}\") return R\"source(${source})source\";\n")
  endif()
endforeach()
file(READ ${request_file} REQUEST_SOURCE)

configure_file(${CMAKE_CURRENT_LIST_DIR}/sources.cpp.in recipe_sources.cpp @ONLY)
target_sources(core_run PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/recipe_sources.cpp)
