# kernels.c is built once for each instruction set, and dispatch.c picks among them at run time.
add_library(throng_simd INTERFACE)
target_sources(throng_simd INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/dispatch.c)

function(add_kernels name)
  add_library(throng_simd_${name} OBJECT kernels.c)
  target_include_directories(throng_simd_${name} PRIVATE .. ../engine ../engine/include)
  string(TOUPPER ${name} upper_name)
  target_compile_definitions(throng_simd_${name} PRIVATE SIMD_NAME=${name} SIMD_${upper_name})
  target_compile_options(throng_simd_${name} PRIVATE ${ARGN})
  target_sources(throng_simd INTERFACE $<TARGET_OBJECTS:throng_simd_${name}>)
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
