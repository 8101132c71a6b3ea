class A {}
import b.C;
