package p

var _ = f(0, 0_600, 0o17, 0B1, 0x_Bad, 1_000, 09.5, 1., .5e-3, 1E6, 0x1.8p+1, 0X.8p0, 089i, 0x1p-2i)
var _ = f('a', '\'', '\377', '\xff', '\u00e4', '本', "\"\U0001F600\n", `\
`, größe٣)

func f() {
	a = b +
		c.
			d // A line break ends this statement,
	e /* and so does one
	in a comment, */ f /* but not this. */ ()
	return
	g
}
