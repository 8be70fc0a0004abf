option(THRONG_MPI "Let throng sweep spread over machines under mpirun" OFF)

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)

add_library(throng_sweep OBJECT fingerprint.c grid.c intervals.c ledger.c ledger_order.c means.c
  measures.c rows.c study.c sweep.c workers.c)
target_compile_definitions(throng_sweep PRIVATE _GNU_SOURCE) # For FNM_CASEFOLD.
target_link_libraries(throng_sweep PUBLIC command_basics OpenMP::OpenMP_C Threads::Threads)

if(THRONG_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
  target_sources(throng_sweep PRIVATE ranks_mpi.c)
  target_link_libraries(throng_sweep PUBLIC MPI::MPI_C)
else()
  target_sources(throng_sweep PRIVATE ranks_alone.c)
endif()
