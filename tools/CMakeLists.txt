option(THRONG_JEMALLOC "Give the command's worlds their memory from jemalloc" ON)

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(command_libraries REQUIRED IMPORTED_TARGET geos jansson libutf8proc popt sqlite3)

# The allocator and OpenMP are the executable's to choose, so a host of the viewer gets neither.
file(GLOB sources CONFIGURE_DEPENDS common/*.c)
list(FILTER sources EXCLUDE REGEX "/(allocator|openmp_team)\\.c$")
add_library(throng_common STATIC ${sources})
target_include_directories(throng_common PUBLIC .)
target_compile_definitions(throng_common PUBLIC _GNU_SOURCE)
target_link_libraries(throng_common PUBLIC
  throng_formats throng PkgConfig::command_libraries Threads::Threads m)

add_subdirectory(scene)
add_subdirectory(sweep)
add_subdirectory(viewer)

file(GLOB sources CONFIGURE_DEPENDS bench/*.c command/*.c report/*.c)
add_executable(throng_command ${sources} common/allocator.c common/openmp_team.c)
set_target_properties(throng_command PROPERTIES
  OUTPUT_NAME throng RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(throng_command PRIVATE throng_sweep throng_viewer OpenMP::OpenMP_C)
add_page(throng_command report)

add_custom_command(
  OUTPUT ${PROJECT_BINARY_DIR}/throng.1
  COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:throng_command>"
    -DVERSION=${PROJECT_VERSION} -DTEMPLATE=${CMAKE_CURRENT_SOURCE_DIR}/command/throng.1.in
    -DPAGE=${PROJECT_BINARY_DIR}/throng.1 -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/ManPage.cmake
  DEPENDS throng_command command/throng.1.in cmake/ManPage.cmake
  VERBATIM)
add_custom_target(throng_man_page ALL DEPENDS ${PROJECT_BINARY_DIR}/throng.1)

# A sanitizer sees only the memory that comes from its own allocator.
if(THRONG_JEMALLOC AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize=")
  pkg_check_modules(jemalloc REQUIRED IMPORTED_TARGET jemalloc)
  target_compile_definitions(throng_command PRIVATE THRONG_JEMALLOC)
  target_link_libraries(throng_command PRIVATE PkgConfig::jemalloc)
endif()
