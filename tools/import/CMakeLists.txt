# throng-import, which is built only where GDAL is found.
pkg_check_modules(gdal QUIET IMPORTED_TARGET gdal>=3.4 geos>=3.10)
if(NOT gdal_FOUND)
  message(STATUS "GDAL 3.4 or later was not found, so throng-import is not built")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(throng_import ${sources})
set_target_properties(throng_import PROPERTIES
  OUTPUT_NAME throng-import RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(throng_import PRIVATE ..)
target_link_libraries(throng_import PRIVATE throng_common PkgConfig::gdal expat)
add_man_page(throng_import throng-import throng-import.1.in)
