find_package(OpenMP REQUIRED COMPONENTS C)

add_library(throng_bench_command OBJECT
  bandwidth.c bench.c capacity.c crew.c findings.c matrix.c trial.c)
target_compile_definitions(throng_bench_command PRIVATE _GNU_SOURCE) # For sched_setaffinity.
target_link_libraries(throng_bench_command PUBLIC command_basics OpenMP::OpenMP_C)
