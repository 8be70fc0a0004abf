option(THRONG_JEMALLOC "Give the command's worlds their memory from jemalloc" ON)
option(THRONG_MPI "Let throng sweep spread over machines under mpirun" OFF)

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(command_libraries REQUIRED IMPORTED_TARGET geos jansson libutf8proc popt sqlite3)
find_library(THRONG_civetweb_LIBRARY civetweb REQUIRED)

# Compiles tools/NAME/web into the target, as the array NAME_page.
function(add_page target name)
  set(tools ${PROJECT_SOURCE_DIR}/tools)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}_page.c)
  file(GLOB parts CONFIGURE_DEPENDS ${tools}/scene/web/* ${tools}/${name}/web/*)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${tools}/${name}/web -DNAME=${name}_page -DOUTPUT=${output}
      -P ${tools}/cmake/Page.cmake
    DEPENDS ${parts} ${tools}/cmake/Page.cmake
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

# The allocator and OpenMP are the executable's to choose, so a host of the viewer gets neither.
file(GLOB sources CONFIGURE_DEPENDS common/*.c)
list(FILTER sources EXCLUDE REGEX "/(allocator|openmp_team)\\.c$")
add_library(throng_common STATIC ${sources})
target_include_directories(throng_common PUBLIC .)
target_compile_definitions(throng_common PUBLIC _GNU_SOURCE)
target_link_libraries(throng_common PUBLIC
  throng_formats throng PkgConfig::command_libraries Threads::Threads m)

file(GLOB sources CONFIGURE_DEPENDS scene/*.c viewer/*.c)
add_library(throng_viewer STATIC ${sources})
target_link_libraries(throng_viewer
  PUBLIC throng_common PRIVATE ${THRONG_civetweb_LIBRARY} ${THRONG_yaml_LIBRARY})
add_page(throng_viewer viewer)

file(GLOB sources CONFIGURE_DEPENDS bench/*.c command/*.c report/*.c sweep/*.c)
list(FILTER sources EXCLUDE REGEX "/ranks_[a-z]+\\.c$")
add_executable(throng_command ${sources} common/allocator.c common/openmp_team.c)
set_target_properties(throng_command PROPERTIES
  OUTPUT_NAME throng RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(throng_command PRIVATE throng_viewer OpenMP::OpenMP_C)
add_page(throng_command report)

if(THRONG_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
  target_sources(throng_command PRIVATE sweep/ranks_mpi.c)
  target_link_libraries(throng_command PRIVATE MPI::MPI_C)
else()
  target_sources(throng_command PRIVATE sweep/ranks_alone.c)
endif()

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
