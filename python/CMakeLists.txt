find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir OUTPUT_VARIABLE pybind11_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(pybind11 3.1 REQUIRED CONFIG)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
pybind11_add_module(_core NO_EXTRAS ${sources})
target_link_libraries(_core PRIVATE cull_cli)
target_compile_definitions(_core PRIVATE CULLCHECK_VERSION="${PROJECT_VERSION}")
# The libraries' symbols stay inside, so that another module's stb or fmt cannot replace them.
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
# No manylinux policy has GCC 16's runtime, so a wheel carries it. From libgcc that is only the
# arithmetic: the unwinder stays shared, as exceptions come to us from other libraries.
target_link_options(_core PRIVATE -static-libstdc++)
string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -l:libstdc++.a -l:libgcc.a") # After all that use them.
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY cullcheck)
install(TARGETS _core DESTINATION cullcheck COMPONENT python EXCLUDE_FROM_ALL)

# With these links, PYTHONPATH=build/python imports the package as it is being edited.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cullcheck/*.py)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/cullcheck)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${module} ${CMAKE_CURRENT_BINARY_DIR}/${module} SYMBOLIC)
endforeach()
