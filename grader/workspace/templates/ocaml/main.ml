(* The command line and the exit codes, as the grader expects them. *)

let exit_todo = 4
let exit_fault = 5
let week_1_bytes = 4096

let usage =
  {|usage: compile run FILE
       compile simplify FILE
       compile render [--target c] FILE
       compile FILE...|}

(* The week whose language applies: UIR_WEEK, or else the workspace's. *)
let current_week () =
  match Sys.getenv_opt "UIR_WEEK" with
  | None | Some "" -> Workspace.week
  | Some text -> int_of_string text

let read_file path =
  let channel = open_in_bin path in
  Fun.protect
    ~finally:(fun () -> close_in channel)
    (fun () -> really_input_string channel (in_channel_length channel))

let without_byte_order_mark text =
  let length = String.length text in
  if length >= 3 && String.sub text 0 3 = "\xef\xbb\xbf" then String.sub text 3 (length - 3)
  else text

let load path ~needs_assert =
  let text = read_file path and week = current_week () in
  if week = 1 && String.length text > week_1_bytes then
    Verdict.stop Overbudget 0 (Printf.sprintf "more than %d bytes" week_1_bytes);
  let program = Compiler.parse (Compiler.tokenize (without_byte_order_mark text)) ~week in
  Compiler.check program ~needs_assert;
  program

let run ~show_buffers path =
  let results = Compiler.evaluate (load path ~needs_assert:true) in
  let show (slot, elements) = Array.iter (Printf.printf "%d %08lx\n" slot) elements in
  if show_buffers then List.iter show (List.sort compare results.buffers);
  Option.iter (fun line -> Verdict.stop Mismatch line "the sides differ") results.mismatch_line

let simplify path = print_endline (Compiler.simplify (load path ~needs_assert:false))
let render target path = print_endline (Compiler.render (load path ~needs_assert:false) ~target)

(* Does one command, and reports its verdict. *)
let judge command path =
  match command path with
  | () -> Verdict.Match
  | exception Verdict.Stop { outcome; line; why } ->
      let place = if line > 0 then Printf.sprintf "%s:%d" path line else path in
      Printf.eprintf "%s: %s: %s\n" place (Verdict.name outcome) why;
      outcome

let judge_in_batch path =
  let outcome = judge (run ~show_buffers:false) path in
  Printf.printf "%s %s\n%!" (String.uppercase_ascii (Verdict.name outcome)) path

let dispatch = function
  | [ "run"; path ] -> Verdict.exit_code (judge (run ~show_buffers:true) path)
  | [ "simplify"; path ] -> Verdict.exit_code (judge simplify path)
  | [ "render"; path ] -> Verdict.exit_code (judge (render "c") path)
  | [ "render"; "--target"; target; path ] -> Verdict.exit_code (judge (render target) path)
  | [] | ("run" | "simplify" | "render" | "--help") :: _ ->
      prerr_endline usage;
      exit_fault
  | paths ->
      List.iter judge_in_batch paths;
      0

let () =
  Printexc.record_backtrace true;
  exit
    (try dispatch (List.tl (Array.to_list Sys.argv)) with
    | Verdict.Todo message ->
        prerr_endline ("todo: " ^ message);
        exit_todo
    (* OCaml would exit with 2, which means REJECTED. *)
    | error ->
        prerr_endline ("error: " ^ Printexc.to_string error);
        Printexc.print_backtrace stderr;
        exit_fault)
