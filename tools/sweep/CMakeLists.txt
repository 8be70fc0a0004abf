option(THRONG_MPI "Let throng sweep spread over machines under mpirun" OFF)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/ranks_[a-z]+\\.c$")
add_library(throng_sweep OBJECT ${sources})
target_link_libraries(throng_sweep PUBLIC throng_common OpenMP::OpenMP_C)

if(THRONG_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
  target_sources(throng_sweep PRIVATE ranks_mpi.c)
  target_link_libraries(throng_sweep PUBLIC MPI::MPI_C)
else()
  target_sources(throng_sweep PRIVATE ranks_alone.c)
endif()
