set(needs expat utf8proc yaml)
foreach(need IN LISTS needs)
  find_library(THRONG_${need}_LIBRARY ${need})
  if(NOT THRONG_${need}_LIBRARY)
    message(FATAL_ERROR "Reading files needs lib${need}. Install it with its headers (see "
      "docs/installing.md), or build only the core with -DTHRONG_FORMATS=OFF.")
  endif()
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c ../pddl/*.c ../hddl/*.c)
add_library(throng_readers OBJECT ${sources})
target_link_libraries(throng_readers PRIVATE throng_internals)
set_source_files_properties(draft_file.c snapshot_file.c
  PROPERTIES COMPILE_DEFINITIONS _XOPEN_SOURCE=700)

add_public_library(throng_formats AS formats PARTS throng_basics throng_readers NEEDS ${needs} m)
target_link_libraries(throng_formats PUBLIC throng)
target_link_libraries(throng_formats_shared PUBLIC throng_shared)
