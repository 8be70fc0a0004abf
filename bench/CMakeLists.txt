if(NOT THRONG_FORMATS)
  message(FATAL_ERROR "The benchmarks read scenario files, so THRONG_BENCH needs THRONG_FORMATS.")
endif()

enable_language(CXX)
find_package(benchmark REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)
find_library(JEMALLOC_LIBRARY jemalloc REQUIRED)

add_executable(throng-bench
  main.c
  ../tools/common/allocator.c
  harness/crowd.c
  harness/floors.c
  harness/meter.c
  harness/require.c
  harness/scenes.c
  harness/shim.cpp
  rows/areas.c
  rows/commuters.c
  rows/crafting.c
  rows/desires.c
  rows/diagrams.c
  rows/errands.c
  rows/flip.c
  rows/hddl.c
  rows/hosts.c
  rows/measures.c
  rows/memory.c
  rows/scaling.c
  rows/snapshots.c
  rows/solve.c
  rows/spawn.c
  rows/sparse.c
  rows/step.c
  rows/strain.c
  rows/thesis.c
  rows/venue.c
  rows/walk.c
  rows/workers.c)
target_include_directories(throng-bench PRIVATE . ../tools)
target_compile_features(throng-bench PRIVATE cxx_std_14)
target_compile_definitions(throng-bench PRIVATE
  _POSIX_C_SOURCE=200809L THRONG_JEMALLOC THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(throng-bench PRIVATE
  throng_formats throng benchmark::benchmark ${JEMALLOC_LIBRARY} OpenMP::OpenMP_C)
set_target_properties(throng-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
