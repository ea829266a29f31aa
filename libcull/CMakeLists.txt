add_subdirectory(scene)
add_subdirectory(io)
