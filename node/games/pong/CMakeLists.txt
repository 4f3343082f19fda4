add_library(game_pong STATIC bot.c match.c paddle.c physics.c pong.c referee.c show.c)
target_link_libraries(game_pong PUBLIC room)
