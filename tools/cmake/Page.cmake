# Makes a C file, OUTPUT, whose array NAME holds FOLDER/page.html with its styles and scripts inside.
# A folder with no page.html gets scene/web/document.html, whose body the scripts fill.
#
# The scripts are main.js and all that it imports, joined into one module with the imports first.
# So each module's top-level names must differ from every other's, as the browser tests check.
cmake_minimum_required(VERSION 3.21)

function(add_module path)
  get_property(added GLOBAL PROPERTY modules)
  if(path IN_LIST added)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY modules ${path})
  file(READ ${path} text)
  cmake_path(GET path PARENT_PATH folder)
  set(import "import {[^}]*} from \"([^\"]+)\";\n")
  while(text MATCHES "${import}")
    string(REPLACE "${CMAKE_MATCH_0}" "" text "${text}")
    cmake_path(SET imported NORMALIZE ${folder}/${CMAKE_MATCH_1})
    add_module(${imported})
  endwhile()
  set_property(GLOBAL APPEND_STRING PROPERTY scripts "${text}")
endfunction()

add_module(${FOLDER}/main.js)
get_property(SCRIPTS GLOBAL PROPERTY scripts)

# Later styles win: the theme comes first, then the rest that pages share, then the page's own.
set(shared ${CMAKE_CURRENT_LIST_DIR}/../scene/web)
file(GLOB shared_styles ${shared}/*.css)
list(FILTER shared_styles EXCLUDE REGEX "/theme\\.css$")
file(GLOB own_styles ${FOLDER}/*.css)
foreach(path ${shared}/theme.css ${shared_styles} ${own_styles})
  file(READ ${path} text)
  string(APPEND STYLES "${text}")
endforeach()

set(template ${FOLDER}/page.html)
if(NOT EXISTS ${template})
  set(template ${shared}/document.html)
endif()
file(READ ${template} page)
string(CONFIGURE "${page}" page @ONLY)
string(HEX "${page}" bytes)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "#include <stddef.h>
const unsigned char ${NAME}[] = {${bytes}};
const size_t ${NAME}_size = sizeof ${NAME};
")
