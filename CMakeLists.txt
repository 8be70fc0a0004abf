cmake_minimum_required(VERSION 3.21)
project(throng VERSION 0.1.0 DESCRIPTION "Real-time planning for crowds of millions" LANGUAGES C)
set(THRONG_ABI 0) # The soname. It rises only when an old host would break: see docs/embedding.md.

option(THRONG_FORMATS "Build libthrong_formats, which reads scenario files" ON)
option(THRONG_COMMAND "Build the throng command" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_TESTS "Build the tests" OFF)
option(THRONG_BENCH "Build the benchmarks" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# A fused multiply-add rounds differently, which would tie a run to the machine.
# Without errno, a square root is one instruction and needs no libm.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra
  $<IF:$<C_COMPILER_ID:GNU>,-Wshadow=local,-Wshadow>)
# A host that names no build type still gets a fast Throng.
add_compile_options("$<$<CONFIG:>:-O3;-DNDEBUG>")
if(MINGW)
  # gcc cannot align the stack for AVX on Windows, and the system's own printf lacks %zu.
  add_compile_options($<$<C_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1)
endif()

include(tools/cmake/Libraries.cmake)
add_subdirectory(simd)
add_subdirectory(engine)
if(THRONG_FORMATS)
  add_subdirectory(engine/formats)
endif()
if(THRONG_COMMAND)
  add_subdirectory(tools)
  add_subdirectory(examples)
endif()
if(THRONG_INSTALL)
  include(tools/cmake/Install.cmake)
endif()
if(THRONG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(THRONG_BENCH)
  add_subdirectory(bench)
endif()
