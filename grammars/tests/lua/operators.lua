a = -b ^ -c ^ d
a = not b == c
a = b .. c .. d + e * f // g % h / i - j
a = b or c and d < e | f ~ g & h << i >> ~j
a = b > c <= d >= e ~= f
