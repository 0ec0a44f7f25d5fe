(* The compiler's stages, in order. Move each to a file of its own as it grows.
   A stage refuses a program with [Verdict.stop Rejected line "why"]. *)

type token = { text : string; token_line : int }

(* Make each distinct node only once (exercise 1.3), and then compare nodes by [id]. *)
type node = {
  id : int;
  op : string;
  sources : node list;
  attributes : (string * string) list;
  line : int;
}

type program = {
  week : int;
  nodes : node list; (* each comes after its sources *)
  last : node; (* the last binding's value *)
}

type results = {
  buffers : (int * int32 array) list; (* by slot, each element's bits; none in week 1 *)
  mismatch_line : int option; (* the assert's line, if it does not hold *)
}

(* Exercises 1.1 and 1.2: split the text into tokens. *)
let tokenize (_source : string) : token list = Verdict.todo "1.1" "tokenize in compiler.ml"

(* Exercises 1.3 and 1.4: build the graph. *)
let parse (_tokens : token list) ~week:(_ : int) : program =
  Verdict.todo "1.4" "parse in compiler.ml"

(* Exercises 1.5 and 1.7 to 1.10: types, bounds, the file's rules, calls and budgets. *)
let check (_program : program) ~needs_assert:(_ : bool) : unit =
  Verdict.todo "1.5" "check in compiler.ml"

(* Exercises 1.6 and 1.12: work out both sides of the assert. *)
let evaluate (_program : program) : results = Verdict.todo "1.6" "evaluate in compiler.ml"

(* Exercises 1.11 to 1.14: rewrite the root call's body, and print it all as UIR. *)
let simplify (_program : program) : string = Verdict.todo "1.11" "simplify in compiler.ml"

(* Exercises 2.6 to 2.11: the source text of [kernel]. *)
let render (_program : program) ~target:(_ : string) : string =
  Verdict.todo "2.6" "render in compiler.ml"
