# Each fuzz_NAME.c is a libFuzzer target. Every build compiles them, and the fuzz preset links them.
option(THRONG_FUZZ "Link the libFuzzer targets" OFF)

function(add_fuzz_part name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PRIVATE ..)
  target_link_libraries(${name} PRIVATE throng_internals)
  target_compile_definitions(${name} PRIVATE
    _POSIX_C_SOURCE=200809L THRONG_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
endfunction()

add_fuzz_part(fuzz_support fuzz.c scenario_files.c worlds.c ../support/forgery.c
  ../support/meddling.c)
add_fuzz_part(fuzz_text mutate_text.c)
add_custom_target(fuzzers)
get_target_property(needs throng_formats THRONG_NEEDS)

foreach(name diagram floor formula pddl population scenario snapshot table)
  add_fuzz_part(fuzz_${name}_target fuzz_${name}.c)
  if(THRONG_FUZZ)
    add_executable(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_${name}_target fuzz_support
      throng_readers throng_parts ${needs})
    if(NOT name STREQUAL "snapshot")
      target_link_libraries(fuzz_${name} PRIVATE fuzz_text)
    endif()
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer LINKER:--wrap=fopen)
    add_dependencies(fuzzers fuzz_${name})
  endif()
endforeach()
