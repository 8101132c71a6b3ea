#!/usr/bin/env lua
--[[ long ]] a = 1 --[==[ ]]
]==] b = 2 --[= short
--[
--
numbers = { 3, 345., .5e-3, 0xff, 0x.1p4, 0xA.8P+1, 0xe+1 }
strings = { "\a\"\x41\65\0659\255\u{7FFFFFFF}", 'a\z
            b', 'a\
b', [[]], [=[
]]]=] }
const, close = nil, #t
