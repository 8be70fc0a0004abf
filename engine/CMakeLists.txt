# What any of the project's own code needs in order to include private headers.
add_library(throng_internals INTERFACE)
target_include_directories(throng_internals INTERFACE include . ..)

# libthrong_formats takes its own copy of these.
add_library(throng_basics OBJECT base/arena.c base/decimal.c base/definition.c base/error.c
  base/graph.c base/memory.c base/names.c base/rings.c base/scan.c base/stopwatch.c base/text.c
  base/tokens.c base/tuples.c)
target_link_libraries(throng_basics PUBLIC throng_internals)
target_compile_definitions(throng_basics PRIVATE _DEFAULT_SOURCE) # For madvise and the clock.

file(GLOB sources CONFIGURE_DEPENDS domain/*.c search/*.c plan/*.c decide/*.c
  crowd/*.c places/*.c walk/*.c walk/*/*.c scenario/*.c systems/*.c forecast/*.c
  snapshot/*.c world/*.c)
add_library(throng_core OBJECT base/cores.c base/parallel.c base/random.c base/sort.c
  base/status.c base/table.c base/thread_pool.c ${sources})
target_link_libraries(throng_core PUBLIC throng_internals)
set_source_files_properties(base/cores.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE) # For affinity.

add_public_library(throng AS throng PARTS throng_basics throng_core ${simd_parts} NEEDS pthread m)

# The same code unsealed, for tests of its parts.
add_library(throng_parts STATIC EXCLUDE_FROM_ALL)
target_link_libraries(throng_parts PRIVATE throng_basics throng_core ${simd_parts})
