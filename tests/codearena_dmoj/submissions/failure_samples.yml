# By language and class. `wrong_signature` answers `total(numbers)`; the rest are whole programs.
python:
  syntax_error: "print(1"
  type_error: "print(1 + input())"
  missing_import: "print(math.floor(1.5))"
  wrong_signature: "def add(numbers): return 0"
  recursion: "def f(): f()\nf()"
  exception: "print([][1])"
  memory: "a = bytearray(b'x') * (4 << 30)"
c:
  syntax_error: "int main() { return 0 }"
  type_error: "int main() { int a; return a.b; }"
  missing_import: "int main() { bool b = INT_MAX; return b; }"
  wrong_signature: "int add(int* numbers, int size) { return 0; }"
  exception: "int main() { *(volatile int*)0 = 1; }"
cpp:
  syntax_error: "int main() { return 0 }"
  type_error: 'int main() { int a = "a"; }'
  missing_import: "int main() { std::vector<int> a; }"
  wrong_signature: "class Solution { public: int total() { return 0; } };"
  exception: "#include <vector>\nint main() { return std::vector<int>().at(1); }"
java:
  syntax_error: "public class Main { int a }"
  type_error: 'public class Main { int a = "a"; }'
  missing_import: "public class Main { public static void main(String[] a) { new Scanner(System.in); } }"
  wrong_signature: "class Solution { public int total() { return 0; } }"
  exception: "public class Main { public static void main(String[] a) { a[1] = null; } }"
go:
  syntax_error: "package main\nfunc main() {"
  type_error: "package main\nfunc main() { var a int = \"a\"; println(a) }"
  missing_import: "package main\nfunc main() { fmt.Println(1) }"
  wrong_signature: "func total() int { return 0 }"
  exception: "package main\nfunc main() { var a []int; println(a[1]) }"
haskell:
  syntax_error: "main = print (1"
  type_error: "main = putStrLn True"
  missing_import: "main = print (sort [1])"
  exception: "main = print (head ([] :: [Int]))"
javascript:
  syntax_error: "console.log(1"
  type_error: "(1)()"
  missing_import: "require('no-such-package')"
  wrong_signature: "var add = function (numbers) { return 0; };"
  recursion: "(function f() { f(); })()"
  exception: "[][1].a"
typescript:
  syntax_error: "console.log(1"
  type_error: "const a: number = 'a';"
  missing_import: "import a from 'no-such-package'; a();"
  wrong_signature: "function add(numbers: number[]): number { return 0; }"
  exception: "new Array(-1);"
rust:
  syntax_error: "fn main() { let a = 1 let b = 2; }"
  type_error: 'fn main() { let a: i32 = "a"; }'
  missing_import: "fn main() { let a = HashMap::new(); }"
  wrong_signature: "impl Solution { pub fn total() -> i32 { 0 } }"
  exception: "fn main() { let a: Vec<i32> = vec![]; a[1]; }"
csharp:
  syntax_error: "class A { static void Main() { int a } }"
  type_error: 'class A { static void Main() { int a = "a"; } }'
  missing_import: "using Newtonsoft.Json; class A { static void Main() { } }"
  wrong_signature: "public class Solution { public int Total() { return 0; } }"
  exception: "class A { static void Main(string[] a) { a[1] = null; } }"
ruby:
  syntax_error: "puts(1"
  type_error: "puts 1 + 'a'"
  missing_import: "require 'no_such_gem'"
  wrong_signature: "def total() = 0"
  recursion: "def f = f\nf"
  exception: "puts 1 / 0"
php:
  syntax_error: "<?php echo (1;"
  type_error: "<?php echo [] + 1;"
  missing_import: "<?php require 'no_such_file.php';"
  wrong_signature: "class Solution { function add($numbers) { return 0; } }"
  exception: "<?php echo 1 % 0;"
kotlin:
  syntax_error: "fun main() { println(1 }"
  type_error: 'fun main() { val a: Int = "a" }'
  missing_import: "import no.such.Thing\nfun main() {}"
scala:
  syntax_error: "object Main { def main(a: Array[String]): Unit = { println(1 } }"
  type_error: 'object Main { def main(a: Array[String]): Unit = { val b: Int = "a" } }'
  missing_import: "import no.such.Thing\nobject Main { def main(a: Array[String]): Unit = {} }"
