# The Python package, with both libraries inside it. pip builds this through pyproject.toml.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)

file(GLOB written CONFIGURE_DEPENDS throng/*.py)
set(modules ${CMAKE_CURRENT_BINARY_DIR}/_types.py ${CMAKE_CURRENT_BINARY_DIR}/_calls.py)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/_native.c ${modules})
add_custom_command(
  OUTPUT ${generated}
  COMMAND Python::Interpreter -B ${PROJECT_SOURCE_DIR}/tools/generate/python.py
    ${CMAKE_C_COMPILER} ${CMAKE_CURRENT_BINARY_DIR} $<$<TARGET_EXISTS:throng_viewer>:viewer>
  DEPENDS ${binding_inputs} ${written} blocks.h
  VERBATIM)

add_library(throng_python MODULE blocks.c ${generated})
set_target_properties(throng_python PROPERTIES PREFIX "" OUTPUT_NAME _native.abi3)
target_include_directories(throng_python PRIVATE .)
target_compile_definitions(throng_python PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(throng_python PRIVATE
  $<TARGET_NAME_IF_EXISTS:throng_viewer> throng_formats throng Python::Module)
target_link_options(throng_python PRIVATE LINKER:--exclude-libs,ALL)

install(TARGETS throng_python DESTINATION throng)
install(FILES ${modules} DESTINATION throng)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION throng)
