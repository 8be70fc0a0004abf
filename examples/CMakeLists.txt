# Programs that use only the public headers. All but main.c is a library, which the tests use too.
find_package(PkgConfig REQUIRED)
pkg_check_modules(popt REQUIRED IMPORTED_TARGET popt)

add_library(example_host STATIC host.c)
target_include_directories(example_host PUBLIC .)
target_compile_definitions(example_host PUBLIC
  _POSIX_C_SOURCE=200809L THRONG_EXAMPLES="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(example_host PUBLIC throng_formats throng PkgConfig::popt m)

foreach(name bushfire city flagbomber smart-workers)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(example_${name} STATIC ${sources})
  target_link_libraries(example_${name} PUBLIC example_host)
  add_executable(${name} ${name}/main.c)
  target_link_libraries(${name} PRIVATE example_${name})
endforeach()
target_link_libraries(example_bushfire PUBLIC throng_viewer)

add_executable(watched hosts/watched.c)
target_link_libraries(watched PRIVATE throng_viewer)
