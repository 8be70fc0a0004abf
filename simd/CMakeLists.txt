# The kernels are built once for each instruction set, and dispatch.c picks among them at run time.
add_library(throng_simd OBJECT dispatch.c)
target_link_libraries(throng_simd PRIVATE throng_internals)
set(simd_parts throng_simd)

function(add_kernels name)
  add_library(throng_simd_${name} OBJECT beliefs.c calendar.c kernels.c looking.c sorting.c
              steering.c occupancy.c)
  target_link_libraries(throng_simd_${name} PRIVATE throng_internals)
  string(TOUPPER ${name} upper_name)
  target_compile_definitions(throng_simd_${name} PRIVATE SIMD_NAME=${name} SIMD_${upper_name})
  target_compile_options(throng_simd_${name} PRIVATE ${ARGN})
  set(simd_parts ${simd_parts} throng_simd_${name} PARENT_SCOPE)
endfunction()

add_kernels(scalar -fno-tree-vectorize -fno-tree-slp-vectorize)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_kernels(sse2 -fopenmp-simd)
  add_kernels(avx2 -fopenmp-simd -mavx2 -mbmi -mpopcnt)
  add_kernels(avx512 -fopenmp-simd -mavx512f -mavx512dq -mavx512bw -mavx512vl -mbmi -mpopcnt
              -mprefer-vector-width=512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_kernels(neon -fopenmp-simd)
endif()
set(simd_parts ${simd_parts} PARENT_SCOPE)
