# Turns map.json, which the page reads too, into the rows of rules/atlas.c's table.
#
# Each entry is a province, or one coast of a province that has two. `army` and `fleet` list where
# such a unit can move from there, `centre` is "neutral" or the power whose home it is, and `start`
# is the kind of unit that stands there in 1901.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS map.json)
file(READ map.json map)
string(JSON count LENGTH "${map}")
math(EXPR last "${count} - 1")

set(names "")
set(rows "")
foreach(index RANGE ${last})
    string(JSON place GET "${map}" ${index})
    foreach(key id name aliases centre start army fleet)
        string(JSON ${key} ERROR_VARIABLE missing GET "${place}" ${key})
        if(missing)
            set(${key} "")
        endif()
    endforeach()

    # "spa/nc" becomes SPA_NC, and a JSON array becomes the inside of a C initialiser.
    string(REGEX REPLACE "/.*" "" province "${id}")
    set(symbol "${id}")
    foreach(key symbol province centre start army fleet)
        string(REGEX REPLACE "[][\" \n]" "" ${key} "${${key}}")
        string(REPLACE "/" "_" ${key} "${${key}}")
        string(TOUPPER "${${key}}" ${key})
    endforeach()
    string(REGEX REPLACE "[][\n]" "" aliases "${aliases}")

    string(APPEND names "${symbol},\n")
    string(APPEND rows "[${symbol}] = {.id = \"${id}\", .name = \"${name}\", .province = ${province}")
    if(aliases)
        string(APPEND rows ", .aliases = {${aliases}}")
    endif()
    if(centre)
        string(APPEND rows ", .centre = true, .home = ${centre}")
    endif()
    if(start)
        string(APPEND rows ", .start = ${start}")
    endif()
    string(APPEND rows ", .exits = {[ARMY] = {${army}}, [FLEET] = {${fleet}}}},\n")
endforeach()
string(REPLACE "{}" "{NOWHERE}" rows "${rows}")
file(CONFIGURE OUTPUT place_names.inc CONTENT "${names}")
file(CONFIGURE OUTPUT place_rows.inc CONTENT "${rows}")
