(* The ways for a stage to stop: a verdict on the program, or an unwritten exercise. *)

type outcome = Match | Mismatch | Rejected | Overbudget

let exit_code = function Match -> 0 | Mismatch -> 1 | Rejected -> 2 | Overbudget -> 3

let name = function
  | Match -> "match"
  | Mismatch -> "mismatch"
  | Rejected -> "rejected"
  | Overbudget -> "overbudget"

(* Any outcome but Match. [line] counts from 1, and is 0 if no line is at fault. *)
exception Stop of { outcome : outcome; line : int; why : string }

exception Todo of string

let stop outcome line why = raise (Stop { outcome; line; why })

let todo exercise where =
  raise (Todo (Printf.sprintf "exercise %s (%s) is not written yet" exercise where))
