add_executable(parlor-floor floor.c)
target_link_libraries(parlor-floor PRIVATE sockets)
