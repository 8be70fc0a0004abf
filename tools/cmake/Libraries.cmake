# Each library comes twice, as an archive and shared, and shows only its throng_* symbols.

# Hidden visibility does not reach an archive, whose inner names would collide with a host's. So the
# objects are joined into one, and those names made local.
function(add_sealed_archive name objects)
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

function(add_shared_library name objects)
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  add_library(${name}_shared SHARED ${objects})
  set_target_properties(${name}_shared PROPERTIES
    OUTPUT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION ${THRONG_ABI} LINKER_LANGUAGE C
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    LINK_DEPENDS ${exports} INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
  target_link_options(${name}_shared PRIVATE LINKER:--version-script=${exports})
  if(WIN32)
    # The compiler's run-time libraries go inside, so that a game ships one file.
    target_link_options(${name}_shared PRIVATE -static)
    set_target_properties(${name}_shared PROPERTIES PREFIX "") # As P/Invoke expects.
  endif()
endfunction()

# add_public_library(NAME AS alias PARTS object-library... NEEDS library...)
# Adds NAME, which is throng::alias_static, and NAME_shared, which is throng::alias. NEEDS are paths,
# or plain names as after -l, so that an installed archive can pass them on.
function(add_public_library name)
  cmake_parse_arguments(PARSE_ARGV 1 the "" AS "PARTS;NEEDS")
  list(TRANSFORM the_PARTS REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  add_sealed_archive(${name} "${objects}" ${the_PARTS})
  add_shared_library(${name} "${objects}")
  add_library(throng::${the_AS}_static ALIAS ${name})
  add_library(throng::${the_AS} ALIAS ${name}_shared)
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${the_AS}_static THRONG_NEEDS "${the_NEEDS}")
  set_target_properties(${name}_shared PROPERTIES EXPORT_NAME ${the_AS})
  foreach(target ${name} ${name}_shared)
    target_include_directories(${target} INTERFACE
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>)
    # As flags, or CMake would take a host's own target named "yaml" for the library.
    list(TRANSFORM the_NEEDS PREPEND -l REGEX "^[^/]" OUTPUT_VARIABLE flags)
    target_link_libraries(${target} PRIVATE ${flags})
  endforeach()
endfunction()
