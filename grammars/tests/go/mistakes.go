package p

func mixed(a int, string) {}

func comma() {
	f(a,
		b
	)
}

func call() { defer f }

func clause() {
	switch { case 1: f() case 2: }
}

func slice() { _ = s[1::3] }

var missing
