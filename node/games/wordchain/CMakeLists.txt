file(GLOB sources CONFIGURE_DEPENDS *.c bot/*.c words/*.c)
add_library(game_wordchain STATIC ${sources})
target_link_libraries(game_wordchain PUBLIC room)

add_subdirectory(lists)
add_dependencies(game_wordchain word_lists)
