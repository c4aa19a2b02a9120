cmake_minimum_required(VERSION 4.4)
project(LockLab VERSION 0.3.0 LANGUAGES CXX)
include(scripts/cmake/Compiler.cmake)
include(scripts/cmake/Parts.cmake)

option(BUILD_TESTING "Build the tests" ON)
option(LOCKLAB_UNITY "Compile each library as one source" ON)

# Or each library would wait to be compiled until those that it uses had been linked.
set(CMAKE_ADD_CUSTOM_COMMAND_DEPENDS_EXPLICIT_ONLY ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

find_package(Threads REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Charts Svg)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(hiredis REQUIRED IMPORTED_TARGET hiredis)
pkg_check_modules(mariadb REQUIRED IMPORTED_TARGET libmariadb)
# In this build a Lua error is an exception, so it runs destructors.
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.1-c++)
find_library(ZOOKEEPER_LIBRARY zookeeper_st REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)

add_subdirectory(core)
add_subdirectory(backends)
add_subdirectory(ui)
add_subdirectory(app)

include(scripts/cmake/Package.cmake)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
