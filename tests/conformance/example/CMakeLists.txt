add_library(game_roshambo STATIC roshambo.c)
target_link_libraries(game_roshambo PUBLIC room)
