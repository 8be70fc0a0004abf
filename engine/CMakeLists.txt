find_package(OpenMP REQUIRED COMPONENTS C)

file(GLOB sources CONFIGURE_DEPENDS base/*.c domain/*.c plan/*.c crowd/*.c world/*.c)
add_library(throng STATIC ${sources})
add_library(throng::throng ALIAS throng)
target_include_directories(throng PUBLIC include PRIVATE . ..)
target_link_libraries(throng PRIVATE throng_simd OpenMP::OpenMP_C)
