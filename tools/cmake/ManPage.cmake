# cmake -DPROGRAM=throng -DVERSION=1.2.3 -DTEMPLATE=throng.1.in -DPAGE=throng.1 -P ManPage.cmake
# Fills the man page in from the command's own --help, so that the two cannot differ.

function(ask_command answer)
  execute_process(COMMAND ${PROGRAM} ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  set(${answer} "${text}" PARENT_SCOPE)
endfunction()

ask_command(overview --help)
string(REGEX MATCH "Commands:(\n[^\n]+)+" listing "${overview}")
string(REGEX MATCHALL "\n  [a-z]+" names "${listing}")
foreach(name IN LISTS names)
  string(STRIP "${name}" name)
  ask_command(help ${name} --help)
  string(APPEND commands ".SS ${name}\n.nf\n${help}.fi\n")
endforeach()
string(STRIP "${commands}" commands)
configure_file(${TEMPLATE} ${PAGE} @ONLY)
