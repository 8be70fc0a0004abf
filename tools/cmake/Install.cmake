# What `cmake --install` lays out, and `cpack` puts in a .deb. The tree may be moved afterwards.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

function(install_library library description requires)
  install(TARGETS ${library} ${library}_shared EXPORT throng
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

  get_target_property(needs ${library} THRONG_NEEDS)
  list(TRANSFORM needs PREPEND -l REGEX "^[^/]")
  list(JOIN needs " " needs)
  file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH prefix_to_headers ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/throng.pc.in ${library}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

install_library(throng "${PROJECT_DESCRIPTION}" "")
if(THRONG_FORMATS)
  install_library(throng_formats "Throng's readers of scenario, PDDL and diagram files" throng)
endif()
if(TARGET throng_viewer)
  install_library(throng_viewer "A web page in which to watch a Throng world" throng_formats)
endif()
install(DIRECTORY engine/include/throng TYPE INCLUDE)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/throng)
install(EXPORT throng NAMESPACE throng:: FILE throng-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(throng-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/throng-config-version.cmake DESTINATION ${package_dir})

install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/throng USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

if(THRONG_COMMAND)
  install(TARGETS throng_command)
  install(FILES ${PROJECT_BINARY_DIR}/throng.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(TARGET throng_import)
  install(TARGETS throng_import COMPONENT import)
  install(FILES ${PROJECT_BINARY_DIR}/throng-import.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1
    COMPONENT import)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/throng-import RENAME copyright
    COMPONENT import)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Throng authors")
  set(CPACK_PACKAGE_DESCRIPTION "The throng command, libraries, headers, manual and examples.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  # throng-import is a package of its own, so that throng does not need GDAL.
  set(CPACK_DEB_COMPONENT_INSTALL ON)
  set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_NAME throng)
  set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_SUGGESTS throng-import)
  set(CPACK_DEBIAN_IMPORT_PACKAGE_RECOMMENDS throng)
  set(CPACK_DEBIAN_IMPORT_DESCRIPTION "Turns drawings and maps into floors for Throng.")
  include(CPack)
endif()
