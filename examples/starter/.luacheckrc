std = "lua54"
read_globals = { "parlor" }
not_globals = { "io", "os", "debug", "package", "load", "loadfile", "dofile", "collectgarbage" }
max_line_length = 100

files["types"] = { globals = { "parlor" }, unused = false, max_line_length = false }
