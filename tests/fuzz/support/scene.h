/*
 * A scene is text that drives a pure room. Each line is a client's digit, a letter, and maybe JSON:
 *
 *     1e {"t":"create","game":"pong","name":"An"}
 *
 *   e  enter, on a new connection       d  its socket closes       w  wait for the next deadline
 *   c  command: `seq` and `turn` are    s  its link is lost        t  wait a second
 *      added if they are missing        a  it attaches again       f  fail over
 *   m  message, with nothing added      g  give up the stranded    q  withdraw from quick match
 *   o  an operator's request            j  hold jobs, or run those held
 */
#pragma once

#include "tests/support/stage.h"

/* A line that means nothing is skipped. */
void scene_play_line(struct stage *stage, const char *line, size_t length);
