locklab_library(app COLD PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
locklab_part(app USES backends/live backends/sim ui/window)
target_compile_definitions(app PRIVATE LOCKLAB_VERSION="${PROJECT_VERSION}")

add_executable(locklab-worker worker_main.cpp)
target_link_libraries(locklab-worker PRIVATE backends_workers)

add_executable(locklab-warden warden_main.cpp)
target_include_directories(locklab-warden PRIVATE ${PROJECT_SOURCE_DIR})
add_dependencies(locklab-worker locklab-warden)
# The bundled drivers are looked for beside the program.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/drivers ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/drivers SYMBOLIC)

add_executable(locklab main.cpp)
target_link_libraries(locklab PRIVATE app)
add_dependencies(locklab locklab-worker)
