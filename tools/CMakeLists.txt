option(THRONG_JEMALLOC "Give the command's worlds their memory from jemalloc" ON)

find_package(PkgConfig REQUIRED)
pkg_check_modules(command_libraries REQUIRED IMPORTED_TARGET geos jansson libutf8proc popt sqlite3)

# What the command shares with the pages.
add_library(command_basics STATIC
  command/endings.c
  command/failure.c
  command/interrupt.c
  command/json.c
  command/progress.c
  command/tick_times.c
  command/warnings.c
  command/wording.c)
target_include_directories(command_basics PUBLIC .)
target_compile_definitions(command_basics PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(command_basics PUBLIC throng_formats throng PkgConfig::command_libraries m)

add_subdirectory(bench)
add_subdirectory(scene)
add_subdirectory(sweep)
add_subdirectory(viewer)

add_executable(throng_command
  command/check.c
  command/csv.c
  command/check_floor.c
  command/check_pddl.c
  command/decide.c
  command/lives.c
  command/main.c
  command/news.c
  command/observers.c
  command/options.c
  command/output_file.c
  command/pacing.c
  command/per_agent.c
  command/pipe.c
  command/plan.c
  command/plan_dot.c
  command/plan_pddl.c
  command/plan_unsolved.c
  command/profile.c
  command/replacement.c
  command/results.c
  command/run.c
  command/run_options.c
  command/run_outputs.c
  command/saved_options.c
  command/scenario_file.c
  command/series.c
  command/snapshots.c
  command/source_files.c
  command/search_options.c
  command/summary_json.c
  command/summary_text.c
  command/summary_venue.c
  command/trace.c
  command/trace_names.c
  command/trajectories.c
  command/trajectory_database.c
  command/value_list.c
  command/view.c
  command/walkable_area.c
  command/watch.c
  report/report.c
  report/timeline.c)
set_target_properties(throng_command PROPERTIES
  OUTPUT_NAME throng RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(throng_command PRIVATE
  command_basics throng_bench_command throng_scene throng_sweep throng_viewer)
set_source_files_properties(command/replacement.c PROPERTIES COMPILE_DEFINITIONS _DEFAULT_SOURCE) # For flock.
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
  target_sources(throng_command PRIVATE command/allocator_jemalloc.c)
  target_link_libraries(throng_command PRIVATE PkgConfig::jemalloc)
else()
  target_sources(throng_command PRIVATE command/allocator_libc.c)
endif()
