class Tokens {
    // A path, C:\\users, and a last backslash \
    Object[] numbers = {0, 0_7, 1__0L, 0xFFl, 0b1_0, 1., .5e-3f, 09d, 1e9, 0x1.8p1, 0x.8P-1F};
    Object[] characters = {'a', '\'', '\s', '\377', '"', '\u0041', '\uu005c\u005c', '\u0022'};
    Object[] others = {"", "\"\0\u0027\u005c"", true, false, null};
    String block = """
        "a" ""b"" \""" c\
        d""";
    int $é_1, \u0061b\u0031; // This comment ends here: \u000a int\u0020hidden;
}
