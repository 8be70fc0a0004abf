find_package(EXPAT REQUIRED)
find_package(Iconv REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
find_library(CSV_LIBRARY csv REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(throng_readers OBJECT ${sources})
target_link_libraries(throng_readers PRIVATE throng_internals PkgConfig::yaml Iconv::Iconv EXPAT::EXPAT
  ${CSV_LIBRARY})

add_sealed_library(throng_formats throng_basics throng_readers)
add_library(throng::formats ALIAS throng_formats)
target_link_libraries(throng_formats PUBLIC throng PRIVATE PkgConfig::yaml Iconv::Iconv EXPAT::EXPAT
  ${CSV_LIBRARY})
