# The compiler, its language standard, warnings and sanitizers.

# Clang is for the fuzzers, which need its libFuzzer.
if(NOT "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^(GNU|Clang) ([0-9]+)"
   OR (CMAKE_MATCH_1 STREQUAL GNU AND CMAKE_MATCH_2 LESS 16)
   OR (CMAKE_MATCH_1 STREQUAL Clang AND CMAKE_MATCH_2 LESS 22))
  message(FATAL_ERROR "LockLab needs GCC 16 or later, and this is ${CMAKE_CXX_COMPILER_ID} "
                      "${CMAKE_CXX_COMPILER_VERSION}. Name it in CXX, and configure with --fresh.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# No source imports a module, and scanning for them would preprocess each one twice.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# GCC 16's run-time libraries are newer than Debian's, so they go beside the programs. A path that
# is rewritten on installing would be padded with empty entries, which mean the current folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_INSTALL_RPATH $ORIGIN)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
foreach(library libstdc++.so.6 libgcc_s.so.1 libasan.so.8 libubsan.so.1 libtsan.so.2)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${library}
                  OUTPUT_VARIABLE file OUTPUT_STRIP_TRAILING_WHITESPACE)
  file(CREATE_LINK ${file} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${library} SYMBOLIC)
endforeach()

find_program(LOCKLAB_CCACHE ccache)
if(LOCKLAB_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${LOCKLAB_CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # In a unity build GCC takes each source for a header, whose types others might see. And it
  # takes any reference that a lookup by a temporary key returns for a dangling one.
  add_compile_options(-Wshadow=local -Wno-subobject-linkage -Wno-dangling-reference)
endif()
# With strict aliasing, GCC 16.2 at -O3 loses a string that is moved into a variant in a coroutine.
add_compile_options($<$<CONFIG:Release>:-fno-strict-aliasing>)
# Qt wants position-independent code, but nothing replaces the program's own functions.
add_compile_options(-fno-semantic-interposition -fvisibility-inlines-hidden)

option(LOCKLAB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
if(LOCKLAB_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
option(LOCKLAB_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
if(LOCKLAB_SANITIZE_THREADS)
  # TSan does not follow Asio's fences, and GCC would warn of each.
  add_compile_options(-fsanitize=thread $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
  add_link_options(-fsanitize=thread)
endif()
