# libthrong_viewer, and the parts of it that the command's report shares.
find_package(PkgConfig REQUIRED)
pkg_check_modules(viewer_jansson REQUIRED jansson)
find_library(THRONG_civetweb_LIBRARY civetweb REQUIRED)
set(tools ${PROJECT_SOURCE_DIR}/tools)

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

# The files of tools/common that the library has too. They must not print or exit.
set(sources areas endings files host_needs json measures results run_rules serial_share stairs
  stations summary tick_times trips wording)
list(TRANSFORM sources REPLACE ".+" "${tools}/common/\\0.c")
add_library(throng_json OBJECT ${sources})
file(GLOB sources CONFIGURE_DEPENDS ${tools}/scene/*.c)
add_library(throng_scene OBJECT ${sources})
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(throng_serving OBJECT ${sources})
add_page(throng_serving viewer)
foreach(part throng_json throng_scene throng_serving)
  target_include_directories(${part} PRIVATE
    ${tools} ${PROJECT_SOURCE_DIR}/engine/include ${viewer_jansson_INCLUDE_DIRS})
  target_compile_definitions(${part} PRIVATE _GNU_SOURCE)
endforeach()

add_public_library(throng_viewer AS viewer PARTS throng_json throng_scene throng_serving
  NEEDS civetweb jansson yaml pthread m)
target_link_libraries(throng_viewer PUBLIC throng_formats)
target_link_libraries(throng_viewer_shared PUBLIC throng_formats_shared)
