# Chooses Clang when the user named no compiler. Call before project().
macro(locklab_prefer_clang)
  if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
    find_program(LOCKLAB_CLANG NAMES clang++-19 clang++)
    if(LOCKLAB_CLANG)
      set(CMAKE_CXX_COMPILER ${LOCKLAB_CLANG})
    endif()
  endif()
endmacro()

macro(locklab_configure_compiler)
  set(advice "Install clang-19 (scripts/run does), then configure a fresh build folder.")
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    message(FATAL_ERROR "GCC ${CMAKE_CXX_COMPILER_VERSION} miscompiles coroutines: it frees "
                        "temporaries in co_await expressions twice. ${advice}")
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "Clang ${CMAKE_CXX_COMPILER_VERSION} lacks parts of C++20 that LockLab "
                        "needs, such as std::source_location. ${advice}")
  endif()

  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_STANDARD_REQUIRED ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()

  find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "")
  endif()

  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                      -Wno-missing-field-initializers -Werror)

  option(LOCKLAB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
  if(LOCKLAB_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
  endif()
  option(LOCKLAB_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
  if(LOCKLAB_SANITIZE_THREADS)
    add_compile_options(-fsanitize=thread)
    add_link_options(-fsanitize=thread)
  endif()
endmacro()
