# Gathers the C# sources in csharp/Throng/ under the build folder, ready to copy into a project.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)

set(folder ${PROJECT_BINARY_DIR}/csharp)
file(GLOB written CONFIGURE_DEPENDS *.cs *.asmdef)
add_custom_command(
  OUTPUT ${folder}/Throng/Native.cs ${folder}/Throng/Calls.cs ${folder}/layout.txt
  COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}/Throng
  COMMAND ${CMAKE_COMMAND} -E copy ${written} ${folder}/Throng
  COMMAND Python::Interpreter -B ${PROJECT_SOURCE_DIR}/tools/generate/csharp.py ${CMAKE_C_COMPILER}
    $<TARGET_FILE:throng_shared> ${folder}/Throng ${folder}/layout.txt
  DEPENDS ${binding_inputs} ${written} throng_shared
  VERBATIM)
add_custom_target(throng_csharp ALL DEPENDS ${folder}/Throng/Native.cs throng_formats_shared)

if(THRONG_INSTALL)
  install(DIRECTORY ${folder}/Throng DESTINATION ${CMAKE_INSTALL_DATADIR}/throng/csharp)
endif()
