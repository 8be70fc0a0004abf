# Adds a library made of these object libraries, in which only the throng_* symbols can be seen.
# Hidden visibility does that for a shared library, but a host that links an archive would still
# collide with its inner names, so the objects are joined into one and those names made local.
function(add_sealed_library name)
  set(objects)
  foreach(part IN LISTS ARGN)
    list(APPEND objects $<TARGET_OBJECTS:${part}>)
  endforeach()
  set(joined ${CMAKE_CURRENT_BINARY_DIR}/${name}${CMAKE_C_OUTPUT_EXTENSION})
  add_custom_command(
    OUTPUT ${joined}
    COMMAND ${CMAKE_LINKER} -r -o ${joined} ${objects}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=throng_* ${joined}
    DEPENDS ${ARGN} ${objects}
    COMMAND_EXPAND_LISTS VERBATIM)
  add_library(${name} STATIC ${joined})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
endfunction()
