option(THRONG_JEMALLOC "Give the command's worlds their memory from jemalloc" ON)
option(THRONG_IMPORT "Build throng-import, if GDAL is found" ON)
option(THRONG_MPI "Let throng sweep spread over machines under mpirun" OFF)

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(command_libraries REQUIRED IMPORTED_TARGET geos jansson libutf8proc popt sqlite3)

# The allocator and OpenMP are the executable's to choose.
file(GLOB sources CONFIGURE_DEPENDS common/*.c)
list(FILTER sources EXCLUDE REGEX "/(allocator|openmp_team)\\.c$")
get_target_property(shared_with_viewer throng_json SOURCES)
list(REMOVE_ITEM sources ${shared_with_viewer})
add_library(throng_common STATIC ${sources} $<TARGET_OBJECTS:throng_json>)
target_include_directories(throng_common PUBLIC .)
target_compile_definitions(throng_common PUBLIC _GNU_SOURCE)
target_link_libraries(throng_common PUBLIC
  throng_formats throng PkgConfig::command_libraries Threads::Threads m)

file(GLOB sources CONFIGURE_DEPENDS bench/*.c command/*.c report/*.c sweep/*.c)
list(FILTER sources EXCLUDE REGEX "/ranks_[a-z]+\\.c$")
add_executable(throng_command ${sources} common/allocator.c common/openmp_team.c)
set_target_properties(throng_command PROPERTIES
  OUTPUT_NAME throng RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(throng_command PRIVATE throng_scene throng_viewer throng_common OpenMP::OpenMP_C)
find_library(THRONG_mbedcrypto_LIBRARY mbedcrypto REQUIRED) # For the report's hashes.
target_link_libraries(throng_command PRIVATE ${THRONG_mbedcrypto_LIBRARY})
add_page(throng_command report)
add_page(throng_command sweep)

if(THRONG_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
  target_sources(throng_command PRIVATE sweep/ranks_mpi.c)
  target_link_libraries(throng_command PRIVATE MPI::MPI_C)
else()
  target_sources(throng_command PRIVATE sweep/ranks_alone.c)
endif()

# Makes NAME.1 from `template` and the program's own help.
function(add_man_page target name template)
  set(page ${PROJECT_BINARY_DIR}/${name}.1)
  set(script ${PROJECT_SOURCE_DIR}/tools/cmake/ManPage.cmake)
  add_custom_command(
    OUTPUT ${page}
    COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:${target}>"
      -DVERSION=${PROJECT_VERSION} -DTEMPLATE=${CMAKE_CURRENT_SOURCE_DIR}/${template}
      -DPAGE=${page} -P ${script}
    DEPENDS ${target} ${template} ${script}
    VERBATIM)
  add_custom_target(${name}_man_page ALL DEPENDS ${page})
endfunction()
add_man_page(throng_command throng command/throng.1.in)

if(THRONG_IMPORT)
  add_subdirectory(import)
endif()

# A sanitizer sees only the memory that comes from its own allocator.
if(THRONG_JEMALLOC AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize=")
  pkg_check_modules(jemalloc REQUIRED IMPORTED_TARGET jemalloc)
  target_compile_definitions(throng_command PRIVATE THRONG_JEMALLOC)
  target_link_libraries(throng_command PRIVATE PkgConfig::jemalloc)
endif()
