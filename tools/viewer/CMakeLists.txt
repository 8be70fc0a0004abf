find_library(THRONG_civetweb_LIBRARY civetweb REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(throng_viewer STATIC ${sources})
target_link_libraries(throng_viewer
  PUBLIC throng_scene
  PRIVATE ${THRONG_civetweb_LIBRARY} ${THRONG_yaml_LIBRARY})
add_page(throng_viewer viewer)
