file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(throng_scene STATIC ${sources})
target_link_libraries(throng_scene PUBLIC throng_common)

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
