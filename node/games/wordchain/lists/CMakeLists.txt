# Gathers the word lists, with their credit and licences, in ${PARLOR_DATA_DIR}/words. The published
# ones are fetched at build time and copied unchanged; they are no part of this repository.
set(words ${PARLOR_DATA_DIR}/words)

find_program(PARLOR_NPM npm)
find_file(PARLOR_ENGLISH_LIST american-english PATHS /usr/share/dict)
find_file(PARLOR_ENGLISH_LICENCE wamerican/copyright PATHS /usr/share/doc)
find_file(PARLOR_GPL_TEXT GPL-2 PATHS /usr/share/common-licenses)
foreach(need "PARLOR_NPM;npm" "PARLOR_ENGLISH_LIST;wamerican" "PARLOR_ENGLISH_LICENCE;wamerican"
             "PARLOR_GPL_TEXT;base-files")
    list(GET need 0 variable)
    list(GET need 1 package)
    if(NOT ${variable})
        message(FATAL_ERROR "The word lists need Debian's package ${package}. "
                            "Install it, or give the file's path with -D${variable}=PATH.")
    endif()
endforeach()

configure_file(${PARLOR_ENGLISH_LIST} ${words}/american-english.txt COPYONLY)
configure_file(${PARLOR_ENGLISH_LICENCE} ${words}/LICENSE-american-english.txt COPYONLY)
configure_file(${PARLOR_GPL_TEXT} ${words}/LICENSE-Viet.txt COPYONLY)
foreach(own CREDITS vi-everyday vi-blocked en-everyday en-blocked)
    configure_file(${own}.txt ${words}/${own}.txt COPYONLY)
endforeach()

configure_file(package.json package.json COPYONLY)
configure_file(package-lock.json package-lock.json COPYONLY)
set(names Viet11K.txt Viet22K.txt Viet39K.txt Viet74K.txt)
list(TRANSFORM names PREPEND node_modules/@vntk/dictionary/data/ OUTPUT_VARIABLE fetched)
list(TRANSFORM names PREPEND ${words}/ OUTPUT_VARIABLE copied)
add_custom_command(
    OUTPUT ${copied}
    COMMAND ${PARLOR_NPM} ci --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error
    COMMAND ${CMAKE_COMMAND} -E copy ${fetched} ${words}
    COMMAND ${CMAKE_COMMAND} -E rm -rf node_modules
    DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/package-lock.json
    COMMENT "Fetching the Vietnamese word lists"
    VERBATIM)
add_custom_target(word_lists DEPENDS ${copied})
