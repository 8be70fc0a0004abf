# Each tests/FOLDER/test_NAME.c is one cmocka program, which CTest knows as FOLDER/NAME.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

add_library(test_settings INTERFACE)
target_include_directories(test_settings INTERFACE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/engine ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_settings INTERFACE
  _POSIX_C_SOURCE=200809L THRONG_EXAMPLES="${PROJECT_SOURCE_DIR}/examples"
  THRONG_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(test_settings INTERFACE
  throng_formats throng PkgConfig::cmocka m Threads::Threads)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
if(support_sources)
  add_library(test_support STATIC ${support_sources})
  target_link_libraries(test_support PUBLIC test_settings)
endif()

file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)

if(TARGET throng_command)
  pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson sqlite3)
  add_library(command_harness STATIC command/harness.c)
  target_compile_definitions(command_harness
    PUBLIC _XOPEN_SOURCE=700 PRIVATE THRONG_PROGRAM="$<TARGET_FILE:throng_command>")
  target_link_libraries(command_harness PUBLIC test_settings PkgConfig::jansson)
  add_dependencies(command_harness throng_command)
else()
  list(FILTER test_sources EXCLUDE REGEX "^command/|bushfire|test_city|flagbomber|smart_workers|viewer")
endif()

if(TARGET throng_import)
  pkg_check_modules(import_libraries REQUIRED IMPORTED_TARGET gdal geos)
  add_library(import_harness STATIC import/importing.c)
  target_compile_definitions(import_harness PRIVATE IMPORT_PROGRAM="$<TARGET_FILE:throng_import>")
  target_link_libraries(import_harness PUBLIC command_harness PkgConfig::import_libraries)
  add_dependencies(import_harness throng_import)
else()
  list(FILTER test_sources EXCLUDE REGEX "^import/")
endif()

if(THRONG_MPI)
  # Its limit on the size of files would also stop MPI from making its shared memory.
  list(REMOVE_ITEM test_sources command/test_sweep_resuming.c)
else()
  list(REMOVE_ITEM test_sources command/test_ranks.c)
endif()

foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "/test_(.*)\\.c$" "/\\1" name ${source})
  string(MAKE_C_IDENTIFIER test_${name} program)
  cmake_path(GET name FILENAME example)
  string(REPLACE "_" "-" example ${example})
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE $<TARGET_NAME_IF_EXISTS:test_support> test_settings)
  if(source MATCHES "^command/")
    target_link_libraries(${program} PRIVATE command_harness)
  elseif(source MATCHES "^import/")
    target_link_libraries(${program} PRIVATE import_harness)
  endif()
  if(TARGET example_${example})
    target_link_libraries(${program} PRIVATE example_${example})
  endif()
  if(source MATCHES "^(base|simd)/")
    target_link_libraries(${program} PRIVATE throng_parts)
  elseif(source MATCHES "^systems/") # These run whole worlds, so the parts replace all the library.
    target_link_libraries(${program} PRIVATE throng_basics throng_core ${simd_parts})
  endif()
  add_test(NAME ${name} COMMAND ${program})
endforeach()

if(TARGET test_command_sweep_statistics)
  set(sweep ${PROJECT_SOURCE_DIR}/tools/sweep)
  target_sources(test_command_sweep_statistics PRIVATE
    ${sweep}/intervals.c ${sweep}/pairs.c ${sweep}/stopping.c)
endif()

if(THRONG_MPI)
  list(JOIN MPIEXEC_PREFLAGS " " launcher_flags)
  target_compile_definitions(test_command_ranks PRIVATE
    MPIEXEC="${MPIEXEC_EXECUTABLE} ${launcher_flags}")
endif()

if(TARGET test_embed_viewer)
  target_link_libraries(test_embed_viewer PRIVATE throng_viewer)
  add_executable(pages_builder pages/builder.c)
  target_link_libraries(pages_builder PRIVATE throng_viewer test_settings)
endif()

find_package(OpenMP REQUIRED COMPONENTS C)
target_link_libraries(test_embed_openmp PRIVATE OpenMP::OpenMP_C)
set_source_files_properties(base/test_cores.c command/test_threads.c
  PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE) # For affinity.

# These objects stand in for the sealed library, so that the test can look inside a world.
target_link_libraries(test_decide_agenda PRIVATE throng_basics throng_core throng_parts)
target_link_libraries(test_hierarchy_strategies PRIVATE throng_readers throng_basics)

add_executable(check_hddl_corpus hierarchy/check_corpus.c)
target_link_libraries(check_hddl_corpus PRIVATE test_support)

add_subdirectory(fuzz)

add_test(NAME layers
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)

add_executable(test_embed_unloading embed/unloading.c)
target_include_directories(test_embed_unloading PRIVATE . ${PROJECT_SOURCE_DIR}/engine/include)
target_compile_definitions(test_embed_unloading PRIVATE
  $<TARGET_PROPERTY:test_settings,INTERFACE_COMPILE_DEFINITIONS>
  CORE_LIBRARY="$<TARGET_FILE:throng_shared>" FORMATS_LIBRARY="$<TARGET_FILE:throng_formats_shared>")
target_link_libraries(test_embed_unloading PRIVATE PkgConfig::cmocka ${CMAKE_DL_LIBS})
add_dependencies(test_embed_unloading throng_formats_shared)
add_test(NAME embed/unloading COMMAND test_embed_unloading)
