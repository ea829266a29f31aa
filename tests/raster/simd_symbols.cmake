# Fails if an object compiled for one instruction set defines a function outside that set's
# namespace: the linker could pick that copy for callers on processors that cannot run it.
execute_process(COMMAND ${NM} --demangle --defined-only --extern-only ${OBJECTS}
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [TW] [^\n]*" functions "${symbols}")
if(NOT functions)
  message(FATAL_ERROR "No functions found in ${OBJECTS}")
endif()
list(FILTER functions EXCLUDE REGEX "cull::(scalar|simd128|avx2|avx512)::")
if(functions)
  message(FATAL_ERROR "Shared between instruction sets: ${functions}")
endif()
