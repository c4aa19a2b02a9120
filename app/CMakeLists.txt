locklab_part(app USES backends/live backends/sim ui/window PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(app PRIVATE LOCKLAB_VERSION="${PROJECT_VERSION}")

add_executable(locklab-worker worker_main.cpp)
target_link_libraries(locklab-worker PRIVATE backends_live)
# A worker uses none of Qt, and starts much sooner without it.
target_link_options(locklab-worker PRIVATE LINKER:--as-needed)

add_executable(locklab main.cpp)
target_link_libraries(locklab PRIVATE app)
add_dependencies(locklab locklab-worker)
